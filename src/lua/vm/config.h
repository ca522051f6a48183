// What Takt changes in luaconf.h. lua.h includes this file as LUA_USER_H.
#pragma once

// Stock Lua's follows the pointer size, and a buffer that outgrows it makes an object.
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 1024

// Messages name a script by its whole path.
#undef LUA_IDSIZE
#define LUA_IDSIZE 256
