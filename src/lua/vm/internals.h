// Lua's private headers. Include them only through this file, which adds a serial number to every object.
#pragma once

#include <stdint.h>

#include "lua/vm/runtime.h"

// clang-format off
// Every object's header ends with the member `marked`, and these two headers name it nowhere else.
#define marked marked; uint32_t serial
#include <lobject.h>
#include <lstate.h>
#undef marked
// clang-format on

#include <ldebug.h>
#include <ldo.h>
#include <lgc.h>
#include <lstring.h>
#include <ltable.h>

// The collector's own steps, which lgc.c keeps static.
void tk_lua_collect_young(lua_State *L);
int64_t tk_lua_collect_step(lua_State *L);
