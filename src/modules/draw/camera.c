// Camera entities, and how they follow.

#include <takt/entity.h>
#include <takt/game.h>
#include <takt/math.h>

#include "modules/draw/module.h"
#include "modules/transform/transform.h"

static const tk_pose2d *living_pose(const takt_ecs *ecs, takt_entity entity) {
    if (!tk_ecs_alive(ecs, entity)) return NULL;
    return tk_table_side(tk_ecs_table(ecs, TK_TRANSFORM2D), tk_entity_index(entity));
}

static takt_vec2 aim_of(takt_sim *sim, const takt_camera2d *camera) {
    return takt_vec2_add(takt_world_affine(sim, camera->follow).origin, camera->offset);
}

static void follow(takt_sim *sim, const takt_ecs *ecs, takt_entity entity, const takt_camera2d *camera,
                   double seconds) {
    const tk_pose2d *target = living_pose(ecs, camera->follow);
    if (!target || !living_pose(ecs, entity)) return;
    takt_vec2 position = aim_of(sim, camera);
    bool is_smooth = camera->smoothing > 0;
    if (is_smooth) {
        float closed = (float)(1 - takt_exp(-seconds / camera->smoothing));
        position = takt_vec2_lerp(takt_world_affine(sim, entity).origin, position, closed);
    }
    takt_entity parent = takt_entity_parent(sim, entity);
    if (living_pose(ecs, parent))
        position = takt_affine_point(takt_affine_inverse(takt_world_affine(sim, parent)), position);
    if (!__builtin_isfinite(position.x + position.y)) return;

    // A camera that is fixed to its target jumps when the target does.
    if (is_smooth || target->marks.glides)
        takt_set_position(sim, entity, position.x, position.y, 0);
    else
        takt_teleport(sim, entity, position.x, position.y, 0);
}

void tk_cameras_update(takt_sim *sim, tk_draw *draw, bool is_edit) {
    double seconds = takt_current_frame(sim).number && !is_edit ? takt_tick_seconds(sim) : 0; // on_start takes no time
    const tk_table *table = tk_ecs_table(draw->ecs, draw->camera);
    for (int32_t row = 0; row < table->count; row++) {
        const takt_camera2d *camera = tk_table_data_at(table, row);
        tk_camera_side *side = tk_table_side_at(table, row);
        side->previous_zoom = is_edit ? camera->zoom : side->zoom;
        side->zoom = camera->zoom;
        uint32_t index = table->indices[row];
        if (!tk_ecs_is_frozen(draw->ecs, index))
            follow(sim, draw->ecs, tk_ecs_entity_at(draw->ecs, index), camera, seconds);
    }
}

static takt_result check_follow(takt_sim *sim, takt_entity target, float smoothing) {
    if (target.id && !tk_draw_get(sim, target, TK_TRANSFORM2D))
        return takt_error_set(takt_error_code(), "a camera cannot follow this entity: %s", takt_error_message());
    return tk_check_length("a camera's smoothing", smoothing);
}

static takt_result check_zoom(float zoom) {
    if (zoom >= TK_MIN_ZOOM && zoom <= TK_MAX_ZOOM) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "a camera's zoom must be from 0.001 to %d", TK_MAX_ZOOM);
}

static takt_result check_viewport(takt_vec2 position, takt_vec2 size) {
    const float parts[] = {position.x, position.y, size.x, size.y};
    for (int32_t i = 0; i < TK_COUNT(parts); i++) {
        if (!(parts[i] >= 0 && parts[i] <= 1))
            return takt_error_set(TAKT_ERROR_ARGUMENT, "a viewport is in fractions of the canvas, from 0 to 1");
    }
    return TAKT_OK;
}

static takt_result read_camera(takt_sim *sim, const takt_camera_desc *desc, takt_camera2d *camera) {
    bool has_size = desc->viewport_size.x != 0 || desc->viewport_size.y != 0;
    *camera = (takt_camera2d){.follow = desc->follow,
                              .offset = desc->offset,
                              .smoothing = desc->smoothing,
                              .zoom = desc->zoom != 0 ? desc->zoom : 1,
                              .viewport_position = desc->viewport_position,
                              .viewport_size = has_size ? desc->viewport_size : (takt_vec2){1, 1},
                              .player = desc->player,
                              .enabled = true};
    if (desc->player < 0 || desc->player > TAKT_MAX_PLAYERS)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a camera's player is from 1 to %d, or 0 for everyone",
                              TAKT_MAX_PLAYERS);
    TK_TRY(tk_check_finite("a camera's x, y, rotation and offset",
                           (float[]){desc->x, desc->y, desc->rotation, desc->offset.x, desc->offset.y}, 5));
    TK_TRY(check_follow(sim, camera->follow, camera->smoothing));
    TK_TRY(check_zoom(camera->zoom));
    return check_viewport(camera->viewport_position, camera->viewport_size);
}

takt_camera_entity takt_camera_create(takt_sim *sim, const takt_camera_desc *desc) {
    takt_camera_desc given;
    tk_read_desc(&given, sizeof given, desc);
    takt_camera2d camera;
    if (read_camera(sim, &given, &camera) != TAKT_OK) return (takt_camera_entity){0};
    takt_transform2d pose = {.position = camera.follow.id ? aim_of(sim, &camera) : (takt_vec2){given.x, given.y},
                             .rotation = given.rotation,
                             .scale = {1, 1}};
    return (takt_camera_entity){tk_draw_spawn(sim, &pose, tk_draw_of(sim)->camera, &camera)};
}

takt_result takt_camera_set_follow(takt_sim *sim, takt_camera_entity camera, takt_entity target, float smoothing) {
    TK_TRY(check_follow(sim, target, smoothing));
    TK_DRAW_SET(sim, camera, camera, takt_camera2d, follow, target);
    TK_DRAW_SET(sim, camera, camera, takt_camera2d, smoothing, smoothing);
    return TAKT_OK;
}

takt_result takt_camera_set_offset(takt_sim *sim, takt_camera_entity camera, float x, float y) {
    TK_TRY(tk_check_finite("a camera's offset", (float[]){x, y}, 2));
    TK_DRAW_SET(sim, camera, camera, takt_camera2d, offset, (takt_vec2){x, y});
    return TAKT_OK;
}

takt_result takt_camera_set_zoom(takt_sim *sim, takt_camera_entity camera, float zoom) {
    TK_TRY(check_zoom(zoom));
    TK_DRAW_SET(sim, camera, camera, takt_camera2d, zoom, zoom);
    return TAKT_OK;
}

takt_result takt_camera_set_viewport(takt_sim *sim, takt_camera_entity camera, float x, float y, float width,
                                     float height) {
    takt_vec2 position = {x, y}, size = {width, height};
    TK_TRY(check_viewport(position, size));
    TK_DRAW_SET(sim, camera, camera, takt_camera2d, viewport_position, position);
    TK_DRAW_SET(sim, camera, camera, takt_camera2d, viewport_size, size);
    return TAKT_OK;
}
