// Starting a program.
#pragma once

#include "platform/windows/system.h"

typedef struct tk_spawned {
    HANDLE process;
    HANDLE output; // the reading end of all that it prints
} tk_spawned;

/// `program` is a file, or NULL to look for the first argument on the PATH. Gives the system's error, or 0.
DWORD tk_spawn(tk_spawned *child, const wchar_t *program, const char *folder, const char *const *arguments);

/// Waits for the end, closes the handles and gives the exit status.
DWORD tk_spawn_finish(tk_spawned child);
