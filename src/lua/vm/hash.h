// Lua's part of the state hash.
#pragma once

#include <lua.h>
#include <stdint.h>

/// Hashes all that scripts can reach, between ticks. It leaves Lua's heap as it was.
uint64_t tk_lua_hash(lua_State *L);

/// Only what a later script could tell: it leaves out the main thread's stack, the counts of allocations, what views
/// remember, and the tables at these keys of the registry.
uint64_t tk_lua_hash_observable(lua_State *L, const int *ignored_keys, int count);
