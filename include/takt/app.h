/// The application: a window, a clock and a game's files around a simulation.
#pragma once

#include "renderer.h"
#include "sim.h"

TAKT_BEGIN_DECLS

/// A game with its window and loop. Use it from the thread that made it; a process has one window at a time.
typedef struct takt_app takt_app;

/// Settings for takt_app_create. A field that is zero takes its value from game.toml, or else has its default.
/// The command line overrides all of them.
typedef struct takt_app_desc {
    uint32_t struct_size;             ///< Set by TAKT_DESC.
    int32_t tick_rate;                ///< Ticks a second, from 1 to 1000. Default: 60.
    const char *window_title;         ///< Default: the game's name, which by default is its folder's.
    const takt_renderer *renderer;    ///< Replaces the GL renderer. Copied; takt_app_destroy calls its `destroy`.
    int32_t window_width;             ///< Default: 1280. A window can always be resized.
    int32_t window_height;            ///< Default: 720.
    int32_t canvas_width;             ///< Default: it follows the window's.
    int32_t canvas_height;            ///< Default: it follows the window's.
    takt_canvas_scale canvas_scale;   ///< Default: smooth.
    takt_ui_resolution ui_resolution; ///< Default: the canvas's.
    bool maximized;                   ///< Opens the window maximized.
    bool no_vsync;                    ///< Paces frames by the clock alone.
    bool headless;                    ///< No window and no drawing, but for a capture or screenshot.
    bool offscreen;                   ///< Draws every frame, but shows no window and needs no display.
    bool has_seed;                    ///< Makes a `seed` of 0 count.
    bool print_hash;                  ///< takt_app_run ends by printing `hash TICK HEX`.
    bool files_only;                  ///< For tools: game.toml and main.lua are left alone.
    bool isolated;                    ///< Saves stay in memory, and the date is fixed. So with `ticks` or `replay`.
    int64_t seed;                     ///< Default: random, or 0 with `ticks`.
    int64_t ticks;                    ///< Stops after this tick, and makes the run repeatable. Default: no limit.
    const char *input_script;         ///< The path of an input script to play.
    const char *screenshot;           ///< Where takt_app_run writes the last picture of the canvas, as a PNG.
    takt_hooks hooks;                 ///< The game's hooks, as for TAKT_CARTRIDGE.
    void *reserved_hooks[19];         ///< Zero: room for takt_hooks to grow into.
    const char *game_dir;             ///< The game's folder or cartridge, whose main.lua runs.
                                      ///< Default: ".", with no script. A cartridge's C code is not loaded.
    int32_t watchdog_seconds;         ///< How long a tick, frame or load may take; negative is forever. Default: 5.
    int32_t argc;                     ///< The length of `argv`.
    char *const *argv;                ///< As main got it. The options of `takt run` apply; the rest is the game's.
    void *context;                    ///< The program's own, for takt_app_context.
    const char *record;               ///< Where to write a replay as the game runs.
    const char *replay;               ///< A replay to play, with its seed and arguments, in place of the devices.
    int32_t snapshot_interval;        ///< Ticks between snapshots for takt_app_seek, or more where memory demands it.
                                      ///< Default: it takes none.
    uint32_t reserved_end;            ///< Zero.
    const char *id;                   ///< Names the folder of the saves. Default: the game's name.
    const char *icon;                 ///< The window's icon: a PNG or JPEG among the game's files. Default: none.
} takt_app_desc;

/// The canvas's pixels: RGBA with straight alpha, top row first.
typedef struct takt_capture {
    int32_t width, height;
    const uint8_t *pixels; ///< NULL after a failure.
} takt_capture;

/// Checks a command line as `takt run` does, without using it: `[GAME] [OPTIONS] [-- ARGS]` after the program's name.
/// Sets `*game` to GAME's index in `argv`, or to 0 if there is none. Fails on an unknown option or a wrong value.
TAKT_API takt_result takt_app_check_command_line(int32_t argc, char *const *argv, int32_t *game);

/// Reads the settings and makes the simulation. None of the game's code runs yet, and no window opens.
/// `desc` may be NULL, and its texts are copied. Gives NULL on failure.
TAKT_API takt_app *takt_app_create(const takt_app_desc *desc);

/// Stops the game, closes the window and frees everything. NULL is ignored.
TAKT_API void takt_app_destroy(takt_app *app);

/// Runs a plugin now, so that the game's own code can use what it registers.
TAKT_API takt_result takt_app_add_plugin(takt_app *app, takt_plugin plugin);

/// Runs the game until it quits, fails or reaches its last tick, its window is closed, or the process gets SIGINT or
/// SIGTERM. A failure is also written to standard error, and shown in the window until that is closed.
TAKT_API takt_result takt_app_run(takt_app *app);

/// Opens the window, registers the hooks, loads main.lua and calls on_start, if that has not happened yet.
TAKT_API takt_result takt_app_start(takt_app *app);

/// For a loop of one's own: takes input, runs the ticks that fall due in `seconds` more (at most 0.1), and draws.
/// It starts the game if need be, and never sleeps.
TAKT_API takt_result takt_app_frame(takt_app *app, double seconds);

/// Calls a loop of one's own under the care of takt_app_run: a hang in C ends the process, and that or a crash is
/// reported with a replay. Gives what `loop` gives.
TAKT_API takt_result takt_app_run_loop(takt_app *app, takt_result (*loop)(takt_app *app, void *context), void *context);

/// Calls on_stop, once, if the game was started and has not failed.
TAKT_API takt_result takt_app_stop(takt_app *app);

/// False once the game has stopped, quit, failed or reached its last tick, or its window was closed.
TAKT_API bool takt_app_running(takt_app *app);

/// The game's simulation, which lasts as long as the application.
TAKT_API takt_sim *takt_app_sim(takt_app *app);

/// The application that runs a simulation, or NULL. What a game learns through it is not part of its state.
TAKT_API takt_app *takt_app_of(takt_sim *sim);

/// The descriptor's `context`.
TAKT_API void *takt_app_context(takt_app *app);

/// The settings in force, with game.toml, the command line and the defaults applied.
TAKT_API const takt_app_desc *takt_app_settings(takt_app *app);

/// Stops or resumes the ticks. Drawing goes on, time is not made up afterwards, and presses meanwhile are dropped.
TAKT_API void takt_app_set_paused(takt_app *app, bool paused);

/// Whether ticks stand still, by takt_app_set_paused or because the application is suspended.
TAKT_API bool takt_app_paused(takt_app *app);

/// Suspends as minimizing the window does: a pause that also releases all that is held.
TAKT_API void takt_app_set_suspended(takt_app *app, bool suspended);

/// Makes the clock run faster or slower, from 1/64 to 64. The game cannot tell: its ticks only come at another rate.
TAKT_API takt_result takt_app_set_speed(takt_app *app, double speed);

/// Queues a key, button, pointer, finger, wheel or reset event of player 1 for the next tick, as if a device had sent
/// it. A pointer's position is in canvas pixels; the application works out `world`.
TAKT_API takt_result takt_app_send_input(takt_app *app, const takt_input_event *event);

/// Draws the game as the last tick left it, headless too, and gives the canvas's pixels.
/// They last until the next call.
TAKT_API takt_capture takt_app_capture(takt_app *app);

/// Writes what takt_app_capture gives as a PNG. A file that was there stays whole if this fails.
TAKT_API takt_result takt_app_screenshot(takt_app *app, const char *path);

/// The work of the last frame or capture. Zeros before the first, or if the renderer does not count it.
TAKT_API takt_render_stats takt_app_render_stats(takt_app *app);

/// For a renderer of one's own: finds a function of the window's GL context, which is current in its callbacks.
/// A headless application opens no window for such a renderer.
TAKT_API void *takt_app_gl_function(const char *name);

TAKT_END_DECLS
