// What the parts of an export share, and no target needs.
#pragma once

#include "export/export.h"

takt_result tk_export_files_add(tk_export_files *files, const char *path, takt_bytes bytes);
/// Adds the file `name` of a folder as `path`.
takt_result tk_export_files_read(tk_export_files *files, const char *path, const char *folder, const char *name);
void tk_export_files_free(tk_export_files *files);

/// Fills `job->game` from the game's folder.
takt_result tk_export_select(tk_export *job);

/// Fills `job->player`, or fails with the command that supplies the file `name` in it.
takt_result tk_export_find_player(tk_export *job, const char *name);

/// Removes `job->scratch`, if it was made.
void tk_export_remove_scratch(const tk_export *job);
