// What test_api.lua needs from C. It has checked the arguments of these functions.
#include "lua/testing/script.h"

#include <takt/lua.h>

#include "base/error.h"
#include "lua/vm/libraries.h"
#include "lua/vm/runtime.h"

static const char driver_key[] = "takt.test";

static tk_test_script *script_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static int check_memory(lua_State *L, bool ok) {
    return ok ? 0 : luaL_error(L, "out of memory");
}

static void set_text(lua_State *L, tk_text *text, int index) {
    text->count = 0;
    check_memory(L, tk_text_format(text, "%s", luaL_optstring(L, index, "")));
}

static int add_text(lua_State *L, tk_test_texts *texts, int index) {
    const char *text = luaL_checkstring(L, index);
    check_memory(L, tk_array_reserve(NULL, texts, texts->count + 1));
    char *copy = tk_copy_text(NULL, text);
    if (copy) texts->items[texts->count++] = copy;
    return check_memory(L, copy);
}

static void free_texts(tk_test_texts *texts) {
    for (int32_t i = 0; i < texts->count; i++) tk_free_text(NULL, texts->items[i]);
    tk_array_free(NULL, texts);
}

static int declare(lua_State *L) {
    return add_text(L, &script_of(L)->names, 1);
}

static int set_start(lua_State *L) {
    tk_test_script *script = script_of(L);
    script->needs_own_start = true;
    script->seed = luaL_optinteger(L, 1, 0);
    set_text(L, &script->input, 2);
    for (int i = 3; i <= lua_gettop(L); i++) add_text(L, &script->arguments, i);
    return 0;
}

static int send_input(lua_State *L) {
    static const char *const kinds[] = {"down", "up", "pointer", "wheel", "blur", NULL};
    takt_input_event event = {.kind = TAKT_INPUT_DOWN + luaL_checkoption(L, 1, NULL, kinds)};
    if (event.kind == TAKT_INPUT_DOWN || event.kind == TAKT_INPUT_UP) {
        event.key = takt_key_find(luaL_checkstring(L, 2));
        if (!event.key) return luaL_error(L, "%s", takt_error_message());
    } else {
        event.position = (takt_vec2){(float)lua_tonumber(L, 2), (float)lua_tonumber(L, 3)};
    }
    return check_memory(L, tk_array_push(NULL, &script_of(L)->events, event));
}

static tk_test_script *set_need(lua_State *L, tk_test_need need) {
    tk_test_script *script = script_of(L);
    script->need = need;
    set_text(L, &script->place, 1);
    return script;
}

static int need_ticks(lua_State *L) {
    set_need(L, TK_TEST_TICKS)->ticks = luaL_checkinteger(L, 2);
    return 0;
}

static int need_screen(lua_State *L) {
    tk_test_script *script = set_need(L, TK_TEST_SCREEN);
    tk_screen_check *check = &script->screen;
    set_text(L, &script->screen_name, 2);
    int32_t *const fields[] = {&check->color, &check->shift, &check->pixels, &check->x,
                               &check->y,     &check->width, &check->height};
    for (int i = 0; i < TK_COUNT(fields); i++) *fields[i] = (int32_t)luaL_optinteger(L, i + 3, 0);
    return 0;
}

static int printed(lua_State *L) {
    const tk_text *text = &script_of(L)->printed;
    lua_pushlstring(L, text->count ? text->items : "", (size_t)text->count);
    return 1;
}

static int has_quit(lua_State *L) {
    lua_pushboolean(L, script_of(L)->has_quit);
    return 1;
}

// Gives `; did you mean "best"?` for the first argument among the others, or an empty string.
static int suggest(lua_State *L) {
    tk_suggestion near = {.wanted = luaL_checkstring(L, 1)};
    for (int i = 2; i <= lua_gettop(L); i++) tk_suggest(&near, luaL_checkstring(L, i));
    lua_pushstring(L, near.hint);
    return 1;
}

typedef struct test_file {
    tk_test_script *script;
    const char *name;
    takt_bytes source;
} test_file;

static void load(lua_State *L, const void *context) {
    static const luaL_Reg host[] = {
        {"declare", declare},       {"set_start", set_start},     {"send_input", send_input},
        {"need_ticks", need_ticks}, {"need_screen", need_screen}, {"printed", printed},
        {"has_quit", has_quit},     {"suggest", suggest},         {0},
    };
    const test_file *file = context;
    TK_LUA_LOAD(L, test_api);
    luaL_newlibtable(L, host);
    lua_pushlightuserdata(L, file->script);
    luaL_setfuncs(L, host, 1);
    TK_LUA_LOAD(L, test_values);
    lua_call(L, 0, 1);
    lua_call(L, 2, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, driver_key);
    tk_lua_load_text(L, file->name, file->source.data, file->source.size);
    lua_call(L, 0, 0);
}

void tk_test_script_load(takt_sim *sim, tk_test_script *script, const char *name, takt_bytes source) {
    free_texts(&script->names);
    // A game in C has no Lua yet.
    if (!tk_lua_of(sim) && takt_lua_run_source(sim, name, "") != TAKT_OK) return;
    tk_lua_protect(sim, load, &(test_file){script, name, source});
}

typedef struct driver_call {
    const char *function;
    int32_t number;
    const char *text;
} driver_call;

static void call_driver(lua_State *L, const void *context) {
    const driver_call *call = context;
    lua_getfield(L, LUA_REGISTRYINDEX, driver_key);
    lua_getfield(L, -1, call->function);
    lua_pushinteger(L, call->number);
    lua_pushstring(L, call->text);
    lua_call(L, 2, 0);
}

void tk_test_script_prepare(takt_sim *sim, int32_t number) {
    tk_lua_protect(sim, call_driver, &(driver_call){"prepare", number, NULL});
}

void tk_test_script_resume(takt_sim *sim, int32_t number, const char *refusal) {
    tk_lua_protect(sim, call_driver, &(driver_call){"resume", number, refusal});
}

void tk_test_script_free(tk_test_script *script) {
    free_texts(&script->names);
    free_texts(&script->arguments);
    tk_array_free(NULL, &script->events);
    tk_text *const texts[] = {&script->input, &script->place, &script->screen_name, &script->printed};
    for (int i = 0; i < TK_COUNT(texts); i++) tk_array_free(NULL, texts[i]);
}
