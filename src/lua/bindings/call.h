// What generated bindings are made of: one call reads its arguments in order, runs a C function and pushes its result.
#pragma once

#include "lua/bindings/objects.h"
#include "lua/bindings/types.h"

typedef struct tk_lua_call {
    tk_lua_reader reader;
    takt_sim *sim;
    tk_lua_place function;
    int next; // the argument to read
} tk_lua_call;

/// Starts a call of a function that takes `count` arguments.
tk_lua_call tk_lua_begin(lua_State *L, const char *function, int count);

/// Reads the next argument into `value`, or leaves it alone for an optional nil.
void tk_lua_argument(tk_lua_call *call, const char *name, const takt_type *type, void *value, bool is_optional);

/// Reads the first argument of a method.
void tk_lua_self(tk_lua_call *call, const takt_type *type, void *value);

/// Raises if the C function failed. Otherwise pushes its result, if `type` is not NULL, and gives their number.
int tk_lua_finish(tk_lua_call *call, const takt_type *type, const void *result);

/// As tk_lua_finish, for a vector that Lua gets as plain numbers.
int tk_lua_finish_numbers(tk_lua_call *call, const takt_type *type, const void *result);

/// Raises if the C function failed to count, and otherwise makes room for the items of a list.
takt_list tk_lua_reserve(tk_lua_call *call, const takt_type *list_type, int32_t count);

#define TK_ARGUMENT(c_type, name, type, is_optional)                                                                   \
    c_type name = {0};                                                                                                 \
    tk_lua_argument(&call, #name, type, &(name), is_optional)
#define TK_SELF(c_type, name, type)                                                                                    \
    c_type name = {0};                                                                                                 \
    tk_lua_self(&call, type, &(name))
#define TK_REQUIRED(c_type, name, type) TK_ARGUMENT(c_type, name, type, false)
#define TK_OPTIONAL(c_type, name, type) TK_ARGUMENT(c_type, name, type, true)

/// What every constructor of an entity takes besides its own fields.
typedef struct tk_lua_placement {
    const char *name;
    takt_entity parent;
    takt_owner owner;
} tk_lua_placement;

/// Names, attaches and pushes a new entity, or raises if making it failed. If it cannot be placed, it is destroyed.
int tk_lua_finish_entity(tk_lua_call *call, takt_entity entity, const tk_lua_placement *placement);

/// Whether the entity that a method was called on has the component.
bool tk_lua_self_has(lua_State *L, const char *method, const takt_type *component);

/// Raises that the entity is none of the `kinds` that have this method.
_Noreturn void tk_lua_refuse_method(lua_State *L, const char *method, const char *kinds);

/// The functions of takt.player(n).input, which take the player from their upvalue.
extern const luaL_Reg tk_lua_input_functions[];

static inline int32_t tk_lua_own_player(lua_State *L) {
    return (int32_t)lua_tointeger(L, lua_upvalueindex(1));
}
