// Messages about a script's bad values.
#pragma once

#include "lua/bindings/values.h"

/// Where a value sits, for messages such as `takt.shape: polygon[2] must be ...`. The outermost is a function's or a
/// component's name.
typedef struct tk_lua_place {
    const struct tk_lua_place *outer;
    const char *name;  // NULL for an item of a list
    lua_Integer index; // of an item
    bool is_argument;  // a table that is an argument is not named before its fields
} tk_lua_place;

/// Pushes and gives the place in words.
const char *tk_lua_push_place(lua_State *L, const tk_lua_place *place);

/// Pushes and gives the value at `index` in words: "a string", "nil", "2.5".
const char *tk_lua_push_found(lua_State *L, int index);

/// Raises `PLACE must be WANTED, not FOUND`.
_Noreturn void tk_lua_refuse(lua_State *L, int index, const tk_lua_place *place, const char *wanted);

/// The same for an argument of `function`.
_Noreturn void tk_lua_refuse_argument(lua_State *L, int index, const char *function, const char *name,
                                      const char *wanted);

/// Raises `OWNER has no NOUN "key"` with the hint, for the key at `index`.
_Noreturn void tk_lua_refuse_key(lua_State *L, int index, const char *owner, const char *noun, const char *hint);

/// As tk_lua_refuse_key, suggesting one of the keys of the table at `known`.
_Noreturn void tk_lua_refuse_name(lua_State *L, int index, const char *owner, const char *noun, int known);

/// As tk_lua_refuse_key, suggesting one of a record's fields.
_Noreturn void tk_lua_refuse_field(lua_State *L, int index, const tk_lua_place *place, const takt_type *record);

/// Raises the thread's last error, and clears it.
_Noreturn void tk_lua_raise(lua_State *L);

/// The string at `index`, or NULL for any other value, numbers included, or one that holds a zero byte.
const char *tk_lua_to_text(lua_State *L, int index);

/// The string argument `name` of `function`.
const char *tk_lua_check_text(lua_State *L, int index, const char *function, const char *name);
