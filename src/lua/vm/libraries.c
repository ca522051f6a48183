#include "lua/vm/libraries.h"

#include <lualib.h>
#include <math.h>
#include <takt/assets.h>
#include <takt/clock.h>
#include <takt/component.h>
#include <takt/sim.h>

#include "base/hash.h"
#include "lua/reload/tracking.h"

// The string on top of the stack, with each zero byte spelled out, since output is text.
static const char *push_without_zero_bytes(lua_State *L) {
    size_t size;
    const char *text = lua_tolstring(L, -1, &size);
    if (strlen(text) == size) return text;
    luaL_Buffer spelled;
    luaL_buffinit(L, &spelled);
    for (size_t i = 0; i < size; i++) luaL_addlstring(&spelled, text[i] ? &text[i] : "\\0", text[i] ? 1 : 2);
    luaL_pushresult(&spelled);
    return lua_tostring(L, -1);
}

static int print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    takt_print(tk_lua_sim(L), "%s", push_without_zero_bytes(L));
    return 0;
}

static int random_number(lua_State *L) {
    takt_sim *sim = tk_lua_sim(L);
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, takt_random(sim));
        return 1;
    }
    if (count > 2) return luaL_error(L, "wrong number of arguments to 'random'");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(L, (lua_Integer)takt_random_bits(sim));
        return 1;
    }
    luaL_argcheck(L, low <= high, count, "interval is empty");
    lua_pushinteger(L, takt_random_integer(sim, low, high));
    return 1;
}

// Without a seed, stock Lua picks a random one. The game's generator has had that from its start.
static int seed_random_numbers(lua_State *L) {
    if (lua_isnone(L, 1)) return 0;
    int is_integer;
    lua_Integer seed = lua_tointegerx(L, 1, &is_integer);
    if (!is_integer) seed = (lua_Integer)tk_hash_double(0, luaL_checknumber(L, 1));
    takt_random_seed(tk_lua_sim(L), seed);
    return 0;
}

static int open_math(lua_State *L) {
    tk_lua_open_math(L);
    luaL_setfuncs(L, (const luaL_Reg[]){{"random", random_number}, {"randomseed", seed_random_numbers}, {0}}, 0);
    lua_pushnumber(L, 3.141592653589793);
    lua_setfield(L, -2, "pi");
    lua_pushnumber(L, HUGE_VAL);
    lua_setfield(L, -2, "huge");
    lua_pushinteger(L, LUA_MAXINTEGER);
    lua_setfield(L, -2, "maxinteger");
    lua_pushinteger(L, LUA_MININTEGER);
    lua_setfield(L, -2, "mininteger");
    return 1;
}

void tk_lua_load_text(lua_State *L, const char *name, const char *text, size_t size) {
    const char *end = text + size;
    if (size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0)) {
        lua_pushfstring(L, "%s:1: the script is in UTF-16; save it as UTF-8", name);
        lua_error(L);
    }
    if (size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    if (text < end && *text == '#')
        while (text < end && *text != '\n' && *text != '\r') text++;
    int status = luaL_loadbuffer(L, text, (size_t)(end - text), lua_pushfstring(L, "@%s", name));
    // Some of the compiler's errors, such as too deep a nesting, name no file.
    if (status != LUA_OK && strncmp(lua_tostring(L, -1), name, strlen(name)) != 0)
        lua_pushfstring(L, "%s:1: %s", name, lua_tostring(L, -1));
    if (status != LUA_OK) lua_error(L);
    lua_remove(L, -2);
}

static takt_bytes read_or_push_error(lua_State *L, const char *path) {
    takt_bytes file = takt_files_read(tk_lua_sim(L), path);
    if (!file.data) lua_pushstring(L, takt_error_message());
    takt_error_clear();
    return file;
}

void tk_lua_load_file(lua_State *L, const char *path) {
    takt_bytes file = read_or_push_error(L, path);
    if (!file.data) lua_error(L);
    tk_lua_load_text(L, path, file.data, file.size);
    tk_lua_keep_text(L, -1, path, file);
}

// Gives the script as a function, or nil and why it cannot be read.
static int try_script(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    lua_pushnil(L);
    takt_bytes file = read_or_push_error(L, path);
    if (!file.data) return 2;
    tk_lua_load_text(L, path, file.data, file.size);
    tk_lua_keep_text(L, -1, path, file);
    return 1;
}

// Stock string.rep counts through every repetition even of nothing, and cannot be interrupted meanwhile.
static int repeat_text(lua_State *L) {
    size_t length, separator_length;
    luaL_checklstring(L, 1, &length);
    luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator_length);
    if (length || separator_length) return lua_tocfunction(L, lua_upvalueindex(1))(L);
    lua_pushliteral(L, "");
    return 1;
}

static int game_seconds(lua_State *L) {
    lua_pushnumber(L, takt_current_frame(tk_lua_sim(L)).time);
    return 1;
}

static int real_seconds(lua_State *L) {
    lua_pushinteger(L, takt_clock_now(tk_lua_sim(L)));
    return 1;
}

static int utc_offset(lua_State *L) {
    lua_pushinteger(L, takt_clock_date(tk_lua_sim(L)).utc_offset);
    return 1;
}

static void set_arguments(lua_State *L) {
    const takt_strings *arguments = &TAKT_RESOURCE(tk_lua_sim(L), takt_launch_options)->arguments;
    lua_createtable(L, arguments->count, 1);
    lua_pushliteral(L, "main.lua");
    lua_rawseti(L, -2, 0);
    for (int32_t i = 0; i < arguments->count; i++) {
        lua_pushstring(L, takt_string_text(((const takt_string *)arguments->items)[i]));
        lua_rawseti(L, -2, i + 1);
    }
    lua_setglobal(L, "arg");
}

void tk_lua_open_libraries(lua_State *L) {
    static const luaL_Reg libraries[] = {
        {"_G", luaopen_base},       {"coroutine", luaopen_coroutine}, {"debug", luaopen_debug}, {"math", open_math},
        {"string", luaopen_string}, {"table", luaopen_table},         {"utf8", luaopen_utf8},   {0},
    };
    for (const luaL_Reg *library = libraries; library->name; library++) {
        luaL_requiref(L, library->name, library->func, true);
        lua_pop(L, 1);
    }
    lua_register(L, "print", print);
    set_arguments(L);
    lua_getglobal(L, "string");
    lua_getfield(L, -1, "rep");
    lua_pushcclosure(L, repeat_text, 1);
    lua_setfield(L, -2, "rep");
    lua_pop(L, 1);

    TK_LUA_LOAD(L, sandbox);
    lua_call(L, 0, 0);
    TK_LUA_LOAD(L, calendar);
    lua_pushcfunction(L, game_seconds);
    lua_pushcfunction(L, real_seconds);
    lua_pushcfunction(L, utc_offset);
    lua_call(L, 3, 0);
    TK_LUA_LOAD(L, require);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushcfunction(L, try_script);
    tk_lua_open_tracking(L);
    lua_call(L, 3, 0);
}
