// A browser's page has one thread, so work that may never end lends it to the jobs that would have had their own.
#pragma once

#include <stdint.h>

#ifdef __EMSCRIPTEN__
/// Runs the jobs of tk_thread_repeat that are due. The platform supplies it.
void tk_lend_time(void);
#endif

/// Counts a small step of such work. With threads it is nothing.
static inline void tk_count_step(uint32_t *steps) { // NOLINT(readability-non-const-parameter): only with threads
#ifdef __EMSCRIPTEN__
    if (__builtin_expect((uint16_t)++ * steps == 0, 0)) tk_lend_time();
#else
    (void)steps;
#endif
}
