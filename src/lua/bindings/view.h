// The inside of a live handle.
#pragma once

#include "lua/bindings/objects.h"

// The head names a component and an entity; a component of 0 stands for a resource. Each step is the index of a field
// or of an item.
typedef struct view {
    tk_lua_object head;
    int32_t is_detached; // its place was overwritten, and it shows its COPY
    int32_t steps[];
} view;

// A view's user values.
enum {
    CHILDREN = 1, // step + 1 -> view, so that `t.position.x` allocates only once
    COPY,         // a plain table, while the view is detached
    RESOURCE_NAME,
};
