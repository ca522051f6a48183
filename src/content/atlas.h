// Atlases. A reader first drafts the whole atlas, so that a broken file adds no assets.
#pragma once

#include <takt/assets.h>

#include "base/array.h"

enum {
    TK_ATLAS_MAX_REGIONS = 65536
};

typedef struct tk_asset tk_asset;

typedef struct tk_atlas {
    const tk_asset **regions; // at least one; each one's path is the atlas's, '#' and its name
    takt_atlas_tag *tags;
    int32_t region_count, tag_count;
} tk_atlas;

/// A region as a file describes it, in pixels.
typedef struct tk_draft_frame {
    const char *name; // NULL if it has only its index
    const tk_asset *page;
    int32_t x, y, width, height; // the stored pixels: their corner on the page, and their upright size
    int32_t trim_x, trim_y, full_width, full_height;
    takt_vec2 pivot;
    float duration;
    bool rotated;
} tk_draft_frame;

typedef struct tk_draft_tag {
    takt_atlas_tag tag; // without its `frames`
    int32_t first;      // its place in `tagged`
} tk_draft_tag;

/// On the C library's heap; it borrows its names.
typedef struct tk_atlas_draft {
    TK_ARRAY(tk_draft_frame) frames;
    TK_ARRAY(tk_draft_tag) tags;
    TK_ARRAY(int32_t) tagged; // the indices of every tag's frames
} tk_atlas_draft;

void tk_atlas_draft_free(tk_atlas_draft *draft);

// Each of these gives NULL on failure.

/// Adds a drafted atlas and its regions under a canonical path.
const tk_asset *tk_atlas_add(takt_content *content, const char *path, const tk_atlas_draft *draft);

/// Reads the JSON of Aseprite or TexturePacker at a canonical path.
const tk_asset *tk_atlas_read(takt_content *content, const char *path);

/// Cuts a whole image into cells, or finds it cut.
const tk_asset *tk_grid_cut(takt_content *content, const tk_asset *image, takt_grid_desc grid);
const tk_asset *tk_grid_cut_again(takt_content *content, const tk_asset *image, takt_grid_desc grid, const char *path);

/// The region of that name, or else of the index that the name spells.
const tk_asset *tk_atlas_find(const takt_content *content, const tk_asset *atlas, const char *name);
const tk_asset *tk_atlas_region_at(const tk_asset *atlas, int32_t index);
const takt_atlas_tag *tk_atlas_find_tag(const tk_asset *atlas, const char *name);
const takt_atlas_tag *tk_atlas_tag_at(const tk_asset *atlas, int32_t index);

/// Reads the ":16x16+1+2" that the first `length` bytes of a path may end with, and gives the length before it.
size_t tk_grid_parse(const char *path, size_t length, takt_grid_desc *grid);
