// takt.save. The part that calls the game's migration and fills in defaults is saves.lua.
#include <takt/save.h>

#include "lua/bindings/errors.h"
#include "lua/bindings/save_pack.h"
#include "lua/bindings/views.h"
#include "lua/callbacks/callbacks.h"

static int32_t check_version(lua_State *L, int index, const char *function) {
    lua_Integer version = lua_type(L, index) == LUA_TNUMBER ? lua_tointeger(L, index) : 0;
    if (version < 1 || version > INT32_MAX)
        tk_lua_refuse_argument(L, index, function, "version", "a whole number from 1");
    return (int32_t)version;
}

static int write_save(lua_State *L) {
    static const char function[] = "takt.save.write";
    takt_sim *sim = tk_lua_sim(L);
    lua_settop(L, 3);
    const char *slot = tk_lua_check_text(L, 1, function, "slot");
    if (tk_lua_push_view_copy(L, 2)) lua_replace(L, 2);
    if (!lua_istable(L, 2)) tk_lua_refuse_argument(L, 2, function, "data", "a table");
    int32_t version = lua_isnil(L, 3) ? takt_save_version(sim) : check_version(L, 3, function);
    if (takt_save_write_packed(sim, slot, (takt_packed_save){tk_lua_pack(L, 2), version}) != TAKT_OK) tk_lua_raise(L);
    return 0;
}

static void push_table(lua_State *L, takt_bytes packed) {
    tk_lua_unpack(L, &(tk_unpacker){packed.data, packed.data + packed.size});
}

// Gives nothing, or nil and a cause, or the table, nil and its version if that is an old one.
static int read_as_it_is(lua_State *L) {
    takt_sim *sim = tk_lua_sim(L);
    const char *slot = tk_lua_check_text(L, 1, "takt.save.read", "slot");
    if (!lua_isnil(L, 2) && !lua_istable(L, 2)) tk_lua_refuse_argument(L, 2, "takt.save.read", "defaults", "a table");
    takt_packed_save save;
    takt_result result = takt_save_read_packed(sim, slot, &save);
    if (result == TAKT_ERROR_FORMAT) {
        lua_pushnil(L);
        lua_pushstring(L, takt_error_message());
        takt_error_clear();
        return 2;
    }
    if (result != TAKT_OK) tk_lua_raise(L);
    if (!save.table.data) return 0;
    push_table(L, save.table);
    if (save.version == takt_save_version(sim)) return 1;
    lua_pushnil(L);
    lua_pushinteger(L, save.version);
    return 3;
}

static int copy(lua_State *L) {
    push_table(L, tk_lua_pack(L, 1));
    return 1;
}

static int set_version(lua_State *L) {
    int32_t version = check_version(L, 1, "takt.save.set_version");
    if (!lua_isnil(L, 2)) tk_lua_check_function(L, 2, "takt.save.set_version");
    if (takt_save_set_version(tk_lua_sim(L), version, NULL) != TAKT_OK) tk_lua_raise(L);
    return 0;
}

void tk_lua_open_saves(lua_State *L) {
    tk_lua_add_functions(L, "takt.save", (const luaL_Reg[]){{"write", write_save}, {0}});
    TK_LUA_LOAD(L, saves);
    tk_lua_push_module(L, "takt.save");
    lua_pushcfunction(L, read_as_it_is);
    lua_pushcfunction(L, copy);
    lua_pushcfunction(L, set_version);
    lua_call(L, 4, 0);
}
