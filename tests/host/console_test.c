#include "base/error.h"
#include "host/fixture.h"

static const char game[] = "local score, lives = 7, { 1, 2, nested = { deep = true } }\n"
                           "local function reward() score = score + 10 end\n"
                           "takt.component('health', { points = 3 })\n"
                           "takt.behavior('spin', { properties = { rate = 2 }, on_update = function() end })\n"
                           "takt.entity { name = 'hero', x = 1, y = 2 }:add('health'):add('spin')\n"
                           "takt.run { on_update = function(frame)\n"
                           "  if frame.number == 20 then reward() error('boom' .. #lives) end\n"
                           "end }\n";

static takt_app *open_game(void) {
    write_file("main.lua", game);
    takt_app *app =
        OPEN_APP(.headless = true, .game_dir = ".", .isolated = true, .snapshot_interval = 2, .record = "run.replay");
    for (int i = 0; i < 10; i++) assert_int_equal(takt_app_step(app), TAKT_OK);
    return app;
}

static const char *evaluate(takt_app *app, const char *line, takt_evaluation_outcome expected) {
    uint64_t before = takt_sim_hash(takt_app_sim(app));
    takt_evaluation evaluation = takt_app_evaluate(app, line);
    if (evaluation.outcome != expected) fail_msg("%s: outcome %d: %s", line, evaluation.outcome, evaluation.text);
    assert_int_equal(takt_sim_hash(takt_app_sim(app)) != before, expected == TAKT_EVALUATION_CHANGED);
    return evaluation.text;
}

#define assert_shows(app, line, text) assert_string_equal(evaluate(app, line, TAKT_EVALUATION_LOOKED), text)

TEST(looking_leaves_the_state_and_the_recording_untouched) {
    takt_app *app = open_game();
    tk_text before = {0}, after = {0};
    assert_int_equal(tk_file_read("run.replay", 1 << 20, &before), TAKT_OK);
    assert_shows(app, "1 + 1, 0.5, 'a\\n', nil", "2, 0.5, \"a\\n\", nil");
    assert_shows(app, "score, lives", "7, { 1, 2, nested = { deep = true } }");
    assert_shows(app, "takt.find('hero'):get('health')", "{ points = 3.0 }");
    assert_shows(app, "takt.find('hero'):get('transform2d').position.y", "2.0");
    assert_shows(app, "for _, health in takt.each('health') do print(health.points) end", "3.0");
    assert_shows(app, "local t = {} t.t = t return t", "{ t = <cycle> }");
    assert_shows(app, "for i = 1, 1e5 do local _ = { i } end", "");
    assert_contains(evaluate(app, "takt.find('hero')", TAKT_EVALUATION_LOOKED), "health = { points = 3.0 }");
    assert_shows(app, "takt.save.read('none')", "nil");
    assert_int_equal(tk_file_read("run.replay", 1 << 20, &after), TAKT_OK);
    assert_int_equal(before.count, after.count);
    assert_memory_equal(before.items, after.items, (size_t)before.count);
    assert_int_equal(takt_app_timeline(app).first, 0);
    tk_array_free(NULL, &before);
    tk_array_free(NULL, &after);
}

TEST(a_change_stays_and_starts_the_timeline_anew) {
    takt_app *app = open_game();
    static const char *const changes[] = {"reward()",
                                          "score = score + 1",
                                          "lives[1] = 9",
                                          "fresh = {}",
                                          "takt.find('hero'):translate(1, 0)",
                                          "takt.find('hero'):get('spin').rate = 5",
                                          "math.random()"};
    for (int i = 0; i < TK_COUNT(changes); i++) evaluate(app, changes[i], TAKT_EVALUATION_CHANGED);
    assert_shows(app, "score, lives[1], rawget(_G, 'score'), fresh", "18, 9, nil, {}");
    assert_int_equal(takt_app_timeline(app).first, 10);
}

TEST(a_line_that_fails_is_undone_and_the_game_goes_on) {
    takt_app *app = open_game();
    assert_contains(evaluate(app, "score = 0 takt.quit() error('no')", TAKT_EVALUATION_FAILED), "console:1: no");
    assert_contains(evaluate(app, "1 +", TAKT_EVALUATION_FAILED), "console:1:");
    assert_true(takt_app_running(app));
    assert_int_equal(takt_app_step(app), TAKT_OK);
}

TEST(an_endless_line_is_stopped) {
    takt_app *app = OPEN_APP(.headless = true, .watchdog_seconds = 1);
    assert_contains(evaluate(app, "while true do end", TAKT_EVALUATION_FAILED), "ran for too long");
    assert_int_equal(takt_app_step(app), TAKT_OK);
}

TEST(a_failed_game_can_be_looked_at_and_stays_failed) {
    takt_app *app = open_game();
    while (takt_app_step(app) == TAKT_OK) continue;
    assert_shows(app, "score", "17");
    evaluate(app, "score = 0", TAKT_EVALUATION_UNDONE);
    evaluate(app, "error('other')", TAKT_EVALUATION_FAILED);
    assert_contains(takt_sim_failure(takt_app_sim(app)), "boom2");
    assert_int_equal(takt_app_seek(app, 15), TAKT_OK);
    assert_shows(app, "score", "7");
}

TEST(a_replay_cannot_be_changed) {
    open_game();
    takt_app *app = OPEN_APP(.headless = true, .game_dir = ".", .replay = "run.replay");
    assert_int_equal(takt_app_seek(app, 5), TAKT_OK);
    evaluate(app, "reward()", TAKT_EVALUATION_UNDONE);
    assert_int_equal(takt_app_seek(app, 10), TAKT_OK);
    assert_int_equal(takt_app_timeline(app).diverged, -1);
}

TEST(a_c_game_gets_lua_only_once_a_line_changes_it) {
    takt_app *app = OPEN_APP(.headless = true, .snapshot_interval = 1);
    takt_sim *sim = takt_app_sim(app);
    takt_entity_set_name(sim, takt_entity_create(sim), "crate");
    run_frames(app, 6, 1 / 60.0);
    takt_snapshot *older = takt_snapshot_create(sim);
    assert_contains(evaluate(app, "takt.find('crate')", TAKT_EVALUATION_LOOKED), "\"crate\"");
    assert_int_equal(takt_app_seek(app, 3), TAKT_OK);
    evaluate(app, "takt.run { on_update = function() takt.entity() end }", TAKT_EVALUATION_CHANGED);
    run_frames(app, 4, 1 / 60.0);
    assert_int_equal(takt_app_seek(app, 5), TAKT_OK);
    assert_int_equal(takt_entity_count(sim), 3);
    assert_int_equal(takt_snapshot_restore(sim, older), TAKT_ERROR_STATE);
    takt_snapshot_destroy(older);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(looking_leaves_the_state_and_the_recording_untouched),
        APP_TEST(a_change_stays_and_starts_the_timeline_anew),
        APP_TEST(a_line_that_fails_is_undone_and_the_game_goes_on),
        APP_TEST(an_endless_line_is_stopped),
        APP_TEST(a_failed_game_can_be_looked_at_and_stays_failed),
        APP_TEST(a_replay_cannot_be_changed),
        APP_TEST(a_c_game_gets_lua_only_once_a_line_changes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
