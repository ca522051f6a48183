// A cartridge: a game in one zip, whose manifest names every other file with its hash.
#pragma once

#include <takt/content.h>
#include <takt/data.h>

#include "content/zip.h"

#define TK_CARTRIDGE_MANIFEST ".takt/manifest.json"
/// The one file that may be native code, and only with TK_CODE_LIBRARY.
#define TK_CARTRIDGE_NATIVE ".takt/native"

typedef enum tk_code_kind {
    TK_CODE_LUA,     // no native code
    TK_CODE_LIBRARY, // C, in TK_CARTRIDGE_NATIVE
    TK_CODE_LINKED,  // C, in the player that the cartridge was exported with
} tk_code_kind;

typedef struct tk_manifest {
    const char *name, *id, *version; // "" where the game has none
    tk_code_kind code;
} tk_manifest;

typedef struct tk_cartridge_file {
    tk_text bytes;
    tk_zip zip;
    takt_data *root; // of the manifest
    tk_manifest manifest;
} tk_cartridge_file;

/// Fills an empty `zip`. Of `sources`, the C files, only the hashes are kept, for replays to compare.
takt_result tk_cartridge_file_write(const tk_manifest *manifest, const tk_zip_file *files, int32_t count,
                                    const tk_zip_file *sources, int32_t source_count, tk_text *zip);

/// Takes the bytes, also when it fails, and reads the directory and the manifest. `name` is for messages. NULL on
/// failure.
tk_cartridge_file *tk_cartridge_file_open(tk_text *bytes, const char *name);
/// Checks every other byte. Call it before any file is used.
takt_result tk_cartridge_file_verify(const tk_cartridge_file *file, const char *name);
/// NULL is ignored.
void tk_cartridge_file_close(tk_cartridge_file *file);

/// As a takt_content_desc's callbacks. The cartridge's own folder, .takt, is not listed.
takt_result tk_cartridge_file_read(const tk_cartridge_file *file, const char *path, void **bytes, size_t *size);
void tk_cartridge_file_list(const tk_cartridge_file *file, const char *folder, takt_file_visit visit, void *context);

/// The path of one of the C files that it was built from, or NULL past the last. `hash` is tk_hash_bytes from 0.
const char *tk_cartridge_file_source(const tk_cartridge_file *file, int32_t index, uint64_t *hash);

/// Whether the bytes are a program or a library: ELF, PE, Mach-O or WebAssembly.
bool tk_is_native_code(takt_bytes bytes);
