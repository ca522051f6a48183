// An input script: one event a line, after the tick that sees it.
#pragma once

#include <takt/input.h>

#include "base/array.h"

typedef struct tk_scripted_event {
    int64_t tick;
    takt_input_event event;
} tk_scripted_event;

/// By tick, and within a tick in the order of the file.
typedef TK_ARRAY(tk_scripted_event) tk_input_script;

takt_result tk_input_script_load(tk_input_script *script, const char *path);

/// The index of the first event of `tick` or of a later one.
int32_t tk_input_script_seek(const tk_input_script *script, int64_t tick);
