// Saves along an application's timeline.
#include <stdlib.h>

#include "fixture.h"

static tk_os_path counter_path(void) {
    tk_os_path path;
    assert_ok(tk_os_path_join(&path, getenv("XDG_DATA_HOME"), "takt/hop/count.save"));
    return path;
}

static bool has_counter(void) {
    return tk_file_kind_of(counter_path().text) == TK_FILE_PLAIN;
}

#define COUNT_FIELDS(F) F(int32_t, runs)
TAKT_RECORD(count, COUNT_FIELDS)

static void count_run(takt_sim *sim) {
    count saved = {0};
    assert_ok(takt_save_read_into(sim, "count", TAKT_TYPE(count), &saved));
    note("%d", ++saved.runs);
    assert_ok(takt_save_write(sim, "count", TAKT_TYPE(count), &saved));
}

static void count_at_tick_5(takt_sim *sim, takt_frame frame) {
    if (frame.number == 5) count_run(sim);
}

static void count_and_fail(takt_sim *sim, takt_frame frame) {
    count_at_tick_5(sim, frame);
    if (frame.number == 5) takt_fail(sim, "oops");
}

static takt_app *open_game(takt_hooks hooks) {
    return OPEN_APP(.headless = true, .id = "hop", .snapshot_interval = 2, .hooks = hooks);
}

static void delete_counter(takt_sim *sim) {
    assert_ok(takt_save_delete(sim, "count"));
}

static void step(takt_app *app, int ticks) {
    while (ticks--) assert_ok(takt_app_step(app));
}

static void start_afresh(void) {
    assert_ok(takt_app_start(open_game((takt_hooks){.on_start = delete_counter})));
    close_app();
    assert_false(has_counter());
}

static void count_then_delete(takt_sim *sim, takt_frame frame) {
    count_at_tick_5(sim, frame);
    if (frame.number == 8) delete_counter(sim);
}

TEST(seeking_and_restarting_see_the_first_save_and_write_nothing_twice) {
    start_afresh();
    takt_app *app = open_game((takt_hooks){.on_update = count_then_delete});
    step(app, 10);
    assert_ok(takt_app_seek(app, 1));
    assert_ok(takt_app_seek(app, 5));
    assert_ok(takt_app_restart(app, NULL));
    assert_notes("1 1 1 1"); // the restart runs to tick 10, and then seeks back
    close_app();
    assert_false(has_counter());
}

TEST(a_failed_tick_saves_only_once_it_is_mended) {
    start_afresh();
    for (int is_mended = 0; is_mended < 2; is_mended++) {
        takt_app *app = open_game((takt_hooks){.on_update = count_and_fail});
        step(app, 4);
        assert_refused(takt_app_step(app), "oops");
        if (is_mended) assert_ok(takt_app_restart(app, &(takt_hooks){.on_update = count_at_tick_5}));
        close_app();
        assert_int_equal(has_counter(), is_mended);
    }
}

TEST(a_game_whose_log_is_full_still_sees_its_saves_and_the_date) {
    start_afresh();
    step(open_game((takt_hooks){.on_update = count_at_tick_5}), 5);
    takt_app *app = open_game((takt_hooks){.on_update = count_at_tick_5});
    size_t size = 65 << 20;
    char *bulk = calloc(size, 1);
    assert_ok(takt_app_send_message(app, (takt_message){"bulk", {bulk, size}}));
    free(bulk);
    step(app, 5);
    assert_refused(takt_app_restart(app, NULL), "whole input is known");
    assert_notes("1 2");
    assert_true(takt_clock_now(takt_app_sim(app)) > 1700000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(seeking_and_restarting_see_the_first_save_and_write_nothing_twice),
        APP_TEST(a_failed_tick_saves_only_once_it_is_mended),
        APP_TEST(a_game_whose_log_is_full_still_sees_its_saves_and_the_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
