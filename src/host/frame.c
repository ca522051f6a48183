// One frame: the ticks that are due, then the picture.
#include <math.h>
#include <stdlib.h>
#include <takt/content.h>

#include "base/error.h"
#include "host/app.h"
#include "platform/clock.h"
#include "platform/files.h"

#define LONGEST_FRAME (TK_SECOND / 10) // a longer stall is not made up for

// A tool may replace the profiler in the middle of a span, whose end still belongs to the one that heard it begin.
static takt_profiler begin_span(const takt_app *app, takt_span_kind kind, const char *name) {
    if (app->profiler.begin) app->profiler.begin(app->profiler.data, kind, name);
    return app->profiler;
}

static takt_result end_span(takt_profiler span, takt_result result) {
    if (span.end) span.end(span.data);
    return result;
}

bool tk_app_attended(const takt_app *app) {
    return !app->settings.ticks && tk_display_visible(&app->display);
}

static bool replay_is_over(takt_app *app) {
    return app->settings.replay && takt_current_frame(app->sim).number >= takt_app_timeline(app).last;
}

bool takt_app_running(takt_app *app) {
    if (app->closed || app->stopped || atomic_load(&app->watchdog.stop_requested)) return false;
    if (takt_sim_failure(app->sim)) return false;
    if (app->settings.replay && tk_app_attended(app)) return true; // the viewer may want to go back
    if (takt_sim_wants_quit(app->sim) || (app->started && replay_is_over(app))) return false;
    return !app->settings.ticks || takt_current_frame(app->sim).number < app->settings.ticks;
}

// A player aims at the picture, which lies between two ticks. That depends on the clock, so a run that must repeat
// aims at the last tick.
static const takt_views *aiming_views(takt_app *app, takt_views *of_last_tick) {
    const tk_display *display = &app->display;
    if (display->shown.count > 0 && !app->settings.ticks && !app->settings.input_script) return &display->shown;
    takt_views_get(app->sim, display->screen.canvas_width, display->screen.canvas_height, of_last_tick);
    return of_last_tick;
}

static takt_result take_live_input(takt_app *app, takt_tick_input *input) {
    takt_views views;
    takt_vec2 size = {(float)app->display.screen.canvas_width, (float)app->display.screen.canvas_height};
    TK_TRY(tk_input_queue_take(&app->input, app->sim, aiming_views(app, &views), size, input));
    tk_outside_poll(app);
    tk_history_attach_messages(&app->history, input);
    return TAKT_OK;
}

static takt_result tick(takt_app *app) {
    takt_tick_input input;
    if (!tk_history_recall(app, &input)) TK_TRY(take_live_input(app, &input));
    tk_history_before_tick(app, &input);
    TK_TRY(tk_app_enter_game(app, "a tick"));
    TK_TRY(tk_app_leave_game(app, takt_sim_tick(app->sim, &input)));
    takt_profiler span = begin_span(app, TAKT_SPAN_PHASE, "recording");
    return end_span(span, tk_history_after_tick(app));
}

takt_result tk_app_tick(takt_app *app) {
    takt_profiler span = begin_span(app, TAKT_SPAN_TICK, "tick");
    return end_span(span, tick(app));
}

static takt_result run_due_ticks(takt_app *app, int64_t elapsed) {
    if (replay_is_over(app) && tk_app_attended(app)) app->paused = true;
    if (takt_app_paused(app)) return TAKT_OK;
    int64_t began = app->speed > 1 ? tk_clock_now() : 0;
    elapsed = (int64_t)((double)(elapsed < LONGEST_FRAME ? elapsed : LONGEST_FRAME) * app->speed);
    int64_t due = app->time_due + elapsed * app->settings.tick_rate;
    app->time_due = due % TK_SECOND;
    for (; due >= TK_SECOND && takt_app_running(app) && !takt_app_paused(app) && !replay_is_over(app);
         due -= TK_SECOND) {
        TK_TRY(tk_app_tick(app));
        // A speed that the machine cannot keep up must not starve the window.
        if (app->speed > 1 && tk_app_attended(app) && tk_clock_now() - began > LONGEST_FRAME / 2) break;
    }
    return TAKT_OK;
}

static takt_result draw(takt_app *app) {
    tk_display *display = &app->display;
    // Whoever steps through a game with a tool wants to see the tick itself.
    float alpha = app->paused && app->tools.count ? 1 : (float)((double)app->time_due / (double)TK_SECOND);
    if (app->settings.replay) tk_display_fit_canvas(display, takt_input_view_size(app->sim, 1));
    TK_TRY(tk_app_enter_game(app, "a frame"));
    takt_profiler span = begin_span(app, TAKT_SPAN_DRAW, "draw");
    takt_result result = takt_render(&display->renderer, app->sim, &display->screen, alpha, &display->shown);
    TK_TRY(tk_app_leave_game(app, end_span(span, result)));
    span = begin_span(app, TAKT_SPAN_PHASE, "tools");
    tk_app_draw_tools(app);
    end_span(span, TAKT_OK);
    span = begin_span(app, TAKT_SPAN_PHASE, "present");
    tk_display_present(display);
    return end_span(span, TAKT_OK);
}

static takt_result advance(takt_app *app, int64_t elapsed) {
    TK_TRY(tk_app_poll(app));
    tk_app_run_tools(app);
    if (takt_sim_failure(app->sim)) return takt_error_set(TAKT_ERROR_GAME, "%s", takt_sim_failure(app->sim));
    TK_TRY(run_due_ticks(app, elapsed));
    return app->settings.headless || app->stopped ? TAKT_OK : draw(app);
}

takt_result tk_app_advance(takt_app *app, int64_t elapsed) {
    takt_profiler span = begin_span(app, TAKT_SPAN_FRAME, "frame");
    return end_span(span, advance(app, elapsed));
}

takt_result takt_app_frame(takt_app *app, double seconds) {
    if (!(seconds >= 0))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a frame's time must be a number of seconds, and not negative");
    if (tk_watchdog_inside(&app->watchdog)) return tk_app_enter_game(app, "a frame");
    TK_TRY(takt_app_start(app));
    // Rounded up, so that 144 frames of 1/144 make a whole second.
    return tk_app_advance(app, (int64_t)ceil(fmin(seconds, 1) * (double)TK_SECOND));
}

static takt_result capture(takt_app *app) {
    TK_TRY(takt_app_start(app));
    TK_TRY(tk_display_open(&app->display));
    if (app->settings.replay) tk_display_fit_canvas(&app->display, takt_input_view_size(app->sim, 1));
    TK_TRY(tk_app_enter_game(app, "a capture"));
    return tk_app_leave_game(app, tk_display_capture(&app->display, app->sim));
}

takt_capture takt_app_capture(takt_app *app) {
    if (capture(app) != TAKT_OK) return (takt_capture){0};
    const tk_display *display = &app->display;
    return (takt_capture){display->screen.canvas_width, display->screen.canvas_height, display->pixels.items};
}

takt_render_stats takt_app_render_stats(takt_app *app) {
    const takt_renderer *renderer = &app->display.renderer;
    return renderer->stats ? renderer->stats(renderer->data) : (takt_render_stats){0};
}

takt_result takt_app_screenshot(takt_app *app, const char *path) {
    if (!path) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_app_screenshot was given no path");
    takt_capture canvas = takt_app_capture(app);
    if (!canvas.pixels) return takt_error_code();
    size_t size;
    void *png = takt_png_encode(canvas.pixels, canvas.width, canvas.height, &size);
    if (!png) return takt_error_code();
    takt_result result = tk_file_write(path, png, size);
    free(png);
    return result;
}
