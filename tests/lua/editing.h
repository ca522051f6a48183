// A game in Lua whose files a test edits while it runs.
#pragma once

#include "lua/fixture.h"

/// Runs the main.lua among the files, which end with a NULL path, and starts the game. free_lua frees it.
takt_sim *start_editable(const takt_memory_file *files);

#define START(...) start_editable((const takt_memory_file[]){__VA_ARGS__, {0}})

/// Replaces the first `from` in a file, which must be there, and reloads as a host does.
takt_result try_edit(takt_sim *sim, const char *path, const char *from, const char *to);

/// As try_edit, for an edit that must work.
void edit(takt_sim *sim, const char *path, const char *from, const char *to);
