// From a shape to its instances. A circle or rectangle is a box with round corners, under a ring for its outline; a
// line or a polygon's outline is a capsule for each edge.

#include "render/painter.h"

static bool shows(takt_color color, const takt_shape *shape) {
    return color.a * shape->alpha > 0;
}

static tk_instance instance_of(tk_figure figure, takt_color color, const takt_shape *shape) {
    tk_instance instance = {.style = tk_style(figure, TK_SAMPLER_SMOOTH, shape->blend)};
    tk_pack_color(color, shape->alpha, shape->blend, instance.color);
    return instance;
}

static void push_box(const tk_spot *spot, tk_instance box, takt_vec2 center, takt_vec2 half, float radius,
                     float thickness) {
    tk_place(&box, &spot->matrix, takt_vec2_sub(center, half), takt_vec2_scale(half, 2));
    if (takt_vec2_cross(box.x, box.y) == 0 || !tk_queue_sees(spot->queue, &box)) return;
    box.params[0] = tk_pack_ratio(radius / half.x);
    box.params[1] = tk_pack_ratio(radius / half.y);
    box.params[2] = tk_pack_ratio(thickness / half.x);
    box.params[3] = tk_pack_ratio(thickness / half.y);
    tk_queue_push(spot->queue, spot->rank, &box);
}

static void paint_box(const tk_spot *spot, const takt_shape *shape) {
    float radius = takt_max(0, shape->radius);
    takt_vec2 size = shape->kind == TAKT_SHAPE_CIRCLE ? (takt_vec2){radius * 2, radius * 2} : shape->size;
    takt_vec2 center = takt_vec2_mul(takt_vec2_sub((takt_vec2){0.5f, 0.5f}, shape->origin), size);
    takt_vec2 half = {takt_abs(size.x) / 2, takt_abs(size.y) / 2};
    radius = takt_min(radius, takt_min(half.x, half.y));
    if (shows(shape->fill, shape))
        push_box(spot, instance_of(TK_FIGURE_BOX, shape->fill, shape), center, half, radius, 0);

    float width = shape->outline_width;
    if (!shows(shape->outline, shape) || !(width > 0) || half.x + half.y == 0) return;
    takt_vec2 outer = {half.x + width / 2, half.y + width / 2};
    push_box(spot, instance_of(TK_FIGURE_RING, shape->outline, shape), center, outer,
             radius > 0 ? radius + width / 2 : 0, width);
}

/// Places the points in the painter's corners, without those that repeat the one before. False if none can be seen.
static bool place_corners(tk_painter *painter, const tk_spot *spot, const takt_shape *shape, float margin) {
    int32_t count = shape->points.count < TAKT_MAX_POINTS ? shape->points.count : TAKT_MAX_POINTS;
    if (count < 2) return false;
    if (!tk_array_reserve(NULL, &painter->corners, count)) {
        spot->queue->is_out_of_memory = true;
        return false;
    }
    const takt_vec2 *points = shape->points.items;
    tk_corner *corners = painter->corners.items;
    float least_step = spot->queue->pixel / 256;
    takt_vec2 first = takt_affine_point(spot->matrix, points[0]), low = first, high = first;
    int32_t kept = 0;
    corners[kept++].point = first;
    for (int32_t i = 1; i < count; i++) {
        takt_vec2 point = takt_affine_point(spot->matrix, points[i]);
        if (!(takt_vec2_distance(point, corners[kept - 1].point) > least_step)) continue;
        corners[kept++].point = point;
        low = takt_vec2_min(low, point);
        high = takt_vec2_max(high, point);
    }
    bool repeats_first = kept > 1 && takt_vec2_distance(first, corners[kept - 1].point) <= least_step;
    painter->corners.count = shape->kind == TAKT_SHAPE_POLYGON && repeats_first ? kept - 1 : kept;
    takt_vec2 reach = {(high.x - low.x) / 2 + margin, (high.y - low.y) / 2 + margin};
    return tk_queue_sees_box(spot->queue, takt_vec2_lerp(low, high, 0.5f), reach);
}

/// Two capsules that share a corner each stop at the line that halves its angle, so no pixel is blended twice. `other`
/// is the neighbor's direction, or zero at an end.
static void pack_joint(uint16_t params[2], takt_vec2 along, takt_vec2 other) {
    takt_vec2 normal = takt_vec2_add(along, other);
    bool is_joint = takt_vec2_dot(other, other) > 0 && takt_vec2_length(normal) > 0.01f;
    normal = is_joint ? takt_vec2_normalize(normal) : (takt_vec2){0};
    params[0] = tk_pack_signed(takt_vec2_dot(along, normal));
    params[1] = tk_pack_signed(takt_vec2_cross(along, normal));
}

/// The direction of the edge from a corner to the next; zero beyond the ends of an open line.
static takt_vec2 direction_from(const tk_painter *painter, int32_t corner, bool is_closed) {
    int32_t count = painter->corners.count;
    if (!is_closed && (corner < 0 || corner >= count - 1)) return (takt_vec2){0};
    const tk_corner *corners = painter->corners.items;
    return takt_vec2_normalize(
        takt_vec2_sub(corners[(corner + 1) % count].point, corners[(corner + count) % count].point));
}

static void paint_edges(const tk_painter *painter, const tk_spot *spot, tk_instance capsule, float width,
                        bool is_closed) {
    const tk_corner *corners = painter->corners.items;
    int32_t count = painter->corners.count, edges = is_closed || count == 1 ? count : count - 1;
    for (int32_t i = 0; i < edges; i++) {
        takt_vec2 along = count == 1 ? (takt_vec2){1, 0} : direction_from(painter, i, is_closed);
        takt_vec2 cap = takt_vec2_scale(along, width);
        capsule.x = takt_vec2_add(takt_vec2_sub(corners[(i + 1) % count].point, corners[i].point), cap);
        capsule.y = takt_vec2_perpendicular(cap);
        capsule.origin = takt_vec2_sub(corners[i].point, takt_vec2_scale(takt_vec2_add(cap, capsule.y), 0.5f));
        if (!tk_queue_sees(spot->queue, &capsule)) continue;
        pack_joint(&capsule.params[0], along, direction_from(painter, i - 1, is_closed));
        pack_joint(&capsule.params[2], along, direction_from(painter, i + 1, is_closed));
        tk_queue_push(spot->queue, spot->rank, &capsule);
    }
}

static void paint_path(tk_painter *painter, const tk_spot *spot, const takt_shape *shape) {
    float width = shape->outline_width * takt_sqrt(takt_abs(takt_vec2_cross(spot->matrix.x, spot->matrix.y)));
    if (!place_corners(painter, spot, shape, takt_max(0, width))) return;
    bool is_closed = shape->kind == TAKT_SHAPE_POLYGON && painter->corners.count > 2;
    if (is_closed && shows(shape->fill, shape))
        tk_paint_polygon(painter, spot, instance_of(TK_FIGURE_TRIANGLE, shape->fill, shape));
    takt_color color = shape->kind == TAKT_SHAPE_LINE && !(shape->outline.a > 0) ? shape->fill : shape->outline;
    if (width > 0 && shows(color, shape))
        paint_edges(painter, spot, instance_of(TK_FIGURE_SEGMENT, color, shape), width, is_closed);
}

void tk_paint_shape(tk_painter *painter, const tk_spot *spot, const takt_shape *shape) {
    if (!(shape->alpha > 0)) return;
    if (shape->kind == TAKT_SHAPE_LINE || shape->kind == TAKT_SHAPE_POLYGON)
        paint_path(painter, spot, shape);
    else
        paint_box(spot, shape);
}
