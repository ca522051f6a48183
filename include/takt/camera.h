/// 2D cameras: which part of the world is shown where on the canvas. Without one, the world is the canvas.
#pragma once

#include "reflect.h"

TAKT_BEGIN_DECLS

/// The most cameras that are shown at once. Past it, the newest are left out.
#define TAKT_MAX_VIEWS 16

/// The component "camera2d". Its entity's transform2d gives the point at the center of its viewport, and its rotation.
typedef struct takt_camera2d {
    takt_entity follow;          ///< The camera moves toward this entity at the end of each tick, while it lives.
    takt_vec2 offset;            ///< From the followed entity to where the camera aims.
    float smoothing;             ///< Seconds in which it closes 63% of the distance. With 0 it keeps up exactly.
    float zoom;                  ///< Canvas pixels to one of the world. Default: 1.
    takt_vec2 viewport_position; ///< Its top left corner, as a fraction of the canvas.
    takt_vec2 viewport_size;     ///< As a fraction of the canvas. Default: {1, 1}.
    int32_t player;              ///< Whose view it is, from 1. With 0 it is everyone's.
    bool enabled;                ///< Default: true.
} takt_camera2d;

TAKT_API extern const takt_type takt_type_takt_camera2d;

/// An entity that has a camera2d. It is null after a failure.
typedef struct takt_camera_entity {
    takt_entity entity;
} takt_camera_entity;

/// Settings for takt_camera_create. Zero is the default for every field.
typedef struct takt_camera_desc {
    uint32_t struct_size;        ///< Set by TAKT_DESC.
    int32_t player;              ///< Whose view it is, from 1. Default: everyone's.
    takt_entity follow;          ///< An entity to start at, in place of x and y, and to keep up with.
    float x;                     ///< The point of the world at the center of the viewport.
    float y;                     ///< The point of the world at the center of the viewport.
    float rotation;              ///< Radians. The world seems to turn the other way.
    float zoom;                  ///< Default: 1.
    takt_vec2 offset;            ///< From the followed entity to where the camera aims.
    takt_vec2 viewport_position; ///< Its top left corner, as a fraction of the canvas.
    takt_vec2 viewport_size;     ///< As a fraction of the canvas. Default: {1, 1}.
    float smoothing;             ///< Seconds in which it closes 63% of the distance to what it follows.
    uint32_t reserved;           ///< Zero.
} takt_camera_desc;

/// What one camera shows.
typedef struct takt_view {
    takt_entity camera;          ///< Null where there is no camera.
    takt_affine world_to_canvas; ///< It moves, turns and zooms, and never skews.
    takt_vec2 position;          ///< The top left of the viewport, in whole canvas pixels.
    takt_vec2 size;              ///< Of the viewport, in whole canvas pixels.
    int32_t player;              ///< From 1, or 0 for everyone.
} takt_view;

/// The views of one picture, oldest camera first. A newer one covers an older one.
typedef struct takt_views {
    takt_view items[TAKT_MAX_VIEWS];
    int32_t count;
} takt_views;

/// Makes an entity with a transform2d and a camera2d. `desc` may be NULL.
TAKT_API takt_camera_entity takt_camera_create(takt_sim *sim, const takt_camera_desc *desc);

/// Follows an entity from now on, or nothing if it is null. `smoothing` is in seconds.
TAKT_API takt_result takt_camera_set_follow(takt_sim *sim, takt_camera_entity camera, takt_entity target,
                                            float smoothing);

/// Replaces the offset from the followed entity to where the camera aims.
TAKT_API takt_result takt_camera_set_offset(takt_sim *sim, takt_camera_entity camera, float x, float y);

/// Replaces the zoom, from 0.001 to 1000. Above 1 the world looks larger.
TAKT_API takt_result takt_camera_set_zoom(takt_sim *sim, takt_camera_entity camera, float zoom);

/// Replaces the part of the canvas that the camera fills, in fractions from the top left.
TAKT_API takt_result takt_camera_set_viewport(takt_sim *sim, takt_camera_entity camera, float x, float y, float width,
                                              float height);

/// Where a point of the world is on the canvas, through this camera. While drawing, it is as the picture has it.
TAKT_API takt_vec2 takt_camera_to_canvas(takt_sim *sim, takt_camera_entity camera, float x, float y);

/// The point of the world that this camera shows at a point of the canvas.
TAKT_API takt_vec2 takt_camera_to_world(takt_sim *sim, takt_camera_entity camera, float x, float y);

/// Where a point of the world is on the canvas, through the oldest camera, if there is one.
TAKT_API takt_vec2 takt_world_to_canvas(takt_sim *sim, float x, float y);

/// The point of the world at a point of the canvas, through the camera whose viewport is there.
TAKT_API takt_vec2 takt_canvas_to_world(takt_sim *sim, float x, float y);

/// For hosts and renderers: the views on a canvas of that size, of which there is at least one. While drawing they lie
/// between the last two ticks.
TAKT_API void takt_views_get(takt_sim *sim, int32_t canvas_width, int32_t canvas_height, takt_views *views);

/// The point of the world at a point of the canvas: through the player's topmost view that holds the point, or else
/// their first. Player 0 may use every view. With no view it is the point itself.
TAKT_API takt_vec2 takt_views_to_world(const takt_views *views, int32_t player, takt_vec2 point);

TAKT_END_DECLS
