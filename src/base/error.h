// Reporting failures: takt_error_set, and the messages that many modules share.
#pragma once

#include <assert.h>
#include <takt/core.h>

#define TK_COUNT(array) ((int32_t)(sizeof(array) / sizeof(array)[0]))
#define TK_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TK_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define TK_COLD __attribute__((cold, noinline))
/// Keeps a general case out of its quick path, which then needs no stack frame.
#define TK_APART __attribute__((noinline))

/// Returns from the calling function if a call failed.
#define TK_TRY(call)                                                                                                   \
    do {                                                                                                               \
        takt_result tried_ = (call);                                                                                   \
        if (TK_UNLIKELY(tried_ != TAKT_OK)) return tried_;                                                             \
    } while (0)

TK_COLD takt_result tk_out_of_memory(void);

/// Copies a caller's descriptor into `copy`, with zeros for the fields that an older header lacked. NULL is all zeros.
void tk_read_desc(void *copy, size_t size, const void *desc);
