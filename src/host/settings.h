// An application's settings, from the weakest source to the strongest: defaults, game.toml, the descriptor and the
// command line. A zero field is one that no source has set yet.
#pragma once

#include <takt/app.h>
#include <takt/content.h>
#include <takt/data.h>

#include "base/array.h"

enum {
    TK_MAX_SIDE = 16384, // of a window or canvas
    TK_MAX_TICK_RATE = 1000,
    TK_MAX_WATCHDOG_SECONDS = 86400,
};

typedef TK_ARRAY(const char *) tk_arguments;

/// Applies `desc->argv` to `desc`, and appends what is not the engine's to `arguments`. Texts point into argv.
takt_result tk_command_line_apply(takt_app_desc *desc, tk_arguments *arguments);

/// Fills the fields of `desc` that are zero from a game.toml. Texts point into `root`.
takt_result tk_game_toml_apply(takt_app_desc *desc, const takt_data *root);

/// Refuses a descriptor's values that are out of range.
takt_result tk_settings_check(const takt_app_desc *desc);

/// Fills what is still zero from the game's game.toml and the defaults, and makes `desc` own copies of its texts.
/// After a failure it owns none.
takt_result tk_settings_complete(takt_app_desc *desc, takt_content *content);

/// Frees the texts of completed settings.
void tk_settings_free(takt_app_desc *desc);
