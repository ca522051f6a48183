// Entities and the other handles, as userdata.
#include <takt/assets.h>
#include <takt/entity.h>

#include "lua/bindings/errors.h"
#include "lua/bindings/objects.h"

void *tk_lua_new_object(lua_State *L, int tag, size_t size, int user_values) {
    tk_lua_object *object = memset(lua_newuserdatauv(L, size, user_values), 0, size);
    object->tag = (uint16_t)tag;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_METATABLES - tag);
    lua_setmetatable(L, -2);
    return object;
}

void tk_lua_new_metatable(lua_State *L, int tag, const char *name) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pushvalue(L, -1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TK_KEY_METATABLES - tag);
}

static void push_new_handle(lua_State *L, tk_lua_class class, uint64_t id) {
    tk_lua_object *handle = tk_lua_new_object(L, class, sizeof *handle, 0);
    handle->id = id;
}

// The table keeps one userdata for each index, that of its newest generation. So it never outgrows the entities, and
// needs no help from the collector. An older generation gets a fresh userdata, which is still equal to its first.
void tk_lua_push_entity(lua_State *L, takt_entity entity) {
    if (!entity.id) {
        lua_pushnil(L);
        return;
    }
    lua_Integer slot = (lua_Integer)tk_entity_index(entity) + 1;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_ENTITIES);
    lua_rawgeti(L, -1, slot);
    const tk_lua_object *known = lua_touserdata(L, -1);
    if (TK_UNLIKELY(!known || known->id != entity.id)) {
        lua_pop(L, 1);
        push_new_handle(L, TK_LUA_ENTITY, entity.id);
        if (tk_ecs_exists(tk_lua_ecs(L), entity)) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, -3, slot);
        }
    }
    lua_replace(L, -2);
}

void tk_lua_push_handle(lua_State *L, tk_lua_class class, uint64_t id) {
    if (class == TK_LUA_ENTITY || !id)
        tk_lua_push_entity(L, (takt_entity){id});
    else
        push_new_handle(L, class, id);
}

uint64_t tk_lua_to_handle(lua_State *L, int index, tk_lua_class class) {
    const tk_lua_object *handle = tk_lua_to_object(L, index, class);
    return handle ? handle->id : 0;
}

uint64_t tk_lua_check_handle(lua_State *L, int index, tk_lua_class class, const char *what) {
    uint64_t id = tk_lua_to_handle(L, index, class);
    if (!id) tk_lua_refuse(L, index, &(tk_lua_place){.name = what}, tk_lua_class_words[class]);
    return id;
}

takt_entity tk_lua_check_entity(lua_State *L, int index, const char *what) {
    return (takt_entity){tk_lua_check_handle(L, index, TK_LUA_ENTITY, what)};
}

takt_entity tk_lua_check_self(lua_State *L, const char *method) {
    takt_entity entity = {tk_lua_to_handle(L, 1, TK_LUA_ENTITY)};
    if (TK_LIKELY(tk_ecs_exists(tk_lua_ecs(L), entity))) return entity;
    if (!entity.id) tk_lua_refuse_argument(L, 1, method, "self", "an entity");
    tk_ecs_refuse_entity(tk_lua_ecs(L), entity);
    tk_lua_raise(L);
}

takt_component tk_lua_check_component(lua_State *L, int index, const char *what) {
    takt_component component = tk_ecs_find_component(tk_lua_ecs(L), tk_lua_check_text(L, index, what, "name"));
    if (!component.id) tk_lua_raise(L);
    return component;
}

// The metamethods have their class as an upvalue.
static tk_lua_class own_class(lua_State *L) {
    return (tk_lua_class)lua_tointeger(L, lua_upvalueindex(1));
}

static const char *class_name(tk_lua_class class) {
    return strchr(tk_lua_class_words[class], ' ') + 1;
}

static int equals(lua_State *L) {
    lua_pushboolean(L, tk_lua_to_handle(L, 1, own_class(L)) == tk_lua_to_handle(L, 2, own_class(L)));
    return 1;
}

static void push_entity_text(lua_State *L, takt_entity entity) {
    const char *name = tk_ecs_exists(tk_lua_ecs(L), entity) ? takt_entity_name(tk_lua_sim(L), entity) : NULL;
    lua_pushfstring(L, name ? "entity %I:%I \"%s\"" : "entity %I:%I", (lua_Integer)tk_entity_index(entity),
                    (lua_Integer)(entity.id >> 32), name);
}

static int to_text(lua_State *L) {
    tk_lua_class class = own_class(L);
    uint64_t id = tk_lua_to_handle(L, 1, class);
    const char *path = class == TK_LUA_ASSET ? takt_asset_path(tk_lua_sim(L), (takt_asset){id}) : NULL;
    if (class == TK_LUA_ENTITY)
        push_entity_text(L, (takt_entity){id});
    else if (path)
        lua_pushfstring(L, "asset \"%s\"", path);
    else
        lua_pushfstring(L, "%s %I", class_name(class), (lua_Integer)id);
    return 1;
}

static int refuse_assignment(lua_State *L) {
    tk_lua_class class = own_class(L);
    tk_lua_error(L, "%s holds no fields, so %s cannot be set; use %s", tk_lua_class_words[class],
                 tk_lua_push_found(L, 2), class == TK_LUA_ENTITY ? "a method or a component" : "a method");
}

void tk_lua_push_methods(lua_State *L, tk_lua_class class) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_METATABLES - (int)class);
    lua_getfield(L, -1, "__index");
    lua_replace(L, -2);
}

void tk_lua_add_methods(lua_State *L, tk_lua_class class, const luaL_Reg *methods) {
    tk_lua_push_methods(L, class);
    luaL_setfuncs(L, methods, 0);
    lua_pop(L, 1);
}

void tk_lua_open_handles(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__eq", equals},
        {"__tostring", to_text},
        {"__newindex", refuse_assignment},
        {NULL, NULL},
    };
    for (tk_lua_class class = 0; class < TK_LUA_CLASS_COUNT; class ++) {
        tk_lua_new_metatable(L, class, class_name(class));
        lua_pushinteger(L, class);
        luaL_setfuncs(L, metamethods, 1);
        lua_newtable(L);
        tk_lua_make_strict(L, tk_lua_class_words[class], "method");
        lua_setfield(L, -2, "__index");
        lua_pop(L, 1);
    }
}
