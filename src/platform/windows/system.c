#include "platform/windows/system.h"

#include <stdlib.h>
#include <wchar.h>

#include "base/error.h"

enum {
    SHORT_PATH = MAX_PATH - 16, // what every call takes without the prefix for long paths
    MOVE_ATTEMPTS = 50,
    MOVE_PAUSE_MILLISECONDS = 10,
};

bool tk_widen_path(tk_wide_path *wide, const char *path) {
    wchar_t given[TK_OS_PATH_SIZE], full[TK_OS_PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, TK_COUNT(given))) return false;
    DWORD length = GetFullPathNameW(given, TK_COUNT(full), full, NULL);
    if (length >= TK_COUNT(full)) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (!length || length >= TK_COUNT(full)) return false;
    bool is_share = full[0] == '\\', as_it_is = length < SHORT_PATH || (is_share && wcschr(L"?.", full[2]));
    wcscpy(wide->text, as_it_is ? L"" : is_share ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(wide->text, full + (is_share && !as_it_is));
    return true;
}

bool tk_narrow_path(tk_os_path *path, const wchar_t *wide) {
    bool is_share = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    if (wcsncmp(wide, L"\\\\?\\", 4) == 0) wide += is_share ? 6 : 4;
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path->text, TK_OS_PATH_SIZE, NULL, NULL)) return false;
    if (is_share) path->text[0] = '/';
    for (char *at = path->text; (at = strchr(at, '\\'));) *at = '/';
    return true;
}

char *tk_narrow_copy(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = size ? malloc((size_t)size) : NULL;
    if (text) WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

takt_result tk_system_refused(const char *subject, const char *action, DWORD error) {
    wchar_t wide[256];
    char words[3 * TK_COUNT(wide)] = "";
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    int length = (int)FormatMessageW(flags, NULL, error, 0, wide, TK_COUNT(wide), NULL);
    while (length && wcschr(L". \r\n", wide[length - 1])) length--;
    WideCharToMultiByte(CP_UTF8, 0, wide, length, words, sizeof words - 1, NULL, NULL);
    bool is_missing = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND || error == ERROR_INVALID_NAME ||
                      error == ERROR_DIRECTORY;
    takt_result code = is_missing ? TAKT_ERROR_NOT_FOUND : TAKT_ERROR_SYSTEM;
    if (!length) return takt_error_set(code, "%s: cannot %s: Windows error %lu", subject, action, error);
    return takt_error_set(code, "%s: cannot %s: %s", subject, action, words);
}

HANDLE tk_system_open(const char *path, DWORD access, DWORD creation, DWORD flags) {
    tk_wide_path wide;
    if (!tk_widen_path(&wide, path)) return INVALID_HANDLE_VALUE;
    return CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, creation, flags,
                       NULL);
}

DWORD tk_system_write(HANDLE file, const char *bytes, size_t size) {
    for (DWORD written; size; size -= written, bytes += written)
        if (!WriteFile(file, bytes, size < MAXLONG ? (DWORD)size : MAXLONG, &written, NULL)) return GetLastError();
    return 0;
}

DWORD tk_system_write_file(const char *path, const void *bytes, size_t size, bool durably) {
    HANDLE file = tk_system_open(path, GENERIC_WRITE, CREATE_ALWAYS, 0);
    if (file == INVALID_HANDLE_VALUE) return GetLastError();
    DWORD error = tk_system_write(file, bytes, size);
    if (!error && durably && !FlushFileBuffers(file)) error = GetLastError();
    CloseHandle(file);
    return error;
}

// A virus scanner, an indexer or another reader may hold either file for a moment.
DWORD tk_system_move(const char *from, const char *to) {
    tk_wide_path old, next;
    if (!tk_widen_path(&old, from) || !tk_widen_path(&next, to)) return GetLastError();
    for (int attempt = 1; !MoveFileExW(old.text, next.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         attempt++) {
        DWORD error = GetLastError();
        if (attempt == MOVE_ATTEMPTS || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION))
            return error;
        Sleep(MOVE_PAUSE_MILLISECONDS);
    }
    return 0;
}
