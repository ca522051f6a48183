// takt_lua_reload. The work is done by reload.lua and the scripts beside it, which are compiled only when needed.
#include <takt/content.h>
#include <takt/lua.h>
#include <takt/sim.h>

#include "lua/bindings/objects.h"
#include "lua/reload/heap.h"
#include "lua/reload/tracking.h"
#include "lua/vm/libraries.h"

typedef struct changes {
    const char *const *paths;
    int32_t count;
} changes;

// Stack slots.
enum {
    SCRIPTS = 1,
    LIBRARY,
    PARTS,
};

static int compile(lua_State *L) {
    tk_lua_load_file(L, lua_tostring(L, 1));
    return 1;
}

static int find_lost_regions(lua_State *L) {
    takt_content_find_lost_regions(takt_sim_content(tk_lua_sim(L)), lua_toboolean(L, 1));
    return 0;
}

static int call_upvalue(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

// A tail call of a C function keeps the caller's frame, and so its line.
static int as_c_function(lua_State *L) {
    lua_pushcclosure(L, call_upvalue, 1);
    return 1;
}

// Runs the engine's script on top of the stack, and keeps what it gives among the parts that the next ones can use.
static void add_part(lua_State *L, const char *name) {
    lua_pushvalue(L, LIBRARY);
    lua_setupvalue(L, -2, 1);
    lua_pushvalue(L, PARTS);
    lua_call(L, 1, 1);
    lua_setfield(L, PARTS, name);
}

static void add_registered(lua_State *L, int key, const char *name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, key);
    lua_setfield(L, PARTS, name);
}

static void push_parts(lua_State *L) {
    static const luaL_Reg functions[] = {{"compile", compile},
                                         {"as_c_function", as_c_function},
                                         {"find_lost_regions", find_lost_regions},
                                         {"kept_text", tk_lua_kept_text},
                                         {"site", tk_lua_site},
                                         {0}};
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    tk_lua_push_heap_functions(L);
    lua_setfield(L, PARTS, "heap");
    tk_lua_push_methods(L, TK_LUA_ENTITY);
    lua_setfield(L, PARTS, "entity_methods");
    tk_lua_push_methods(L, TK_LUA_TASK);
    lua_setfield(L, PARTS, "task_methods");
    tk_lua_push_methods(L, TK_LUA_SYSTEM);
    lua_setfield(L, PARTS, "system_methods");
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_setfield(L, PARTS, "required");
    add_registered(L, TK_KEY_METATABLES - TK_TAG_VIEW, "view_metatable");
    add_registered(L, TK_KEY_MODULES, "modules");
    add_registered(L, TK_LUA_SLOT_SCRIPTS, "scripts");
    add_registered(L, TK_LUA_SLOT_HOOKS, "hooks");
}

static void reload(lua_State *L, const void *context) {
    const changes *changed = context;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SCRIPTS);
    lua_getfield(L, SCRIPTS, "library");
    push_parts(L);
    TK_LUA_LOAD(L, lines);
    add_part(L, "lines");
    TK_LUA_LOAD(L, code);
    add_part(L, "code");
    TK_LUA_LOAD(L, twins);
    add_part(L, "twins");
    TK_LUA_LOAD(L, merge);
    add_part(L, "merge");
    TK_LUA_LOAD(L, amend);
    add_part(L, "amend");
    TK_LUA_LOAD(L, rerun);
    add_part(L, "rerun");
    TK_LUA_LOAD(L, reload);
    add_part(L, "reload");

    lua_getfield(L, PARTS, "reload");
    lua_newtable(L);
    for (int32_t i = 0; i < changed->count; i++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, changed->paths[i]);
    }
    lua_call(L, 1, 0);
    lua_settop(L, 0);
    lua_gc(L, LUA_GCCOLLECT);
}

takt_result takt_lua_reload(takt_sim *sim, const char *const *paths, int32_t count) {
    bool has_paths = count == 0 || (count > 0 && paths);
    for (int32_t i = 0; has_paths && i < count; i++) has_paths = paths[i];
    if (!sim || !has_paths) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_lua_reload needs a simulation and paths");
    if (!tk_lua_of(sim)) return TAKT_OK;
    if (tk_lua_protect(sim, reload, &(changes){paths, count})) return TAKT_OK;
    takt_content_find_lost_regions(takt_sim_content(sim), false);
    return takt_error_set(TAKT_ERROR_GAME, "%s", takt_sim_failure(sim));
}
