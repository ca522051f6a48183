// The cache of glyphs' distance fields. A glyph has a field for each of a few sizes, so that its corners stay sharp.

#include <stdlib.h>

#include "base/error.h"
#include "render/textures.h"

enum {
    PAGE_SIDE = 1024,
    LEAST_EM = 32,
    GREATEST_EM = 512,
};

static int32_t em_for(float pixels) {
    int32_t em = LEAST_EM;
    while (em < GREATEST_EM && (float)em < pixels) em *= 2;
    return em;
}

/// Moves the cursor to where a field fits. False when the pages are full.
static bool find_room(tk_glyph_cache *cache, int32_t width, int32_t height) {
    if (cache->x + width > PAGE_SIDE) {
        cache->y += cache->shelf_height;
        cache->x = cache->shelf_height = 0;
    }
    if (cache->y + height > PAGE_SIDE) {
        cache->page++;
        cache->x = cache->y = cache->shelf_height = 0;
    }
    return cache->page < TK_GLYPH_PAGES;
}

static takt_result store(tk_textures *textures, const tk_glyph_field *field, int32_t em, tk_glyph *glyph) {
    tk_glyph_cache *cache = &textures->glyphs;
    if (!find_room(cache, field->width, field->height)) return TAKT_OK;
    tk_texture *page = &cache->pages[cache->page];
    if (!page->id) TK_TRY(tk_texture_create(textures->gpu, TK_FORMAT_R8, PAGE_SIDE, PAGE_SIDE, "a font", page));
    tk_texture_write(textures->gpu, page, (tk_rect){cache->x, cache->y, field->width, field->height}, field->texels);
    *glyph = (tk_glyph){.corner = {(float)field->left / (float)em, (float)field->top / (float)em},
                        .size = {(float)field->width / (float)em, (float)field->height / (float)em},
                        .texels = {(uint16_t)cache->x, (uint16_t)cache->y, (uint16_t)(cache->x + field->width),
                                   (uint16_t)(cache->y + field->height)},
                        .texture = (uint16_t)(TK_TEXTURE_FIRST_GLYPHS + cache->page)};
    cache->x += field->width;
    if (field->height > cache->shelf_height) cache->shelf_height = field->height;
    return TAKT_OK;
}

/// A glyph that is too large for a page gets a coarser field.
static takt_result make(tk_textures *textures, const tk_font *font, uint32_t index, int32_t em, tk_glyph *glyph) {
    for (; em >= LEAST_EM; em /= 2) {
        tk_glyph_field field;
        if (!tk_font_glyph_field(font, index, em, TK_GLYPH_SPREAD, &field)) return tk_out_of_memory();
        bool fits = field.width <= PAGE_SIDE && field.height <= PAGE_SIDE;
        takt_result result = fits && field.texels ? store(textures, &field, em, glyph) : TAKT_OK;
        free(field.texels);
        if (fits) return result;
    }
    return TAKT_OK;
}

takt_result tk_glyphs_find(tk_textures *textures, takt_asset id, const tk_font *font, uint32_t index, float pixels,
                           tk_glyph *glyph) {
    tk_glyph_cache *cache = &textures->glyphs;
    int32_t em = em_for(pixels);
    // A font's id is a hash already, and its top bit keeps the key from being zero.
    uint64_t key = (id.id ^ ((uint64_t)index << 16 | (uint64_t)em)) | UINT64_C(1) << 63;
    uint64_t found = tk_map_get(&cache->index_by_key, key);
    *glyph = found ? cache->glyphs.items[found - 1] : (tk_glyph){0};
    if (found || cache->page >= TK_GLYPH_PAGES) return TAKT_OK;
    TK_TRY(make(textures, font, index, em, glyph));
    if (!tk_array_push(NULL, &cache->glyphs, *glyph) ||
        !tk_map_put(NULL, &cache->index_by_key, key, (uint64_t)cache->glyphs.count))
        return tk_out_of_memory();
    return TAKT_OK;
}

void tk_glyphs_trim(tk_textures *textures) {
    if (textures->glyphs.page >= TK_GLYPH_PAGES * 3 / 4) tk_glyphs_clear(textures);
}

void tk_glyphs_clear(tk_textures *textures) {
    tk_glyph_cache *cache = &textures->glyphs;
    for (int32_t i = 0; i < TK_GLYPH_PAGES; i++) tk_texture_destroy(textures->gpu, &cache->pages[i]);
    tk_array_free(NULL, &cache->glyphs);
    tk_map_free(NULL, &cache->index_by_key);
    *cache = (tk_glyph_cache){0};
}
