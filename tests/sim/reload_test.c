#include <takt/lua.h>

#include "support/sim.h"

TAKT_ENUM(old_mood, "calm", "angry", "asleep")
TAKT_ENUM(new_mood, "happy", "angry", "calm")
#define OLD_ITEM(F) F(takt_string, name) F(int, weight)
#define NEW_ITEM(F) F(double, weight) F(int, price, .initial = {7}) F(takt_string, name)
TAKT_RECORD(old_item, OLD_ITEM)
TAKT_RECORD(new_item, NEW_ITEM)
TAKT_LIST_OF(old_items, old_item)
TAKT_LIST_OF(new_items, new_item)
#define OLD_HERO(F) F(float, health) F(takt_string, motto) F(old_mood, mood) F(old_items, bag) F(int, level)
#define NEW_HERO(F)                                                                                                    \
    F(new_items, bag) F(new_mood, mood) F(int, health, .max = 50) F(takt_string, level, .initial_text = "low")
TAKT_RECORD(old_hero, OLD_HERO)
TAKT_RECORD(new_hero, NEW_HERO)
#define SPEED(F) F(float, value)
TAKT_COMPONENT(speed, SPEED)

static takt_type renamed(const takt_type *type, const char *name) {
    takt_type copy = *type;
    copy.name = name;
    return copy;
}

#define HEROES                                                                                                         \
    const takt_type before = renamed(TAKT_TYPE(old_hero), "hero"), after = renamed(TAKT_TYPE(new_hero), "hero")

static old_hero sample(old_item *item, float health, old_mood mood) {
    *item = (old_item){takt_string_borrow("rope"), 3};
    return (old_hero){health, takt_string_borrow("onward"), mood, {item, 1}, 9};
}

static void assert_hero(const new_hero *hero, int health, new_mood mood) {
    assert_int_equal(hero->health, health);
    assert_int_equal(hero->mood, mood);
    assert_string_equal(hero->level.text, "low");
    assert_int_equal(hero->bag.count, 1);
    const new_item *item = hero->bag.items;
    assert_string_equal(item->name.text, "rope");
    assert_true(item->weight == 3 && item->price == 7);
}

static void print_pair(takt_iter *it) {
    const new_hero *heroes = takt_iter_read(it, takt_component_find(it->sim, "hero"));
    for (int32_t i = 0; i < it->count; i++)
        takt_print(it->sim, "%d %g", heroes[i].health, TAKT_READ(it, speed)[i].value);
}

SIM_TEST(a_grouped_component_is_migrated_by_the_names_of_fields_and_choices) {
    HEROES;
    takt_component hero = takt_component_register(sim, &before), pace = TAKT_REGISTER(sim, speed);
    assert_ok(takt_component_group(sim, (takt_component[]){hero, pace}, 2));
    takt_entity entities[3];
    for (int i = 0; i < 3; i++) {
        old_item item;
        old_hero value = sample(&item, 12.75F + 30 * (float)i, i);
        entities[i] = takt_entity_create(sim);
        assert_ok(takt_add(sim, entities[i], hero, &value));
        if (i) assert_ok(takt_add(sim, entities[i], pace, &(speed){(float)i}));
    }
    assert_none(takt_component_register(sim, &after).id, "with other fields");
    assert_ok(takt_sim_begin_reload(sim));
    assert_int_equal(takt_component_register(sim, &after).id, hero.id);
    assert_ok(takt_sim_end_reload(sim, true));
    assert_hero(takt_get(sim, entities[0], hero), 12, 2);
    assert_hero(takt_get(sim, entities[1], hero), 42, 1);
    assert_hero(takt_get(sim, entities[2], hero), 50, 0);
    assert_ok(takt_each(sim, &(takt_query){.with = {"hero", "speed"}}, print_pair, NULL));
    assert_log(sim, "42 1; 50 2");
}

static void check_payload(takt_sim *sim, takt_call *call) {
    assert_hero(call->payload, 5, 1);
    takt_print(sim, "called");
}

SIM_TEST(resources_payloads_events_and_scene_data_are_migrated_too) {
    HEROES;
    old_item item;
    old_hero value = sample(&item, 5, 1), *resource = takt_resource_register(sim, &before);
    resource->health = 8;
    assert_ok(takt_event_define(sim, "met", &before));
    assert_ok(takt_callback_register(sim, TAKT_DESC(takt_callback_desc, .name = "check", .run = check_payload)));
    takt_after(sim,
               TAKT_DESC(takt_task_desc, .callback = "check", .ticks = 2, .payload_type = &before, .payload = &value));
    assert_ok(takt_scene_define(sim, TAKT_DESC(takt_scene_desc, .name = "cave")));
    assert_ok(takt_scene_load(sim, "cave", TAKT_DESC(takt_scene_options, .data_type = &before, .data = &value)));
    run_ticks(sim, 1);
    assert_ok(takt_sim_begin_reload(sim));
    assert_int_equal(((new_hero *)takt_resource_register(sim, &after))->health, 8);
    assert_ok(takt_sim_end_reload(sim, true));
    assert_hero(takt_scene_at(sim, 0).data, 5, 1);
    assert_int_equal(takt_event_type(sim, "met")->count, 4);
    run_ticks(sim, 1);
    assert_log(sim, "called");
}

SIM_TEST(a_reload_that_fails_changes_nothing) {
    HEROES;
    assert_ok(takt_add(sim, takt_entity_create(sim), takt_component_register(sim, &before), NULL));
    uint64_t hash = takt_sim_hash(sim);
    assert_ok(takt_sim_begin_reload(sim));
    takt_component_register(sim, &after);
    assert_true(takt_sim_hash(sim) != hash);
    takt_fail(sim, "a typo");
    assert_none(takt_sim_end_reload(sim, true) == TAKT_OK, "a typo");
    assert_int_equal(takt_sim_hash(sim), hash);
    run_ticks(sim, 1);
}

static void say_alive(takt_sim *sim, takt_self self, takt_frame frame) {
    (void)self, (void)frame;
    takt_print(sim, "alive");
}

SIM_TEST(no_code_is_handed_a_value_whose_type_is_gone) {
    takt_component pace =
        takt_behavior_register(sim, TAKT_DESC(takt_behavior_desc, .type = TAKT_TYPE(speed), .on_update = say_alive));
    assert_ok(takt_add(sim, takt_entity_create(sim), pace, NULL));
    assert_ok(takt_callback_register(sim, TAKT_DESC(takt_callback_desc, .name = "check", .run = check_payload)));
    takt_task task =
        takt_after(sim, TAKT_DESC(takt_task_desc, .callback = "check", .ticks = 2, .payload_type = TAKT_TYPE(speed)));
    run_ticks(sim, 1);
    assert_log(sim, "alive");
    assert_ok(takt_sim_begin_reload(sim));
    assert_ok(takt_sim_migrate(sim, TAKT_TYPE(speed), NULL, NULL));
    assert_ok(takt_sim_end_reload(sim, true));
    assert_false(takt_task_active(sim, task));
    run_ticks(sim, 1);
    assert_log(sim, "");
}

SIM_TEST(the_engines_own_types_cannot_be_redefined) {
    const takt_type sprite = renamed(TAKT_TYPE(speed), "sprite"), options = renamed(TAKT_TYPE(speed), "launch_options");
    assert_ok(takt_sim_begin_reload(sim));
    assert_none(takt_component_register(sim, &sprite).id, "the engine's own");
    assert_none(takt_resource_register(sim, &options), "the engine's own");
}

static void say_old(takt_iter *it) {
    takt_print(it->sim, "old %s", takt_system_name(it->sim, it->system));
}

static void say_new(takt_iter *it) {
    takt_print(it->sim, "new %s", takt_system_name(it->sim, it->system));
}

static void register_two(takt_sim *sim) {
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "kept", .run = say_old));
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "dropped", .run = say_old));
}

static void register_one(takt_sim *sim) {
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "kept", .run = say_new));
}

SIM_TEST(on_register_replaces_its_systems_and_drops_those_that_it_leaves_out) {
    assert_ok(takt_add_hooks(sim, "game", TAKT_DESC(takt_hooks, .on_register = register_two)));
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "later", .run = say_old));
    assert_ok(takt_sim_begin_reload(sim));
    assert_ok(takt_add_hooks(sim, "game", TAKT_DESC(takt_hooks, .on_register = register_one)));
    assert_ok(takt_sim_end_reload(sim, true));
    run_ticks(sim, 1);
    assert_log(sim, "new kept; old later");
}

SIM_TEST(a_scripts_live_handles_follow_their_fields) {
    assert_ok(takt_lua_run_source(
        sim, "a.lua",
        "takt.component('body', { b = takt.vec2(1, 2), c = takt.vec2(3, 4), d = takt.vec2(5, 6) })\n"
        "takt.resource('wind', { force = takt.vec2(7, 8) })\n"
        "e = takt.entity(); e:add('body'); body = e:get('body'); b, d, force = body.b, body.d, "
        "takt.resource('wind').force"));
    assert_ok(takt_sim_begin_reload(sim));
    assert_ok(takt_lua_run_source(sim, "b.lua",
                                  "takt.component('body', { a = 9, d = takt.vec2(0, 0) })\n"
                                  "takt.resource('wind', { angle = 1, force = takt.vec2(0, 0) })"));
    assert_ok(takt_sim_end_reload(sim, true));
    assert_ok(takt_lua_run_source(sim, "c.lua",
                                  "d.x = 50; print(('%g %g %g %g'):format(body.a, body.d.x, d.y, force.y))\n"
                                  "print(rawequal(body.d, d)); print(b.x)"));
    assert_log(sim, "9 50 6 8; true; nil");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(a_grouped_component_is_migrated_by_the_names_of_fields_and_choices),
        sim_test(resources_payloads_events_and_scene_data_are_migrated_too),
        sim_test(a_reload_that_fails_changes_nothing),
        sim_test(no_code_is_handed_a_value_whose_type_is_gone),
        sim_test(the_engines_own_types_cannot_be_redefined),
        sim_test(on_register_replaces_its_systems_and_drops_those_that_it_leaves_out),
        sim_test(a_scripts_live_handles_follow_their_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
