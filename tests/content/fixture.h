// Games made of files in memory, and the data sets on disk.
#pragma once

#include <takt/assets.h>
#include <takt/sim.h>

#include "base/text.h"
#include "support/test.h"

#define SHARED_DATA TAKT_SOURCE_DIR "/../shared/data"

/// A simulation whose files are the arguments, each a takt_memory_file in braces.
#define GAME(...)                                                                                                      \
    game_of((const takt_memory_file[]){__VA_ARGS__},                                                                   \
            (int32_t)(sizeof((const takt_memory_file[]){__VA_ARGS__}) / sizeof(takt_memory_file)))

/// The expression sets an error whose message holds `part`.
#define assert_error(expression, part)                                                                                 \
    do {                                                                                                               \
        takt_error_clear();                                                                                            \
        (void)(expression);                                                                                            \
        assert_int_not_equal(takt_error_code(), TAKT_OK);                                                              \
        assert_contains(takt_error_message(), part);                                                                   \
        takt_error_clear();                                                                                            \
    } while (0)

#define assert_vec2(vector, wanted_x, wanted_y)                                                                        \
    do {                                                                                                               \
        takt_vec2 vector_ = (vector);                                                                                  \
        assert_float_equal(vector_.x, wanted_x, 1e-4);                                                                 \
        assert_float_equal(vector_.y, wanted_y, 1e-4);                                                                 \
    } while (0)

takt_sim *game_of(const takt_memory_file *files, int32_t count);

/// A simulation whose files are a real folder's. Skips the test if there is no such folder.
takt_sim *game_in(const char *folder);

/// Frees a simulation and its content.
void end_game(takt_sim *sim);

/// Fails the test unless the asset loads.
takt_asset load(takt_sim *sim, const char *path);

/// A PNG file whose pixel at x, y is {x, y, 0, 255}. The caller frees it with tk_array_free.
tk_text gradient_png(int32_t width, int32_t height);

/// A TrueType font of 1000 units to the em. "A" is a square of 600, "B" two overlapping bars that make a cross, "C" a
/// part that is "A" moved right by 100, and "D" a part that is itself. Each is 800 wide, and "AB" is kerned by -100.
tk_text tiny_truetype(void);

/// A CFF font whose "A" is a square of 100 drawn by a subroutine, and whose "B" makes billions of calls.
tk_text tiny_cff(void);
