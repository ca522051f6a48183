// Timers and coroutines.
#include "lua/callbacks/tasks.h"

#include <takt/game.h>

#include "lua/vm/failure.h"

// A coroutine first runs before its id is known, so until then its thread is kept under the id that no task has.
static const takt_task starting = {0};

typedef struct tk_lua_waiter {
    lua_State *thread;
    takt_task task;
    bool has_waited;
} tk_lua_waiter;

typedef struct delay {
    int32_t ticks;
    double seconds; // if `ticks` is 0
} delay;

// Pops a value.
static void set_task_code(lua_State *L, takt_task task) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_TASKS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)task.id);
    lua_pop(L, 1);
}

void tk_lua_push_task_code(lua_State *L, takt_task task) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_LUA_SLOT_TASKS);
    lua_rawgeti(L, -1, (lua_Integer)task.id);
    lua_remove(L, -2);
}

void tk_lua_keep_task(lua_State *L, takt_task task, int index) {
    tk_lua_check_error(L);
    lua_pushvalue(L, index);
    set_task_code(L, task);
    tk_lua_push_handle(L, TK_LUA_TASK, task.id);
}

static void forget_task(lua_State *L, const void *task) {
    lua_pushnil(L);
    set_task_code(L, *(const takt_task *)task);
}

static void on_end(takt_sim *sim, takt_task task) {
    tk_lua_protect(sim, forget_task, &task);
}

void tk_lua_register_task_callback(lua_State *L, const char *name, void (*run)(takt_sim *sim, takt_call *call)) {
    takt_error_clear();
    takt_callback_register(tk_lua_sim(L), TAKT_DESC(takt_callback_desc, .name = name, .run = run, .on_end = on_end));
    tk_lua_check_error(L);
}

takt_task_desc tk_lua_check_task_options(lua_State *L, int index, const char *callback, const char *what) {
    takt_task_desc desc = {.struct_size = sizeof desc, .callback = callback};
    if (lua_isnoneornil(L, index)) return desc;
    tk_lua_check_options(L, index, (const char *const[]){"entity", "owner", NULL}, what);
    desc.owner = tk_lua_option_owner(L, index);
    if (lua_getfield(L, index, "entity") != LUA_TNIL) desc.entity = tk_lua_check_entity(L, lua_gettop(L), "entity");
    lua_pop(L, 1);
    return desc;
}

static delay check_delay(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) == LUA_TNUMBER) {
        double seconds = lua_tonumber(L, index);
        if (!(seconds >= 0)) tk_lua_error(L, "%s takes 0 seconds or more, not %s", what, lua_tostring(L, index));
        return (delay){.ticks = seconds == 0, .seconds = seconds};
    }
    if (!lua_istable(L, index))
        tk_lua_error(L, "%s takes seconds or { ticks = n } first, not %s", what, luaL_typename(L, index));
    tk_lua_check_keys(L, index, (const char *const[]){"ticks", NULL}, what);
    int is_integer;
    lua_getfield(L, index, "ticks");
    lua_Integer ticks = lua_tointegerx(L, -1, &is_integer);
    lua_pop(L, 1);
    if (!is_integer || ticks < 0 || ticks > INT32_MAX)
        tk_lua_error(L, "ticks of %s must be an integer from 0 to %d", what, INT32_MAX);
    return (delay){.ticks = ticks > 0 ? (int32_t)ticks : 1};
}

static void call_timer(lua_State *L, const void *context) {
    const takt_call *call = context;
    tk_lua_push_task_code(L, call->task);
    tk_lua_push_handle(L, TK_LUA_TASK, call->task.id);
    lua_call(L, 1, 0);
}

static void run_timer(takt_sim *sim, takt_call *call) {
    tk_lua_protect(sim, call_timer, call);
}

static int start_timer(lua_State *L, takt_task (*start)(takt_sim *, const takt_task_desc *), const char *what) {
    delay period = check_delay(L, 1, what);
    tk_lua_check_function(L, 2, what);
    takt_task_desc desc = tk_lua_check_task_options(L, 3, "lua.timer", what);
    desc.ticks = period.ticks;
    desc.seconds = period.seconds;
    takt_error_clear();
    tk_lua_keep_task(L, start(tk_lua_sim(L), &desc), 2);
    return 1;
}

static int after(lua_State *L) {
    return start_timer(L, takt_after, "takt.after");
}

static int every(lua_State *L) {
    return start_timer(L, takt_every, "takt.every");
}

// Pushes the task's thread, and on its first run gives it its argument.
static lua_State *push_thread(lua_State *L, const takt_call *call) {
    tk_lua_push_task_code(L, call->step == 0 ? starting : call->task);
    lua_State *thread = lua_tothread(L, -1);
    if (call->step > 0) return thread;
    lua_pushvalue(L, -1);
    set_task_code(L, call->task);
    forget_task(L, &starting);
    tk_lua_push_handle(L, TK_LUA_TASK, call->task.id);
    lua_xmove(L, thread, 1);
    return thread;
}

static void resume_coroutine(lua_State *L, const void *context) {
    const takt_call *call = context;
    tk_lua *lua = tk_lua_runtime(L);
    tk_lua_waiter waiter = {push_thread(L, call), call->task};
    if (call->step > 0 && lua_status(waiter.thread) != LUA_YIELD) return; // a script has closed or finished it
    int results;
    lua->waiter = &waiter;
    int status = tk_lua_resume(waiter.thread, L, call->step == 0, &results);
    if (status == LUA_YIELD) {
        lua_pop(waiter.thread, results);
        if (!waiter.has_waited && takt_task_active(lua->sim, call->task)) takt_wait_ticks(lua->sim, call->task, 1, 1);
    } else if (status != LUA_OK) {
        tk_lua_raise_from(waiter.thread, L);
    }
}

static void run_coroutine(takt_sim *sim, takt_call *call) {
    tk_lua *lua = tk_lua_of(sim);
    tk_lua_waiter *outer = lua->waiter;
    tk_lua_protect(sim, resume_coroutine, call);
    lua->waiter = outer;
}

static int start_coroutine(lua_State *L) {
    tk_lua_check_function(L, 1, "takt.coroutine");
    takt_task_desc desc = tk_lua_check_task_options(L, 2, "lua.coroutine", "takt.coroutine");
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    set_task_code(L, starting);
    takt_error_clear();
    takt_task task = takt_coroutine_start(tk_lua_sim(L), &desc);
    if (!task.id) tk_lua_check_error(L);
    tk_lua_push_handle(L, TK_LUA_TASK, task.id);
    return 1;
}

static int wait_in_coroutine(lua_State *L) {
    tk_lua *lua = tk_lua_runtime(L);
    tk_lua_waiter *waiter = lua->waiter;
    delay pause = lua_isnoneornil(L, 1) ? (delay){.ticks = 1} : check_delay(L, 1, "takt.wait");
    if (!waiter || waiter->thread != L || !lua_isyieldable(L))
        tk_lua_error(L,
                     "takt.wait works only in a function that takt.coroutine runs, and not in a callback from there");
    takt_error_clear();
    if (takt_task_active(lua->sim, waiter->task)) {
        if (pause.ticks)
            takt_wait_ticks(lua->sim, waiter->task, pause.ticks, 1);
        else
            takt_wait_seconds(lua->sim, waiter->task, pause.seconds, 1);
    }
    tk_lua_check_error(L);
    waiter->has_waited = true;
    return lua_yield(L, 0);
}

void tk_lua_open_tasks(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"after", after}, {"every", every}, {"coroutine", start_coroutine}, {"wait", wait_in_coroutine}, {0},
    };
    tk_lua_register_task_callback(L, "lua.timer", run_timer);
    tk_lua_register_task_callback(L, "lua.coroutine", run_coroutine);
    tk_lua_add_functions(L, "takt", functions);
}
