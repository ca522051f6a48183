// Lua's data to and from the packed form of a save.
#pragma once

#include <lua.h>

#include "base/packed.h"

/// Packs the table at `index` alike for equal data, or raises with the path of what a save cannot hold. The bytes last
/// until the next call.
takt_bytes tk_lua_pack(lua_State *L, int index);

/// Pushes the next value of bytes that tk_packed_is_table has accepted.
void tk_lua_unpack(lua_State *L, tk_unpacker *in);
