// takt.component, takt.components and takt.resource.
#include <takt/behavior.h>
#include <takt/sim.h>

#include "ecs/value.h"
#include "lua/bindings/objects.h"
#include "lua/bindings/properties.h"
#include "lua/bindings/views.h"

// Registering would migrate too, but knows nothing of defaults that only a script can give, such as a list's.
static void migrate(lua_State *L, const takt_type *old, const takt_type *type, const void *defaults) {
    takt_sim *sim = tk_lua_sim(L);
    takt_error_clear();
    if (old && takt_sim_reloading(sim) && takt_sim_migrate(sim, old, type, type->count ? defaults : NULL) != TAKT_OK)
        tk_lua_raise(L);
}

static int component(lua_State *L) {
    lua_settop(L, 2);
    takt_sim *sim = tk_lua_sim(L);
    const void *defaults;
    const takt_type *type = tk_lua_check_properties(L, 2, tk_lua_check_text(L, 1, "takt.component", "name"), &defaults);
    takt_component known = takt_sim_reloading(sim) ? takt_component_find(sim, type->name) : (takt_component){0};
    migrate(L, known.id ? takt_component_type(sim, known) : NULL, type, defaults);
    takt_component made = takt_component_register(sim, type);
    if (!made.id || (type->count && takt_component_set_defaults(sim, made, defaults) != TAKT_OK)) tk_lua_raise(L);
    return 0;
}

static int components(lua_State *L) {
    takt_sim *sim = tk_lua_sim(L);
    int32_t count = takt_component_count(sim);
    lua_createtable(L, count, 0);
    for (takt_component next = {1}; next.id <= (uint32_t)count; next.id++) {
        const takt_type *type = takt_component_type(sim, next);
        lua_createtable(L, 0, 4);
        lua_pushstring(L, type->name);
        lua_setfield(L, -2, "name");
        lua_pushboolean(L, takt_is_behavior(sim, next));
        lua_setfield(L, -2, "is_behavior");
        lua_pushinteger(L, takt_component_population(sim, next));
        lua_setfield(L, -2, "count");
        tk_lua_push_properties(L, type, takt_component_defaults(sim, next));
        lua_setfield(L, -2, "properties");
        lua_rawseti(L, -2, next.id);
    }
    return 1;
}

static void define_resource(lua_State *L, const char *name) {
    takt_sim *sim = tk_lua_sim(L);
    const void *defaults;
    const takt_type *type = tk_lua_check_properties(L, 2, name, &defaults);
    bool is_new = !takt_resource_type(sim, name);
    migrate(L, takt_resource_type(sim, name), type, defaults);
    void *value = takt_resource_register(sim, type);
    if (!value) tk_lua_raise(L);
    if (is_new && type->count && tk_value_assign(tk_lua_ecs(L)->heap, type, value, defaults) != TAKT_OK)
        tk_lua_raise(L);
}

static int resource(lua_State *L) {
    lua_settop(L, 2);
    const char *name = tk_lua_check_text(L, 1, "takt.resource", "name");
    if (!lua_isnil(L, 2))
        define_resource(L, name);
    else if (!takt_resource_get(tk_lua_sim(L), name))
        tk_lua_raise(L);
    tk_lua_push_resource(L, name);
    return 1;
}

void tk_lua_open_registry(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"component", component},
        {"components", components},
        {"resource", resource},
        {NULL, NULL},
    };
    tk_lua_add_functions(L, "takt", functions);
}
