// The declared properties of a Lua behavior as its `self` has them now, for scene files.
#include "lua/bindings/types.h"
#include "lua/callbacks/callbacks.h"

typedef struct showing {
    takt_self self;
    takt_properties_visit visit;
    void *context;
    takt_result *result;
} showing;

// Takes the showing and the `self`.
static int read_self(lua_State *L) {
    const showing *call = lua_touserdata(L, 1);
    const takt_type *type = takt_component_type(tk_lua_sim(L), call->self.behavior);
    char *value = tk_lua_push_scratch(L, type, NULL);
    tk_lua_reader reader = tk_lua_new_reader(L);
    reader.ignores_ranges = true;
    for (const takt_field *field = type->fields; field < type->fields + type->count; field++) {
        lua_pushstring(L, field->name);
        if (lua_rawget(L, 2) != LUA_TNIL)
            tk_lua_read_field(&reader, lua_gettop(L), field, value + field->offset,
                              &(tk_lua_place){&(tk_lua_place){.name = type->name}, field->name});
        lua_pop(L, 1);
    }
    *call->result = call->visit(call->context, value);
    return 0;
}

// A wrong value fails the call that writes, and not the game.
static void show(lua_State *L, const void *context) {
    const showing *call = context;
    lua_pushcfunction(L, read_self);
    lua_pushlightuserdata(L, (void *)call);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_BEHAVIORS);
    lua_getfield(L, -1, "find");
    lua_remove(L, -2);
    lua_pushinteger(L, call->self.behavior.id);
    tk_lua_push_entity(L, call->self.entity);
    lua_call(L, 2, 1);
    if (lua_isnil(L, -1))
        *call->result = call->visit(call->context, call->self.data);
    else if (lua_pcall(L, 2, 0, 0) != LUA_OK)
        *call->result = takt_error_set(TAKT_ERROR_ARGUMENT, "%s", luaL_tolstring(L, -1, NULL));
}

takt_result tk_lua_show_properties(takt_sim *sim, takt_self self, takt_properties_visit visit, void *context) {
    takt_result result = TAKT_OK;
    if (tk_lua_protect(sim, show, &(showing){self, visit, context, &result})) return result;
    return takt_error_set(TAKT_ERROR_GAME, "the game has failed, so its scripts' values cannot be read");
}
