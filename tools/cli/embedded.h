// Files of the project that the executable carries, so that it works wherever it is copied.
#pragma once

#include <stddef.h>

typedef struct tk_embedded_file {
    const char *path;           // from the project's root; NULL ends a list
    const unsigned char *bytes; // followed by a zero
    const size_t *size;
} tk_embedded_file;

extern const tk_embedded_file tk_public_headers[], tk_templates[], tk_lua_stubs[], tk_help_pages[];
