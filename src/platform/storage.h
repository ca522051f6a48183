// Where a game's saves last from run to run: named pieces of bytes, each of which changes in one step. This is all that
// a platform has to provide for saves. Names have only lowercase letters, digits and "%.-_". Any thread may call.
#pragma once

#include "platform/files.h"

typedef struct tk_storage {
    tk_os_path place; // for messages; empty if the system offers none, and then every write fails
} tk_storage;

/// Touches nothing yet. `game` is a portable name.
void tk_storage_open(tk_storage *storage, const char *game);

bool tk_storage_has(const tk_storage *storage, const char *name);
/// Appends the bytes, and refuses more than `limit` with TAKT_ERROR_LIMIT.
takt_result tk_storage_read(const tk_storage *storage, const char *name, size_t limit, tk_text *bytes);
/// Once this succeeds, the bytes outlast a power cut. Until then, the old ones do.
takt_result tk_storage_write(const tk_storage *storage, const char *name, takt_bytes bytes);
/// Gives a piece another name in place of any that has it, or with NULL removes it. One that is missing is left alone.
takt_result tk_storage_rename(const tk_storage *storage, const char *name, const char *new_name);
/// Visits the names in order.
takt_result tk_storage_list(const tk_storage *storage, tk_folder_visitor visit, void *context);
