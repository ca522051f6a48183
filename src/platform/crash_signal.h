// A last word when the process crashes.
#pragma once

#include <stddef.h>

/// Until tk_crash_signal_release, a crash calls `last_word` once, in a signal handler, and then takes its usual course.
void tk_crash_signal_hold(void (*last_word)(void *context, const char *cause), void *context);
void tk_crash_signal_release(void);

// These are safe in a signal handler.

/// Writes to standard error.
void tk_crash_say(const char *text);
/// Writes to standard output.
void tk_crash_print(const char *bytes, size_t size);
/// Writes the calls that led here to standard error, where the C library can tell them.
void tk_crash_say_stack(void);
