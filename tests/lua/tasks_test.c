// Timers, coroutines and events.
#include <takt/task.h>

#include "lua/fixture.h"

#define TICK "local function tick() return math.floor(takt.frame().time * 60 + 0.5) end\n"

#define HIT_FIELDS(F) F(int32_t, damage, .initial = {1}) F(takt_string, source)
TAKT_RECORD(hit, HIT_FIELDS)

static void print_hit(takt_sim *sim, takt_call *call) {
    const hit *data = call->event_data;
    takt_print(sim, "C %d %s", data->damage, takt_string_text(data->source));
}

TEST(timers_fire_after_ticks_or_seconds_until_they_are_cancelled) {
    assert_lua_prints(
        TICK "takt.after(0.05, function() print('after', tick()) end)\n"
             "takt.after(0, function() print('next', tick()) end)\n"
             "takt.every({ ticks = 2 }, function(task) print(tick()); if tick() == 4 then task:cancel() end end)\n"
             "takt.after(0.01, error):cancel()",
        10, "next\t1\n2\nafter\t3\n4\n");
}

TEST(coroutine_runs_at_once_and_waits_for_ticks_or_seconds) {
    assert_lua_prints(TICK "local task = takt.coroutine(function()\n"
                           "  print(tick()); takt.wait(); print(tick()); takt.wait { ticks = 3 }; print(tick())\n"
                           "  pcall(takt.wait, 0.1); print(tick()); coroutine.yield(); print(tick())\n"
                           "end)\n"
                           "print(task:active()); takt.after(0.3, function() print(task:active()) end)",
                      20, "0\ntrue\n1\n4\n10\n11\nfalse\n");
}

TEST(coroutine_can_start_another_and_cancel_itself) {
    assert_lua_prints("takt.coroutine(function(task)\n"
                      "  takt.coroutine(function() takt.wait(); print('inner') end)\n"
                      "  takt.wait { ticks = 2 }; print('outer'); task:cancel(); takt.wait(); print('never')\n"
                      "end)",
                      5, "inner\nouter\n");
}

TEST(tasks_end_with_their_entity_and_let_go_of_their_functions) {
    takt_sim *sim =
        start_lua("local e, weak = takt.entity(), setmetatable({}, { __mode = 'k' })\n"
                  "local function say() local f = function() takt.wait(1); print(e) end; weak[f] = 1; return f end\n"
                  "takt.every(1, say(), { entity = e }); takt.coroutine(say(), { entity = e })\n"
                  "takt.subscribe('e', say(), { entity = e }); e:destroy()\n"
                  "function check() takt.emit('e'); print(next(weak)) end");
    run_ticks(sim, 700);
    run_lua(sim, "check()");
    assert_string_equal(output_of(sim), "nil\n");
    free_lua(sim);
}

TEST(wrong_tasks_are_refused_with_advice) {
    assert_lua_fails("takt.wait(1)", "main.lua:1: takt.wait works only in a function that takt.coroutine runs");
    assert_lua_fails("takt.coroutine(function() coroutine.wrap(takt.wait)() end)", "takt.wait works only");
    assert_lua_fails("takt.subscribe('e', takt.wait); takt.coroutine(function() takt.emit('e') end)", "works only");
    assert_lua_fails("takt.after(print)", "takt.after takes seconds or { ticks = n } first, not function");
    assert_lua_fails("takt.after(0 / 0, print)", "takt.after takes 0 seconds or more, not nan");
    assert_lua_fails("takt.every({ tick = 1 }, print)", "did you mean \"ticks\"?");
    assert_lua_fails("takt.every({ ticks = 1.5 }, print)", "must be an integer");
    assert_lua_fails("takt.after(1)", "takt.after takes a function as argument 2");
    assert_lua_fails("takt.after(1, print, { entiy = 1 })", "did you mean \"entity\"?");
    assert_lua_fails("local e = takt.entity(); e:destroy()\ntakt.coroutine(print, { entity = e })", "main.lua:2: ");
}

TEST(event_carries_any_values_between_scripts_also_when_nested) {
    assert_lua_prints("local t = {}\n"
                      "takt.subscribe('a', function() takt.emit('b', 'inner') end)\n"
                      "takt.subscribe('a', function(...) print(select('#', ...), ... == t) end)\n"
                      "local task = takt.subscribe('b', print)\n"
                      "takt.emit('a', t, nil, nil); task:cancel(); takt.emit('a')",
                      0, "inner\n3\ttrue\n0\tfalse\n");
}

TEST(typed_event_goes_from_lua_to_c_and_back) {
    takt_sim *sim = start_lua("takt.subscribe('hit', function(hit) print('Lua', hit.damage, hit.source) end)");
    assert_ok(takt_event_define(sim, "hit", TAKT_TYPE(hit)));
    assert_ok(TAKT_REGISTER_CALLBACK(sim, print_hit));
    takt_subscribe(sim, "hit", TAKT_DESC(takt_task_desc, .callback = "print_hit"));
    run_lua(sim, "takt.emit('hit', { source = 'bat' })");
    assert_ok(takt_emit(sim, "hit", TAKT_VALUE(hit, 5, takt_string_borrow("trap"))));
    assert_string_equal(output_of(sim), "Lua\t1\tbat\nC 1 bat\nLua\t5\ttrap\nC 5 trap\n");
    free_lua(sim);
}

TEST(event_that_lua_types_has_its_defaults_and_refuses_other_fields) {
    assert_lua_prints("takt.event('e', { n = { type = 'integer', default = 2 }, s = { type = 'string' } })\n"
                      "takt.subscribe('e', function(data) print(data.n, data.s) end)\n"
                      "takt.emit('e', { s = 'x' }); print((pcall(takt.emit, 'e', { m = 1 })))",
                      0, "2\tx\nfalse\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_fire_after_ticks_or_seconds_until_they_are_cancelled),
        cmocka_unit_test(coroutine_runs_at_once_and_waits_for_ticks_or_seconds),
        cmocka_unit_test(coroutine_can_start_another_and_cancel_itself),
        cmocka_unit_test(tasks_end_with_their_entity_and_let_go_of_their_functions),
        cmocka_unit_test(wrong_tasks_are_refused_with_advice),
        cmocka_unit_test(event_carries_any_values_between_scripts_also_when_nested),
        cmocka_unit_test(typed_event_goes_from_lua_to_c_and_back),
        cmocka_unit_test(event_that_lua_types_has_its_defaults_and_refuses_other_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
