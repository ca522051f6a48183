// The JSON that Aseprite and TexturePacker export. Both list `frames`, as a table or an array, and name their image in
// `meta`. TexturePacker gives further pages as files in `meta.related_multi_packs`, or all of them in `textures`.

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <takt/data.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/number.h"
#include "content/content.h"
#include "content/path.h"

enum {
    MAX_FILES = 256,
    MAX_TAGGED_FRAMES = 1 << 20,
};

typedef struct sheet {
    tk_path path;
    takt_data *root;
    int32_t first_frame, frame_count; // its part of the draft
} sheet;

typedef struct reader {
    takt_content *content;
    TK_ARRAY(sheet) sheets;
    tk_atlas_draft draft;
    tk_map frames_by_name; // to the index plus 1
} reader;

static TAKT_PRINTF(3) takt_result refuse(const sheet *file, const takt_data *where, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    int32_t line = takt_data_line(where);
    if (line == 0) return takt_error_set(TAKT_ERROR_FORMAT, "%s: %s", file->path.text, message);
    return takt_error_set(TAKT_ERROR_FORMAT, "%s:%d: %s", file->path.text, line, message);
}

static const char *text_at(const takt_data *table, const char *key) {
    return takt_data_string(takt_data_get(table, key), NULL);
}

static const takt_data *meta_at(const sheet *file, const char *key) {
    return takt_data_get(takt_data_get(file->root, "meta"), key);
}

static bool read_whole(const takt_data *table, const char *key, int32_t least, int32_t *whole) {
    const double most = 1000000;
    double number = takt_data_number(takt_data_get(table, key), -most);
    const char *text = text_at(table, key); // Aseprite writes some numbers as strings
    if (text && !tk_parse_number(text, strlen(text), &number)) return false;
    if (!(number >= least && number <= most) || number != (int32_t)number) return false;
    *whole = (int32_t)number;
    return true;
}

static bool beside(const sheet *file, const char *name, tk_path *path) {
    char joined[2 * TK_PATH_SIZE];
    const char *own = file->path.text;
    snprintf(joined, sizeof joined, "%.*s%s", (int)(tk_path_name(own) - own), own, name);
    return !tk_path_clean(joined, strlen(joined), path);
}

// Exporters may write a path of the artist's machine, or none; then the image is looked for next to the file.
static takt_result load_page(reader *read, const sheet *file, const takt_data *image, const tk_asset **page) {
    const char *name = takt_data_string(image, NULL), *own = tk_path_name(file->path.text);
    char twin[TK_PATH_SIZE];
    snprintf(twin, sizeof twin, "%.*s.png", (int)(strlen(own) - strlen(".json")), own);
    if (!name) name = twin;
    tk_path path, next_to;
    bool valid = beside(file, name, &path);
    if (!(valid && takt_content_exists(read->content, path.text)) && beside(file, tk_path_name(name), &next_to) &&
        takt_content_exists(read->content, next_to.text))
        path = next_to;
    else if (!valid)
        return refuse(file, image, "the image \"%.200s\" is not in the game's folder; put it next to the atlas", name);
    *page = tk_content_page(read->content, path.text);
    if (*page) return TAKT_OK;
    takt_result cause = takt_error_code();
    refuse(file, image, "%s", takt_error_message());
    return takt_error_set(cause, "%s", takt_error_message());
}

static takt_result read_rectangles(const sheet *file, const takt_data *value, tk_draft_frame *frame) {
    const takt_data *stored = takt_data_get(value, "frame"), *trim = takt_data_get(value, "spriteSourceSize");
    const takt_data *full = takt_data_get(value, "sourceSize");
    if (!read_whole(stored, "x", 0, &frame->x) || !read_whole(stored, "y", 0, &frame->y) ||
        !read_whole(stored, "w", 0, &frame->width) || !read_whole(stored, "h", 0, &frame->height))
        return refuse(file, value, "a frame needs a \"frame\" with x, y, w and h in whole pixels");
    if (trim && (!read_whole(trim, "x", -TK_IMAGE_MAX_SIDE, &frame->trim_x) ||
                 !read_whole(trim, "y", -TK_IMAGE_MAX_SIDE, &frame->trim_y)))
        return refuse(file, trim, "\"spriteSourceSize\" needs x and y in whole pixels");
    frame->full_width = frame->width;
    frame->full_height = frame->height;
    if (full && (!read_whole(full, "w", 0, &frame->full_width) || !read_whole(full, "h", 0, &frame->full_height)))
        return refuse(file, full, "\"sourceSize\" needs w and h in whole pixels");
    const tk_page *page = frame->page->region.page;
    if (frame->x + (frame->rotated ? frame->height : frame->width) > page->width ||
        frame->y + (frame->rotated ? frame->width : frame->height) > page->height)
        return refuse(file, value, "the frame lies outside \"%s\", which is %d by %d pixels; export both again",
                      page->path, page->width, page->height);
    return TAKT_OK;
}

static float bounded(const takt_data *value, double fallback) {
    double number = takt_data_number(value, fallback);
    return (float)(number > -1e9 && number < 1e9 ? number : fallback);
}

// A field that may be left out, but must not pass for missing when it holds something else.
static takt_result check_optional(const sheet *file, const takt_data *table, const char *key, takt_data_kind wanted) {
    const takt_data *value = takt_data_get(table, key);
    takt_data_kind kind = takt_data_get_kind(value);
    if (kind == TAKT_DATA_NULL || kind == wanted || (kind == TAKT_DATA_INTEGER && wanted == TAKT_DATA_NUMBER))
        return TAKT_OK;
    return refuse(file, value, "\"%s\" must be %s, not %s", key, takt_data_kind_name(wanted),
                  takt_data_kind_name(kind));
}

static takt_result read_frame(reader *read, const sheet *file, const takt_data *value, const tk_asset *page) {
    const char *pivot_key = takt_data_get(value, "pivot") ? "pivot" : "anchor";
    const takt_data *pivot = takt_data_get(value, pivot_key);
    TK_TRY(check_optional(file, value, "rotated", TAKT_DATA_BOOLEAN));
    TK_TRY(check_optional(file, value, "duration", TAKT_DATA_NUMBER));
    TK_TRY(check_optional(file, value, pivot_key, TAKT_DATA_TABLE));
    TK_TRY(check_optional(file, pivot, "x", TAKT_DATA_NUMBER));
    TK_TRY(check_optional(file, pivot, "y", TAKT_DATA_NUMBER));
    const char *key = takt_data_key(value, NULL);
    tk_draft_frame frame = {
        .name = key ? key : text_at(value, "filename"),
        .page = page,
        .pivot = {bounded(takt_data_get(pivot, "x"), 0.5), bounded(takt_data_get(pivot, "y"), 0.5)},
        .duration = bounded(takt_data_get(value, "duration"), 0) / 1000,
        .rotated = takt_data_boolean(takt_data_get(value, "rotated"), false),
    };
    TK_TRY(read_rectangles(file, value, &frame));
    if (frame.name && strlen(frame.name) >= TK_PATH_SIZE)
        return refuse(file, value, "the frame's name is too long; the limit is %d bytes", TK_PATH_SIZE - 1);
    if (read->draft.frames.count == TK_ATLAS_MAX_REGIONS)
        return refuse(file, value, "the atlas has too many frames; the limit is %d", TK_ATLAS_MAX_REGIONS);
    if (!tk_array_push(NULL, &read->draft.frames, frame)) return tk_out_of_memory();
    if (!frame.name || tk_map_get(&read->frames_by_name, tk_hash_text(frame.name))) return TAKT_OK;
    return tk_map_put(NULL, &read->frames_by_name, tk_hash_text(frame.name), (uint64_t)read->draft.frames.count)
               ? TAKT_OK
               : tk_out_of_memory();
}

static takt_result read_page(reader *read, const sheet *file, const takt_data *table, const takt_data *image) {
    const takt_data *frames = takt_data_get(table, "frames");
    if (takt_data_count(frames) == 0)
        return refuse(file, table,
                      "there are no \"frames\"; an atlas is the JSON that Aseprite or TexturePacker exports");
    const tk_asset *page = NULL;
    TK_TRY(load_page(read, file, image, &page));
    for (int32_t i = 0; i < takt_data_count(frames); i++) TK_TRY(read_frame(read, file, takt_data_at(frames, i), page));
    return TAKT_OK;
}

static takt_result read_pages(reader *read, sheet *file) {
    const takt_data *textures = takt_data_get(file->root, "textures");
    file->first_frame = read->draft.frames.count;
    if (takt_data_count(textures) == 0) TK_TRY(read_page(read, file, file->root, meta_at(file, "image")));
    for (int32_t i = 0; i < takt_data_count(textures); i++) {
        const takt_data *texture = takt_data_at(textures, i);
        TK_TRY(read_page(read, file, texture, takt_data_get(texture, "image")));
    }
    file->frame_count = read->draft.frames.count - file->first_frame;
    return TAKT_OK;
}

static takt_result begin_tag(reader *read, const sheet *file, const takt_data *where, takt_atlas_tag tag) {
    tk_atlas_draft *draft = &read->draft;
    if (draft->tagged.count + tag.frame_count > MAX_TAGGED_FRAMES)
        return refuse(file, where, "the tags have too many frames; the limit is %d", MAX_TAGGED_FRAMES);
    bool room = tk_array_push(NULL, &draft->tags, (tk_draft_tag){tag, draft->tagged.count}) &&
                tk_array_reserve(NULL, &draft->tagged, draft->tagged.count + tag.frame_count);
    return room ? TAKT_OK : tk_out_of_memory();
}

static takt_result read_direction(const sheet *file, const takt_data *value, takt_tag_direction *direction) {
    static const char names[][20] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    if (takt_data_get_kind(value) == TAKT_DATA_NULL) return TAKT_OK;
    const char *name = takt_data_string(value, NULL);
    for (int32_t i = 0; name && i < TK_COUNT(names); i++) {
        if (strcmp(name, names[i]) != 0) continue;
        *direction = (takt_tag_direction)i;
        return TAKT_OK;
    }
    return refuse(file, value, "\"direction\" must be forward, reverse, pingpong or pingpong_reverse");
}

static takt_result read_aseprite_tag(reader *read, const sheet *file, const takt_data *value) {
    takt_atlas_tag tag = {.name = text_at(value, "name")};
    TK_TRY(read_direction(file, takt_data_get(value, "direction"), &tag.direction));
    int32_t from = 0, to = 0;
    if (!tag.name || !read_whole(value, "from", 0, &from) || !read_whole(value, "to", from, &to))
        return refuse(file, value, "a tag needs a name, and the frames \"from\" and \"to\" in order");
    if (to >= file->frame_count)
        return refuse(file, value, "the tag \"%.200s\" ends at frame %d, but the last frame is %d", tag.name, to,
                      file->frame_count - 1);
    if (takt_data_get_kind(takt_data_get(value, "repeat")) != TAKT_DATA_NULL &&
        !read_whole(value, "repeat", 0, &tag.loops))
        return refuse(file, value, "the tag \"%.200s\" needs a whole number for \"repeat\"", tag.name);
    tag.frame_count = to - from + 1;
    TK_TRY(begin_tag(read, file, value, tag));
    for (int32_t i = from; i <= to; i++) read->draft.tagged.items[read->draft.tagged.count++] = file->first_frame + i;
    return TAKT_OK;
}

static takt_result read_animation(reader *read, const sheet *file, const takt_data *value) {
    takt_atlas_tag tag = {.name = takt_data_key(value, NULL), .frame_count = takt_data_count(value)};
    if (!tag.name || takt_data_get_kind(value) != TAKT_DATA_ARRAY)
        return refuse(file, value, "\"animations\" must give an array of frames' names for each animation's name");
    TK_TRY(begin_tag(read, file, value, tag));
    for (int32_t i = 0; i < tag.frame_count; i++) {
        const char *name = takt_data_string(takt_data_at(value, i), NULL);
        uint64_t found = name ? tk_map_get(&read->frames_by_name, tk_hash_text(name)) : 0;
        if (!found)
            return refuse(file, takt_data_at(value, i), "the animation \"%.200s\" uses \"%.200s\", which is no frame",
                          tag.name, name ? name : "");
        read->draft.tagged.items[read->draft.tagged.count++] = (int32_t)found - 1;
    }
    return TAKT_OK;
}

static takt_result read_tags(reader *read, const sheet *file) {
    const takt_data *tags = meta_at(file, "frameTags"), *animations = takt_data_get(file->root, "animations");
    for (int32_t i = 0; i < takt_data_count(tags); i++) TK_TRY(read_aseprite_tag(read, file, takt_data_at(tags, i)));
    for (int32_t i = 0; i < takt_data_count(animations); i++)
        TK_TRY(read_animation(read, file, takt_data_at(animations, i)));
    return TAKT_OK;
}

static takt_result open_sheet(reader *read, const char *path) {
    for (int32_t i = 0; i < read->sheets.count; i++)
        if (strcmp(read->sheets.items[i].path.text, path) == 0) return TAKT_OK;
    if (!tk_array_reserve(NULL, &read->sheets, read->sheets.count + 1)) return tk_out_of_memory();
    char *bytes = NULL;
    size_t size = 0;
    TK_TRY(tk_content_fetch(read->content, path, &bytes, &size));
    sheet file = {.root = takt_data_parse_json(bytes, size, path)};
    free(bytes);
    if (!file.root) return takt_error_code();
    snprintf(file.path.text, sizeof file.path.text, "%s", path);
    read->sheets.items[read->sheets.count++] = file;
    return TAKT_OK;
}

static takt_result read_atlas(reader *read, const char *path) {
    TK_TRY(open_sheet(read, path));
    const sheet first = read->sheets.items[0];
    const takt_data *related = meta_at(&first, "related_multi_packs");
    if (takt_data_count(related) >= MAX_FILES)
        return refuse(&first, related, "the atlas has too many pages; the limit is %d", MAX_FILES);
    for (int32_t i = 0; i < takt_data_count(related); i++) {
        const char *name = takt_data_string(takt_data_at(related, i), NULL);
        tk_path other;
        if (!name || !tk_path_ends_with(name, strlen(name), ".json") || !beside(&first, name, &other))
            return refuse(&first, related, "\"related_multi_packs\" must name JSON files in the game's folder");
        if (open_sheet(read, other.text) != TAKT_OK) return refuse(&first, related, "%s", takt_error_message());
    }
    for (int32_t i = 0; i < read->sheets.count; i++) TK_TRY(read_pages(read, &read->sheets.items[i]));
    for (int32_t i = 0; i < read->sheets.count; i++) TK_TRY(read_tags(read, &read->sheets.items[i]));
    return TAKT_OK;
}

const tk_asset *tk_atlas_read(takt_content *content, const char *path) {
    reader read = {.content = content};
    const tk_asset *atlas = read_atlas(&read, path) == TAKT_OK ? tk_atlas_add(content, path, &read.draft) : NULL;
    for (int32_t i = 1; atlas && i < read.sheets.count; i++)
        tk_map_put(content->heap, &content->sheets, tk_hash_text(read.sheets.items[i].path.text), (uintptr_t)atlas);
    for (int32_t i = 0; i < read.sheets.count; i++) takt_data_destroy(read.sheets.items[i].root);
    tk_array_free(NULL, &read.sheets);
    tk_map_free(NULL, &read.frames_by_name);
    tk_atlas_draft_free(&read.draft);
    return atlas;
}
