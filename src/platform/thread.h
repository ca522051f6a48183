// A background thread that does a small job at a steady rate, or whenever it is woken.
#pragma once

#include <stdint.h>

typedef struct tk_thread tk_thread;

/// Calls `job` on a new thread after each `period` nanoseconds. The thread takes no signals. NULL on failure.
tk_thread *tk_thread_repeat(int64_t period, void (*job)(void *context), void *context);

/// Makes a thread that calls `job` after each tk_thread_wake, at the latest when it is stopped. NULL on failure.
tk_thread *tk_thread_serve(void (*job)(tk_thread *thread, void *context), void *context);
void tk_thread_wake(tk_thread *thread);

/// A lock for what a serving thread shares with others. NULL is ignored.
void tk_thread_lock(tk_thread *thread);
void tk_thread_unlock(tk_thread *thread);

/// Wakes the thread, waits for it to end and frees it. NULL is ignored.
void tk_thread_stop(tk_thread *thread);
