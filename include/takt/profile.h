/// Measuring where time goes. A simulation reads no clock: it tells a profiler what it begins and ends.
#pragma once

#include "app.h"

TAKT_BEGIN_DECLS

/// What a stretch of time is spent on.
typedef enum takt_span_kind {
    TAKT_SPAN_FRAME,    ///< An application's frame, without the wait for the next.
    TAKT_SPAN_TICK,     ///< A tick, with the application's recording of it.
    TAKT_SPAN_DRAW,     ///< Drawing the game.
    TAKT_SPAN_PHASE,    ///< A step of the engine's own.
    TAKT_SPAN_SYSTEM,   ///< One system.
    TAKT_SPAN_BEHAVIOR, ///< All instances of one behavior.
    TAKT_SPAN_HOOK,     ///< A hook of the game or of its scenes.
} takt_span_kind;

/// Hears of spans, which nest. It needs both callbacks, and they must leave the simulation alone.
typedef struct takt_profiler {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    void *data;           ///< Passed to the callbacks.
    /// `name` lasts for the call.
    void (*begin)(void *data, takt_span_kind kind, const char *name);
    /// Ends the innermost span.
    void (*end)(void *data);
} takt_profiler;

/// Copies a profiler, between ticks and frames; NULL takes it away. It is no part of the state.
TAKT_API takt_result takt_sim_set_profiler(takt_sim *sim, const takt_profiler *profiler);

/// As takt_sim_set_profiler, with the application's own spans, and across restarts. A profiler that is replaced in the
/// middle of a frame still hears of that frame's end.
TAKT_API takt_result takt_app_set_profiler(takt_app *app, const takt_profiler *profiler);

TAKT_END_DECLS
