// Cuts sorted instances into draw calls. One call takes any mix of figures, and eight textures; only the multiply and
// screen blend modes need their own, and long stretches of one texture get their own.
#pragma once

#include <takt/renderer.h>

#include "render/queue.h"
#include "render/textures.h"

enum {
    TK_PROGRAM_COUNT = 32
};

/// What is drawn on. Everywhere in this folder pixels count from the top left, and the surface turns them for GL.
typedef struct tk_surface {
    int32_t width, height;
    bool is_window;
} tk_surface;

/// Zero, but for the textures, is a new one.
typedef struct tk_batcher {
    tk_textures *textures;
    tk_program programs[TK_PROGRAM_COUNT]; // by their features; each is compiled when it is first needed
    tk_surface surface;
    takt_render_stats stats;
} tk_batcher;

extern const tk_layout tk_instance_layout;

void tk_batcher_begin_window(tk_batcher *batcher, int32_t width, int32_t height);
takt_result tk_batcher_begin_canvas(tk_batcher *batcher, int32_t width, int32_t height);
void tk_batcher_clear(tk_batcher *batcher, tk_rect area, takt_color premultiplied);
/// Sorts a queue and draws it within `area`.
takt_result tk_batcher_draw(tk_batcher *batcher, tk_queue *queue, tk_rect area);
void tk_batcher_free(tk_batcher *batcher);
