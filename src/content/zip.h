// Zip files, as far as cartridges and exports need them: stored or deflated, with no encryption and no Zip64.
#pragma once

#include "base/text.h"
#include "content/span.h"

enum {
    TK_ZIP_MAX_FILES = 60000,
    TK_ZIP_MAX_FILE_BYTES = 256 << 20,
    TK_ZIP_MAX_BYTES = 1 << 30, // of the zip, and of all that it unpacks to
};

typedef struct tk_zip_file {
    const char *path;
    takt_bytes bytes;
    bool executable;
} tk_zip_file;

/// Sorts `files` and fills an empty `zip`, whose bytes depend on nothing else. Its comment is a seal: a hash of the
/// rest. It refuses what tk_zip_open would.
takt_result tk_zip_write(tk_zip_file *files, int32_t count, tk_text *zip);

/// Puts files in the order of tk_zip_compare_paths.
takt_result tk_zip_sort(tk_zip_file *files, int32_t count);

/// Whether tk_zip_write wrote exactly these bytes.
bool tk_zip_is_sealed(tk_span zip);

typedef struct tk_zip_entry {
    char *path;
    uint32_t offset, packed_size, size, crc;
    bool deflated;
} tk_zip_entry;

typedef struct tk_zip {
    tk_span bytes;                  // borrowed
    TK_ARRAY(tk_zip_entry) entries; // the files, in the order of tk_zip_compare_paths
    bool has_comment;
} tk_zip;

/// Reads the directory, and checks the names and the limits. Close it in either case.
takt_result tk_zip_open(tk_zip *zip, tk_span bytes);
void tk_zip_close(tk_zip *zip);

/// The index of the first entry that does not come before `path`.
int32_t tk_zip_seek(const tk_zip *zip, const char *path);

/// NULL if there is no such file.
const tk_zip_entry *tk_zip_find(const tk_zip *zip, const char *path);

/// Gives an entry's bytes and a zero after them, for the caller to free. NULL on failure.
char *tk_zip_unpack(const tk_zip *zip, const tk_zip_entry *entry);

// What the reader and the writer share.

enum {
    TK_ZIP_LOCAL_SIZE = 30,
    TK_ZIP_CENTRAL_SIZE = 46,
    TK_ZIP_END_SIZE = 22,
    TK_ZIP_DEFLATED = 8,
    TK_ZIP_SEAL_SIZE = 21,
};

/// The comment for the bytes that come before it.
void tk_zip_seal(tk_span before, char seal[TK_ZIP_SEAL_SIZE + 1]);

/// An order in which a folder's files lie together, and so do names that differ only in case.
int tk_zip_compare_paths(const char *a, const char *b);

/// Refuses a path that leaves its folder or that some system cannot hold, and one that clashes with `previous`, which
/// comes just before it in that order or is NULL.
takt_result tk_zip_check_path(const char *path, const char *previous);

/// Adds a file's size to `*total`, and refuses it if either is past its limit.
takt_result tk_zip_check_size(const char *path, uint64_t size, uint64_t *total);
takt_result tk_zip_check_count(int64_t count);
