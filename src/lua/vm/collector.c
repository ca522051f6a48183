// A small heap is collected by generations, which makes short-lived garbage nearly free but now and then needs a full
// collection in one piece. Where that would take more than a few milliseconds, the heap is collected in slices instead.
#include "lua/vm/collector.h"

#include "lua/vm/failure.h"

enum {
    KB = 64, // in units of weight
    MB = 1024 * KB,
    LARGE_HEAP = 4 * MB,
    SMALL_HEAP = 2 * MB,
    LEAST_BURST = MB / 2,
    LEAST_GROWTH = 64 * KB,
    MAX_TICKS_BETWEEN_STEPS = 16,
    MAX_TICKS_BETWEEN_FULL = 600,
    LEAST_SLICE = 8192, // Lua counts work in slots marked and objects swept
    SLICE_PER_WEIGHT = 4,
};

static void *allocate(void *data, void *piece, size_t old_size, size_t new_size) {
    const tk_lua_ledger *ledger = data;
    if (new_size == 0) {
        tk_free(ledger->heap, piece, old_size);
        return NULL;
    }
    void *result = piece ? tk_resize(ledger->heap, piece, old_size, new_size) : tk_alloc(ledger->heap, new_size);
    if (!result) tk_lua_fail_for_memory(ledger->lua);
    return result;
}

// Garbage may not pile up even for one tick: the heap would stay that wide, and snapshots and render hooks copy it all.
static void note_step(tk_lua_ledger *ledger) {
    ledger->urgent = ledger->weight + (ledger->weight / 2 > LEAST_BURST ? ledger->weight / 2 : LEAST_BURST);
    ledger->after_step = ledger->weight;
    if (ledger->peak < ledger->weight) ledger->peak = ledger->weight;
    ledger->ticks_since_step = 0;
}

static void note_full(tk_lua_ledger *ledger) {
    note_step(ledger);
    ledger->after_full = ledger->weight;
    ledger->ticks_since_full = 0;
    if (ledger->peak > 2 * ledger->weight + MB) {
        tk_heap_trim(ledger->heap);
        ledger->peak = ledger->weight;
    }
}

lua_State *tk_lua_new_state(tk_lua *lua) {
    tk_lua_ledger *ledger = tk_alloc(lua->heap, sizeof *ledger);
    if (!ledger) return NULL;
    *ledger = (tk_lua_ledger){.lua = lua, .heap = lua->heap};
    note_full(ledger);
    lua_State *L = lua_newstate(allocate, ledger);
    if (!L) return NULL;
    L->serial = ++ledger->serial;
    *(tk_lua **)lua_getextraspace(L) = lua;
    luaC_changemode(L, KGC_GEN);
    return L;
}

static bool full_is_due(const tk_lua_ledger *ledger) {
    return ledger->weight > ledger->after_full + ledger->after_full / 2 + LEAST_GROWTH ||
           ledger->ticks_since_full >= MAX_TICKS_BETWEEN_FULL;
}

static void collect_all(lua_State *L, tk_lua_ledger *ledger) {
    luaC_fullgc(L, false);
    if (ledger->weight < SMALL_HEAP) luaC_changemode(L, KGC_GEN);
    note_full(ledger);
}

static void collect_by_generations(lua_State *L, tk_lua_ledger *ledger) {
    // A step visits every coroutine and every changed table, so it waits until there is something to gain.
    bool worthwhile = ledger->weight - ledger->after_step > ledger->weight / 64;
    if (!worthwhile && ledger->ticks_since_step < MAX_TICKS_BETWEEN_STEPS) return;
    tk_lua_collect_young(L);
    note_step(ledger);
    if (ledger->weight > LARGE_HEAP) {
        luaC_changemode(L, KGC_INC);
    } else if (full_is_due(ledger)) {
        collect_all(L, ledger);
    }
}

static void collect_a_slice(lua_State *L, tk_lua_ledger *ledger) {
    int64_t made = ledger->weight > ledger->after_step ? ledger->weight - ledger->after_step : 0;
    if (G(L)->gcstate != GCSpause || full_is_due(ledger)) {
        int64_t work = LEAST_SLICE + SLICE_PER_WEIGHT * made;
        do {
            work -= tk_lua_collect_step(L);
        } while (work > 0 && G(L)->gcstate != GCSpause);
        if (G(L)->gcstate == GCSpause) {
            if (ledger->weight < SMALL_HEAP) luaC_changemode(L, KGC_GEN);
            note_full(ledger);
        }
    }
    note_step(ledger);
}

void tk_lua_collect(lua_State *L) {
    tk_lua_ledger *ledger = tk_lua_ledger_of(L);
    ledger->ticks_since_step++;
    ledger->ticks_since_full++;
    if (ledger->has_swollen)
        collect_all(L, ledger);
    else if (G(L)->gckind == KGC_GEN)
        collect_by_generations(L, ledger);
    else
        collect_a_slice(L, ledger);
    ledger->has_swollen = false;
}

// A tick that builds megabytes is a loading one, and slow anyway. Collecting all at its end frees what it dropped
// before new objects can scatter over that room and keep it from being trimmed.
void tk_lua_collect_urgently(lua_State *L) {
    tk_lua_ledger *ledger = tk_lua_ledger_of(L);
    if (!gcrunning(G(L))) return;
    int64_t before = ledger->after_step;
    if (G(L)->gckind == KGC_GEN)
        collect_by_generations(L, ledger);
    else
        collect_all(L, ledger);
    if (ledger->weight > before + before / 4 + MB) ledger->has_swollen = true;
}
