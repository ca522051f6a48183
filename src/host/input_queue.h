// Player 1's input on its way to the ticks. Devices deliver it by the frame, and a frame may have no tick or several.
#pragma once

#include <takt/camera.h>
#include <takt/sim.h>

#include "host/input_script.h"

typedef TK_ARRAY(takt_input_event) tk_input_events;

typedef struct tk_input_queue {
    tk_input_events waiting; // from devices, oldest first
    tk_input_events current; // the last tick's
    TK_ARRAY(int32_t) held;  // the keys, and negated the fingers, that are down once all that waits has been seen
    tk_input_script script;
} tk_input_queue;

void tk_input_queue_free(tk_input_queue *queue);

/// Drops what tells nothing new, such as the release of a key that is not held.
takt_result tk_input_queue_add(tk_input_queue *queue, takt_input_event event);

/// Gives the input of the simulation's next tick, which lasts until the next call. `views` place the pointer in the
/// world.
takt_result tk_input_queue_take(tk_input_queue *queue, takt_sim *sim, const takt_views *views, takt_vec2 view_size,
                                takt_tick_input *input);
