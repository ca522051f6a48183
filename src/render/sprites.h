// From a sprite to its instance. It is inline because it runs once for every sprite in every frame.
#pragma once

#include "render/painter.h"

/// Fills a place in the painter's cache of stamps.
TK_COLD void tk_load_stamp(tk_painter *painter, takt_asset image, tk_stamp *stamp);

static inline tk_sampler tk_sprite_sampler(const tk_painter *painter, const tk_spot *spot, const takt_sprite *sprite,
                                           const tk_stamp *stamp, const tk_instance *instance) {
    if (sprite->filter == TAKT_FILTER_NEAREST || (sprite->filter == TAKT_FILTER_CANVAS && painter->is_pixel_canvas))
        return TK_SAMPLER_NEAREST;
    // Well below its own size an image shimmers without mipmaps. Those of an atlas would mix its regions.
    float area = takt_abs(takt_vec2_cross(instance->x, instance->y));
    float own_area = stamp->size.x * stamp->size.y * spot->queue->pixel * spot->queue->pixel;
    return area * 3 < own_area && !stamp->is_region ? TK_SAMPLER_MIPMAPPED : TK_SAMPLER_SMOOTH;
}

__attribute__((always_inline)) static inline void tk_paint_sprite(tk_painter *painter, const tk_spot *spot,
                                                                  const takt_sprite *sprite) {
    tk_stamp *stamp = &painter->stamps[sprite->image.id % TK_STAMP_COUNT];
    if (TK_UNLIKELY(stamp->image.id != sprite->image.id)) tk_load_stamp(painter, sprite->image, stamp);
    if (!stamp->texture || !(sprite->alpha * sprite->tint.a > 0)) return;

    takt_vec2 size = {sprite->size.x != 0 ? sprite->size.x : stamp->size.x,
                      sprite->size.y != 0 ? sprite->size.y : stamp->size.y};
    if (sprite->flip_x) size.x = -size.x;
    if (sprite->flip_y) size.y = -size.y;
    tk_instance instance;
    tk_place(&instance, &spot->matrix, takt_vec2_mul(takt_vec2_sub(stamp->trim_corner, sprite->origin), size),
             takt_vec2_mul(stamp->trim_size, size));
    if (!tk_queue_sees(spot->queue, &instance)) return;

    if (TK_UNLIKELY(stamp->is_rotated)) {
        takt_vec2 down = instance.y;
        instance.origin = takt_vec2_add(instance.origin, down);
        instance.y = instance.x;
        instance.x = takt_vec2_scale(down, -1);
    }
    memcpy(instance.params, stamp->texels, sizeof instance.params);
    tk_pack_color(sprite->tint, sprite->alpha, sprite->blend, instance.color);
    instance.slot = 0;
    instance.style =
        tk_style(TK_FIGURE_IMAGE, tk_sprite_sampler(painter, spot, sprite, stamp, &instance), sprite->blend) |
        (stamp->is_region ? TK_STYLE_REGION : 0);
    instance.texture = stamp->texture;
    tk_queue_push(spot->queue, spot->rank, &instance);
}
