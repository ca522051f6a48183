#include <math.h>

#include "fixture.h"

#define TICK (1.0 / 60)

static void note_render(takt_sim *sim, takt_frame frame) {
    (void)sim;
    note("%d+%.2f", (int)frame.number, frame.alpha);
}

static takt_app *open_drawing_app(void) {
    return OPEN_APP(.window_width = 32, .window_height = 32, .offscreen = true, .hooks.on_render = note_render);
}

TEST(a_second_has_the_same_ticks_at_any_frame_rate) {
    static const int frame_rates[] = {10, 30, 59, 60, 144, 240, 1000}, tick_rates[] = {1, 30, 60, 1000};
    for (int t = 0; t < 4; t++) {
        for (int f = 0; f < 7; f++) {
            takt_app *app = OPEN_APP(.tick_rate = tick_rates[t], .headless = true);
            run_frames(app, 3 * frame_rates[f], 1.0 / frame_rates[f]);
            assert_int_equal(tick_of(app), 3 * tick_rates[t]);
        }
    }
}

TEST(a_stall_costs_at_most_six_ticks_and_no_burst_follows) {
    takt_app *app = OPEN_APP(.headless = true);
    run_frames(app, 1, 3600);
    assert_int_equal(tick_of(app), 6);
    run_frames(app, 1, TICK);
    assert_int_equal(tick_of(app), 7);
    run_frames(app, 1, INFINITY);
    assert_int_equal(tick_of(app), 13);
}

TEST(time_that_is_negative_or_no_number_is_refused) {
    takt_app *app = OPEN_APP(.headless = true);
    assert_refused(takt_app_frame(app, -1), "not negative");
    assert_refused(takt_app_frame(app, NAN), "a number of seconds");
}

TEST(frames_between_ticks_are_told_how_far_they_are) {
    run_frames(open_drawing_app(), 6, TICK / 4);
    assert_notes("0+0.25 0+0.50 0+0.75 1+0.00 1+0.25 1+0.50");
}

TEST(the_last_tick_is_never_passed) {
    takt_app *app = OPEN_APP(.headless = true, .ticks = 4);
    run_frames(app, 2, 0.1);
    assert_int_equal(tick_of(app), 4);
    assert_false(takt_app_running(app));
}

static void check_standstill(void (*set)(takt_app *app, bool on)) {
    takt_app *app = open_drawing_app();
    run_frames(app, 1, 1.5 * TICK);
    set(app, true);
    assert_true(takt_app_paused(app));
    run_frames(app, 2, 0.1);
    set(app, false);
    run_frames(app, 1, TICK);
    assert_notes("1+0.50 1+0.50 1+0.50 2+0.50");
}

TEST(a_pause_keeps_drawing_and_counts_no_ticks) {
    check_standstill(takt_app_set_paused);
}

TEST(suspension_keeps_drawing_and_counts_no_ticks) {
    check_standstill(takt_app_set_suspended);
}

static void step_physics(takt_sim *sim, takt_frame frame) {
    note("physics%d", (int)frame.number);
    takt_app_set_paused(takt_app_of(sim), true);
}

TEST(a_pause_from_inside_a_tick_drops_the_rest_of_the_frame) {
    takt_app *app = OPEN_APP(.headless = true);
    takt_set_physics_stepper(takt_app_sim(app), step_physics);
    run_frames(app, 3, 0.1);
    takt_app_set_paused(app, false);
    run_frames(app, 1, 0);
    assert_notes("physics1");
}

TEST(the_time_scale_slows_the_game_and_not_its_ticks) {
    takt_app *app = OPEN_APP(.headless = true);
    assert_ok(takt_set_time_scale(takt_app_sim(app), 0.25));
    run_frames(app, 60, TICK);
    assert_int_equal(tick_of(app), 60);
    assert_float_equal(takt_current_frame(takt_app_sim(app)).time, 0.25, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_second_has_the_same_ticks_at_any_frame_rate),
        APP_TEST(a_stall_costs_at_most_six_ticks_and_no_burst_follows),
        APP_TEST(time_that_is_negative_or_no_number_is_refused),
        APP_TEST(frames_between_ticks_are_told_how_far_they_are),
        APP_TEST(the_last_tick_is_never_passed),
        APP_TEST(a_pause_keeps_drawing_and_counts_no_ticks),
        APP_TEST(suspension_keeps_drawing_and_counts_no_ticks),
        APP_TEST(a_pause_from_inside_a_tick_drops_the_rest_of_the_frame),
        APP_TEST(the_time_scale_slows_the_game_and_not_its_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
