// What a reload does with the calls that a script's top level makes to the engine.
#include "lua/editing.h"

TEST(entity_of_the_top_level_stays_and_shows_edits) {
    takt_sim *sim = START({"main.lua", "local dot = takt.shape { circle = 16, x = 640, y = 360, name = 'dot' }\n"
                                       "takt.run {\n"
                                       "  on_start = function() print('start') end,\n"
                                       "  on_update = function() dot:translate(1, 0) end,\n"
                                       "}"});
    run_ticks(sim, 10);
    edit(sim, "main.lua", "translate(1", "translate(5");
    edit(sim, "main.lua", "circle = 16, x = 640, y = 360", "circle = 30, x = 640, y = 100");
    run_ticks(sim, 2);
    run_lua(sim, "local dot = takt.find('dot')\n"
                 "local x, y = dot:position()\n"
                 "assert(takt.count('shape') == 1 and x == 660 and y == 100 and dot:get('shape').radius == 30)");
    assert_string_equal(output_of(sim), "start\n");
    free_lua(sim);
}

TEST(added_line_makes_an_entity_and_removed_line_destroys_it) {
    takt_sim *sim = START({"main.lua", "a = takt.entity { name = 'a' }\n"
                                       "b = takt.entity { name = 'b' }"});
    run_lua(sim, "first = a");
    edit(sim, "main.lua", "a = ", "c = takt.entity { name = 'c' }\na = ");
    run_lua(sim, "assert(a == first and a:name() == 'a' and c:name() == 'c')");
    edit(sim, "main.lua", "b = takt.entity { name = 'b' }", "");
    run_ticks(sim, 1);
    run_lua(sim, "assert(not takt.find('b') and a:alive() and c:alive())");
    free_lua(sim);
}

TEST(loop_makes_only_the_entities_that_are_missing) {
    takt_sim *sim = START({"main.lua", "for i = 1, 3 do takt.shape { circle = 1, x = math.random(500) } end"});
    edit(sim, "main.lua", "1, 3", "1, 5");
    run_lua(sim, "assert(takt.count('shape') == 5)");
    edit(sim, "main.lua", "1, 5", "1, 2");
    run_ticks(sim, 1);
    run_lua(sim, "assert(takt.count('shape') == 2)");
    free_lua(sim);
}

TEST(destroyed_entity_stays_destroyed) {
    takt_sim *sim = START({"main.lua", "e = takt.shape { circle = 1 }\n"
                                       "e:set_layer(1)"});
    run_lua(sim, "e:destroy()");
    run_ticks(sim, 1);
    edit(sim, "main.lua", "= 1 }\ne:set_layer(1)", "= 2 }\ne:set_layer(2)");
    run_lua(sim, "assert(takt.count('shape') == 0)");
    free_lua(sim);
}

TEST(timers_and_subscriptions_are_not_doubled) {
    takt_sim *sim = START({"main.lua", "local every = takt.every\n"
                                       "every({ ticks = 3 }, function() print('a') end)\n"
                                       "takt.subscribe('x', function() print('b') end)\n"
                                       "takt.after(0, function() print('once') end)"});
    run_ticks(sim, 2);
    assert_string_equal(output_of(sim), "once\n");
    edit(sim, "main.lua", "'a'", "'A'");
    edit(sim, "main.lua", "'b'", "'B'");
    run_ticks(sim, 1);
    run_lua(sim, "takt.emit('x')");
    assert_string_equal(output_of(sim), "A\nB\n");
    edit(sim, "main.lua", "ticks = 3", "ticks = 1");
    run_ticks(sim, 3);
    assert_string_equal(output_of(sim), "A\nA\nA\n");
    edit(sim, "main.lua", "takt.subscribe('x', function() print('B') end)", "");
    run_lua(sim, "takt.emit('x')");
    assert_string_equal(output_of(sim), "");
    free_lua(sim);
}

TEST(scene_and_print_are_repeated_only_when_edited) {
    takt_sim *sim = START({"main.lua", "takt.scene.define('a', { on_enter = function() print('enter') end })\n"
                                       "takt.scene.load('a')\n"
                                       "print('loaded')"});
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "loaded\nenter\n");
    edit(sim, "main.lua", "end }", "end, on_update = function() print('update') end }");
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "update\n");
    edit(sim, "main.lua", "'loaded'", "'again'");
    assert_string_equal(output_of(sim), "again\n");
    free_lua(sim);
}

TEST(random_numbers_of_the_top_level_stay_and_the_generator_is_untouched) {
    takt_sim *sim = START({"main.lua", "math.randomseed(5)\n"
                                       "x, y = math.random(1000000), takt.random()"});
    run_lua(sim, "kept = x + y; math.randomseed(9); expected = math.random(0); math.randomseed(9)");
    edit(sim, "main.lua", "", "");
    run_lua(sim, "assert(x + y == kept and math.random(0) == expected)");
    free_lua(sim);
}

TEST(behavior_keeps_its_fields_and_gains_new_ones) {
    takt_sim *sim = START({"main.lua", "takt.behavior('b', {\n"
                                       "  properties = { n = 0, speed = 1 },\n"
                                       "  on_start = function() print('start') end,\n"
                                       "  on_update = function(self) self.n = self.n + self.speed end,\n"
                                       "})\n"
                                       "e = takt.entity():add('b')\n"
                                       "slow = takt.entity():add('b', { speed = 0.5 })"});
    run_ticks(sim, 2);
    edit(sim, "main.lua", "speed = 1 },",
         "speed = 10, label = 'new' },\n  methods = { twice = function(self) return self.n * 2 end },");
    run_ticks(sim, 1);
    run_lua(sim, "local b = e:get('b')\n"
                 "assert(b.n == 12 and b.label == 'new' and b:twice() == 24 and slow:get('b').n == 1.5)");
    edit(sim, "main.lua", "0.5", "2");
    run_ticks(sim, 1);
    run_lua(sim, "assert(slow:get('b').n == 3.5)");
    assert_string_equal(output_of(sim), "start\nstart\n");
    free_lua(sim);
}

TEST(components_and_resources_keep_their_values) {
    takt_sim *sim = START({"main.lua", "takt.component('health', { hp = 3 })\n"
                                       "local stats = takt.resource('stats', { score = 0 })\n"
                                       "stats.score = 1\n"
                                       "e = takt.entity():add('health')\n"
                                       "function get() return stats end"});
    run_lua(sim, "e:get('health').hp, get().score = 1, 40");
    edit(sim, "main.lua", "hp = 3", "hp = 3, armor = 2");
    edit(sim, "main.lua", "{ score = 0 }", "{ best = 7, score = 0 }");
    run_lua(sim, "assert(e:get('health').hp == 1 and e:get('health').armor == 2)");
    run_lua(sim, "assert(get().score == 40 and get().best == 7)");
    free_lua(sim);
}

TEST(systems_and_plugins_are_replaced_in_place_or_removed) {
    takt_sim *sim = START({"main.lua", "takt.system('s', function() print('s') end)\n"
                                       "takt.plugin('p', { on_update = function() print('p') end })\n"
                                       "takt.run { on_update = function() print('r') end }"});
    edit(sim, "main.lua", "print('s')", "print('S')");
    edit(sim, "main.lua", "print('p')", "print('P')");
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "S\nP\nr\n");
    edit(sim, "main.lua",
         "takt.system('s', function() print('S') end)\ntakt.plugin('p', { on_update = function() print('P') end })\n",
         "");
    edit(sim, "main.lua", "end }", "end, on_ui = function() end }");
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "r\n");
    assert_true(takt_sim_has_render_hook(sim, TAKT_HOOK_UI));
    free_lua(sim);
}

TEST(on_register_counts_as_the_top_level) {
    takt_sim *sim = START({"main.lua", "takt.run {\n"
                                       "  on_register = function() takt.shape { circle = 1 } end,\n"
                                       "}"});
    edit(sim, "main.lua", "circle = 1", "circle = 2");
    run_lua(sim, "assert(takt.count('shape') == 1)\n"
                 "for _, shape in takt.each('shape') do assert(shape.radius == 2) end");
    free_lua(sim);
}

TEST(comments_and_line_ends_do_not_change_the_hash) {
    takt_sim *sim = START({"main.lua", "takt.entity()\n"
                                       "takt.every(1, print)"});
    takt_sim *other = START({"main.lua", "-- A note.\r\ntakt.entity()\r\n\r\ntakt.every(1, print)"});
    assert_int_equal(takt_sim_hash(sim), takt_sim_hash(other));
    free_lua(other);
    free_lua(sim);
}

TEST(calls_in_a_helper_and_moved_lines_keep_their_entities) {
    takt_sim *sim = START({"main.lua", "local function dot(x)\n"
                                       "  return takt.shape { circle = 1, x = x }\n"
                                       "end\n"
                                       "a = dot(1)\n"
                                       "b = dot(2)\n"
                                       "-- end"});
    run_lua(sim, "first, second = a, b");
    edit(sim, "main.lua", "a = dot(1)\nb = dot(2)", "b = dot(2)\nc = dot(3)\na = dot(1)");
    edit(sim, "main.lua", "circle = 1", "circle = 4");
    run_lua(sim, "assert(a == first and b == second and takt.count('shape') == 3)\n"
                 "assert(a:get('shape').radius == 4 and c:get('shape').radius == 4)");
    free_lua(sim);
}

TEST(edits_of_texts_cameras_and_parents_show) {
    takt_sim *sim = START({"main.lua", "p = takt.entity { x = 1 }\n"
                                       "t = takt.text { text = 'a', size = 10 }\n"
                                       "c = takt.camera { zoom = 2 }\n"
                                       "s = takt.shape { circle = 2 }"});
    run_lua(sim, "t:set_text('live')");
    edit(sim, "main.lua", "size = 10", "size = 20, parent = p");
    edit(sim, "main.lua", "zoom = 2", "zoom = 3");
    edit(sim, "main.lua", "circle = 2", "line = { { 0, 0 }, { 5, 5 } }");
    run_ticks(sim, 1);
    run_lua(sim, "assert(t:get('text').text == 'live' and t:get('text').size == 20 and t:parent() == p)\n"
                 "assert(c:get('camera2d').zoom == 3 and takt.count('camera2d') == 1 and #s:get('shape').points == 2)");
    free_lua(sim);
}

TEST(new_timer_coroutine_and_instance_work_among_old_ones) {
    takt_sim *sim =
        START({"main.lua", "takt.behavior('b', { on_update = function(self) self.n = (self.n or 0) + 1 end })\n"
                           "a = takt.entity():add('b')\n"
                           "-- end"});
    run_ticks(sim, 2);
    edit(sim, "main.lua", "-- end",
         "b = takt.entity():add('b')\nb:get('b').n = 10\ntakt.coroutine(function() takt.wait(); print('co') "
         "end)\ntakt.after(0, function() print('timer') end)");
    run_ticks(sim, 2);
    edit(sim, "main.lua", "", "");
    run_ticks(sim, 1);
    run_lua(sim, "assert(a:get('b').n == 5 and b:get('b').n == 13)");
    assert_string_equal(output_of(sim), "co\ntimer\n");
    free_lua(sim);
}

TEST(prefabs_and_scene_files_are_made_again_only_when_their_call_is_edited) {
    takt_sim *sim =
        START({"main.lua", "lamp = takt.spawn('a.json', { x = 1 })\n"
                           "roots = takt.scene_file.load('a.json')"},
              {"a.json",
               "{ \"takt_scene\": 1, \"entities\": [{ \"id\": \"a\", \"components\": { \"transform2d\": {} } }] }"});
    run_lua(sim, "first, root, count = lamp, roots[1], takt.count('transform2d')");
    edit(sim, "main.lua", "", "");
    run_lua(sim, "assert(lamp == first and roots[1] == root and takt.count('transform2d') == count)");
    edit(sim, "main.lua", "x = 1", "x = 9");
    run_ticks(sim, 1);
    run_lua(sim, "assert(lamp:position() == 9 and takt.count('transform2d') == count)");
    edit(sim, "main.lua", "roots = takt.scene_file.load('a.json')", "");
    run_ticks(sim, 1);
    run_lua(sim, "assert(not root:alive())");
    free_lua(sim);
}

TEST(coroutine_that_a_reload_starts_keeps_working_functions) {
    takt_sim *sim = START({"main.lua", "-- end"});
    edit(sim, "main.lua", "-- end", "takt.coroutine(function() local say = print; takt.wait(); say('hello') end)");
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "hello\n");
    free_lua(sim);
}

TEST(on_reload_is_told_the_path) {
    takt_sim *sim = START({"main.lua", "takt.run { on_reload = print }"});
    assert_ok(takt_sim_begin_reload(sim));
    assert_ok(takt_sim_call_reload_hook(sim, "a.json"));
    assert_ok(takt_sim_end_reload(sim, true));
    assert_string_equal(output_of(sim), "a.json\n");
    free_lua(sim);
}

TEST(second_takt_run_is_still_refused) {
    takt_sim *sim = START({"main.lua", "takt.run {}\n"
                                       "-- end"});
    assert_refused(try_edit(sim, "main.lua", "-- end", "takt.run {}"), "main.lua:2: takt.run was called already");
    free_lua(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entity_of_the_top_level_stays_and_shows_edits),
        cmocka_unit_test(added_line_makes_an_entity_and_removed_line_destroys_it),
        cmocka_unit_test(loop_makes_only_the_entities_that_are_missing),
        cmocka_unit_test(destroyed_entity_stays_destroyed),
        cmocka_unit_test(timers_and_subscriptions_are_not_doubled),
        cmocka_unit_test(scene_and_print_are_repeated_only_when_edited),
        cmocka_unit_test(random_numbers_of_the_top_level_stay_and_the_generator_is_untouched),
        cmocka_unit_test(behavior_keeps_its_fields_and_gains_new_ones),
        cmocka_unit_test(components_and_resources_keep_their_values),
        cmocka_unit_test(systems_and_plugins_are_replaced_in_place_or_removed),
        cmocka_unit_test(on_register_counts_as_the_top_level),
        cmocka_unit_test(comments_and_line_ends_do_not_change_the_hash),
        cmocka_unit_test(calls_in_a_helper_and_moved_lines_keep_their_entities),
        cmocka_unit_test(edits_of_texts_cameras_and_parents_show),
        cmocka_unit_test(new_timer_coroutine_and_instance_work_among_old_ones),
        cmocka_unit_test(prefabs_and_scene_files_are_made_again_only_when_their_call_is_edited),
        cmocka_unit_test(coroutine_that_a_reload_starts_keeps_working_functions),
        cmocka_unit_test(on_reload_is_told_the_path),
        cmocka_unit_test(second_takt_run_is_still_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
