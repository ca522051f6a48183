// What the application's tests share: a folder for a game's files, and an application that the teardown frees.
#pragma once

#include <takt/takt.h>

#include "platform/files.h"
#include "support/test.h"

#define APP_TEST(name) cmocka_unit_test_setup_teardown(name, set_up_folder, tear_down_folder)

/// Makes the test's application, and fails the test if that fails.
#define OPEN_APP(...) open_app(TAKT_DESC(takt_app_desc, __VA_ARGS__))

/// No application can be made from this descriptor, and the message holds `part`.
#define assert_no_app(part, ...)                                                                                       \
    do {                                                                                                               \
        assert_null(takt_app_create(TAKT_DESC(takt_app_desc, __VA_ARGS__)));                                           \
        assert_contains(takt_error_message(), part);                                                                   \
    } while (0)

/// What the game's hooks have noted with `note` since the last check.
#define assert_notes(expected) assert_string_equal(take_notes(), expected)

/// Makes an empty folder, named "my game é", the current one.
int set_up_folder(void **state);
int tear_down_folder(void **state);

void write_file(const char *path, const char *text);

/// Frees the application that was opened before.
takt_app *open_app(const takt_app_desc *desc);
void close_app(void);

void run_frames(takt_app *app, int count, double seconds);
int64_t tick_of(takt_app *app);
void send_key(takt_app *app, const char *key, bool down);
void send_pointer(takt_app *app, float x, float y);

/// Notes are joined with spaces.
void note(const char *format, ...) TAKT_PRINTF(1);
const char *take_notes(void);
