// What the reloader's scripts cannot do in Lua: look into functions, and go through the whole heap.
#pragma once

#include "lua/vm/runtime.h"

/// Pushes the table of functions that heap.c describes.
void tk_lua_push_heap_functions(lua_State *L);
