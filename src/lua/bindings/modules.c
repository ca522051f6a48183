// The global `takt` and the tables under it.
#include <takt/input.h>

#include "lua/bindings/call.h"

static int refuse_missing(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    // Libraries probe any table for items and metamethods.
    const char *key = tk_lua_to_text(L, 2);
    if (!key || strncmp(key, "__", 2) == 0) return 0;
    tk_lua_refuse_name(L, 2, lua_tostring(L, lua_upvalueindex(1)), lua_tostring(L, lua_upvalueindex(2)), 1);
}

void tk_lua_make_strict(lua_State *L, const char *name, const char *noun) {
    lua_createtable(L, 0, 1);
    lua_pushstring(L, name);
    lua_pushstring(L, noun);
    lua_pushcclosure(L, refuse_missing, 2);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}

void tk_lua_push_module(lua_State *L, const char *path) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_MODULES);
    if (lua_getfield(L, -1, path) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, path);
        const char *dot = strrchr(path, '.');
        if (dot) {
            tk_lua_push_module(L, lua_pushlstring(L, path, (size_t)(dot - path)));
            lua_pushvalue(L, -3);
            lua_setfield(L, -2, dot + 1);
            lua_pop(L, 2);
        }
    }
    lua_replace(L, -2);
}

void tk_lua_add_functions(lua_State *L, const char *path, const luaL_Reg *functions) {
    tk_lua_push_module(L, path);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}

static void push_player(lua_State *L, lua_Integer number) {
    lua_createtable(L, 0, 2);
    tk_lua_make_strict(L, "a player", "field");
    lua_pushinteger(L, number);
    lua_setfield(L, -2, "number");
    if (number == 1) {
        tk_lua_push_module(L, "takt.input");
    } else {
        lua_newtable(L);
        tk_lua_make_strict(L, "a player's input", "function");
    }
    lua_pushinteger(L, number);
    luaL_setfuncs(L, tk_lua_input_functions, 1);
    lua_setfield(L, -2, "input");
}

static int player(lua_State *L) {
    lua_Integer number = lua_type(L, 1) == LUA_TNUMBER ? lua_tointeger(L, 1) : 0;
    if (number < 1 || number > TAKT_MAX_PLAYERS) {
        lua_settop(L, 1);
        tk_lua_refuse_argument(L, 1, "takt.player", "number", lua_pushfstring(L, "from 1 to %d", TAKT_MAX_PLAYERS));
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_PLAYERS);
    if (lua_rawgeti(L, -1, number) == LUA_TNIL) {
        push_player(L, number);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -4, number);
    }
    return 1;
}

static void open_players(lua_State *L) {
    tk_lua_add_functions(L, "takt", (const luaL_Reg[]){{"player", player}, {NULL, NULL}});
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_PLAYERS);
    push_player(L, 1);
    lua_rawseti(L, -2, 1);
    lua_pop(L, 1);
}

// Other engines call functions that a game puts in their table.
static int set_in_takt(lua_State *L) {
    static const char *const habits[][2] = {
        {"load", "takt.run { on_start = function() ... end }"},
        {"update", "takt.run { on_update = function(frame) ... end }, where frame.dt is the step"},
        {"draw", "takt.run { on_render = function(frame) ... end }"},
        {"keypressed", "takt.input.pressed in on_update"},
        {"keyreleased", "takt.input.released in on_update"},
        {"mousepressed", "takt.input.pressed in on_update"},
        {"mousereleased", "takt.input.released in on_update"},
        {"mousemoved", "takt.input.pointer in on_update"},
        {"wheelmoved", "takt.input.wheel in on_update"},
        {"conf", "the settings in game.toml"},
    };
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    const char *key = lua_isfunction(L, 3) ? tk_lua_to_text(L, 2) : NULL;
    for (int i = 0; key && i < TK_COUNT(habits); i++)
        if (strcmp(key, habits[i][0]) == 0) tk_lua_error(L, "Takt never calls takt.%s; write %s", key, habits[i][1]);
    if (key && strncmp(key, "on_", 3) == 0)
        tk_lua_error(L, "Takt never calls takt.%s; write takt.run { %s = function ... end }", key, key);
    lua_rawset(L, 1);
    return 0;
}

// `takt` is on top. takt.draw goes behind __index, since only assigning to an absent key can be noticed.
static void guard_takt(lua_State *L) {
    lua_createtable(L, 0, 2);
    lua_pushcfunction(L, set_in_takt);
    lua_setfield(L, -2, "__newindex");
    lua_createtable(L, 0, 1);
    lua_getfield(L, -3, "draw");
    lua_setfield(L, -2, "draw");
    lua_setfield(L, -2, "__index");
    lua_pushnil(L);
    lua_setfield(L, -3, "draw");
    lua_setmetatable(L, -2);
}

void tk_lua_open_api(lua_State *L) {
    for (int key = TK_KEY_ENTITIES; key >= TK_KEY_LAST_TABLE; key--) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, key);
    }
    tk_lua_open_handles(L);
    tk_lua_open_generated(L);
    tk_lua_open_vectors(L);
    tk_lua_open_scalars(L);
    tk_lua_open_views(L);
    tk_lua_open_entity(L);
    tk_lua_open_pose(L);
    tk_lua_open_queries(L);
    tk_lua_open_registry(L);
    tk_lua_open_documents(L);
    open_players(L);
    tk_lua_push_module(L, "takt");
    guard_takt(L);
    lua_setglobal(L, "takt");
}
