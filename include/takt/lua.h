/// Running Lua in a simulation, for hosts, tools and tests. docs/lua.md says how it differs from stock Lua.
#pragma once

#include "core.h"

TAKT_BEGIN_DECLS

/// Runs a script from the simulation's content, such as "main.lua", between ticks. The first script of a simulation
/// must run before its first snapshot is taken. An error in the script, or a script that cannot be read, fails the game
/// as takt_fail does: the message is `file:line: message`, with a traceback on the following lines.
TAKT_API takt_result takt_lua_run_file(takt_sim *sim, const char *path);

/// As takt_lua_run_file, for source text that errors call `name`. All scripts of a simulation share their globals.
TAKT_API takt_result takt_lua_run_source(takt_sim *sim, const char *name, const char *source);

/// Parses a script that errors call `name`, and runs none of it. A syntax error fails the game as in takt_lua_run_file.
TAKT_API takt_result takt_lua_check_source(takt_sim *sim, const char *name, const char *source, size_t size);

/// Updates a running game after the files at `paths` have changed, as docs/hot-reload.md describes: the scripts among
/// them, those that read one while they loaded, and those that require any of these. Other paths are ignored. Call it
/// between takt_sim_begin_reload and takt_sim_end_reload, once the content has forgotten the files. A broken edit
/// gives an error that starts with `file:line:`, and the reload must then not be kept.
TAKT_API takt_result takt_lua_reload(takt_sim *sim, const char *const *paths, int32_t count);

/// Runs an expression or statements as a console does, between ticks and in a C game too, and prints the results as the
/// game's output. `*changed` tells whether the line changed anything that a game can observe. The state is put back to
/// the bit if it did not, if it fails, if the game has failed, or without `may_change`.
TAKT_API takt_result takt_lua_evaluate(takt_sim *sim, const char *line, bool may_change, bool *changed);

TAKT_END_DECLS
