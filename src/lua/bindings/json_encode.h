// Lua values as JSON.
#pragma once

#include <lua.h>

/// takt.json.encode(value, options)
int tk_lua_json_encode(lua_State *L);
