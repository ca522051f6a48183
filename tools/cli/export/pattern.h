// Patterns for paths, as in .gitignore.
#pragma once

#include <takt/core.h>

/// `*` is any part of a name, `?` one byte of it, and `**` any folders. A pattern with a slash before its end counts
/// from the game's folder, and any other fits a name anywhere. One that ends with a slash fits only folders.
/// `path` is canonical.
bool tk_pattern_fits(const char *pattern, const char *path, bool is_folder);
