// takt.run, plugins and systems.
#include "lua/fixture.h"

TEST(hooks_get_their_arguments_in_the_order_of_the_tick) {
    takt_sim *sim =
        start_lua("local function say(name) return function(...) print(name, ...) end end\n"
                  "takt.run {\n"
                  "  on_register = say('register'), on_start = say('start'), on_stop = say('stop'),\n"
                  "  on_key_down = say('down'), on_key_up = say('up'), on_input_reset = say('reset'),\n"
                  "  on_pointer = function(e) print(e.kind, e.x, e.y, e.button, e.id, e.world[1]) end,\n"
                  "  on_update = function(frame) print(frame.number, frame.dt == 1 / 60, frame.time > 0) end,\n"
                  "}");
    const takt_input_event events[] = {
        {TAKT_INPUT_DOWN, .key = takt_key_find("Space")},
        {TAKT_INPUT_UP, .key = takt_key_find("Space")},
        {TAKT_INPUT_POINTER, .position = {3, 4}, .world = {5, 6}},
        {TAKT_INPUT_DOWN, .key = takt_key_find("MouseLeft")},
        {TAKT_INPUT_RESET, .player = 2},
    };
    assert_ok(takt_sim_tick(sim, TAKT_DESC(takt_tick_input, .event_count = 5, .events = events)));
    assert_ok(takt_sim_stop(sim));
    assert_string_equal(output_of(sim), "register\nstart\ndown\tSpace\t1\nup\tSpace\t1\nmove\t3.0\t4.0\tnil\t0\t5.0\n"
                                        "down\t3.0\t4.0\tMouseLeft\t0\t5.0\nreset\t2\n1\ttrue\ttrue\nstop\n");
    free_lua(sim);
}

TEST(game_has_only_the_render_hooks_that_it_gave) {
    takt_sim *sim = start_lua("takt.run { on_ui = function(frame) print(frame.alpha) end }");
    assert_false(takt_sim_has_render_hook(sim, TAKT_HOOK_CUSTOM_RENDER));
    run_lua(sim, "takt.plugin('mine', { custom_render = function() print('custom') end })");
    assert_ok(draw_frame(sim));
    assert_string_equal(output_of(sim), "custom\n0.5\n");
    free_lua(sim);
}

TEST(render_hook_cannot_change_the_game) {
    assert_lua_fails("takt.run { on_render = function()\ntakt.entity() end }", "main.lua:2: ");
    assert_lua_fails("takt.run { on_render = function()\ntakt.after(1, print) end }", "main.lua:2: ");
}

TEST(plugins_and_the_game_run_in_the_order_of_their_adding) {
    assert_lua_prints("takt.plugin('a', { on_update = function() print('a') end })\n"
                      "takt.run { on_update = function() print('game') end }\n"
                      "takt.plugin('b', { on_update = function() print('b') end })",
                      1, "a\ngame\nb\n");
}

TEST(wrong_hooks_are_refused_with_advice) {
    assert_lua_fails("takt.run { on_updaet = print }", "did you mean \"on_update\"?");
    assert_lua_fails("takt.run { on_start = 1 }", "main.lua:1: on_start of takt.run must be a function, not number");
    assert_lua_fails("takt.run(print)", "takt.run takes a table of hooks, not function");
    assert_lua_fails("takt.run {}\ntakt.run {}", "main.lua:2: takt.run was called already");
    assert_lua_fails("takt.plugin('a', {}); takt.plugin('a', {})", "there is a plugin \"a\" already");
    assert_lua_fails("takt.plugin({})", "takt.plugin takes a name first, not table");
}

TEST(systems_run_in_order_before_the_games_update_until_they_are_removed) {
    assert_lua_prints("takt.run { on_update = function() print('game') end }\n"
                      "takt.system('a', function(frame) print('a', frame.number); takt.find_system('a'):remove() end)\n"
                      "takt.system('b', function() print('b') end)",
                      2, "a\t1\nb\ngame\nb\ngame\n");
}

TEST(owner_run_lends_an_owner_and_takes_it_back_even_after_an_error) {
    assert_lua_prints("takt.scene.define('s', { on_enter = function()\n"
                      "  local scene, project = takt.owner.current(), takt.owner.project()\n"
                      "  print(takt.owner.run(project, function(n) return takt.owner.current() == project, n end, 7))\n"
                      "  pcall(takt.owner.run, project, error)\n"
                      "  print(takt.owner.current() == scene)\n"
                      "end })\n"
                      "takt.scene.load('s')",
                      0, "true\t7\ntrue\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hooks_get_their_arguments_in_the_order_of_the_tick),
        cmocka_unit_test(game_has_only_the_render_hooks_that_it_gave),
        cmocka_unit_test(render_hook_cannot_change_the_game),
        cmocka_unit_test(plugins_and_the_game_run_in_the_order_of_their_adding),
        cmocka_unit_test(wrong_hooks_are_refused_with_advice),
        cmocka_unit_test(systems_run_in_order_before_the_games_update_until_they_are_removed),
        cmocka_unit_test(owner_run_lends_an_owner_and_takes_it_back_even_after_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
