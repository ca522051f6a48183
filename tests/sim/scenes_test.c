#include "talker.h"

#define STAGE_FIELDS(F) F(int32_t, number)
TAKT_RECORD(stage, STAGE_FIELDS)

#define OVERLAY TAKT_DESC(takt_scene_options, .overlay = true)

static void say_system(takt_iter *it) {
    takt_print(it->sim, "system");
}

static void fill_scene(takt_sim *sim, const takt_scene *scene) {
    (void)scene;
    add_talker(sim, "hero");
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "rules", .run = say_system));
    takt_every(sim, TAKT_DESC(takt_task_desc, .callback = "say_tick", .ticks = 2));
    takt_subscribe(sim, "bell", TAKT_DESC(takt_task_desc, .callback = "say_tick"));
}

// "play" owns one of everything.
static void define_scenes(takt_sim *sim) {
    register_talker(sim, (takt_behavior_desc){0});
    TAKT_REGISTER_CALLBACK(sim, say_tick);
    define_talking_scene(sim, (takt_scene_desc){.name = "menu"});
    define_talking_scene(sim, (takt_scene_desc){.name = "pause"});
    define_talking_scene(sim, (takt_scene_desc){.name = "play", .on_enter = fill_scene});
}

static void start_in(takt_sim *sim, const char *scene) {
    define_scenes(sim);
    assert_ok(takt_scene_load(sim, scene, NULL));
    run_ticks(sim, 1);
    takt_sim_take_output(sim, NULL);
}

SIM_TEST(a_push_exits_the_scene_below_and_a_pop_enters_it_again) {
    start_in(sim, "menu");
    assert_ok(takt_scene_push(sim, "pause", NULL));
    assert_string_equal(takt_scene_peek(sim), "menu");
    run_ticks(sim, 1);
    call_render_hooks(sim);
    assert_log(sim, "menu update; menu exit; pause enter; pause render");
    assert_int_equal(takt_scene_depth(sim), 2);
    assert_ok(takt_scene_pop(sim));
    run_ticks(sim, 1);
    assert_log(sim, "pause update; pause exit; menu enter");
}

SIM_TEST(several_changes_in_a_tick_apply_in_order_at_its_end) {
    start_in(sim, "menu");
    assert_ok(takt_scene_load(sim, "pause", NULL));
    assert_ok(takt_scene_push(sim, "menu", OVERLAY));
    assert_ok(takt_scene_pop(sim));
    assert_ok(takt_scene_pop(sim));
    assert_refused(takt_scene_pop(sim), "no scene to pop");
    run_ticks(sim, 1);
    assert_log(sim, "menu update; menu exit; pause enter; menu enter; menu exit; pause exit");
    assert_null(takt_scene_peek(sim));
}

SIM_TEST(what_a_scene_owns_goes_with_it_after_other_destruction) {
    start_in(sim, "play");
    takt_owner visit = takt_scene_at(sim, 0).owner;
    takt_entity keeper = takt_entity_create(sim);
    takt_entity_destroy(sim, add_talker(sim, "spark"));
    assert_ok(takt_scene_load(sim, "menu", NULL));
    run_ticks(sim, 1);
    assert_log(sim,
               "2; spark awake; system; play update; hero update; spark destroy; play exit; hero destroy; menu enter");
    assert_ok(takt_emit(sim, "bell", NULL));
    run_ticks(sim, 2);
    assert_log(sim, "menu update; menu update");
    assert_int_equal(takt_entity_count(sim), 1);
    assert_false(takt_owner_alive(sim, visit));
    assert_refused(takt_entity_set_owner(sim, keeper, visit), "owner is gone");
}

SIM_TEST(an_entity_handed_to_the_project_outlives_its_scene) {
    start_in(sim, "play");
    takt_entity hero = takt_entity_find(sim, "hero");
    assert_int_equal(takt_entity_owner(sim, hero).id, takt_scene_at(sim, 0).owner.id);
    assert_ok(takt_entity_set_owner(sim, hero, takt_owner_project(sim)));
    assert_ok(takt_scene_load(sim, "menu", NULL));
    run_ticks(sim, 1);
    assert_true(takt_entity_alive(sim, hero));
}

static void count_talkers(takt_iter *it) {
    takt_print(it->sim, "sees %d", it->count);
}

SIM_TEST(an_overlay_freezes_the_scene_below_and_keeps_it_drawn) {
    start_in(sim, "play");
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "all", .run = count_talkers, .query.with = {"talker"}));
    run_ticks(sim, 1);
    assert_ok(takt_scene_push(sim, "pause", OVERLAY));
    run_ticks(sim, 1);
    takt_sim_take_output(sim, NULL);
    run_ticks(sim, 3);
    call_render_hooks(sim);
    assert_log(sim, "pause update; pause update; pause update; play render; pause render; hero render");
    assert_true(takt_owner_frozen(sim, takt_scene_at(sim, 0).owner));
    assert_ok(takt_scene_pop(sim));
    run_ticks(sim, 2);
    assert_log(sim, "pause update; pause exit; 8; system; sees 1; play update; hero update");
}

static void say_stage(takt_sim *sim, const takt_scene *scene) {
    takt_print(sim, "stage %d", ((const stage *)scene->data)->number);
}

SIM_TEST(a_scene_gets_its_data_on_every_entry) {
    define_scenes(sim);
    define_talking_scene(sim, (takt_scene_desc){.name = "stage", .on_enter = say_stage});
    assert_ok(takt_scene_load(sim, "stage",
                              TAKT_DESC(takt_scene_options, .data_type = TAKT_TYPE(stage), .data = &(stage){4})));
    assert_ok(takt_scene_push(sim, "menu", NULL));
    assert_ok(takt_scene_pop(sim));
    assert_ok(takt_sim_start(sim));
    assert_log(sim, "stage 4; stage exit; menu enter; menu exit; stage 4");
}

static void load_itself(takt_sim *sim, const takt_scene *scene) {
    takt_scene_load(sim, scene->name, NULL);
}

SIM_TEST(mistakes_with_scenes_get_a_message) {
    define_scenes(sim);
    assert_refused(takt_scene_load(sim, "mneu", NULL), "did you mean \"menu\"");
    for (int i = 0; i < 64; i++) assert_ok(takt_scene_push(sim, "menu", NULL));
    assert_refused(takt_scene_push(sim, "menu", NULL), "at most 64");
    define_talking_scene(sim, (takt_scene_desc){.name = "loop", .on_enter = load_itself});
    assert_ok(takt_scene_load(sim, "loop", NULL));
    assert_refused(takt_sim_tick(sim, NULL), "load each other");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(a_push_exits_the_scene_below_and_a_pop_enters_it_again),
        sim_test(several_changes_in_a_tick_apply_in_order_at_its_end),
        sim_test(what_a_scene_owns_goes_with_it_after_other_destruction),
        sim_test(an_entity_handed_to_the_project_outlives_its_scene),
        sim_test(an_overlay_freezes_the_scene_below_and_keeps_it_drawn),
        sim_test(a_scene_gets_its_data_on_every_entry),
        sim_test(mistakes_with_scenes_get_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
