// The Lua runtime of one simulation, and the way into it from the engine.
//
// All that a script can observe lives in Lua's heap, which snapshots copy and the hash walks. C code needs no
// registration for that, as long as it keeps to these rules:
//   - The bytes of a userdata with a metatable are hashed, so they hold no pointer and no padding. Those of a userdata
//     without one are not.
//   - Light userdata and plain C functions all fall in one slot of a table, so they make slow keys.
//   - The collector may run in any call that allocates, as in stock Lua.
//   - Registry keys from 1 to TK_LUA_SLOT_END are taken, so luaL_ref must not be used.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <stdatomic.h>
#include <takt/extension.h>

#include "base/lend_time.h"
#include "base/suggest.h"
#include "base/text.h"

/// Why no more Lua code may run, whatever pcall it is under.
typedef enum tk_lua_halt {
    TK_LUA_RUNNING,
    TK_LUA_INTERRUPTED,
    TK_LUA_FAILED,
} tk_lua_halt;

/// Registry keys. Each starts as an empty table.
enum {
    TK_LUA_SLOT_HOOKS = LUA_RIDX_LAST + 1,
    TK_LUA_SLOT_SYSTEMS,
    TK_LUA_SLOT_BEHAVIORS,
    TK_LUA_SLOT_TASKS,
    TK_LUA_SLOT_EVENT,
    TK_LUA_SLOT_EVENT_DEFAULTS,
    TK_LUA_SLOT_SCENES,
    TK_LUA_SLOT_SCENE_DATA,
    TK_LUA_SLOT_SCRIPTS,
    TK_LUA_SLOT_END,
};

/// Outside state: between ticks and frames, nothing here differs from one moment to another.
typedef struct tk_lua {
    takt_sim *sim;
    takt_ecs *ecs;
    atomic_int halt; // a tk_lua_halt; any thread may set it
    uint32_t steps;  // for tk_count_step
    takt_heap *heap;
    lua_State *main;
    lua_State *running;           // the coroutine that runs, or `main`
    int depth;                    // of tk_lua_protect
    struct tk_lua_waiter *waiter; // the innermost takt.coroutine that runs
    bool has_copy;                // whether `before_drawing` awaits the end of this frame
    tk_heap_image before_drawing; // Lua's heap as it was before this frame's render hooks
    tk_text packed;               // a save that is being written
    struct tk_lua_text *texts;    // the scripts and data files that were loaded, for reloads
    tk_text report;               // the message and traceback of the error that is unwinding
    struct {
        tk_text frames;
        tk_suggestion near;
        uint64_t message; // a hash of the error
        lua_State *to;    // the thread that it went on in
    } carried;            // the traceback of an error that has left a coroutine.wrap
} tk_lua;

static inline tk_lua *tk_lua_runtime(lua_State *L) {
    return *(tk_lua **)lua_getextraspace(L);
}

static inline takt_sim *tk_lua_sim(lua_State *L) {
    return tk_lua_runtime(L)->sim;
}

static inline takt_ecs *tk_lua_ecs(lua_State *L) {
    return tk_lua_runtime(L)->ecs;
}

/// The runtime of a simulation that has run a script.
tk_lua *tk_lua_of(takt_sim *sim);

/// Calls `body` with an empty stack. If it raises, the game fails with the message and a traceback, any script that is
/// waiting for this call is stopped, and the result is false. What it changes in Lua while a frame is drawn is undone.
bool tk_lua_protect(takt_sim *sim, void (*body)(lua_State *L, const void *context), const void *context);

/// Points the scripts' live handles into values of one type at the same fields of the next. The bindings define it.
void tk_lua_migrate_views(takt_sim *sim, void *lua, const takt_type *from, const takt_type *to);

/// Pushes a list of all userdata that have not been collected.
void tk_lua_push_all_userdata(lua_State *L);

/// As lua_resume, which must not be called directly. It does not return if the script was stopped meanwhile.
int tk_lua_resume(lua_State *thread, lua_State *from, int arguments, int *results);

/// The chunk name of the engine's own scripts. Tracebacks leave their frames out, and `error` counts past them.
#define TK_LUA_ENGINE_CHUNK "=[takt]"

/// Pushes the engine's script NAME.lua, from anywhere under src/lua, as a function.
#define TK_LUA_LOAD(L, name)                                                                                           \
    do {                                                                                                               \
        extern const unsigned char tk_lua_##name##_source[];                                                           \
        const char *source_ = (const char *)tk_lua_##name##_source;                                                    \
        if (luaL_loadbuffer(L, source_, strlen(source_), TK_LUA_ENGINE_CHUNK) != LUA_OK) lua_error(L);                 \
    } while (0)
