// Angles, vectors, rotations and matrices.
#include <math.h>
#include <takt/math.h>

#include "support/random.h"
#include "support/test.h"

enum {
    ROUNDS = 2000
};
#define QUARTER ((float)TAKT_PI / 2)

static const takt_vec3 zero = {0}, x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

#define assert_near(a, b) assert_true(takt_abs((a) - (b)) < 1e-4f)
#define assert_near2(a, b) assert_true(takt_vec2_distance(a, b) < 1e-4f)
#define assert_near3(a, b) assert_true(takt_vec3_distance(a, b) < 1e-4f)

static takt_vec2 random_vec2(uint64_t *seed, float low, float high) {
    float x = (float)random_between(seed, low, high);
    return takt_vec2_make(x, (float)random_between(seed, low, high));
}

static takt_vec3 random_vec3(uint64_t *seed, float low, float high) {
    takt_vec2 flat = random_vec2(seed, low, high);
    return takt_vec3_make(flat.x, flat.y, (float)random_between(seed, low, high));
}

static takt_quat random_quat(uint64_t *seed) {
    takt_vec3 axis = random_vec3(seed, -1, 1);
    return takt_quat_from_axis_angle(axis, (float)random_between(seed, -7, 7));
}

TEST(lerp_reaches_both_ends_exactly_and_stands_still_between_equals) {
    uint64_t seed = 1;
    for (int i = 0; i < ROUNDS; i++) {
        takt_vec2 ends = random_vec2(&seed, -1000, 1000);
        assert_true(takt_lerp(ends.x, ends.y, 0) == ends.x && takt_lerp(ends.x, ends.y, 1) == ends.y);
        assert_true(takt_lerp(ends.x, ends.x, 0.3f) == ends.x);
    }
}

TEST(clamps_and_steps_stop_at_their_bounds) {
    assert_true(takt_clamp(-2, 0, 1) == 0 && takt_clamp(0.5f, 0, 1) == 0.5f && takt_clamp(2, 0, 1) == 1);
    assert_true(takt_smoothstep(2, 4, 1) == 0 && takt_smoothstep(2, 4, 3) == 0.5f && takt_smoothstep(2, 2, 3) == 1);
    assert_true(takt_move_toward(5, 0, 2) == 3 && takt_move_toward(5, 4, 2) == 4);
    takt_vec2 far = {6, 8};
    assert_near2(takt_vec2_limit(far, 5), takt_vec2_make(3, 4));
    assert_near2(takt_vec2_limit(far, 11), far);
    assert_near2(takt_vec2_move_toward(far, takt_vec2_make(0, 0), 5), takt_vec2_make(3, 4));
    assert_near3(takt_vec3_move_toward(zero, z_axis, 0.25f), takt_vec3_make(0, 0, 0.25f));
    assert_near3(takt_vec3_move_toward(zero, z_axis, 2), z_axis);
}

TEST(angles_wrap_and_blend_by_the_shorter_way) {
    assert_true(takt_wrap_angle(3) == 3);
    assert_near(takt_wrap_angle(takt_radians(730)), takt_radians(10));
    assert_near(takt_wrap_angle(takt_radians(-190)), takt_radians(170));
    assert_near(takt_degrees(takt_lerp_angle(takt_radians(10), takt_radians(330), 0.5f)), -10);
}

TEST(positive_angles_turn_x_toward_y) {
    assert_near2(takt_vec2_rotate(takt_vec2_make(2, 1), QUARTER), takt_vec2_perpendicular(takt_vec2_make(2, 1)));
    assert_near(takt_vec2_angle(takt_vec2_make(0, 5)), QUARTER);
    assert_near3(takt_quat_rotate(takt_quat_from_axis_angle(z_axis, QUARTER), x_axis), y_axis);
    assert_near3(takt_vec3_cross(x_axis, y_axis), z_axis);
}

TEST(reflecting_reverses_only_the_part_along_the_normal) {
    assert_near2(takt_vec2_reflect(takt_vec2_make(3, -4), takt_vec2_make(0, 1)), takt_vec2_make(3, 4));
    assert_near3(takt_vec3_reflect(takt_vec3_make(1, 2, -3), z_axis), takt_vec3_make(1, 2, 3));
}

TEST(euler_angles_roll_then_pitch_then_yaw) {
    takt_quat q = takt_quat_from_euler(QUARTER, QUARTER, QUARTER);
    assert_near3(takt_quat_rotate(q, y_axis), z_axis);
    assert_near3(takt_quat_rotate(q, z_axis), y_axis);
}

TEST(a_product_of_rotations_applies_the_right_one_first) {
    uint64_t seed = 2;
    for (int i = 0; i < ROUNDS; i++) {
        takt_quat a = random_quat(&seed), b = random_quat(&seed);
        takt_vec3 v = random_vec3(&seed, -2, 2);
        assert_near3(takt_quat_rotate(takt_quat_mul(a, b), v), takt_quat_rotate(a, takt_quat_rotate(b, v)));
        assert_near3(takt_quat_rotate(takt_quat_inverse(a), takt_quat_rotate(a, v)), v);
    }
}

TEST(looking_along_the_axes_of_a_rotation_gives_it_back) {
    uint64_t seed = 3;
    for (int i = 0; i < ROUNDS; i++) {
        takt_quat q = random_quat(&seed);
        takt_quat look =
            takt_quat_look(takt_quat_rotate(q, takt_vec3_make(0, 3, 0)), takt_quat_rotate(q, takt_vec3_make(0, 1, 2)));
        assert_near3(takt_quat_rotate(look, x_axis), takt_quat_rotate(q, x_axis));
        assert_near3(takt_quat_rotate(look, z_axis), takt_quat_rotate(q, z_axis));
    }
}

TEST(parallel_and_opposite_directions_still_give_the_right_rotation) {
    uint64_t seed = 4;
    for (int i = 0; i < ROUNDS; i++) {
        takt_vec3 from = takt_vec3_normalize(random_vec3(&seed, -1, 1));
        takt_vec3 noise = takt_vec3_scale(random_vec3(&seed, -1, 1), ldexpf(1, -(i % 41)));
        takt_vec3 to = takt_vec3_normalize(takt_vec3_add(takt_vec3_scale(from, i % 2 ? 1 : -1), noise));
        assert_near3(takt_quat_rotate(takt_quat_between(from, to), from), to);
        assert_near3(takt_quat_rotate(takt_quat_look(from, to), y_axis), from);
    }
}

TEST(slerp_turns_evenly_by_the_shorter_way) {
    takt_quat start = takt_quat_identity(), end = takt_quat_from_axis_angle(z_axis, takt_radians(240));
    takt_vec3 quarter_way = takt_quat_rotate(takt_quat_slerp(start, end, 0.25f), x_axis);
    assert_near(takt_vec2_angle(takt_vec2_make(quarter_way.x, quarter_way.y)), takt_radians(-30));
    assert_near(takt_quat_dot(takt_quat_slerp(start, end, 0.5f), takt_quat_nlerp(start, end, 0.5f)), 1);
    assert_near(takt_quat_dot(takt_quat_slerp(end, end, 0.5f), end), 1);
}

TEST(zero_vectors_and_zero_scales_give_no_nan) {
    assert_near3(takt_vec3_normalize(zero), zero);
    assert_true(takt_vec2_length(takt_vec2_normalize(takt_vec2_make(0, 0))) == 0);
    assert_true(takt_quat_normalize((takt_quat){0}).w == 1 && takt_quat_from_axis_angle(zero, 1).w == 1);
    assert_true(takt_quat_look(zero, z_axis).w == 1 && takt_quat_between(zero, z_axis).w == 1);
    assert_near3(takt_quat_rotate(takt_quat_look(x_axis, zero), y_axis), x_axis);
    takt_affine flat = takt_affine_inverse(takt_affine_compose(takt_vec2_make(1, 2), 1, takt_vec2_make(0, 1)));
    assert_memory_equal(&flat, &(takt_affine){0}, sizeof flat);
    takt_mat4 pose = takt_mat4_inverse(takt_mat4_compose(x_axis, takt_quat_identity(), x_axis));
    assert_memory_equal(&pose, &(takt_mat4){0}, sizeof pose);
}

TEST(an_affine_scales_turns_and_moves_and_can_be_undone) {
    uint64_t seed = 5;
    takt_affine parent = takt_affine_identity();
    for (int i = 0; i < ROUNDS; i++) {
        takt_vec2 position = random_vec2(&seed, -2, 2), scale = random_vec2(&seed, 0.5f, 2),
                  p = random_vec2(&seed, -2, 2);
        takt_affine m = takt_affine_compose(position, (float)i, scale);
        takt_vec2 moved = takt_affine_point(m, p);
        assert_near2(moved, takt_vec2_add(takt_vec2_rotate(takt_vec2_mul(p, scale), (float)i), position));
        assert_near2(takt_affine_point(takt_affine_inverse(m), moved), p);
        assert_near2(takt_affine_point(takt_affine_mul(parent, m), p), takt_affine_point(parent, moved));
        assert_near3(takt_mat4_point(takt_mat4_from_affine(m), takt_vec3_make(p.x, p.y, 7)),
                     takt_vec3_make(moved.x, moved.y, 7));
        parent = m;
    }
}

TEST(a_mat4_scales_turns_and_moves_and_can_be_undone) {
    uint64_t seed = 6;
    takt_mat4 parent = takt_mat4_identity();
    for (int i = 0; i < ROUNDS; i++) {
        takt_vec3 position = random_vec3(&seed, -2, 2), scale = random_vec3(&seed, 0.5f, 2),
                  p = random_vec3(&seed, -2, 2);
        takt_quat rotation = random_quat(&seed);
        takt_mat4 m = takt_mat4_compose(position, rotation, scale);
        takt_vec3 turned = takt_mat4_direction(m, p), moved = takt_mat4_point(m, p);
        assert_near3(turned, takt_quat_rotate(rotation, takt_vec3_mul(p, scale)));
        assert_near3(moved, takt_vec3_add(turned, position));
        assert_near3(takt_mat4_point(takt_mat4_inverse(m), moved), p);
        assert_near3(takt_mat4_point(takt_mat4_mul(parent, m), p), takt_mat4_point(parent, moved));
        parent = m;
    }
}

TEST(a_projection_divides_by_depth_and_can_be_undone) {
    takt_mat4 rows = {{2, 0, 1, 0, 0, 3, 0, 0, 0, 0, -1, -2, 0, 0, -1, 0}}, projection = takt_mat4_transpose(rows);
    takt_vec3 point = {1, 2, -4}, projected = takt_mat4_point(projection, point);
    assert_near3(projected, takt_vec3_make(-0.5f, 1.5f, 0.5f));
    assert_near3(takt_mat4_point(takt_mat4_inverse(projection), projected), point);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lerp_reaches_both_ends_exactly_and_stands_still_between_equals),
        cmocka_unit_test(clamps_and_steps_stop_at_their_bounds),
        cmocka_unit_test(angles_wrap_and_blend_by_the_shorter_way),
        cmocka_unit_test(positive_angles_turn_x_toward_y),
        cmocka_unit_test(reflecting_reverses_only_the_part_along_the_normal),
        cmocka_unit_test(euler_angles_roll_then_pitch_then_yaw),
        cmocka_unit_test(a_product_of_rotations_applies_the_right_one_first),
        cmocka_unit_test(looking_along_the_axes_of_a_rotation_gives_it_back),
        cmocka_unit_test(parallel_and_opposite_directions_still_give_the_right_rotation),
        cmocka_unit_test(slerp_turns_evenly_by_the_shorter_way),
        cmocka_unit_test(zero_vectors_and_zero_scales_give_no_nan),
        cmocka_unit_test(an_affine_scales_turns_and_moves_and_can_be_undone),
        cmocka_unit_test(a_mat4_scales_turns_and_moves_and_can_be_undone),
        cmocka_unit_test(a_projection_divides_by_depth_and_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
