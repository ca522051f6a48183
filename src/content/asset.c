// From the string that names an asset to the asset: FILE, IMAGE:GRID, and either kind of atlas followed by #REGION.

#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "content/content.h"
#include "content/path.h"

const tk_asset *tk_content_asset(const takt_content *content, takt_asset asset) {
    return tk_content_lookup(&content->assets, asset.id);
}

const tk_region *tk_content_region(const takt_content *content, takt_asset image) {
    const tk_asset *asset = tk_content_asset(content, image);
    return asset && asset->kind == TAKT_ASSET_IMAGE ? &asset->region : NULL;
}

static const tk_asset *find(const takt_content *content, const char *canonical) {
    return tk_content_asset(content, (takt_asset){tk_hash_text(canonical)});
}

static const char *kind_name(takt_asset_kind kind) {
    return kind == TAKT_ASSET_IMAGE ? "an image" : kind == TAKT_ASSET_ATLAS ? "an atlas" : "a font";
}

// Passes on an asset of the wanted kind, and the NULL of an earlier failure.
static const tk_asset *of_kind(const tk_asset *asset, takt_asset_kind wanted) {
    if (!asset || wanted == TAKT_ASSET_NONE || asset->kind == wanted) return asset;
    if (asset->kind == TAKT_ASSET_ATLAS && wanted == TAKT_ASSET_IMAGE)
        takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is an atlas, not an image; name one of its regions, as in \"%s\"",
                       asset->path, asset->atlas.regions[0]->path);
    else
        takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is %s, not %s", asset->path, kind_name(asset->kind),
                       kind_name(wanted));
    return NULL;
}

const tk_asset *tk_content_expect(const takt_content *content, takt_asset asset, takt_asset_kind wanted) {
    const tk_asset *found = tk_content_asset(content, asset);
    if (!found)
        takt_error_set(TAKT_ERROR_ARGUMENT, "expected %s, but got %s; load it first", kind_name(wanted),
                       asset.id ? "an id that names no asset" : "no asset");
    return of_kind(found, wanted);
}

tk_asset *tk_content_add(takt_content *content, const char *path, takt_asset_kind kind) {
    tk_asset *asset = tk_content_lookup(&content->assets, tk_hash_text(path));
    if (asset && asset->kind == kind) return asset;
    asset = tk_alloc(content->heap, sizeof *asset);
    if (asset) *asset = (tk_asset){.id = {tk_hash_text(path)}, .kind = kind, .path = tk_copy_text(content->heap, path)};
    if (asset && asset->path && tk_map_put(content->heap, &content->assets, asset->id.id, (uintptr_t)asset))
        return asset;
    tk_out_of_memory();
    return NULL;
}

// Takes the page's pixels, even when it fails.
static const tk_asset *add_page(takt_content *content, const char *path, tk_page page) {
    if (tk_content_adopt(content, page.pixels) != TAKT_OK) return NULL;
    tk_page *kept = tk_alloc(content->heap, sizeof *kept);
    if (!kept) tk_out_of_memory();
    tk_asset *asset = kept ? tk_content_add(content, path, TAKT_ASSET_IMAGE) : NULL;
    if (!asset) return NULL;
    asset->stamp = content->edit_count;
    *kept = page;
    kept->index = content->page_count++;
    kept->path = asset->path;
    takt_vec2 size = {(float)page.width, (float)page.height};
    asset->region.page = kept;
    asset->region.info = (takt_image_info){.id = asset->id,
                                           .page = asset->id,
                                           .name = asset->path,
                                           .size = size,
                                           .trim_size = size,
                                           .uv_max = {1, 1},
                                           .pivot = {0.5F, 0.5F}};
    return asset;
}

takt_result tk_content_read_page(takt_content *content, const char *path, tk_page *page) {
    char *bytes = NULL;
    size_t size = 0;
    TK_TRY(tk_content_fetch(content, path, &bytes, &size));
    takt_result result = tk_image_decode((takt_bytes){bytes, size}, path, page);
    free(bytes);
    return result;
}

const tk_asset *tk_content_page(takt_content *content, const char *path) {
    const tk_asset *loaded = find(content, path);
    if (loaded && loaded->kind == TAKT_ASSET_IMAGE && loaded->region.info.page.id != loaded->id.id) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is a region, but a whole image is needed", path);
        return NULL;
    }
    if (loaded) return of_kind(loaded, TAKT_ASSET_IMAGE);
    tk_page page = {0};
    return tk_content_read_page(content, path, &page) == TAKT_OK ? add_page(content, path, page) : NULL;
}

const tk_asset *tk_content_read_font(takt_content *content, const char *path) {
    takt_bytes file = takt_content_read(content, path);
    tk_font *font = file.data ? tk_font_open(file, path) : NULL;
    if (!font) return NULL;
    if (!tk_array_push(content->heap, &content->fonts, font)) {
        tk_font_close(font);
        tk_out_of_memory();
        return NULL;
    }
    tk_asset *asset = tk_content_add(content, path, TAKT_ASSET_FONT);
    if (asset) asset->font = font;
    return asset;
}

// A file whose ending is unknown is taken for what is wanted, or else for an image.
static takt_asset_kind kind_of_file(const char *path, size_t length, takt_asset_kind wanted) {
    static const struct {
        char ending[8];
        takt_asset_kind kind;
    } endings[] = {{".png", TAKT_ASSET_IMAGE},  {".jpg", TAKT_ASSET_IMAGE}, {".jpeg", TAKT_ASSET_IMAGE},
                   {".json", TAKT_ASSET_ATLAS}, {".ttf", TAKT_ASSET_FONT},  {".otf", TAKT_ASSET_FONT},
                   {".ttc", TAKT_ASSET_FONT}};
    for (int32_t i = 0; i < TK_COUNT(endings); i++)
        if (tk_path_ends_with(path, length, endings[i].ending)) return endings[i].kind;
    return wanted == TAKT_ASSET_FONT ? TAKT_ASSET_FONT : TAKT_ASSET_IMAGE;
}

// The first `length` bytes of `path` name a file or a grid.
static const tk_asset *load_whole(takt_content *content, const char *path, size_t length, takt_asset_kind wanted) {
    takt_grid_desc grid;
    size_t file_length = tk_grid_parse(path, length, &grid);
    tk_path file;
    if (tk_path_parse(path, file_length, &file) != TAKT_OK) return NULL;
    if (file_length < length) {
        const tk_asset *image = tk_content_page(content, file.text);
        return image ? tk_grid_cut(content, image, grid) : NULL;
    }
    const tk_asset *loaded = find(content, file.text);
    if (loaded) return loaded;
    switch (kind_of_file(file.text, strlen(file.text), wanted)) {
    case TAKT_ASSET_ATLAS: return tk_atlas_read(content, file.text);
    case TAKT_ASSET_FONT: return tk_content_read_font(content, file.text);
    default: return tk_content_page(content, file.text);
    }
}

static bool names_atlas(const char *path, size_t length) {
    takt_grid_desc grid;
    return tk_path_ends_with(path, length, ".json") || tk_grid_parse(path, length, &grid) < length;
}

// Files and regions may have '#' in their own names, so only the first that follows an atlas divides the two.
static const char *find_region_mark(const char *path) {
    const char *mark = strchr(path, '#');
    while (mark && !names_atlas(path, (size_t)(mark - path))) mark = strchr(mark + 1, '#');
    return mark;
}

static const tk_asset *load(takt_content *content, const char *path, takt_asset_kind wanted) {
    const char *mark = find_region_mark(path);
    if (!mark) return load_whole(content, path, strlen(path), wanted);
    const tk_asset *atlas = of_kind(load_whole(content, path, (size_t)(mark - path), wanted), TAKT_ASSET_ATLAS);
    return atlas ? tk_atlas_find(content, atlas, mark + 1) : NULL;
}

const tk_asset *tk_content_load(takt_content *content, const char *path, takt_asset_kind wanted) {
    if (!path || !*path) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "an asset's path is empty; give one such as \"hero.png\"");
        return NULL;
    }
    uint64_t spelling = tk_hash_text(path);
    const tk_asset *asset = tk_content_lookup(&content->spellings, spelling);
    if (!asset) {
        asset = load(content, path, wanted);
        if (asset) tk_map_put(content->heap, &content->spellings, spelling, (uintptr_t)asset); // only a short cut
    }
    return of_kind(asset, wanted);
}

static bool shows(const tk_asset *asset, tk_page image) {
    const tk_page *page = asset->region.page;
    return page->width == image.width && page->height == image.height &&
           memcmp(page->pixels, image.pixels, (size_t)image.width * (size_t)image.height * 4) == 0;
}

static takt_result check_new_image(takt_content *content, const char *name, tk_page image, size_t size, tk_path *path) {
    if (!name) name = "";
    TK_TRY(tk_path_parse(name, strlen(name), path));
    if (!path->text[0] || strpbrk(path->text, "#:") || names_atlas(path->text, strlen(path->text)))
        return takt_error_set(TAKT_ERROR_ARGUMENT,
                              "\"%s\" cannot name an image; give a name without \"#\", \":\" or \".json\"", name);
    if (takt_content_exists(content, path->text))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is one of the game's files; give the image another name",
                              name);
    TK_TRY(tk_image_check_size(image.width, image.height, name));
    size_t needed = (size_t)image.width * (size_t)image.height * 4;
    if (!image.pixels || size != needed)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: %d by %d pixels of RGBA are %zu bytes, but got %zu", name,
                              image.width, image.height, needed, image.pixels ? size : 0);
    const tk_asset *made = find(content, path->text);
    if (made && (made->kind != TAKT_ASSET_IMAGE || (made->stamp == content->edit_count && !shows(made, image))))
        return takt_error_set(TAKT_ERROR_STATE,
                              "the image \"%s\" was made before with other pixels; give the new one another name",
                              name);
    return TAKT_OK;
}

const tk_asset *tk_content_make_image(takt_content *content, const char *name, int32_t width, int32_t height,
                                      const void *pixels, size_t size) {
    tk_path path;
    tk_page page = {(uint8_t *)pixels, width, height};
    if (check_new_image(content, name, page, size, &path) != TAKT_OK) return NULL;
    tk_asset *made = tk_content_lookup(&content->assets, tk_hash_text(path.text));
    if (made) made->stamp = content->edit_count;
    if (made && shows(made, page)) return made;
    page.pixels = malloc(size);
    if (!page.pixels) {
        tk_out_of_memory();
        return NULL;
    }
    memcpy(page.pixels, pixels, size);
    if (!made) return add_page(content, path.text, page);
    return tk_content_replace_page(content, made, page) == TAKT_OK ? made : NULL;
}
