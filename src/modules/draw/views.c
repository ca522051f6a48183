// What the cameras show, and the mapping between the world and the canvas.

#include <takt/game.h>
#include <takt/math.h>

#include "modules/draw/module.h"
#include "modules/transform/transform.h"

static takt_affine pose_of(takt_sim *sim, const tk_draw *draw, takt_entity camera) {
    const tk_pose2d *pose = tk_table_side(tk_ecs_table(draw->ecs, TK_TRANSFORM2D), tk_entity_index(camera));
    if (!pose) return takt_affine_identity();
    if (!takt_extension_drawing(sim)) return takt_world_affine(sim, camera);
    takt_frame frame = takt_current_frame(sim);
    return tk_pose2d_drawn(pose, (uint32_t)frame.number, frame.alpha);
}

/// The unit vector to the camera's right. A camera on a hero who is mirrored to face left stays upright.
static takt_vec2 right_of(takt_affine pose) {
    takt_vec2 right = takt_vec2_cross(pose.x, pose.y) < 0 ? takt_vec2_scale(pose.x, -1) : pose.x;
    return takt_vec2_length(right) > 0 ? takt_vec2_normalize(right) : (takt_vec2){1, 0};
}

static float zoom_of(takt_sim *sim, const takt_camera2d *camera, const tk_camera_side *side) {
    float zoom = camera->zoom;
    if (takt_extension_drawing(sim) && side->previous_zoom > 0)
        zoom = takt_lerp(side->previous_zoom, zoom, takt_current_frame(sim).alpha);
    return takt_clamp(zoom, (float)TK_MIN_ZOOM, TK_MAX_ZOOM);
}

/// Edges are rounded, not sizes, so that neighboring viewports meet.
static float edge_at(float fraction, float length) {
    return fraction > 0 ? (float)(int64_t)(takt_min(fraction, 1) * length + 0.5f) : 0;
}

static takt_view view_of(takt_sim *sim, const tk_draw *draw, takt_entity entity, takt_vec2 canvas) {
    const tk_table *table = tk_ecs_table(draw->ecs, draw->camera);
    const takt_camera2d *camera = tk_table_data(table, tk_entity_index(entity));
    takt_vec2 from = camera->viewport_position, to = takt_vec2_add(from, camera->viewport_size);
    takt_vec2 low = {edge_at(from.x, canvas.x), edge_at(from.y, canvas.y)};
    takt_vec2 high = takt_vec2_max(low, (takt_vec2){edge_at(to.x, canvas.x), edge_at(to.y, canvas.y)});

    takt_affine pose = pose_of(sim, draw, entity);
    float zoom = zoom_of(sim, camera, tk_table_side(table, tk_entity_index(entity)));
    takt_vec2 right = takt_vec2_scale(right_of(pose), zoom);
    takt_affine matrix = {.x = {right.x, -right.y}, .y = {right.y, right.x}};
    matrix.origin = takt_vec2_sub(takt_vec2_lerp(low, high, 0.5f), takt_affine_direction(matrix, pose.origin));
    return (takt_view){entity, matrix, low, takt_vec2_sub(high, low), camera->player};
}

/// The row of the oldest enabled camera whose serial is at least `serial`, or -1.
static int32_t next_camera(const tk_draw *draw, const tk_table *table, uint64_t *serial) {
    int32_t found = -1;
    uint64_t least = UINT64_MAX;
    for (int32_t row = 0; row < table->count; row++) {
        const takt_camera2d *camera = tk_table_data_at(table, row);
        const tk_camera_side *side = tk_table_side_at(table, row);
        uint32_t index = table->indices[row];
        if (!camera->enabled || side->serial < *serial || side->serial >= least) continue;
        if (tk_table_row(table, index) != row || tk_ecs_is_dying(draw->ecs, index)) continue;
        found = row;
        least = side->serial;
    }
    *serial = least + 1;
    return found;
}

static void find_views(takt_sim *sim, takt_vec2 canvas, takt_views *views) {
    const tk_draw *draw = tk_draw_of(sim);
    const tk_table *table = tk_ecs_table(draw->ecs, draw->camera);
    uint64_t serial = 0;
    for (views->count = 0; views->count < TAKT_MAX_VIEWS; views->count++) {
        int32_t row = next_camera(draw, table, &serial);
        if (row < 0) break;
        views->items[views->count] = view_of(sim, draw, tk_ecs_entity_at(draw->ecs, table->indices[row]), canvas);
    }
    if (!views->count)
        views->items[views->count++] = (takt_view){.world_to_canvas = takt_affine_identity(), .size = canvas};
}

void takt_views_get(takt_sim *sim, int32_t canvas_width, int32_t canvas_height, takt_views *views) {
    find_views(sim, (takt_vec2){(float)canvas_width, (float)canvas_height}, views);
}

static takt_vec2 unproject(const takt_view *view, takt_vec2 point) {
    return takt_affine_point(takt_affine_inverse(view->world_to_canvas), point);
}

static bool holds(const takt_view *view, takt_vec2 point) {
    takt_vec2 inside = takt_vec2_sub(point, view->position);
    return inside.x >= 0 && inside.y >= 0 && inside.x < view->size.x && inside.y < view->size.y;
}

takt_vec2 takt_views_to_world(const takt_views *views, int32_t player, takt_vec2 point) {
    const takt_view *chosen = NULL;
    for (int32_t i = 0; i < views->count; i++) {
        const takt_view *view = &views->items[i];
        bool is_theirs = !player || !view->player || view->player == player;
        if (is_theirs && (!chosen || holds(view, point))) chosen = view;
    }
    return chosen ? unproject(chosen, point) : point;
}

/// A tick must not depend on the host, so there the size is the one that came in as input.
static takt_vec2 canvas_size(takt_sim *sim, int32_t player) {
    const tk_recording *recording = &tk_draw_of(sim)->recording;
    if (recording->is_open) return recording->canvas_size;
    return takt_input_view_size(sim, player >= 1 && player <= TAKT_MAX_PLAYERS ? player : 1);
}

static bool find_view(takt_sim *sim, takt_camera_entity handle, takt_view *view) {
    const tk_draw *draw = tk_draw_of(sim);
    const takt_camera2d *camera = tk_draw_get(sim, handle.entity, draw->camera);
    if (camera) *view = view_of(sim, draw, handle.entity, canvas_size(sim, camera->player));
    return camera;
}

takt_vec2 takt_camera_to_canvas(takt_sim *sim, takt_camera_entity camera, float x, float y) {
    takt_view view;
    return find_view(sim, camera, &view) ? takt_affine_point(view.world_to_canvas, (takt_vec2){x, y}) : (takt_vec2){0};
}

takt_vec2 takt_camera_to_world(takt_sim *sim, takt_camera_entity camera, float x, float y) {
    takt_view view;
    return find_view(sim, camera, &view) ? unproject(&view, (takt_vec2){x, y}) : (takt_vec2){0};
}

takt_vec2 takt_world_to_canvas(takt_sim *sim, float x, float y) {
    takt_views views;
    find_views(sim, canvas_size(sim, 1), &views);
    return takt_affine_point(views.items[0].world_to_canvas, (takt_vec2){x, y});
}

takt_vec2 takt_canvas_to_world(takt_sim *sim, float x, float y) {
    takt_views views;
    find_views(sim, canvas_size(sim, 1), &views);
    return takt_views_to_world(&views, 0, (takt_vec2){x, y});
}
