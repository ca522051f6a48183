#include "lua/vm/runtime.h"

#include <stdlib.h>
#include <takt/lua.h>
#include <takt/sim.h>

#include "base/error.h"
#include "lua/bindings/values.h"
#include "lua/callbacks/callbacks.h"
#include "lua/reload/tracking.h"
#include "lua/vm/collector.h"
#include "lua/vm/describe.h"
#include "lua/vm/failure.h"
#include "lua/vm/hash.h"
#include "lua/vm/libraries.h"

static const char extension_name[] = "lua";

typedef struct protected_call {
    void (*body)(lua_State *L, const void *context);
    const void *context;
} protected_call;

typedef struct script {
    const char *name;
    const char *source; // NULL to read the file `name`
} script;

tk_lua *tk_lua_of(takt_sim *sim) {
    return takt_extension_data(sim, extension_name);
}

static int run_body(lua_State *L) {
    const protected_call *call = lua_touserdata(L, 1);
    lua_pop(L, 1);
    call->body(L, call->context);
    return 0;
}

static bool copy_heap_if_drawing(tk_lua *lua) {
    if (lua->has_copy || !takt_extension_drawing(lua->sim)) return true;
    lua->has_copy = tk_heap_save(lua->heap, &lua->before_drawing);
    if (!lua->has_copy) tk_lua_fail_for_memory(lua);
    return lua->has_copy;
}

bool tk_lua_protect(takt_sim *sim, void (*body)(lua_State *L, const void *context), const void *context) {
    tk_lua *lua = tk_lua_of(sim);
    lua_State *L = lua->running;
    if (takt_sim_failure(sim) || !copy_heap_if_drawing(lua)) return false;
    if (lua->depth == 0) atomic_store_explicit(&lua->halt, TK_LUA_RUNNING, memory_order_relaxed);

    int top = lua_gettop(L), status = LUA_ERRMEM;
    if (lua_checkstack(L, 3)) {
        protected_call call = {body, context};
        lua_pushcfunction(L, tk_lua_describe_error);
        lua_pushcfunction(L, run_body);
        lua_pushlightuserdata(L, &call);
        bool caught_misuse = takt_extension_catch_misuse(sim, true);
        lua->depth++;
        status = lua_pcall(L, 1, 0, top + 1);
        lua->depth--;
        takt_extension_catch_misuse(sim, caught_misuse);
    }
    lua_settop(L, top);
    if (status == LUA_OK) return true;
    if (status != LUA_ERRRUN) {
        lua->report.count = 0;
        tk_text_format(&lua->report, "stack overflow; look for functions that call each other without end");
    }
    tk_lua_fail(lua);
    return false;
}

int tk_lua_resume(lua_State *thread, lua_State *from, int arguments, int *results) {
    tk_lua *lua = tk_lua_runtime(from);
    lua_State *outer = lua->running;
    if (atomic_load_explicit(&lua->halt, memory_order_relaxed)) tk_lua_stop(from);
    lua->running = thread;
    int status = lua_resume(thread, from, arguments, results);
    lua->running = outer;
    if (atomic_load_explicit(&lua->halt, memory_order_relaxed)) tk_lua_stop(from);
    return status;
}

static void collect(lua_State *L, const void *context) {
    (void)context;
    tk_lua_collect(L);
}

static void on_tick_end(takt_sim *sim, void *data) {
    (void)data;
    tk_lua_protect(sim, collect, NULL);
}

static void on_frame_end(takt_sim *sim, void *data) {
    (void)sim;
    tk_lua *lua = data;
    if (lua->has_copy) tk_heap_restore(&lua->before_drawing);
    lua->has_copy = false;
}

static void on_interrupt(void *data) {
    int expected = TK_LUA_RUNNING;
    atomic_compare_exchange_strong(&((tk_lua *)data)->halt, &expected, TK_LUA_INTERRUPTED);
}

static uint64_t hash(takt_sim *sim, void *data) {
    (void)sim;
    const tk_lua *lua = data;
    return lua->main ? tk_lua_hash(lua->main) : 0;
}

static void describe(takt_sim *sim, void *data, takt_leaf_fn visit, void *context) {
    (void)sim;
    const tk_lua *lua = data;
    if (lua->main) tk_lua_describe(lua->main, visit, context);
}

// The Lua state goes with its heap, so that no script runs here.
static void destroy(void *data) {
    tk_lua *lua = data;
    tk_heap_image_free(&lua->before_drawing);
    tk_array_free(NULL, &lua->packed);
    tk_array_free(NULL, &lua->report);
    tk_array_free(NULL, &lua->carried.frames);
    tk_lua_free_texts(lua);
    free(lua);
}

static void open_globals(lua_State *L, const void *context) {
    (void)context;
    for (int slot = TK_LUA_SLOT_HOOKS; slot < TK_LUA_SLOT_END; slot++) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, slot);
    }
    tk_lua_open_libraries(L);
    tk_lua_open_api(L);
    tk_lua_open_callbacks(L);
    tk_lua_track_api(L);
}

static takt_result add_runtime(takt_sim *sim) {
    takt_heap *heap = takt_extension_add_heap(sim);
    if (!heap) return takt_error_code();
    tk_lua *lua = calloc(1, sizeof *lua);
    if (!lua) return tk_out_of_memory();
    lua->sim = sim;
    lua->ecs = takt_extension_ecs(sim);
    lua->heap = heap;
    lua->main = lua->running = tk_lua_new_state(lua);
    takt_result result =
        !lua->main ? tk_out_of_memory()
                   : takt_extension_add(sim, TAKT_DESC(takt_extension_desc, .name = extension_name, .data = lua,
                                                       .on_tick_end = on_tick_end, .on_frame_end = on_frame_end,
                                                       .on_interrupt = on_interrupt, .on_migrate = tk_lua_migrate_views,
                                                       .hash = hash, .describe = describe, .destroy = destroy));
    if (result == TAKT_OK)
        tk_lua_protect(sim, open_globals, NULL);
    else
        destroy(lua);
    return result;
}

static void run_script(lua_State *L, const void *context) {
    const script *given = context;
    if (given->source) {
        tk_lua_load_text(L, given->name, given->source, strlen(given->source));
        lua_call(L, 0, 0);
        return;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_SCRIPTS);
    lua_getfield(L, -1, "load");
    lua_pushstring(L, given->name);
    tk_lua_load_file(L, given->name);
    lua_call(L, 2, 0);
}

typedef struct unchecked_text {
    const char *name, *source;
    size_t size;
} unchecked_text;

static void parse_text(lua_State *L, const void *context) {
    const unchecked_text *given = context;
    tk_lua_load_text(L, given->name, given->source, given->size);
    lua_pop(L, 1);
}

static takt_result run(takt_sim *sim, void (*work)(lua_State *, const void *), const void *context) {
    if (!tk_lua_of(sim)) TK_TRY(add_runtime(sim));
    tk_lua_protect(sim, work, context);
    const char *failure = takt_sim_failure(sim);
    return failure ? takt_error_set(TAKT_ERROR_GAME, "%s", failure) : TAKT_OK;
}

takt_result takt_lua_run_file(takt_sim *sim, const char *path) {
    if (!sim || !path) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_lua_run_file needs a simulation and a path");
    return run(sim, run_script, &(script){path, NULL});
}

takt_result takt_lua_run_source(takt_sim *sim, const char *name, const char *source) {
    if (!sim || !name || !source)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_lua_run_source needs a simulation, a name and a source");
    return run(sim, run_script, &(script){name, source});
}

takt_result takt_lua_check_source(takt_sim *sim, const char *name, const char *source, size_t size) {
    if (!sim || !name || !source)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_lua_check_source needs a simulation, a name and a source");
    return run(sim, parse_text, &(unchecked_text){name, source, size});
}
