/// Running a game's tests, as `takt test` does. docs/testing.md says how to write them.
#pragma once

#include "game.h"

TAKT_BEGIN_DECLS

/// What a test file tells while it runs.
typedef enum takt_test_news {
    TAKT_TEST_NAME,    ///< The name of the next test in the file, from takt_test_list.
    TAKT_TEST_FAILURE, ///< Why it failed: `file:line: message`, and more lines.
    TAKT_TEST_NOTE,    ///< Such as that a reference image was written, or where the replay of a failure is.
} takt_test_news;

/// Settings for takt_test_list and takt_test_run. Zero is the default for every field but `file`.
typedef struct takt_test_desc {
    uint32_t struct_size;     ///< Set by TAKT_DESC.
    int32_t watchdog_seconds; ///< How long a tick, or the test between two ticks, may take. Default: 5.
    const char *game_dir;     ///< Default: ".".
    const takt_hooks *hooks;  ///< Of the game's C code, if it has any.
    const char *file;         ///< From the game's folder, such as "tests/menu.lua".
    const char *replay;       ///< Where a failure leaves a replay, if that repeats the run. Default: nowhere.
    int32_t timeout_seconds;  ///< How long the whole test may take. Default: no limit.
    bool update;              ///< Writes the reference images that are missing or differ, and passes them.
    uint8_t reserved[3];      ///< Zero.
    void *context;            ///< Passed to `tell`.
    /// Hears the news. The text lasts until it returns.
    void (*tell)(void *context, takt_test_news news, const char *text);
} takt_test_desc;

/// Tells the names of a file's tests in order. Fails if the file does, or declares none.
TAKT_API takt_result takt_test_list(const takt_test_desc *desc);

/// Runs a file's test of that number, from 1, in a fresh simulation. What it prints goes to standard output. A crash or
/// a hang in C code ends the process, so a runner gives each test one of its own.
TAKT_API takt_result takt_test_run(const takt_test_desc *desc, int32_t number);

TAKT_END_DECLS
