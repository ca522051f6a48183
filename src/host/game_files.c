#include "host/game_files.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "content/content.h"
#include "platform/files.h"

typedef struct source {
    tk_os_path root;              // in full, since the program may change its current folder
    tk_cartridge_file *cartridge; // NULL for a folder
    tk_file_observer observe;
    void *context;
} source;

typedef struct listing {
    takt_file_visit visit;
    void *context;
} listing;

static takt_result read_from_folder(const source *from, const char *path, size_t limit, void **bytes, size_t *size) {
    tk_os_path full;
    TK_TRY(tk_os_path_join(&full, from->root.text, path));
    tk_text text = {0};
    takt_result result = tk_file_read(full.text, limit, &text);
    if (result != TAKT_OK) tk_array_free(NULL, &text);
    *bytes = text.items;
    *size = (size_t)text.count;
    return result;
}

static takt_result read_file(void *data, const char *path, size_t limit, void **bytes, size_t *size) {
    const source *from = data;
    TK_TRY(from->cartridge ? tk_cartridge_file_read(from->cartridge, path, bytes, size)
                           : read_from_folder(from, path, limit, bytes, size));
    from->observe(from->context, path, tk_hash_bytes(0, *bytes, *size));
    return TAKT_OK;
}

// Pipes and devices are left out, since reading one may never end.
static takt_result pass_entry(void *context, const char *name, tk_file_kind kind) {
    const listing *to = context;
    if (kind == TK_FILE_PLAIN || kind == TK_FILE_FOLDER) to->visit(to->context, name, kind == TK_FILE_FOLDER);
    return TAKT_OK;
}

static takt_result list_folder(void *data, const char *folder, takt_file_visit visit, void *context) {
    const source *from = data;
    if (from->cartridge) {
        tk_cartridge_file_list(from->cartridge, folder, visit, context);
        return TAKT_OK;
    }
    tk_os_path full;
    TK_TRY(tk_os_path_join(&full, from->root.text, folder));
    return tk_folder_list(full.text, pass_entry, &(listing){visit, context});
}

static void destroy_source(void *data) {
    tk_cartridge_file_close(((source *)data)->cartridge);
    free(data);
}

static takt_result open_source(source *from, const char *game) {
    tk_file_kind kind = tk_file_kind_of(game);
    if (kind == TK_FILE_FOLDER) return tk_os_path_resolve(&from->root, game);
    if (kind != TK_FILE_PLAIN)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no such folder or cartridge", game);
    tk_text bytes = {0};
    if (tk_file_read(game, TK_ZIP_MAX_BYTES, &bytes) == TAKT_OK) from->cartridge = tk_cartridge_file_open(&bytes, game);
    tk_array_free(NULL, &bytes);
    if (!from->cartridge) return takt_error_code();
    TK_TRY(tk_cartridge_file_verify(from->cartridge, game));
    uint64_t hash;
    const char *path;
    for (int32_t i = 0; (path = tk_cartridge_file_source(from->cartridge, i, &hash)); i++)
        from->observe(from->context, path, hash);
    return TAKT_OK;
}

takt_content *tk_game_files_open(const char *game, tk_file_observer observe, void *context) {
    source *from = malloc(sizeof *from);
    if (!from) {
        tk_out_of_memory();
        return NULL;
    }
    *from = (source){.observe = observe, .context = context};
    takt_content_desc desc = {sizeof desc, .data = from, .read = read_file, .list = list_folder,
                              .destroy = destroy_source};
    takt_content *content = open_source(from, game) == TAKT_OK ? takt_content_create(&desc) : NULL;
    if (!content) destroy_source(from);
    return content;
}

const tk_cartridge_file *tk_game_files_cartridge(const takt_content *content) {
    return ((const source *)content->source.data)->cartridge;
}

bool tk_game_files_hash(takt_content *content, const char *path, uint64_t *hash) {
    const tk_cartridge_file *cartridge = tk_game_files_cartridge(content);
    const char *known;
    for (int32_t i = 0; cartridge && (known = tk_cartridge_file_source(cartridge, i, hash)); i++)
        if (strcmp(known, path) == 0) return true;
    takt_bytes bytes = takt_content_read(content, path);
    *hash = tk_hash_bytes(0, bytes.data, bytes.size);
    return bytes.data;
}

bool tk_game_files_has(takt_content *content, const char *name) {
    takt_file_list files = takt_content_list(content, "");
    for (int32_t i = 0; i < files.count; i++)
        if (strlen(files.names[i]) == strlen(name) && tk_os_path_ends_with(files.names[i], name)) return true;
    return false;
}
