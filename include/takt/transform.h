/// Where entities are. A transform is relative to the parent's, if the parent has one of the same kind.
#pragma once

#include "reflect.h"

TAKT_BEGIN_DECLS

/// The component "transform2d": canvas pixels, with +y down.
typedef struct takt_transform2d {
    takt_vec2 position;
    float rotation;  ///< Radians, from +x toward +y.
    takt_vec2 scale; ///< Default: {1, 1}.
} takt_transform2d;

/// The component "transform3d": meters, right-handed, with +z up and +y forward.
typedef struct takt_transform3d {
    takt_vec3 position;
    takt_quat rotation; ///< Default: {0, 0, 0, 1}.
    takt_vec3 scale;    ///< Default: {1, 1, 1}.
} takt_transform3d;

TAKT_API extern const takt_type takt_type_takt_transform2d, takt_type_takt_transform3d;

/// Makes an entity with a transform2d. Gives the null entity on failure.
TAKT_API takt_entity takt_entity_create_2d(takt_sim *sim, float x, float y);

/// Makes an entity with a transform3d. Gives the null entity on failure.
TAKT_API takt_entity takt_entity_create_3d(takt_sim *sim, float x, float y, float z);

// The calls below serve both kinds of transform, and fail on an entity that has neither. In 2D, z is ignored and
// reads as 0. Those that write refuse numbers that are not finite.

/// The position relative to the parent.
TAKT_API takt_vec3 takt_position(takt_sim *sim, takt_entity entity);

/// The position in the world, with every change so far in this tick.
TAKT_API takt_vec3 takt_world_position(takt_sim *sim, takt_entity entity);

/// Moves an entity. The picture glides there from where it was in the previous tick.
TAKT_API takt_result takt_set_position(takt_sim *sim, takt_entity entity, float x, float y, float z);

/// Moves an entity, and its descendants with it, with no glide in the picture.
TAKT_API takt_result takt_teleport(takt_sim *sim, takt_entity entity, float x, float y, float z);

/// Adds to the position.
TAKT_API takt_result takt_translate(takt_sim *sim, takt_entity entity, float x, float y, float z);

/// The angle about z in radians, from +x toward +y.
TAKT_API float takt_rotation(takt_sim *sim, takt_entity entity);

/// Replaces the rotation with a turn about z.
TAKT_API takt_result takt_set_rotation(takt_sim *sim, takt_entity entity, float radians);

/// Turns about the parent's z, from +x toward +y.
TAKT_API takt_result takt_rotate(takt_sim *sim, takt_entity entity, float radians);

/// The whole rotation relative to the parent.
TAKT_API takt_quat takt_orientation(takt_sim *sim, takt_entity entity);

/// Replaces the rotation; the quaternion is normalized. In 2D only its turn about z is kept.
TAKT_API takt_result takt_set_orientation(takt_sim *sim, takt_entity entity, takt_quat orientation);

/// The scale relative to the parent; z is 1 in 2D.
TAKT_API takt_vec3 takt_scale(takt_sim *sim, takt_entity entity);

/// Replaces the scale. A negative part mirrors.
TAKT_API takt_result takt_set_scale(takt_sim *sim, takt_entity entity, float x, float y, float z);

/// Turns an entity to face a point in the world, staying upright in 3D. Facing its own position changes nothing.
TAKT_API takt_result takt_look_at(takt_sim *sim, takt_entity entity, float x, float y, float z);

/// The unit direction that an entity faces in the world: its +x in 2D, and its +y in 3D.
TAKT_API takt_vec3 takt_forward(takt_sim *sim, takt_entity entity);

/// From a 2D entity's space to the world.
TAKT_API takt_affine takt_world_affine(takt_sim *sim, takt_entity entity);

/// From an entity's space to the world.
TAKT_API takt_mat4 takt_world_matrix(takt_sim *sim, takt_entity entity);

/// While drawing, where in the world an entity is shown, between the last two ticks. Otherwise its world position.
TAKT_API takt_vec3 takt_drawn_position(takt_sim *sim, takt_entity entity);

TAKT_END_DECLS
