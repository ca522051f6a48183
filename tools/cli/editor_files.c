#include "editor_files.h"

#include "base/error.h"
#include "embedded.h"
#include "platform/files.h"

#define STUBS ".takt/lua"

enum {
    MAX_LUARC_BYTES = 1 << 20
};

bool tk_has_bytes(const char *folder, const char *name, const void *bytes, size_t size) {
    tk_os_path path;
    tk_text text = {0};
    bool same = tk_os_path_join(&path, folder, name) == TAKT_OK && tk_file_read(path.text, size, &text) == TAKT_OK &&
                (size_t)text.count == size && memcmp(text.items, bytes, size) == 0;
    tk_array_free(NULL, &text);
    return same;
}

// A file that is right already is left alone, or editors would read it again on every run.
static takt_result write_files(const char *game_folder, const char *inside, const tk_embedded_file *files) {
    tk_os_path folder, path;
    TK_TRY(tk_os_path_join(&folder, game_folder, inside));
    TK_TRY(tk_folder_create(folder.text));
    for (const tk_embedded_file *file = files; file->path; file++) {
        const char *name = tk_os_path_name(file->path);
        if (tk_has_bytes(folder.text, name, file->bytes, *file->size)) continue;
        TK_TRY(tk_os_path_join(&path, folder.text, name));
        TK_TRY(tk_file_write(path.text, file->bytes, *file->size));
    }
    return TAKT_OK;
}

takt_result tk_write_c_headers(const char *game_folder) {
    return write_files(game_folder, ".takt/include/takt", tk_public_headers);
}

takt_result tk_write_lua_stubs(const char *game_folder) {
    return write_files(game_folder, STUBS, tk_lua_stubs);
}

void tk_refresh_lua_stubs(const char *game_folder) {
    tk_os_path path;
    tk_text settings = {0};
    if (tk_os_path_join(&path, game_folder, ".luarc.json") == TAKT_OK && tk_file_kind_of(path.text) == TK_FILE_PLAIN &&
        tk_file_read(path.text, MAX_LUARC_BYTES, &settings) == TAKT_OK && strstr(settings.items, STUBS))
        tk_write_lua_stubs(game_folder);
    tk_array_free(NULL, &settings);
    takt_error_clear();
}
