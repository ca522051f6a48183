// Which of a game's files are shipped.
#include <stdio.h>

#include "base/error.h"
#include "cartridge.h"
#include "content/cartridge_file.h"
#include "content/path.h"
#include "export/job.h"
#include "export/output.h"
#include "export/pattern.h"
#include "platform/entries.h"

enum {
    MAX_DEPTH = 32, // which also ends a loop of links
    MAX_FOLDERS = 60000,
};

static const char *const never_shipped[] = {".*",
                                            "/tests/",
                                            "*.replay",
                                            "*.takt",
                                            "*.c",
                                            "*.h",
                                            "compile_flags.txt",
                                            "compile_commands.json",
                                            "CMakeFiles/",
                                            "CMakeLists.txt",
                                            "CMakeCache.txt",
                                            "CMake*Presets.json",
                                            "*.cmake",
                                            "Makefile",
                                            "build.ninja",
                                            "*~",
                                            "#*#",
                                            "*.bak",
                                            "*.orig",
                                            "*.rej",
                                            "*.swp",
                                            "*.swo",
                                            "*.tmp",
                                            "*.blend?",
                                            "*.*.save",
                                            "*.*.save.?",
                                            "*.*.save.??",
                                            "*-autosave.kra",
                                            "*.autosave",
                                            "*___jb_???___",
                                            "~$*",
                                            "__MACOSX/",
                                            "Thumbs.db",
                                            "desktop.ini"};

typedef struct walk {
    tk_export *job;
    const takt_data *excluded;
    tk_os_path root;    // in full
    const char *folder; // being listed, from the root
    int32_t depth, folder_count;
    uint64_t total;
    tk_map exported; // the paths of files that an earlier export wrote
} walk;

static bool is_left_out(const walk *self, const char *path, bool is_folder) {
    for (int i = 0; i < TK_COUNT(never_shipped); i++)
        if (tk_pattern_fits(never_shipped[i], path, is_folder)) return true;
    for (int32_t i = 0; i < takt_data_count(self->excluded); i++)
        if (tk_pattern_fits(takt_data_string(takt_data_at(self->excluded, i), NULL), path, is_folder)) return true;
    if (is_folder && tk_is_cmake_build(self->root.text, path)) return true;
    return self->job->sources.count && tk_pattern_fits("build/", path, is_folder);
}

// A link is no way around the rules: it counts only if what it leads to would be shipped too.
static takt_result check_link(const walk *self, const char *full, const char *path, bool is_folder) {
    tk_os_path target;
    TK_TRY(tk_os_path_resolve(&target, full));
    size_t root = strlen(self->root.text);
    const char *fault = NULL;
    if (strncmp(target.text, self->root.text, root) != 0 || (target.text[root] && target.text[root] != '/'))
        fault = "out of the game's folder";
    char *inside = fault ? NULL : target.text + root + (target.text[root] == '/');
    for (size_t end = fault ? 0 : strlen(inside); !fault && end > 0; end--) {
        if (inside[end] && inside[end] != '/') continue;
        is_folder |= inside[end] == '/';
        inside[end] = 0;
        if (end >= TK_PATH_SIZE || is_left_out(self, inside, is_folder)) fault = "to something that is not shipped";
    }
    if (!fault) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT,
                          "%s: this link leads %s; put a copy in its place, or name it under `exclude` in game.toml",
                          path, fault);
}

static bool is_archive(const char *path) {
    static const char *const endings[] = {".zip",    ".7z",      ".rar",    ".tar",    ".tgz",
                                          ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst"};
    for (int i = 0; i < TK_COUNT(endings); i++)
        if (tk_os_path_ends_with(path, endings[i])) return true;
    return false;
}

static void warn_of_packing(const char *path, const char *what) {
    fprintf(stderr, "warning: %s %s, and is packed; `exclude` under [game] in game.toml can leave it out\n", path,
            what);
}

static bool holds(const char *folder, const char *name) {
    tk_os_path path;
    return tk_os_path_join(&path, folder, name) == TAKT_OK && tk_file_kind_of(path.text) != TK_FILE_MISSING;
}

static takt_result take_file(walk *self, const char *full, const char *path) {
    if (tk_export_was_written(&self->exported, full)) return TAKT_OK;
    if (tk_zip_check_path(path, NULL) != TAKT_OK)
        return takt_error_set(TAKT_ERROR_FORMAT, "%s; rename the file", takt_error_message());
    tk_text text = {0};
    takt_result result = tk_file_read(full, TK_ZIP_MAX_FILE_BYTES, &text);
    takt_bytes bytes = {text.items, (size_t)text.count};
    if (result == TAKT_OK && tk_is_native_code(bytes)) {
        fprintf(stderr, "warning: %s is native code, and is left out\n", path);
    } else if (result == TAKT_OK && !tk_zip_is_sealed((tk_span){(const uint8_t *)bytes.data, (uint32_t)bytes.size})) {
        result = tk_zip_check_size(path, bytes.size, &self->total);
        if (result == TAKT_OK) result = tk_zip_check_count(self->job->game.count + 1);
        if (result == TAKT_OK) result = tk_export_files_add(&self->job->game, path, bytes);
        if (result == TAKT_OK && is_archive(path)) warn_of_packing(path, "is an archive");
    }
    tk_array_free(NULL, &text);
    return result;
}

static takt_result visit(void *context, const char *name, tk_file_kind kind);

static takt_result take_folder(walk *self, const char *full, const char *path) {
    if (self->depth == MAX_DEPTH || ++self->folder_count > MAX_FOLDERS)
        return takt_error_set(TAKT_ERROR_LIMIT,
                              "%.200s: a game has at most %d folders, nested %d deep; is a link in a loop?", path,
                              MAX_FOLDERS, MAX_DEPTH);
    if (!tk_export_note_written(&self->exported, full)) {
        bool is_whole_export =
            holds(full, TK_EXPORT_CARTRIDGE) && (holds(full, "licenses") || holds(full, "licenses.txt"));
        if (is_whole_export && self->depth) return TAKT_OK;
        // The user may have worked on in what is only like one. The game itself may be an unzipped cartridge.
        if (is_whole_export || holds(full, "licenses/takt.txt") ||
            (holds(full, "player.js") && holds(full, "page.js")) || (self->depth && holds(full, TK_CARTRIDGE_MANIFEST)))
            warn_of_packing(self->depth ? path : "part of the game's folder", "looks like an unpacked export");
    }
    const char *outer = self->folder;
    self->folder = path;
    self->depth++;
    takt_result result = tk_folder_list(full, visit, self);
    self->depth--;
    self->folder = outer;
    return result;
}

static takt_result visit(void *context, const char *name, tk_file_kind kind) {
    walk *self = context;
    bool is_folder = kind == TK_FILE_FOLDER;
    if (!is_folder && kind != TK_FILE_PLAIN) return TAKT_OK;
    tk_os_path path, full;
    TK_TRY(tk_os_path_join(&path, self->folder, name));
    if (strlen(path.text) >= TK_PATH_SIZE) return tk_zip_check_path(path.text, NULL);
    if (is_left_out(self, path.text, is_folder)) return TAKT_OK;
    TK_TRY(tk_os_path_join(&full, self->root.text, path.text));
    if (tk_file_is_link(full.text)) TK_TRY(check_link(self, full.text, path.text, is_folder));
    return (is_folder ? take_folder : take_file)(self, full.text, path.text);
}

takt_result tk_export_select(tk_export *job) {
    walk self = {job, takt_data_get(takt_data_get(job->toml, "game"), "exclude")};
    TK_TRY(tk_os_path_resolve(&self.root, job->folder));
    takt_result result = take_folder(&self, self.root.text, "");
    tk_map_free(NULL, &self.exported);
    return result;
}
