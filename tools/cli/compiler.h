// Compiles a game's C files, each only when it or something that it includes has changed.
#pragma once

#include "base/array.h"

#define TK_CARTRIDGE_LIBRARY ".takt/cartridge.so"

enum {
    TK_MAX_SOURCE_BYTES = 256 << 20
};

typedef TK_ARRAY(char *) tk_sources;

/// Brings TK_CARTRIDGE_LIBRARY up to date. `sources` count from the game's folder. The compiler's messages go to
/// standard error.
takt_result tk_compiler_build(const char *folder, const tk_sources *sources);
