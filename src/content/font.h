// Fonts: the layout of text, which is deterministic, and the pictures of glyphs. +y is down throughout.
#pragma once

#include <takt/assets.h>

#include "base/array.h"

typedef struct tk_font tk_font;

/// Zero is the default for every field.
typedef struct tk_text_style {
    float size;        // pixels to the em; default 16
    float wrap;        // the width at which lines break; default: only at newlines
    float line_height; // a multiple of the font's own; default 1
    float align;       // where each line sits within the widest: 0 is left, 0.5 center, 1 right
} tk_text_style;

/// A glyph's pen position on its baseline, in pixels from the top left of the text.
typedef struct tk_placed_glyph {
    float x, y;
    uint32_t glyph;
} tk_placed_glyph;

typedef TK_ARRAY(tk_placed_glyph) tk_placed_glyphs;

/// A glyph's signed distances. 127.5 is the outline; 255 is `spread` texels inside it, and 0 as far outside.
typedef struct tk_glyph_field {
    uint8_t *texels;       // top row first; the caller frees it; NULL for a glyph that draws nothing
    int32_t width, height; // the outline's box with `spread` texels around it; at most 4 ems and the spread
    int32_t left, top;     // from the pen position to the field's top left corner, in texels
} tk_glyph_field;

/// A loaded font, or NULL with no error set. The null asset is the built-in font. It lasts as long as the content.
const tk_font *tk_content_font(takt_content *content, takt_asset font);

/// Opens a font file, whose bytes it borrows. Gives NULL on failure.
tk_font *tk_font_open(takt_bytes file, const char *path);
void tk_font_close(tk_font *font);

takt_font_metrics tk_font_metrics(const tk_font *font, float size);

/// Lays UTF-8 text out and gives its size: that of the widest line, by all the lines. Unless `glyphs` is NULL, appends
/// all but the spaces to it, on the C library's heap; nothing else is allocated. False when memory has run out.
bool tk_font_layout(const tk_font *font, const char *text, size_t length, tk_text_style style, tk_placed_glyphs *glyphs,
                    takt_vec2 *size);

/// Computes a glyph's field at `em` texels to the em. Corners are round within about half a texel, so large text wants
/// a large `em`. A broken glyph draws nothing. False when memory has run out.
bool tk_font_glyph_field(const tk_font *font, uint32_t glyph, int32_t em, int32_t spread, tk_glyph_field *field);
