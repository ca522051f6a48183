// A live handle names fields by their places, so it must follow them when a reload changes a type.
#include "ecs/value.h"
#include "lua/bindings/view.h"

// The value on top, if it is a handle into a component or resource of that type.
static view *to_view_of(lua_State *L, const takt_type *type) {
    if (lua_rawlen(L, -1) < VIEW_HEAD_SIZE || !lua_getmetatable(L, -1)) return NULL;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_METATABLES - TK_TAG_VIEW);
    bool is_view = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    if (!is_view) return NULL;
    view *self = lua_touserdata(L, -1);
    if (self->head.component)
        return tk_ecs_table(tk_lua_ecs(L), (takt_component){self->head.component})->type == type ? self : NULL;
    lua_getiuservalue(L, -1, RESOURCE_NAME);
    const takt_type *root = takt_resource_type(tk_lua_sim(L), lua_tostring(L, -1));
    lua_pop(L, 1);
    return root == type ? self : NULL;
}

static bool follow_fields(view *self, const takt_type *from, const takt_type *to) {
    for (int i = 0; i < self->head.depth; i++) {
        if (from->kind == TAKT_KIND_LIST) {
            from = from->element;
            to = to->element;
            continue;
        }
        int32_t step = tk_type_find_successor(from, self->steps[i], to);
        if (step < 0) return false;
        from = from->fields[self->steps[i]].type;
        to = to->fields[step].type;
        self->steps[i] = step;
    }
    return true;
}

// The handle on top shows an empty table from now on.
static void cut_loose(lua_State *L, view *self) {
    self->head.depth = 0;
    self->is_detached = true;
    lua_newtable(L);
    lua_setiuservalue(L, -2, COPY);
    lua_pushnil(L);
    lua_setiuservalue(L, -2, CHILDREN);
}

// Files the children of the handle on top under their new steps.
static void refile_children(lua_State *L, const view *self) {
    int index = lua_gettop(L);
    if (lua_getiuservalue(L, index, CHILDREN) != LUA_TTABLE) return;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, index + 1); lua_settop(L, index + 3)) {
        const view *child = lua_touserdata(L, -1);
        if (child->head.depth) lua_rawseti(L, index + 2, child->steps[self->head.depth] + 1);
    }
    lua_setiuservalue(L, index, CHILDREN);
}

static void migrate(lua_State *L, const void *context) {
    const tk_migration *change = context;
    tk_lua_push_all_userdata(L);
    for (lua_Integer i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++, lua_settop(L, 1)) {
        view *self = to_view_of(L, change->from);
        if (self && !follow_fields(self, change->from, change->to)) cut_loose(L, self);
    }
    lua_settop(L, 1);
    for (lua_Integer i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++, lua_settop(L, 1)) {
        const view *self = to_view_of(L, change->from);
        if (self) refile_children(L, self);
    }
}

void tk_lua_migrate_views(takt_sim *sim, void *lua, const takt_type *from, const takt_type *to) {
    (void)lua;
    tk_lua_protect(sim, migrate, &(tk_migration){from, to});
}
