#include "host/game_files.h"

#include <stdlib.h>

#include "base/error.h"
#include "platform/files.h"

typedef struct source {
    tk_os_path root; // in full, since the program may change its current folder
    tk_file_observer observe;
    void *context;
} source;

typedef struct listing {
    takt_file_visit visit;
    void *context;
} listing;

static takt_result read_file(void *data, const char *path, size_t limit, void **bytes, size_t *size) {
    const source *from = data;
    tk_os_path full;
    TK_TRY(tk_os_path_join(&full, from->root.text, path));
    tk_text text = {0};
    takt_result result = tk_file_read(full.text, limit, &text);
    if (result != TAKT_OK) tk_array_free(NULL, &text);
    *bytes = text.items;
    *size = (size_t)text.count;
    if (result == TAKT_OK) from->observe(from->context, path, (takt_bytes){text.items, *size});
    return result;
}

// Pipes and devices are left out, since reading one may never end.
static takt_result pass_entry(void *context, const char *name, tk_file_kind kind) {
    const listing *to = context;
    if (kind == TK_FILE_PLAIN || kind == TK_FILE_FOLDER) to->visit(to->context, name, kind == TK_FILE_FOLDER);
    return TAKT_OK;
}

static takt_result list_folder(void *data, const char *folder, takt_file_visit visit, void *context) {
    tk_os_path full;
    TK_TRY(tk_os_path_join(&full, ((const source *)data)->root.text, folder));
    return tk_folder_list(full.text, pass_entry, &(listing){visit, context});
}

takt_content *tk_game_files_open(const char *folder, tk_file_observer observe, void *context) {
    if (tk_file_kind_of(folder) != TK_FILE_FOLDER) {
        takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no such folder", folder);
        return NULL;
    }
    source *from = malloc(sizeof *from);
    if (!from) {
        tk_out_of_memory();
        return NULL;
    }
    *from = (source){.observe = observe, .context = context};
    takt_content_desc desc = {sizeof desc, .data = from, .read = read_file, .list = list_folder, .destroy = free};
    takt_content *content = tk_os_path_resolve(&from->root, folder) == TAKT_OK ? takt_content_create(&desc) : NULL;
    if (!content) free(from);
    return content;
}

bool tk_game_files_has(takt_content *content, const char *name) {
    takt_file_list files = takt_content_list(content, "");
    for (int32_t i = 0; i < files.count; i++)
        if (strlen(files.names[i]) == strlen(name) && tk_os_path_ends_with(files.names[i], name)) return true;
    return false;
}
