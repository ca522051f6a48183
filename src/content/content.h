// The inside of takt_content. It only ever grows, so whatever it gives out stays valid, and an id that a snapshot
// holds still names its asset after a restore.
#pragma once

#include "base/map.h"
#include "content/atlas.h"
#include "content/font.h"
#include "content/image.h"

typedef struct tk_asset {
    takt_asset id; // the hash of `path`
    takt_asset_kind kind;
    const char *path;
    int32_t stamp; // of a region and its atlas, the count of cuts; of a made image, that of edits
    union {
        tk_region region;
        tk_atlas atlas;
        tk_font *font;
    };
} tk_asset;

typedef struct tk_kept_file {
    const char *path;
    takt_bytes bytes;
} tk_kept_file;

struct takt_content {
    takt_content_desc source;
    takt_heap *heap;          // holds this struct and all that it points to, but for the buffers and fonts
    tk_map folders;           // from the hash of a canonical path to a listing
    tk_map files;             // from the hash of a canonical path to takt_bytes
    tk_map assets;            // from an id to a tk_asset
    tk_map spellings;         // from the hash of a path as a caller wrote it to a tk_asset
    TK_ARRAY(void *) buffers; // files and pixels, from malloc
    TK_ARRAY(tk_font *) fonts;
    tk_font *default_font; // opened when it is first wanted
    int32_t page_count;

    tk_map wanted; // the hashes of the files that were asked for, and of the folders that were listed
    tk_map sheets; // from the hash of an atlas's further JSON file to the atlas
    TK_ARRAY(const tk_asset *) atlases;
    int32_t cut_count, edit_count;
    TK_ARRAY(tk_kept_file) kept; // every version of every file that was read
    bool finds_lost_regions;
    int32_t picture_version; // rises when an asset changes, which outdates a renderer's copies
};

static inline void *tk_content_lookup(const tk_map *map, uint64_t key) {
    return (void *)(uintptr_t)tk_map_get(map, key); // NOLINT(performance-no-int-to-ptr)
}

/// Makes the content free a buffer when it is destroyed. On failure it frees the buffer at once.
takt_result tk_content_adopt(takt_content *content, void *buffer);

/// Reads the file at a canonical path without keeping it, and ends it with a zero. The caller frees `*bytes`.
takt_result tk_content_fetch(takt_content *content, const char *path, char **bytes, size_t *size);

/// Loads what a path names, or finds it loaded. `wanted` may be TAKT_ASSET_NONE for any kind. Gives NULL on failure.
const tk_asset *tk_content_load(takt_content *content, const char *path, takt_asset_kind wanted);

/// A loaded asset, or NULL.
const tk_asset *tk_content_asset(const takt_content *content, takt_asset asset);

/// A loaded asset of one kind. Gives NULL, with the error set, for anything else.
const tk_asset *tk_content_expect(const takt_content *content, takt_asset asset, takt_asset_kind wanted);

/// Adds an asset for the caller to fill in, under a canonical path, or gives the one that it replaces. Gives NULL on
/// failure.
tk_asset *tk_content_add(takt_content *content, const char *path, takt_asset_kind kind);

/// The whole image at a canonical path. Gives NULL on failure.
const tk_asset *tk_content_page(takt_content *content, const char *path);

/// Makes an image of a copy of RGBA pixels, or finds the same one made before. Gives NULL on failure.
const tk_asset *tk_content_make_image(takt_content *content, const char *name, int32_t width, int32_t height,
                                      const void *pixels, size_t size);

/// Reads and decodes a file. The caller frees the pixels.
takt_result tk_content_read_page(takt_content *content, const char *path, tk_page *page);

/// Reads a font, in place of any that has this path. Gives NULL on failure.
const tk_asset *tk_content_read_font(takt_content *content, const char *path);

/// Gives a whole image new pixels, which it takes even when it fails, and cuts its atlases again.
takt_result tk_content_replace_page(takt_content *content, tk_asset *image, tk_page page);

/// The built-in font's copyright notice and license.
const char *tk_content_font_license(void);
