// As with plain tables, a view stays with its value. When its place is overwritten it is detached, and when it is
// assigned to another place of the same list or record it goes there.
#include <lauxlib.h>

#include "lua/bindings/view.h"
#include "lua/bindings/views.h"

bool tk_lua_push_detached(lua_State *L, int index) {
    const view *self = (const view *)tk_lua_to_object(L, index, TK_TAG_VIEW);
    return self && self->is_detached && lua_getiuservalue(L, index, COPY);
}

// Replaces the table on top, which is that of the detached view at `index`, with a copy.
static void copy_detached(lua_State *L, int index) {
    int table = lua_gettop(L);
    const takt_type *type = tk_lua_view_type(L, index, lua_touserdata(L, index));
    tk_lua_reader reader = tk_lua_new_reader(L);
    reader.ignores_ranges = true;
    void *value = tk_lua_allocate(&reader, type->size, 1);
    tk_lua_fill_defaults(type, value);
    tk_lua_read(&reader, table, type, value, &(tk_lua_place){.name = "a detached handle"});
    tk_lua_push_value(L, type, value);
    lua_replace(L, table);
    lua_settop(L, table);
}

bool tk_lua_push_view_copy(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (tk_lua_push_detached(L, index)) {
        copy_detached(L, index);
        return true;
    }
    const takt_type *type;
    const void *value = tk_lua_to_viewed(L, index, &type);
    if (value) tk_lua_push_value(L, type, value);
    return value != NULL;
}

// Pushes a member of the plain table at `table`.
static int push_plain_member(lua_State *L, int table, const takt_type *type, int32_t step) {
    if (type->kind == TAKT_KIND_LIST) return lua_rawgeti(L, table, step + 1);
    lua_pushstring(L, type->fields[step].name);
    return lua_rawget(L, table);
}

// Pops a table, which the view below it and that view's children show from now on.
static void detach(lua_State *L) {
    luaL_checkstack(L, LUA_MINSTACK, "a value is nested too deeply");
    int table = lua_gettop(L), index = table - 1;
    view *self = lua_touserdata(L, index);
    if (lua_getiuservalue(L, index, CHILDREN) == LUA_TTABLE) {
        for (lua_pushnil(L); lua_next(L, table + 1); lua_settop(L, table + 2)) {
            int32_t step = (int32_t)lua_tointeger(L, -2) - 1;
            if (push_plain_member(L, table, tk_lua_view_type(L, index, self), step) == LUA_TTABLE) detach(L);
        }
    }
    lua_settop(L, table);
    lua_setiuservalue(L, index, COPY);
    self->is_detached = true;
}

void tk_lua_detach_member(lua_State *L, int parent, target at, int32_t step) {
    int top = lua_gettop(L);
    if (lua_getiuservalue(L, parent, CHILDREN) == LUA_TTABLE && lua_rawgeti(L, -1, step + 1) != LUA_TNIL) {
        target member = step_into(at, step);
        tk_lua_push_value(L, member.type, member.value);
        detach(L);
        lua_pushnil(L);
        lua_rawseti(L, top + 1, step + 1);
    }
    lua_settop(L, top);
}

void tk_lua_detach_fields(lua_State *L, takt_entity entity, takt_component component, int fields) {
    int top = lua_gettop(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_COMPONENTS);
    if (lua_rawgeti(L, -1, component.id) == LUA_TTABLE) lua_rawgeti(L, -1, (lua_Integer)tk_entity_index(entity) + 1);
    const view *root = lua_touserdata(L, -1);
    if (root && root->head.id == entity.id) {
        target at = tk_lua_follow_view(L, top + 3, root, false);
        for (int32_t i = 0; i < at.type->count; i++, lua_settop(L, top + 3))
            if (!lua_istable(L, fields) || push_plain_member(L, fields, at.type, i) != LUA_TNIL)
                tk_lua_detach_member(L, top + 3, at, i);
    }
    lua_settop(L, top);
}

void tk_lua_attach_view(lua_State *L, int level, int32_t step) {
    luaL_checkstack(L, LUA_MINSTACK, "a value is nested too deeply");
    int index = lua_gettop(L), table = index + 1, children = index + 2;
    view *self = lua_touserdata(L, index);
    self->steps[level] = step;
    lua_getiuservalue(L, index, COPY);
    if (lua_getiuservalue(L, index, CHILDREN) == LUA_TTABLE) {
        for (lua_pushnil(L); lua_next(L, children); lua_settop(L, children + 1)) {
            lua_Integer slot = lua_tointeger(L, -2);
            bool is_member = !self->is_detached;
            if (!is_member) { // a script may have replaced it meanwhile
                lua_getiuservalue(L, -1, COPY);
                push_plain_member(L, table, tk_lua_view_type(L, index, self), (int32_t)slot - 1);
                is_member = lua_rawequal(L, -1, -2) || lua_rawequal(L, -1, -3);
                lua_pop(L, 2);
            }
            if (is_member) {
                tk_lua_attach_view(L, level, step);
            } else {
                lua_pushnil(L);
                lua_rawseti(L, children, slot);
            }
        }
    }
    lua_settop(L, index);
    lua_pushnil(L);
    lua_setiuservalue(L, index, COPY);
    self->is_detached = false;
}
