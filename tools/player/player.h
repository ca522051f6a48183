// The program that an exported game runs in.
#pragma once

#include <takt/app.h>

/// The hooks of a game in C, from its TAKT_CARTRIDGE; none for a game in Lua.
TAKT_API const takt_hooks *takt_cartridge(void);

/// Fills a descriptor for playing a cartridge. It takes --replay out of `argv`, and leaves the rest to the application.
takt_result tk_player_describe(takt_app_desc *desc, const char *cartridge, int argc, char **argv);
