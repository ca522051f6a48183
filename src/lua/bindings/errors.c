#include "lua/bindings/errors.h"

#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

#include "base/suggest.h"
#include "lua/bindings/types.h"
#include "lua/vm/runtime.h"

enum {
    MESSAGE_SIZE = 4096,
    MESSAGE_SLOTS = 8 // of the stack, to build one
};

static void push_script_line(lua_State *L) {
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0 && strcmp(frame.source, TK_LUA_ENGINE_CHUNK) != 0) {
            lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
            return;
        }
    }
    lua_pushliteral(L, "");
}

void tk_lua_error(lua_State *L, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    // A script may catch this, and the call that ran the script must not then seem to have failed.
    takt_error_clear();
    luaL_checkstack(L, MESSAGE_SLOTS, NULL);
    push_script_line(L);
    lua_pushstring(L, message);
    lua_concat(L, 2);
    lua_error(L);
    __builtin_unreachable();
}

void tk_lua_raise(lua_State *L) {
    tk_lua_error(L, "%s", takt_error_message());
}

void tk_lua_check_error(lua_State *L) {
    if (takt_error_code() != TAKT_OK) tk_lua_raise(L);
}

static const tk_lua_place *outside_argument(const tk_lua_place *place) {
    return place->is_argument ? place->outer : place;
}

const char *tk_lua_push_place(lua_State *L, const tk_lua_place *place) {
    luaL_checkstack(L, MESSAGE_SLOTS, NULL);
    if (!place->outer) return lua_pushstring(L, place->name);
    if (!place->name) return lua_pushfstring(L, "%s[%I]", tk_lua_push_place(L, place->outer), place->index);
    const tk_lua_place *outer = outside_argument(place->outer);
    return lua_pushfstring(L, "%s%s%s", tk_lua_push_place(L, outer), outer->outer ? "." : ": ", place->name);
}

const char *tk_lua_push_found(lua_State *L, int index) {
    luaL_checkstack(L, MESSAGE_SLOTS, NULL);
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return lua_pushliteral(L, "nil");
    case LUA_TBOOLEAN: return lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false");
    case LUA_TNUMBER: lua_pushvalue(L, index); return lua_tostring(L, -1);
    case LUA_TSTRING:
        if (!tk_lua_to_text(L, index)) return lua_pushliteral(L, "a string with a zero byte");
        if (lua_rawlen(L, index) > 60) return lua_pushliteral(L, "a long string");
        return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    case LUA_TUSERDATA: return luaL_tolstring(L, index, NULL);
    default: return lua_pushfstring(L, "a %s", luaL_typename(L, index));
    }
}

void tk_lua_refuse(lua_State *L, int index, const tk_lua_place *place, const char *wanted) {
    const char *found = tk_lua_push_found(L, index);
    tk_lua_error(L, "%s must be %s, not %s", tk_lua_push_place(L, place), wanted, found);
}

void tk_lua_refuse_argument(lua_State *L, int index, const char *function, const char *name, const char *wanted) {
    if (strcmp(name, "self") == 0)
        tk_lua_error(L, "%s must be called with a colon on %s, but got %s", function, wanted,
                     tk_lua_push_found(L, index));
    tk_lua_refuse(L, index, &(tk_lua_place){&(tk_lua_place){.name = function}, name}, wanted);
}

void tk_lua_refuse_key(lua_State *L, int index, const char *owner, const char *noun, const char *hint) {
    const char *key = tk_lua_push_found(L, index);
    bool is_named = lua_type(L, index) == LUA_TSTRING;
    tk_lua_error(L, "%s has no %s %s%s%s%s", owner, noun, is_named ? "" : "[", key, is_named ? "" : "]", hint);
}

static tk_suggestion suggestion_for(lua_State *L, int index) {
    const char *wanted = tk_lua_to_text(L, index);
    return (tk_suggestion){.wanted = wanted ? wanted : ""};
}

void tk_lua_refuse_name(lua_State *L, int index, const char *owner, const char *noun, int known) {
    index = lua_absindex(L, index);
    known = lua_absindex(L, known);
    tk_suggestion near = suggestion_for(L, index);
    for (lua_pushnil(L); lua_next(L, known); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING) tk_suggest(&near, lua_tostring(L, -2));
    tk_lua_refuse_key(L, index, owner, noun, near.hint);
}

void tk_lua_refuse_field(lua_State *L, int index, const tk_lua_place *place, const takt_type *record) {
    index = lua_absindex(L, index);
    tk_suggestion near = suggestion_for(L, index);
    for (int32_t i = 0; i < record->count; i++) tk_suggest(&near, record->fields[i].name);
    for (int32_t i = 0; i < record->count && strcmp(near.wanted, "color") == 0; i++) {
        const takt_type *type = record->fields[i].type;
        if (((int)type->kind == TK_KIND_EXACT ? type->element : type)->kind != TAKT_KIND_COLOR) continue;
        snprintf(near.hint, sizeof near.hint, "; did you mean \"%s\"?", record->fields[i].name);
        break;
    }
    tk_lua_refuse_key(L, index, tk_lua_push_place(L, outside_argument(place)), "field", near.hint);
}

static bool is_among(const char *key, const char *const *names) {
    while (*names && strcmp(key, *names) != 0) names++;
    return *names != NULL;
}

void tk_lua_check_keys(lua_State *L, int index, const char *const *names, const char *what) {
    index = lua_absindex(L, index);
    if (!lua_istable(L, index)) tk_lua_error(L, "%s takes a table, not %s", what, tk_lua_push_found(L, index));
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        int key = lua_gettop(L) - 1;
        tk_suggestion near = suggestion_for(L, key);
        if (is_among(near.wanted, names)) continue;
        for (const char *const *name = names; *name; name++) tk_suggest(&near, *name);
        tk_lua_refuse_key(L, key, what, "field", near.hint);
    }
}

const char *tk_lua_to_text(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) return NULL;
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    return strlen(text) == length ? text : NULL;
}

const char *tk_lua_check_text(lua_State *L, int index, const char *function, const char *name) {
    const char *text = tk_lua_to_text(L, index);
    if (!text) tk_lua_refuse_argument(L, index, function, name, "a string");
    return text;
}
