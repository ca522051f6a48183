#include "content/path.h"

#include <string.h>

// Backslashes separate on every system, so that a game written on Windows runs elsewhere.
static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static int lowercase(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool is_absolute(const char *path, size_t length) {
    return (length > 0 && is_separator(path[0])) || (length > 2 && path[1] == ':' && is_separator(path[2]));
}

const char *tk_path_clean(const char *path, size_t length, tk_path *canonical) {
    if (length >= TK_PATH_SIZE) return "is too long for a path; the limit is 1023 bytes";
    if (is_absolute(path, length)) return "is an absolute path; give one that starts in the game's folder";
    char *out = canonical->text;
    size_t used = 0;
    for (size_t start = 0, end = 0; start < length; start = ++end) {
        while (end < length && !is_separator(path[end])) end++;
        size_t part = end - start;
        if (part == 0 || (part == 1 && path[start] == '.')) continue;
        if (part == 2 && path[start] == '.' && path[start + 1] == '.') {
            if (used == 0) return "is outside the game's folder; move the file into it";
            while (used > 0 && out[--used] != '/') continue;
            continue;
        }
        if (used) out[used++] = '/';
        memcpy(out + used, path + start, part);
        used += part;
    }
    out[used] = 0;
    return NULL;
}

takt_result tk_path_parse(const char *path, size_t length, tk_path *canonical) {
    const char *fault = tk_path_clean(path, length, canonical);
    return fault ? takt_error_set(TAKT_ERROR_ARGUMENT, "\"%.200s\" %s", path, fault) : TAKT_OK;
}

bool tk_path_ends_with(const char *path, size_t length, const char *ending) {
    size_t count = strlen(ending);
    if (count > length) return false;
    for (size_t i = 0; i < count; i++)
        if (lowercase(path[length - count + i]) != lowercase(ending[i])) return false;
    return true;
}

const char *tk_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) name--;
    return name;
}
