// Files and folders. Paths are the operating system's, not a game's; messages name them as they were given.
#pragma once

#include "base/text.h"

enum {
    TK_OS_PATH_SIZE = 4096
};

typedef struct tk_os_path {
    char text[TK_OS_PATH_SIZE];
} tk_os_path;

typedef enum tk_file_kind {
    TK_FILE_MISSING,
    TK_FILE_PLAIN,
    TK_FILE_FOLDER,
    TK_FILE_SPECIAL, // a pipe or a device
} tk_file_kind;

/// `folder/name`; just `name` if the folder is ".".
takt_result tk_os_path_join(tk_os_path *path, const char *folder, const char *name);

/// The full path of something that exists, without links or dots.
takt_result tk_os_path_resolve(tk_os_path *path, const char *relative);

/// Whether it starts at the root, or on Windows at a drive or a server.
bool tk_os_path_is_full(const char *path);

/// What follows the last `/`. On Windows, these functions take `\` for one.
const char *tk_os_path_name(const char *path);

/// What comes before the last `/`, or ".".
void tk_os_path_folder(tk_os_path *folder, const char *path);

/// Whether the path ends with `suffix`, in either case.
bool tk_os_path_ends_with(const char *path, const char *suffix);

/// Follows links.
tk_file_kind tk_file_kind_of(const char *path);

/// Whether there is nothing at the path, or a file with no bytes.
bool tk_file_is_blank(const char *path);

/// Appends a file's bytes, and refuses one of more than `limit`.
takt_result tk_file_read(const char *path, size_t limit, tk_text *bytes);

/// Replaces a file in one step, so that a reader or a crash finds the old bytes or the new ones.
takt_result tk_file_write(const char *path, const void *bytes, size_t size);

/// Writes a file in place, with calls that are safe in a signal handler, and sets no error.
bool tk_file_write_plainly(const char *path, const void *bytes, size_t size);

/// A file that stays open, to be changed in place. Zero is none.
typedef struct tk_open_file {
    intptr_t handle;
} tk_open_file;

/// Opens a plain file that exists.
takt_result tk_file_open(tk_open_file *file, const char *path);
/// Hands the bytes to the system in one call if it can, so that they outlive the process. `path` is for the message.
takt_result tk_file_write_at(tk_open_file file, const char *path, size_t offset, const char *bytes, size_t size);
void tk_file_close(tk_open_file *file);

/// Moves a file over another in one step.
takt_result tk_file_move(const char *from, const char *to);

/// Removes a file if it is there.
void tk_file_remove(const char *path);

/// Makes a folder and any of its parents that are missing.
takt_result tk_folder_create(const char *path);

typedef takt_result (*tk_folder_visitor)(void *context, const char *name, tk_file_kind kind);

/// Visits a folder's entries in the byte order of their names, until a visit fails.
takt_result tk_folder_list(const char *path, tk_folder_visitor visit, void *context);
