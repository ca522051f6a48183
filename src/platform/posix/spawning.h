// What starting a process takes, and macOS spells differently.
#pragma once

#include <fcntl.h>
#include <stdbool.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#endif

/// Makes a pipe whose ends a child does not inherit.
static inline bool tk_pipe_open(int ends[2]) {
#ifdef __APPLE__
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
    return pipe2(ends, O_CLOEXEC) == 0;
#endif
}
