#include "render/textures.h"

#include <stdlib.h>

#include "base/error.h"

enum {
    BAND_TEXELS = 1 << 18 // an image is converted this much at a time, so that a large one is not held twice
};

tk_texture *tk_textures_at(tk_textures *textures, uint16_t number) {
    if (number >= TK_TEXTURE_FIRST_IMAGE) return &textures->images.items[number - TK_TEXTURE_FIRST_IMAGE];
    if (number >= TK_TEXTURE_FIRST_GLYPHS) return &textures->glyphs.pages[number - TK_TEXTURE_FIRST_GLYPHS];
    return &textures->canvas.texture;
}

takt_result tk_textures_size_canvas(tk_textures *textures, int32_t width, int32_t height) {
    tk_target *canvas = &textures->canvas;
    canvas->texture.has_mipmaps = false;
    if (canvas->texture.width == width && canvas->texture.height == height) return TAKT_OK;
    tk_target_destroy(textures->gpu, canvas);
    return tk_target_create(textures->gpu, width, height, canvas);
}

static void premultiply(uint8_t *to, const uint8_t *from, size_t texels) {
    for (size_t i = 0; i < texels * 4; i += 4) {
        for (size_t part = i; part < i + 3; part++) to[part] = (uint8_t)((from[part] * from[i + 3] + 127) / 255);
        to[i + 3] = from[i + 3];
    }
}

static takt_result upload(tk_gpu *gpu, const tk_page *page, tk_texture *texture) {
    int32_t rows = BAND_TEXELS / page->width < page->height ? BAND_TEXELS / page->width : page->height;
    uint8_t *band = malloc((size_t)rows * (size_t)page->width * 4);
    if (!band) return tk_out_of_memory();
    takt_result result = tk_texture_create(gpu, TK_FORMAT_RGBA8, page->width, page->height, page->path, texture);
    for (int32_t top = 0; result == TAKT_OK && top < page->height; top += rows) {
        int32_t height = rows < page->height - top ? rows : page->height - top;
        premultiply(band, page->pixels + (size_t)top * (size_t)page->width * 4, (size_t)height * (size_t)page->width);
        tk_texture_write(gpu, texture, (tk_rect){0, top, page->width, height}, band);
    }
    free(band);
    return result;
}

takt_result tk_textures_add_page(tk_textures *textures, const tk_page *page, uint16_t *number) {
    if (page->index > UINT16_MAX - TK_TEXTURE_FIRST_IMAGE)
        return takt_error_set(TAKT_ERROR_LIMIT, "%s: a game can draw at most 65,000 images; use atlases", page->path);
    while (textures->images.count <= page->index) {
        if (!tk_array_push(NULL, &textures->images, (tk_texture){0})) return tk_out_of_memory();
    }
    *number = (uint16_t)(TK_TEXTURE_FIRST_IMAGE + page->index);
    tk_texture *texture = &textures->images.items[page->index];
    return texture->id ? TAKT_OK : upload(textures->gpu, page, texture);
}

void tk_textures_clear(tk_textures *textures) {
    for (int32_t i = 0; i < textures->images.count; i++) tk_texture_destroy(textures->gpu, &textures->images.items[i]);
    tk_array_free(NULL, &textures->images);
    tk_glyphs_clear(textures);
}
