// Live handles to components and resources, and to the vectors, lists and records inside them. A view holds no
// pointer, only the way to its value, which it follows at every use.
#pragma once

#include "lua/bindings/types.h"

/// Pushes what a script sees of a component that the entity has. `entity_index` is where the entity's userdata is.
void tk_lua_push_component(lua_State *L, int entity_index, takt_entity entity, takt_component component);

/// Pushes the view of a resource that exists.
void tk_lua_push_resource(lua_State *L, const char *name);

/// The value that the view at `index` shows, and its type; NULL if that is no live view. Raises if the value is gone.
const void *tk_lua_to_viewed(lua_State *L, int index, const takt_type **type);

/// Pushes a view's value as plain data. False, pushing nothing, if the value at `index` is not a view.
bool tk_lua_push_view_copy(lua_State *L, int index);

/// Pushes the private table of a view whose place was overwritten. False, pushing nothing, for any other value.
bool tk_lua_push_detached(lua_State *L, int index);

/// Detaches the views of the component's fields that the table at `fields` is about to overwrite.
void tk_lua_detach_fields(lua_State *L, takt_entity entity, takt_component component, int fields);
