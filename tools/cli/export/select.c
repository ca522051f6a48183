// Which of a game's files are shipped.
#include <stdio.h>

#include "base/error.h"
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
                                            "*~",
                                            "#*#",
                                            "*.bak",
                                            "*.orig",
                                            "*.rej",
                                            "*.swp",
                                            "*.swo",
                                            "*.tmp",
                                            "*.blend?",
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
    tk_os_path cartridge;
    TK_TRY(tk_os_path_join(&cartridge, full, TK_EXPORT_CARTRIDGE));
    bool has_record = tk_export_note_written(&self->exported, full);
    tk_os_path licenses;
    TK_TRY(tk_os_path_join(&licenses, full, "licenses"));
    if (!tk_file_kind_of(licenses.text)) TK_TRY(tk_os_path_join(&licenses, full, "licenses.txt")); // as on the web
    bool is_unzipped_export = !has_record && tk_file_kind_of(cartridge.text) && tk_file_kind_of(licenses.text);
    if (is_unzipped_export && self->depth) return TAKT_OK;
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
