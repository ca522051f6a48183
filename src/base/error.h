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

/// What it means that a game's code neither read a failure's message nor cleared it.
typedef enum tk_unheeded {
    TK_UNHEEDED_NONE,
    TK_UNHEEDED_WARNING,
    TK_UNHEEDED_FATAL,
} tk_unheeded;

/// Makes the last failure end the game if it goes unheeded.
void tk_error_must_be_heeded(void);
/// Gives the weightiest such failure since the last call, and among equals the first.
tk_unheeded tk_error_take_unheeded(const char **message);

/// Copies a caller's descriptor into `copy`, with zeros for the fields that an older header lacked. NULL is all zeros.
void tk_read_desc(void *copy, size_t size, const void *desc);
