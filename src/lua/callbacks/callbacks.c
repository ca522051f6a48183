#include "lua/callbacks/callbacks.h"

#include <takt/game.h>
#include <takt/scene.h>

void tk_lua_push_frame(lua_State *L, takt_frame frame) {
    lua_createtable(L, 0, 4);
    lua_pushnumber(L, takt_tick_seconds(tk_lua_sim(L)));
    lua_setfield(L, -2, "dt");
    lua_pushinteger(L, frame.number);
    lua_setfield(L, -2, "number");
    lua_pushnumber(L, frame.time);
    lua_setfield(L, -2, "time");
    lua_pushnumber(L, frame.alpha);
    lua_setfield(L, -2, "alpha");
}

const char *tk_lua_check_name(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TSTRING)
        tk_lua_error(L, "%s takes a name first, not %s", what, luaL_typename(L, index));
    const char *name = lua_tostring(L, index);
    if (!*name || strlen(name) != lua_rawlen(L, index))
        tk_lua_error(L, "%s takes a name that is not empty and has no zero byte", what);
    return name;
}

void tk_lua_check_function(lua_State *L, int index, const char *what) {
    if (!lua_isfunction(L, index))
        tk_lua_error(L, "%s takes a function as argument %d, not %s", what, index, luaL_typename(L, index));
}

void tk_lua_check_hooks(lua_State *L, int index, const char *const *names, const char *what) {
    if (!lua_istable(L, index)) tk_lua_error(L, "%s takes a table of hooks, not %s", what, luaL_typename(L, index));
    tk_lua_check_keys(L, index, names, what);
    for (; *names; names++) {
        int type = lua_getfield(L, index, *names);
        bool is_hook = strncmp(*names, "on_", 3) == 0 || strcmp(*names, "custom_render") == 0;
        if (is_hook && type != LUA_TNIL && type != LUA_TFUNCTION)
            tk_lua_error(L, "%s of %s must be a function, not %s", *names, what, lua_typename(L, type));
        lua_pop(L, 1);
    }
}

void tk_lua_check_options(lua_State *L, int index, const char *const *names, const char *what) {
    if (lua_gettop(L) < index) lua_settop(L, index);
    if (lua_isnil(L, index)) {
        lua_newtable(L);
        lua_replace(L, index);
    }
    if (!lua_istable(L, index))
        tk_lua_error(L, "%s takes a table of options as argument %d, not %s", what, index, luaL_typename(L, index));
    tk_lua_check_keys(L, index, names, what);
}

bool tk_lua_has_field(lua_State *L, int index, const char *name) {
    bool found = lua_getfield(L, index, name) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

takt_owner tk_lua_option_owner(lua_State *L, int index) {
    takt_owner owner = {0};
    if (lua_getfield(L, index, "owner") != LUA_TNIL)
        owner.id = tk_lua_check_handle(L, lua_gettop(L), TK_LUA_OWNER, "owner");
    lua_pop(L, 1);
    return owner;
}

static int restore_owner(lua_State *L) {
    takt_owner_set_current(tk_lua_sim(L), (takt_owner){(uint64_t)lua_tointeger(L, lua_upvalueindex(1))});
    return 0;
}

// The owner comes back through a to-be-closed value, so that an error keeps its traceback on its way out.
static int run_as_owner(lua_State *L) {
    takt_sim *sim = tk_lua_sim(L);
    takt_owner owner = {tk_lua_check_handle(L, 1, TK_LUA_OWNER, "argument 1 of takt.owner.run")};
    tk_lua_check_function(L, 2, "takt.owner.run");
    lua_newtable(L);
    lua_newtable(L);
    lua_pushinteger(L, (lua_Integer)takt_owner_current(sim).id);
    lua_pushcclosure(L, restore_owner, 1);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    lua_replace(L, 1);
    lua_toclose(L, 1);

    takt_error_clear();
    takt_owner_set_current(sim, owner);
    tk_lua_check_error(L);
    lua_call(L, lua_gettop(L) - 2, LUA_MULTRET);
    return lua_gettop(L) - 1;
}

void tk_lua_open_callbacks(lua_State *L) {
    tk_lua_add_functions(L, "takt.owner", (const luaL_Reg[]){{"run", run_as_owner}, {0}});
    tk_lua_open_hooks(L);
    tk_lua_open_systems(L);
    tk_lua_open_behaviors(L);
    tk_lua_open_tasks(L);
    tk_lua_open_events(L);
    tk_lua_open_scenes(L);
    tk_lua_open_scene_files(L);
    tk_lua_open_saves(L);
}
