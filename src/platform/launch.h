// What a shipped game needs because it may have been started with no terminal.
#pragma once

#include "platform/files.h"

/// The full path of this program's own file.
takt_result tk_launch_program(tk_os_path *path);

/// Whether standard error goes to a terminal.
bool tk_launch_has_terminal(void);

/// Copies standard output and standard error to a file as well. Zero is none.
typedef struct tk_log {
    intptr_t copier, output, errors;
} tk_log;

/// Starts the file afresh, and again whenever it reaches 8 MB. Where that cannot be done,
/// the program goes on without a log.
void tk_log_open(tk_log *log, const char *path);

/// Returns once all that was written is in the file.
void tk_log_close(tk_log *log);
