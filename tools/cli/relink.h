// Moving a running game from one build of its C code to the next.
#pragma once

#include "cartridge.h"

/// In a reload: migrates the types that changed, points the game at the new functions of the same names, and runs the
/// new on_register.
takt_result tk_relink(takt_sim *sim, const tk_cartridge *from, const tk_cartridge *to);
