/// A game's files and what is read from them, for hosts, tools and tests. Games use assets.h.
#pragma once

#include "core.h"

TAKT_BEGIN_DECLS

/// A game's files, and the images and fonts read from them. One thread uses it at a time.
typedef struct takt_content takt_content;

/// The names in a folder, sorted byte by byte. `names` is NULL after a failure.
typedef struct takt_file_list {
    const char *const *names;
    int32_t count;
} takt_file_list;

/// Takes one name of a folder that is being listed, and copies it.
typedef void (*takt_file_visit)(void *context, const char *name, bool is_folder);

/// Where a game's files come from. Paths reach the callbacks checked: relative, with `/` between their parts, without
/// `.` or `..`, and spelled as `list` gave them. A callback that fails calls takt_error_set.
typedef struct takt_content_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    void *data;           ///< Passed to the callbacks.
    /// Gives a whole file in memory from malloc, which the content frees. Refuses a file of more than `limit` bytes.
    takt_result (*read)(void *data, const char *path, size_t limit, void **bytes, size_t *size);
    /// Calls `visit` for each file and folder directly in `folder`, in any order. The game's own folder is "".
    takt_result (*list)(void *data, const char *folder, takt_file_visit visit, void *context);
    /// Optional. Called by takt_content_destroy.
    void (*destroy)(void *data);
} takt_content_desc;

/// A file for takt_content_create_from_memory.
typedef struct takt_memory_file {
    const char *path;  ///< Such as "art/hero.png".
    const void *bytes; ///< Copied.
    size_t size;       ///< Zero if `bytes` is text that ends with a zero.
} takt_memory_file;

/// Makes content that reads nothing until it is asked to. A NULL `desc` has no files. Gives NULL on failure.
TAKT_API takt_content *takt_content_create(const takt_content_desc *desc);

/// Makes content of the given files. Gives NULL on failure.
TAKT_API takt_content *takt_content_create_from_memory(const takt_memory_file *files, int32_t count);

/// Frees the content and all that it gave out, after the simulations that use it. NULL is ignored.
TAKT_API void takt_content_destroy(takt_content *content);

/// Reads a file of at most 256 MB. The bytes last as long as the content, and a second read gives the same ones.
TAKT_API takt_bytes takt_content_read(takt_content *content, const char *path);

/// Lists the files and folders in a folder, without those that start with a dot. "" and "." are the game's folder.
/// The list lasts as long as the content.
TAKT_API takt_file_list takt_content_list(takt_content *content, const char *folder);

/// Whether a file or folder has that path, letter case included. Sets no error.
TAKT_API bool takt_content_exists(takt_content *content, const char *path);

/// Whether a folder has that path. Sets no error.
TAKT_API bool takt_content_is_folder(takt_content *content, const char *path);

/// Tells that a file was changed, added or removed, so that later reads and lists see it as it is now. An image, atlas
/// or font that came from it is read again at once, under the same id; if that fails, or the file is gone, the old one
/// stays. Bytes that were given out stay valid. An image made by takt_image_create may afterwards be made again with
/// other pixels.
TAKT_API takt_result takt_content_forget(takt_content *content, const char *path);

/// Whether a file was read or asked for, or lies in a subfolder that was listed.
TAKT_API bool takt_content_uses(takt_content *content, const char *path);

/// Whether an image, atlas or font came from a file. Sets no error.
TAKT_API bool takt_content_has_asset_from(takt_content *content, const char *path);

/// The path of the file that was last read with just these bytes, or NULL. It lasts as long as the content.
TAKT_API const char *takt_content_path_of(takt_content *content, takt_bytes bytes);

/// While on, the regions that atlases have lost are found by name, for running code that is older than the loss.
TAKT_API void takt_content_find_lost_regions(takt_content *content, bool finds);

/// Encodes RGBA pixels, top row first and with straight alpha, as a PNG file of `*size` bytes. The caller frees it
/// with `free`. Gives NULL on failure.
TAKT_API void *takt_png_encode(const uint8_t *pixels, int32_t width, int32_t height, size_t *size);

TAKT_END_DECLS
