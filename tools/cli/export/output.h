// Writing an export without harm to anything else. Takt knows a zip as its own by the seal in its comment, and the
// files in a folder by a record of their hashes.
#pragma once

#include "base/map.h"
#include "export/export.h"

typedef struct tk_export_product {
    tk_os_path path;
    const char *form; // such as "a zip"
    uint64_t size;    // in bytes
} tk_export_product;

/// Writes `job->files` to `out`, or into it if that is a folder and the target is one file.
takt_result tk_export_write(tk_export *job, const char *out, tk_export_product *product);

/// Notes the files that an export wrote into a folder. False if none did.
bool tk_export_note_written(tk_map *notes, const char *folder);
/// `path` starts with such a folder, spelled alike.
bool tk_export_was_written(const tk_map *notes, const char *path);
