#include "support/sim.h"

static int64_t tick_of(const takt_snapshot *snapshot) {
    return snapshot ? takt_snapshot_tick(snapshot) : -1;
}

static void save_each_tick(takt_sim *sim, takt_snapshot_ring *ring, int ticks) {
    while (ticks--) {
        run_ticks(sim, 1);
        assert_ok(takt_snapshot_ring_save(ring));
    }
}

SIM_TEST(a_ring_keeps_the_newest_and_forgets_a_future_that_is_replaced) {
    takt_snapshot_ring *ring = takt_snapshot_ring_create(sim, TAKT_DESC(takt_snapshot_ring_desc, .count = 4));
    save_each_tick(sim, ring, 10);
    assert_int_equal(tick_of(takt_snapshot_ring_oldest(ring)), 7);
    assert_null(takt_snapshot_ring_find(ring, 6));
    assert_ok(takt_snapshot_restore(sim, takt_snapshot_ring_find(ring, 8)));
    takt_entity_create(sim);
    save_each_tick(sim, ring, 1);
    assert_int_equal(tick_of(takt_snapshot_ring_find(ring, 99)), 9);
    assert_ok(takt_snapshot_restore(sim, takt_snapshot_ring_find(ring, 7)));
    assert_int_equal(takt_entity_count(sim), 0);
    assert_ok(takt_snapshot_restore(sim, takt_snapshot_ring_find(ring, 9)));
    assert_int_equal(takt_entity_count(sim), 1);
    takt_snapshot_ring_trim(ring, -1);
    assert_null(takt_snapshot_ring_oldest(ring));
    takt_snapshot_ring_destroy(ring);
}

SIM_TEST(a_ring_stays_within_its_budget_as_the_game_grows) {
    const size_t budget = 2 << 20;
    takt_snapshot_ring *ring = takt_snapshot_ring_create(sim, TAKT_DESC(takt_snapshot_ring_desc, .budget = budget));
    for (int tick = 1; tick <= 40; tick++) {
        for (int i = 0; i < 100; i++) takt_entity_create_2d(sim, 0, 0);
        save_each_tick(sim, ring, 1);
        assert_true(takt_snapshot_ring_memory(ring) <= budget);
        assert_int_equal(tick_of(takt_snapshot_ring_find(ring, tick)), tick);
    }
    assert_in_range(tick_of(takt_snapshot_ring_oldest(ring)), 30, 39);
    for (int i = 0; i < 50000; i++) takt_entity_create_2d(sim, 0, 0);
    assert_refused(takt_snapshot_ring_save(ring), "budget");
    assert_true(takt_snapshot_ring_memory(ring) <= budget);
    takt_snapshot_ring_destroy(ring);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(a_ring_keeps_the_newest_and_forgets_a_future_that_is_replaced),
        sim_test(a_ring_stays_within_its_budget_as_the_game_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
