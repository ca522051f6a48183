// Folder entries as an export must see them.
#pragma once

#include "platform/files.h"

/// Whether the path itself is a link, also one that leads nowhere.
bool tk_file_is_link(const char *path);

/// Lets whoever may read a file run it too, where the system has such a right.
takt_result tk_file_make_executable(const char *path);

/// Removes a folder if it is empty.
void tk_folder_remove(const char *path);
