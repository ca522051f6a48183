// The renderer's textures, by the small numbers that instances carry: the canvas, the glyph pages, and the images.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "content/font.h"
#include "content/image.h"
#include "gpu/gpu.h"

enum {
    TK_GLYPH_PAGES = 64,
    TK_GLYPH_SPREAD = 4, // texels from a glyph's outline to the end of its field

    TK_TEXTURE_NONE = 0,
    TK_TEXTURE_CANVAS,
    TK_TEXTURE_FIRST_GLYPHS,
    TK_TEXTURE_FIRST_IMAGE = TK_TEXTURE_FIRST_GLYPHS + TK_GLYPH_PAGES,
};

/// A glyph's field on a page. One that draws nothing has no texture.
typedef struct tk_glyph {
    takt_vec2 corner, size; // from the pen position, in ems
    uint16_t texels[4];     // left, top, right, bottom
    uint16_t texture;
} tk_glyph;

/// Fields are packed left to right on shelves, and the shelves top to bottom on pages.
typedef struct tk_glyph_cache {
    tk_texture pages[TK_GLYPH_PAGES];
    TK_ARRAY(tk_glyph) glyphs;
    tk_map index_by_key; // + 1
    int32_t page, x, y, shelf_height;
} tk_glyph_cache;

/// Zero, but for the GPU, is an empty one. Nothing is made before it is needed.
typedef struct tk_textures {
    tk_gpu *gpu;
    tk_target canvas;
    tk_glyph_cache glyphs;
    TK_ARRAY(tk_texture) images; // by the page's index
} tk_textures;

/// The pointer lasts until an image is next added.
tk_texture *tk_textures_at(tk_textures *textures, uint16_t number);
takt_result tk_textures_size_canvas(tk_textures *textures, int32_t width, int32_t height);
/// Gives a page's number, after uploading it if it is new.
takt_result tk_textures_add_page(tk_textures *textures, const tk_page *page, uint16_t *number);
/// Forgets the images and glyphs.
void tk_textures_clear(tk_textures *textures);

// glyphs.c

/// Finds or makes a field that is sharp at `pixels` to the em.
takt_result tk_glyphs_find(tk_textures *textures, takt_asset id, const tk_font *font, uint32_t index, float pixels,
                           tk_glyph *glyph);
/// Between frames: starts afresh if the next frame might not find room.
void tk_glyphs_trim(tk_textures *textures);
void tk_glyphs_clear(tk_textures *textures);
