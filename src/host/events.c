// What reaches an application from outside between frames: input, pauses and the window's changes.
#include <math.h>

#include "base/error.h"
#include "host/app.h"

void takt_app_set_paused(takt_app *app, bool paused) {
    app->paused = paused;
}

takt_result takt_app_set_speed(takt_app *app, double speed) {
    if (!(speed >= 1.0 / 64 && speed <= 64))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the speed is %g; use 1/64 to 64", speed);
    app->speed = speed;
    return TAKT_OK;
}

bool takt_app_paused(takt_app *app) {
    return app->paused || app->suspended || app->minimized;
}

// Releases and moves pass during a pause, so that the game wakes to the devices as they are.
static takt_result deliver(takt_app *app, takt_input_event event) {
    if (app->settings.replay) return TAKT_OK;
    bool unheard = takt_app_paused(app) || takt_current_frame(app->sim).number < takt_app_timeline(app).last;
    bool begins = event.kind == TAKT_INPUT_DOWN || event.kind == TAKT_INPUT_TOUCH || event.kind == TAKT_INPUT_WHEEL;
    if (unheard && begins) return TAKT_OK;
    return tk_input_queue_add(&app->input, event);
}

// In a repeatable run, a window that merely came and went must leave no trace.
static takt_result release_all(takt_app *app) {
    if (app->settings.ticks && app->input.held.count == 0) return TAKT_OK;
    return deliver(app, (takt_input_event){.kind = TAKT_INPUT_RESET});
}

void takt_app_set_suspended(takt_app *app, bool suspended) {
    if (suspended && !app->suspended) release_all(app);
    app->suspended = suspended;
}

takt_result takt_app_send_input(takt_app *app, const takt_input_event *event) {
    if (!event) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_app_send_input was given no event");
    if (event->player != 0 && event->player != 1)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "an application's devices are player 1's, not player %d's",
                              event->player);
    switch (event->kind) {
    case TAKT_INPUT_DOWN:
    case TAKT_INPUT_UP:
        if (takt_key_name(event->key)) return deliver(app, *event);
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%d is no key; takt_key_find gives a key's number", event->key);
    case TAKT_INPUT_TOUCH:
    case TAKT_INPUT_DRAG:
    case TAKT_INPUT_LIFT:
        if (event->key < 1 || event->key > TAKT_MAX_FINGERS)
            return takt_error_set(TAKT_ERROR_ARGUMENT, "there is no finger %d; they count from 1 to %d", event->key,
                                  TAKT_MAX_FINGERS);
        __attribute__((fallthrough));
    case TAKT_INPUT_POINTER:
    case TAKT_INPUT_WHEEL:
        if (isfinite(event->position.x) && isfinite(event->position.y)) return deliver(app, *event);
        return takt_error_set(TAKT_ERROR_ARGUMENT, "an input event's position must be finite");
    case TAKT_INPUT_RESET: return deliver(app, *event);
    default: return takt_error_set(TAKT_ERROR_ARGUMENT, "no device sends input of kind %d", event->kind);
    }
}

static takt_result place_pointer(takt_app *app, takt_vec2 position) {
    app->window_pointer = position;
    app->has_window_pointer = true;
    const takt_screen *screen = &app->display.screen;
    if (screen->window_width <= 0 || screen->window_height <= 0) return TAKT_OK;
    takt_vec2 on_canvas = takt_screen_to_canvas(screen, position);
    return deliver(app, (takt_input_event){.kind = TAKT_INPUT_POINTER, .position = on_canvas});
}

static takt_result press(takt_app *app, int32_t key, bool down) {
    if (!takt_key_name(key)) return TAKT_OK;
    return deliver(app, (takt_input_event){.kind = down ? TAKT_INPUT_DOWN : TAKT_INPUT_UP, .key = key});
}

static takt_result click(takt_app *app, const tk_window_event *event) {
    takt_vec2 at = event->position;
    if (!app->has_window_pointer || at.x != app->window_pointer.x || at.y != app->window_pointer.y)
        TK_TRY(place_pointer(app, at));
    return press(app, takt_key_find(event->button), event->down);
}

static takt_result touch(takt_app *app, takt_input_kind kind, const tk_window_event *event) {
    const takt_screen *screen = &app->display.screen;
    if (screen->window_width <= 0 || screen->window_height <= 0) return TAKT_OK;
    takt_vec2 on_canvas = takt_screen_to_canvas(screen, event->position);
    return deliver(app, (takt_input_event){.kind = kind, .key = event->key, .position = on_canvas});
}

static takt_result handle(takt_app *app, const tk_window_event *event) {
    bool repeatable = app->settings.ticks > 0;
    bool devices = !(repeatable && app->settings.input_script); // such a run is the script's alone
    if (tk_app_offer_event(app, event)) return TAKT_OK;
    switch (event->kind) {
    case TK_EVENT_REPEAT:
    case TK_EVENT_TEXT: break;
    case TK_EVENT_CLOSE: app->closed = true; break;
    case TK_EVENT_RESTORED: app->minimized = false; break;
    case TK_EVENT_MINIMIZED: app->minimized = !repeatable; return release_all(app);
    case TK_EVENT_FOCUS_LOST: return release_all(app);
    case TK_EVENT_KEY: return devices ? press(app, event->key, event->down) : TAKT_OK;
    case TK_EVENT_NAMED_KEY: return devices ? press(app, takt_key_find(event->text), event->down) : TAKT_OK;
    case TK_EVENT_FINGER:
        return devices ? touch(app, event->down ? TAKT_INPUT_TOUCH : TAKT_INPUT_LIFT, event) : TAKT_OK;
    case TK_EVENT_FINGER_MOVED: return devices ? touch(app, TAKT_INPUT_DRAG, event) : TAKT_OK;
    case TK_EVENT_BUTTON: return devices ? click(app, event) : TAKT_OK;
    case TK_EVENT_POINTER: return devices ? place_pointer(app, event->position) : TAKT_OK;
    case TK_EVENT_APPEARED_UNDER_POINTER: return repeatable ? TAKT_OK : place_pointer(app, event->position);
    case TK_EVENT_WHEEL:
        return devices ? deliver(app, (takt_input_event){.kind = TAKT_INPUT_WHEEL, .position = event->position})
                       : TAKT_OK;
    }
    return TAKT_OK;
}

takt_result tk_app_poll(takt_app *app) {
    if (app->settings.headless) return TAKT_OK;
    // Until the end the screen is the one that was shown, which is what the player aimed at.
    for (tk_window_event event; tk_window_poll(app->display.window, &event);) TK_TRY(handle(app, &event));
    bool resized = tk_display_measure(&app->display);
    return resized && app->has_window_pointer ? place_pointer(app, app->window_pointer) : TAKT_OK;
}
