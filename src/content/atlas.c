#include "content/atlas.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/suggest.h"
#include "content/content.h"
#include "content/path.h"

// Room for an atlas's path with its grid, '#' and a name, each of which is shorter than a path.
typedef struct region_path {
    char text[2 * TK_PATH_SIZE + 64];
} region_path;

void tk_atlas_draft_free(tk_atlas_draft *draft) {
    tk_array_free(NULL, &draft->frames);
    tk_array_free(NULL, &draft->tags);
    tk_array_free(NULL, &draft->tagged);
}

// A region from an earlier cut of the atlas keeps its id, but no longer has a name.
static const tk_asset *find_named(const takt_content *content, const char *atlas, int32_t cut, const char *name,
                                  region_path *path) {
    snprintf(path->text, sizeof path->text, "%s#%s", atlas, name);
    const tk_asset *region = tk_content_asset(content, (takt_asset){tk_hash_text(path->text)});
    return region && (region->stamp == cut || content->finds_lost_regions) ? region : NULL;
}

// A frame whose name is missing or taken goes by its index, with leading zeros if a frame has that for a name.
static void name_region(const takt_content *content, const char *atlas, const char *name, int32_t index,
                        region_path *path) {
    if (name && *name && !find_named(content, atlas, content->cut_count, name, path)) return;
    char digits[TK_PATH_SIZE + 2];
    for (int width = 1; width <= TK_PATH_SIZE; width++) {
        snprintf(digits, sizeof digits, "%0*d", width, index);
        if (!find_named(content, atlas, content->cut_count, digits, path)) return;
    }
}

static tk_region place_region(const tk_draft_frame *frame, takt_asset id, int32_t index) {
    const tk_page *page = frame->page->region.page;
    int32_t right = frame->x + (frame->rotated ? frame->height : frame->width);
    int32_t bottom = frame->y + (frame->rotated ? frame->width : frame->height);
    takt_image_info info = {
        .id = id,
        .page = frame->page->id,
        .size = {(float)frame->full_width, (float)frame->full_height},
        .trim_offset = {(float)frame->trim_x, (float)frame->trim_y},
        .trim_size = {(float)frame->width, (float)frame->height},
        .uv_min = {(float)frame->x / (float)page->width, (float)frame->y / (float)page->height},
        .uv_max = {(float)right / (float)page->width, (float)bottom / (float)page->height},
        .pivot = frame->pivot,
        .duration = frame->duration,
        .index = index,
        .rotated = frame->rotated,
    };
    return (tk_region){info, page};
}

static bool add_regions(takt_content *content, const char *path, const tk_atlas_draft *draft, tk_atlas *atlas) {
    atlas->regions = tk_alloc(content->heap, (size_t)atlas->region_count * sizeof(const tk_asset *));
    for (int32_t i = 0; atlas->regions && i < atlas->region_count; i++) {
        region_path name;
        name_region(content, path, draft->frames.items[i].name, i, &name);
        tk_asset *region = tk_content_add(content, name.text, TAKT_ASSET_IMAGE);
        if (!region) return false;
        region->stamp = content->cut_count;
        region->region = place_region(&draft->frames.items[i], region->id, i);
        region->region.info.name = region->path + strlen(path) + 1;
        atlas->regions[i] = region;
    }
    return atlas->regions;
}

static bool add_tags(takt_content *content, const tk_atlas_draft *draft, tk_atlas *atlas) {
    atlas->tags = tk_alloc(content->heap, (size_t)(atlas->tag_count + 1) * sizeof *atlas->tags);
    takt_asset *frames = tk_alloc(content->heap, (size_t)(draft->tagged.count + 1) * sizeof *frames);
    if (!atlas->tags || !frames) return false;
    for (int32_t i = 0; i < draft->tagged.count; i++) frames[i] = atlas->regions[draft->tagged.items[i]]->id;
    for (int32_t i = 0; i < atlas->tag_count; i++) {
        takt_atlas_tag *tag = &atlas->tags[i];
        *tag = draft->tags.items[i].tag;
        tag->frames = frames + draft->tags.items[i].first;
        tag->name = tk_copy_text(content->heap, tag->name);
        if (!tag->name) return false;
    }
    return true;
}

const tk_asset *tk_atlas_add(takt_content *content, const char *path, const tk_atlas_draft *draft) {
    tk_atlas atlas = {.region_count = draft->frames.count, .tag_count = draft->tags.count};
    content->cut_count++;
    if (!tk_array_reserve(content->heap, &content->atlases, content->atlases.count + 1) ||
        !add_regions(content, path, draft, &atlas) || !add_tags(content, draft, &atlas)) {
        tk_out_of_memory();
        return NULL;
    }
    tk_asset *asset = tk_content_add(content, path, TAKT_ASSET_ATLAS);
    if (!asset) return NULL;
    if (!asset->stamp) content->atlases.items[content->atlases.count++] = asset;
    asset->stamp = content->cut_count;
    asset->atlas = atlas;
    return asset;
}

const tk_asset *tk_atlas_region_at(const tk_asset *atlas, int32_t index) {
    if (index >= 0 && index < atlas->atlas.region_count) return atlas->atlas.regions[index];
    takt_error_set(TAKT_ERROR_NOT_FOUND, "\"%s\" has no region %d; its regions are 0 to %d", atlas->path, index,
                   atlas->atlas.region_count - 1);
    return NULL;
}

const tk_asset *tk_atlas_find(const takt_content *content, const tk_asset *atlas, const char *name) {
    region_path path;
    if (!name) name = "";
    const tk_asset *region = find_named(content, atlas->path, atlas->stamp, name, &path);
    if (region) return region;
    size_t digits = strspn(name, "0123456789");
    double index = 0;
    if (digits < 10 && !name[digits] && tk_parse_number(name, digits, &index))
        return tk_atlas_region_at(atlas, (int32_t)index);
    tk_suggestion near = {.wanted = name};
    for (int32_t i = 0; i < atlas->atlas.region_count; i++)
        tk_suggest(&near, atlas->atlas.regions[i]->region.info.name);
    if (near.score)
        takt_error_set(TAKT_ERROR_NOT_FOUND, "\"%s\" has no region \"%s\"%s", atlas->path, name, near.hint);
    else
        takt_error_set(TAKT_ERROR_NOT_FOUND, "\"%s\" has no region \"%s\"; its first is \"%s\"", atlas->path, name,
                       atlas->atlas.regions[0]->region.info.name);
    return NULL;
}

const takt_atlas_tag *tk_atlas_tag_at(const tk_asset *atlas, int32_t index) {
    if (index >= 0 && index < atlas->atlas.tag_count) return &atlas->atlas.tags[index];
    takt_error_set(TAKT_ERROR_NOT_FOUND, "\"%s\" has no tag %d; it has %d, counted from 0", atlas->path, index,
                   atlas->atlas.tag_count);
    return NULL;
}

const takt_atlas_tag *tk_atlas_find_tag(const tk_asset *atlas, const char *name) {
    tk_suggestion near = {.wanted = name ? name : ""};
    for (int32_t i = 0; i < atlas->atlas.tag_count; i++)
        if (strcmp(atlas->atlas.tags[i].name, near.wanted) == 0) return &atlas->atlas.tags[i];
    for (int32_t i = 0; i < atlas->atlas.tag_count; i++) tk_suggest(&near, atlas->atlas.tags[i].name);
    takt_error_set(TAKT_ERROR_NOT_FOUND, "\"%s\" has no tag \"%s\"%s", atlas->path, near.wanted, near.hint);
    return NULL;
}
