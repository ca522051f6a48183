// What timers, coroutines and subscriptions share. TK_LUA_SLOT_TASKS has each one's function or thread under its id.
#pragma once

#include <takt/task.h>

#include "lua/callbacks/callbacks.h"

/// Registers a callback whose tasks are forgotten by Lua when they end.
void tk_lua_register_task_callback(lua_State *L, const char *name, void (*run)(takt_sim *sim, takt_call *call));

/// A descriptor for the callback, from the options `entity` and `owner` at `index`.
takt_task_desc tk_lua_check_task_options(lua_State *L, int index, const char *callback, const char *what);

/// Raises if making the task failed. Otherwise keeps the function at `index` for it, and pushes its handle.
void tk_lua_keep_task(lua_State *L, takt_task task, int index);

/// Pushes what is kept for the task.
void tk_lua_push_task_code(lua_State *L, takt_task task);
