// What math.h does not define inline for angles and vectors.
#include <takt/math.h>

float takt_wrap_angle(float radians) {
    if (takt_abs(radians) <= (float)TAKT_PI) return radians;
    return takt_vec2_angle(takt_vec2_from_angle(radians));
}

float takt_lerp_angle(float a, float b, float t) {
    return a + takt_wrap_angle(b - a) * t;
}

takt_vec2 takt_vec2_limit(takt_vec2 v, float length) {
    return takt_vec2_length(v) > length ? takt_vec2_scale(takt_vec2_normalize(v), length) : v;
}

takt_vec2 takt_vec2_move_toward(takt_vec2 from, takt_vec2 to, float step) {
    if (takt_vec2_distance(from, to) <= step) return to;
    return takt_vec2_add(from, takt_vec2_limit(takt_vec2_sub(to, from), step));
}

float takt_vec2_angle(takt_vec2 v) {
    return (float)takt_atan2(v.y, v.x);
}

takt_vec2 takt_vec2_rotate(takt_vec2 v, float radians) {
    takt_vec2 turn = takt_vec2_from_angle(radians);
    return takt_vec2_make(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y);
}

takt_vec3 takt_vec3_limit(takt_vec3 v, float length) {
    return takt_vec3_length(v) > length ? takt_vec3_scale(takt_vec3_normalize(v), length) : v;
}

takt_vec3 takt_vec3_move_toward(takt_vec3 from, takt_vec3 to, float step) {
    if (takt_vec3_distance(from, to) <= step) return to;
    return takt_vec3_add(from, takt_vec3_limit(takt_vec3_sub(to, from), step));
}

// The arc cosine of the dot product would lose small angles.
float takt_vec3_angle_between(takt_vec3 a, takt_vec3 b) {
    return (float)takt_atan2(takt_vec3_length(takt_vec3_cross(a, b)), takt_vec3_dot(a, b));
}
