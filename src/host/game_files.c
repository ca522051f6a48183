#include "host/game_files.h"

#include <stdlib.h>

#include "base/error.h"
#include "platform/files.h"

typedef struct listing {
    takt_file_visit visit;
    void *context;
} listing;

static takt_result read_file(void *root, const char *path, size_t limit, void **bytes, size_t *size) {
    tk_os_path full;
    TK_TRY(tk_os_path_join(&full, root, path));
    tk_text text = {0};
    takt_result result = tk_file_read(full.text, limit, &text);
    if (result != TAKT_OK) tk_array_free(NULL, &text);
    *bytes = text.items;
    *size = (size_t)text.count;
    return result;
}

// Pipes and devices are left out, since reading one may never end.
static takt_result pass_entry(void *context, const char *name, tk_file_kind kind) {
    const listing *to = context;
    if (kind == TK_FILE_PLAIN || kind == TK_FILE_FOLDER) to->visit(to->context, name, kind == TK_FILE_FOLDER);
    return TAKT_OK;
}

static takt_result list_folder(void *root, const char *folder, takt_file_visit visit, void *context) {
    tk_os_path full;
    TK_TRY(tk_os_path_join(&full, root, folder));
    return tk_folder_list(full.text, pass_entry, &(listing){visit, context});
}

static void free_root(void *root) {
    tk_free_text(NULL, root);
}

takt_content *tk_game_files_open(const char *folder) {
    if (tk_file_kind_of(folder) != TK_FILE_FOLDER) {
        takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no such folder", folder);
        return NULL;
    }
    tk_os_path full; // the program may change its current folder later
    if (tk_os_path_resolve(&full, folder) != TAKT_OK) return NULL;
    char *root = tk_copy_text(NULL, full.text);
    if (!root) {
        tk_out_of_memory();
        return NULL;
    }
    takt_content *content = takt_content_create(
        TAKT_DESC(takt_content_desc, .data = root, .read = read_file, .list = list_folder, .destroy = free_root));
    if (!content) free_root(root);
    return content;
}

bool tk_game_files_has(takt_content *content, const char *name) {
    takt_file_list files = takt_content_list(content, "");
    for (int32_t i = 0; i < files.count; i++)
        if (strlen(files.names[i]) == strlen(name) && tk_os_path_ends_with(files.names[i], name)) return true;
    return false;
}
