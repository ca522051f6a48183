// The timeline bar: pausing, stepping, speed and seeking, for a live run and for a replay.
#pragma once

#include <takt/timeline.h>

#include "paint.h"

#define TK_TRANSPORT_HEIGHT 62.0F

typedef struct tk_transport {
    takt_app *app;
    tk_box box;      // where the bar is
    int32_t octaves; // the speed is two to this power
    int64_t target;  // the tick that is being sought, or -1
    int64_t reached; // the furthest tick that has run, up to which there are snapshots
    bool is_dragging;
} tk_transport;

/// Pauses or resumes. A live run that resumes in its past takes over from there, and a replay at its end starts again.
void tk_transport_toggle(tk_transport *bar);

/// Lets a live run go on at its own speed, as when the bar is hidden.
void tk_transport_release(tk_transport *bar);

// Each gives whether the input was the bar's.
bool tk_transport_key(tk_transport *bar, const char *key, bool shift);
bool tk_transport_click(tk_transport *bar, takt_vec2 point);
void tk_transport_drag(tk_transport *bar, takt_vec2 point);

/// Once a frame: moves toward the tick that is sought.
void tk_transport_update(tk_transport *bar);

/// While the user types, the hints leave out the keys that the console has.
void tk_transport_draw(const tk_transport *bar, const tk_paint *paint, bool is_typing);
