// From descriptors to components, for constructors and immediate drawing alike.

#include <math.h>
#include <takt/math.h>

#include "content/image.h"
#include "modules/draw/module.h"

static const takt_color white = {1, 1, 1, 1};
static const takt_vec2 center = {0.5f, 0.5f};

// A negative zero counts as given; see TAKT_EXACT. Adding zero makes it an ordinary one.

static bool is_given(float number) {
    return number != 0 || signbit(number);
}

static bool is_color_given(takt_color color) {
    return is_given(color.r) || is_given(color.g) || is_given(color.b) || is_given(color.a);
}

static float number_or(float number, float fallback) {
    return is_given(number) ? number + 0.0f : fallback;
}

static takt_vec2 vector_or(takt_vec2 vector, takt_vec2 fallback) {
    return is_given(vector.x) || is_given(vector.y) ? (takt_vec2){vector.x + 0.0f, vector.y + 0.0f} : fallback;
}

static takt_color color_or(takt_color color, takt_color fallback) {
    if (!is_color_given(color)) return fallback;
    return (takt_color){color.r + 0.0f, color.g + 0.0f, color.b + 0.0f, color.a + 0.0f};
}

/// The fields that every descriptor has.
typedef struct common_fields {
    float x, y, rotation, alpha;
    takt_vec2 scale, origin;
    int32_t layer;
    takt_pass pass;
    takt_blend blend;
} common_fields;

#define COMMON_FIELDS(desc)                                                                                            \
    (&(common_fields){(desc).x, (desc).y, (desc).rotation, (desc).alpha, (desc).scale, (desc).origin, (desc).layer,    \
                      (desc).pass, (desc).blend})

static takt_result read_common(const common_fields *given, takt_transform2d *pose) {
    TK_TRY(tk_check_finite("x and y", (float[]){given->x, given->y}, 2));
    TK_TRY(tk_check_finite("the rotation", &given->rotation, 1));
    TK_TRY(tk_check_finite("the alpha", &given->alpha, 1));
    TK_TRY(tk_check_finite("the scale", (float[]){given->scale.x, given->scale.y}, 2));
    TK_TRY(tk_check_finite("the origin", (float[]){given->origin.x, given->origin.y}, 2));
    TK_TRY(tk_check_layer(given->layer));
    TK_TRY(tk_check_choice("takt_pass", (int32_t)given->pass, TAKT_PASS_SCREEN));
    TK_TRY(tk_check_choice("takt_blend", (int32_t)given->blend, TAKT_BLEND_SCREEN));
    *pose = (takt_transform2d){.position = {number_or(given->x, 0), number_or(given->y, 0)},
                               .rotation = number_or(given->rotation, 0),
                               .scale = vector_or(given->scale, (takt_vec2){1, 1})};
    return TAKT_OK;
}

static float read_alpha(float alpha) {
    return takt_clamp(number_or(alpha, 1), 0, 1);
}

takt_result tk_read_sprite(const tk_draw *draw, const takt_sprite_desc *given, takt_sprite *sprite,
                           takt_transform2d *pose) {
    takt_sprite_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    const tk_region *region = tk_content_region(draw->content, desc.image);
    if (!region) return tk_check_image(draw, desc.image);
    TK_TRY(read_common(COMMON_FIELDS(desc), pose));
    TK_TRY(tk_check_finite("a sprite's size", (float[]){desc.size.x, desc.size.y}, 2));
    TK_TRY(tk_check_color("a sprite's tint", desc.tint));
    TK_TRY(tk_check_choice("takt_filter", (int32_t)desc.filter, TAKT_FILTER_NEAREST));
    *sprite = (takt_sprite){.image = desc.image,
                            .tint = color_or(desc.tint, white),
                            .origin = vector_or(desc.origin, region->info.pivot),
                            .size = vector_or(desc.size, (takt_vec2){0}),
                            .alpha = read_alpha(desc.alpha),
                            .layer = desc.layer,
                            .pass = desc.pass,
                            .blend = desc.blend,
                            .filter = desc.filter,
                            .flip_x = desc.flip_x,
                            .flip_y = desc.flip_y};
    return TAKT_OK;
}

static takt_result read_figure(const takt_shape_desc *desc, takt_shape *shape) {
    bool is_rect = is_given(desc->rect.x) || is_given(desc->rect.y);
    bool is_line = desc->line || desc->line_count, is_polygon = desc->polygon || desc->polygon_count;
    if (is_given(desc->circle) + is_rect + is_line + is_polygon > 1)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a shape takes only one of circle, rect, line and polygon");
    if (is_line || is_polygon) {
        shape->kind = is_line ? TAKT_SHAPE_LINE : TAKT_SHAPE_POLYGON;
        shape->points.items = (void *)(is_line ? desc->line : desc->polygon);
        shape->points.count = is_line ? desc->line_count : desc->polygon_count;
        return tk_check_points(shape->points.items, shape->points.count);
    }
    shape->kind = is_rect ? TAKT_SHAPE_RECT : TAKT_SHAPE_CIRCLE;
    shape->radius = number_or(is_rect ? desc->corner_radius : desc->circle, 0);
    shape->size = vector_or(desc->rect, (takt_vec2){0});
    TK_TRY(tk_check_finite("a rectangle's size", (float[]){shape->size.x, shape->size.y}, 2));
    return tk_check_length("a shape's radius", shape->radius);
}

takt_result tk_read_shape(const takt_shape_desc *given, takt_shape *shape, takt_transform2d *pose) {
    takt_shape_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    TK_TRY(read_common(COMMON_FIELDS(desc), pose));
    TK_TRY(tk_check_color("a shape's fill", desc.fill));
    TK_TRY(tk_check_color("a shape's outline", desc.outline));
    TK_TRY(tk_check_length("a shape's outline width", desc.outline_width));
    *shape = (takt_shape){.origin = vector_or(desc.origin, center),
                          .fill = color_or(desc.fill, is_color_given(desc.outline) ? (takt_color){0} : white),
                          .outline = color_or(desc.outline, (takt_color){0}),
                          .outline_width = number_or(desc.outline_width, 1),
                          .alpha = read_alpha(desc.alpha),
                          .layer = desc.layer,
                          .pass = desc.pass,
                          .blend = desc.blend};
    return read_figure(&desc, shape);
}

takt_result tk_read_text(const tk_draw *draw, const takt_text_desc *given, takt_text *text, takt_transform2d *pose) {
    takt_text_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    TK_TRY(tk_check_font(draw, desc.font));
    TK_TRY(read_common(COMMON_FIELDS(desc), pose));
    TK_TRY(tk_check_color("a text's color", desc.color));
    TK_TRY(tk_check_length("a text's size", desc.size));
    TK_TRY(tk_check_length("a text's wrap", desc.wrap));
    TK_TRY(tk_check_length("a text's line height", desc.line_height));
    TK_TRY(tk_check_choice("takt_align", (int32_t)desc.align, TAKT_ALIGN_RIGHT));
    *text = (takt_text){.font = desc.font,
                        .text = takt_string_borrow(desc.text),
                        .color = color_or(desc.color, white),
                        .origin = vector_or(desc.origin, (takt_vec2){tk_align_fraction(desc.align), 0.5f}),
                        .size = number_or(desc.size, 16),
                        .wrap = number_or(desc.wrap, 0),
                        .line_height = number_or(desc.line_height, 1),
                        .align = desc.align,
                        .alpha = read_alpha(desc.alpha),
                        .layer = desc.layer,
                        .pass = desc.pass,
                        .blend = desc.blend};
    return TAKT_OK;
}
