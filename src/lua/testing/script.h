// A game's test, as a coroutine in the game's own Lua. It runs between ticks, and stops whenever it needs the host.
#pragma once

#include <takt/input.h>

#include "base/text.h"

typedef enum tk_test_need {
    TK_TEST_NOTHING, // it has ended
    TK_TEST_TICKS,
    TK_TEST_SCREEN,
} tk_test_need;

/// How the screen is to be compared with a reference.
typedef struct tk_screen_check {
    int32_t x, y, width, height; // a width of 0 is the whole canvas
    int32_t color;               // by how much of 255 a channel may differ
    int32_t shift;               // by how many pixels an edge may move
    int32_t pixels;              // how many may differ all the same
} tk_screen_check;

typedef TK_ARRAY(char *) tk_test_texts;

/// All that a test and its host tell each other. It is outside state.
typedef struct tk_test_script {
    tk_test_texts names; // of the file's tests

    bool needs_own_start; // the chosen test has options
    int64_t seed;
    tk_test_texts arguments;
    tk_text input; // an input script's path in the game's folder, or empty

    tk_test_need need;
    tk_text place;                     // "file:line" of the call that needs it
    TK_ARRAY(takt_input_event) events; // for the next tick
    int64_t ticks;
    tk_text screen_name;
    tk_screen_check screen;

    tk_text printed; // by the game so far
    bool has_quit;
} tk_test_script;

// Each of these fails the game with the script's error.

/// Runs a test file, which declares its tests. The script must stay where it is while the simulation lives.
void tk_test_script_load(takt_sim *sim, tk_test_script *script, const char *name, takt_bytes source);
/// Reads the options of the test of that number, and writes the saves that it wants to find.
void tk_test_script_prepare(takt_sim *sim, int32_t number);
/// Runs that test up to its next need. `refusal` is NULL, or why the last need was not met, which it raises.
void tk_test_script_resume(takt_sim *sim, int32_t number, const char *refusal);

void tk_test_script_free(tk_test_script *script);
