// Shape entities.

#include <takt/math.h>

#include "modules/draw/module.h"

takt_shape_entity takt_shape_create(takt_sim *sim, const takt_shape_desc *desc) {
    const tk_draw *draw = tk_draw_of(sim);
    takt_shape shape;
    takt_transform2d pose;
    if (tk_read_shape(desc, &shape, &pose) != TAKT_OK) return (takt_shape_entity){0};
    return (takt_shape_entity){tk_draw_spawn(sim, &pose, draw->components.shape, &shape)};
}

takt_result takt_shape_set_fill(takt_sim *sim, takt_shape_entity shape, takt_color fill) {
    TK_TRY(tk_check_color("a shape's fill", fill));
    TK_DRAW_SET(sim, shape, components.shape, takt_shape, fill, fill);
    return TAKT_OK;
}

takt_result takt_shape_set_outline(takt_sim *sim, takt_shape_entity shape, takt_color outline, float width) {
    TK_TRY(tk_check_color("a shape's outline", outline));
    TK_TRY(tk_check_length("a shape's outline width", width));
    TK_DRAW_SET(sim, shape, components.shape, takt_shape, outline, outline);
    TK_DRAW_SET(sim, shape, components.shape, takt_shape, outline_width, width);
    return TAKT_OK;
}

takt_result takt_shape_set_radius(takt_sim *sim, takt_shape_entity shape, float radius) {
    TK_TRY(tk_check_length("a shape's radius", radius));
    TK_DRAW_SET(sim, shape, components.shape, takt_shape, radius, radius);
    return TAKT_OK;
}

takt_result takt_shape_set_size(takt_sim *sim, takt_shape_entity shape, float width, float height) {
    TK_TRY(tk_check_finite("a rectangle's size", (float[]){width, height}, 2));
    TK_DRAW_SET(sim, shape, components.shape, takt_shape, size, (takt_vec2){width, height});
    return TAKT_OK;
}

takt_result takt_shape_set_origin(takt_sim *sim, takt_shape_entity shape, float x, float y) {
    TK_TRY(tk_check_finite("a shape's origin", (float[]){x, y}, 2));
    TK_DRAW_SET(sim, shape, components.shape, takt_shape, origin, (takt_vec2){x, y});
    return TAKT_OK;
}

takt_result takt_shape_set_points(takt_sim *sim, takt_shape_entity shape, const takt_vec2 *points, int32_t count) {
    TK_TRY(tk_check_points(points, count));
    takt_component component = tk_draw_of(sim)->components.shape;
    const takt_shape *current = tk_draw_get(sim, shape.entity, component);
    if (!current) return takt_error_code();
    takt_shape changed = *current;
    changed.points = (takt_list){.items = (void *)points, .count = count};
    return takt_set(sim, shape.entity, component, &changed);
}

takt_result takt_shape_set_alpha(takt_sim *sim, takt_shape_entity shape, float alpha) {
    TK_TRY(tk_check_finite("a shape's alpha", &alpha, 1));
    TK_DRAW_SET(sim, shape, components.shape, takt_shape, alpha, takt_clamp(alpha, 0, 1));
    return TAKT_OK;
}

takt_result takt_shape_set_layer(takt_sim *sim, takt_shape_entity shape, int32_t layer) {
    TK_TRY(tk_check_layer(layer));
    TK_DRAW_SET(sim, shape, components.shape, takt_shape, layer, layer);
    return TAKT_OK;
}

takt_result takt_shape_set_blend(takt_sim *sim, takt_shape_entity shape, takt_blend blend) {
    TK_TRY(tk_check_choice("takt_blend", (int32_t)blend, TAKT_BLEND_SCREEN));
    TK_DRAW_SET(sim, shape, components.shape, takt_shape, blend, blend);
    return TAKT_OK;
}
