// For a program that CMake's takt_add_game builds.
#pragma once

#include <takt/core.h>

TAKT_BEGIN_DECLS

/// Writes the path of the folder that holds the game's files, for takt_app_desc's `game_dir`: games/NAME beside the
/// program NAME. Fails if that folder is missing, or if its path does not fit in `size` bytes.
takt_result takt_game_folder(char *path, size_t size);

TAKT_END_DECLS
