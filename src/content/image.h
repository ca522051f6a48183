// Images as the renderer needs them. All that these calls give lasts as long as the content, and changes only
// along with its picture_version.
#pragma once

#include <takt/assets.h>

enum {
    TK_IMAGE_MAX_SIDE = 16384,
    TK_IMAGE_MAX_PIXELS = 8192 * 8192,
};

/// The pixels of one whole image.
typedef struct tk_page {
    uint8_t *pixels; // RGBA with straight alpha, top row first
    int32_t width, height;
    int32_t index;    // counts the content's pages from 0 in the order of loading, so it must stay out of state
    const char *path; // for messages
} tk_page;

/// A whole image or a region of an atlas.
typedef struct tk_region {
    takt_image_info info;
    const tk_page *page;
} tk_region;

/// A loaded image or region by one look-up in a hash map, or NULL. Sets no error.
const tk_region *tk_content_region(const takt_content *content, takt_asset image);

/// Fills a page's pixels, which the caller frees, and its size from a PNG or JPEG file.
takt_result tk_image_decode(takt_bytes file, const char *path, tk_page *page);

/// Fails, naming `path`, if an image of that size is empty or past the limits.
takt_result tk_image_check_size(int64_t width, int64_t height, const char *path);
