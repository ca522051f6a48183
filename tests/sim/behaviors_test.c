#include "talker.h"

SIM_TEST(hooks_come_in_order_and_as_often_as_they_should) {
    register_talker(sim, (takt_behavior_desc){0});
    takt_entity a = add_talker(sim, "a");
    add_talker(sim, "b");
    call_render_hooks(sim);
    assert_log(sim, "");
    run_ticks(sim, 1);
    call_render_hooks(sim);
    assert_log(sim, "a awake; b awake; a start; b start; a update; b update; a render; b render");
    takt_entity_destroy(sim, a);
    run_ticks(sim, 2);
    assert_log(sim, "b update; a destroy; b update");
}

SIM_TEST(a_disabled_behavior_wakes_and_ends_but_does_nothing_between) {
    takt_component id = register_talker(sim, (takt_behavior_desc){0});
    takt_entity a = add_talker(sim, "a");
    assert_ok(takt_behavior_set_enabled(sim, a, id, false));
    run_ticks(sim, 2);
    call_render_hooks(sim);
    assert_log(sim, "a awake");
    for (int i = 0; i < 3; i++) assert_ok(takt_behavior_set_enabled(sim, a, id, i != 1));
    run_ticks(sim, 1);
    assert_log(sim, "a start; a update");
    assert_ok(takt_behavior_set_enabled(sim, a, id, false));
    assert_false(takt_behavior_enabled(sim, a, id));
    run_ticks(sim, 1);
    assert_ok(takt_remove(sim, a, id));
    assert_log(sim, "a destroy");
}

SIM_TEST(every_behavior_below_a_destroyed_parent_hears_of_it) {
    register_talker(sim, (takt_behavior_desc){0});
    takt_entity top = add_talker(sim, "top"), between = takt_entity_create(sim), low = add_talker(sim, "low");
    assert_ok(takt_entity_set_parent(sim, between, top));
    assert_ok(takt_entity_set_parent(sim, low, between));
    run_ticks(sim, 1);
    takt_sim_take_output(sim, NULL);
    takt_entity_destroy(sim, top);
    run_ticks(sim, 2);
    assert_log(sim, "top destroy; low destroy");
}

SIM_TEST(one_that_dies_young_gets_awake_and_destroy_alone) {
    register_talker(sim, (takt_behavior_desc){0});
    takt_entity_destroy(sim, add_talker(sim, "a"));
    run_ticks(sim, 2);
    assert_log(sim, "a awake; a destroy");
}

static void destroy_b(takt_sim *sim, takt_self self, takt_frame frame) {
    takt_print(sim, "%s update", takt_entity_name(sim, self.entity));
    if (frame.number == 1) takt_entity_destroy(sim, takt_entity_find(sim, "b"));
}

SIM_TEST(one_destroyed_earlier_in_the_tick_is_not_updated) {
    register_talker(sim, (takt_behavior_desc){.on_update = destroy_b});
    add_talker(sim, "a");
    add_talker(sim, "b");
    run_ticks(sim, 1);
    assert_log(sim, "a awake; b awake; a start; b start; a update; b destroy");
}

static void restart(takt_sim *sim, takt_self self, takt_frame frame) {
    takt_print(sim, "update");
    if (frame.number > 1) return;
    assert_ok(takt_remove(sim, self.entity, self.behavior));
    assert_ok(takt_add(sim, self.entity, self.behavior, NULL));
}

SIM_TEST(one_that_replaces_itself_lives_a_whole_new_life) {
    register_talker(sim, (takt_behavior_desc){.on_update = restart});
    add_talker(sim, "a");
    run_ticks(sim, 2);
    assert_log(sim, "a awake; a start; update; a destroy; a awake; a start; update");
}

static void take_the_next_along(takt_sim *sim, takt_self self) {
    const char *name = takt_entity_name(sim, self.entity);
    takt_print(sim, "%s destroy", name);
    takt_entity next = takt_entity_find(sim, (char[]){(char)(name[0] + 1), 0});
    if (next.id) takt_entity_destroy(sim, next);
}

SIM_TEST(destruction_that_spreads_finishes_within_the_tick) {
    register_talker(sim, (takt_behavior_desc){.on_destroy = take_the_next_along});
    add_talker(sim, "c");
    add_talker(sim, "b");
    takt_entity_destroy(sim, add_talker(sim, "a"));
    assert_ok(takt_sim_start(sim));
    assert_log(sim, "a awake; a destroy; b awake; b destroy; c awake; c destroy");
    assert_int_equal(takt_component_population(sim, TAKT_ID(sim, talker)), 0);
}

static void breed(takt_sim *sim, takt_self self) {
    (void)self;
    add_talker(sim, "child");
}

SIM_TEST(behaviors_that_keep_adding_others_cannot_hang_a_tick) {
    register_talker(sim, (takt_behavior_desc){.on_start = breed});
    add_talker(sim, "a");
    run_ticks(sim, 2);
    assert_in_range(takt_entity_count(sim), 3, 200);
}

static void be_reborn_and_die(takt_sim *sim, takt_self self) {
    (void)self;
    takt_entity_destroy(sim, add_talker(sim, "again"));
}

SIM_TEST(destruction_that_never_ends_is_stopped_with_a_message) {
    register_talker(sim, (takt_behavior_desc){.on_destroy = be_reborn_and_die});
    takt_entity_destroy(sim, add_talker(sim, "a"));
    assert_refused(takt_sim_tick(sim, NULL), "on_destroy");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(hooks_come_in_order_and_as_often_as_they_should),
        sim_test(a_disabled_behavior_wakes_and_ends_but_does_nothing_between),
        sim_test(every_behavior_below_a_destroyed_parent_hears_of_it),
        sim_test(one_that_dies_young_gets_awake_and_destroy_alone),
        sim_test(one_destroyed_earlier_in_the_tick_is_not_updated),
        sim_test(one_that_replaces_itself_lives_a_whole_new_life),
        sim_test(destruction_that_spreads_finishes_within_the_tick),
        sim_test(behaviors_that_keep_adding_others_cannot_hang_a_tick),
        sim_test(destruction_that_never_ends_is_stopped_with_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
