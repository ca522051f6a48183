// What the files of the draw module share.
#pragma once

#include <takt/transform.h>

#include "ecs/ecs.h"
#include "modules/draw/draw.h"

#define TK_MIN_ZOOM 0.001
#define TK_MAX_ZOOM 1000

/// The resource "draw_settings".
typedef struct tk_draw_settings {
    takt_color background;
    takt_list y_sorted; // of int32_t
} tk_draw_settings;

/// The side of a camera's row. The zooms are those at the end of the last two ticks, or 0 for a camera that is newer.
typedef struct tk_camera_side {
    uint64_t serial;
    float zoom, previous_zoom;
} tk_camera_side;

/// The immediate drawing of one hook. The commands' points and texts lie in the two pools in the commands' order, and
/// since the pools move as they grow, the commands point into them only once the hook has returned.
typedef struct tk_recording {
    TK_ARRAY(takt_draw_command) commands;
    TK_ARRAY(takt_vec2) points;
    TK_ARRAY(char) texts;
    takt_vec2 canvas_size, surface_size;
    bool is_open, wants_default;
} tk_recording;

/// Outside state. Nothing here but the recording changes after the plugin has run.
typedef struct tk_draw {
    takt_ecs *ecs;
    takt_content *content;
    tk_drawables components;
    takt_component camera;
    tk_draw_settings *settings; // in state
    tk_recording recording;
} tk_draw;

tk_draw *tk_draw_of(takt_sim *sim);

// types.c

extern const takt_type tk_draw_settings_type;

// checks.c: each failure names `what`, as in "a sprite's alpha".

takt_result tk_check_finite(const char *what, const float *numbers, int32_t count);
takt_result tk_check_length(const char *what, float length);
takt_result tk_check_color(const char *what, takt_color color);
takt_result tk_check_layer(int32_t layer);
takt_result tk_check_choice(const char *what, int32_t choice, int32_t last);
takt_result tk_check_points(const takt_vec2 *points, int32_t count);
takt_result tk_check_image(const tk_draw *draw, takt_asset image);
takt_result tk_check_font(const tk_draw *draw, takt_asset font);

// descriptors.c: checks a descriptor and applies its defaults. The component borrows the points or the text.

takt_result tk_read_sprite(const tk_draw *draw, const takt_sprite_desc *given, takt_sprite *sprite,
                           takt_transform2d *pose);
takt_result tk_read_shape(const takt_shape_desc *given, takt_shape *shape, takt_transform2d *pose);
takt_result tk_read_text(const tk_draw *draw, const takt_text_desc *given, takt_text *text, takt_transform2d *pose);

// entities.c

/// Makes an entity with a transform2d and one more component, or else nothing.
takt_entity tk_draw_spawn(takt_sim *sim, const takt_transform2d *pose, takt_component component, const void *value);
/// The entity's component, or NULL with the reason as the error.
const void *tk_draw_get(takt_sim *sim, takt_entity entity, takt_component component);
void *tk_draw_edit(takt_sim *sim, takt_entity entity, takt_component component);

/// The body of a setter: assigns to a member of the component that `id`, a member of tk_draw, names.
#define TK_DRAW_SET(sim, handle, id, type, member, ...)                                                                \
    do {                                                                                                               \
        type *edited_ = tk_draw_edit(sim, (handle).entity, tk_draw_of(sim)->id);                                       \
        if (!edited_) return takt_error_code();                                                                        \
        edited_->member = __VA_ARGS__;                                                                                 \
    } while (0)

// camera.c

void tk_cameras_update(takt_sim *sim, tk_draw *draw, bool is_edit);
