#include "sheet.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "platform/files.h"

enum {
    MAX_PIXELS = 1 << 28
};

// NULL when memory has run out.
static const tk_sheet_part *page_of(tk_sheet *sheet, takt_sim *sim, takt_asset image) {
    for (int32_t i = sheet->pages.count - 1; i >= 0; i--)
        if (sheet->pages.items[i].asset.id == image.id) return &sheet->pages.items[i];
    tk_sheet_part page = {image, {0, sheet->size.y}, takt_image_get_info(sim, image).size};
    if (!tk_array_push(NULL, &sheet->pages, page)) return NULL;
    sheet->size = (takt_vec2){fmaxf(sheet->size.x, page.size.x), sheet->size.y + page.size.y};
    return &sheet->pages.items[sheet->pages.count - 1];
}

static takt_result add_image(tk_sheet *sheet, takt_sim *sim, takt_asset image) {
    takt_image_info info = takt_image_get_info(sim, image);
    if (!info.page.id) return takt_error_code();
    const tk_sheet_part *page = page_of(sheet, sim, info.page);
    if (!page) return tk_out_of_memory();
    if (info.page.id == image.id) return TAKT_OK;

    takt_vec2 min = {roundf(info.uv_min.x * page->size.x), roundf(info.uv_min.y * page->size.y)};
    takt_vec2 max = {roundf(info.uv_max.x * page->size.x), roundf(info.uv_max.y * page->size.y)};
    tk_sheet_part region = {image, {min.x, page->position.y + min.y}, {max.x - min.x, max.y - min.y}, info.name};
    return tk_array_push(NULL, &sheet->regions, region) ? TAKT_OK : tk_out_of_memory();
}

takt_result tk_sheet_load(tk_sheet *sheet, takt_sim *sim, const char *path) {
    takt_asset asset = takt_asset_load(sim, path);
    if (!asset.id) return takt_error_code();
    takt_asset_kind kind = takt_asset_get_kind(sim, asset);
    if (kind == TAKT_ASSET_IMAGE) return add_image(sheet, sim, asset);
    if (kind != TAKT_ASSET_ATLAS)
        return takt_error_set(TAKT_ERROR_FORMAT, "%s: `takt view` shows images and atlases, and this is neither", path);
    for (int32_t i = 0, count = takt_atlas_count(sim, asset); i < count; i++)
        TK_TRY(add_image(sheet, sim, takt_atlas_region_at(sim, asset, i)));
    return sheet->pages.count ? TAKT_OK : takt_error_set(TAKT_ERROR_FORMAT, "%s: the atlas has no regions", path);
}

void tk_sheet_free(tk_sheet *sheet) {
    tk_array_free(NULL, &sheet->pages);
    tk_array_free(NULL, &sheet->regions);
}

static takt_result copy_pages(const tk_sheet *sheet, takt_sim *sim, uint8_t *to) {
    size_t stride = (size_t)sheet->size.x * 4;
    for (int32_t i = 0; i < sheet->pages.count; i++) {
        takt_bytes from = takt_image_get_pixels(sim, sheet->pages.items[i].asset);
        if (!from.data) return takt_error_code();
        size_t row = (size_t)sheet->pages.items[i].size.x * 4;
        for (size_t offset = 0; offset < from.size; offset += row, to += stride) memcpy(to, from.data + offset, row);
    }
    return TAKT_OK;
}

takt_result tk_sheet_write_png(const tk_sheet *sheet, takt_sim *sim, const char *path) {
    if (sheet->size.x * sheet->size.y > MAX_PIXELS)
        return takt_error_set(TAKT_ERROR_LIMIT, "%s: the picture would have more than %d pixels", path, MAX_PIXELS);
    int32_t width = (int32_t)sheet->size.x, height = (int32_t)sheet->size.y;
    uint8_t *pixels = calloc((size_t)width * (size_t)height, 4);
    if (!pixels) return tk_out_of_memory();
    size_t size;
    void *png = copy_pages(sheet, sim, pixels) == TAKT_OK ? takt_png_encode(pixels, width, height, &size) : NULL;
    takt_result result = png ? tk_file_write(path, png, size) : takt_error_code();
    free(png);
    free(pixels);
    return result;
}
