// A console's line. It runs on trial, and the state is put back unless the line has changed something.
#include <takt/component.h>
#include <takt/entity.h>
#include <takt/game.h>
#include <takt/lua.h>
#include <takt/sim.h>

#include "base/error.h"
#include "base/hash.h"
#include "lua/bindings/objects.h"
#include "lua/vm/hash.h"

typedef struct trial {
    const char *line;
    bool may_change;
    bool *changed;
} trial;

// Merely looking at entities fills these.
static const int caches[] = {TK_KEY_ENTITIES, TK_KEY_COMPONENTS, TK_KEY_RESOURCES, TK_KEY_CURSORS, TK_KEY_PLAYERS};

static uint64_t fingerprint(lua_State *L) {
    return tk_hash_u64(takt_extension_hash_others(tk_lua_sim(L), "lua"),
                       tk_lua_hash_observable(L, caches, TK_COUNT(caches)));
}

// Gives an entity's components by name, and nothing for another value.
static int components_of(lua_State *L) {
    takt_sim *sim = tk_lua_sim(L);
    takt_entity entity = {tk_lua_to_handle(L, 1, TK_LUA_ENTITY)};
    if (!takt_entity_alive(sim, entity)) return 0;
    lua_newtable(L);
    for (takt_component next = {1}; next.id <= (uint32_t)takt_component_count(sim); next.id++) {
        if (!takt_has(sim, entity, next)) continue;
        lua_pushstring(L, takt_component_type(sim, next)->name);
        lua_getfield(L, 1, "get");
        lua_pushvalue(L, 1);
        lua_pushvalue(L, -3);
        lua_call(L, 2, 1);
        lua_rawset(L, -3);
    }
    return 1;
}

static int is_view(lua_State *L) {
    lua_pushboolean(L, tk_lua_to_object(L, 1, TK_TAG_VIEW) != NULL);
    return 1;
}

static void compile(lua_State *L, const char *line) {
    const char *expression = lua_pushfstring(L, "return %s", line);
    if (luaL_loadbufferx(L, expression, strlen(expression), "=console", "t") == LUA_OK) return;
    if (luaL_loadbufferx(L, line, strlen(line), "=console", "t") != LUA_OK) lua_error(L);
}

static void run_line(lua_State *L, const void *context) {
    const trial *given = context;
    TK_LUA_LOAD(L, console);
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    lua_pushcfunction(L, components_of);
    lua_pushcfunction(L, is_view);
    lua_call(L, 3, 2);
    int environment = lua_gettop(L) - 1, describe = environment + 1;
    compile(L, given->line);
    lua_pushvalue(L, environment);
    lua_setupvalue(L, -2, 1);
    lua_pushvalue(L, describe);
    lua_insert(L, -2);
    int base = lua_gettop(L) - 1;

    uint64_t before = fingerprint(L);
    lua_call(L, 0, LUA_MULTRET);
    luaL_checkstack(L, LUA_MINSTACK, "too many results");
    *given->changed = fingerprint(L) != before;

    if (lua_gettop(L) == base) return;
    lua_call(L, lua_gettop(L) - base, 1);
    takt_print(tk_lua_sim(L), "%s", lua_tostring(L, -1));
}

static bool attempt(takt_sim *sim, void *context) {
    const trial *given = context;
    if (!tk_lua_of(sim) && takt_lua_run_source(sim, "console", "") != TAKT_OK) {
        takt_fail(sim, "%s", takt_error_message());
        return false;
    }
    lua_sethook(tk_lua_of(sim)->main, NULL, 0, 0); // the one that keeps a failed game from running on
    return tk_lua_protect(sim, run_line, given) && *given->changed && given->may_change &&
           takt_sim_finish_edit(sim) == TAKT_OK;
}

takt_result takt_lua_evaluate(takt_sim *sim, const char *line, bool may_change, bool *changed) {
    if (!sim || !line || !changed)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_lua_evaluate needs a simulation, a line and a flag to set");
    *changed = false;
    takt_result result = takt_extension_try(sim, attempt, &(trial){line, may_change, changed});
    *changed = *changed && result == TAKT_OK;
    return result;
}
