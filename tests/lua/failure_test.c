// How a script's errors, endless loops and runaway memory end the game.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#include "lua/fixture.h"

typedef struct watchdog {
    takt_sim *sim;
    atomic_bool done;
} watchdog;

static void *interrupt_until_done(void *data) {
    watchdog *dog = data;
    while (!atomic_load(&dog->done)) {
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
        takt_sim_interrupt(dog->sim);
    }
    return NULL;
}

// The watchdog may strike before the loop is reached, so all of the script is on one line.
static void assert_is_stopped(const char *loop) {
    char source[512];
    snprintf(source, sizeof source, "\ntakt.run { on_update = function() %s; print('went on') end }", loop);
    watchdog dog = {.sim = start_lua(source)};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, interrupt_until_done, &dog), 0);
    takt_result result = takt_sim_tick(dog.sim, NULL);
    atomic_store(&dog.done, true);
    pthread_join(thread, NULL);
    assert_int_equal(result, TAKT_ERROR_GAME);
    assert_contains(takt_sim_failure(dog.sim), "main.lua:2: the script ran for too long");
    assert_string_equal(output_of(dog.sim), "");
    free_lua(dog.sim);
}

static void assert_fails_exactly(const char *source, const char *message) {
    takt_sim *sim = create_lua_game(NULL, 0, NULL);
    if (takt_lua_run_source(sim, "main.lua", source) == TAKT_OK)
        for (int tick = 0; tick < 3; tick++) takt_sim_tick(sim, NULL);
    assert_non_null(takt_sim_failure(sim));
    assert_string_equal(takt_sim_failure(sim), message);
    free_lua(sim);
}

TEST(error_has_file_line_and_a_traceback_without_the_engine) {
    assert_fails_exactly("local function hurt() error('ouch') end\n"
                         "takt.behavior('b', { on_update = function()\n"
                         "  hurt()\n"
                         "end })\n"
                         "takt.entity():add('b')",
                         "main.lua:1: ouch\nstack traceback:\n"
                         "  main.lua:1: in function 'hurt'\n"
                         "  main.lua:3: in function <main.lua:2>");
}

TEST(error_in_a_coroutine_has_the_frames_inside_it) {
    assert_fails_exactly("takt.coroutine(function()\n"
                         "  takt.wait()\n"
                         "  error({})\n"
                         "end)",
                         "main.lua:3: error object is a table value\nstack traceback:\n"
                         "  main.lua:3: in function <main.lua:1>");
    assert_fails_exactly("local step = coroutine.wrap(function()\n"
                         "  error('inside')\n"
                         "end)\n"
                         "step()",
                         "main.lua:2: inside\nstack traceback:\n"
                         "  main.lua:2: in function <main.lua:1>\n"
                         "  main.lua:4: in main chunk");
}

TEST(error_without_a_place_is_given_the_line_of_the_script) {
    assert_lua_fails("\nerror('plain', 0)", "main.lua:2: plain");
    assert_lua_fails("\nerror()", "main.lua:2: error object is a nil value");
    assert_lua_fails("\nerror(setmetatable({}, { __tostring = function() return 'told' end }))", "main.lua:2: told");
    assert_lua_fails("\nstring.pack('y')", "main.lua:2: invalid format option");
    assert_lua_fails("\npackage.searchers = { 1 }; require 'a'", "main.lua:2: attempt to call a number value");
}

TEST(misspelled_field_method_or_global_gets_a_suggestion_from_its_own_table) {
    assert_lua_fails("takt.sprit {}", "did you mean \"sprite\"?");
    assert_lua_fails("takt.input.presed(1)", "did you mean \"pressed\"?");
    assert_lua_fails("takt.draw.circel(1, 2)", "did you mean \"circle\"?");
    assert_lua_fails("takt.inptu.down('Space')", "did you mean \"input\"?");
    assert_lua_fails("local s = { e = takt.entity { x = 1 }, speed = 1 }; s.e:rotate(s.sped)", "mean \"speed\"?");
    assert_lua_fails("pritn(1)", "(global 'pritn'); did you mean \"print\"?");
    assert_lua_fails("takt.run { on_update = function(frame) return frame.tiem * 2 end }", "did you mean \"time\"?");
    assert_lua_fails("local t = { speed = 1 }; takt.coroutine(function() return t.sped + 1 end)", "mean \"speed\"?");
    assert_lua_fails("setmetatable({}, { __index = { jump = print } }):jmup(1)", "did you mean \"jump\"?");
    assert_fails_exactly("local a, b = { speed = 1 }, {}; return a.speed + b.sped",
                         "main.lua:1: attempt to perform arithmetic on a nil value (field 'sped')\nstack traceback:\n"
                         "  main.lua:1: in main chunk");
}

TEST(syntax_error_names_its_line) {
    assert_fails_exactly("local a = 1\nlocal = 2", "main.lua:2: <name> expected near '='");
}

TEST(missing_main_script_fails_the_game) {
    takt_sim *sim = create_lua_game(NULL, 0, NULL);
    assert_refused(takt_lua_run_file(sim, "main.lua"), "main.lua");
    assert_refused(takt_sim_tick(sim, NULL), "main.lua");
    assert_refused(takt_lua_run_file(sim, NULL), "needs a simulation and a path");
    free_lua(sim);
}

TEST(error_that_a_script_catches_leaves_the_game_running) {
    assert_lua_prints("print(pcall(error, 'a', 0))\n"
                      "print(coroutine.resume(coroutine.create(function() error('b') end)))\n"
                      "print(load(function() error('c') end))",
                      2, "false\ta\nfalse\tmain.lua:2: b\nnil\tmain.lua:3: c\n");
}

TEST(error_in_a_callback_stops_the_script_that_caused_the_call_even_under_pcall) {
    takt_sim *sim = start_lua("takt.subscribe('e', function() error('inner') end)");
    assert_refused(takt_lua_run_source(sim, "test.lua", "pcall(takt.emit, 'e'); print('went on')"),
                   "main.lua:1: inner");
    assert_contains(takt_sim_failure(sim), "test.lua:1: in main chunk");
    assert_string_equal(output_of(sim), "");
    free_lua(sim);
}

TEST(endless_loop_of_any_kind_is_stopped) {
    assert_is_stopped("while true do end");
    assert_is_stopped("repeat until false");
    assert_is_stopped("for _ = 1, math.huge do end");
    assert_is_stopped("for _ = 1, math.maxinteger do end");
    assert_is_stopped("for _ in os.clock do end");
    assert_is_stopped("local function f() return f() end; f()");
    assert_is_stopped("local function f() pcall(f); pcall(f) end; f()");
    assert_is_stopped("table.move({}, 1, 1 << 60, 1)");
    assert_is_stopped("string.find(('a'):rep(50), ('a*'):rep(30) .. 'b')");
}

TEST(endless_loop_is_stopped_under_pcall_and_in_a_coroutine) {
    assert_is_stopped("while true do pcall(function() while true do end end) end");
    assert_is_stopped("xpcall(function() while true do end end, function() while true do end end)");
    assert_is_stopped("coroutine.resume(coroutine.create(function() pcall(function() while true do end end) end))");
    assert_is_stopped("takt.coroutine(function() while true do end end)");
    assert_is_stopped("local _ <close> = setmetatable({}, { __close = function() print(1) end }); while true do end");
}

TEST(interrupt_between_ticks_does_nothing) {
    takt_sim *sim = start_lua("takt.run { on_update = function() for _ = 1, 9 do end end }");
    takt_sim_interrupt(sim);
    run_ticks(sim, 2);
    assert_null(takt_sim_failure(sim));
    free_lua(sim);
}

TEST(runaway_memory_is_stopped_with_its_line_even_under_pcall) {
    const char *const sources[] = {
        "local t = {}\nwhile true do t[#t + 1] = { #t } end",
        "local s = 'x'\nwhile true do pcall(function() s = s .. s end) end",
        "\ncoroutine.wrap(function() pcall(string.rep, 'x', 1 << 30); print('went on') end)()",
    };
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        takt_sim *sim = create_lua_game(NULL, 0, TAKT_DESC(takt_sim_desc, .memory_limit_mb = 8));
        assert_refused(takt_lua_run_source(sim, "main.lua", sources[i]),
                       "main.lua:2: out of memory: scripts may hold 8");
        assert_string_equal(output_of(sim), "");
        free_lua(sim);
    }
}

TEST(stack_overflow_has_its_line_and_a_short_traceback) {
    assert_lua_fails("local function f()\n  return 1 + f()\nend\nf()", "main.lua:2: stack overflow");
    assert_lua_fails("local function f()\n  return 1 + f()\nend\nf()", " more\n  main.lua:2: in function 'f'");
    assert_lua_fails("local t = setmetatable({}, {\n__index = function(t, k) return t[k] end })\nprint(t.x)",
                     "main.lua:2: C stack overflow");
    assert_lua_fails("local function f()\n  takt.coroutine(f)\nend\nf()", "main.lua:2: ");
    assert_lua_fails("local function f()\n  coroutine.wrap(f)()\nend\nf()", "main.lua:2: C stack overflow");
    assert_lua_fails("takt.subscribe('e', function()\n  takt.emit('e')\nend)\ntakt.emit('e')", "main.lua:2: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(error_has_file_line_and_a_traceback_without_the_engine),
        cmocka_unit_test(error_in_a_coroutine_has_the_frames_inside_it),
        cmocka_unit_test(error_without_a_place_is_given_the_line_of_the_script),
        cmocka_unit_test(misspelled_field_method_or_global_gets_a_suggestion_from_its_own_table),
        cmocka_unit_test(syntax_error_names_its_line),
        cmocka_unit_test(missing_main_script_fails_the_game),
        cmocka_unit_test(error_that_a_script_catches_leaves_the_game_running),
        cmocka_unit_test(error_in_a_callback_stops_the_script_that_caused_the_call_even_under_pcall),
        cmocka_unit_test(endless_loop_of_any_kind_is_stopped),
        cmocka_unit_test(endless_loop_is_stopped_under_pcall_and_in_a_coroutine),
        cmocka_unit_test(interrupt_between_ticks_does_nothing),
        cmocka_unit_test(runaway_memory_is_stopped_with_its_line_even_under_pcall),
        cmocka_unit_test(stack_overflow_has_its_line_and_a_short_traceback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
