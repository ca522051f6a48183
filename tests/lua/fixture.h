// Games in Lua for tests. Whatever should succeed fails the test with the game's message if it does not.
#pragma once

#include <takt/content.h>
#include <takt/lua.h>
#include <takt/sim.h>

#include "support/test.h"

/// A simulation of the given files, in which no script has run. `desc` may be NULL.
takt_sim *create_lua_game(const takt_memory_file *files, int32_t count, const takt_sim_desc *desc);

/// Runs the main.lua among the files, and starts the game.
takt_sim *start_lua_game(const takt_memory_file *files, int32_t count);

/// As start_lua_game, for a game that has only main.lua.
takt_sim *start_lua(const char *source);

/// Frees the simulation and its content.
void free_lua(takt_sim *sim);

/// Runs more source in a game, as "test.lua".
void run_lua(takt_sim *sim, const char *source);

void run_ticks(takt_sim *sim, int count);

/// Draws a frame with every render hook that the game has.
takt_result draw_frame(takt_sim *sim);

/// What the game has printed since the last call.
const char *output_of(takt_sim *sim);

/// The source runs as main.lua and starts without an error.
void assert_lua(const char *source);

/// The source, as main.lua, prints exactly `expected` by the end of the ticks.
void assert_lua_prints(const char *source, int ticks, const char *expected);

/// The source, as main.lua, fails within five ticks and a frame with a message that holds `part`.
void assert_lua_fails(const char *source, const char *part);
