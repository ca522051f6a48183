// takt.json and takt.toml.
#include <takt/content.h>
#include <takt/data.h>
#include <takt/sim.h>

#include "lua/bindings/errors.h"
#include "lua/bindings/json_encode.h"
#include "lua/bindings/objects.h"

typedef takt_data *parser(const char *text, size_t size, const char *name);

static void push_data(lua_State *L, const takt_data *data);

static void push_members(lua_State *L, const takt_data *data, bool is_array) {
    int32_t count = takt_data_count(data);
    luaL_checkstack(L, LUA_MINSTACK, "a document is nested too deeply");
    lua_createtable(L, is_array ? count : 0, is_array ? 0 : count);
    for (int32_t i = 0; i < count; i++) {
        const takt_data *member = takt_data_at(data, i);
        size_t length;
        const char *key = takt_data_key(member, &length);
        if (is_array)
            lua_pushinteger(L, i + 1);
        else
            lua_pushlstring(L, key, length);
        push_data(L, member);
        lua_rawset(L, -3);
    }
    if (!is_array && !count) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_JSON_OBJECT);
        lua_setmetatable(L, -2);
    }
}

static void push_data(lua_State *L, const takt_data *data) {
    size_t length;
    const char *text = takt_data_string(data, &length);
    switch (takt_data_get_kind(data)) {
    case TAKT_DATA_NULL: lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_JSON_NULL); break;
    case TAKT_DATA_BOOLEAN: lua_pushboolean(L, takt_data_boolean(data, false)); break;
    case TAKT_DATA_INTEGER: lua_pushinteger(L, takt_data_integer(data, 0)); break;
    case TAKT_DATA_NUMBER: lua_pushnumber(L, takt_data_number(data, 0)); break;
    case TAKT_DATA_STRING:
    case TAKT_DATA_DATETIME: lua_pushlstring(L, text, length); break;
    case TAKT_DATA_ARRAY: push_members(L, data, true); break;
    case TAKT_DATA_TABLE: push_members(L, data, false); break;
    }
}

static int push_root(lua_State *L) {
    push_data(L, lua_touserdata(L, 1));
    return 1;
}

static int decode(lua_State *L, const char *function, parser *parse, const char *name) {
    if (lua_type(L, 1) != LUA_TSTRING) tk_lua_refuse_argument(L, 1, function, "text", "a string");
    if (!lua_isnoneornil(L, 2)) name = tk_lua_check_text(L, 2, function, "name");
    takt_bytes text = {lua_tostring(L, 1), (size_t)lua_rawlen(L, 1)};
    takt_data *root = parse(text.data, text.size, name);
    // An error names the file that the text came from.
    if (!root && lua_isnoneornil(L, 2) && (name = takt_content_path_of(takt_sim_content(tk_lua_sim(L)), text)))
        root = parse(text.data, text.size, name);
    if (!root) tk_lua_raise(L);
    // Protected, so that the document is freed if Lua runs out of memory.
    lua_pushcfunction(L, push_root);
    lua_pushlightuserdata(L, root);
    int status = lua_pcall(L, 1, 1, 0);
    takt_data_destroy(root);
    return status == LUA_OK ? 1 : lua_error(L);
}

static int decode_json(lua_State *L) {
    return decode(L, "takt.json.decode", takt_data_parse_json, "JSON");
}

static int decode_toml(lua_State *L) {
    return decode(L, "takt.toml.decode", takt_data_parse_toml, "TOML");
}

static int null_text(lua_State *L) {
    lua_pushliteral(L, "null");
    return 1;
}

static int refuse_null_field(lua_State *L) {
    tk_lua_error(L, "takt.json.null has no fields");
}

static void push_null(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__tostring", null_text}, {"__newindex", refuse_null_field}, {NULL, NULL}};
    lua_newtable(L);
    lua_createtable(L, 0, 2);
    luaL_setfuncs(L, metamethods, 0);
    lua_setmetatable(L, -2);
}

void tk_lua_open_documents(lua_State *L) {
    static const luaL_Reg json[] = {{"decode", decode_json}, {"encode", tk_lua_json_encode}, {NULL, NULL}};
    static const luaL_Reg toml[] = {{"decode", decode_toml}, {NULL, NULL}};
    tk_lua_add_functions(L, "takt.json", json);
    tk_lua_add_functions(L, "takt.toml", toml);
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, TK_KEY_JSON_OBJECT);
    tk_lua_push_module(L, "takt.json");
    push_null(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TK_KEY_JSON_NULL);
    lua_setfield(L, -2, "null");
    lua_pop(L, 1);
}
