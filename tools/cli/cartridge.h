// A game's C code, as a shared library in its .takt folder.
#pragma once

#include <takt/game.h>

#include "compiler.h"
#include "content/cartridge_file.h"
#include "platform/symbols.h"

/// All zeros for a game in Lua alone.
typedef struct tk_cartridge {
    tk_library *library;
    tk_symbols symbols;
    takt_hooks hooks;
    tk_sources files; // its C files and headers, from the game's folder
} tk_cartridge;

/// Builds and loads the C code in a game's folder, or loads that of a .takt file. Fails for a folder that holds no
/// game. Close it in either case.
takt_result tk_cartridge_load(const char *folder, tk_cartridge *cartridge);
/// As tk_cartridge_load, on any thread, while an earlier build is loaded. It appends what the compiler says to
/// `messages`.
takt_result tk_cartridge_load_again(const char *folder, tk_cartridge *cartridge, tk_text *messages);
void tk_cartridge_close(tk_cartridge *cartridge);

/// Lists a game's C files in `sources`, which borrows from `files`, where its headers are too. Both stay empty for a
/// game in Lua. Fails for a folder that holds no game.
takt_result tk_cartridge_find_sources(const char *folder, tk_sources *sources, tk_sources *files);

/// Whether CMake builds in the folder at `path` below `root`.
bool tk_is_cmake_build(const char *root, const char *path);

/// Opens a .takt file without verifying it. NULL on failure.
tk_cartridge_file *tk_cartridge_read_file(const char *path);
