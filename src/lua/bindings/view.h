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

// A view's bytes are hashed, and sizeof would count padding that only some platforms have.
#define VIEW_HEAD_SIZE offsetof(view, steps)

// A view's user values.
enum {
    CHILDREN = 1, // step + 1 -> view, so that `t.position.x` allocates only once
    COPY,         // a plain table, while the view is detached
    RESOURCE_NAME,
};

// Where a view's way ends.
typedef struct target {
    const takt_type *type;
    char *value;
} target;

static inline target step_into(target outer, int32_t step) {
    const takt_type *type = outer.type;
    if (type->kind == TAKT_KIND_RECORD)
        return (target){type->fields[step].type, outer.value + type->fields[step].offset};
    return (target){type->element, (char *)((takt_list *)outer.value)->items + (size_t)step * type->element->size};
}

// views.c; `index` is where `self` is on the stack.

const takt_type *tk_lua_view_type(lua_State *L, int index, const view *self);
/// Raises if the value is gone.
target tk_lua_follow_view(lua_State *L, int index, const view *self, bool writes);

// view_detach.c

/// Call it before a member of the view at `parent` is overwritten or removed.
void tk_lua_detach_member(lua_State *L, int parent, target at, int32_t step);
/// Makes the view on top and its children live, with `step` as the step at `level` of their ways.
void tk_lua_attach_view(lua_State *L, int level, int32_t step);
