// Running this program again as a child, whose crash or hang leaves the parent whole.
#pragma once

#include "base/text.h"

typedef struct tk_child_end {
    int32_t status; // its exit status, if it was not killed
    bool crashed;
    bool timed_out; // and so was killed
} tk_child_end;

/// Runs this executable with `arguments`, which start with its name and end with NULL, for at most `nanoseconds` unless
/// that is 0. Appends its standard output and error to `output`, and past 1 MB only their end.
takt_result tk_child_run(const char *const *arguments, int64_t nanoseconds, tk_text *output, tk_child_end *end);
