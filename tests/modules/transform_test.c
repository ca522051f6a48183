#include <math.h>

#include "support/random.h"
#include "support/sim.h"

static const float QUARTER = 1.5707964F;

#define assert_at(vector, ex, ey, ez)                                                                                  \
    do {                                                                                                               \
        takt_vec3 v_ = (vector);                                                                                       \
        if (!(fabsf(v_.x - (ex)) + fabsf(v_.y - (ey)) + fabsf(v_.z - (ez)) < 1e-4F))                                   \
            fail_msg("%s is %g, %g, %g", #vector, v_.x, v_.y, v_.z);                                                   \
    } while (0)

SIM_TEST(a_2d_child_follows_its_parent_at_once) {
    takt_entity parent = takt_entity_create_2d(sim, 100, 50), child = takt_entity_create_2d(sim, 10, 0);
    assert_ok(takt_entity_set_parent(sim, child, parent));
    assert_ok(takt_rotate(sim, parent, QUARTER));
    assert_ok(takt_set_scale(sim, parent, 2, 2, 1));
    assert_at(takt_position(sim, child), 10, 0, 0);
    assert_at(takt_world_position(sim, child), 100, 70, 0);
    assert_at(takt_forward(sim, child), 0, 1, 0);
    assert_ok(takt_look_at(sim, child, 0, 70, 0));
    assert_at(takt_forward(sim, child), -1, 0, 0);
    assert_ok(takt_entity_set_parent(sim, child, (takt_entity){0}));
    assert_at(takt_world_position(sim, child), 10, 0, 0);
}

SIM_TEST(a_3d_entity_faces_y_and_turns_about_z) {
    takt_entity parent = takt_entity_create_3d(sim, 0, 0, 5), child = takt_entity_create_3d(sim, 1, 0, 1);
    assert_ok(takt_entity_set_parent(sim, child, parent));
    assert_at(takt_forward(sim, parent), 0, 1, 0);
    assert_ok(takt_rotate(sim, parent, QUARTER));
    assert_float_equal(takt_rotation(sim, parent), QUARTER, 1e-5);
    assert_at(takt_forward(sim, parent), -1, 0, 0);
    assert_at(takt_world_position(sim, child), 0, 1, 6);
    assert_ok(takt_look_at(sim, child, 3, 1, 10));
    assert_at(takt_forward(sim, child), 0.6F, 0, 0.8F);
}

SIM_TEST(a_pose_refuses_what_it_cannot_take) {
    takt_entity entity = takt_entity_create_2d(sim, 1, 2);
    assert_refused(takt_translate(sim, entity, NAN, 0, 0), "NaN");
    assert_refused(takt_set_rotation(sim, entity, INFINITY), "infinity");
    assert_refused(takt_translate(sim, takt_entity_create(sim), 1, 0, 0), "no transform2d");
    assert_at(takt_position(sim, entity), 1, 2, 0);
}

static takt_vec3 drawn_halfway(takt_sim *sim, takt_entity entity) {
    assert_ok(takt_sim_begin_frame(sim, 0.5F));
    takt_vec3 position = takt_drawn_position(sim, entity);
    takt_sim_end_frame(sim);
    return position;
}

SIM_TEST(the_picture_glides_between_ticks_but_not_across_a_teleport) {
    takt_entity parent = takt_entity_create_2d(sim, 10, 0), child = takt_entity_create_2d(sim, 0, 1);
    assert_ok(takt_entity_set_parent(sim, child, parent));
    run_ticks(sim, 1);
    assert_at(drawn_halfway(sim, child), 10, 1, 0);
    assert_ok(takt_set_position(sim, parent, 20, 0, 0));
    run_ticks(sim, 1);
    assert_at(drawn_halfway(sim, child), 15, 1, 0);
    run_ticks(sim, 1);
    assert_at(drawn_halfway(sim, child), 20, 1, 0);
    assert_ok(takt_teleport(sim, parent, 500, 0, 0));
    run_ticks(sim, 1);
    assert_at(drawn_halfway(sim, child), 500, 1, 0);
}

enum {
    NODES = 40
};

static takt_affine expected_world(takt_sim *sim, takt_entity entity) {
    takt_affine world = takt_affine_identity();
    for (; entity.id && TAKT_HAS(sim, entity, takt_transform2d); entity = takt_entity_parent(sim, entity)) {
        const takt_transform2d *t = TAKT_GET(sim, entity, takt_transform2d);
        world = takt_affine_mul(takt_affine_compose(t->position, t->rotation, t->scale), world);
    }
    return world;
}

static void nudge_all(takt_iter *it) {
    takt_transform2d *t = TAKT_WRITE(it, takt_transform2d);
    for (int32_t i = 0; i < it->count; i++) t[i].position.y += 0.5F;
}

static void change(takt_sim *sim, takt_entity *nodes, uint64_t *seed) {
    takt_entity *node = &nodes[random_below(seed, NODES)];
    float amount = (float)random_between(seed, -3, 3);
    if (!takt_entity_alive(sim, *node)) *node = takt_entity_create_2d(sim, amount, 1);
    takt_transform2d *edited = NULL;
    switch (random_below(seed, 16)) {
    case 0: takt_entity_destroy(sim, *node); break;
    case 1: TAKT_REMOVE(sim, *node, takt_transform2d); break;
    case 2:
    case 3: TAKT_ADD_DEFAULT(sim, *node, takt_transform2d); break;
    case 4: takt_entity_set_parent(sim, *node, (takt_entity){0}); break;
    case 5: takt_rotate(sim, *node, amount); break;
    case 6: takt_teleport(sim, *node, amount, 2, 0); break;
    case 7: edited = TAKT_EDIT(sim, *node, takt_transform2d); break;
    case 8: takt_translate(sim, *node, amount, amount, 0); break;
    default: takt_entity_set_parent(sim, *node, nodes[random_below(seed, NODES)]); break;
    }
    if (edited) edited->position.x = amount;
}

SIM_TEST(world_matrices_are_right_after_any_mix_of_changes) {
    takt_entity nodes[NODES] = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        for (uint32_t i = random_below(&seed, 8); i; i--) change(sim, nodes, &seed);
        if (round % 37 == 0) assert_ok(takt_each(sim, TAKT_QUERY(.with = {"transform2d"}), nudge_all, NULL));
        if (round % 4) run_ticks(sim, 1);
        for (int i = 0; i < NODES; i++) {
            if (!takt_entity_alive(sim, nodes[i]) || !TAKT_HAS(sim, nodes[i], takt_transform2d)) continue;
            takt_affine world = takt_world_affine(sim, nodes[i]), expected = expected_world(sim, nodes[i]);
            assert_float_equal(world.origin.x, expected.origin.x, 1e-3);
            assert_float_equal(world.origin.y, expected.origin.y, 1e-3);
            assert_float_equal(world.x.y, expected.x.y, 1e-3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(a_2d_child_follows_its_parent_at_once),
        sim_test(a_3d_entity_faces_y_and_turns_about_z),
        sim_test(a_pose_refuses_what_it_cannot_take),
        sim_test(the_picture_glides_between_ticks_but_not_across_a_teleport),
        sim_test(world_matrices_are_right_after_any_mix_of_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
