// What a game may learn of the world outside, and do to it.
#pragma once

#include <takt/app.h>

#include "base/text.h"

/// Whether a question is put anew in each tick. Any other is answered once in a run.
bool tk_outside_may_change(const char *question);

/// Appends the answer, and is false if there is none.
bool tk_outside_answer(takt_app *app, const char *question, tk_text *answer);

void tk_outside_carry_out(takt_app *app, takt_message message);
