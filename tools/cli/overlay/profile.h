// The overlay's profiler: the times of the last frames, mean times by span, and a trace.
#pragma once

#include "base/map.h"
#include "trace.h"

enum {
    TK_PROFILE_FRAMES = 138,
    TK_PROFILE_DEPTH = 8,
};

/// All spans of one name within one parent. Ticks and drawing have no parent, wherever they happen.
typedef struct tk_profile_node {
    const char *name;
    takt_span_kind kind;
    int32_t parent, root; // indices; the parent of a root is -1
    int64_t total, calls; // since the means were last worked out
    float mean;           // milliseconds for each call of the root
    bool is_current;      // whether it ran in the stretch that the means are of
} tk_profile_node;

/// In milliseconds.
typedef struct tk_frame_times {
    float frame, ticks, draw;
} tk_frame_times;

typedef struct tk_profile {
    takt_app *app;
    TK_ARRAY(tk_profile_node) nodes; // a parent comes before its children
    tk_map node_by_key;              // its index + 1
    struct {
        int32_t node;
        int64_t began;
    } open[TK_PROFILE_DEPTH];
    int32_t depth;

    tk_frame_times frames[TK_PROFILE_FRAMES], under_way; // a ring, whose oldest is at `next_frame`
    int32_t next_frame, frames_in_stretch;
    int64_t frame_began, stretch_began;
    float mean_frame;
    tk_trace trace;
} tk_profile;

/// While off, the application has no profiler, and so reads no clock for one.
void tk_profile_switch(tk_profile *profile, bool on);
void tk_profile_free(tk_profile *profile);
