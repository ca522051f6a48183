// A save's file: "TAKTSAVE", the format's version in 1 byte, the game's version and the table's size in 4 each, the
// packed table, and a hash of all that in 8. Numbers are big-endian.
#pragma once

#include <takt/save.h>

#include "base/packed.h"

enum {
    TK_SAVE_MAX_FILE = TK_PACKED_MAX_BYTES + 25
};

typedef struct tk_save_file {
    takt_packed_save save;
    const char *fault; // why it is refused, as "is cut short"; or NULL
    bool is_newer;     // in its format, so that it may well be whole
} tk_save_file;

/// Sets no error. The table points into the bytes.
tk_save_file tk_save_file_parse(takt_bytes bytes);

size_t tk_save_file_size(takt_packed_save save);
/// Fills tk_save_file_size bytes.
void tk_save_file_encode(char *file, takt_packed_save save);
