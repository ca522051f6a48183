// Sprite entities.

#include <takt/math.h>

#include "modules/draw/module.h"

takt_sprite_entity takt_sprite_create(takt_sim *sim, const takt_sprite_desc *desc) {
    const tk_draw *draw = tk_draw_of(sim);
    takt_sprite sprite;
    takt_transform2d pose;
    if (tk_read_sprite(draw, desc, &sprite, &pose) != TAKT_OK) return (takt_sprite_entity){0};
    return (takt_sprite_entity){tk_draw_spawn(sim, &pose, draw->components.sprite, &sprite)};
}

takt_result takt_sprite_set_image(takt_sim *sim, takt_sprite_entity sprite, takt_asset image) {
    TK_TRY(tk_check_image(tk_draw_of(sim), image));
    TK_DRAW_SET(sim, sprite, components.sprite, takt_sprite, image, image);
    return TAKT_OK;
}

takt_result takt_sprite_set_tint(takt_sim *sim, takt_sprite_entity sprite, takt_color tint) {
    TK_TRY(tk_check_color("a sprite's tint", tint));
    TK_DRAW_SET(sim, sprite, components.sprite, takt_sprite, tint, tint);
    return TAKT_OK;
}

takt_result takt_sprite_set_flip(takt_sim *sim, takt_sprite_entity sprite, bool x, bool y) {
    TK_DRAW_SET(sim, sprite, components.sprite, takt_sprite, flip_x, x);
    TK_DRAW_SET(sim, sprite, components.sprite, takt_sprite, flip_y, y);
    return TAKT_OK;
}

takt_result takt_sprite_set_origin(takt_sim *sim, takt_sprite_entity sprite, float x, float y) {
    TK_TRY(tk_check_finite("a sprite's origin", (float[]){x, y}, 2));
    TK_DRAW_SET(sim, sprite, components.sprite, takt_sprite, origin, (takt_vec2){x, y});
    return TAKT_OK;
}

takt_result takt_sprite_set_size(takt_sim *sim, takt_sprite_entity sprite, float width, float height) {
    TK_TRY(tk_check_finite("a sprite's size", (float[]){width, height}, 2));
    TK_DRAW_SET(sim, sprite, components.sprite, takt_sprite, size, (takt_vec2){width, height});
    return TAKT_OK;
}

takt_result takt_sprite_set_alpha(takt_sim *sim, takt_sprite_entity sprite, float alpha) {
    TK_TRY(tk_check_finite("a sprite's alpha", &alpha, 1));
    TK_DRAW_SET(sim, sprite, components.sprite, takt_sprite, alpha, takt_clamp(alpha, 0, 1));
    return TAKT_OK;
}

takt_result takt_sprite_set_layer(takt_sim *sim, takt_sprite_entity sprite, int32_t layer) {
    TK_TRY(tk_check_layer(layer));
    TK_DRAW_SET(sim, sprite, components.sprite, takt_sprite, layer, layer);
    return TAKT_OK;
}

takt_result takt_sprite_set_blend(takt_sim *sim, takt_sprite_entity sprite, takt_blend blend) {
    TK_TRY(tk_check_choice("takt_blend", (int32_t)blend, TAKT_BLEND_SCREEN));
    TK_DRAW_SET(sim, sprite, components.sprite, takt_sprite, blend, blend);
    return TAKT_OK;
}
