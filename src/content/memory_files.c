// A source of files that are held in memory.

#include <stdlib.h>
#include <takt/content.h>

#include "base/array.h"
#include "base/error.h"
#include "content/path.h"

typedef TK_ARRAY(takt_memory_file) file_set; // with canonical paths; it owns them and the bytes

static void *copy_bytes(const void *bytes, size_t size) {
    void *copy = malloc(size + 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

static takt_result read_file(void *data, const char *path, size_t limit, void **bytes, size_t *size) {
    const file_set *set = data;
    for (int32_t i = 0; i < set->count; i++) {
        if (strcmp(set->items[i].path, path) != 0) continue;
        *size = set->items[i].size;
        if (*size > limit)
            return takt_error_set(TAKT_ERROR_LIMIT, "%s: the file is too large; the limit is %zu MB", path,
                                  limit >> 20);
        *bytes = copy_bytes(set->items[i].bytes, *size);
        return *bytes ? TAKT_OK : tk_out_of_memory();
    }
    return takt_error_set(TAKT_ERROR_NOT_FOUND, "the game has no file \"%s\"", path);
}

static takt_result list_folder(void *data, const char *folder, takt_file_visit visit, void *context) {
    const file_set *set = data;
    size_t prefix = strlen(folder);
    for (int32_t i = 0; i < set->count; i++) {
        const char *rest = set->items[i].path;
        if (prefix && (strncmp(rest, folder, prefix) != 0 || rest[prefix] != '/')) continue;
        rest += prefix ? prefix + 1 : 0;
        size_t length = strcspn(rest, "/");
        tk_path name;
        memcpy(name.text, rest, length);
        name.text[length] = 0;
        visit(context, name.text, rest[length] == '/');
    }
    return TAKT_OK;
}

static void destroy_set(void *data) {
    file_set *set = data;
    for (int32_t i = 0; i < set->count; i++) {
        free((void *)set->items[i].path);
        free((void *)set->items[i].bytes);
    }
    tk_array_free(NULL, set);
    free(set);
}

static takt_result add_file(file_set *set, takt_memory_file file) {
    tk_path path;
    if (!file.path || !file.bytes)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a file in memory needs a path and bytes");
    TK_TRY(tk_path_parse(file.path, strlen(file.path), &path));
    if (!tk_array_reserve(NULL, set, set->count + 1)) return tk_out_of_memory();
    takt_memory_file *copy = &set->items[set->count++];
    copy->size = file.size ? file.size : strlen(file.bytes);
    copy->path = copy_bytes(path.text, strlen(path.text) + 1);
    copy->bytes = copy_bytes(file.bytes, copy->size);
    return copy->path && copy->bytes ? TAKT_OK : tk_out_of_memory();
}

takt_content *takt_content_create_from_memory(const takt_memory_file *files, int32_t count) {
    file_set *set = calloc(1, sizeof *set);
    if (!set) {
        tk_out_of_memory();
        return NULL;
    }
    takt_result result = TAKT_OK;
    for (int32_t i = 0; i < count && result == TAKT_OK; i++) result = add_file(set, files[i]);
    takt_content_desc desc = {sizeof desc, .data = set, .read = read_file, .list = list_folder, .destroy = destroy_set};
    takt_content *content = result == TAKT_OK ? takt_content_create(&desc) : NULL;
    if (!content) destroy_set(set);
    return content;
}
