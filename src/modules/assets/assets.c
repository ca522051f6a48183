#include "modules/assets/assets.h"

#include <takt/extension.h>
#include <takt/sim.h>

#include "base/error.h"
#include "content/content.h"

static const char extension_name[] = "takt.assets";

static void destroy_content(void *content) {
    takt_content_destroy(content);
}

void tk_assets_plugin(takt_sim *sim) {
    if (takt_sim_content(sim)) return;
    takt_content *empty = takt_content_create(NULL);
    takt_extension_desc desc = {sizeof desc, .name = extension_name, .data = empty, .destroy = destroy_content};
    if (empty && takt_extension_add(sim, &desc) == TAKT_OK) return;
    takt_content_destroy(empty);
    takt_fail(sim, "%s", takt_error_message());
}

takt_content *tk_assets_content(takt_sim *sim) {
    takt_content *content = takt_sim_content(sim);
    return content ? content : takt_extension_data(sim, extension_name);
}

takt_bytes takt_files_read(takt_sim *sim, const char *path) {
    return takt_content_read(tk_assets_content(sim), path);
}

takt_file_list takt_files_list(takt_sim *sim, const char *folder) {
    return takt_content_list(tk_assets_content(sim), folder);
}

bool takt_files_exists(takt_sim *sim, const char *path) {
    return takt_content_exists(tk_assets_content(sim), path);
}

bool takt_files_is_folder(takt_sim *sim, const char *path) {
    return takt_content_is_folder(tk_assets_content(sim), path);
}

static takt_asset id_of(const tk_asset *asset) {
    return asset ? asset->id : (takt_asset){0};
}

static takt_asset load(takt_sim *sim, const char *path, takt_asset_kind kind) {
    const tk_asset *asset = tk_content_load(tk_assets_content(sim), path, kind);
    if (!asset) tk_error_must_be_heeded();
    return id_of(asset);
}

static const tk_asset *expect(takt_sim *sim, takt_asset asset, takt_asset_kind kind) {
    return tk_content_expect(tk_assets_content(sim), asset, kind);
}

takt_asset takt_asset_load(takt_sim *sim, const char *path) {
    return load(sim, path, TAKT_ASSET_NONE);
}

const char *takt_asset_path(takt_sim *sim, takt_asset asset) {
    const tk_asset *found = tk_content_asset(tk_assets_content(sim), asset);
    return found ? found->path : NULL;
}

takt_asset_kind takt_asset_get_kind(takt_sim *sim, takt_asset asset) {
    const tk_asset *found = tk_content_asset(tk_assets_content(sim), asset);
    return found ? found->kind : TAKT_ASSET_NONE;
}

takt_asset takt_image_load(takt_sim *sim, const char *path) {
    return load(sim, path, TAKT_ASSET_IMAGE);
}

takt_asset takt_image_create(takt_sim *sim, const char *name, int32_t width, int32_t height, const void *pixels,
                             size_t size) {
    return id_of(tk_content_make_image(tk_assets_content(sim), name, width, height, pixels, size));
}

takt_image_info takt_image_get_info(takt_sim *sim, takt_asset image) {
    const tk_asset *found = expect(sim, image, TAKT_ASSET_IMAGE);
    return found ? found->region.info : (takt_image_info){0};
}

takt_bytes takt_image_get_pixels(takt_sim *sim, takt_asset image) {
    const tk_asset *found = expect(sim, image, TAKT_ASSET_IMAGE);
    if (!found || !tk_content_page(tk_assets_content(sim), found->path)) return (takt_bytes){0};
    const tk_page *page = found->region.page;
    return (takt_bytes){(const char *)page->pixels, (size_t)page->width * (size_t)page->height * 4};
}

takt_asset takt_atlas_load(takt_sim *sim, const char *path) {
    return load(sim, path, TAKT_ASSET_ATLAS);
}

takt_asset takt_atlas_grid(takt_sim *sim, takt_asset image, const takt_grid_desc *desc) {
    takt_grid_desc grid;
    tk_read_desc(&grid, sizeof grid, desc);
    const tk_asset *found = expect(sim, image, TAKT_ASSET_IMAGE);
    return id_of(found ? tk_grid_cut(tk_assets_content(sim), found, grid) : NULL);
}

int32_t takt_atlas_count(takt_sim *sim, takt_asset atlas) {
    const tk_asset *found = expect(sim, atlas, TAKT_ASSET_ATLAS);
    return found ? found->atlas.region_count : 0;
}

takt_asset takt_atlas_region(takt_sim *sim, takt_asset atlas, const char *name) {
    const tk_asset *found = expect(sim, atlas, TAKT_ASSET_ATLAS);
    return id_of(found ? tk_atlas_find(tk_assets_content(sim), found, name) : NULL);
}

takt_asset takt_atlas_region_at(takt_sim *sim, takt_asset atlas, int32_t index) {
    const tk_asset *found = expect(sim, atlas, TAKT_ASSET_ATLAS);
    return id_of(found ? tk_atlas_region_at(found, index) : NULL);
}

int32_t takt_atlas_tag_count(takt_sim *sim, takt_asset atlas) {
    const tk_asset *found = expect(sim, atlas, TAKT_ASSET_ATLAS);
    return found ? found->atlas.tag_count : 0;
}

takt_atlas_tag takt_atlas_get_tag(takt_sim *sim, takt_asset atlas, const char *name) {
    const tk_asset *found = expect(sim, atlas, TAKT_ASSET_ATLAS);
    const takt_atlas_tag *tag = found ? tk_atlas_find_tag(found, name) : NULL;
    return tag ? *tag : (takt_atlas_tag){0};
}

takt_atlas_tag takt_atlas_get_tag_at(takt_sim *sim, takt_asset atlas, int32_t index) {
    const tk_asset *found = expect(sim, atlas, TAKT_ASSET_ATLAS);
    const takt_atlas_tag *tag = found ? tk_atlas_tag_at(found, index) : NULL;
    return tag ? *tag : (takt_atlas_tag){0};
}

takt_asset takt_font_load(takt_sim *sim, const char *path) {
    return load(sim, path, TAKT_ASSET_FONT);
}

static const tk_font *expect_font(takt_sim *sim, takt_asset font) {
    return !font.id || expect(sim, font, TAKT_ASSET_FONT) ? tk_content_font(tk_assets_content(sim), font) : NULL;
}

static bool is_length(const char *name, float value) {
    if (value >= 0 && value <= 1e9F) return true;
    takt_error_set(TAKT_ERROR_ARGUMENT, "text's %s must be a number from 0 to 1e9", name);
    return false;
}

takt_font_metrics takt_font_get_metrics(takt_sim *sim, takt_asset font, float size) {
    const tk_font *found = expect_font(sim, font);
    return found && is_length("size", size) ? tk_font_metrics(found, size) : (takt_font_metrics){0};
}

takt_vec2 takt_font_measure(takt_sim *sim, takt_asset font, const char *text, const takt_measure_desc *desc) {
    takt_measure_desc style;
    tk_read_desc(&style, sizeof style, desc);
    const tk_font *found = expect_font(sim, font);
    takt_vec2 size = {0};
    if (found && is_length("size", style.size) && is_length("wrap", style.wrap) &&
        is_length("line_height", style.line_height))
        tk_font_layout(found, text, text ? strlen(text) : 0,
                       (tk_text_style){.size = style.size, .wrap = style.wrap, .line_height = style.line_height}, NULL,
                       &size);
    return size;
}

const char *takt_font_license(void) {
    return tk_content_font_license();
}
