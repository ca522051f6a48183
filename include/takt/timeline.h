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

/// What the user did to the window.
typedef enum takt_tool_input_kind {
    TAKT_TOOL_PRESS = 1, ///< `key` went down. A mouse button has a `position`.
    TAKT_TOOL_REPEAT,    ///< `key` is still held, and the keyboard repeats it.
    TAKT_TOOL_RELEASE,   ///< `key` went up.
    TAKT_TOOL_TEXT,      ///< `text` was typed; see takt_app_set_typing.
    TAKT_TOOL_POINTER,   ///< The pointer moved to `position`.
    TAKT_TOOL_WHEEL,     ///< The wheel turned by `position` notches.
    TAKT_TOOL_RESET,     ///< Focus was lost.
} takt_tool_input_kind;

/// What a tool's on_input receives.
typedef struct takt_tool_input {
    takt_tool_input_kind kind;
    int32_t key;        ///< From takt_key_find.
    takt_vec2 position; ///< In window pixels.
    const char *text;   ///< UTF-8, which lasts for the call.
} takt_tool_input;

/// The application holds one notice of each kind.
typedef enum takt_notice_kind {
    TAKT_NOTICE_NEWS,  ///< It lasts three seconds.
    TAKT_NOTICE_ERROR, ///< It lasts until it is replaced or taken away.
} takt_notice_kind;

/// What a line of Lua did.
typedef enum takt_evaluation_outcome {
    TAKT_EVALUATION_LOOKED,  ///< The state and the recording are untouched.
    TAKT_EVALUATION_CHANGED, ///< The game goes on changed, as after takt_app_note_edit.
    TAKT_EVALUATION_UNDONE,  ///< Its change was undone, since a replay is played or the game has failed.
    TAKT_EVALUATION_FAILED,  ///< All that it did was undone.
} takt_evaluation_outcome;

/// What takt_app_evaluate gives.
typedef struct takt_evaluation {
    takt_evaluation_outcome outcome;
    const char *text; ///< What the line printed, then its results or its error. It lasts until the next line.
} takt_evaluation;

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
    /// For the window's input, newest tool first, also while a failure is shown. True keeps it from the older tools and
    /// the game. Releases, moves and resets reach them all the same, so that nothing stays held.
    bool (*on_input)(takt_app *app, void *data, const takt_tool_input *input);
    /// Draws on the window, over the game or its failure, with the GL context current. Screenshots leave it out.
    void (*on_draw)(takt_app *app, void *data, const takt_screen *screen);
} takt_tool_desc;

/// Adds code that runs beside the game and is no part of it.
TAKT_API takt_result takt_app_add_tool(takt_app *app, const takt_tool_desc *desc);

/// Hands input to the tools as the window does, and gives whether one took it. The game does not get it.
TAKT_API bool takt_app_offer_input(takt_app *app, const takt_tool_input *input);

/// While on, tools also get the text that keys type in the user's layout, and an input method may take keys.
TAKT_API void takt_app_set_typing(takt_app *app, bool typing);

/// Window pixels for each of the display's points: 2 on many high-DPI displays.
TAKT_API float takt_app_density(takt_app *app);

/// Copies a text for the user, which `takt run` shows over the game. NULL takes it away.
TAKT_API void takt_app_set_notice(takt_app *app, takt_notice_kind kind, const char *text);

/// For the tool that shows notices: the present one, which lasts until the next is set, or NULL.
TAKT_API const char *takt_app_notice(takt_app *app, takt_notice_kind kind);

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

/// Runs a console's line on the game, as takt_lua_evaluate does, under the watchdog.
TAKT_API takt_evaluation takt_app_evaluate(takt_app *app, const char *line);

/// Calls `change` between takt_sim_begin_reload and takt_sim_end_reload, under the watchdog, and then notes the edit as
/// `what`. If it fails, or fails the game, this gives its error and the run is as it was.
TAKT_API takt_result takt_app_reload(takt_app *app, const char *what, takt_result (*change)(takt_sim *sim, void *data),
                                     void *data);

/// Starts the game afresh from its content and `hooks`, or the same hooks if that is NULL, and repeats all the input.
/// takt_app_sim then gives a new simulation, at the present tick, or at the last after a failure. If the new game fails
/// on the way, the old one, its input and its recording stay as they were.
TAKT_API takt_result takt_app_restart(takt_app *app, const takt_hooks *hooks);

/// Queues a message to the modules, as input of the next tick that the devices steer.
TAKT_API takt_result takt_app_send_message(takt_app *app, takt_message message);

/// Writes a replay of the run so far. A file that was there stays whole if this fails.
TAKT_API takt_result takt_app_write_replay(takt_app *app, const char *path);

TAKT_END_DECLS
