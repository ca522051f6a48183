// The half of files.h that only works on text.
#include <stdio.h>
#include <strings.h>

#include "base/error.h"
#include "platform/files.h"

#ifdef _WIN32
static const bool is_windows = true;
#else
static const bool is_windows = false;
#endif

static bool is_separator(char letter) {
    return letter == '/' || (is_windows && letter == '\\');
}

// The length of "/" or "C:/" at the start, or 0.
static int root_length(const char *path) {
    if (is_windows && path[0] && path[1] == ':' && is_separator(path[2])) return 3;
    return is_separator(path[0]);
}

bool tk_os_path_is_full(const char *path) {
    return root_length(path) > 0;
}

static takt_result too_long(const char *path) {
    return takt_error_set(TAKT_ERROR_LIMIT, "%.60s...: a path has at most %d bytes", path, TK_OS_PATH_SIZE - 1);
}

takt_result tk_os_path_join(tk_os_path *path, const char *folder, const char *name) {
    if (strcmp(folder, ".") == 0 && name[0]) folder = "";
    size_t length = strlen(folder);
    const char *slash = length && !is_separator(folder[length - 1]) && name[0] ? "/" : "";
    if (snprintf(path->text, TK_OS_PATH_SIZE, "%s%s%s", folder, slash, name) >= TK_OS_PATH_SIZE)
        return too_long(path->text);
    if (is_windows)
        for (char *at = path->text; (at = strchr(at, '\\'));) *at = '/';
    return TAKT_OK;
}

const char *tk_os_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) name--;
    return name;
}

void tk_os_path_folder(tk_os_path *folder, const char *path) {
    int length = (int)(tk_os_path_name(path) - path);
    if (length == 0)
        snprintf(folder->text, TK_OS_PATH_SIZE, ".");
    else
        snprintf(folder->text, TK_OS_PATH_SIZE, "%.*s", length - (length > root_length(path)), path);
}

bool tk_os_path_ends_with(const char *path, const char *suffix) {
    size_t length = strlen(path), suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(path + length - suffix_length, suffix) == 0;
}
