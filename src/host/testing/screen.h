// Comparing the canvas with a reference image.
#pragma once

#include <takt/app.h>

#include "lua/testing/script.h"

/// Compares the canvas with tests/screens/NAME.png in the game's folder. If they differ, it fails and leaves the actual
/// and a difference image in .takt/screens; with `update` it writes the reference instead, and sets `*wrote`.
takt_result tk_screen_compare(takt_app *app, const char *name, tk_screen_check check, bool update, bool *wrote);
