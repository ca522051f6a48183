#include "determinism/swarm.h"
#include "support/sim.h"

SIM_TEST(restoring_tick_100_and_running_to_300_gives_the_same_hash) {
    assert_ok(takt_sim_add_plugin(sim, swarm_plugin));
    run_ticks(sim, 100);
    takt_snapshot *snapshot = takt_snapshot_create(sim);
    uint64_t at_100 = takt_sim_hash(sim);
    assert_true(takt_entity_count(sim) > 20);
    run_ticks(sim, 200);
    uint64_t at_300 = takt_sim_hash(sim);
    assert_int_not_equal(at_100, at_300);
    for (int again = 0; again < 2; again++) {
        assert_ok(takt_snapshot_restore(sim, snapshot));
        assert_int_equal(takt_sim_hash(sim), at_100);
        run_ticks(sim, 200);
        assert_int_equal(takt_sim_hash(sim), at_300);
    }
    takt_snapshot_destroy(snapshot);
}

SIM_TEST(a_run_with_a_rolled_back_detour_at_every_tick_matches_a_straight_one) {
    takt_sim *straight = takt_sim_create(NULL);
    assert_ok(takt_sim_add_plugin(straight, swarm_plugin));
    assert_ok(takt_sim_add_plugin(sim, swarm_plugin));
    takt_snapshot *snapshot = takt_snapshot_create(sim);
    for (int tick = 1; tick <= 200; tick++) {
        assert_ok(takt_snapshot_save(sim, snapshot));
        for (int i = 0; i < (tick == 50 ? 100000 : 5); i++) takt_entity_create_2d(sim, 0, 0);
        run_ticks(sim, 3);
        assert_ok(takt_snapshot_restore(sim, snapshot));
        run_ticks(sim, 1);
        run_ticks(straight, 1);
        assert_int_equal(takt_entity_create(sim).id, takt_entity_create(straight).id);
        assert_int_equal(takt_sim_hash(sim), takt_sim_hash(straight));
    }
    assert_refused(takt_snapshot_restore(straight, snapshot), "only the simulation that made it");
    takt_snapshot_destroy(snapshot);
    takt_sim_destroy(straight);
}

#define assert_changes_hash(change)                                                                                    \
    do {                                                                                                               \
        uint64_t before = takt_sim_hash(sim);                                                                          \
        (void)(change);                                                                                                \
        assert_int_not_equal(takt_sim_hash(sim), before);                                                              \
    } while (0)

SIM_TEST(every_kind_of_state_counts_in_the_hash) {
    assert_ok(takt_sim_add_plugin(sim, swarm_plugin));
    takt_entity entity = takt_entity_create_2d(sim, 0, 0), other = takt_entity_create(sim);
    assert_changes_hash(TAKT_ADD_DEFAULT(sim, entity, fly));
    fly *f = TAKT_EDIT(sim, entity, fly);
    assert_changes_hash(f->friend = other);
    assert_changes_hash(takt_string_set(sim, &f->song, "hum"));
    assert_changes_hash(takt_list_resize(sim, &f->diary, TAKT_TYPE(takt_string), 1));
    assert_changes_hash(takt_string_set(sim, f->diary.items, "hum"));
    assert_changes_hash(takt_behavior_set_enabled(sim, entity, TAKT_ID(sim, fly), false));
    assert_changes_hash(takt_translate(sim, entity, 0, 1e-30F, 0));
    assert_changes_hash(takt_entity_set_name(sim, entity, "queen"));
    assert_changes_hash(takt_entity_set_parent(sim, entity, other));
    assert_changes_hash(takt_entity_destroy(sim, other));
    assert_changes_hash(takt_random(sim));
    assert_changes_hash(takt_set_time_scale(sim, 2));
    assert_changes_hash(takt_scene_pop(sim));
    assert_changes_hash(takt_after(sim, TAKT_DESC(takt_task_desc, .callback = "hatch")));
    assert_changes_hash(TAKT_EDIT_RESOURCE(sim, takt_launch_options)->seed++);
}

SIM_TEST(padding_does_not_count_in_the_hash) {
    assert_ok(takt_sim_add_plugin(sim, swarm_plugin));
    takt_entity entity = takt_entity_create(sim);
    assert_ok(TAKT_ADD_DEFAULT(sim, entity, fly));
    uint64_t before = takt_sim_hash(sim);
    ((unsigned char *)TAKT_EDIT(sim, entity, fly))[sizeof(bool)] ^= 0xff;
    assert_int_equal(takt_sim_hash(sim), before);
}

SIM_TEST(a_restore_brings_a_failed_game_back) {
    takt_snapshot *snapshot = takt_snapshot_create(sim);
    takt_fail(sim, "broken");
    assert_refused(takt_sim_tick(sim, NULL), "broken");
    assert_ok(takt_snapshot_restore(sim, snapshot));
    run_ticks(sim, 1);
    takt_snapshot_destroy(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(restoring_tick_100_and_running_to_300_gives_the_same_hash),
        sim_test(a_run_with_a_rolled_back_detour_at_every_tick_matches_a_straight_one),
        sim_test(every_kind_of_state_counts_in_the_hash),
        sim_test(padding_does_not_count_in_the_hash),
        sim_test(a_restore_brings_a_failed_game_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
