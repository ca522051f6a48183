// The tables with which a script describes properties: `{ speed = 1, hp = { type = "integer", min = 0 } }`.
#pragma once

#include "lua/bindings/types.h"

/// The reverse of tk_lua_check_properties: pushes the table that describes a record with these defaults.
void tk_lua_push_properties(lua_State *L, const takt_type *record, const void *defaults);
