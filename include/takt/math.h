/// Numbers, vectors, rotations and matrices that give the same bits on every platform. Angles are in radians.
#pragma once

#include "core.h"

#define TAKT_PI 3.14159265358979323846
#define TAKT_TAU 6.28318530717958647693

TAKT_BEGIN_DECLS

// The functions of the C library differ in their last bits from one system to the next, so a game calls these. Each is
// within one unit in the last place, treats zeros and infinities as C's does, and gives one NaN, without a sign.

/// The sine of an angle of any size.
TAKT_API double takt_sin(double radians);

/// The cosine of an angle of any size.
TAKT_API double takt_cos(double radians);

/// The tangent of an angle of any size.
TAKT_API double takt_tan(double radians);

/// The angle from -pi/2 to pi/2 whose sine is `x`. NaN if `x` is outside -1 to 1.
TAKT_API double takt_asin(double x);

/// The angle from 0 to pi whose cosine is `x`. NaN if `x` is outside -1 to 1.
TAKT_API double takt_acos(double x);

/// The angle from -pi/2 to pi/2 whose tangent is `x`.
TAKT_API double takt_atan(double x);

/// The angle from +x to the point (x, y), from -pi to pi.
TAKT_API double takt_atan2(double y, double x);

/// e to the power `x`.
TAKT_API double takt_exp(double x);

/// The natural logarithm. NaN if `x` is negative.
TAKT_API double takt_log(double x);

/// The logarithm to base 2, exact for powers of 2.
TAKT_API double takt_log2(double x);

/// The logarithm to base 10, exact for powers of 10.
TAKT_API double takt_log10(double x);

/// `x` to the power `y`, exact when a double can hold the result. NaN if `x` is negative and `y` is not whole.
TAKT_API double takt_pow(double x, double y);

/// The square root. NaN if `x` is negative.
static inline float takt_sqrt(float x) {
    return __builtin_sqrtf(x);
}

/// `x` without its sign.
static inline float takt_abs(float x) {
    return __builtin_fabsf(x);
}

/// The lesser number, or `a` if neither is less. Unlike fminf, it treats 0 and -0 alike on every platform.
static inline float takt_min(float a, float b) {
    return b < a ? b : a;
}

/// The greater number, or `a` if neither is greater.
static inline float takt_max(float a, float b) {
    return b > a ? b : a;
}

/// The number nearest to `x` from `low` to `high`.
static inline float takt_clamp(float x, float low, float high) {
    return takt_min(takt_max(x, low), high);
}

/// -1 for a negative number, 1 for a positive one, and otherwise 0.
static inline float takt_sign(float x) {
    return (float)((x > 0) - (x < 0));
}

/// `a` when `t` is 0, `b` when it is 1, and the line through them for any other `t`.
static inline float takt_lerp(float a, float b, float t) {
    return t == 1 ? b : a + (b - a) * t;
}

/// Rises from 0 at `low` to 1 at `high`, and starts and stops gently.
static inline float takt_smoothstep(float low, float high, float x) {
    if (x <= low) return 0;
    if (x >= high) return 1;
    float t = (x - low) / (high - low);
    return t * t * (3 - 2 * t);
}

/// Goes from `from` toward `to` by at most `step`.
static inline float takt_move_toward(float from, float to, float step) {
    return takt_abs(to - from) <= step ? to : from + takt_sign(to - from) * step;
}

/// Degrees as radians.
static inline float takt_radians(float degrees) {
    return (float)(degrees * (TAKT_PI / 180));
}

/// Radians as degrees.
static inline float takt_degrees(float radians) {
    return (float)(radians * (180 / TAKT_PI));
}

/// The same direction as an angle from -pi to pi.
TAKT_API float takt_wrap_angle(float radians);

/// Turns from the angle `a` toward `b` by the shorter way, and arrives when `t` is 1.
TAKT_API float takt_lerp_angle(float a, float b, float t);

/// A vector from its parts.
static inline takt_vec2 takt_vec2_make(float x, float y) {
    takt_vec2 v = {x, y};
    return v;
}

/// The sum.
static inline takt_vec2 takt_vec2_add(takt_vec2 a, takt_vec2 b) {
    return takt_vec2_make(a.x + b.x, a.y + b.y);
}

/// The vector from `b` to `a`.
static inline takt_vec2 takt_vec2_sub(takt_vec2 a, takt_vec2 b) {
    return takt_vec2_make(a.x - b.x, a.y - b.y);
}

/// The product, part by part.
static inline takt_vec2 takt_vec2_mul(takt_vec2 a, takt_vec2 b) {
    return takt_vec2_make(a.x * b.x, a.y * b.y);
}

/// Each part times `factor`.
static inline takt_vec2 takt_vec2_scale(takt_vec2 v, float factor) {
    return takt_vec2_make(v.x * factor, v.y * factor);
}

/// The lesser of each part.
static inline takt_vec2 takt_vec2_min(takt_vec2 a, takt_vec2 b) {
    return takt_vec2_make(takt_min(a.x, b.x), takt_min(a.y, b.y));
}

/// The greater of each part.
static inline takt_vec2 takt_vec2_max(takt_vec2 a, takt_vec2 b) {
    return takt_vec2_make(takt_max(a.x, b.x), takt_max(a.y, b.y));
}

/// The dot product.
static inline float takt_vec2_dot(takt_vec2 a, takt_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// The z of the cross product: positive if `b` is turned from `a` as +y is from +x.
static inline float takt_vec2_cross(takt_vec2 a, takt_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// The length.
static inline float takt_vec2_length(takt_vec2 v) {
    return takt_sqrt(takt_vec2_dot(v, v));
}

/// How far apart two points are.
static inline float takt_vec2_distance(takt_vec2 a, takt_vec2 b) {
    return takt_vec2_length(takt_vec2_sub(a, b));
}

/// The same direction with length 1. The zero vector stays as it is.
static inline takt_vec2 takt_vec2_normalize(takt_vec2 v) {
    float length = takt_vec2_length(v);
    return length > 0 ? takt_vec2_make(v.x / length, v.y / length) : v;
}

/// `a` when `t` is 0, `b` when it is 1, and the line through them for any other `t`.
static inline takt_vec2 takt_vec2_lerp(takt_vec2 a, takt_vec2 b, float t) {
    return takt_vec2_make(takt_lerp(a.x, b.x, t), takt_lerp(a.y, b.y, t));
}

/// Bounces `v` off a surface whose normal has length 1.
static inline takt_vec2 takt_vec2_reflect(takt_vec2 v, takt_vec2 normal) {
    return takt_vec2_sub(v, takt_vec2_scale(normal, 2 * takt_vec2_dot(v, normal)));
}

/// Shortens `v` if it is longer than `length`.
TAKT_API takt_vec2 takt_vec2_limit(takt_vec2 v, float length);

/// Goes from `from` toward `to` by at most `step`.
TAKT_API takt_vec2 takt_vec2_move_toward(takt_vec2 from, takt_vec2 to, float step);

/// A quarter turn from +x toward +y.
static inline takt_vec2 takt_vec2_perpendicular(takt_vec2 v) {
    return takt_vec2_make(-v.y, v.x);
}

/// The unit vector {cos, sin}. Much faster than takt_cos and takt_sin, and as exact as floats are.
TAKT_API takt_vec2 takt_vec2_from_angle(float radians);

/// The angle from +x toward +y, from -pi to pi.
TAKT_API float takt_vec2_angle(takt_vec2 v);

/// Turns `v` from +x toward +y.
TAKT_API takt_vec2 takt_vec2_rotate(takt_vec2 v, float radians);

/// A vector from its parts.
static inline takt_vec3 takt_vec3_make(float x, float y, float z) {
    takt_vec3 v = {x, y, z};
    return v;
}

/// The sum.
static inline takt_vec3 takt_vec3_add(takt_vec3 a, takt_vec3 b) {
    return takt_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

/// The vector from `b` to `a`.
static inline takt_vec3 takt_vec3_sub(takt_vec3 a, takt_vec3 b) {
    return takt_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

/// The product, part by part.
static inline takt_vec3 takt_vec3_mul(takt_vec3 a, takt_vec3 b) {
    return takt_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

/// Each part times `factor`.
static inline takt_vec3 takt_vec3_scale(takt_vec3 v, float factor) {
    return takt_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

/// The lesser of each part.
static inline takt_vec3 takt_vec3_min(takt_vec3 a, takt_vec3 b) {
    return takt_vec3_make(takt_min(a.x, b.x), takt_min(a.y, b.y), takt_min(a.z, b.z));
}

/// The greater of each part.
static inline takt_vec3 takt_vec3_max(takt_vec3 a, takt_vec3 b) {
    return takt_vec3_make(takt_max(a.x, b.x), takt_max(a.y, b.y), takt_max(a.z, b.z));
}

/// The dot product.
static inline float takt_vec3_dot(takt_vec3 a, takt_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// The cross product, right-handed.
static inline takt_vec3 takt_vec3_cross(takt_vec3 a, takt_vec3 b) {
    return takt_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/// The length.
static inline float takt_vec3_length(takt_vec3 v) {
    return takt_sqrt(takt_vec3_dot(v, v));
}

/// How far apart two points are.
static inline float takt_vec3_distance(takt_vec3 a, takt_vec3 b) {
    return takt_vec3_length(takt_vec3_sub(a, b));
}

/// The same direction with length 1. The zero vector stays as it is.
static inline takt_vec3 takt_vec3_normalize(takt_vec3 v) {
    float length = takt_vec3_length(v);
    return length > 0 ? takt_vec3_make(v.x / length, v.y / length, v.z / length) : v;
}

/// `a` when `t` is 0, `b` when it is 1, and the line through them for any other `t`.
static inline takt_vec3 takt_vec3_lerp(takt_vec3 a, takt_vec3 b, float t) {
    return takt_vec3_make(takt_lerp(a.x, b.x, t), takt_lerp(a.y, b.y, t), takt_lerp(a.z, b.z, t));
}

/// Bounces `v` off a surface whose normal has length 1.
static inline takt_vec3 takt_vec3_reflect(takt_vec3 v, takt_vec3 normal) {
    return takt_vec3_sub(v, takt_vec3_scale(normal, 2 * takt_vec3_dot(v, normal)));
}

/// Shortens `v` if it is longer than `length`.
TAKT_API takt_vec3 takt_vec3_limit(takt_vec3 v, float length);

/// Goes from `from` toward `to` by at most `step`.
TAKT_API takt_vec3 takt_vec3_move_toward(takt_vec3 from, takt_vec3 to, float step);

/// The angle between two directions, from 0 to pi.
TAKT_API float takt_vec3_angle_between(takt_vec3 a, takt_vec3 b);

/// No rotation.
static inline takt_quat takt_quat_identity(void) {
    takt_quat q = {0, 0, 0, 1};
    return q;
}

/// The opposite rotation of a quaternion of length 1.
static inline takt_quat takt_quat_inverse(takt_quat q) {
    takt_quat inverse = {-q.x, -q.y, -q.z, q.w};
    return inverse;
}

/// The dot product: 1 or -1 for equal rotations.
static inline float takt_quat_dot(takt_quat a, takt_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/// A right-handed turn about an axis of any length. A zero axis gives the identity.
TAKT_API takt_quat takt_quat_from_axis_angle(takt_vec3 axis, float radians);

/// Rolls about +y, then pitches about +x, then yaws about +z, each right-handed.
TAKT_API takt_quat takt_quat_from_euler(float yaw, float pitch, float roll);

/// The shortest turn from one direction to another. A zero direction gives the identity.
TAKT_API takt_quat takt_quat_between(takt_vec3 from, takt_vec3 to);

/// Turns +y to `forward`, with +z as near to `up` as it can be. A zero `forward` gives the identity.
TAKT_API takt_quat takt_quat_look(takt_vec3 forward, takt_vec3 up);

/// The rotation `b`, and then `a`.
TAKT_API takt_quat takt_quat_mul(takt_quat a, takt_quat b);

/// The same rotation with length 1. Zero gives the identity.
TAKT_API takt_quat takt_quat_normalize(takt_quat q);

/// Turns `v` by a quaternion of length 1.
TAKT_API takt_vec3 takt_quat_rotate(takt_quat q, takt_vec3 v);

/// Blends two rotations by the shorter way. Faster than takt_quat_slerp, but its speed is not quite even.
TAKT_API takt_quat takt_quat_nlerp(takt_quat a, takt_quat b, float t);

/// Blends two rotations by the shorter way, at an even speed.
TAKT_API takt_quat takt_quat_slerp(takt_quat a, takt_quat b, float t);

/// The matrix that changes nothing.
static inline takt_affine takt_affine_identity(void) {
    takt_affine m = {{1, 0}, {0, 1}, {0, 0}};
    return m;
}

/// Transforms a direction, which the origin does not move.
static inline takt_vec2 takt_affine_direction(takt_affine m, takt_vec2 direction) {
    return takt_vec2_add(takt_vec2_scale(m.x, direction.x), takt_vec2_scale(m.y, direction.y));
}

/// Transforms a point.
static inline takt_vec2 takt_affine_point(takt_affine m, takt_vec2 point) {
    return takt_vec2_add(takt_affine_direction(m, point), m.origin);
}

/// Applies `child`, and then `parent`.
static inline takt_affine takt_affine_mul(takt_affine parent, takt_affine child) {
    takt_affine m = {takt_affine_direction(parent, child.x), takt_affine_direction(parent, child.y),
                     takt_affine_point(parent, child.origin)};
    return m;
}

/// Scales, then turns from +x toward +y, then moves.
TAKT_API takt_affine takt_affine_compose(takt_vec2 position, float radians, takt_vec2 scale);

/// The matrix that undoes `m`. All zeros if there is none, as when a scale is 0.
TAKT_API takt_affine takt_affine_inverse(takt_affine m);

/// The matrix that changes nothing.
static inline takt_mat4 takt_mat4_identity(void) {
    takt_mat4 m = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    return m;
}

/// Scales, then turns, then moves.
TAKT_API takt_mat4 takt_mat4_compose(takt_vec3 position, takt_quat rotation, takt_vec3 scale);

/// The same transform in the XY plane, which leaves z alone.
TAKT_API takt_mat4 takt_mat4_from_affine(takt_affine m);

/// Applies `child`, and then `parent`.
TAKT_API takt_mat4 takt_mat4_mul(takt_mat4 parent, takt_mat4 child);

/// Swaps rows and columns.
TAKT_API takt_mat4 takt_mat4_transpose(takt_mat4 m);

/// The matrix that undoes `m`. All zeros if there is none, as when a scale is 0.
TAKT_API takt_mat4 takt_mat4_inverse(takt_mat4 m);

/// Transforms a point, and divides by w if `m` is a projection.
TAKT_API takt_vec3 takt_mat4_point(takt_mat4 m, takt_vec3 point);

/// Transforms a direction, which the translation does not move.
TAKT_API takt_vec3 takt_mat4_direction(takt_mat4 m, takt_vec3 direction);

TAKT_END_DECLS
