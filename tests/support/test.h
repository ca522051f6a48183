// What every test program includes.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <takt/core.h>

/// Starts a test that needs no fixture.
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_ok(call)                                                                                                \
    do {                                                                                                               \
        if ((call) != TAKT_OK) fail_msg("%s failed: %s", #call, takt_error_message());                                 \
    } while (0)

#define assert_contains(text, part)                                                                                    \
    do {                                                                                                               \
        const char *whole_ = (text);                                                                                   \
        if (!strstr(whole_, part)) fail_msg("\"%s\" lacks \"%s\"", whole_, part);                                      \
    } while (0)

/// The call fails, with a message that holds `part`.
#define assert_refused(call, part)                                                                                     \
    do {                                                                                                               \
        takt_error_clear();                                                                                            \
        assert_int_not_equal((call), TAKT_OK);                                                                         \
        assert_contains(takt_error_message(), part);                                                                   \
    } while (0)
