// The API's declarations in a game's .takt folder, for the author's editor and for the compiler.
#pragma once

#include <takt/core.h>

/// Whether a file in a folder holds exactly these bytes.
bool tk_has_bytes(const char *folder, const char *name, const void *bytes, size_t size);

/// Brings .takt/include up to date.
takt_result tk_write_c_headers(const char *game_folder);

/// Brings .takt/lua up to date.
takt_result tk_write_lua_stubs(const char *game_folder);

/// As tk_write_lua_stubs, if the game's .luarc.json asks for them: .takt is not in a fresh clone, and the engine may be
/// newer than the game. A game runs without them, so this cannot fail.
void tk_refresh_lua_stubs(const char *game_folder);
