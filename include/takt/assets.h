/// The game's own files, and its images, atlases and fonts. All of them work headless and while drawing.
#pragma once

#include "content.h"

TAKT_BEGIN_DECLS

/// What an asset is.
typedef enum takt_asset_kind {
    TAKT_ASSET_NONE,
    TAKT_ASSET_IMAGE, ///< A whole image, or a region of an atlas.
    TAKT_ASSET_ATLAS,
    TAKT_ASSET_FONT,
} takt_asset_kind;

/// An image, or a region of an atlas. Sizes are in pixels, and points count from the top left.
typedef struct takt_image_info {
    takt_asset id;         ///< The image or region itself.
    takt_asset page;       ///< The whole image that holds its pixels.
    const char *name;      ///< A region's name in its atlas, or a whole image's path.
    takt_vec2 size;        ///< As the artist drew it, before trimming.
    takt_vec2 trim_offset; ///< Where the stored pixels start within `size`.
    takt_vec2 trim_size;   ///< The size of the stored pixels, upright.
    takt_vec2 uv_min;      ///< The top left of the stored pixels on the page, from 0 to 1.
    takt_vec2 uv_max;      ///< Their bottom right.
    takt_vec2 pivot;       ///< A fraction of `size`: the atlas's, or else the center.
    float duration;        ///< Seconds that an Aseprite frame lasts; otherwise 0.
    int32_t index;         ///< Its place in its atlas, from 0.
    bool rotated;          ///< Whether the page holds it turned a quarter clockwise.
} takt_image_info;

/// How takt_atlas_grid cuts an image, in pixels.
typedef struct takt_grid_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    int32_t cell_width;   ///< Required.
    int32_t cell_height;  ///< Default: the cell's width.
    int32_t margin;       ///< Before the first row and column.
    int32_t spacing;      ///< Between cells.
} takt_grid_desc;

/// The order in which a tag's frames play.
typedef enum takt_tag_direction {
    TAKT_TAG_FORWARD,
    TAKT_TAG_REVERSE,
    TAKT_TAG_PINGPONG,
    TAKT_TAG_PINGPONG_REVERSE,
} takt_tag_direction;

/// An Aseprite tag or a TexturePacker animation. Its pointers last as long as the simulation's content.
typedef struct takt_atlas_tag {
    const char *name;             ///< NULL after a failure.
    const takt_asset *frames;     ///< Its regions, first to last.
    int32_t frame_count;          ///< The length of `frames`.
    takt_tag_direction direction; ///< The order in which they play.
    int32_t loops;                ///< How often it plays; 0 is without end.
} takt_atlas_tag;

/// A font's vertical measures at one size, in pixels.
typedef struct takt_font_metrics {
    float ascent;      ///< From the top of a line down to its baseline.
    float descent;     ///< From the baseline down to the bottom of the line.
    float line_height; ///< From one baseline to the next.
} takt_font_metrics;

/// Settings for takt_font_measure. Zero is the default for every field.
typedef struct takt_measure_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    float size;           ///< Pixels to the em. Default: 16.
    float wrap;           ///< The width at which lines break. Default: only at newlines.
    float line_height;    ///< A multiple of the font's own. Default: 1.
} takt_measure_desc;

/// Reads one of the game's files, by its path from the game's folder. A second read gives the same bytes, which last
/// as long as the simulation's content.
TAKT_API takt_bytes takt_files_read(takt_sim *sim, const char *path);

/// The sorted names of the files and folders in a folder, without those that start with a dot. NULL, "" and "." are
/// the game's folder.
TAKT_API takt_file_list takt_files_list(takt_sim *sim, const char *folder);

/// Whether the game has a file or folder at that path, letter case included.
TAKT_API bool takt_files_exists(takt_sim *sim, const char *path);

/// Whether the game has a folder at that path.
TAKT_API bool takt_files_is_folder(takt_sim *sim, const char *path);

/// Loads any asset, once: an image "hero.png", a font "title.ttf", an atlas "sheet.json", a grid "sheet.png:16x16" or
/// "sheet.png:16x16+MARGIN+SPACING", or a region "sheet.json#walk_0" or "sheet.png:16x16#3". Gives none on failure.
TAKT_API takt_asset takt_asset_load(takt_sim *sim, const char *path);

/// The canonical path of a loaded asset, which loads it again; NULL for any other id.
TAKT_API const char *takt_asset_path(takt_sim *sim, takt_asset asset);

/// What a loaded asset is; TAKT_ASSET_NONE for any other id.
TAKT_API takt_asset_kind takt_asset_get_kind(takt_sim *sim, takt_asset asset);

/// As takt_asset_load, but fails unless the path names a PNG or JPEG image or a region.
TAKT_API takt_asset takt_image_load(takt_sim *sim, const char *path);

/// Makes an image that loads by `name` from then on. `pixels` is `size` bytes of RGBA with straight alpha, top row
/// first, and is copied. An image never changes: making it again succeeds only with the same pixels.
TAKT_API takt_asset takt_image_create(takt_sim *sim, const char *name, int32_t width, int32_t height,
                                      const void *pixels, size_t size);

/// Describes an image or region. Gives zeros on failure.
TAKT_API takt_image_info takt_image_get_info(takt_sim *sim, takt_asset image);

/// The pixels of a whole image, as takt_image_create takes them. They last as long as the simulation's content. Fails
/// for a region, whose pixels are on its `page`.
TAKT_API takt_bytes takt_image_get_pixels(takt_sim *sim, takt_asset image);

/// As takt_asset_load, but fails unless the path names a grid, or the JSON of Aseprite or TexturePacker.
TAKT_API takt_asset takt_atlas_load(takt_sim *sim, const char *path);

/// Cuts a whole image into cells, numbered from 0 row by row. Gives none on failure.
TAKT_API takt_asset takt_atlas_grid(takt_sim *sim, takt_asset image, const takt_grid_desc *desc);

/// The number of regions in an atlas, on all of its pages. Gives 0 on failure.
TAKT_API int32_t takt_atlas_count(takt_sim *sim, takt_asset atlas);

/// The region of that name. Fails if there is none.
TAKT_API takt_asset takt_atlas_region(takt_sim *sim, takt_asset atlas, const char *name);

/// The region at an index, counted from 0 in the order of the file. Fails if there is none.
TAKT_API takt_asset takt_atlas_region_at(takt_sim *sim, takt_asset atlas, int32_t index);

/// The number of tags in an atlas.
TAKT_API int32_t takt_atlas_tag_count(takt_sim *sim, takt_asset atlas);

/// The first tag of that name. Fails if there is none.
TAKT_API takt_atlas_tag takt_atlas_get_tag(takt_sim *sim, takt_asset atlas, const char *name);

/// The tag at an index, counted from 0. Fails if there is none.
TAKT_API takt_atlas_tag takt_atlas_get_tag_at(takt_sim *sim, takt_asset atlas, int32_t index);

/// As takt_asset_load, but fails unless the path names a TrueType or OpenType font.
TAKT_API takt_asset takt_font_load(takt_sim *sim, const char *path);

/// A font's measures at `size` pixels to the em. The null asset is the built-in font.
TAKT_API takt_font_metrics takt_font_get_metrics(takt_sim *sim, takt_asset font, float size);

/// The width and height of UTF-8 text as it is drawn, alike on every platform. The null asset is the built-in font.
/// `desc` may be NULL.
TAKT_API takt_vec2 takt_font_measure(takt_sim *sim, takt_asset font, const char *text, const takt_measure_desc *desc);

/// The copyright notice and license of the built-in font, Inter, for a game's credits.
TAKT_API const char *takt_font_license(void);

TAKT_END_DECLS
