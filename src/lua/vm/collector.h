// When Lua's garbage is collected. The moment shows in weak tables and in the order of `pairs`, so it must not depend
// on byte counts, which differ between platforms. Memory is weighed instead, in units of about 16 bytes that come from
// counting objects, table slots and characters.
#pragma once

#include "lua/vm/internals.h"

/// The first thing in Lua's heap, and so part of state.
typedef struct tk_lua_ledger {
    tk_lua *lua;
    takt_heap *heap;
    uint32_t serial;    // of the newest object
    int64_t weight;     // of all objects, garbage included
    int64_t after_step; // the weight after the last collection of any kind
    int64_t after_full; // the weight after the last one that looked at every object
    int64_t urgent;     // past this weight, collection cannot wait for the end of the tick
    int64_t peak;       // the highest `after_step` since the heap was last trimmed
    int32_t ticks_since_step, ticks_since_full;
    bool has_swollen; // in this tick
} tk_lua_ledger;

enum {
    TK_LUA_OBJECT_WEIGHT = 4,
    TK_LUA_THREAD_WEIGHT = 64,
};

static inline tk_lua_ledger *tk_lua_ledger_of(lua_State *L) {
    return G(L)->ud;
}

/// Makes an empty Lua state in the runtime's heap. Gives NULL when memory has run out.
lua_State *tk_lua_new_state(tk_lua *lua);

/// The collector's turn at the end of a tick.
void tk_lua_collect(lua_State *L);

/// Collects in the middle of a tick that makes more garbage than the heap should hold.
void tk_lua_collect_urgently(lua_State *L);
