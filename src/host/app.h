// The application's parts, for the files that make it (app.c), feed it (events.c) and run it (frame.c, run.c).
#pragma once

#include <takt/profile.h>
#include <takt/timeline.h>

#include "host/display.h"
#include "host/history.h"
#include "host/input_queue.h"
#include "host/outside.h"
#include "host/watchdog.h"

struct takt_app {
    takt_app_desc settings;
    takt_content *content;
    takt_sim *sim;
    tk_display display;
    tk_input_queue input;
    tk_watchdog watchdog;
    tk_history history;
    tk_outside outside;
    TK_ARRAY(takt_plugin) plugins; // for a restart to run again
    TK_ARRAY(takt_tool_desc) tools;
    takt_profiler profiler;
    tk_text news, error_notice, evaluated;
    int64_t news_end;
    tk_map warnings;      // those that were given, by their text
    tk_text *printed;     // takes the game's output in place of standard output, if it is set
    const char *log_path; // for the error screen to name, if the output is kept in a file
    double speed;

    // Real time that no tick has covered yet, in nanoseconds times the tick rate. A tick is worth exactly TK_SECOND
    // of it, so nothing is lost to rounding. It is less than that between frames.
    int64_t time_due;
    takt_vec2 window_pointer; // where the device last was, if it has a place
    bool has_window_pointer;
    bool started, stopped, closed;
    bool paused, suspended, minimized;
};

/// Takes the window's events. Those of the player's devices go to the input queue.
takt_result tk_app_poll(takt_app *app);

/// Makes a simulation as the run's first was made.
takt_sim *tk_app_create_sim(takt_app *app);

/// Registers the hooks, loads main.lua and calls on_start.
takt_result tk_app_load_game(takt_app *app, const takt_hooks *hooks);

/// Runs one tick, with input from the history or else from the devices.
takt_result tk_app_tick(takt_app *app);

void tk_app_run_tools(takt_app *app);
void tk_app_draw_tools(takt_app *app);

/// Whether a tool takes the event.
bool tk_app_offer_event(takt_app *app, const tk_window_event *event);

/// Whether somebody can see the game and steer it, so that it waits for them at a failure or a replay's end.
bool tk_app_attended(const takt_app *app);

/// Runs the ticks that fall due in `elapsed` more nanoseconds, and draws.
takt_result tk_app_advance(takt_app *app, int64_t elapsed);

/// Brackets a stretch in which the game's code runs. It fails if that code is the caller; `doing` is a literal.
takt_result tk_app_enter_game(takt_app *app, const char *doing);

/// Also writes what the game printed. Gives `result`, or the game's failure if there is one.
takt_result tk_app_leave_game(takt_app *app, takt_result result);
