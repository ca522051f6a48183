// UTF-8, one code point at a time.
#pragma once

#include <takt/core.h>

/// Reads the code point at `*at`, which is before `end`, and moves past it. Gives -1 for a malformed one.
int32_t tk_utf8_read(const char **at, const char *end);

/// Writes a code point and gives its length.
int tk_utf8_write(uint32_t code, char bytes[4]);

/// The length of the byte order mark that the text starts with, if any.
size_t tk_utf8_bom_length(const char *text, size_t size);
