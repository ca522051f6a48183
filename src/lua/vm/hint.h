// Suggestions for Lua's own errors about a nil value.
#pragma once

#include "base/suggest.h"
#include "lua/vm/internals.h"

/// If `message` blames a nil field, method or global that the Lua function in `frame` has just read, looks for the
/// nearest name in the table that it was read from. It runs no script and allocates nothing.
tk_suggestion tk_lua_hint(const CallInfo *frame, const char *message);
