// How a script ends the game: `file:line: message` and a traceback, and then no more Lua code.
#pragma once

#include "lua/vm/runtime.h"

struct CallInfo;

/// Whether the frame runs one of the engine's own scripts.
bool tk_lua_is_engine_frame(const struct CallInfo *frame);

/// The message handler of tk_lua_protect: writes the runtime's `report`.
int tk_lua_describe_error(lua_State *L);

/// Keeps the frames of a coroutine that has failed, if it has, for the error that `to` is about to raise again.
void tk_lua_carry_traceback(lua_State *thread, lua_State *to);

/// Raises the error of a coroutine that has failed in `to`, with the frames of both.
void tk_lua_raise_from(lua_State *thread, lua_State *to);

/// Fails the game with the runtime's `report`, and stops the running script at its next instruction.
void tk_lua_fail(tk_lua *lua);

/// Fails the game at the running line, because Lua's heap is full.
void tk_lua_fail_for_memory(tk_lua *lua);

/// Unwinds a script whose runtime is halted. If that was an interrupt, it first fails the game as an endless loop.
_Noreturn void tk_lua_stop(lua_State *L);
