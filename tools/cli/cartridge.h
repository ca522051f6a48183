// A game's C code, as a shared library in its .takt folder.
#pragma once

#include <takt/game.h>

#include "platform/library.h"

/// Builds and loads the C code in a game's folder. A game in Lua alone has none, and `library` and `hooks` are left as
/// they are. Fails for a folder that holds no game.
takt_result tk_cartridge_load(const char *folder, tk_library **library, takt_hooks *hooks);
