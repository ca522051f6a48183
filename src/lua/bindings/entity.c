// takt.entity, and an entity's methods for its components.
#include <takt/entity.h>
#include <takt/transform.h>

#include "lua/bindings/call.h"
#include "lua/bindings/views.h"

// Pushes the field, and tells whether it is there.
static bool push_field(lua_State *L, const char *name) {
    lua_pushstring(L, name);
    return lua_rawget(L, 1) != LUA_TNIL;
}

static bool read_field(tk_lua_call *call, const char *name, const takt_type *type, void *value) {
    lua_State *L = call->reader.L;
    bool is_given = push_field(L, name);
    if (is_given) tk_lua_read(&call->reader, lua_gettop(L), type, value, &(tk_lua_place){&call->function, name});
    lua_pop(L, 1);
    return is_given;
}

static int create(lua_State *L) {
    static const char *const fields[] = {"x", "y", "z", "rotation", "scale", "name", "parent", "owner", NULL};
    static const takt_type owner_type = {"owner", (takt_kind)TK_KIND_HANDLE, sizeof(takt_owner), .count = TK_LUA_OWNER};
    tk_lua_call call = tk_lua_begin(L, "takt.entity", 1);
    tk_lua_placement placement = {0};
    if (lua_isnil(L, 1)) return tk_lua_finish_entity(&call, takt_entity_create(call.sim), &placement);

    tk_lua_check_keys(L, 1, fields, "takt.entity");
    read_field(&call, "name", &tk_lua_type_text, &placement.name);
    read_field(&call, "parent", &takt_type_takt_entity, &placement.parent);
    read_field(&call, "owner", &owner_type, &placement.owner);
    takt_vec3 at = {0}, scale = {1, 1, 1};
    float rotation = 0;
    bool is_3d = read_field(&call, "z", &takt_type_float, &at.z);
    bool has_x = read_field(&call, "x", &takt_type_float, &at.x);
    bool has_y = read_field(&call, "y", &takt_type_float, &at.y);
    bool is_turned = read_field(&call, "rotation", &takt_type_float, &rotation);
    bool is_scaled = read_field(&call, "scale", is_3d ? &takt_type_takt_vec3 : &takt_type_takt_vec2, &scale);

    takt_entity entity;
    if (is_3d)
        entity = takt_entity_create_3d(call.sim, at.x, at.y, at.z);
    else if (has_x || has_y || is_turned || is_scaled)
        entity = takt_entity_create_2d(call.sim, at.x, at.y);
    else
        entity = takt_entity_create(call.sim);
    if (entity.id && is_turned) takt_set_rotation(call.sim, entity, rotation);
    if (entity.id && is_scaled) takt_set_scale(call.sim, entity, scale.x, scale.y, scale.z);
    return tk_lua_finish_entity(&call, entity, &placement);
}

static bool push_adder(lua_State *L, takt_component component) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_ADDERS);
    return lua_rawgeti(L, -1, component.id) != LUA_TNIL;
}

// Reads the fields, which are the third argument, over a copy of `base`.
static const void *read_fields(lua_State *L, takt_component component, const void *base, bool ignores_ranges) {
    const takt_type *type = tk_ecs_table(tk_lua_ecs(L), component)->type;
    void *value = tk_lua_push_scratch(L, type, base);
    tk_lua_reader reader = tk_lua_new_reader(L);
    reader.ignores_ranges = ignores_ranges;
    tk_lua_read(&reader, 3, type, value, &(tk_lua_place){.name = type->name});
    return value;
}

static int add(lua_State *L) {
    lua_settop(L, 3);
    takt_sim *sim = tk_lua_sim(L);
    takt_entity entity = tk_lua_check_self(L, "entity:add");
    takt_component component = tk_lua_check_component(L, 2, "entity:add");
    if (push_adder(L, component)) {
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 3);
        lua_call(L, 2, 0);
    } else {
        const void *value =
            lua_isnil(L, 3) ? NULL : read_fields(L, component, takt_component_defaults(sim, component), false);
        if (takt_add(sim, entity, component, value) != TAKT_OK) tk_lua_raise(L);
    }
    lua_settop(L, 1);
    return 1;
}

static const void *find_value(lua_State *L, takt_entity entity, takt_component component) {
    return tk_table_data(tk_ecs_table(tk_lua_ecs(L), component), tk_entity_index(entity));
}

// A behavior's `self` is a plain table, so the checked fields are copied into it.
static void set_adopted(lua_State *L, takt_entity entity, takt_component component, const char *value) {
    const takt_type *type = tk_ecs_table(tk_lua_ecs(L), component)->type;
    if (!takt_edit(tk_lua_sim(L), entity, component)) tk_lua_raise(L);
    tk_lua_push_component(L, 1, entity, component);
    int self = lua_gettop(L);
    if (!lua_istable(L, self) || !lua_istable(L, 3)) return;
    for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1)) {
        const takt_field *field = &type->fields[tk_lua_find_field(L, -2, type)];
        lua_pushvalue(L, -2);
        tk_lua_push_value(L, field->type, value + field->offset);
        lua_rawset(L, self);
    }
}

static int set(lua_State *L) {
    lua_settop(L, 3);
    takt_entity entity = tk_lua_check_self(L, "entity:set");
    takt_component component = tk_lua_check_component(L, 2, "entity:set");
    const void *old = find_value(L, entity, component);
    if (!old) tk_lua_error(L, "%s has no \"%s\" to set; add it first", tk_lua_push_found(L, 1), lua_tostring(L, 2));
    bool is_adopted = push_adder(L, component);
    const void *value = read_fields(L, component, old, true);
    if (!is_adopted) tk_lua_detach_fields(L, entity, component, 3);
    if (is_adopted)
        set_adopted(L, entity, component, value);
    else if (takt_set(tk_lua_sim(L), entity, component, value) != TAKT_OK)
        tk_lua_raise(L);
    lua_settop(L, 1);
    return 1;
}

static int get(lua_State *L) {
    takt_entity entity = tk_lua_check_self(L, "entity:get");
    takt_component component = tk_lua_check_component(L, 2, "entity:get");
    if (find_value(L, entity, component))
        tk_lua_push_component(L, 1, entity, component);
    else
        lua_pushnil(L);
    return 1;
}

static int has(lua_State *L) {
    takt_entity entity = tk_lua_check_self(L, "entity:has");
    lua_pushboolean(L, find_value(L, entity, tk_lua_check_component(L, 2, "entity:has")) != NULL);
    return 1;
}

void tk_lua_open_entity(lua_State *L) {
    static const luaL_Reg methods[] = {{"add", add}, {"set", set}, {"get", get}, {"has", has}, {NULL, NULL}};
    tk_lua_add_methods(L, TK_LUA_ENTITY, methods);
    tk_lua_add_functions(L, "takt", (const luaL_Reg[]){{"entity", create}, {NULL, NULL}});
}
