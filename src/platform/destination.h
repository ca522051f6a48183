// Files that the command line names for output. A slip such as `--trace main.lua` must not cost anybody their work.
#pragma once

#include <takt/core.h>

/// Fails unless `path` can be written without loss: its folder exists, and it is missing, empty or recognized.
/// `kind` is for the message, as "a trace". The bytes are followed by a zero.
takt_result tk_destination_check(const char *path, const char *kind,
                                 bool (*recognizes)(const char *bytes, size_t size));

takt_result tk_destination_check_png(const char *path);
