// A background thread that does a small job at a steady rate.
#pragma once

#include <stdint.h>

typedef struct tk_thread tk_thread;

/// Calls `job` on a new thread after each `period` nanoseconds. The thread takes no signals. NULL on failure.
tk_thread *tk_thread_repeat(int64_t period, void (*job)(void *context), void *context);

/// Wakes the thread, waits for it to end and frees it. NULL is ignored.
void tk_thread_stop(tk_thread *thread);
