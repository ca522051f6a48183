// A line of Lua on the running game, and what that means for its timeline.
#include <takt/lua.h>

#include "base/error.h"
#include "host/app.h"

// A traceback with nothing in it but the line itself says nothing.
static void append_error(tk_text *text, const char *message) {
    const char *traceback = strstr(message, "\nstack traceback:\n  console:1: in main chunk");
    tk_text_append(text, message, traceback ? (size_t)(traceback - message) : strlen(message));
}

takt_evaluation takt_app_evaluate(takt_app *app, const char *line) {
    if (tk_app_enter_game(app, "a line of Lua") != TAKT_OK)
        return (takt_evaluation){TAKT_EVALUATION_FAILED, takt_error_message()};
    bool may_change = !app->settings.replay && !takt_sim_failure(app->sim), changed = false;
    app->history.is_seeking = app->history.is_aside = true;
    takt_result result = takt_lua_evaluate(app->sim, line, may_change, &changed);
    app->history.is_seeking = app->history.is_aside = false;
    tk_watchdog_leave(&app->watchdog);

    tk_text *text = &app->evaluated;
    size_t length = 0;
    const char *output = takt_sim_take_output(app->sim, &length);
    text->count = 0;
    tk_text_append(text, output, length && result == TAKT_OK ? length - 1 : length);
    if (result != TAKT_OK) append_error(text, takt_error_message());
    takt_evaluation evaluation = {TAKT_EVALUATION_LOOKED, text->count ? text->items : ""};
    if (result != TAKT_OK) evaluation.outcome = TAKT_EVALUATION_FAILED;
    if (changed) evaluation.outcome = may_change ? TAKT_EVALUATION_CHANGED : TAKT_EVALUATION_UNDONE;
    if (evaluation.outcome == TAKT_EVALUATION_CHANGED) {
        takt_app_note_edit(app, "the console changed the game");
        tk_history_carry_out(app);
    }
    return evaluation;
}
