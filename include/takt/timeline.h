/// An application's run as a line in time, for tools: an application keeps all that reached its game, so it can go
/// back, write a replay, or run it all again on new code. None of this may be called from the game's own hooks.
#pragma once

#include "app.h"

TAKT_BEGIN_DECLS

/// Where a run stands. takt_current_frame gives the present tick.
typedef struct takt_timeline {
    int64_t first;    ///< The earliest tick that takt_app_seek reaches.
    int64_t recent;   ///< The earliest that it reaches quickly, from the ring of snapshots.
    int64_t last;     ///< The last tick whose input is known. Up to there, ticks repeat it and the devices wait.
    int64_t diverged; ///< The first tick that was seen to differ from the replay that is played, or -1.
    size_t memory;    ///< Bytes in snapshots.
} takt_timeline;

/// Settings for takt_app_add_tool. Every callback is optional.
typedef struct takt_tool_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    void *data;           ///< Passed to the callbacks.
    /// In every frame before its ticks, also while the game is paused or its failure is shown. A run goes on once a
    /// tool has ended the failure, as takt_app_seek and takt_app_restart do.
    void (*on_frame)(takt_app *app, void *data);
    /// When the application is destroyed, while its simulation and window still exist.
    void (*destroy)(void *data);
} takt_tool_desc;

/// Adds code that runs beside the game and is no part of it.
TAKT_API takt_result takt_app_add_tool(takt_app *app, const takt_tool_desc *desc);

/// Where the run stands.
TAKT_API takt_timeline takt_app_timeline(takt_app *app);

/// Runs one tick, also while paused. It starts the game if need be, and fails at the end of a replay.
TAKT_API takt_result takt_app_step(takt_app *app);

/// Brings the game to the end of a tick from the timeline's first to its last, from a failure too. Going back needs
/// the descriptor's `snapshot_interval`. A tick that has run before prints and saves nothing.
TAKT_API takt_result takt_app_seek(takt_app *app, int64_t tick);

/// Forgets the ticks after the present one, so that the devices steer from here. Fails while a replay is played.
TAKT_API takt_result takt_app_take_over(takt_app *app);

/// Tells that a tool has changed the game by other means than input, as "main.lua was reloaded". That forgets the later
/// ticks and all snapshots, and marks the recording as reproducible only up to here.
TAKT_API void takt_app_note_edit(takt_app *app, const char *what);

/// Starts the game afresh from its content and `hooks`, or the same hooks if that is NULL, and repeats the input up to
/// the present tick, or all that is known after a failure. takt_app_sim then gives a new simulation. If the game cannot
/// start, the old one goes on; if a tick fails, the new one stands there.
TAKT_API takt_result takt_app_restart(takt_app *app, const takt_hooks *hooks);

/// Queues a message to the modules, as input of the next tick that the devices steer.
TAKT_API takt_result takt_app_send_message(takt_app *app, takt_message message);

/// Writes a replay of the run so far. A file that was there stays whole if this fails.
TAKT_API takt_result takt_app_write_replay(takt_app *app, const char *path);

TAKT_END_DECLS
