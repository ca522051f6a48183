// What other modules and the renderer read of transforms. World matrices are the side of the transform tables, and
// are brought up to date at the end of each tick.
#pragma once

#include <takt/transform.h>

#include "ecs/ecs.h"

typedef struct tk_pose_marks {
    uint8_t is_listed;   // see tracks_changes
    uint8_t glides;      // zero for a new or teleported transform, until the end of the tick
    uint8_t jumped;      // it did not glide in moved_tick, so its children did not either
    uint32_t moved_tick; // the low bits of the last tick in which `world` was computed
} tk_pose_marks;

/// `previous` is the world matrix of the tick before, and means something only if marks.moved_tick is the last tick.
typedef struct tk_pose2d {
    tk_pose_marks marks;
    takt_affine world, previous;
} tk_pose2d;

typedef struct tk_pose3d {
    tk_pose_marks marks;
    takt_mat4 world, previous;
} tk_pose3d;

void tk_transform_plugin(takt_sim *sim);
void tk_world_matrix_plugin(takt_sim *sim);

// An entity's world matrix as of now, which between two refreshes is worked out from its ancestors.
takt_affine tk_world_affine_now(const takt_ecs *ecs, uint32_t index);
takt_mat4 tk_world_mat4_now(const takt_ecs *ecs, uint32_t index);

static inline takt_vec2 tk_pose_mix(takt_vec2 from, takt_vec2 to, float alpha) {
    return (takt_vec2){from.x + (to.x - from.x) * alpha, from.y + (to.y - from.y) * alpha};
}

/// The matrix to draw with, in a frame of takt_current_frame's number and alpha.
static inline takt_affine tk_pose2d_drawn(const tk_pose2d *pose, uint32_t tick, float alpha) {
    takt_affine now = pose->world, before = pose->previous;
    if (pose->marks.moved_tick != tick || alpha >= 1) return now;
    now.origin = tk_pose_mix(before.origin, now.origin, alpha);
    // Mixing the axes across a flip or a sharp turn would squash the picture.
    if (before.x.x * now.x.x + before.x.y * now.x.y > 0 && before.y.x * now.y.x + before.y.y * now.y.y > 0) {
        now.x = tk_pose_mix(before.x, now.x, alpha);
        now.y = tk_pose_mix(before.y, now.y, alpha);
    }
    return now;
}
