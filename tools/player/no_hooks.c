// Alone in its file, so that the linker passes it over when a game in C brings its own.
#include "player.h"

const takt_hooks *takt_cartridge(void) {
    return NULL;
}
