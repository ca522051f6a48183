// takt.behavior. The component holds the properties that an instance starts with; from then on they live in its `self`.
// TK_LUA_SLOT_BEHAVIORS holds the functions of behaviors.lua.
#include <takt/behavior.h>
#include <takt/entity.h>
#include <takt/scene.h>

#include "lua/callbacks/callbacks.h"

static const char *const behavior_keys[] = {
    "properties", "methods", "on_awake", "on_start", "on_update", "on_render", "on_destroy", NULL,
};

// What is not NULL or zero becomes an argument.
typedef struct dispatch_call {
    const char *function;
    takt_component behavior;
    takt_entity entity;
    takt_owner owner;
    const takt_frame *frame;
} dispatch_call;

static void dispatch(lua_State *L, const void *context) {
    const dispatch_call *call = context;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_BEHAVIORS);
    lua_getfield(L, 1, call->function);
    lua_pushinteger(L, call->behavior.id);
    if (call->entity.id) tk_lua_push_entity(L, call->entity);
    if (call->owner.id) lua_pushinteger(L, (lua_Integer)call->owner.id);
    if (call->frame) tk_lua_push_frame(L, *call->frame);
    lua_call(L, lua_gettop(L) - 2, 0);
}

static void on_awake(takt_sim *sim, takt_self self) {
    tk_lua_protect(sim, dispatch, &(dispatch_call){"awake", self.behavior, self.entity});
}

static void on_start(takt_sim *sim, takt_self self) {
    tk_lua_protect(sim, dispatch, &(dispatch_call){"start", self.behavior, self.entity});
}

static void on_destroy(takt_sim *sim, takt_self self) {
    tk_lua_protect(sim, dispatch, &(dispatch_call){"destroy", self.behavior, self.entity});
}

static void on_activity(takt_sim *sim, takt_self self, bool active) {
    dispatch_call call = {active ? "activate" : "deactivate", self.behavior, self.entity};
    if (active) call.owner = takt_entity_owner(sim, self.entity);
    tk_lua_protect(sim, dispatch, &call);
}

static void on_update_all(takt_sim *sim, takt_component behavior, takt_frame frame) {
    if (takt_component_population(sim, behavior) > 0)
        tk_lua_protect(sim, dispatch, &(dispatch_call){"update", behavior, .frame = &frame});
}

static void on_render_all(takt_sim *sim, takt_component behavior, takt_frame frame) {
    if (takt_component_population(sim, behavior) > 0)
        tk_lua_protect(sim, dispatch, &(dispatch_call){"render", behavior, .frame = &frame});
}

static int make_self(lua_State *L) {
    takt_sim *sim = tk_lua_sim(L);
    takt_component behavior = {(uint32_t)lua_tointeger(L, 1)};
    const takt_type *type = takt_component_type(sim, behavior);
    const char *properties = takt_get(sim, tk_lua_check_entity(L, 2, "the entity"), behavior);
    if (!properties) properties = takt_component_defaults(sim, behavior);
    lua_createtable(L, 0, type->count + 1);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, "entity");
    for (int32_t i = 0; i < type->count; i++) {
        tk_lua_push_value(L, type->fields[i].type, properties + type->fields[i].offset);
        lua_setfield(L, -2, type->fields[i].name);
    }
    return 1;
}

static int enter_owner(lua_State *L) {
    takt_sim *sim = tk_lua_sim(L);
    takt_owner owner = {(uint64_t)lua_tointeger(L, 1)};
    lua_pushboolean(L, !takt_owner_frozen(sim, owner) && takt_owner_set_current(sim, owner) == TAKT_OK);
    return 1;
}

static int add_instance(lua_State *L) {
    takt_sim *sim = tk_lua_sim(L);
    takt_component behavior = {(uint32_t)lua_tointeger(L, lua_upvalueindex(1))};
    takt_entity entity = tk_lua_check_entity(L, 1, "the entity");
    void *properties = NULL;
    if (!lua_isnoneornil(L, 2)) {
        const takt_type *type = takt_component_type(sim, behavior);
        properties = tk_lua_push_scratch(L, type, takt_component_defaults(sim, behavior));
        tk_lua_read_value(L, 2, type, properties, type->name);
    }
    takt_error_clear();
    takt_add(sim, entity, behavior, properties);
    tk_lua_check_error(L);
    return 0;
}

// The name at index 1 and the hooks at index 2.
static takt_component register_behavior(lua_State *L, const char *name) {
    takt_sim *sim = tk_lua_sim(L);
    const void *defaults;
    lua_getfield(L, 2, "properties");
    const takt_type *type = tk_lua_check_properties(L, lua_gettop(L), name, &defaults);
    for (int32_t i = 0; i < type->count; i++)
        if (strcmp(type->fields[i].name, "entity") == 0)
            tk_lua_error(L, "behavior \"%s\" cannot have a property \"entity\", since self.entity is its own", name);

    takt_behavior_desc desc = {
        .struct_size = sizeof desc,
        .type = type,
        .on_awake = tk_lua_has_field(L, 2, "on_awake") ? on_awake : NULL,
        .on_start = tk_lua_has_field(L, 2, "on_start") ? on_start : NULL,
        .on_destroy = on_destroy,
        .on_activity = on_activity,
        .show_properties = tk_lua_show_properties,
        .on_update_all = on_update_all,
        .on_render_all = tk_lua_has_field(L, 2, "on_render") ? on_render_all : NULL,
    };
    takt_error_clear();
    takt_component behavior = takt_behavior_register(sim, &desc);
    if (behavior.id) takt_component_set_defaults(sim, behavior, defaults);
    tk_lua_check_error(L);
    return behavior;
}

static int define_behavior(lua_State *L) {
    const char *name = tk_lua_check_name(L, 1, "takt.behavior");
    tk_lua_check_hooks(L, 2, behavior_keys, "takt.behavior");
    if (lua_getfield(L, 2, "methods") != LUA_TNIL && !lua_istable(L, -1))
        tk_lua_error(L, "methods of takt.behavior must be a table, not %s", luaL_typename(L, -1));
    takt_component behavior = register_behavior(L, name);

    lua_pushinteger(L, behavior.id);
    lua_pushcclosure(L, add_instance, 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_BEHAVIORS);
    lua_getfield(L, -1, "define");
    lua_remove(L, -2);
    lua_pushinteger(L, behavior.id);
    lua_pushvalue(L, 2);
    lua_call(L, 2, 1);
    tk_lua_adopt_component(L, behavior);
    return 0;
}

void tk_lua_open_behaviors(lua_State *L) {
    TK_LUA_LOAD(L, behaviors);
    lua_pushcfunction(L, make_self);
    lua_pushcfunction(L, enter_owner);
    lua_call(L, 2, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_BEHAVIORS);
    tk_lua_add_functions(L, "takt", (const luaL_Reg[]){{"behavior", define_behavior}, {0}});
}
