// Lua's part of the state, leaf by leaf.
#pragma once

#include <lua.h>
#include <takt/extension.h>

/// Visits all that scripts can reach, between ticks. It only reads Lua's heap.
void tk_lua_describe(lua_State *L, takt_leaf_fn visit, void *context);
