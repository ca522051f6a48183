// takt.run and takt.plugin. To the engine they are one set of hooks, which calls each script's in turn.
// TK_LUA_SLOT_HOOKS lists the scripts' tables in order, and has each one's place under its name. A reload negates
// the place of one that it takes out, which keeps the place for its successor.
#include <takt/game.h>

#include "lua/callbacks/callbacks.h"

static const char *const hook_names[] = {
    "on_register", "on_start",   "on_update",      "on_render", "on_ui",          "custom_render", "on_key_down",
    "on_key_up",   "on_pointer", "on_input_reset", "on_stop",   "on_save_failed", "on_reload",     NULL,
};

// What is not NULL or zero becomes an argument.
typedef struct hook_call {
    const char *name;
    const takt_frame *frame;
    const takt_pointer_event *pointer;
    const char *key; // or a slot, or a path
    const char *cause;
    int32_t player;
} hook_call;

static void set_number(lua_State *L, const char *name, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, name);
}

static void push_pointer_event(lua_State *L, const takt_pointer_event *event) {
    static const char *const kinds[] = {"move", "down", "up", "wheel"};
    lua_createtable(L, 0, 8);
    lua_pushstring(L, kinds[event->kind]);
    lua_setfield(L, -2, "kind");
    lua_pushinteger(L, event->player);
    lua_setfield(L, -2, "player");
    lua_pushinteger(L, event->id);
    lua_setfield(L, -2, "id");
    set_number(L, "x", event->x);
    set_number(L, "y", event->y);
    tk_lua_push_value(L, TAKT_TYPE(takt_vec2), &event->world);
    lua_setfield(L, -2, "world");
    tk_lua_push_value(L, TAKT_TYPE(takt_vec2), &event->wheel);
    lua_setfield(L, -2, "wheel");
    lua_pushstring(L, event->button);
    lua_setfield(L, -2, "button");
}

static void call_each(lua_State *L, const void *context) {
    const hook_call *call = context;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_HOOKS);
    for (int i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++, lua_settop(L, 1)) {
        if (lua_getfield(L, 2, call->name) == LUA_TNIL) continue;
        if (call->frame) tk_lua_push_frame(L, *call->frame);
        if (call->pointer) push_pointer_event(L, call->pointer);
        if (call->key) lua_pushstring(L, call->key);
        if (call->cause) lua_pushstring(L, call->cause);
        if (call->player) lua_pushinteger(L, call->player);
        lua_call(L, lua_gettop(L) - 3, 0);
    }
}

static void on_start(takt_sim *sim) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_start"});
}

static void on_update(takt_sim *sim, takt_frame frame) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_update", .frame = &frame});
}

static void on_render(takt_sim *sim, takt_frame frame) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_render", .frame = &frame});
}

static void on_ui(takt_sim *sim, takt_frame frame) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_ui", .frame = &frame});
}

static void custom_render(takt_sim *sim, takt_frame frame) {
    tk_lua_protect(sim, call_each, &(hook_call){"custom_render", .frame = &frame});
}

static void on_key_down(takt_sim *sim, const char *key, int32_t player) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_key_down", .key = key, .player = player});
}

static void on_key_up(takt_sim *sim, const char *key, int32_t player) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_key_up", .key = key, .player = player});
}

static void on_pointer(takt_sim *sim, const takt_pointer_event *event) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_pointer", .pointer = event});
}

static void on_input_reset(takt_sim *sim, int32_t player) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_input_reset", .player = player});
}

static void on_save_failed(takt_sim *sim, const char *slot, const char *cause) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_save_failed", .key = slot, .cause = cause});
}

static void on_stop(takt_sim *sim) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_stop"});
}

static void on_reload(takt_sim *sim, const char *path) {
    tk_lua_protect(sim, call_each, &(hook_call){"on_reload", .key = path});
}

// Whether the table at `added`, or one that is in the list at `sets`, has the hook.
static bool any_has(lua_State *L, int sets, int added, const char *name) {
    bool found = tk_lua_has_field(L, added, name);
    for (int i = 1; !found && i <= (int)lua_rawlen(L, sets); i++) {
        lua_rawgeti(L, sets, i);
        found = tk_lua_has_field(L, -1, name);
        lua_pop(L, 1);
    }
    return found;
}

// The hooks at index 2. Those that draw are given to the engine only if they exist, as they cost a copy of the heap.
static void add_hooks(lua_State *L, const char *name, const char *what) {
    tk_lua_check_hooks(L, 2, hook_names, what);
    lua_settop(L, 2);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_HOOKS);
    lua_getfield(L, 3, name);
    lua_Integer place = lua_isnil(L, -1) ? (lua_Integer)lua_rawlen(L, 3) + 1 : -lua_tointeger(L, -1);
    if (place < 0) {
        if (*name) tk_lua_error(L, "there is a plugin \"%s\" already", name);
        tk_lua_error(L, "takt.run was called already; add more hooks with takt.plugin");
    }
    takt_error_clear();
    takt_add_hooks(tk_lua_sim(L), "lua",
                   TAKT_DESC(takt_hooks, .on_start = on_start, .on_update = on_update,
                             .on_render = any_has(L, 3, 2, "on_render") ? on_render : NULL,
                             .on_ui = any_has(L, 3, 2, "on_ui") ? on_ui : NULL,
                             .custom_render = any_has(L, 3, 2, "custom_render") ? custom_render : NULL,
                             .on_key_down = on_key_down, .on_key_up = on_key_up, .on_pointer = on_pointer,
                             .on_input_reset = on_input_reset, .on_stop = on_stop, .on_save_failed = on_save_failed,
                             .on_reload = on_reload));
    tk_lua_check_error(L);

    lua_pushinteger(L, place);
    lua_setfield(L, 3, name);
    lua_pushvalue(L, 2);
    lua_rawseti(L, 3, place);
    if (lua_getfield(L, 2, "on_register") != LUA_TNIL) lua_call(L, 0, 0);
}

static int run(lua_State *L) {
    lua_pushnil(L);
    lua_insert(L, 1);
    add_hooks(L, "", "takt.run");
    return 0;
}

static int plugin(lua_State *L) {
    add_hooks(L, tk_lua_check_name(L, 1, "takt.plugin"), "takt.plugin");
    return 0;
}

void tk_lua_open_hooks(lua_State *L) {
    tk_lua_add_functions(L, "takt", (const luaL_Reg[]){{"run", run}, {"plugin", plugin}, {0}});
}
