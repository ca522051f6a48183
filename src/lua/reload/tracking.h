// What a reload must know of each script's first run. TK_LUA_SLOT_SCRIPTS holds the table that tracking.lua gives.
#pragma once

#include "lua/vm/runtime.h"

/// Pushes the table of TK_LUA_SLOT_SCRIPTS, which it first makes. The standard libraries must be open.
void tk_lua_open_tracking(lua_State *L);

/// Lets the functions that make entities and tasks, and the one that reads files, report to a script that is loading.
void tk_lua_track_api(lua_State *L);

/// Keeps the text of a file for the script at `index`: its source, or data that it has read. Texts stay outside state,
/// so that they cost a snapshot nothing and a comment does not change the hash.
void tk_lua_keep_text(lua_State *L, int index, const char *path, takt_bytes text);

/// `kept_text(script, path)` gives what tk_lua_keep_text was given, or nil.
int tk_lua_kept_text(lua_State *L);

/// `site(script)` names the calls of the script that are under way, and gives their lines, as "12 40 ".
int tk_lua_site(lua_State *L);

void tk_lua_free_texts(tk_lua *lua);
