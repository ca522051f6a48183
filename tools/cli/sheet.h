// What `takt view` shows: an image, or the pages of an atlas one below the other, with its regions on them.
#pragma once

#include <takt/assets.h>

#include "base/array.h"

typedef struct tk_sheet_part {
    takt_asset asset;
    takt_vec2 position, size; // in whole pixels, from the sheet's top left
    const char *name;         // of a region
} tk_sheet_part;

typedef struct tk_sheet {
    TK_ARRAY(tk_sheet_part) pages, regions;
    takt_vec2 size;
} tk_sheet;

/// `path` is any that takt_asset_load takes. The sheet lasts as long as the simulation's content.
takt_result tk_sheet_load(tk_sheet *sheet, takt_sim *sim, const char *path);
void tk_sheet_free(tk_sheet *sheet);

/// Copies the pages' pixels and does not draw them, since blending would round those that are partly transparent.
takt_result tk_sheet_write_png(const tk_sheet *sheet, takt_sim *sim, const char *path);
