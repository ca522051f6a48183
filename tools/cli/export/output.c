#include "export/output.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/hash.h"
#include "export/targets.h"
#include "platform/entries.h"

// After its first line, each is a hash, a space and a path.
#define RECORD ".takt-export"
#define RECORD_TITLE "The files that `takt export` wrote here, and so may replace:\n"

enum {
    MAX_RECORD_BYTES = 1 << 20,
    PATH_COLUMN = 17,
};

static takt_result not_ours(const char *path) {
    return takt_error_set(TAKT_ERROR_ARGUMENT,
                          "%s: this is in the way, and is not as an export left it; move it, or give another --out",
                          path);
}

static bool exists(const char *path) {
    return tk_file_kind_of(path) != TK_FILE_MISSING || tk_file_is_link(path);
}

static bool read_plain(const char *path, size_t limit, tk_text *bytes) {
    return tk_file_kind_of(path) == TK_FILE_PLAIN && !tk_file_is_link(path) &&
           tk_file_read(path, limit, bytes) == TAKT_OK;
}

static takt_result write_with_folder(const char *path, takt_bytes bytes) {
    tk_os_path folder;
    tk_os_path_folder(&folder, path);
    TK_TRY(tk_folder_create(folder.text));
    return tk_file_write(path, bytes.data, bytes.size);
}

static takt_result write_zip(const char *path, takt_bytes bytes) {
    tk_text old = {0};
    bool may_write =
        !exists(path) || (read_plain(path, TK_ZIP_MAX_BYTES, &old) &&
                          (!old.count || tk_zip_is_sealed((tk_span){(const uint8_t *)old.items, (uint32_t)old.count})));
    tk_array_free(NULL, &old);
    return may_write ? write_with_folder(path, bytes) : not_ours(path);
}

// Leaves `record` empty unless the folder has one.
static bool read_record(const char *folder, tk_text *record) {
    tk_os_path path;
    if (tk_os_path_join(&path, folder, RECORD) == TAKT_OK && read_plain(path.text, MAX_RECORD_BYTES, record) &&
        strncmp(record->items, RECORD_TITLE, strlen(RECORD_TITLE)) == 0)
        return true;
    tk_array_free(NULL, record);
    return false;
}

// Moves `*at`, which starts as 0, to the next line that names a path inside the folder.
static bool next_path(const tk_text *record, int32_t *at, tk_os_path *path) {
    for (const char *line; record->count && (line = strchr(record->items + *at, '\n'));) {
        *at = (int32_t)(++line - record->items);
        int length = (int)strcspn(line, "\n") - PATH_COLUMN;
        if (length <= 0) continue;
        snprintf(path->text, sizeof path->text, "%.*s", length, line + PATH_COLUMN);
        if (tk_zip_check_path(path->text, NULL) == TAKT_OK) return true;
    }
    return false;
}

bool tk_export_note_written(tk_map *notes, const char *folder) {
    tk_text record = {0};
    bool found = read_record(folder, &record);
    tk_os_path path, full;
    for (int32_t at = 0; next_path(&record, &at, &path);)
        if (tk_os_path_join(&full, folder, path.text) == TAKT_OK) tk_map_put(NULL, notes, tk_hash_text(full.text), 1);
    tk_array_free(NULL, &record);
    return found;
}

bool tk_export_was_written(const tk_map *notes, const char *path) {
    return tk_map_get(notes, tk_hash_text(path));
}

static bool add_line(tk_text *record, const char *path, takt_bytes bytes) {
    return tk_text_format(record, "%016" PRIx64 " %s\n", tk_hash_xxh3(bytes.data, bytes.size), path);
}

// Whether each folder on the way to `path` is missing or a real one. `full` ends with `path`.
static bool has_clear_way(tk_os_path *full, const char *path) {
    bool is_clear = true;
    for (char *slash = full->text + strlen(full->text) - strlen(path); is_clear && (slash = strchr(slash, '/'));) {
        *slash = 0;
        is_clear =
            !exists(full->text) || (tk_file_kind_of(full->text) == TK_FILE_FOLDER && !tk_file_is_link(full->text));
        *slash++ = '/';
    }
    return is_clear;
}

static bool is_as_recorded(const tk_text *record, tk_os_path *full, const char *path) {
    tk_text bytes = {0}, line = {0};
    bool same = record->count && has_clear_way(full, path) && read_plain(full->text, TK_ZIP_MAX_BYTES, &bytes) &&
                add_line(&line, path, (takt_bytes){bytes.items, (size_t)bytes.count}) &&
                strstr(record->items, line.items);
    tk_array_free(NULL, &bytes);
    tk_array_free(NULL, &line);
    return same;
}

static takt_result check_room(const tk_export *job, const char *folder, const tk_text *old) {
    tk_os_path full, game;
    if (exists(folder) && tk_file_kind_of(folder) != TK_FILE_FOLDER) return not_ours(folder);
    TK_TRY(tk_os_path_resolve(&game, job->folder));
    if (exists(folder) && tk_os_path_resolve(&full, folder) == TAKT_OK && strcmp(full.text, game.text) == 0)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: this is the game's own folder; give --out another", folder);
    TK_TRY(tk_os_path_join(&full, folder, RECORD));
    if (!old->count && exists(full.text)) return not_ours(full.text);
    for (int32_t i = 0; i < job->files.count; i++) {
        const char *path = job->files.items[i].path;
        TK_TRY(tk_os_path_join(&full, folder, path));
        if (exists(full.text) ? !is_as_recorded(old, &full, path) : !has_clear_way(&full, path))
            return not_ours(full.text);
    }
    return TAKT_OK;
}

static void remove_outdated(const tk_export *job, const char *folder, const tk_text *old) {
    tk_os_path path, full;
    for (int32_t at = 0; next_path(old, &at, &path);) {
        bool is_current = false;
        for (int32_t i = 0; i < job->files.count; i++) is_current |= strcmp(job->files.items[i].path, path.text) == 0;
        if (!is_current && tk_os_path_join(&full, folder, path.text) == TAKT_OK &&
            is_as_recorded(old, &full, path.text))
            tk_file_remove(full.text);
    }
}

// Until the end the record names the old files and the new, so that an export that was cut short can be run again.
static takt_result replace_files(const tk_export *job, const char *folder, const tk_text *old, tk_text *record) {
    bool listed = tk_text_format(record, RECORD_TITLE);
    for (int32_t i = 0; listed && i < job->files.count; i++)
        listed = add_line(record, job->files.items[i].path, job->files.items[i].bytes);
    size_t final_size = (size_t)record->count;
    if (!listed || (old->count && !tk_text_format(record, "%s", old->items + strlen(RECORD_TITLE))))
        return tk_out_of_memory();
    tk_os_path record_path, full;
    TK_TRY(tk_os_path_join(&record_path, folder, RECORD));
    TK_TRY(write_with_folder(record_path.text, (takt_bytes){record->items, (size_t)record->count}));
    remove_outdated(job, folder, old);
    for (int32_t i = 0; i < job->files.count; i++) {
        const tk_zip_file *file = &job->files.items[i];
        TK_TRY(tk_os_path_join(&full, folder, file->path));
        TK_TRY(write_with_folder(full.text, file->bytes));
        if (file->executable) TK_TRY(tk_file_make_executable(full.text));
    }
    return tk_file_write(record_path.text, record->items, final_size);
}

static takt_result write_folder(const tk_export *job, const char *folder) {
    tk_text old = {0}, record = {0};
    read_record(folder, &old);
    takt_result result = check_room(job, folder, &old);
    if (result == TAKT_OK) result = replace_files(job, folder, &old, &record);
    tk_array_free(NULL, &old);
    tk_array_free(NULL, &record);
    return result;
}

takt_result tk_export_write(tk_export *job, const char *out, tk_export_product *product) {
    *product = (tk_export_product){.form = "a folder"};
    for (int32_t i = 0; i < job->files.count; i++) product->size += job->files.items[i].bytes.size;
    tk_os_path *written = &product->path;
    tk_export_form form = tk_export_find_target(job->target)->form;
    TK_TRY(tk_os_path_join(written, out, ""));
    if (form == TK_FORM_FOLDER && !tk_os_path_ends_with(out, ".zip")) return write_folder(job, out);
    if (tk_file_kind_of(out) == TK_FILE_FOLDER || !tk_os_path_name(out)[0]) {
        char name[sizeof job->file_name + 32];
        if (form == TK_FORM_FILE)
            snprintf(name, sizeof name, "%s.takt", job->file_name);
        else
            snprintf(name, sizeof name, "%s-%s.zip", job->file_name, job->target);
        TK_TRY(tk_os_path_join(written, out, name));
    }
    product->form = form == TK_FORM_FILE ? "a cartridge" : "a zip";
    if (form == TK_FORM_FILE) return write_zip(written->text, job->files.items[0].bytes);
    tk_text zip = {0};
    takt_result result = tk_zip_write(job->files.items, job->files.count, &zip);
    product->size = (uint64_t)zip.count;
    if (result == TAKT_OK) result = write_zip(written->text, (takt_bytes){zip.items, (size_t)zip.count});
    tk_array_free(NULL, &zip);
    return result;
}
