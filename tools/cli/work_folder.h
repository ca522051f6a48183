// Where the command keeps what it makes for a game.
#pragma once

#include "platform/files.h"

/// Makes the folder for what the tools write: the game's .takt, or for a cartridge one among the user's data.
takt_result tk_game_work_folder(const char *game, tk_os_path *folder);
