// The simulation's side of drawing: the components, the cameras, and the list of immediate drawing. It needs no GL.
#pragma once

#include <takt/renderer.h>

#include "content/font.h"

/// The rows of these tables have their creation serial as their side.
typedef struct tk_drawables {
    takt_component sprite, shape, text;
} tk_drawables;

/// Needs the transform and assets plugins before it.
void tk_draw_plugin(takt_sim *sim);

tk_drawables tk_draw_components(takt_sim *sim);

/// Within a frame, calls custom_render or on_render and fills in the picture, whose screen is set.
takt_result tk_draw_record_canvas(takt_sim *sim, takt_picture *picture);

/// Calls on_ui, and replaces the picture's contents with what that drew.
takt_result tk_draw_record_ui(takt_sim *sim, takt_picture *picture);

static inline float tk_align_fraction(takt_align align) {
    if (align == TAKT_ALIGN_LEFT) return 0;
    return align == TAKT_ALIGN_RIGHT ? 1 : 0.5f;
}

static inline tk_text_style tk_text_style_of(const takt_text *text) {
    return (tk_text_style){text->size, text->wrap, text->line_height, tk_align_fraction(text->align)};
}
