// Storage as the files of a folder.
#include "platform/storage.h"

#include <stdio.h>

#include "base/error.h"
#include "base/hash.h"
#include "platform/user.h"
#include "platform/windows/system.h"

void tk_storage_open(tk_storage *storage, const char *game) {
    tk_os_path data;
    bool has_place = tk_user_data_folder(&data) && tk_os_path_join(&storage->place, data.text, game) == TAKT_OK;
    if (!has_place) storage->place.text[0] = 0;
}

bool tk_storage_has(const tk_storage *storage, const char *name) {
    tk_os_path path;
    tk_wide_path wide;
    if (!storage->place.text[0] || tk_os_path_join(&path, storage->place.text, name) != TAKT_OK) return false;
    if (tk_widen_path(&wide, path.text) && GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES) return true;
    // What cannot be looked at may well be there.
    return GetLastError() != ERROR_FILE_NOT_FOUND && GetLastError() != ERROR_PATH_NOT_FOUND;
}

takt_result tk_storage_read(const tk_storage *storage, const char *name, size_t limit, tk_text *bytes) {
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, storage->place.text, name));
    return tk_file_read(path.text, limit, bytes);
}

// Writers take turns, so one draft serves all, and killed processes leave no heap of them.
static HANDLE take_turn(const tk_storage *storage) {
    char name[64];
    snprintf(name, sizeof name, "takt-saves-%016llx", (unsigned long long)tk_hash_text(storage->place.text));
    HANDLE turn = CreateMutexA(NULL, FALSE, name);
    WaitForSingleObject(turn, INFINITE);
    return turn;
}

takt_result tk_storage_write(const tk_storage *storage, const char *name, takt_bytes bytes) {
    if (!storage->place.text[0])
        return takt_error_set(TAKT_ERROR_SYSTEM, "there is no folder for saves; set APPDATA to a full path");
    tk_os_path draft, path;
    TK_TRY(tk_os_path_join(&draft, storage->place.text, "draft.tmp"));
    TK_TRY(tk_os_path_join(&path, storage->place.text, name));
    TK_TRY(tk_folder_create(storage->place.text));
    HANDLE turn = take_turn(storage);
    DWORD error = tk_system_write_file(draft.text, bytes.data, bytes.size, true);
    if (!error) error = tk_system_move(draft.text, path.text);
    if (error) tk_file_remove(draft.text);
    ReleaseMutex(turn);
    CloseHandle(turn);
    return error ? tk_system_refused(path.text, "write it", error) : TAKT_OK;
}

static DWORD remove_file(const char *path) {
    tk_wide_path wide;
    return tk_widen_path(&wide, path) && DeleteFileW(wide.text) ? 0 : GetLastError();
}

takt_result tk_storage_rename(const tk_storage *storage, const char *name, const char *new_name) {
    if (!tk_storage_has(storage, name)) return TAKT_OK;
    tk_os_path from, to;
    TK_TRY(tk_os_path_join(&from, storage->place.text, name));
    if (new_name) TK_TRY(tk_os_path_join(&to, storage->place.text, new_name));
    DWORD error = new_name ? tk_system_move(from.text, to.text) : remove_file(from.text);
    return error ? tk_system_refused(from.text, new_name ? "move it" : "remove it", error) : TAKT_OK;
}

takt_result tk_storage_list(const tk_storage *storage, tk_folder_visitor visit, void *context) {
    bool is_there = tk_file_kind_of(storage->place.text) == TK_FILE_FOLDER;
    return is_there ? tk_folder_list(storage->place.text, visit, context) : TAKT_OK;
}
