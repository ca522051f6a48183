#include "cartridge.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "compiler.h"
#include "game.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "work_folder.h"

enum {
    MAX_DEPTH = 16, // which also ends a loop of links
    MAX_FOLDERS = 10000,
};

// A walk of a game's folder.
typedef struct survey {
    const char *root;
    const char *folder; // being listed, from the root
    int32_t depth, folder_count;
    bool has_script, has_c, has_entry_point;
    tk_sources sources; // borrowed from `files`
    tk_sources *files;
} survey;

bool tk_is_cmake_build(const char *root, const char *path) {
    tk_os_path folder, cache;
    return tk_os_path_join(&folder, root, path) == TAKT_OK &&
           tk_os_path_join(&cache, folder.text, "CMakeCache.txt") == TAKT_OK &&
           tk_file_kind_of(cache.text) == TK_FILE_PLAIN;
}

static takt_result list(survey *walk, const char *folder, tk_folder_visitor visit) {
    if (walk->depth == MAX_DEPTH || ++walk->folder_count > MAX_FOLDERS)
        return takt_error_set(TAKT_ERROR_LIMIT, "%s: a game in C has at most %d folders, nested %d deep", walk->root,
                              MAX_FOLDERS, MAX_DEPTH);
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, walk->root, folder));
    const char *outer = walk->folder;
    walk->folder = folder;
    walk->depth++;
    takt_result result = tk_folder_list(path.text, visit, walk);
    walk->depth--;
    walk->folder = outer;
    return result;
}

static bool is_source(const char *name, tk_file_kind kind) {
    size_t length = strlen(name);
    return kind == TK_FILE_PLAIN && name[0] != '.' && length > 2 && strcmp(name + length - 2, ".c") == 0;
}

// Looks only where a game's code begins, so that a game in Lua pays for no walk of its assets.
static takt_result glance(void *context, const char *name, tk_file_kind kind) {
    survey *walk = context;
    if (is_source(name, kind)) walk->has_c = true;
    if (walk->depth > 1) return TAKT_OK;
    if (strlen(name) == strlen("main.lua") && tk_os_path_ends_with(name, "main.lua")) walk->has_script = true;
    return kind == TK_FILE_FOLDER && strcmp(name, "src") == 0 ? list(walk, name, glance) : TAKT_OK;
}

static takt_result add_file(survey *walk, const char *path) {
    char *copy = tk_copy_text(NULL, path);
    if (copy && tk_array_push(NULL, walk->files, copy)) return TAKT_OK;
    tk_free_text(NULL, copy);
    return tk_out_of_memory();
}

static takt_result add_source(survey *walk, const char *source) {
    TK_TRY(add_file(walk, source));
    if (!tk_array_push(NULL, &walk->sources, walk->files->items[walk->files->count - 1])) return tk_out_of_memory();
    if (walk->has_entry_point) return TAKT_OK;
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, walk->root, source));
    tk_text text = {0};
    takt_result result = tk_file_read(path.text, TK_MAX_SOURCE_BYTES, &text);
    walk->has_entry_point = result == TAKT_OK && strstr(text.items, "TAKT_CARTRIDGE");
    tk_array_free(NULL, &text);
    return result;
}

static takt_result collect(void *context, const char *name, tk_file_kind kind) {
    survey *walk = context;
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, walk->folder, name));
    if (is_source(name, kind)) return add_source(walk, path.text);
    if (kind == TK_FILE_PLAIN && name[0] != '.' && tk_os_path_ends_with(name, ".h")) return add_file(walk, path.text);
    bool generated = name[0] == '.' || strcmp(name, "build") == 0 || strcmp(name, "CMakeFiles") == 0;
    if (kind != TK_FILE_FOLDER || generated || tk_is_cmake_build(walk->root, path.text)) return TAKT_OK;
    return list(walk, path.text, collect);
}

static takt_result open_library(const char *folder, const char *path, tk_cartridge *cartridge) {
    cartridge->library = tk_library_open(path);
    if (!cartridge->library)
        return takt_error_set(TAKT_ERROR_FORMAT, "the game's C code cannot be loaded: %s", takt_error_message());
    const takt_hooks *(*entry_point)(void) =
        (const takt_hooks *(*)(void))tk_library_function(cartridge->library, "takt_cartridge");
    if (!entry_point)
        return takt_error_set(TAKT_ERROR_FORMAT, "%s: the game's TAKT_CARTRIDGE(...) is commented out or not compiled",
                              folder);
    tk_read_desc(&cartridge->hooks, sizeof cartridge->hooks, entry_point());
    return tk_symbols_read(&cartridge->symbols, cartridge->library, path);
}

// The system takes a path that it has loaded before for the same library, so each later build goes by a new one.
static takt_result open_copy(const char *folder, const char *path, tk_cartridge *cartridge) {
    tk_text name = {0}, bytes = {0};
    takt_result result = tk_text_format(&name, "%s.%016" PRIx64, path, tk_clock_entropy())
                             ? tk_file_read(path, TK_MAX_SOURCE_BYTES, &bytes)
                             : tk_out_of_memory();
    if (result == TAKT_OK) result = tk_file_write(name.items, bytes.items, (size_t)bytes.count);
    if (result == TAKT_OK) result = open_library(folder, name.items, cartridge);
    if (name.count) tk_file_remove(name.items);
    tk_array_free(NULL, &name);
    tk_array_free(NULL, &bytes);
    return result;
}

static takt_result find_code(survey *walk, bool needs_c) {
    TK_TRY(list(walk, "", glance));
    if (walk->has_c) TK_TRY(list(walk, "", collect));
    if (walk->has_entry_point || (walk->has_script && !needs_c)) return TAKT_OK;
    if (walk->has_c)
        return takt_error_set(TAKT_ERROR_NOT_FOUND,
                              "%s: none of the C files names the game's hooks; add a line such as "
                              "TAKT_CARTRIDGE(.on_start = start)",
                              walk->root);
    return takt_error_set(TAKT_ERROR_NOT_FOUND,
                          "%s: there is no main.lua or C file in this folder; `takt new DIR` starts a game",
                          walk->root);
}

static takt_result load(survey *walk, tk_cartridge *cartridge, tk_text *messages) {
    TK_TRY(find_code(walk, messages));
    if (!walk->has_entry_point) return TAKT_OK;
    TK_TRY(tk_compiler_build(walk->root, &walk->sources, messages));
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, walk->root, TK_CARTRIDGE_LIBRARY));
    return (messages ? open_copy : open_library)(walk->root, path.text, cartridge);
}

takt_result tk_cartridge_find_sources(const char *folder, tk_sources *sources, tk_sources *files) {
    survey walk = {.root = folder, .files = files};
    takt_result result = find_code(&walk, false);
    *sources = walk.sources;
    if (walk.has_entry_point) return result;
    tk_array_free(NULL, sources);
    tk_sources_free(files);
    return result;
}

tk_cartridge_file *tk_cartridge_read_file(const char *path) {
    tk_text bytes = {0};
    if (tk_file_read(path, TK_ZIP_MAX_BYTES, &bytes) == TAKT_OK) return tk_cartridge_file_open(&bytes, path);
    tk_array_free(NULL, &bytes);
    return NULL;
}

// The system loads a library only from a file of its own.
static takt_result load_packed(const char *path, const tk_cartridge_file *file, tk_cartridge *cartridge) {
    if (file->manifest.code == TK_CODE_LUA) return TAKT_OK;
    if (file->manifest.code == TK_CODE_LINKED)
        return takt_error_set(TAKT_ERROR_FORMAT, "%s: the game's C code is in the program that came with it; run that",
                              path);
    TK_TRY(tk_cartridge_file_verify(file, path));
    fprintf(stderr, "%s: this is a C cartridge, which runs as native code\n", path);
    char name[40];
    tk_os_path folder, library;
    snprintf(name, sizeof name, "%016" PRIx64 ".library", tk_clock_entropy());
    TK_TRY(tk_game_work_folder(path, &folder));
    TK_TRY(tk_os_path_join(&library, folder.text, name));
    void *bytes = NULL;
    size_t size = 0;
    TK_TRY(tk_cartridge_file_read(file, TK_CARTRIDGE_NATIVE, &bytes, &size));
    takt_result result = tk_file_write(library.text, bytes, size);
    free(bytes);
    if (result == TAKT_OK) result = open_library(path, library.text, cartridge);
    tk_file_remove(library.text);
    return result;
}

takt_result tk_cartridge_load_again(const char *folder, tk_cartridge *cartridge, tk_text *messages) {
    *cartridge = (tk_cartridge){0};
    survey walk = {.root = folder, .files = &cartridge->files};
    takt_result result = load(&walk, cartridge, messages);
    tk_array_free(NULL, &walk.sources);
    return result;
}

takt_result tk_cartridge_load(const char *folder, tk_cartridge *cartridge) {
    if (tk_file_kind_of(folder) == TK_FILE_FOLDER) return tk_cartridge_load_again(folder, cartridge, NULL);
    *cartridge = (tk_cartridge){0};
    tk_cartridge_file *file = tk_cartridge_read_file(folder);
    takt_result result = file ? load_packed(folder, file, cartridge) : takt_error_code();
    tk_cartridge_file_close(file);
    return result;
}

void tk_cartridge_close(tk_cartridge *cartridge) {
    tk_library_close(cartridge->library);
    tk_symbols_free(&cartridge->symbols);
    tk_sources_free(&cartridge->files);
    *cartridge = (tk_cartridge){0};
}
