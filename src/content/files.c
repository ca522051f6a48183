// Finding, listing and reading files. A path is looked up part by part in the source's listings, never by the
// operating system's own rules, so letter case matters alike everywhere.

#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/suggest.h"
#include "content/content.h"
#include "content/path.h"

enum {
    MAX_FILE_MB = 256,
    MAX_FOLDER_ENTRIES = 1000000,
};

typedef struct entry {
    const char *name;
    bool is_folder;
} entry;

typedef struct listing {
    takt_heap *heap;
    TK_ARRAY(entry) entries;      // sorted by name
    TK_ARRAY(const char *) shown; // the names without a leading dot
    bool overflowed;
} listing;

static void collect(void *context, const char *name, bool is_folder) {
    listing *folder = context;
    char *copy = folder->entries.count < MAX_FOLDER_ENTRIES ? tk_copy_text(folder->heap, name) : NULL;
    if (!copy || !tk_array_push(folder->heap, &folder->entries, (entry){copy, is_folder})) folder->overflowed = true;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static takt_result fill_listing(takt_content *content, const char *path, listing *folder) {
    if (content->source.list) TK_TRY(content->source.list(content->source.data, path, collect, folder));
    if (folder->overflowed)
        return takt_error_set(TAKT_ERROR_LIMIT, "the folder \"%s\" has too many files; the limit is %d", path,
                              MAX_FOLDER_ENTRIES);
    if (!tk_sort(folder->entries.items, folder->entries.count, sizeof(entry), compare_entries) ||
        !tk_array_reserve(content->heap, &folder->shown, folder->entries.count + 1))
        return tk_out_of_memory();
    for (int32_t i = 0; i < folder->entries.count; i++) {
        const char *name = folder->entries.items[i].name;
        bool repeated = i > 0 && strcmp(name, folder->entries.items[i - 1].name) == 0;
        if (name[0] != '.' && !repeated) folder->shown.items[folder->shown.count++] = name;
    }
    return tk_map_put(content->heap, &content->folders, tk_hash_text(path), (uintptr_t)folder) ? TAKT_OK
                                                                                               : tk_out_of_memory();
}

// The folder is known to exist.
static const listing *list_folder(takt_content *content, const char *path) {
    listing *folder = tk_content_lookup(&content->folders, tk_hash_text(path));
    if (folder) return folder;
    folder = tk_alloc(content->heap, sizeof *folder);
    if (!folder) {
        tk_out_of_memory();
        return NULL;
    }
    *folder = (listing){.heap = content->heap};
    if (fill_listing(content, path, folder) == TAKT_OK) return folder;
    tk_free(content->heap, folder, sizeof *folder);
    return NULL;
}

static const entry *find_exactly(const listing *folder, const char *name) {
    if (folder->entries.count == 0) return NULL;
    return bsearch(&(entry){name}, folder->entries.items, (size_t)folder->entries.count, sizeof(entry),
                   compare_entries);
}

static const entry *find_in_any_case(const listing *folder, const char *name) {
    size_t length = strlen(name);
    for (int32_t i = 0; i < folder->entries.count; i++) {
        const entry *candidate = &folder->entries.items[i];
        if (strlen(candidate->name) == length && tk_path_ends_with(name, length, candidate->name)) return candidate;
    }
    return NULL;
}

/// How far a path could be followed.
typedef struct trail {
    tk_path spelled;       // the parts that were found, as the source spells them
    tk_path missing;       // the first part that was not found, or empty
    const listing *folder; // where that part was looked for; NULL if it follows a file
    bool is_folder;        // of the last part that was found
} trail;

static takt_result follow(takt_content *content, const char *path, bool any_case, trail *way) {
    size_t used = 0;
    way->spelled.text[0] = way->missing.text[0] = 0;
    way->is_folder = true;
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/");
        memcpy(way->missing.text, part, length);
        way->missing.text[length] = 0;
        way->folder = NULL;
        if (!way->is_folder) return TAKT_OK;
        way->folder = list_folder(content, way->spelled.text);
        if (!way->folder) return takt_error_code() ? takt_error_code() : TAKT_ERROR_SYSTEM;
        const entry *found = find_exactly(way->folder, way->missing.text);
        if (!found && any_case) found = find_in_any_case(way->folder, way->missing.text);
        if (!found) return TAKT_OK;
        if (used) way->spelled.text[used++] = '/';
        memcpy(way->spelled.text + used, found->name, length + 1);
        used += length;
        way->is_folder = found->is_folder;
        way->missing.text[0] = 0;
        part += length + (part[length] == '/');
    }
    return TAKT_OK;
}

static takt_result report_missing(const char *path, const char *noun, const trail *way) {
    tk_suggestion near = {.wanted = way->missing.text};
    for (int32_t i = 0; way->folder && i < way->folder->shown.count; i++)
        tk_suggest(&near, way->folder->shown.items[i]);
    return takt_error_set(TAKT_ERROR_NOT_FOUND, "the game has no %s \"%s\"%s", noun, path, near.hint);
}

static takt_result require(takt_content *content, const char *path, bool folder) {
    const char *noun = folder ? "folder" : "file";
    if (!tk_map_put(content->heap, &content->wanted, tk_hash_text(path), 1)) return tk_out_of_memory();
    trail way;
    TK_TRY(follow(content, path, true, &way));
    if (way.missing.text[0]) return report_missing(path, noun, &way);
    if (strcmp(way.spelled.text, path) != 0)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "the game has no %s \"%s\", but has \"%s\"; letter case must match",
                              noun, path, way.spelled.text);
    if (way.is_folder != folder)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is a %s, not a %s", path, folder ? "file" : "folder", noun);
    return TAKT_OK;
}

takt_result tk_content_fetch(takt_content *content, const char *path, char **bytes, size_t *size) {
    const size_t limit = (size_t)MAX_FILE_MB << 20;
    void *read = NULL;
    TK_TRY(require(content, path, false));
    TK_TRY(content->source.read(content->source.data, path, limit, &read, size));
    *bytes = *size <= limit ? realloc(read, *size + 1) : NULL;
    if (!*bytes) {
        free(read);
        if (*size <= limit) return tk_out_of_memory();
        return takt_error_set(TAKT_ERROR_LIMIT, "%s: the file is too large; the limit is %d MB", path, MAX_FILE_MB);
    }
    (*bytes)[*size] = 0;
    return TAKT_OK;
}

static takt_result read_and_keep(takt_content *content, const char *path, takt_bytes **file) {
    *file = tk_content_lookup(&content->files, tk_hash_text(path));
    if (*file) return TAKT_OK;
    char *bytes = NULL;
    size_t size = 0;
    TK_TRY(tk_content_fetch(content, path, &bytes, &size));
    TK_TRY(tk_content_adopt(content, bytes));
    *file = tk_alloc(content->heap, sizeof **file);
    if (!*file || !tk_map_put(content->heap, &content->files, tk_hash_text(path), (uintptr_t)*file))
        return tk_out_of_memory();
    **file = (takt_bytes){bytes, size};
    tk_kept_file kept = {tk_copy_text(content->heap, path), **file};
    return kept.path && tk_array_push(content->heap, &content->kept, kept) ? TAKT_OK : tk_out_of_memory();
}

const char *takt_content_path_of(takt_content *content, takt_bytes bytes) {
    for (int32_t i = content && bytes.data ? content->kept.count - 1 : -1; i >= 0; i--) {
        const tk_kept_file *file = &content->kept.items[i];
        if (file->bytes.size == bytes.size && memcmp(file->bytes.data, bytes.data, bytes.size) == 0) return file->path;
    }
    return NULL;
}

takt_bytes takt_content_read(takt_content *content, const char *path) {
    tk_path canonical;
    takt_bytes *file = NULL;
    if (!path) path = "";
    if (tk_path_parse(path, strlen(path), &canonical) != TAKT_OK) return (takt_bytes){0};
    return read_and_keep(content, canonical.text, &file) == TAKT_OK && file ? *file : (takt_bytes){0};
}

takt_file_list takt_content_list(takt_content *content, const char *folder) {
    tk_path canonical;
    if (!folder) folder = "";
    if (tk_path_parse(folder, strlen(folder), &canonical) != TAKT_OK) return (takt_file_list){0};
    const listing *found =
        require(content, canonical.text, true) == TAKT_OK ? list_folder(content, canonical.text) : NULL;
    return found ? (takt_file_list){found->shown.items, found->shown.count} : (takt_file_list){0};
}

static bool reaches(takt_content *content, const char *path, trail *way) {
    tk_path canonical;
    if (!path || tk_path_clean(path, strlen(path), &canonical)) return false;
    if (follow(content, canonical.text, false, way) == TAKT_OK) return !way->missing.text[0];
    takt_error_clear(); // what cannot be listed is not there
    return false;
}

bool takt_content_exists(takt_content *content, const char *path) {
    tk_path canonical;
    if (path && !tk_path_clean(path, strlen(path), &canonical))
        tk_map_put(content->heap, &content->wanted, tk_hash_text(canonical.text), 1);
    trail way;
    return reaches(content, path, &way);
}

bool takt_content_is_folder(takt_content *content, const char *path) {
    trail way;
    return reaches(content, path, &way) && way.is_folder;
}
