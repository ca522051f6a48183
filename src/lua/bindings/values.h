// How the engine's values cross into Lua and back.
//
// Every userdata that a script can reach is made here. Its bytes hold no pointer and no padding, and no upvalue is a
// light userdata, so both can be hashed as they are. The bindings keep their tables under negative registry keys.
// A function that checks or reads raises a Lua error, and `what` names the value in its message.
#pragma once

#include <lauxlib.h>
#include <takt/component.h>

#include "lua/generated/classes.h"

/// Makes the global `takt`, with all of the API that takes no Lua callback.
void tk_lua_open_api(lua_State *L);

/// Pushes a table of the API such as "takt" or "takt.scene", made if need be.
void tk_lua_push_module(lua_State *L, const char *path);

/// Adds functions to such a table.
void tk_lua_add_functions(lua_State *L, const char *path, const luaL_Reg *functions);

/// Pushes the table of a class's methods, to add to.
void tk_lua_push_methods(lua_State *L, tk_lua_class class);

/// Raises a message at the nearest line of a script. The format is printf's.
_Noreturn void tk_lua_error(lua_State *L, const char *format, ...) TAKT_PRINTF(2);

/// If takt_error_code is set, clears it and raises its message. Call takt_error_clear before the call to be checked.
void tk_lua_check_error(lua_State *L);

/// Raises, with a suggestion, if the table has a key that is not among `names`, which ends with NULL.
void tk_lua_check_keys(lua_State *L, int index, const char *const *names, const char *what);

/// Pushes the entity's one userdata, or nil for the null entity.
void tk_lua_push_entity(lua_State *L, takt_entity entity);

/// The entity at `index`, alive or not.
takt_entity tk_lua_check_entity(lua_State *L, int index, const char *what);

/// Pushes a handle of any class, or nil for an id of 0. Handles of one class and id are equal.
void tk_lua_push_handle(lua_State *L, tk_lua_class class, uint64_t id);

/// The id of the handle at `index`, or 0 if the value is not one of that class.
uint64_t tk_lua_to_handle(lua_State *L, int index, tk_lua_class class);

/// The id of the handle at `index`.
uint64_t tk_lua_check_handle(lua_State *L, int index, tk_lua_class class, const char *what);

/// Pushes a copy of a value as plain Lua data. The type's offsets and sizes must be filled in.
void tk_lua_push_value(lua_State *L, const takt_type *type, const void *value);

/// Reads the Lua value at `index` over `value`; what a table leaves out stays as it was, and a number outside its
/// range is refused. Pushes one anchor: strings and lists are borrowed while it and the Lua value stay on the stack.
void tk_lua_read_value(lua_State *L, int index, const takt_type *type, void *value, const char *what);

/// Pushes a userdata that holds a shallow copy of `value`, or the type's defaults if that is NULL, to read over.
/// Scripts must never see it.
void *tk_lua_push_scratch(lua_State *L, const takt_type *type, const void *value);

/// Builds a record type, laid out, from a table of properties as takt.component takes it; nil is an empty one.
/// Pushes one anchor: the type and `*defaults` last while it, the table and `name` stay on the stack.
const takt_type *tk_lua_check_properties(lua_State *L, int index, const char *name, const void **defaults);

/// Pops two functions and leaves a component's Lua side to them, for behaviors whose `self` is a plain table.
/// entity:add calls the lower as add(entity, fields or nil) in place of takt_add. Where the entity has the component,
/// entity:get and takt.each give what the upper returns from get(entity) in place of a live handle.
void tk_lua_adopt_component(lua_State *L, takt_component component);
