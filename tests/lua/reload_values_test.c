// What a reload does to variables, tables and functions.
#include "lua/editing.h"

TEST(local_keeps_its_value_unless_its_initial_one_was_edited) {
    takt_sim *sim = START({"main.lua", "local SPEED = 200\n"
                                       "local score = 0\n"
                                       "function add(n) score = score + n end\n"
                                       "function get() return SPEED, score end"});
    run_lua(sim, "add(1234)");
    edit(sim, "main.lua", "200", "300");
    run_lua(sim, "local speed, score = get(); assert(speed == 300 and score == 1234)");
    edit(sim, "main.lua", "score = 0", "score = 5");
    run_lua(sim, "add(1); assert(select(2, get()) == 6)");
    run_lua(sim, "add(1)");
    edit(sim, "main.lua", "300", "400");
    run_lua(sim, "assert(select(2, get()) == 7)");
    free_lua(sim);
}

TEST(module_keeps_its_identity_and_takes_edited_fields) {
    takt_sim *sim = START({"main.lua", "a = require 'a'"},
                          {"a.lua", "local a = { hits = 0, config = { size = 1, gone = 2, list = { 1, 2 } } }\n"
                                    "function a.f() return 1 end\n"
                                    "function a.old() end\n"
                                    "return a"});
    run_lua(sim, "held, config, a.hits, a.extra = a, a.config, 7, 8; config.list[1] = 9");
    edit(sim, "a.lua", "size = 1, gone = 2, list = { 1, 2 }", "size = 4, new = 5, list = { 1, 3 }");
    edit(sim, "a.lua", "return 1 end\nfunction a.old() end", "return 2 end");
    run_lua(sim, "assert(held == a and a == require 'a' and a.config == config and a.hits == 7 and a.extra == 8)\n"
                 "assert(config.size == 4 and config.new == 5 and not config.gone and a.f() == 2 and not a.old)\n"
                 "assert(config.list[1] == 9 and config.list[2] == 3)");
    free_lua(sim);
}

TEST(instances_see_new_methods_of_their_class) {
    takt_sim *sim =
        START({"main.lua", "a = require 'a'"}, {"a.lua", "local Base = {}\n"
                                                         "Base.__index = Base\n"
                                                         "function Base:name() return 'base' end\n"
                                                         "local Bat = setmetatable({}, Base)\n"
                                                         "Bat.__index = Bat\n"
                                                         "function Bat.new() return setmetatable({}, Bat) end\n"
                                                         "return Bat"});
    run_lua(sim, "bat = a.new()");
    edit(sim, "a.lua", "'base' end", "'new' end\nfunction Base:__len() return 3 end\nfunction Base:fly() return 1 end");
    run_lua(sim, "assert(bat:name() == 'new' and bat:fly() == 1 and getmetatable(a.new()) == getmetatable(bat))");
    free_lua(sim);
}

TEST(aliases_timers_subscriptions_and_keys_get_new_functions) {
    takt_sim *sim = START({"main.lua", "local f = require('a').f\n"
                                       "function call() return f() end"},
                          {"a.lua", "local a = {}\n"
                                    "function a.f() seen = (seen or '') .. 'old' end\n"
                                    "return a"});
    run_lua(sim,
            "local f = require('a').f; list, set = { f }, { [f] = true }; takt.after(0, f); takt.subscribe('x', f)");
    edit(sim, "a.lua", "'old'", "'n'");
    run_ticks(sim, 1);
    run_lua(sim, "call(); list[1](); takt.emit('x'); next(set)(); assert(seen == 'nnnnn' and set[require('a').f])");
    free_lua(sim);
}

TEST(closures_made_in_play_get_new_code_and_keep_their_variables) {
    takt_sim *sim = START({"main.lua", "function counter()\n"
                                       "  local n = 0\n"
                                       "  return function() n = n + 1; return n end\n"
                                       "end"});
    run_lua(sim, "c = counter(); c(); c()");
    edit(sim, "main.lua", "function counter()\n  local n = 0\n  return function() n = n + 1;",
         "local STEP = 10\nfunction other() return function() return 0 end end\nfunction counter()\n  local n = 0\n  "
         "return function() n = n + STEP;");
    run_lua(sim, "assert(c() == 12 and counter()() == 10)");
    free_lua(sim);
}

TEST(closure_that_needs_a_variable_it_never_had_keeps_its_code) {
    takt_sim *sim = START({"main.lua", "function make(a, b)\n"
                                       "  return function() return a end\n"
                                       "end"});
    run_lua(sim, "f = make(1, 2)");
    edit(sim, "main.lua", "return a end", "return a + b end");
    run_lua(sim, "assert(f() == 1 and make(1, 2)() == 3)");
    free_lua(sim);
}

TEST(new_and_removed_locals_work) {
    takt_sim *sim = START({"main.lua", "local gone, kept = 1, 0\n"
                                       "local function helper() return gone end\n"
                                       "function f() kept = kept + helper(); return kept end"});
    run_lua(sim, "f(); f()");
    edit(sim, "main.lua", "local gone, kept = 1, 0\nlocal function helper() return gone end",
         "local added = { 10 }\nlocal kept = 0\nlocal function helper() return added[1] end\nfunction peek() return "
         "kept end");
    run_lua(sim, "assert(f() == 12 and peek() == 12)");
    free_lua(sim);
}

TEST(locals_of_one_name_stay_apart) {
    takt_sim *sim = START({"main.lua", "do local n = 0; function f() n = n + 1; return n end end\n"
                                       "do local n = 100; function g() n = n + 1; return n end end\n"
                                       "fs = {}\n"
                                       "for i = 1, 2 do local m = i; fs[i] = function() m = m + 10; return m end end"});
    run_lua(sim, "f(); g(); fs[2]()");
    edit(sim, "main.lua", "m + 10", "m + 20");
    run_lua(sim, "assert(f() == 2 and g() == 102 and fs[1]() == 21 and fs[2]() == 32)");
    free_lua(sim);
}

TEST(variable_that_moved_to_another_table_leaves_both_intact) {
    takt_sim *sim = START({"main.lua", "local idle = { name = 'idle', speed = 0 }\n"
                                       "local walk = { name = 'walk', speed = 1 }\n"
                                       "local state = idle\n"
                                       "function go() state = walk end\n"
                                       "function get() return state, idle, walk end"});
    run_lua(sim, "go()");
    edit(sim, "main.lua", "speed = 0", "speed = 5");
    run_lua(sim, "local state, idle, walk = get(); assert(state == walk and idle.speed == 5 and walk.speed == 1)");
    free_lua(sim);
}

TEST(choosing_another_function_changes_only_that_variable) {
    takt_sim *sim = START({"main.lua", "function one() return 1 end\n"
                                       "function two() return 2 end\n"
                                       "chosen = one"});
    run_lua(sim, "held = one");
    edit(sim, "main.lua", "chosen = one", "chosen = two");
    run_lua(sim, "assert(chosen == two and held == one and one() == 1)");
    free_lua(sim);
}

TEST(globals_follow_the_rule_of_locals) {
    takt_sim *sim = START({"main.lua", "score, SPEED = 0, 1\n"
                                       "loads = (loads or 0) + 1\n"
                                       "cache = cache or { n = 0 }"});
    run_lua(sim, "score, cache.n = 50, 3");
    edit(sim, "main.lua", "0, 1", "0, 2");
    run_lua(sim, "assert(score == 50 and SPEED == 2 and loads == 1 and cache.n == 3)");
    free_lua(sim);
}

TEST(value_taken_from_an_edited_module_follows_it) {
    takt_sim *sim = START({"main.lua", "local speed, best = require('a').SPEED * 2, require('a').best\n"
                                       "function get() return speed, best end"},
                          {"a.lua", "return { SPEED = 1, best = 0 }"});
    run_lua(sim, "require('a').best = 9");
    edit(sim, "a.lua", "= 1", "= 4");
    run_lua(sim, "local speed, best = get(); assert(speed == 8 and best == 0)");
    free_lua(sim);
}

TEST(registering_with_another_module_is_not_repeated) {
    takt_sim *sim = START({"main.lua", "a = require 'a'\n"
                                       "a.add { name = 'bat', hp = 1 }\n"
                                       "a.add { name = 'rat', hp = 2 }"},
                          {"a.lua", "local a, count = { list = {} }, 0\n"
                                    "function a.add(kind) count = count + 1; table.insert(a.list, kind) end\n"
                                    "function a.count() return count end\n"
                                    "return a"});
    run_lua(sim, "bat = a.list[1]");
    edit(sim, "main.lua", "hp = 1", "hp = 5");
    run_lua(sim, "assert(#a.list == 2 and a.count() == 2 and a.list[1] == bat and bat.hp == 5)");
    edit(sim, "main.lua", "hp = 2 }", "hp = 2 }\na.add { name = 'owl' }");
    run_lua(sim, "assert(#a.list == 3 and a.list[3].name == 'owl')");
    edit(sim, "a.lua", "", "");
    run_lua(sim, "assert(#a.list == 3)");
    free_lua(sim);
}

TEST(edited_data_file_updates_the_script_that_read_it) {
    takt_sim *sim = START({"main.lua", "config = takt.json.decode(takt.files.read('a.json'))"},
                          {"a.json", "{ \"speed\": 1, \"lives\": 3 }"});
    run_lua(sim, "config.lives = 1");
    edit(sim, "a.json", "1", "2");
    run_lua(sim, "assert(config.speed == 2 and config.lives == 1)");
    edit(sim, "a.json", "2", "7");
    run_lua(sim, "assert(config.speed == 7 and config.lives == 1)");
    free_lua(sim);
}

TEST(newly_required_module_loads_once_and_reloads) {
    takt_sim *sim = START({"main.lua", "x = 1"}, {"a.lua", "takt.entity { name = 'e' }\n"
                                                           "loads = (loads or 0) + 1\n"
                                                           "return { n = 1 }"});
    edit(sim, "main.lua", "x = 1", "a = require 'a'");
    edit(sim, "a.lua", "n = 1", "n = 2");
    run_lua(sim, "assert(a.n == 2 and loads == 1 and a == require 'a' and takt.find('e'))");
    free_lua(sim);
}

TEST(waiting_coroutine_goes_on_with_its_old_code_and_the_same_variables) {
    takt_sim *sim = START({"main.lua", "local n = 0\n"
                                       "local function say() print('old', n) end\n"
                                       "function bump() n = n + 10 end\n"
                                       "takt.coroutine(function()\n"
                                       "  takt.wait { ticks = 2 }\n"
                                       "  n = n + 1\n"
                                       "  say()\n"
                                       "end)"});
    run_ticks(sim, 1);
    edit(sim, "main.lua", "n + 1\n", "n + 2\n");
    edit(sim, "main.lua", "'old'", "'new'");
    run_lua(sim, "bump()");
    run_ticks(sim, 5);
    assert_string_equal(output_of(sim), "new\t11\n");
    free_lua(sim);
}

TEST(game_that_guards_or_replaces_its_globals_reloads) {
    takt_sim *sim = START({"main.lua", "local n = 1\n"
                                       "function f() return n end\n"
                                       "type, next = nil, nil\n"
                                       "setmetatable(_G, { __index = function(_, name) error(name) end })"});
    edit(sim, "main.lua", "n = 1", "n = 2");
    run_lua(sim, "assert(f() == 2)");
    free_lua(sim);
}

TEST(tables_with_cycles_nan_and_objects_for_keys_reload) {
    takt_sim *sim =
        START({"main.lua", "local key = {}\n"
                           "t = { [key] = 1, nan = 0 / 0, co = coroutine.wrap(print), v = takt.vec2(1, 2) }\n"
                           "t.t = t\n"
                           "function get() return t[key] end"});
    run_lua(sim, "t.nan, t.co, t.v.x = 5, 6, 7");
    edit(sim, "main.lua", "] = 1", "] = 2");
    edit(sim, "main.lua", "1, 2)", "1, 3)");
    run_lua(sim,
            "local count = 0; for _ in pairs(t) do count = count + 1 end\n"
            "assert(count == 5 and get() == 2 and t.t == t and t.nan == 5 and t.co == 6 and t.v == takt.vec2(7, 3))");
    free_lua(sim);
}

TEST(closure_from_the_factory_of_an_edited_module_keeps_its_count) {
    takt_sim *sim =
        START({"main.lua", "tick = require('a')(1)"}, {"a.lua", "return function(step)\n"
                                                                "  local n = 0\n"
                                                                "  return function() n = n + step; return n end\n"
                                                                "end"});
    run_lua(sim, "tick(); tick()");
    edit(sim, "a.lua", "return n end", "return -n end");
    run_lua(sim, "assert(tick() == -3)");
    edit(sim, "main.lua", "(1)", "(10)");
    run_lua(sim, "assert(tick() == -13)");
    free_lua(sim);
}

TEST(order_of_pairs_survives_a_reload) {
    takt_sim *sim = START({"main.lua", "for i = 1, 40 do shared = shared or {}; shared['k' .. i] = i end"});
    run_lua(sim, "function order() local all = ''; for key in pairs(shared) do all = all .. key end return all end\n"
                 "for i = 1, 38 do shared['k' .. i] = nil end\n"
                 "shared.x, shared.y = 1, 2; before = order()");
    edit(sim, "main.lua", "", "");
    run_lua(sim, "assert(order() == before)");
    free_lua(sim);
}

TEST(large_heap_that_is_collected_in_slices_reloads) {
    takt_sim *sim = START({"main.lua", "local n = 1\n"
                                       "function make() return { f = function() return n end } end\n"
                                       "takt.run { on_update = function() for _ = 1, 2000 do make() end end }"});
    run_lua(sim, "all = {}; for i = 1, 60000 do all[i] = make() end");
    run_ticks(sim, 5);
    edit(sim, "main.lua", "return n end", "return n + 1 end");
    run_ticks(sim, 20);
    run_lua(sim, "for _, item in ipairs(all) do assert(item.f() == 2) end");
    free_lua(sim);
}

TEST(broken_edit_names_its_line_and_changes_nothing) {
    takt_sim *sim = START({"main.lua", "x = 1\n"
                                       "dot = takt.shape { circle = 1 }\n"
                                       "-- end"});
    run_ticks(sim, 3);
    uint64_t before = takt_sim_hash(sim);
    assert_refused(try_edit(sim, "main.lua", "-- end", "x = = 2"), "main.lua:3:");
    assert_int_equal(takt_sim_hash(sim), before);
    assert_refused(try_edit(sim, "main.lua", "x = = 2", "x = 2; takt.entity(); print(1)\nerror('no')"),
                   "main.lua:4: no");
    assert_refused(try_edit(sim, "main.lua", "error('no')", "takt.shape { circel = 1 }"), "main.lua:4:");
    assert_int_equal(takt_sim_hash(sim), before);
    assert_string_equal(output_of(sim), "");
    edit(sim, "main.lua", "circel", "circle");
    run_ticks(sim, 1);
    run_lua(sim, "assert(x == 2 and takt.count('shape') == 2)");
    free_lua(sim);
}

TEST(snapshot_after_a_reload_restores_and_reloads_again) {
    takt_sim *sim = START({"main.lua", "local n, STEP = 0, 1\n"
                                       "takt.run { on_update = function() n = n + STEP; total = n end }"});
    run_ticks(sim, 2);
    edit(sim, "main.lua", "0, 1", "0, 10");
    takt_snapshot *snapshot = takt_snapshot_create(sim);
    run_ticks(sim, 3);
    uint64_t straight = takt_sim_hash(sim);
    assert_ok(takt_snapshot_restore(sim, snapshot));
    run_ticks(sim, 3);
    assert_int_equal(takt_sim_hash(sim), straight);
    takt_snapshot_destroy(snapshot);
    edit(sim, "main.lua", "0, 10", "0, 100");
    run_ticks(sim, 1);
    run_lua(sim, "assert(total == 132)");
    free_lua(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(local_keeps_its_value_unless_its_initial_one_was_edited),
        cmocka_unit_test(module_keeps_its_identity_and_takes_edited_fields),
        cmocka_unit_test(instances_see_new_methods_of_their_class),
        cmocka_unit_test(aliases_timers_subscriptions_and_keys_get_new_functions),
        cmocka_unit_test(closures_made_in_play_get_new_code_and_keep_their_variables),
        cmocka_unit_test(closure_that_needs_a_variable_it_never_had_keeps_its_code),
        cmocka_unit_test(new_and_removed_locals_work),
        cmocka_unit_test(locals_of_one_name_stay_apart),
        cmocka_unit_test(variable_that_moved_to_another_table_leaves_both_intact),
        cmocka_unit_test(choosing_another_function_changes_only_that_variable),
        cmocka_unit_test(globals_follow_the_rule_of_locals),
        cmocka_unit_test(value_taken_from_an_edited_module_follows_it),
        cmocka_unit_test(registering_with_another_module_is_not_repeated),
        cmocka_unit_test(edited_data_file_updates_the_script_that_read_it),
        cmocka_unit_test(newly_required_module_loads_once_and_reloads),
        cmocka_unit_test(waiting_coroutine_goes_on_with_its_old_code_and_the_same_variables),
        cmocka_unit_test(game_that_guards_or_replaces_its_globals_reloads),
        cmocka_unit_test(tables_with_cycles_nan_and_objects_for_keys_reload),
        cmocka_unit_test(closure_from_the_factory_of_an_edited_module_keeps_its_count),
        cmocka_unit_test(order_of_pairs_survives_a_reload),
        cmocka_unit_test(large_heap_that_is_collected_in_slices_reloads),
        cmocka_unit_test(broken_edit_names_its_line_and_changes_nothing),
        cmocka_unit_test(snapshot_after_a_reload_restores_and_reloads_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
