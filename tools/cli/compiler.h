// Compiles a game's C files, each only when it or something that it includes has changed.
#pragma once

#include "base/text.h"

#ifdef _WIN32
#define TK_CARTRIDGE_LIBRARY ".takt/cartridge.dll"
#define TK_COMPILER_ADVICE "install MinGW-w64 (w64devkit, or MSYS2's mingw-w64-x86_64-gcc) and put its gcc on the PATH"
#else
#define TK_CARTRIDGE_LIBRARY ".takt/cartridge.so"
#define TK_COMPILER_ADVICE "install gcc or clang"
#endif
#define TK_SHIPPED_LIBRARY ".takt/shipped"

enum {
    TK_MAX_SOURCE_BYTES = 256 << 20
};

typedef TK_ARRAY(char *) tk_sources;

/// Frees the paths too.
void tk_sources_free(tk_sources *sources);

/// Brings TK_CARTRIDGE_LIBRARY up to date. `sources` count from the game's folder. The compiler's messages go to
/// `messages`, or to standard error if that is NULL.
takt_result tk_compiler_build(const char *folder, const tk_sources *sources, tk_text *messages);

/// As that, for TK_SHIPPED_LIBRARY, which has no debug information and so no trace of the folder that it was built in.
takt_result tk_compiler_build_to_ship(const char *folder, const tk_sources *sources);
