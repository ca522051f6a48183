#include <stdio.h>

#include "modules/scene_fixture.h"

static takt_sim *open_garage(void) {
    put_file("wheel.json", SCENE("{'id': 'hub', 'parent': 'tire', 'components': {'chaser': {'target': 'tire'}}},"
                                 "{'id': 'tire', 'components': {'shape': {'radius': 4, 'layer': 2}}}"));
    put_file("car.json", SCENE("{'id': 'body', 'components': {'chaser': {'target': 'back/hub'}}},"
                               "{'id': 'front', 'parent': 'body', 'prefab': 'wheel.json'},"
                               "{'id': 'back', 'parent': 'body', 'prefab': 'wheel.json',"
                               " 'components': {'shape': {'radius': 6}}, 'overrides': {'hub': {'name': 'axle'}}}"));
    return open_game(true);
}

static float radius_of(takt_sim *sim, takt_entity car, const char *wheel) {
    return TAKT_GET(sim, takt_spawn_part(sim, car, wheel), takt_shape)->radius;
}

TEST(each_instance_has_its_own_references_place_and_overrides) {
    takt_sim *sim = open_garage();
    takt_entity lot = takt_entity_create(sim), plain = takt_spawn(sim, "car.json", NULL);
    const takt_override wide = {"front", "shape", "radius", &(float){9}};
    takt_entity car = takt_spawn(sim, "./car.json",
                                 TAKT_DESC(takt_spawn_desc, .parent = lot, .position = &(takt_vec3){3, 4},
                                           .overrides = &wide, .override_count = 1));
    assert_true(radius_of(sim, plain, "front") == 4 && radius_of(sim, car, "front") == 9);
    assert_true(radius_of(sim, car, "back") == 6 && takt_position(sim, car).y == 4);
    assert_int_equal(takt_entity_parent(sim, car).id, lot.id);
    takt_entity hub = takt_spawn_part(sim, takt_spawn_part(sim, car, "back"), "hub");
    assert_string_equal(takt_entity_name(sim, hub), "axle");
    assert_int_equal(TAKT_GET(sim, car, chaser)->target.id, hub.id);

    const char *text = encode(sim);
    assert_contains(text, "\"prefab\": \"car.json\"");
    assert_contains(text, "\"radius\": 9");
    assert_false(strstr(text, "layer") || strstr(text, "axle") || strstr(text, "chaser"));
    close_game(sim);
}

TEST(a_wrong_override_makes_nothing) {
    takt_sim *sim = open_garage();
    const takt_override wrong = {"frnt", "shape"};
    assert_none(takt_spawn(sim, "car.json", TAKT_DESC(takt_spawn_desc, .overrides = &wrong, .override_count = 1)).id,
                "did you mean \"front\"?");
    assert_int_equal(takt_entity_count(sim), 0);
    close_game(sim);
}

TEST(a_nested_prefab_is_read_again_only_once_it_is_forgotten) {
    takt_sim *sim = open_garage();
    takt_spawn(sim, "car.json", NULL);
    put_file("wheel.json", SCENE("{'id': 't', 'components': {'shape': {'radius': 5}}}, {'id': 'hub', 'parent': 't'}"));
    assert_true(radius_of(sim, takt_spawn(sim, "car.json", NULL), "front") == 4);
    assert_ok(takt_content_forget(takt_sim_content(sim), "wheel.json"));
    assert_true(radius_of(sim, takt_spawn(sim, "car.json", NULL), "front") == 5);
    close_game(sim);
}

TEST(a_prefab_that_holds_itself_or_doubles_without_bound_is_refused) {
    put_file("a.json", SCENE("{'id': 'x', 'prefab': 'b.json'}"));
    put_file("b.json", SCENE("{'id': 'x', 'prefab': 'a.json'}"));
    put_file("0.json", SCENE(""));
    for (int i = 1; i <= 40; i++) {
        char path[32], text[256];
        snprintf(path, sizeof path, "%d.json", i);
        snprintf(text, sizeof text, SCENE("{'id': 'a', 'prefab': '%d.json'}, {'id': 'b', 'prefab': '%d.json'}"), i - 1,
                 i - 1);
        put_file(path, text);
    }
    takt_sim *sim = open_game(true);
    assert_none(takt_spawn(sim, "a.json", NULL).id, "a.json:1: prefab: b.json:1: prefab: \"a.json\" contains itself");
    assert_none(takt_spawn(sim, "30.json", NULL).id, "limit of 262144 entities");
    assert_none(takt_spawn(sim, "40.json", NULL).id, "at most 32 deep");
    assert_int_equal(takt_entity_count(sim), 0);
    assert_true(takt_spawn(sim, "3.json", NULL).id);
    assert_int_equal(takt_entity_count(sim), 15);
    close_game(sim);
}

static uint64_t enter_and_spawn(takt_sim *sim) {
    assert_refused(takt_scene_define(sim, TAKT_DESC(takt_scene_desc, .name = "garage", .file = "van.json")),
                   "van.json");
    assert_ok(takt_scene_define(sim, TAKT_DESC(takt_scene_desc, .name = "garage", .file = "car.json")));
    assert_ok(takt_scene_load(sim, "garage", NULL));
    run_ticks(sim, 1);
    assert_int_equal(takt_entity_owner(sim, takt_entity_find(sim, "axle")).id, takt_scene_at(sim, 0).owner.id);
    assert_true(takt_spawn(sim, "wheel.json", NULL).id);
    assert_null(strstr(encode(sim), "body"));
    return takt_sim_hash(sim);
}

TEST(loading_and_spawning_repeat_after_a_restore) {
    takt_sim *sim = open_garage();
    takt_snapshot *snapshot = takt_snapshot_create(sim);
    uint64_t hash = enter_and_spawn(sim);
    assert_ok(takt_snapshot_restore(sim, snapshot));
    assert_int_equal(takt_entity_count(sim), 0);
    assert_int_equal(enter_and_spawn(sim), hash);
    takt_snapshot_destroy(snapshot);
    close_game(sim);
}

TEST(a_script_saves_live_properties_and_spawns_with_overrides) {
    put_file("level.json", SCENE("{'id': 'car', 'name': 'car', 'prefab': 'car.json'}"));
    put_file("main.lua",
             "takt.behavior('timer', { properties = { left = 10, friend = { type = 'entity' } },\n"
             "  on_update = function(self) self.left = self.left - 1 end })\n"
             "takt.scene.define('level', { file = 'level.json', on_enter = function()\n"
             "  local car = takt.spawn('car.json', { x = 7, components = { timer = { friend = takt.find('car') } },\n"
             "    overrides = { back = { shape = { layer = 5 } } } })\n"
             "  local back = car:part('back'):get('shape')\n"
             "  print(back.layer, back.radius == 6, car:position() == 7)\n"
             "  takt.coroutine(function()\n"
             "    repeat takt.wait(0.01) until car:get('timer').left == 8\n"
             "    car:set_enabled('timer', false)\n"
             "    local roots = takt.scene_file.decode((takt.scene_file.encode()))\n"
             "    local timer = roots[2]:get('timer')\n"
             "    print(timer.left == 8, timer.friend == roots[1], roots[2]:enabled('timer'))\n"
             "    timer.left = 'soon'\n"
             "    print(select(2, pcall(takt.scene_file.encode)):match('left must be a number'))\n"
             "  end)\n"
             "end })\n"
             "takt.run { on_start = function() takt.scene.load('level') end }\n");
    takt_sim *sim = open_garage();
    assert_ok(takt_lua_run_file(sim, "main.lua"));
    run_ticks(sim, 6);
    assert_log(sim, "5\ttrue\ttrue; true\ttrue\tfalse; left must be a number");
    close_game(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_instance_has_its_own_references_place_and_overrides),
        cmocka_unit_test(a_wrong_override_makes_nothing),
        cmocka_unit_test(a_nested_prefab_is_read_again_only_once_it_is_forgotten),
        cmocka_unit_test(a_prefab_that_holds_itself_or_doubles_without_bound_is_refused),
        cmocka_unit_test(loading_and_spawning_repeat_after_a_restore),
        cmocka_unit_test(a_script_saves_live_properties_and_spawns_with_overrides),
    };
    return cmocka_run_group_tests(tests, NULL, forget_files);
}
