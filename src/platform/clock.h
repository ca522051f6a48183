// Real time, in nanoseconds from some fixed moment.
#pragma once

#include <stdint.h>

#define TK_SECOND INT64_C(1000000000)

int64_t tk_clock_now(void);

/// Returns at once if the moment has passed.
void tk_clock_sleep_until(int64_t moment);

/// Bits that differ from run to run; not for secrets.
uint64_t tk_clock_entropy(void);
