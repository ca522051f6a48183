// Lua's part of the state hash.
#pragma once

#include <lua.h>
#include <stdint.h>

/// Hashes all that scripts can reach, between ticks. It leaves Lua's heap as it was.
uint64_t tk_lua_hash(lua_State *L);
