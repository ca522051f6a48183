// The overlay's look: its colors and its few kinds of marks. Places are in points, which `scale` turns into pixels.
#pragma once

#include <takt/draw.h>

typedef struct tk_box {
    float x, y, width, height;
} tk_box;

typedef struct tk_paint {
    takt_sim *sim;
    float scale;
    takt_vec2 size; // of the window
    takt_vec2 pointer;
} tk_paint;

#define TK_INK ((takt_color){0.92F, 0.93F, 0.96F, 1})
#define TK_DIM ((takt_color){0.58F, 0.62F, 0.71F, 1})
#define TK_FAINT ((takt_color){1, 1, 1, 0.1F})
#define TK_MINT ((takt_color){0.43F, 0.91F, 0.8F, 1})
#define TK_BLUE ((takt_color){0.45F, 0.64F, 1, 1})
#define TK_VIOLET ((takt_color){0.76F, 0.6F, 1, 1})
#define TK_AMBER ((takt_color){1, 0.78F, 0.36F, 1})
#define TK_RED ((takt_color){1, 0.42F, 0.42F, 1})

#define TK_GAP 10.0F     // around panels
#define TK_PADDING 12.0F // inside them
#define TK_ROW 17.0F
#define TK_FONT 12.0F

bool tk_box_holds(tk_box box, takt_vec2 point);
takt_color tk_faded(takt_color color, float alpha);

void tk_fill(const tk_paint *paint, tk_box box, float radius, takt_color color);
void tk_fill_panel(const tk_paint *paint, tk_box box);
void tk_fill_triangle(const tk_paint *paint, takt_vec2 center, float width, float height, takt_color color);

/// A line of text, whose middle is at `y`. A line wider than `room`, unless that is 0, ends in an ellipsis.
typedef struct tk_label {
    float x, y, room;
    takt_color color;
    takt_align align; // which part of the text is at `x`
    float size;       // default: TK_FONT
} tk_label;

/// Gives the width that it took.
float tk_write(const tk_paint *paint, tk_label label, const char *format, ...) TAKT_PRINTF(3);

/// Text that wraps, from its top left.
void tk_write_block(const tk_paint *paint, tk_box box, takt_color color, const char *text);
takt_vec2 tk_measure(const tk_paint *paint, const char *text, float wrap);

/// A key's cap and what it does, from `x` on. Gives where the next can start.
float tk_write_hint(const tk_paint *paint, float x, float y, const char *key, const char *action);
