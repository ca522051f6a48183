#include "talker.h"

static void say_key(takt_sim *sim, const char *key, int32_t player) {
    takt_print(sim, "%s of %d", key, player);
}

static void say_physics(takt_sim *sim, takt_frame frame) {
    takt_print(sim, "physics %d", (int)frame.number);
}

static void say_system(takt_iter *it) {
    takt_print(it->sim, "system");
}

static void end_everything(takt_sim *sim, takt_frame frame) {
    (void)frame;
    takt_print(sim, "game update");
    takt_scene_pop(sim);
    takt_entity_destroy(sim, takt_entity_find(sim, "b"));
}

static void say_started(takt_sim *sim) {
    takt_print(sim, "game start %d", (int)takt_current_frame(sim).number);
}

static void say_stopped(takt_sim *sim) {
    takt_print(sim, "game stop");
}

static void plugin(takt_sim *sim) {
    register_talker(sim, (takt_behavior_desc){0});
    define_talking_scene(sim, (takt_scene_desc){.name = "menu"});
    TAKT_REGISTER_CALLBACK(sim, say_tick);
    takt_set_physics_stepper(sim, say_physics);
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "talk", .run = say_system));
    takt_add_hooks(sim, "game",
                   TAKT_DESC(takt_hooks, .on_start = say_started, .on_update = end_everything, .on_key_down = say_key,
                             .on_stop = say_stopped));
}

SIM_TEST(a_tick_takes_its_steps_in_the_stated_order) {
    assert_ok(takt_sim_add_plugin(sim, plugin));
    add_talker(sim, "a");
    add_talker(sim, "b");
    takt_after(sim, TAKT_DESC(takt_task_desc, .callback = "say_tick", .ticks = 1));
    takt_scene_load(sim, "menu", NULL);
    takt_input_event press = {TAKT_INPUT_DOWN, .key = takt_key_find("Space")};
    assert_ok(takt_sim_tick(sim, TAKT_DESC(takt_tick_input, .event_count = 1, .events = &press)));
    assert_ok(takt_sim_stop(sim));
    assert_ok(takt_sim_stop(sim));
    assert_log(sim, "game start 0; menu enter; Space of 1; 1; physics 1; a awake; b awake; a start; b start; system; "
                    "game update; menu update; a update; b destroy; menu exit; game stop");
}

SIM_TEST(time_follows_the_ticks_and_the_time_scale) {
    run_ticks(sim, 60);
    assert_true(takt_current_frame(sim).time == 1);
    assert_ok(takt_set_time_scale(sim, 0.25));
    run_ticks(sim, 60);
    takt_frame frame = takt_current_frame(sim);
    assert_true(frame.number == 120 && frame.time == 1.25 && frame.dt == (float)(0.25 / 60));
    assert_refused(takt_set_time_scale(sim, -1), "0 to 100");
}

static void tick_from_inside(takt_sim *sim, takt_frame frame) {
    assert_refused(takt_sim_tick(sim, NULL), "from inside");
    assert_none(takt_snapshot_create(sim), "between ticks");
    takt_fail(sim, "lost at tick %d", (int)frame.number);
}

SIM_TEST(a_failure_ends_the_tick_and_stands) {
    takt_add_hooks(sim, "first", TAKT_DESC(takt_hooks, .on_update = tick_from_inside));
    takt_add_hooks(sim, "second", TAKT_DESC(takt_hooks, .on_update = say_physics, .on_stop = say_stopped));
    assert_refused(takt_sim_tick(sim, NULL), "lost at tick 1");
    assert_refused(takt_sim_tick(sim, NULL), "lost at tick 1");
    assert_refused(takt_sim_stop(sim), "lost at tick 1");
    assert_log(sim, "");
}

TEST(launch_options_hold_the_seed_and_the_arguments) {
    takt_sim *sim = takt_sim_create(
        TAKT_DESC(takt_sim_desc, .seed = 9, .argument_count = 2, .arguments = (const char *[]){"--easy", "é"}));
    const takt_launch_options *options = TAKT_RESOURCE(sim, takt_launch_options);
    assert_true(options->seed == 9 && options->arguments.count == 2);
    assert_string_equal(((const takt_string *)options->arguments.items)[1].text, "é");
    takt_sim_destroy(sim);
    assert_none(takt_sim_create(TAKT_DESC(takt_sim_desc, .tick_rate = -1)), "1 to 1000");
}

SIM_TEST(random_numbers_repeat_by_seed_and_cover_their_range_evenly) {
    takt_random_seed(sim, 5);
    uint64_t first = takt_random_bits(sim);
    takt_random_seed(sim, 6);
    assert_int_not_equal(takt_random_bits(sim), first);
    takt_random_seed(sim, 5);
    assert_int_equal(takt_random_bits(sim), first);
    int counts[6] = {0};
    for (int i = 0; i < 6000; i++) counts[takt_random_integer(sim, -2, 3) + 2]++;
    for (int i = 0; i < 6; i++) assert_in_range(counts[i], 880, 1120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(a_tick_takes_its_steps_in_the_stated_order),
        sim_test(time_follows_the_ticks_and_the_time_scale),
        sim_test(a_failure_ends_the_tick_and_stands),
        cmocka_unit_test(launch_options_hold_the_seed_and_the_arguments),
        sim_test(random_numbers_repeat_by_seed_and_cover_their_range_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
