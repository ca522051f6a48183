// Nothing here allocates in Lua's heap but for the text of an error object, so it also works when that heap is full.
#include "lua/vm/failure.h"

#include <takt/game.h>

#include "base/hash.h"
#include "lua/vm/hint.h"

enum {
    FIRST_FRAMES = 10,
    LAST_FRAMES = 6,
    MAX_MESSAGE = 2000,
};

bool tk_lua_is_engine_frame(const CallInfo *frame) {
    return isLua(frame) && strcmp(getstr(ci_func(frame)->p->source), TK_LUA_ENGINE_CHUNK) == 0;
}

// The innermost frame, from `frame` outward, that runs a user's script.
static CallInfo *user_frame(CallInfo *frame) {
    while (frame && (!isLua(frame) || tk_lua_is_engine_frame(frame))) frame = frame->previous;
    return frame;
}

static void write_place(tk_text *text, lua_State *L, CallInfo *frame) {
    lua_Debug info = {.i_ci = frame};
    lua_getinfo(L, "Sl", &info);
    tk_text_format(text, "%s:%d: ", info.short_src, info.currentline);
}

static void write_frame(tk_text *text, lua_State *L, CallInfo *frame) {
    lua_Debug info = {.i_ci = frame};
    lua_getinfo(L, "Sn", &info);
    tk_text_format(text, "\n  ");
    write_place(text, L, frame);
    if (info.name && !tk_lua_is_engine_frame(frame->previous))
        tk_text_format(text, "in function '%s'", info.name);
    else if (info.linedefined == 0)
        tk_text_format(text, "in main chunk");
    else
        tk_text_format(text, "in function <%s:%d>", info.short_src, info.linedefined);
}

static void write_frames(tk_text *text, lua_State *L) {
    int count = 0, index = 0;
    for (CallInfo *frame = user_frame(L->ci); frame; frame = user_frame(frame->previous)) count++;
    for (CallInfo *frame = user_frame(L->ci); frame; frame = user_frame(frame->previous), index++) {
        if (index < FIRST_FRAMES || index >= count - LAST_FRAMES)
            write_frame(text, L, frame);
        else if (index == FIRST_FRAMES)
            tk_text_format(text, "\n  ... %d more", count - FIRST_FRAMES - LAST_FRAMES);
    }
}

// What follows a leading "file:line: ", or NULL if the message does not start with one.
static const char *after_place(const char *message) {
    const char *colon = message + strcspn(message, ":\n");
    size_t digits = *colon == ':' ? strspn(colon + 1, "0123456789") : 0;
    return digits && strncmp(colon + 1 + digits, ": ", 2) == 0 ? colon + digits + 3 : NULL;
}

static void write_report(tk_lua *lua, lua_State *L, const char *message) {
    const tk_text *carried = &lua->carried.frames;
    bool is_carried = lua->carried.to == L && lua->carried.message == tk_hash_text(message) && carried->count > 0;
    const char *engine = &TK_LUA_ENGINE_CHUNK[1];
    if (strncmp(message, engine, strlen(engine)) == 0 && after_place(message)) message = after_place(message);

    CallInfo *blamed = user_frame(L->ci);
    lua->report.count = 0;
    if (!after_place(message)) {
        const char *first_carried = is_carried ? carried->items + strlen("\n  ") : "";
        if (after_place(first_carried))
            tk_text_append(&lua->report, first_carried, (size_t)(after_place(first_carried) - first_carried));
        else if (blamed)
            write_place(&lua->report, L, blamed);
    }
    tk_suggestion near = is_carried ? lua->carried.near : tk_lua_hint(L->ci->previous, message);
    tk_text_format(&lua->report, "%.*s%s", MAX_MESSAGE, message, near.hint);
    if (blamed || is_carried) tk_text_format(&lua->report, "\nstack traceback:%s", is_carried ? carried->items : "");
    write_frames(&lua->report, L);
}

// The text of the error on top of the stack. It may push more.
static const char *error_text(lua_State *L) {
    int error = lua_gettop(L);
    if (!lua_isstring(L, error) && !(luaL_callmeta(L, error, "__tostring") && lua_isstring(L, -1)))
        lua_pushfstring(L, "error object is a %s value", luaL_typename(L, error));
    return lua_tostring(L, -1);
}

int tk_lua_describe_error(lua_State *L) {
    write_report(tk_lua_runtime(L), L, error_text(L));
    lua_settop(L, 1);
    return 1;
}

void tk_lua_carry_traceback(lua_State *thread, lua_State *to) {
    if (lua_status(thread) <= LUA_YIELD || lua_type(thread, -1) != LUA_TSTRING) return;
    tk_lua *lua = tk_lua_runtime(to);
    uint64_t message = tk_hash_text(lua_tostring(thread, -1));
    if (lua->carried.to != thread || lua->carried.message != message) {
        lua->carried.frames.count = 0;
        lua->carried.near = tk_lua_hint(thread->ci, lua_tostring(thread, -1));
    }
    write_frames(&lua->carried.frames, thread);
    lua->carried.message = message;
    lua->carried.to = to;
}

void tk_lua_raise_from(lua_State *thread, lua_State *to) {
    lua_xmove(thread, to, 1);
    error_text(to);
    lua_xmove(to, thread, 1);
    tk_lua_carry_traceback(thread, to);
    lua_xmove(thread, to, 1);
    lua_error(to);
}

static void stop_from_hook(lua_State *L, lua_Debug *event) {
    (void)event;
    tk_lua_stop(L);
}

// The hook is what keeps pcall from carrying on. It stays, since only restoring the heap revives a failed game.
static void halt(lua_State *L) {
    atomic_store(&tk_lua_runtime(L)->halt, TK_LUA_FAILED);
    lua_sethook(L, stop_from_hook, LUA_MASKCOUNT, 1);
}

void tk_lua_fail(tk_lua *lua) {
    takt_fail(lua->sim, "%s", lua->report.count ? lua->report.items : "a script failed");
    halt(lua->running);
}

void tk_lua_fail_for_memory(tk_lua *lua) {
    if (!lua->running) return;
    takt_error_set(TAKT_ERROR_LIMIT,
                   "out of memory: scripts may hold %zu MB; look for a table or string that only grows",
                   tk_heap_limit(lua->heap) >> 20);
    write_report(lua, lua->running, takt_error_message());
    tk_lua_fail(lua);
}

void tk_lua_stop(lua_State *L) {
    tk_lua *lua = tk_lua_runtime(L);
    if (atomic_load(&lua->halt) == TK_LUA_INTERRUPTED) {
        write_report(lua, L,
                     "the script ran for too long and was stopped; look for an endless loop, or spread the work over "
                     "ticks with takt.coroutine and takt.wait");
        tk_lua_fail(lua);
    }
    halt(L);
    luaD_throw(L, LUA_ERRMEM); // the one kind of error that runs no message handler and allocates nothing
}
