// 2D affine and 4 by 4 matrices.
#include <takt/math.h>

takt_affine takt_affine_compose(takt_vec2 position, float radians, takt_vec2 scale) {
    takt_vec2 x = takt_vec2_from_angle(radians);
    return (takt_affine){takt_vec2_scale(x, scale.x), takt_vec2_scale(takt_vec2_perpendicular(x), scale.y), position};
}

takt_affine takt_affine_inverse(takt_affine m) {
    float factor = 1 / takt_vec2_cross(m.x, m.y);
    if (!__builtin_isfinite(factor)) return (takt_affine){0};
    takt_affine inverse = {.x = {m.y.y * factor, -m.x.y * factor}, .y = {-m.y.x * factor, m.x.x * factor}};
    inverse.origin = takt_affine_direction(inverse, takt_vec2_scale(m.origin, -1));
    return inverse;
}

static takt_vec3 column(const takt_mat4 *m, size_t index) {
    return takt_vec3_make(m->m[4 * index], m->m[4 * index + 1], m->m[4 * index + 2]);
}

static takt_mat4 from_columns(takt_vec3 x, takt_vec3 y, takt_vec3 z, takt_vec3 origin) {
    return (takt_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

takt_mat4 takt_mat4_compose(takt_vec3 position, takt_quat rotation, takt_vec3 scale) {
    float x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    takt_vec3 right = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    takt_vec3 forward = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    takt_vec3 up = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    return from_columns(takt_vec3_scale(right, scale.x), takt_vec3_scale(forward, scale.y),
                        takt_vec3_scale(up, scale.z), position);
}

takt_mat4 takt_mat4_from_affine(takt_affine m) {
    return from_columns(takt_vec3_make(m.x.x, m.x.y, 0), takt_vec3_make(m.y.x, m.y.y, 0), takt_vec3_make(0, 0, 1),
                        takt_vec3_make(m.origin.x, m.origin.y, 0));
}

takt_mat4 takt_mat4_mul(takt_mat4 parent, takt_mat4 child) {
    takt_mat4 product;
    for (int i = 0; i < 16; i += 4) {
        for (int row = 0; row < 4; row++) {
            product.m[i + row] = parent.m[row] * child.m[i] + parent.m[4 + row] * child.m[i + 1] +
                                 parent.m[8 + row] * child.m[i + 2] + parent.m[12 + row] * child.m[i + 3];
        }
    }
    return product;
}

takt_mat4 takt_mat4_transpose(takt_mat4 m) {
    takt_mat4 transposed;
    for (int i = 0; i < 16; i++) transposed.m[i] = m.m[i % 4 * 4 + i / 4];
    return transposed;
}

// The determinant of what is left without one column and one row. Taking the others in cyclic order keeps its sign.
static double minor_without(const takt_mat4 *m, size_t skipped_column, size_t skipped_row) {
    double e[3][3];
    for (size_t i = 0; i < 3; i++) {
        for (size_t j = 0; j < 3; j++) e[i][j] = m->m[(skipped_column + 1 + i) % 4 * 4 + (skipped_row + 1 + j) % 4];
    }
    return e[0][0] * (e[1][1] * e[2][2] - e[1][2] * e[2][1]) + e[0][1] * (e[1][2] * e[2][0] - e[1][0] * e[2][2]) +
           e[0][2] * (e[1][0] * e[2][1] - e[1][1] * e[2][0]);
}

// Cramer's rule, in doubles so that neither tiny scales nor distant positions spoil it.
takt_mat4 takt_mat4_inverse(takt_mat4 m) {
    double cofactors[4][4], determinant = 0;
    for (size_t i = 0; i < 4; i++) {
        for (size_t j = 0; j < 4; j++) cofactors[i][j] = ((i + j) % 2 ? -1 : 1) * minor_without(&m, i, j);
        determinant += m.m[4 * i] * cofactors[i][0];
    }
    takt_mat4 inverse = {0};
    if (determinant == 0) return inverse;
    for (size_t i = 0; i < 16; i++) inverse.m[i] = (float)(cofactors[i % 4][i / 4] / determinant);
    return inverse;
}

takt_vec3 takt_mat4_direction(takt_mat4 m, takt_vec3 direction) {
    takt_vec3 flat =
        takt_vec3_add(takt_vec3_scale(column(&m, 0), direction.x), takt_vec3_scale(column(&m, 1), direction.y));
    return takt_vec3_add(flat, takt_vec3_scale(column(&m, 2), direction.z));
}

takt_vec3 takt_mat4_point(takt_mat4 m, takt_vec3 point) {
    takt_vec3 moved = takt_vec3_add(takt_mat4_direction(m, point), column(&m, 3));
    float w = m.m[3] * point.x + m.m[7] * point.y + m.m[11] * point.z + m.m[15];
    return w == 1 || w == 0 ? moved : takt_vec3_scale(moved, 1 / w);
}
