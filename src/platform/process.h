// This process, and others that it runs.
#pragma once

#include "base/text.h"

/// Runs a program from the PATH in `folder`, with no shell, and waits for it. `arguments` ends with NULL. All that it
/// prints goes to standard error, or its first 64 KB to `output` if that is not NULL.
/// Fails only if it cannot be started; `*succeeded` tells how it ended.
takt_result tk_process_run(const char *folder, const char *const *arguments, tk_text *output, bool *succeeded);

/// From now on, what this process writes to standard output goes nowhere.
void tk_process_discard_output(void);

/// Makes the libraries that are loaded later lie elsewhere than they would have, where the system allows it.
void tk_process_shift_libraries(void);

/// An environment variable, or NULL if it is unset or empty.
const char *tk_process_variable(const char *name);

int32_t tk_process_id(void);

/// Ends this process at once, from any thread, without running exit handlers.
_Noreturn void tk_process_abandon(int status);
