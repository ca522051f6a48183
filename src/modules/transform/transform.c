// The transform components, and the calls that read and change an entity's pose.
#include "modules/transform/transform.h"

#include <takt/math.h>

#include "sim/sim.h"

static const takt_field fields2d[] = {
    {"position", TAKT_TYPE(takt_vec2)}, {"rotation", TAKT_TYPE(float)}, {"scale", TAKT_TYPE(takt_vec2), {1, 1}}};
static const takt_field fields3d[] = {{"position", TAKT_TYPE(takt_vec3)},
                                      {"rotation", TAKT_TYPE(takt_quat), {0, 0, 0, 1}},
                                      {"scale", TAKT_TYPE(takt_vec3), {1, 1, 1}}};
const takt_type takt_type_takt_transform2d = {
    "transform2d",      TAKT_KIND_RECORD, sizeof(takt_transform2d), _Alignof(takt_transform2d),
    TK_COUNT(fields2d), fields2d};
const takt_type takt_type_takt_transform3d = {
    "transform3d",      TAKT_KIND_RECORD, sizeof(takt_transform3d), _Alignof(takt_transform3d),
    TK_COUNT(fields3d), fields3d};

static const takt_vec3 UP = {0, 0, 1}, FORWARD = {0, 1, 0};

void tk_transform_plugin(takt_sim *sim) {
    if (TAKT_REGISTER(sim, takt_transform2d).id != TK_TRANSFORM2D.id ||
        TAKT_REGISTER(sim, takt_transform3d).id != TK_TRANSFORM3D.id) {
        takt_fail(sim, "the transforms cannot be registered: %s", takt_error_message());
        return;
    }
    tk_table_track_changes(tk_ecs_table(sim->ecs, TK_TRANSFORM2D), sizeof(tk_pose2d));
    tk_table_track_changes(tk_ecs_table(sim->ecs, TK_TRANSFORM3D), sizeof(tk_pose3d));
}

// An entity's transform: one of the two, or neither after a failure.
typedef struct either {
    takt_transform2d *flat;
    takt_transform3d *spatial;
    tk_pose_marks *marks;
} either;

static TK_COLD void refuse_missing(takt_entity entity, const char *wanted) {
    takt_error_set(TAKT_ERROR_NOT_FOUND, "entity %u has no %s; create it with a position, or add one",
                   tk_entity_index(entity), wanted);
}

static inline either find(takt_sim *sim, takt_entity entity) {
    if (tk_sim_check_exists(sim, entity) != TAKT_OK) return (either){0};
    uint32_t index = tk_entity_index(entity);
    const tk_table *table = tk_ecs_table(sim->ecs, TK_TRANSFORM2D);
    void *data = tk_table_data(table, index);
    if (data) return (either){.flat = data, .marks = tk_table_side(table, index)};
    table = tk_ecs_table(sim->ecs, TK_TRANSFORM3D);
    data = tk_table_data(table, index);
    if (data) return (either){.spatial = data, .marks = tk_table_side(table, index)};
    refuse_missing(entity, "transform2d or transform3d");
    return (either){0};
}

static inline takt_result check_finite(float x, float y, float z) {
    if (TK_LIKELY(x * 0 + y * 0 + z * 0 == 0)) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "a pose cannot take NaN or infinity; look for a division by zero");
}

// Finds a transform that is about to take the numbers x, y and z.
static inline takt_result edit(takt_sim *sim, takt_entity entity, float x, float y, float z, either *found) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(check_finite(x, y, z));
    *found = find(sim, entity);
    if (!found->marks) return takt_error_code();
    tk_table *table = tk_ecs_table(sim->ecs, found->flat ? TK_TRANSFORM2D : TK_TRANSFORM3D);
    tk_table_touch(sim->heap, table, tk_entity_index(entity), found->marks);
    return TAKT_OK;
}

static takt_entity create_with(takt_sim *sim, takt_component component, const void *transform) {
    takt_entity entity = takt_entity_create(sim);
    if (!entity.id || takt_add(sim, entity, component, transform) == TAKT_OK) return entity;
    takt_entity_destroy(sim, entity);
    return (takt_entity){0};
}

takt_entity takt_entity_create_2d(takt_sim *sim, float x, float y) {
    if (check_finite(x, y, 0) != TAKT_OK) return (takt_entity){0};
    return create_with(sim, TK_TRANSFORM2D, &(takt_transform2d){{x, y}, 0, {1, 1}});
}

takt_entity takt_entity_create_3d(takt_sim *sim, float x, float y, float z) {
    if (check_finite(x, y, z) != TAKT_OK) return (takt_entity){0};
    return create_with(sim, TK_TRANSFORM3D, &(takt_transform3d){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}});
}

static takt_vec3 lifted(takt_vec2 flat, float z) {
    return (takt_vec3){flat.x, flat.y, z};
}

static takt_vec3 origin_of(const takt_mat4 *matrix) {
    return (takt_vec3){matrix->m[12], matrix->m[13], matrix->m[14]};
}

takt_vec3 takt_position(takt_sim *sim, takt_entity entity) {
    either t = find(sim, entity);
    return t.flat ? lifted(t.flat->position, 0) : t.spatial ? t.spatial->position : (takt_vec3){0};
}

takt_vec3 takt_world_position(takt_sim *sim, takt_entity entity) {
    either t = find(sim, entity);
    uint32_t index = tk_entity_index(entity);
    if (t.flat)
        return lifted(tk_ecs_family(sim->ecs, index) ? tk_world_affine_now(sim->ecs, index).origin : t.flat->position,
                      0);
    if (!t.spatial) return (takt_vec3){0};
    takt_mat4 world = tk_world_mat4_now(sim->ecs, index);
    return origin_of(&world);
}

takt_vec3 takt_drawn_position(takt_sim *sim, takt_entity entity) {
    either t = find(sim, entity);
    if (!t.marks || !sim->is_drawing || t.marks->moved_tick != (uint32_t)sim->state->tick || !t.marks->glides)
        return takt_world_position(sim, entity);
    if (t.flat) return lifted(tk_pose2d_drawn((const tk_pose2d *)t.marks, t.marks->moved_tick, sim->alpha).origin, 0);
    const tk_pose3d *pose = (const tk_pose3d *)t.marks;
    return takt_vec3_lerp(origin_of(&pose->previous), origin_of(&pose->world), sim->alpha);
}

takt_result takt_set_position(takt_sim *sim, takt_entity entity, float x, float y, float z) {
    either t;
    TK_TRY(edit(sim, entity, x, y, z, &t));
    if (t.flat) t.flat->position = (takt_vec2){x, y};
    if (t.spatial) t.spatial->position = (takt_vec3){x, y, z};
    return TAKT_OK;
}

takt_result takt_teleport(takt_sim *sim, takt_entity entity, float x, float y, float z) {
    TK_TRY(takt_set_position(sim, entity, x, y, z));
    tk_pose_marks *marks = find(sim, entity).marks;
    if (marks) marks->glides = false;
    return TAKT_OK;
}

takt_result takt_translate(takt_sim *sim, takt_entity entity, float x, float y, float z) {
    either t;
    TK_TRY(edit(sim, entity, x, y, z, &t));
    if (t.flat) t.flat->position = takt_vec2_add(t.flat->position, (takt_vec2){x, y});
    if (t.spatial) t.spatial->position = takt_vec3_add(t.spatial->position, (takt_vec3){x, y, z});
    return TAKT_OK;
}

static float turn_about_z(takt_quat orientation) {
    takt_vec3 x_axis = takt_quat_rotate(orientation, (takt_vec3){1, 0, 0});
    return (float)takt_atan2(x_axis.y, x_axis.x);
}

float takt_rotation(takt_sim *sim, takt_entity entity) {
    either t = find(sim, entity);
    return t.flat ? t.flat->rotation : t.spatial ? turn_about_z(t.spatial->rotation) : 0;
}

takt_result takt_set_rotation(takt_sim *sim, takt_entity entity, float radians) {
    either t;
    TK_TRY(edit(sim, entity, radians, 0, 0, &t));
    if (t.flat) t.flat->rotation = radians;
    if (t.spatial) t.spatial->rotation = takt_quat_from_axis_angle(UP, radians);
    return TAKT_OK;
}

takt_result takt_rotate(takt_sim *sim, takt_entity entity, float radians) {
    either t;
    TK_TRY(edit(sim, entity, radians, 0, 0, &t));
    if (t.flat) t.flat->rotation += radians;
    if (t.spatial)
        t.spatial->rotation =
            takt_quat_normalize(takt_quat_mul(takt_quat_from_axis_angle(UP, radians), t.spatial->rotation));
    return TAKT_OK;
}

takt_quat takt_orientation(takt_sim *sim, takt_entity entity) {
    either t = find(sim, entity);
    if (t.flat) return takt_quat_from_axis_angle(UP, t.flat->rotation);
    return t.spatial ? t.spatial->rotation : takt_quat_identity();
}

takt_result takt_set_orientation(takt_sim *sim, takt_entity entity, takt_quat orientation) {
    either t;
    TK_TRY(edit(sim, entity, takt_quat_dot(orientation, orientation), 0, 0, &t));
    orientation = takt_quat_normalize(orientation);
    if (t.flat) t.flat->rotation = turn_about_z(orientation);
    if (t.spatial) t.spatial->rotation = orientation;
    return TAKT_OK;
}

takt_vec3 takt_scale(takt_sim *sim, takt_entity entity) {
    either t = find(sim, entity);
    return t.flat ? lifted(t.flat->scale, 1) : t.spatial ? t.spatial->scale : (takt_vec3){1, 1, 1};
}

takt_result takt_set_scale(takt_sim *sim, takt_entity entity, float x, float y, float z) {
    either t;
    TK_TRY(edit(sim, entity, x, y, z, &t));
    if (t.flat) t.flat->scale = (takt_vec2){x, y};
    if (t.spatial) t.spatial->scale = (takt_vec3){x, y, z};
    return TAKT_OK;
}

// From the world to the space that an entity's transform is in.
static takt_mat4 to_parent_space(takt_sim *sim, takt_entity entity, bool is_flat) {
    takt_entity parent = takt_entity_parent(sim, entity);
    if (!parent.id || !takt_has(sim, parent, is_flat ? TK_TRANSFORM2D : TK_TRANSFORM3D)) return takt_mat4_identity();
    uint32_t index = tk_entity_index(parent);
    if (is_flat) return takt_mat4_from_affine(takt_affine_inverse(tk_world_affine_now(sim->ecs, index)));
    return takt_mat4_inverse(tk_world_mat4_now(sim->ecs, index));
}

takt_result takt_look_at(takt_sim *sim, takt_entity entity, float x, float y, float z) {
    either t;
    TK_TRY(edit(sim, entity, x, y, z, &t));
    takt_mat4 inward = to_parent_space(sim, entity, t.flat);
    takt_vec3 target = takt_mat4_point(inward, (takt_vec3){x, y, t.flat ? 0 : z});
    takt_vec3 toward = takt_vec3_sub(target, takt_position(sim, entity));
    if (!(takt_vec3_dot(toward, toward) > 0)) return TAKT_OK;
    if (t.flat) {
        if (t.flat->scale.x < 0) toward = takt_vec3_scale(toward, -1); // a mirrored entity faces the other way
        t.flat->rotation = (float)takt_atan2(toward.y, toward.x);
    }
    if (t.spatial) t.spatial->rotation = takt_quat_look(toward, takt_mat4_direction(inward, UP));
    return TAKT_OK;
}

takt_vec3 takt_forward(takt_sim *sim, takt_entity entity) {
    either t = find(sim, entity);
    if (t.flat) return lifted(takt_vec2_normalize(tk_world_affine_now(sim->ecs, tk_entity_index(entity)).x), 0);
    if (!t.spatial) return (takt_vec3){0};
    return takt_vec3_normalize(takt_mat4_direction(tk_world_mat4_now(sim->ecs, tk_entity_index(entity)), FORWARD));
}

takt_affine takt_world_affine(takt_sim *sim, takt_entity entity) {
    either t = find(sim, entity);
    if (t.spatial) refuse_missing(entity, "transform2d");
    return t.flat ? tk_world_affine_now(sim->ecs, tk_entity_index(entity)) : takt_affine_identity();
}

takt_mat4 takt_world_matrix(takt_sim *sim, takt_entity entity) {
    either t = find(sim, entity);
    if (t.flat) return takt_mat4_from_affine(tk_world_affine_now(sim->ecs, tk_entity_index(entity)));
    return t.spatial ? tk_world_mat4_now(sim->ecs, tk_entity_index(entity)) : takt_mat4_identity();
}
