#include "render/sprites.h"

static uint16_t texel_at(float fraction, int32_t side) {
    return (uint16_t)(fraction * (float)side + 0.5f);
}

void tk_load_stamp(tk_painter *painter, takt_asset image, tk_stamp *stamp) {
    // An image that is missing now may be loaded later, so its absence is not remembered.
    *stamp = (tk_stamp){0};
    const tk_region *region = image.id ? tk_content_region(painter->content, image) : NULL;
    if (!region || painter->failure != TAKT_OK) return;
    uint16_t texture;
    painter->failure = tk_textures_add_page(&painter->textures, region->page, &texture);
    if (painter->failure != TAKT_OK) return;

    const takt_image_info *info = &region->info;
    int32_t width = region->page->width, height = region->page->height;
    *stamp = (tk_stamp){.image = image,
                        .size = info->size,
                        .trim_corner = {info->trim_offset.x / info->size.x, info->trim_offset.y / info->size.y},
                        .trim_size = {info->trim_size.x / info->size.x, info->trim_size.y / info->size.y},
                        .texels = {texel_at(info->uv_min.x, width), texel_at(info->uv_min.y, height),
                                   texel_at(info->uv_max.x, width), texel_at(info->uv_max.y, height)},
                        .texture = texture,
                        .is_rotated = info->rotated,
                        .is_region = info->id.id != info->page.id};
}
