// The debug overlay of `takt run` and `takt replay`: a simulation of its own, drawn over the game.
#pragma once

#include <takt/timeline.h>

/// Ticks between the snapshots that the overlay seeks through.
enum {
    TK_OVERLAY_SNAPSHOT_INTERVAL = 15
};

typedef struct tk_overlay tk_overlay;

/// Adds it as a tool, which the application frees. It makes its simulation and renderer when it first shows something.
/// `trace`, unless NULL, is where tk_overlay_finish writes a trace from now on. Gives NULL on failure.
tk_overlay *tk_overlay_add(takt_app *app, const char *trace);

/// Writes the trace that is being taken, if there is one.
takt_result tk_overlay_finish(tk_overlay *overlay);
