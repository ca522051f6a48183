// Vectors, quaternions, colors and matrices. In Lua each is a list of numbers; those that the engine makes have a
// metatable with named parts, methods and operators. A `kind` is that of a takt_type.
#pragma once

#include "lua/bindings/types.h"

/// How many numbers a value of the kind has; 0 if it is none of these.
int tk_lua_part_count(int kind);

/// How a script writes one, for messages: "{ x, y }".
const char *tk_lua_vector_shape(int kind);

/// The part, from 0, that the key at `index` stands for, such as 2 or "y"; or -1.
int tk_lua_find_part(lua_State *L, int index, int kind);

/// Pushes the method that the key at `index` names, or raises.
void tk_lua_push_vector_method(lua_State *L, int index, int kind);

/// Reads a list, a table of named parts or a live handle. False if the value is none of these, or of another length.
bool tk_lua_to_parts(lua_State *L, int index, int kind, double *parts);

void tk_lua_push_parts(lua_State *L, int kind, const double *parts);

/// Adds the operators to the metatable on top of the stack.
void tk_lua_add_operators(lua_State *L);

/// Pushes the numbers as text: "{ 1.0, 2.0 }".
void tk_lua_push_vector_text(lua_State *L, int index, int kind);
