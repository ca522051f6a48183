// The application's own loop: frames paced by the clock, and how a run ends.
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "host/app.h"
#include "host/crash_report.h"
#include "platform/clock.h"
#include "platform/stop_signal.h"

#define IDLE_PERIOD (TK_SECOND / 20) // between frames that nobody sees, or that show an error

static int64_t tick_period(const takt_app *app) {
    return TK_SECOND / app->settings.tick_rate + 1;
}

// A run of so many ticks that nobody watches has no reason to wait for the clock.
static bool hurried(takt_app *app) {
    return (app->settings.ticks || app->settings.replay) && !tk_display_visible(&app->display) && !takt_app_paused(app);
}

// When the frame after the one that began at `began` should begin, given when that one should have.
static int64_t next_frame_time(takt_app *app, int64_t planned, int64_t began) {
    if (app->minimized || app->suspended) return began + IDLE_PERIOD;
    if (app->settings.headless) {
        int64_t until_tick = (TK_SECOND - app->time_due) / app->settings.tick_rate + 1;
        return began + (until_tick < IDLE_PERIOD && !app->paused ? until_tick : IDLE_PERIOD);
    }
    // Counting from the plan keeps the rate exact although sleeps end late. A frame that was very late starts afresh.
    int64_t period = tk_window_frame_period(app->display.window);
    return (began - planned < period / 2 ? planned : began) + period;
}

static takt_result play(takt_app *app) {
    int64_t planned = tk_clock_now(), previous = planned - tick_period(app); // so that the first frame has a tick
    while (takt_app_running(app)) {
        int64_t now = tk_clock_now(), elapsed = now - previous;
        previous = now;
        if (hurried(app) && elapsed < tick_period(app)) elapsed = tick_period(app);
        TK_TRY(tk_app_advance(app, elapsed));
        if (hurried(app) || !takt_app_running(app)) continue;
        planned = next_frame_time(app, planned, now);
        tk_clock_sleep_until(planned);
    }
    return TAKT_OK;
}

static takt_result finish(takt_app *app) {
    int64_t last_tick = takt_current_frame(app->sim).number;
    uint64_t hash = app->settings.print_hash ? takt_sim_hash(app->sim) : 0;
    if (app->settings.screenshot) TK_TRY(takt_app_screenshot(app, app->settings.screenshot));
    TK_TRY(takt_app_stop(app));
    if (app->settings.print_hash) printf("hash %" PRId64 " %016" PRIx64 "\n", last_tick, hash);
    if (fflush(stdout) != 0 || ferror(stdout))
        return takt_error_set(TAKT_ERROR_SYSTEM, "some of the game's output could not be written");
    return tk_history_verdict(app);
}

static bool dismissed(takt_app *app) {
    for (tk_window_event event; tk_window_poll(app->display.window, &event);) {
        if (tk_app_offer_event(app, &event)) continue;
        bool escape = event.kind == TK_EVENT_KEY && event.down && event.key == takt_key_find("Escape");
        if (event.kind == TK_EVENT_CLOSE || escape) app->closed = true;
    }
    return app->closed || atomic_load(&app->watchdog.stop_requested);
}

// The log comes before the traceback, which may be longer than the window.
static takt_result draw_failure(takt_app *app, const char *failure) {
    tk_display *display = &app->display;
    tk_text text = {0};
    int first_line = (int)strcspn(failure, "\n");
    if (app->log_path &&
        tk_text_format(&text, "%.*s\nThe log is in %s\n%s", first_line, failure, app->log_path, failure + first_line))
        failure = text.items;
    takt_result result = display->renderer.draw_error(display->renderer.data, &display->screen, failure);
    tk_array_free(NULL, &text);
    return result;
}

// Shows the failure until the window is closed, or a tool has put the game right. True in that case.
static bool await_repair(takt_app *app) {
    tk_display *display = &app->display;
    if (!tk_app_attended(app) || !display->renderer.draw_error) return false;
    while (!dismissed(app)) {
        tk_app_run_tools(app);
        const char *failure = takt_sim_failure(app->sim);
        if (!failure) return true;
        tk_display_measure(display);
        if (draw_failure(app, failure) != TAKT_OK) break;
        tk_app_draw_tools(app);
        tk_display_present(display);
        tk_clock_sleep_until(tk_clock_now() + IDLE_PERIOD);
    }
    return false;
}

static takt_result run_to_the_end(takt_app *app, void *context) {
    (void)context;
    for (;;) {
        takt_result result = takt_app_start(app);
        if (result == TAKT_OK) result = play(app);
        if (result == TAKT_OK) result = finish(app);
        if (result == TAKT_OK) return TAKT_OK;
        const char *failure = takt_sim_failure(app->sim);
        fprintf(stderr, "%s\n", failure ? failure : takt_error_message());
        if (!failure) return result;
        tk_crash_report_leave_replay(app->watchdog.context);
        if (app->stopped || !await_repair(app))
            return takt_error_set(TAKT_ERROR_GAME, "%s", takt_sim_failure(app->sim));
    }
}

takt_result takt_app_run_loop(takt_app *app, takt_result (*loop)(takt_app *app, void *context), void *context) {
    if (!loop) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_app_run_loop was given no loop");
    if (tk_watchdog_inside(&app->watchdog)) return tk_app_enter_game(app, "a run");
    tk_crash_report report;
    tk_crash_report_arm(&report, app);
    atomic_store(&app->watchdog.owns_process, true);

    takt_result result = loop(app, context);

    atomic_store(&app->watchdog.owns_process, false);
    tk_crash_report_disarm();
    return result;
}

takt_result takt_app_run(takt_app *app) {
    if (tk_watchdog_inside(&app->watchdog)) return tk_app_enter_game(app, "a run");
    tk_stop_signal_hold();
    takt_result result = takt_app_run_loop(app, run_to_the_end, NULL);
    tk_stop_signal_release();
    return result;
}
