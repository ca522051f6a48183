// The rules for paths within a game. A canonical path is relative, has single slashes between its parts, and has no
// "." or ".."; the game's own folder is "".
#pragma once

#include <takt/core.h>

enum {
    TK_PATH_SIZE = 1024
};

typedef struct tk_path {
    char text[TK_PATH_SIZE];
} tk_path;

/// Makes the first `length` bytes of a path canonical. Gives NULL, or what is wrong as the rest of a sentence that
/// starts with the path.
const char *tk_path_clean(const char *path, size_t length, tk_path *canonical);

/// As tk_path_clean, but sets the error.
takt_result tk_path_parse(const char *path, size_t length, tk_path *canonical);

/// Whether the first `length` bytes end with `ending`, whatever the case of their ASCII letters.
bool tk_path_ends_with(const char *path, size_t length, const char *ending);

/// What follows the last separator.
const char *tk_path_name(const char *path);
