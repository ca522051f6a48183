// A game's content, read from a folder or a cartridge on disk.
#pragma once

#include "content/cartridge_file.h"

/// Hears of each file that is read, and of the C files that a cartridge was built from.
typedef void (*tk_file_observer)(void *context, const char *path, uint64_t hash);

/// NULL on failure, as when there is no such folder.
takt_content *tk_game_files_open(const char *game, tk_file_observer observe, void *context);

/// The cartridge behind such content, or NULL for a folder.
const tk_cartridge_file *tk_game_files_cartridge(const takt_content *content);

/// The hash that the observer hears of for a file. False if the game has none of that name.
bool tk_game_files_hash(takt_content *content, const char *path, uint64_t *hash);

/// Whether the game's own folder has a file of that name in any letter case. Reading one whose case differs gives an
/// error that names it, which is better than passing it over in silence.
bool tk_game_files_has(takt_content *content, const char *name);
