// Opening a game's folder as an application, with its C code built and loaded.
#pragma once

#include <takt/app.h>

#include "cartridge.h"
#include "overlay/overlay.h"
#include "platform/files.h"

typedef struct tk_game {
    takt_app *app;
    tk_cartridge cartridge;
    TK_ARRAY(tk_library *) retired; // earlier builds stay loaded, as the game may point at one of their constants
} tk_game;

/// Fails, with what to do, unless this is a folder.
takt_result tk_game_check_folder(const char *folder);

/// As that, but a cartridge will do too.
takt_result tk_game_check_path(const char *game);

/// Opens `desc.game_dir`, and fills in the hooks. After a failure there is nothing to close.
takt_result tk_game_open(tk_game *game, takt_app_desc desc);
void tk_game_close(tk_game *game);

/// Runs an open game under the overlay, closes it, and gives the exit status. `trace` is a path, or NULL.
int tk_game_play(tk_game *game, const char *trace);
