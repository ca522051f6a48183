// Rotations in 3D.
#include <takt/math.h>

static const takt_vec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

// Below this sine of their angle, two directions count as parallel.
#define PARALLEL 1e-6f

static takt_quat from_parts(takt_vec3 v, float w) {
    return (takt_quat){v.x, v.y, v.z, w};
}

static bool is_zero(takt_vec3 v) {
    return takt_vec3_dot(v, v) == 0;
}

// A unit vector at right angles to a unit vector; for a vertical one it is +x.
static takt_vec3 any_perpendicular(takt_vec3 v) {
    takt_vec3 axis = takt_abs(v.x) < 0.9f ? x_axis : y_axis;
    return takt_vec3_normalize(takt_vec3_sub(axis, takt_vec3_scale(v, takt_vec3_dot(v, axis))));
}

// The rotation that takes the axes to x, y and z. Each row below is the answer times one of its own parts, and the
// largest part loses the least to rounding.
static takt_quat from_basis(takt_vec3 x, takt_vec3 y, takt_vec3 z) {
    takt_quat q;
    if (x.x + y.y + z.z > 0) {
        q = (takt_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    } else if (x.x > y.y && x.x > z.z) {
        q = (takt_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    } else if (y.y > z.z) {
        q = (takt_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    } else {
        q = (takt_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    }
    return takt_quat_normalize(q);
}

takt_quat takt_quat_from_axis_angle(takt_vec3 axis, float radians) {
    if (is_zero(axis)) return takt_quat_identity();
    takt_vec2 half = takt_vec2_from_angle(radians / 2);
    return from_parts(takt_vec3_scale(takt_vec3_normalize(axis), half.y), half.x);
}

takt_quat takt_quat_from_euler(float yaw, float pitch, float roll) {
    takt_quat tilt = takt_quat_mul(takt_quat_from_axis_angle(x_axis, pitch), takt_quat_from_axis_angle(y_axis, roll));
    return takt_quat_mul(takt_quat_from_axis_angle(z_axis, yaw), tilt);
}

takt_quat takt_quat_between(takt_vec3 from, takt_vec3 to) {
    if (is_zero(from) || is_zero(to)) return takt_quat_identity();
    from = takt_vec3_normalize(from);
    to = takt_vec3_normalize(to);
    // The cross product with the sum is the same axis, and stays accurate when the two are nearly opposite.
    takt_vec3 axis = takt_vec3_cross(from, takt_vec3_add(from, to));
    if (takt_vec3_length(axis) < PARALLEL) axis = any_perpendicular(from);
    return takt_quat_from_axis_angle(axis, takt_vec3_angle_between(from, to));
}

takt_quat takt_quat_look(takt_vec3 forward, takt_vec3 up) {
    if (is_zero(forward)) return takt_quat_identity();
    forward = takt_vec3_normalize(forward);
    takt_vec3 right = takt_vec3_cross(forward, takt_vec3_normalize(up));
    if (takt_vec3_length(right) < PARALLEL) right = any_perpendicular(forward);
    up = takt_vec3_normalize(takt_vec3_cross(right, forward));
    return from_basis(takt_vec3_cross(forward, up), forward, up);
}

takt_quat takt_quat_mul(takt_quat a, takt_quat b) {
    return (takt_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
        a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

takt_quat takt_quat_normalize(takt_quat q) {
    float length = takt_sqrt(takt_quat_dot(q, q));
    if (length == 0) return takt_quat_identity();
    return (takt_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

takt_vec3 takt_quat_rotate(takt_quat q, takt_vec3 v) {
    takt_vec3 axis = {q.x, q.y, q.z};
    takt_vec3 swing = takt_vec3_scale(takt_vec3_cross(axis, v), 2);
    return takt_vec3_add(takt_vec3_add(v, takt_vec3_scale(swing, q.w)), takt_vec3_cross(axis, swing));
}

// A quaternion and its negative are one rotation; the one nearer to `a` is the shorter way.
static takt_quat blend(takt_quat a, float a_weight, takt_quat b, float b_weight) {
    if (takt_quat_dot(a, b) < 0) b_weight = -b_weight;
    return takt_quat_normalize((takt_quat){a.x * a_weight + b.x * b_weight, a.y * a_weight + b.y * b_weight,
                                           a.z * a_weight + b.z * b_weight, a.w * a_weight + b.w * b_weight});
}

takt_quat takt_quat_nlerp(takt_quat a, takt_quat b, float t) {
    return blend(a, 1 - t, b, t);
}

takt_quat takt_quat_slerp(takt_quat a, takt_quat b, float t) {
    float cosine = takt_abs(takt_quat_dot(a, b));
    if (cosine >= 1) return takt_quat_nlerp(a, b, t);
    float angle = (float)takt_acos(cosine);
    return blend(a, takt_vec2_from_angle((1 - t) * angle).y, b, takt_vec2_from_angle(t * angle).y);
}
