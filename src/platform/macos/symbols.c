// Mach-O's symbol table has no sizes, so a library counts as stripped here, and C code is not reloaded.
#include "platform/symbols.h"

takt_result tk_symbols_read(tk_symbols *symbols, tk_library *library, const char *path) {
    (void)symbols, (void)library, (void)path;
    return TAKT_OK;
}
