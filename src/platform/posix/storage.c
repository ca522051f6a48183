// Storage as the files of a folder.
#include "platform/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "platform/user.h"

// Writers take turns by a lock on the folder, so one draft serves all, and killed processes leave no heap of them.
static const char draft_name[] = "draft.tmp";

void tk_storage_open(tk_storage *storage, const char *game) {
    tk_os_path data;
    if (!tk_user_data_folder(&data) || tk_os_path_join(&storage->place, data.text, game) != TAKT_OK)
        storage->place.text[0] = 0;
}

bool tk_storage_has(const tk_storage *storage, const char *name) {
    tk_os_path path;
    if (!storage->place.text[0] || tk_os_path_join(&path, storage->place.text, name) != TAKT_OK) return false;
    // What cannot be looked at may well be there.
    return access(path.text, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

takt_result tk_storage_read(const tk_storage *storage, const char *name, size_t limit, tk_text *bytes) {
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, storage->place.text, name));
    if (tk_file_kind_of(path.text) == TK_FILE_SPECIAL)
        return takt_error_set(TAKT_ERROR_SYSTEM, "%s: cannot read it: it is a pipe or a device", path.text);
    return tk_file_read(path.text, limit, bytes);
}

// These give errno's value, or 0.

// Some file systems cannot sync a folder.
static int sync_file(int file) {
    return fsync(file) == 0 || errno == EINVAL ? 0 : errno;
}

static int write_draft(int folder, takt_bytes bytes) {
    unlinkat(folder, draft_name, 0);
    int file = openat(folder, draft_name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), error = 0;
    if (file < 0) return errno;
    for (size_t done = 0; done < bytes.size && !error;) {
        ssize_t written = write(file, bytes.data + done, bytes.size - done);
        if (written > 0) done += (size_t)written;
        if (written < 0 && errno != EINTR) error = errno;
    }
    if (!error) error = sync_file(file);
    if (close(file) != 0 && !error) error = errno;
    return error;
}

static int rename_durably(int folder, const char *name, const char *new_name) {
    if (new_name ? renameat(folder, name, folder, new_name) : unlinkat(folder, name, 0)) return errno;
    return sync_file(folder);
}

static int open_folder(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

// A new folder lasts only once its parent is synced.
static takt_result make_folder(const char *path) {
    if (tk_file_kind_of(path) == TK_FILE_FOLDER) return TAKT_OK;
    tk_os_path parent;
    tk_os_path_folder(&parent, path);
    if (tk_file_kind_of(parent.text) == TK_FILE_MISSING) TK_TRY(make_folder(parent.text));
    TK_TRY(tk_folder_create(path));
    int folder = open_folder(parent.text);
    if (folder < 0) return TAKT_OK;
    sync_file(folder);
    close(folder);
    return TAKT_OK;
}

static takt_result outcome(const tk_storage *storage, const char *name, const char *action, int error) {
    if (!error) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_SYSTEM, "%s/%s: cannot %s it: %s", storage->place.text, name, action,
                          strerror(error));
}

takt_result tk_storage_write(const tk_storage *storage, const char *name, takt_bytes bytes) {
    if (!storage->place.text[0])
        return takt_error_set(TAKT_ERROR_SYSTEM,
                              "there is no folder for saves; set HOME or XDG_DATA_HOME to a full path");
    TK_TRY(make_folder(storage->place.text));
    int folder = open_folder(storage->place.text);
    if (folder < 0) return outcome(storage, name, "write", errno);
    flock(folder, LOCK_EX);
    int error = write_draft(folder, bytes);
    if (!error) error = rename_durably(folder, draft_name, name);
    if (error) unlinkat(folder, draft_name, 0);
    flock(folder, LOCK_UN); // a child process may share the descriptor for a moment
    close(folder);
    return outcome(storage, name, "write", error);
}

takt_result tk_storage_rename(const tk_storage *storage, const char *name, const char *new_name) {
    if (!tk_storage_has(storage, name)) return TAKT_OK;
    int folder = open_folder(storage->place.text), error = folder < 0 ? errno : rename_durably(folder, name, new_name);
    if (folder >= 0) close(folder);
    return outcome(storage, name, new_name ? "move" : "remove", error);
}

takt_result tk_storage_list(const tk_storage *storage, tk_folder_visitor visit, void *context) {
    if (tk_file_kind_of(storage->place.text) != TK_FILE_FOLDER) return TAKT_OK;
    return tk_folder_list(storage->place.text, visit, context);
}
