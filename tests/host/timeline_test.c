#include "fixture.h"
#include "sim/replay/replay.h"
#include "support/random.h"

static const char GAME[] = "local trail, step = {}, 1\n"
                           "takt.coroutine(function()\n"
                           "  while true do\n"
                           "    local x = math.random(9)\n"
                           "    trail[#trail % 40 + 1] = function() return x end\n"
                           "    takt.entity { x = x, y = 0 }:destroy()\n"
                           "    takt.wait { ticks = x }\n"
                           "  end\n"
                           "end)\n"
                           "local hero = takt.entity { x = 0, y = 0, name = 'hero' }\n"
                           "takt.run { on_update = function()\n"
                           "  if takt.input.down('KeyD') then hero:translate(STEP or step, 0) end\n"
                           "  if takt.input.pressed('KeyX') and not STEP then error('boom') end\n"
                           "end }\n";

enum {
    TICKS = 900
};

static takt_app *open_game(void) {
    write_file("main.lua", GAME);
    return OPEN_APP(.headless = true, .game_dir = ".", .snapshot_interval = 15, .record = "run.replay");
}

static void hold_for(takt_app *app, const char *key, int ticks) {
    send_key(app, key, true);
    while (ticks--) assert_ok(takt_app_step(app));
    send_key(app, key, false);
}

static float hero_x(takt_app *app) {
    return takt_position(takt_app_sim(app), takt_entity_find(takt_app_sim(app), "hero")).x;
}

static void assert_replays_to(uint64_t hash) {
    takt_app *app = OPEN_APP(.headless = true, .game_dir = ".", .replay = "run.replay");
    assert_ok(takt_app_seek(app, takt_app_timeline(app).last));
    assert_int_equal(takt_app_timeline(app).diverged, -1);
    assert_int_equal(takt_sim_hash(takt_app_sim(app)), hash);
    assert_refused(takt_app_step(app), "the replay ends");
}

TEST(any_order_of_seeks_finds_each_tick_as_it_was) {
    takt_app *app = open_game();
    uint64_t hashes[TICKS + 1], seed = 3;
    assert_ok(takt_app_start(app));
    for (int tick = 0; tick <= TICKS; tick++) {
        if (tick) send_key(app, "KeyD", random_below(&seed, 2));
        if (tick) assert_ok(takt_app_step(app));
        hashes[tick] = takt_sim_hash(takt_app_sim(app));
    }
    takt_timeline line = takt_app_timeline(app);
    assert_true(line.first == 0 && line.last == TICKS && line.recent > 0 && line.recent <= TICKS - 600);
    for (int i = 0; i < 60; i++) {
        uint32_t tick = random_below(&seed, TICKS + 1);
        assert_ok(takt_app_seek(app, tick));
        assert_int_equal(takt_sim_hash(takt_app_sim(app)), hashes[tick]);
    }
    assert_refused(takt_app_seek(app, TICKS + 1), "outside the timeline");
    assert_replays_to(hashes[TICKS]);
}

TEST(taking_over_in_the_past_records_the_new_course) {
    takt_app *app = open_game();
    hold_for(app, "KeyD", 100);
    assert_ok(takt_app_seek(app, 40));
    assert_ok(takt_app_take_over(app));
    hold_for(app, "KeyA", 30);
    assert_true(hero_x(app) == 40 && takt_app_timeline(app).last == 70);
    assert_replays_to(takt_sim_hash(takt_app_sim(app)));
}

TEST(a_failed_game_goes_on_from_before_its_failure) {
    takt_app *app = open_game();
    hold_for(app, "KeyD", 20);
    send_key(app, "KeyX", true);
    assert_refused(takt_app_step(app), "boom");
    assert_ok(takt_app_seek(app, 20));
    assert_ok(takt_app_take_over(app));
    hold_for(app, "KeyD", 5);
    assert_true(hero_x(app) == 25);
}

static void take_long_steps(takt_sim *sim) {
    takt_lua_run_source(sim, "patch", "STEP = 10");
}

static void refuse_to_start(takt_sim *sim) {
    takt_fail(sim, "not today");
}

TEST(a_restart_repeats_the_run_on_new_code_unless_that_cannot_start) {
    takt_app *app = open_game();
    hold_for(app, "KeyD", 20);
    hold_for(app, "KeyA", 10);
    assert_refused(takt_app_restart(app, TAKT_DESC(takt_hooks, .on_start = refuse_to_start)), "not today");
    send_key(app, "KeyX", true);
    assert_refused(takt_app_step(app), "boom");
    assert_ok(takt_app_restart(app, TAKT_DESC(takt_hooks, .on_start = take_long_steps)));
    assert_true(hero_x(app) == 200 && tick_of(app) == 31);
    hold_for(app, "KeyD", 1);
    assert_ok(takt_app_seek(app, 10));
    assert_true(hero_x(app) == 100 && takt_app_timeline(app).last == 32);
}

static void fail_in_tick_ten(takt_sim *sim, takt_frame frame) {
    if (frame.number == 10) takt_fail(sim, "midway");
}

TEST(a_restart_that_fails_midway_keeps_the_run_its_snapshots_and_its_recording) {
    takt_app *app = open_game();
    hold_for(app, "KeyD", 40);
    uint64_t hash = takt_sim_hash(takt_app_sim(app));
    assert_ok(takt_app_seek(app, 5));
    assert_refused(takt_app_restart(app, TAKT_DESC(takt_hooks, .on_update = fail_in_tick_ten)), "tick 10 of 40");
    assert_int_equal(tick_of(app), 5);
    assert_ok(takt_app_seek(app, 2));
    assert_ok(takt_app_seek(app, 40));
    assert_replays_to(hash);
}

TEST(a_fix_after_a_failed_restart_replays_the_whole_run) {
    takt_app *app = open_game();
    hold_for(app, "KeyD", 40);
    assert_refused(takt_app_restart(app, TAKT_DESC(takt_hooks, .on_update = fail_in_tick_ten)), "midway");
    takt_app_note_edit(app, "the fix was reloaded");
    assert_ok(takt_app_seek(app, 40));
    assert_ok(takt_app_restart(app, NULL));
    assert_true(hero_x(app) == 40);
    uint64_t hash = takt_sim_hash(takt_app_sim(app));
    assert_ok(takt_app_seek(app, 5));
    assert_ok(takt_app_restart(app, NULL));
    assert_true(hero_x(app) == 5 && tick_of(app) == 5);
    assert_replays_to(hash);
}

TEST(an_edit_empties_the_ring_and_ends_what_a_replay_promises) {
    takt_app *app = open_game();
    hold_for(app, "KeyD", 50);
    take_long_steps(takt_app_sim(app));
    takt_app_note_edit(app, "a cheat was used");
    hold_for(app, "KeyD", 50);
    assert_int_equal(takt_app_timeline(app).first, 50);
    assert_ok(takt_app_seek(app, 51));
    assert_true(hero_x(app) == 60);
    app = OPEN_APP(.headless = true, .game_dir = ".", .replay = "run.replay");
    assert_ok(takt_app_run(app));
    assert_true(tick_of(app) == 100 && takt_app_timeline(app).diverged == -1);
}

static takt_result move_the_dot(takt_sim *sim, void *data) {
    (void)data;
    return takt_lua_run_source(sim, "edit", "dot:set_position(50, 10) takt.shape { circle = 4, x = 70, y = 10 }");
}

static bool shows_dot_at(takt_app *app, int x) {
    takt_capture canvas = takt_app_capture(app);
    assert_non_null(canvas.pixels);
    return ((const uint8_t *)canvas.pixels)[(10 * (size_t)canvas.width + (size_t)x) * 4] > 200;
}

TEST(an_edit_shows_without_a_tick) {
    write_file("main.lua", "dot = takt.shape { circle = 4, x = 10, y = 10 }");
    takt_app *app = OPEN_APP(.headless = true, .game_dir = ".");
    assert_ok(takt_app_step(app));
    assert_int_equal(takt_app_evaluate(app, "dot:set_position(30, 10)").outcome, TAKT_EVALUATION_CHANGED);
    assert_true(shows_dot_at(app, 30) && !shows_dot_at(app, 10));
    assert_ok(takt_app_reload(app, "an edit", move_the_dot, NULL));
    assert_true(shows_dot_at(app, 50) && shows_dot_at(app, 70) && !shows_dot_at(app, 30));
    takt_app_evaluate(app, "dot:destroy()");
    assert_false(shows_dot_at(app, 50));
    assert_int_equal(tick_of(app), 1);
}

static void hear(takt_sim *sim, void *data, takt_message message) {
    (void)data;
    note("%d:%s=%s", (int)takt_current_frame(sim).number, message.topic, message.bytes.data);
}

static void listen_for_messages(takt_sim *sim) {
    takt_extension_add(sim, TAKT_DESC(takt_extension_desc, .name = "ear", .on_message = hear));
}

TEST(a_message_is_input_that_a_replay_repeats) {
    takt_app *app = OPEN_APP(.headless = true, .hooks.on_register = listen_for_messages);
    hold_for(app, "KeyA", 2);
    assert_ok(takt_app_send_message(app, (takt_message){"mail", {"hello there", 5}}));
    hold_for(app, "KeyA", 2);
    assert_ok(takt_app_write_replay(app, "run.replay"));
    assert_ok(
        takt_app_run(OPEN_APP(.headless = true, .hooks.on_register = listen_for_messages, .replay = "run.replay")));
    assert_notes("3:mail=hello 3:mail=hello");
}

TEST(speed_changes_how_many_ticks_a_frame_runs) {
    takt_app *app = OPEN_APP(.headless = true);
    assert_ok(takt_app_set_speed(app, 4));
    run_frames(app, 15, 1.0 / 60);
    assert_int_equal(tick_of(app), 60);
    assert_refused(takt_app_set_speed(app, 0), "1/64");
}

TEST(a_replay_of_another_simulation_version_still_plays) {
    takt_app *app = open_game();
    hold_for(app, "KeyD", 9);
    uint64_t hash = takt_sim_hash(takt_app_sim(app));
    close_app();
    tk_text file = {0}, stream = {0};
    int32_t ticks;
    assert_ok(tk_file_read("run.replay", 1 << 20, &file));
    assert_ok(tk_replay_pages_read(file.items, (size_t)file.count, &stream, &ticks));
    stream.items[2] = '9'; // the version's first digit
    file.count = 0;
    assert_ok(tk_replay_pages_append(&file, stream.items, (size_t)stream.count, ticks));
    assert_ok(tk_file_write("run.replay", file.items, (size_t)file.count));
    tk_array_free(NULL, &file);
    tk_array_free(NULL, &stream);
    assert_replays_to(hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(any_order_of_seeks_finds_each_tick_as_it_was),
        APP_TEST(taking_over_in_the_past_records_the_new_course),
        APP_TEST(a_failed_game_goes_on_from_before_its_failure),
        APP_TEST(a_restart_repeats_the_run_on_new_code_unless_that_cannot_start),
        APP_TEST(a_restart_that_fails_midway_keeps_the_run_its_snapshots_and_its_recording),
        APP_TEST(a_fix_after_a_failed_restart_replays_the_whole_run),
        APP_TEST(an_edit_shows_without_a_tick),
        APP_TEST(an_edit_empties_the_ring_and_ends_what_a_replay_promises),
        APP_TEST(a_message_is_input_that_a_replay_repeats),
        APP_TEST(speed_changes_how_many_ticks_a_frame_runs),
        APP_TEST(a_replay_of_another_simulation_version_still_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
