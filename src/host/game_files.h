// A game's content, read from a folder on disk.
#pragma once

#include <takt/content.h>

/// Hears of each file that is read.
typedef void (*tk_file_observer)(void *context, const char *path, takt_bytes bytes);

/// NULL on failure, as when there is no such folder.
takt_content *tk_game_files_open(const char *folder, tk_file_observer observe, void *context);

/// Whether the game's own folder has a file of that name in any letter case. Reading one whose case differs gives an
/// error that names it, which is better than passing it over in silence.
bool tk_game_files_has(takt_content *content, const char *name);
