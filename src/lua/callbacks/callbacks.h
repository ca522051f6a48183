// The part of the API that takes Lua functions. The engine calls a C function, which finds the script's function in
// a table of the registry: so the functions are state, and a restore brings back those of its moment.
#pragma once

#include <takt/behavior.h>

#include "lua/bindings/values.h"
#include "lua/vm/runtime.h"

/// Adds all that is declared below to the global `takt`.
void tk_lua_open_callbacks(lua_State *L);

void tk_lua_open_hooks(lua_State *L);
void tk_lua_open_systems(lua_State *L);
void tk_lua_open_behaviors(lua_State *L);
void tk_lua_open_tasks(lua_State *L);
void tk_lua_open_events(lua_State *L);
void tk_lua_open_scenes(lua_State *L);
void tk_lua_open_scene_files(lua_State *L);

/// The show_properties of every Lua behavior.
takt_result tk_lua_show_properties(takt_sim *sim, takt_self self, takt_properties_visit visit, void *context);
void tk_lua_open_saves(lua_State *L);

/// Pushes the `frame` of on_update and on_render.
void tk_lua_push_frame(lua_State *L, takt_frame frame);

/// The string at `index`, which must not be empty.
const char *tk_lua_check_name(lua_State *L, int index, const char *what);

void tk_lua_check_function(lua_State *L, int index, const char *what);

/// Raises unless `index` holds a table with no key but `names`, in which on_* and custom_render are functions.
void tk_lua_check_hooks(lua_State *L, int index, const char *const *names, const char *what);

/// Raises unless `index` holds nil or a table with no key but `names`. Nil becomes an empty table.
void tk_lua_check_options(lua_State *L, int index, const char *const *names, const char *what);

/// Whether the table at `index` has the field.
bool tk_lua_has_field(lua_State *L, int index, const char *name);

/// The `owner` of the options at `index`, or the null owner.
takt_owner tk_lua_option_owner(lua_State *L, int index);
