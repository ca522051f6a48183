// takt.system. TK_LUA_SLOT_SYSTEMS has each system's function under its id.
#include <takt/game.h>
#include <takt/system.h>

#include "lua/callbacks/callbacks.h"

static void call_system(lua_State *L, const void *context) {
    const takt_iter *it = context;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SYSTEMS);
    lua_rawgeti(L, 1, (lua_Integer)it->system.id);
    tk_lua_push_frame(L, takt_current_frame(it->sim));
    lua_call(L, 1, 0);
}

static void run(takt_iter *it) {
    tk_lua_protect(it->sim, call_system, it);
}

static void forget_ended_systems(lua_State *L, int functions) {
    for (lua_pushnil(L); lua_next(L, functions); lua_pop(L, 1)) {
        lua_Integer id = lua_tointeger(L, -2);
        if (takt_system_name(tk_lua_sim(L), (takt_system){(uint64_t)id})) continue;
        lua_pushnil(L);
        lua_rawseti(L, functions, id);
    }
    takt_error_clear();
}

static int add_system(lua_State *L) {
    const char *name = tk_lua_check_name(L, 1, "takt.system");
    tk_lua_check_function(L, 2, "takt.system");
    tk_lua_check_options(L, 3, (const char *const[]){"owner", NULL}, "takt.system");
    takt_owner owner = tk_lua_option_owner(L, 3);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SYSTEMS);
    forget_ended_systems(L, lua_gettop(L));

    takt_system system =
        takt_system_add(tk_lua_sim(L), TAKT_DESC(takt_system_desc, .owner = owner, .name = name, .run = run));
    tk_lua_check_error(L);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, (lua_Integer)system.id);
    tk_lua_push_handle(L, TK_LUA_SYSTEM, system.id);
    return 1;
}

void tk_lua_open_systems(lua_State *L) {
    tk_lua_add_functions(L, "takt", (const luaL_Reg[]){{"system", add_system}, {0}});
}
