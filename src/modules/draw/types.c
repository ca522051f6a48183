// The descriptions of the components. Their fields are in the order of the structs' members.

#include <float.h>
#include <takt/input.h>

#include "modules/draw/module.h"

#define ENUM_TYPE(type, ...)                                                                                           \
    static_assert(sizeof(type) == sizeof(int32_t), "reflected enums have 32 bits");                                    \
    static const char *const type##_choices[] = {__VA_ARGS__};                                                         \
    static const takt_type takt_type_##type = {#type,          TAKT_KIND_ENUM,           sizeof(type),                 \
                                               _Alignof(type), TK_COUNT(type##_choices), .choices = type##_choices}

#define LIST_TYPE(name, item)                                                                                          \
    { name, TAKT_KIND_LIST, sizeof(takt_list), _Alignof(takt_list), .element = TAKT_TYPE(item) }

#define RECORD_TYPE(name, type, list)                                                                                  \
    { name, TAKT_KIND_RECORD, sizeof(type), _Alignof(type), TK_COUNT(list), .fields = (list) }

ENUM_TYPE(takt_blend, "normal", "add", "multiply", "screen");
ENUM_TYPE(takt_pass, "world", "screen");
ENUM_TYPE(takt_filter, "canvas", "smooth", "nearest");
ENUM_TYPE(takt_align, "center", "left", "right");
ENUM_TYPE(takt_shape_kind, "circle", "rect", "line", "polygon");

static const takt_type points_type = LIST_TYPE("points", takt_vec2);
static const takt_type layers_type = LIST_TYPE("layers", int32_t);

static const takt_field sprite_fields[] = {
    {"image", TAKT_TYPE(takt_asset)},
    {"tint", TAKT_TYPE(takt_color), .initial = {1, 1, 1, 1}},
    {"origin", TAKT_TYPE(takt_vec2), .initial = {0.5, 0.5}},
    {"size", TAKT_TYPE(takt_vec2)},
    {"alpha", TAKT_TYPE(float), .initial = {1}, .max = 1},
    {"layer", TAKT_TYPE(int32_t), .min = TAKT_MIN_LAYER, .max = TAKT_MAX_LAYER},
    {"pass", TAKT_TYPE(takt_pass)},
    {"blend", TAKT_TYPE(takt_blend)},
    {"filter", TAKT_TYPE(takt_filter)},
    {"flip_x", TAKT_TYPE(bool)},
    {"flip_y", TAKT_TYPE(bool)},
};

static const takt_field shape_fields[] = {
    {"points", &points_type},
    {"kind", TAKT_TYPE(takt_shape_kind)},
    {"radius", TAKT_TYPE(float), .max = FLT_MAX},
    {"size", TAKT_TYPE(takt_vec2)},
    {"origin", TAKT_TYPE(takt_vec2), .initial = {0.5, 0.5}},
    {"fill", TAKT_TYPE(takt_color), .initial = {1, 1, 1, 1}},
    {"outline", TAKT_TYPE(takt_color), .initial = {0, 0, 0, 0}},
    {"outline_width", TAKT_TYPE(float), .initial = {1}, .max = FLT_MAX},
    {"alpha", TAKT_TYPE(float), .initial = {1}, .max = 1},
    {"layer", TAKT_TYPE(int32_t), .min = TAKT_MIN_LAYER, .max = TAKT_MAX_LAYER},
    {"pass", TAKT_TYPE(takt_pass)},
    {"blend", TAKT_TYPE(takt_blend)},
};

static const takt_field text_fields[] = {
    {"font", TAKT_TYPE(takt_asset)},
    {"text", TAKT_TYPE(takt_string)},
    {"color", TAKT_TYPE(takt_color), .initial = {1, 1, 1, 1}},
    {"origin", TAKT_TYPE(takt_vec2), .initial = {0.5, 0.5}},
    {"size", TAKT_TYPE(float), .initial = {16}, .max = FLT_MAX},
    {"wrap", TAKT_TYPE(float), .max = FLT_MAX},
    {"line_height", TAKT_TYPE(float), .initial = {1}, .max = FLT_MAX},
    {"align", TAKT_TYPE(takt_align)},
    {"alpha", TAKT_TYPE(float), .initial = {1}, .max = 1},
    {"layer", TAKT_TYPE(int32_t), .min = TAKT_MIN_LAYER, .max = TAKT_MAX_LAYER},
    {"pass", TAKT_TYPE(takt_pass)},
    {"blend", TAKT_TYPE(takt_blend)},
};

static const takt_field camera_fields[] = {
    {"follow", TAKT_TYPE(takt_entity)},
    {"offset", TAKT_TYPE(takt_vec2)},
    {"smoothing", TAKT_TYPE(float), .max = FLT_MAX},
    {"zoom", TAKT_TYPE(float), .initial = {1}, .min = TK_MIN_ZOOM, .max = TK_MAX_ZOOM},
    {"viewport_position", TAKT_TYPE(takt_vec2)},
    {"viewport_size", TAKT_TYPE(takt_vec2), .initial = {1, 1}},
    {"player", TAKT_TYPE(int32_t), .max = TAKT_MAX_PLAYERS},
    {"enabled", TAKT_TYPE(bool), .initial = {1}},
};

static const takt_field settings_fields[] = {
    {"background", TAKT_TYPE(takt_color), .initial = {0, 0, 0, 1}},
    {"y_sorted", &layers_type},
};

const takt_type takt_type_takt_sprite = RECORD_TYPE("sprite", takt_sprite, sprite_fields);
const takt_type takt_type_takt_shape = RECORD_TYPE("shape", takt_shape, shape_fields);
const takt_type takt_type_takt_text = RECORD_TYPE("text", takt_text, text_fields);
const takt_type takt_type_takt_camera2d = RECORD_TYPE("camera2d", takt_camera2d, camera_fields);
const takt_type tk_draw_settings_type = RECORD_TYPE("draw_settings", tk_draw_settings, settings_fields);
