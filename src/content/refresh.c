// Reading a file again after it has changed. An asset keeps its id and its address, and a broken file leaves it as is.
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "content/content.h"
#include "content/path.h"

static uint64_t key_of_folder(const char *path) {
    tk_path folder = {0};
    size_t length = (size_t)(tk_path_name(path) - path);
    memcpy(folder.text, path, length ? length - 1 : 0);
    return tk_hash_text(folder.text);
}

bool takt_content_uses(takt_content *content, const char *path) {
    tk_path file;
    if (!path || tk_path_clean(path, strlen(path), &file)) return false;
    return tk_map_get(&content->wanted, tk_hash_text(file.text)) ||
           (strchr(file.text, '/') && tk_map_get(&content->wanted, key_of_folder(file.text)));
}

static void forget_listings(takt_content *content, tk_path path) {
    tk_map_remove(&content->folders, tk_hash_text(path.text));
    for (char *slash; (slash = strrchr(path.text, '/'));) {
        *slash = 0;
        tk_map_remove(&content->folders, tk_hash_text(path.text));
    }
    tk_map_remove(&content->folders, tk_hash_text(""));
}

static takt_result refresh_atlas(takt_content *content, const tk_asset *atlas) {
    takt_grid_desc grid;
    size_t length = strlen(atlas->path);
    if (tk_grid_parse(atlas->path, length, &grid) < length)
        atlas = tk_grid_cut_again(content, tk_content_asset(content, atlas->atlas.regions[0]->region.info.page), grid,
                                  atlas->path);
    else
        atlas = tk_atlas_read(content, atlas->path);
    content->picture_version++;
    return atlas ? TAKT_OK : takt_error_code();
}

static bool shows_page(const tk_asset *asset, const tk_page *page) {
    for (int32_t i = 0; asset->kind == TAKT_ASSET_ATLAS && i < asset->atlas.region_count; i++)
        if (asset->atlas.regions[i]->region.page == page) return true;
    return false;
}

static void set_page(tk_asset *image, tk_page page) {
    tk_page *kept = (tk_page *)image->region.page;
    kept->pixels = page.pixels;
    kept->width = page.width;
    kept->height = page.height;
    image->region.info.size = image->region.info.trim_size = (takt_vec2){(float)page.width, (float)page.height};
}

static takt_result refresh_atlases_on(takt_content *content, const tk_page *page) {
    takt_result result = TAKT_OK;
    for (int32_t i = 0; i < content->atlases.count; i++) {
        const tk_asset *atlas = content->atlases.items[i];
        if (shows_page(atlas, page) && refresh_atlas(content, atlas) != TAKT_OK) result = takt_error_code();
    }
    return result;
}

takt_result tk_content_replace_page(takt_content *content, tk_asset *image, tk_page page) {
    TK_TRY(tk_content_adopt(content, page.pixels));
    tk_page old = *image->region.page;
    set_page(image, page);
    content->picture_version++;
    if (page.width == old.width && page.height == old.height) return TAKT_OK;
    takt_result result = refresh_atlases_on(content, image->region.page);
    if (result == TAKT_OK) return TAKT_OK;
    char *cause = tk_copy_text(NULL, takt_error_message());
    set_page(image, old);
    refresh_atlases_on(content, image->region.page);
    takt_error_set(result, "%s", cause ? cause : "out of memory");
    tk_free_text(NULL, cause);
    return result;
}

static takt_result refresh_asset(takt_content *content, tk_asset *asset) {
    if (asset->kind == TAKT_ASSET_ATLAS) return refresh_atlas(content, asset);
    if (asset->kind == TAKT_ASSET_FONT) {
        content->picture_version++;
        return tk_content_read_font(content, asset->path) ? TAKT_OK : takt_error_code();
    }
    tk_page page = {0};
    TK_TRY(tk_content_read_page(content, asset->path, &page));
    return tk_content_replace_page(content, asset, page);
}

void takt_content_find_lost_regions(takt_content *content, bool finds) {
    if (!content) return;
    if (content->finds_lost_regions && !finds) tk_map_clear(&content->spellings);
    content->finds_lost_regions = finds;
}

static tk_asset *asset_from(const takt_content *content, const char *path) {
    tk_asset *asset = tk_content_lookup(&content->assets, tk_hash_text(path));
    return asset ? asset : tk_content_lookup(&content->sheets, tk_hash_text(path));
}

bool takt_content_has_asset_from(takt_content *content, const char *path) {
    tk_path file;
    return path && !tk_path_clean(path, strlen(path), &file) && asset_from(content, file.text);
}

takt_result takt_content_forget(takt_content *content, const char *path) {
    tk_path file;
    if (!path) path = "";
    TK_TRY(tk_path_parse(path, strlen(path), &file));
    uint64_t key = tk_hash_text(file.text);
    forget_listings(content, file);
    tk_map_clear(&content->spellings);
    content->edit_count++;
    // Read at once, so that whoever watches the source never holds the hash of bytes that are gone.
    bool was_read = tk_map_get(&content->files, key);
    tk_map_remove(&content->files, key);
    if (was_read && !takt_content_read(content, file.text).data) takt_error_clear();
    tk_asset *asset = asset_from(content, file.text);
    return asset && takt_content_exists(content, file.text) ? refresh_asset(content, asset) : TAKT_OK;
}
