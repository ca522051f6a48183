// What a game may learn of the world outside, and do to it. An isolated run learns nothing but its prepared saves.
#pragma once

#include <takt/app.h>

#include "host/save_queue.h"

typedef struct tk_outside {
    tk_save_queue saves;
    tk_slot_notes prepared; // what an isolated run was sent before its start
} tk_outside;

void tk_outside_open(takt_app *app);
/// Waits for the saves. Fails if one was not written, and the game can no longer hear of it.
takt_result tk_outside_finish(takt_app *app);
void tk_outside_close(takt_app *app);

/// Whether a question is put anew in each tick. Any other is answered once in a run.
bool tk_outside_may_change(const char *question);

/// Appends the answer, and is false if there is none.
bool tk_outside_answer(takt_app *app, const char *question, tk_text *answer);

void tk_outside_carry_out(takt_app *app, takt_message message);

/// Turns the saves that have failed into messages for the next tick.
void tk_outside_poll(takt_app *app);
