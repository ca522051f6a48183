// Fills a polygon: its inside, shrunk by half a pixel, is cut into triangles by clipping ears, and a fringe one pixel
// wide fades out around it. The triangles share their corners exactly, so each pixel is blended once.

#include "render/painter.h"

enum {
    MAX_EAR_TESTS = 1 << 25 // for one polygon; only edges that cross need more, and they have no right answer
};

/// The farthest that the fringe reaches at a sharp tip, in half pixels.
static const float max_miter = 4;

typedef struct filler {
    const tk_spot *spot;
    tk_instance triangle;
    tk_corner *corners;
    float winding; // 1 or -1
} filler;

typedef struct vertex {
    takt_vec2 point;
    uint16_t coverage;
} vertex;

static vertex inner(const tk_corner *corner) {
    return (vertex){takt_vec2_add(corner->point, corner->inward), UINT16_MAX};
}

static vertex outer(const tk_corner *corner) {
    return (vertex){takt_vec2_add(corner->point, corner->outward), 0};
}

static void push_triangle(const filler *f, vertex a, vertex b, vertex c) {
    tk_instance triangle = f->triangle;
    triangle.origin = a.point;
    triangle.x = b.point;
    triangle.y = c.point;
    triangle.params[0] = a.coverage;
    triangle.params[1] = b.coverage;
    triangle.params[2] = c.coverage;
    tk_queue_push(f->spot->queue, f->spot->rank, &triangle);
}

/// Positive where going from a through b to c turns the way that the polygon winds.
static float turn(const filler *f, takt_vec2 a, takt_vec2 b, takt_vec2 c) {
    return takt_vec2_cross(takt_vec2_sub(b, a), takt_vec2_sub(c, b)) * f->winding;
}

static float winding_of(const tk_corner *corners, int32_t count) {
    float area = 0;
    for (int32_t i = 2; i < count; i++)
        area += takt_vec2_cross(takt_vec2_sub(corners[i - 1].point, corners[0].point),
                                takt_vec2_sub(corners[i].point, corners[0].point));
    return takt_sign(area);
}

/// Links the corners into a ring and finds their offsets. True if the polygon is convex.
static bool link_corners(const filler *f, int32_t count) {
    bool is_convex = true;
    for (int32_t i = 0; i < count; i++) {
        tk_corner *corner = &f->corners[i];
        corner->previous = (i + count - 1) % count;
        corner->next = (i + 1) % count;
        takt_vec2 before = f->corners[corner->previous].point, after = f->corners[corner->next].point;
        takt_vec2 along = takt_vec2_lerp(takt_vec2_normalize(takt_vec2_sub(corner->point, before)),
                                         takt_vec2_normalize(takt_vec2_sub(after, corner->point)), 0.5f);
        takt_vec2 normal = takt_vec2_scale(takt_vec2_perpendicular(takt_vec2_normalize(along)), f->winding);
        float half_pixel = f->spot->queue->pixel / 2, miter = half_pixel / takt_vec2_length(along);
        float blunt = takt_min(max_miter * half_pixel, miter);
        // The inside of a sharp tip starts far back, where the polygon is a pixel thick.
        float room = takt_min(takt_vec2_distance(corner->point, before), takt_vec2_distance(corner->point, after)) / 2;
        bool is_tip = turn(f, before, corner->point, after) >= 0;
        corner->inward = takt_vec2_scale(normal, is_tip ? takt_min(miter, takt_max(blunt, room)) : blunt);
        corner->outward = takt_vec2_scale(normal, -blunt);
        is_convex &= is_tip;
    }
    return is_convex;
}

static bool is_same(takt_vec2 a, takt_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static takt_vec2 point_of(const tk_corner *corner, bool is_shrunk) {
    return is_shrunk ? inner(corner).point : corner->point;
}

static bool is_ear(const filler *f, const tk_corner *tip, bool is_shrunk, int32_t *tests_left) {
    takt_vec2 a = point_of(&f->corners[tip->previous], is_shrunk), b = point_of(tip, is_shrunk);
    takt_vec2 c = point_of(&f->corners[tip->next], is_shrunk);
    --*tests_left;
    if (turn(f, a, b, c) <= 0) return false;
    for (int32_t i = f->corners[tip->next].next; i != tip->previous; i = f->corners[i].next) {
        takt_vec2 p = point_of(&f->corners[i], is_shrunk);
        --*tests_left;
        bool is_inside = turn(f, c, a, p) >= 0 && turn(f, a, b, p) >= 0 && turn(f, b, c, p) >= 0;
        if (is_inside && !is_same(p, a) && !is_same(p, b) && !is_same(p, c)) return false;
    }
    return true;
}

static void clip_ears(const filler *f, int32_t count, int32_t tests_left) {
    int32_t misses = 0;
    for (const tk_corner *tip = f->corners; count > 2;) {
        tk_corner *before = &f->corners[tip->previous], *after = &f->corners[tip->next];
        // An ear of the shrunken inside too is best, but where the polygon is thin there may be none.
        if (tests_left <= 0 || misses >= 2 * count ||
            (is_ear(f, tip, false, &tests_left) && (misses >= count || is_ear(f, tip, true, &tests_left)))) {
            push_triangle(f, inner(before), inner(tip), inner(after));
            before->next = tip->next;
            after->previous = tip->previous;
            count--;
            misses = 0;
            tip = &f->corners[after->next]; // skipping one gives fat triangles in place of a fan of slivers
        } else {
            misses++;
            tip = after;
        }
    }
}

void tk_paint_polygon(tk_painter *painter, const tk_spot *spot, tk_instance triangle) {
    int32_t count = painter->corners.count;
    const filler f = {spot, triangle, painter->corners.items, winding_of(painter->corners.items, count)};
    if (f.winding == 0) return;
    bool is_convex = link_corners(&f, count);
    for (int32_t i = 0; i < count; i++) {
        const tk_corner *from = &f.corners[i], *to = &f.corners[from->next];
        push_triangle(&f, inner(from), outer(from), outer(to));
        push_triangle(&f, inner(from), outer(to), inner(to));
    }
    clip_ears(&f, count, is_convex ? 0 : MAX_EAR_TESTS);
}
