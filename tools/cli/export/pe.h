// Editing a 64-bit Windows program, with no tool from Windows.
#pragma once

#include "base/text.h"

/// Little-endian bytes being put together. After memory has run out, writing does nothing.
typedef struct tk_pe_bytes {
    tk_text text;
    bool failed;
} tk_pe_bytes;

void tk_pe_append(tk_pe_bytes *to, const void *bytes, size_t size);
/// Appends a number of `size` bytes, at most 4.
void tk_pe_put(tk_pe_bytes *to, uint32_t value, int size);
/// Overwrites a number that is there.
void tk_pe_set(tk_pe_bytes *to, uint32_t at, uint32_t value, int size);
void tk_pe_align(tk_pe_bytes *to, uint32_t multiple);

typedef struct tk_pe_resource {
    uint16_t type, id;
    tk_pe_bytes bytes;
} tk_pe_resource;

/// Gives the program these resources in place of its own, and keeps it from opening a console. They must be in the
/// order of their types and ids. `path` is for the message.
takt_result tk_pe_brand(tk_pe_bytes *program, const char *path, const tk_pe_resource *resources, int32_t count);
