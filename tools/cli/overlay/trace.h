// A trace in Chrome's JSON format, which Perfetto and chrome://tracing open.
#pragma once

#include <takt/profile.h>

#include "base/text.h"

enum {
    TK_MAX_TRACE_MB = 256
};

typedef struct tk_trace {
    tk_text json;
    int64_t began;
    bool is_on, is_full;
} tk_trace;

/// Times are in nanoseconds of the platform's clock.
typedef struct tk_trace_span {
    takt_span_kind kind;
    const char *name;
    int64_t began, ended;
    int64_t tick; // of a TAKT_SPAN_TICK
} tk_trace_span;

/// Fails unless a trace can be written to `path` without loss.
takt_result tk_trace_check_path(const char *path);

void tk_trace_start(tk_trace *trace);
void tk_trace_add(tk_trace *trace, tk_trace_span span);

/// Ends the trace, also if it cannot be written.
takt_result tk_trace_finish(tk_trace *trace, const char *path);
