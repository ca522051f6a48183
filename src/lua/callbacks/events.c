// Events. The engine carries the data of one with a defined type. That of any other stays in Lua: while it is emitted,
// TK_LUA_SLOT_EVENT is the list of its name and its values.
#include "lua/callbacks/tasks.h"

static int push_untyped_values(lua_State *L, const char *event) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_EVENT);
    int list = lua_gettop(L), count = 0;
    if (lua_getfield(L, list, "name") == LUA_TSTRING && strcmp(lua_tostring(L, -1), event) == 0) {
        lua_getfield(L, list, "count");
        count = (int)lua_tointeger(L, -1);
    }
    lua_settop(L, list);
    luaL_checkstack(L, count, "too many values in an event");
    for (int i = 1; i <= count; i++) lua_rawgeti(L, list, i);
    lua_remove(L, list);
    return count;
}

static void call_subscriber(lua_State *L, const void *context) {
    const takt_call *call = context;
    tk_lua_push_task_code(L, call->task);
    if (call->event_data) tk_lua_push_value(L, call->event_type, call->event_data);
    lua_call(L, call->event_data ? 1 : push_untyped_values(L, call->event), 0);
}

static void run_subscriber(takt_sim *sim, takt_call *call) {
    tk_lua_protect(sim, call_subscriber, call);
}

static int subscribe(lua_State *L) {
    const char *event = tk_lua_check_name(L, 1, "takt.subscribe");
    tk_lua_check_function(L, 2, "takt.subscribe");
    takt_task_desc desc = tk_lua_check_task_options(L, 3, "lua.subscriber", "takt.subscribe");
    takt_error_clear();
    tk_lua_keep_task(L, takt_subscribe(tk_lua_sim(L), event, &desc), 2);
    return 1;
}

static takt_result emit_typed(lua_State *L, const char *event, const takt_type *type) {
    if (lua_gettop(L) > 2) tk_lua_error(L, "event \"%s\" has a type, so takt.emit takes one table for it", event);
    lua_settop(L, 2);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_EVENT_DEFAULTS);
    bool has_defaults = lua_getfield(L, 3, event) != LUA_TNIL;
    void *data = tk_lua_push_scratch(L, type, NULL);
    if (has_defaults) tk_lua_read_value(L, 4, type, data, event);
    if (!lua_isnil(L, 2)) tk_lua_read_value(L, 2, type, data, event);
    return takt_emit(tk_lua_sim(L), event, data);
}

static takt_result emit_untyped(lua_State *L, const char *event) {
    int count = lua_gettop(L) - 1;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_EVENT);
    lua_createtable(L, count, 2);
    lua_pushvalue(L, 1);
    lua_setfield(L, -2, "name");
    lua_pushinteger(L, count);
    lua_setfield(L, -2, "count");
    for (int i = 1; i <= count; i++) {
        lua_pushvalue(L, i + 1);
        lua_rawseti(L, -2, i);
    }
    lua_rawseti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_EVENT);
    takt_result result = takt_emit(tk_lua_sim(L), event, NULL);
    lua_rawseti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_EVENT);
    return result;
}

static int emit(lua_State *L) {
    const char *event = tk_lua_check_name(L, 1, "takt.emit");
    const takt_type *type = takt_event_type(tk_lua_sim(L), event);
    if ((type ? emit_typed(L, event, type) : emit_untyped(L, event)) != TAKT_OK) tk_lua_check_error(L);
    return 0;
}

// A takt_type cannot spell every default, such as a list's, so TK_LUA_SLOT_EVENT_DEFAULTS keeps them by event.
static int define_event(lua_State *L) {
    const char *event = tk_lua_check_name(L, 1, "takt.event");
    const void *defaults;
    lua_settop(L, 2);
    const takt_type *type = tk_lua_check_properties(L, 2, event, &defaults);
    takt_error_clear();
    takt_event_define(tk_lua_sim(L), event, type);
    tk_lua_check_error(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_EVENT_DEFAULTS);
    tk_lua_push_value(L, type, defaults);
    lua_setfield(L, -2, event);
    return 0;
}

void tk_lua_open_events(lua_State *L) {
    static const luaL_Reg functions[] = {{"subscribe", subscribe}, {"emit", emit}, {"event", define_event}, {0}};
    tk_lua_register_task_callback(L, "lua.subscriber", run_subscriber);
    tk_lua_add_functions(L, "takt", functions);
}
