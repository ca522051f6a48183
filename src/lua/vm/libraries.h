// Lua's standard libraries, as far as they give the same results everywhere.
#pragma once

#include <lua.h>

/// Makes the globals of the standard libraries, `require` and `arg`.
void tk_lua_open_libraries(lua_State *L);

/// Pushes a script of the game as a function. Raises if it cannot be read or does not compile.
void tk_lua_load_file(lua_State *L, const char *path);

/// As tk_lua_load_file, for text that may start with a BOM and a `#!` line.
void tk_lua_load_text(lua_State *L, const char *name, const char *text, size_t size);

/// Pushes stock Lua's math table without its constants and its generator, which is seeded from the clock.
int tk_lua_open_math(lua_State *L);
