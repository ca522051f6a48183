// Parsed files: their cache, their outline, and how far they expand.
#include <stdio.h>
#include <stdlib.h>

#include "content/path.h"
#include "modules/assets/assets.h"
#include "modules/scene_file/module.h"

enum {
    MAX_NESTING = 32,
    MAX_EXPANDED_MB = 256,
};

takt_result tk_source_fail(const tk_source *source, const takt_data *at, const char *format, ...) {
    char message[3072];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return takt_error_set(TAKT_ERROR_FORMAT, "%s:%d: %s", source->path, takt_data_line(at), message);
}

const char *tk_plain_text(const takt_data *value) {
    size_t length;
    const char *text = takt_data_string(value, &length);
    return text && strlen(text) == length ? text : NULL;
}

takt_result tk_source_check_keys(const tk_source *source, const takt_data *object, const char *what,
                                 const char *const *keys) {
    if (object->kind != TAKT_DATA_TABLE) return tk_source_fail(source, object, "%s must be an object in { }", what);
    for (int32_t i = 0; i < object->children.count; i++) {
        const takt_data *member = object->children.items[i];
        const char *const *key = keys;
        while (*key && strcmp(*key, member->key) != 0) key++;
        if (*key) continue;
        tk_suggestion near = {.wanted = member->key};
        for (key = keys; *key; key++) tk_suggest(&near, *key);
        return tk_source_fail(source, member, "%s has no field \"%s\"%s", what, member->key,
                              near.score ? near.hint : "; remove it");
    }
    return TAKT_OK;
}

static takt_result check_version(const tk_source *source) {
    const takt_data *version = takt_data_get(source->root, "takt_scene");
    double number = takt_data_number(version, 0);
    if (number > TK_SCENE_VERSION)
        return tk_source_fail(source, version,
                              "takt_scene is %.0f, but this Takt reads scene files up to version %d; use a newer Takt",
                              number, TK_SCENE_VERSION);
    if (number == TK_SCENE_VERSION) return TAKT_OK;
    return tk_source_fail(source, version ? version : source->root,
                          "this is not a scene file; one starts with { \"takt_scene\": %d", TK_SCENE_VERSION);
}

static takt_result check_entry(const tk_source *source, const takt_data *entry) {
    static const char *const keys[] = {"id",      "name",      "parent",   "prefab", "components",
                                       "enabled", "overrides", "children", NULL};
    TK_TRY(tk_source_check_keys(source, entry, "an entity", keys));
    const takt_data *given = takt_data_get(entry, "id"), *prefab = takt_data_get(entry, "prefab");
    const char *id = tk_plain_text(given);
    if (!id || !*id || strlen(id) > TK_SCENE_MAX_ID || strpbrk(id, "/:"))
        return tk_source_fail(source, given ? given : entry,
                              "an entity needs an \"id\": a string of 1 to %d bytes, without / or :", TK_SCENE_MAX_ID);
    if (prefab && !tk_plain_text(prefab))
        return tk_source_fail(source, prefab, "entity \"%s\": prefab must be the path of a scene file", id);
    if (!prefab && takt_data_get(entry, "overrides"))
        return tk_source_fail(source, entry, "entity \"%s\" has overrides but no \"prefab\"; name one", id);
    return TAKT_OK;
}

takt_result tk_source_parse(tk_source *source) {
    source->root = takt_data_parse_json(source->text.data, source->text.size, source->path);
    if (!source->root && strstr(takt_error_message(), "end of"))
        return takt_error_set(takt_error_code(), "%s; if the file was cut short, restore a whole copy",
                              takt_error_message());
    if (!source->root) return takt_error_set(takt_error_code(), "%s", takt_error_message());
    int32_t repeated = ((const tk_document *)source->root)->repeated_key_line;
    if (repeated)
        return tk_source_fail(source, &(takt_data){.line = repeated}, "an object has this key twice; remove one");
    TK_TRY(check_version(source));
    TK_TRY(tk_source_check_keys(source, source->root, "a scene file",
                                (const char *const[]){"takt_scene", "entities", "draw_order", NULL}));
    const takt_data *entries = takt_data_get(source->root, "entities");
    if (takt_data_get_kind(entries) != TAKT_DATA_ARRAY)
        return tk_source_fail(source, entries ? entries : source->root, "a scene file needs \"entities\", a list");
    for (int32_t i = 0; i < entries->children.count; i++) TK_TRY(check_entry(source, entries->children.items[i]));
    return TAKT_OK;
}

void tk_source_free(tk_source *source) {
    takt_data_destroy(source->root);
    tk_free_text(NULL, source->path);
    free(source);
}

static tk_source *find_or_add(tk_scene_files *files, const char *path) {
    uint64_t place = tk_map_get(&files->source_by_path, tk_hash_text(path));
    if (place) return files->sources.items[place - 1];
    tk_source *source = calloc(1, sizeof *source);
    if (source) source->path = tk_copy_text(NULL, path);
    if (source && source->path && tk_array_reserve(NULL, &files->sources, files->sources.count + 1) &&
        tk_map_put(NULL, &files->source_by_path, tk_hash_text(path), (uint64_t)files->sources.count + 1))
        return files->sources.items[files->sources.count++] = source;
    if (source) tk_source_free(source);
    tk_out_of_memory();
    return NULL;
}

// The content keeps the bytes of a file that it was told to forget, so a file that is read again has a new address.
tk_source *tk_source_open(takt_sim *sim, const char *path) {
    tk_path canonical;
    if (!path) path = "";
    if (tk_path_parse(path, strlen(path), &canonical) != TAKT_OK) return NULL;
    takt_bytes text = takt_files_read(sim, canonical.text);
    tk_source *source = text.data ? find_or_add(tk_scene_files_of(sim), canonical.text) : NULL;
    if (!source || source->text.data == text.data) return source;
    takt_data_destroy(source->root);
    *source = (tk_source){.path = source->path, .text = text};
    if (tk_source_parse(source) == TAKT_OK) return source;
    source->text.data = NULL;
    return NULL;
}

static takt_result measure(takt_sim *sim, tk_source *source, int32_t depth);

static takt_result refuse_nesting(void) {
    return takt_error_set(TAKT_ERROR_LIMIT, "prefabs nest at most %d deep; flatten one", MAX_NESTING);
}

static takt_result add_prefab(takt_sim *sim, tk_source *source, const char *path, int32_t depth) {
    tk_source *inner = tk_source_open(sim, path);
    if (!inner) return takt_error_code();
    if (inner->is_open)
        return takt_error_set(TAKT_ERROR_FORMAT, "\"%s\" contains itself; remove one of these references", inner->path);
    if (depth == MAX_NESTING) return refuse_nesting();
    TK_TRY(measure(sim, inner, depth + 1));
    if (depth + 1 + inner->nesting > MAX_NESTING) return refuse_nesting();
    if (source->nesting <= inner->nesting) source->nesting = inner->nesting + 1;
    source->entities += inner->entities;
    source->bytes += inner->bytes;
    return TAKT_OK;
}

static takt_result add_entries(takt_sim *sim, tk_source *source, int32_t depth) {
    const takt_data *entries = takt_data_get(source->root, "entities");
    for (int32_t i = 0; i < entries->children.count; i++) {
        const takt_data *entry = entries->children.items[i], *prefab = takt_data_get(entry, "prefab");
        if (prefab && add_prefab(sim, source, prefab->text, depth) != TAKT_OK)
            return takt_error_set(takt_error_code(), "%s:%d: prefab: %s", source->path, prefab->line,
                                  takt_error_message());
        source->entities += !prefab;
        if (source->entities > TK_SCENE_MAX_ENTITIES || source->bytes > (int64_t)MAX_EXPANDED_MB << 20)
            return takt_error_set(TAKT_ERROR_LIMIT,
                                  "%s:%d: with its prefabs the scene passes the limit of %d entities or %d MB of text; "
                                  "split it",
                                  source->path, entry->line, TK_SCENE_MAX_ENTITIES, MAX_EXPANDED_MB);
    }
    source->entities += entries->children.count == 0; // an instance of nothing still has a root
    return TAKT_OK;
}

static takt_result measure(takt_sim *sim, tk_source *source, int32_t depth) {
    uint64_t operation = tk_scene_files_of(sim)->operation;
    if (source->measured_in == operation) return TAKT_OK;
    source->entities = source->nesting = 0;
    source->bytes = (int64_t)source->text.size;
    source->is_open = true;
    takt_result result = add_entries(sim, source, depth);
    source->is_open = false;
    if (result == TAKT_OK) source->measured_in = operation;
    return result;
}

takt_result tk_source_measure(takt_sim *sim, tk_source *source) {
    return measure(sim, source, 0);
}
