// Windows locks a library's file while it is loaded, so a copy is loaded, and the next build can replace the original.
#include "platform/windows/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "base/error.h"
#include "platform/clock.h"

enum {
    STALE_HOURS = 1
};

static uint64_t hour_of(FILETIME time) {
    return ((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / (TK_SECOND / 100 * 3600);
}

// What a crash left behind. A copy that is in use cannot be removed.
static takt_result remove_if_stale(void *folder, const char *name, tk_file_kind kind) {
    tk_os_path path;
    tk_wide_path wide;
    WIN32_FILE_ATTRIBUTE_DATA about;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    if (kind == TK_FILE_PLAIN && tk_os_path_ends_with(name, ".dll") &&
        tk_os_path_join(&path, folder, name) == TAKT_OK && tk_widen_path(&wide, path.text) &&
        GetFileAttributesExW(wide.text, GetFileExInfoStandard, &about) &&
        hour_of(now) > hour_of(about.ftCreationTime) + STALE_HOURS)
        DeleteFileW(wide.text);
    return TAKT_OK;
}

static takt_result load_copy(tk_library *library, const char *path) {
    tk_wide_path wide;
    tk_os_path temporary, folder, copy;
    if (!GetTempPathW(TK_COUNT(wide.text), wide.text) || !tk_narrow_path(&temporary, wide.text))
        return tk_system_refused("%TEMP%", "find it", GetLastError());
    TK_TRY(tk_os_path_join(&folder, temporary.text, "takt-libraries"));
    TK_TRY(tk_folder_create(folder.text));
    TK_TRY(tk_folder_list(folder.text, remove_if_stale, folder.text));
    char name[40];
    snprintf(name, sizeof name, "game-%016llx.dll", (unsigned long long)tk_clock_entropy());
    TK_TRY(tk_os_path_join(&copy, folder.text, name));
    if (!tk_widen_path(&wide, path) || !tk_widen_path(&library->copy, copy.text) ||
        !CopyFileW(wide.text, library->copy.text, TRUE))
        return tk_system_refused(path, "copy it", GetLastError());
    library->module = LoadLibraryW(library->copy.text);
    return library->module ? TAKT_OK : tk_system_refused(path, "load it", GetLastError());
}

tk_library *tk_library_open(const char *path) {
    tk_library *library = calloc(1, sizeof *library);
    if ((library ? load_copy(library, path) : tk_out_of_memory()) == TAKT_OK) return library;
    tk_library_close(library);
    return NULL;
}

tk_function tk_library_function(tk_library *library, const char *name) {
    return (tk_function)GetProcAddress(library->module, name);
}

void tk_library_close(tk_library *library) {
    if (!library) return;
    if (library->module) FreeLibrary(library->module);
    if (library->copy.text[0]) DeleteFileW(library->copy.text);
    free(library);
}
