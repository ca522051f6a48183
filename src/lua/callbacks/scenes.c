// Scenes. TK_LUA_SLOT_SCENES has each one's hooks under its name. The engine's stack holds a script's data as a key
// into TK_LUA_SLOT_SCENE_DATA; keys count up from 1, and the last one given out is under 0.
#include <takt/scene.h>

#include "lua/bindings/errors.h"
#include "lua/callbacks/callbacks.h"

#define LUA_SCENE_DATA_FIELDS(F) F(int64_t, key)
TAKT_RECORD(lua_scene_data, LUA_SCENE_DATA_FIELDS)

typedef struct scene_call {
    const char *hook;
    const takt_scene *scene;
    const takt_frame *frame;
} scene_call;

static lua_Integer key_of(const takt_scene *scene) {
    bool is_lua = scene->data && strcmp(scene->data_type->name, TAKT_TYPE(lua_scene_data)->name) == 0;
    return is_lua ? ((const lua_scene_data *)scene->data)->key : 0;
}

static bool is_on_stack(takt_sim *sim, lua_Integer key) {
    for (int32_t i = 0; i < takt_scene_depth(sim); i++) {
        takt_scene scene = takt_scene_at(sim, i);
        if (key_of(&scene) == key) return true;
    }
    return false;
}

// Changes apply in order, so an older key that is not on the stack will not be used again.
static void forget_data_before(lua_State *L, int data, lua_Integer newest) {
    for (lua_pushnil(L); lua_next(L, data); lua_pop(L, 1)) {
        lua_Integer key = lua_tointeger(L, -2);
        if (key == 0 || key >= newest || is_on_stack(tk_lua_sim(L), key)) continue;
        lua_pushnil(L);
        lua_rawseti(L, data, key);
    }
}

static void push_data(lua_State *L, const takt_scene *scene) {
    lua_Integer key = key_of(scene);
    if (key) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SCENE_DATA);
        forget_data_before(L, lua_gettop(L), key);
        lua_rawgeti(L, -1, key);
        lua_remove(L, -2);
    } else if (scene->data) {
        tk_lua_push_value(L, scene->data_type, scene->data);
    } else {
        lua_pushnil(L);
    }
}

static void call_scene(lua_State *L, const void *context) {
    const scene_call *call = context;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SCENES);
    if (lua_getfield(L, 1, call->scene->name) == LUA_TNIL) return;
    bool has_hook = lua_getfield(L, 2, call->hook) != LUA_TNIL;
    if (call->frame) tk_lua_push_frame(L, *call->frame);
    if (strcmp(call->hook, "on_enter") == 0) push_data(L, call->scene);
    if (has_hook) lua_call(L, lua_gettop(L) - 3, 0);
}

static void on_enter(takt_sim *sim, const takt_scene *scene) {
    tk_lua_protect(sim, call_scene, &(scene_call){"on_enter", scene});
}

static void on_update(takt_sim *sim, const takt_scene *scene, takt_frame frame) {
    tk_lua_protect(sim, call_scene, &(scene_call){"on_update", scene, &frame});
}

static void on_render(takt_sim *sim, const takt_scene *scene, takt_frame frame) {
    tk_lua_protect(sim, call_scene, &(scene_call){"on_render", scene, &frame});
}

static void on_exit_scene(takt_sim *sim, const takt_scene *scene) {
    tk_lua_protect(sim, call_scene, &(scene_call){"on_exit", scene});
}

static int define(lua_State *L) {
    static const char *const hooks[] = {"on_enter", "on_update", "on_render", "on_exit", "file", NULL};
    const char *name = tk_lua_check_name(L, 1, "takt.scene.define");
    tk_lua_check_hooks(L, 2, hooks, "takt.scene.define");
    lua_getfield(L, 2, "file");
    const char *file = lua_isnil(L, -1) ? NULL : tk_lua_check_text(L, lua_gettop(L), "takt.scene.define", "file");
    takt_error_clear();
    takt_scene_define(tk_lua_sim(L),
                      TAKT_DESC(takt_scene_desc, .name = name, .on_enter = on_enter, .on_update = on_update,
                                .on_render = tk_lua_has_field(L, 2, "on_render") ? on_render : NULL,
                                .on_exit = on_exit_scene, .file = file));
    tk_lua_check_error(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SCENES);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, name);
    return 0;
}

static int change(lua_State *L, takt_result (*request)(takt_sim *, const char *, const takt_scene_options *),
                  const char *what) {
    const char *name = tk_lua_check_name(L, 1, what);
    tk_lua_check_options(L, 2, (const char *const[]){"data", "overlay", NULL}, what);
    if (lua_getfield(L, 2, "overlay") != LUA_TNIL && !lua_isboolean(L, -1))
        tk_lua_error(L, "overlay of %s must be true or false, not %s", what, luaL_typename(L, -1));
    takt_scene_options options = {.struct_size = sizeof options, .overlay = lua_toboolean(L, -1)};
    lua_settop(L, 2);

    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SCENE_DATA);
    lua_rawgeti(L, 3, 0);
    lua_scene_data data = {lua_tointeger(L, -1) + 1};
    if (lua_getfield(L, 2, "data") != LUA_TNIL) {
        options.data_type = TAKT_TYPE(lua_scene_data);
        options.data = &data;
    }
    takt_error_clear();
    request(tk_lua_sim(L), name, &options);
    tk_lua_check_error(L);
    lua_rawseti(L, 3, data.key);
    lua_pushinteger(L, data.key);
    lua_rawseti(L, 3, 0);
    return 0;
}

static int load(lua_State *L) {
    return change(L, takt_scene_load, "takt.scene.load");
}

static int push(lua_State *L) {
    return change(L, takt_scene_push, "takt.scene.push");
}

void tk_lua_open_scenes(lua_State *L) {
    tk_lua_add_functions(L, "takt.scene", (const luaL_Reg[]){{"define", define}, {"load", load}, {"push", push}, {0}});
}
