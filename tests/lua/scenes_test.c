#include <takt/scene.h>

#include "lua/fixture.h"

#define SCENES                                                                                                         \
    "for _, name in ipairs { 'a', 'b' } do takt.scene.define(name, {\n"                                                \
    "  on_enter = function(data) print('enter ' .. name, data and data.n) end,\n"                                      \
    "  on_update = function() print('update ' .. name) end,\n"                                                         \
    "  on_render = function() print('render ' .. name) end,\n"                                                         \
    "  on_exit = function() print('exit ' .. name) end,\n"                                                             \
    "}) end\n"

#define START_FIELDS(F) F(int32_t, n)
TAKT_RECORD(start, START_FIELDS)

TEST(push_exits_the_scene_below_and_pop_enters_it_again_with_its_data) {
    takt_sim *sim = start_lua(SCENES "takt.scene.load('a', { data = { n = 1 } })");
    run_lua(sim, "takt.scene.push('b', { data = { n = 2 } })");
    run_ticks(sim, 1);
    run_lua(sim, "print(takt.scene.peek()); takt.scene.pop()");
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "enter a\t1\nupdate a\nexit a\nenter b\t2\nb\nupdate b\nexit b\nenter a\t1\n");
    free_lua(sim);
}

TEST(two_changes_in_a_tick_apply_in_order_each_with_its_data) {
    assert_lua_prints(SCENES "takt.scene.load('a', { data = { n = 1 } }); takt.scene.load('b', { data = { n = 2 } })",
                      0, "enter a\t1\nexit a\nenter b\t2\n");
}

TEST(overlay_freezes_all_that_the_scene_below_runs_and_keeps_it_drawn) {
    takt_sim *sim =
        start_lua("takt.behavior('b', { on_update = function() print('behavior') end, on_render = function() "
                  "print('drawn') end })\n"
                  "takt.scene.define('play', { on_render = function() print('play') end, on_enter = function()\n"
                  "  takt.entity():add('b'); takt.system('s', function() print('system') end)\n"
                  "  takt.every({ ticks = 1 }, function() print('timer') end)\n"
                  "end })\n"
                  "takt.scene.define('pause', {}); takt.scene.load('play')");
    run_lua(sim, "takt.scene.push('pause', { overlay = true })");
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "timer\nsystem\nbehavior\n");
    run_ticks(sim, 3);
    assert_ok(draw_frame(sim));
    assert_string_equal(output_of(sim), "play\ndrawn\n");
    run_lua(sim, "takt.scene.pop(); takt.scene.load('pause')");
    run_ticks(sim, 3);
    assert_ok(draw_frame(sim));
    assert_string_equal(output_of(sim), "");
    free_lua(sim);
}

TEST(data_is_the_very_value_and_is_let_go_with_its_scene) {
    takt_sim *sim =
        start_lua("weak = setmetatable({}, { __mode = 'k' })\n"
                  "takt.scene.define('s', { on_enter = function(data) assert(weak[data]) end })\n"
                  "for _ = 1, 9 do local data = {}; weak[data] = 1; takt.scene.load('s', { data = data }) end");
    run_ticks(sim, 700);
    run_lua(sim, "print(next(weak) ~= nil, next(weak, (next(weak))))");
    assert_string_equal(output_of(sim), "true\tnil\n");
    free_lua(sim);
}

TEST(lua_scene_reads_data_from_c) {
    takt_sim *sim = start_lua(SCENES);
    assert_ok(takt_scene_load(
        sim, "a", TAKT_DESC(takt_scene_options, .data_type = TAKT_TYPE(start), .data = TAKT_VALUE(start, 8))));
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "enter a\t8\n");
    free_lua(sim);
}

TEST(wrong_scenes_are_refused_with_advice) {
    assert_lua_fails("takt.scene.define('menu', { on_entre = print })", "did you mean \"on_enter\"?");
    assert_lua_fails("takt.scene.define('menu', {})\ntakt.scene.load('mneu')", "did you mean \"menu\"?");
    assert_lua_fails("takt.scene.push('menu', { overlay = 1 })", "overlay of takt.scene.push must be true or false");
    assert_lua_fails("takt.scene.load('menu', { level = 1 })", "level");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(push_exits_the_scene_below_and_pop_enters_it_again_with_its_data),
        cmocka_unit_test(two_changes_in_a_tick_apply_in_order_each_with_its_data),
        cmocka_unit_test(overlay_freezes_all_that_the_scene_below_runs_and_keeps_it_drawn),
        cmocka_unit_test(data_is_the_very_value_and_is_let_go_with_its_scene),
        cmocka_unit_test(lua_scene_reads_data_from_c),
        cmocka_unit_test(wrong_scenes_are_refused_with_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
