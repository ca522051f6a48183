#include "lua/reload/tracking.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "lua/bindings/objects.h"
#include "lua/vm/internals.h"

typedef struct tk_lua_text {
    struct tk_lua_text *next;
    uint64_t key;
    size_t size;
    char bytes[];
} tk_lua_text;

static const Proto *code_at(lua_State *L, int index) {
    return clLvalue(s2v(L->ci->func + lua_absindex(L, index)))->p;
}

static uint64_t key_of(lua_State *L, int script, const char *path) {
    return tk_hash_u64(tk_hash_text(path), code_at(L, script)->serial);
}

static const tk_lua_text *find_text(lua_State *L, uint64_t key) {
    const tk_lua_text *text = tk_lua_runtime(L)->texts;
    while (text && text->key != key) text = text->next;
    return text;
}

void tk_lua_keep_text(lua_State *L, int index, const char *path, takt_bytes text) {
    uint64_t key = key_of(L, index, path);
    const tk_lua_text *known = find_text(L, key);
    if (known && known->size == text.size && memcmp(known->bytes, text.data, text.size) == 0) return;
    tk_lua_text *kept = malloc(sizeof *kept + text.size);
    if (!kept) return; // only a reload would miss it
    tk_lua *lua = tk_lua_runtime(L);
    kept->next = lua->texts;
    kept->key = key;
    kept->size = text.size;
    memcpy(kept->bytes, text.data, text.size);
    lua->texts = kept;
}

int tk_lua_kept_text(lua_State *L) {
    const tk_lua_text *text = find_text(L, key_of(L, 1, lua_tostring(L, 2)));
    if (text) lua_pushlstring(L, text->bytes, text->size);
    return text != NULL;
}

void tk_lua_free_texts(tk_lua *lua) {
    while (lua->texts) {
        tk_lua_text *text = lua->texts;
        lua->texts = text->next;
        free(text);
    }
}

// State names a site by its instructions, not by its lines, which a comment would change.
static void push_site(lua_State *L, const Proto *script, bool by_lines) {
    lua_pushliteral(L, "");
    for (CallInfo *frame = L->ci; frame; frame = frame->previous) {
        if (!isLua(frame) || strcmp(getstr(ci_func(frame)->p->source), getstr(script->source)) != 0) continue;
        lua_Debug info = {.i_ci = frame};
        lua_getinfo(L, "l", &info);
        const Proto *code = ci_func(frame)->p;
        if (by_lines)
            lua_pushfstring(L, "%d ", info.currentline);
        else
            lua_pushfstring(L, "%I:%d ", (lua_Integer)code->serial, (int)(frame->u.l.savedpc - code->code));
        lua_concat(L, 2);
        if (code == script) break;
    }
}

int tk_lua_site(lua_State *L) {
    push_site(L, code_at(L, 1), false);
    push_site(L, code_at(L, 1), true);
    return 2;
}

// The upvalues of a tracked function.
enum {
    ORIGINAL = 1,
    LOADING,
    NAME,
};

// Pushes the record of the script whose top level this thread runs, and its code. False, pushing nothing, without one.
static bool push_loading(lua_State *L) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushthread(L);
    if (lua_rawget(L, lua_upvalueindex(LOADING)) == LUA_TNIL) {
        lua_pop(L, 1);
        return false;
    }
    lua_getfield(L, -1, "code");
    return true;
}

static int make_and_note(lua_State *L) {
    int results = lua_tocfunction(L, lua_upvalueindex(ORIGINAL))(L), top = lua_gettop(L);
    if (!push_loading(L)) return results;
    lua_getfield(L, top + 1, "made");
    push_site(L, code_at(L, top + 2), false);
    lua_pushvalue(L, lua_upvalueindex(NAME));
    lua_concat(L, 2);
    luaL_getsubtable(L, top + 3, lua_tostring(L, -1));
    lua_pushvalue(L, top - results + 1);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_settop(L, top);
    return results;
}

static int read_and_note(lua_State *L) {
    lua_tocfunction(L, lua_upvalueindex(ORIGINAL))(L);
    int text = lua_gettop(L);
    if (!push_loading(L)) return 1;
    const char *path = lua_tostring(L, 1);
    tk_lua_keep_text(L, text + 2, path, (takt_bytes){lua_tostring(L, text), (size_t)lua_rawlen(L, text)});
    lua_getfield(L, text + 1, "reads");
    lua_pushboolean(L, true);
    lua_setfield(L, -2, path);
    lua_settop(L, text);
    return 1;
}

static void track(lua_State *L, const char *module, const char *name, lua_CFunction tracked) {
    tk_lua_push_module(L, module);
    lua_getfield(L, -1, name);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SCRIPTS);
    lua_getfield(L, -1, "loading");
    lua_remove(L, -2);
    lua_pushstring(L, name);
    lua_pushcclosure(L, tracked, NAME);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void tk_lua_track_api(lua_State *L) {
    static const char *const makers[] = {"entity", "sprite", "shape",     "text",      "camera",
                                         "after",  "every",  "coroutine", "subscribe", "spawn"};
    for (int i = 0; i < TK_COUNT(makers); i++) track(L, "takt", makers[i], make_and_note);
    track(L, "takt.scene_file", "load", make_and_note);
    track(L, "takt.scene_file", "decode", make_and_note);
    track(L, "takt.files", "read", read_and_note);
}

void tk_lua_open_tracking(lua_State *L) {
    TK_LUA_LOAD(L, tracking);
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SCRIPTS);
}
