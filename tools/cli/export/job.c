// An export from start to end: what is known of the game, and the files so far.
#include "export/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <takt/lua.h>

#include "base/error.h"
#include "cartridge.h"
#include "content/path.h"
#include "content/utf8.h"
#include "export/targets.h"
#include "game.h"

takt_result tk_export_files_add(tk_export_files *files, const char *path, takt_bytes bytes) {
    char *name = tk_copy_text(NULL, path), *copy = malloc(bytes.size + 1);
    if (name && copy && tk_array_push(NULL, files, (tk_zip_file){name, {copy, bytes.size}})) {
        if (bytes.size) memcpy(copy, bytes.data, bytes.size);
        return TAKT_OK;
    }
    tk_free_text(NULL, name);
    free(copy);
    return tk_out_of_memory();
}

takt_result tk_export_files_read(tk_export_files *files, const char *path, const char *folder, const char *name) {
    tk_os_path full;
    TK_TRY(tk_os_path_join(&full, folder, name));
    tk_text bytes = {0};
    takt_result result = tk_file_read(full.text, TK_ZIP_MAX_FILE_BYTES, &bytes);
    if (result == TAKT_OK) result = tk_export_files_add(files, path, (takt_bytes){bytes.items, (size_t)bytes.count});
    tk_array_free(NULL, &bytes);
    return result;
}

void tk_export_files_free(tk_export_files *files) {
    for (int32_t i = 0; i < files->count; i++) {
        tk_free_text(NULL, files->items[i].path);
        free((void *)files->items[i].bytes.data);
    }
    tk_array_free(NULL, files);
}

takt_result tk_export_add(tk_export *job, const char *path, const void *bytes, size_t size, bool executable) {
    TK_TRY(tk_export_files_add(&job->files, path, (takt_bytes){bytes, size}));
    job->files.items[job->files.count - 1].executable = executable;
    return TAKT_OK;
}

static const tk_zip_file *packed(const tk_export *job, const char *path) {
    for (int32_t i = 0; i < job->game.count; i++)
        if (strcmp(job->game.items[i].path, path) == 0) return &job->game.items[i];
    return NULL;
}

// Names that Windows keeps for devices, and those that an export uses itself.
static bool is_taken(const char *name) {
    static const char *const taken[] = {"con", "prn", "aux", "nul", "licenses"};
    size_t length = strlen(name);
    for (int i = 0; i < TK_COUNT(taken); i++)
        if (length == strlen(taken[i]) && tk_os_path_ends_with(name, taken[i])) return true;
    return length == 4 && name[3] >= '0' && name[3] <= '9' &&
           (tk_path_ends_with(name, 3, "com") || tk_path_ends_with(name, 3, "lpt"));
}

// What a file system or a shell would make something of parts words, as a space does.
static void choose_file_name(tk_export *job) {
    enum {
        MAX_LENGTH = 100
    };
    char *name = job->file_name;
    size_t length = 0;
    bool parted = false;
    for (const char *at = job->name, *end = at + strlen(at); at < end && length < MAX_LENGTH;) {
        int32_t code = tk_utf8_read(&at, end);
        if (code == '\'' || (code == '-' && !length)) continue;
        bool is_plain = code >= 0xA1 || (code > ' ' && code < 0x7F && !strchr("<>:\"/\\|?*.`$;&%^#!", code));
        if (is_plain && parted && length) name[length++] = ' ';
        if (is_plain) length += (size_t)tk_utf8_write((uint32_t)code, name + length);
        parted = !is_plain;
    }
    name[length] = 0;
    if (!length || is_taken(name)) snprintf(name + length, sizeof job->file_name - length, "%sgame", length ? "-" : "");
}

// The application checks game.toml, and knows its defaults. None of the game's code runs.
static takt_result read_settings(tk_export *job) {
    job->app = takt_app_create(TAKT_DESC(takt_app_desc, .game_dir = job->folder, .headless = true, .isolated = true));
    if (!job->app) return takt_error_code();
    takt_content *content = takt_sim_content(takt_app_sim(job->app));
    if (takt_content_exists(content, "game.toml")) {
        takt_bytes file = takt_content_read(content, "game.toml");
        job->toml = takt_data_parse_toml(file.data, file.size, "game.toml");
    }
    const takt_app_desc *settings = takt_app_settings(job->app);
    const takt_data *game = takt_data_get(job->toml, "game");
    job->name = takt_data_string(takt_data_get(game, "name"), NULL);
    job->version = takt_data_string(takt_data_get(game, "version"), NULL);
    if (!job->name) job->name = takt_data_get(game, "id") ? settings->window_title : settings->id;
    if (!job->version) job->version = "";
    job->title = settings->window_title;
    job->id = settings->id;
    job->window_width = settings->window_width;
    job->window_height = settings->window_height;
    choose_file_name(job);
    return TAKT_OK;
}

static takt_result check_kept(const tk_export *job, const char *path) {
    if (packed(job, path) || !takt_content_exists(takt_sim_content(takt_app_sim(job->app)), path)) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: the game needs this file, but an export would leave it out", path);
}

static takt_result read_icon(tk_export *job) {
    const char *icon = takt_app_settings(job->app)->icon;
    if (!icon) return TAKT_OK;
    job->icon_file = takt_content_read(takt_sim_content(takt_app_sim(job->app)), icon);
    if (!job->icon_file.data)
        return takt_error_set(takt_error_code(), "game.toml: game.icon: %s", takt_error_message());
    tk_path path;
    TK_TRY(tk_path_parse(icon, strlen(icon), &path));
    TK_TRY(check_kept(job, path.text));
    return tk_image_decode(job->icon_file, icon, &job->icon);
}

// Any script may be required, and then its error would be the player's to find.
static takt_result check_scripts(const tk_export *job) {
    for (int32_t i = 0; i < job->game.count; i++) {
        const tk_zip_file *file = &job->game.items[i];
        if (!tk_os_path_ends_with(file->path, ".lua")) continue;
        takt_result result =
            takt_lua_check_source(takt_app_sim(job->app), file->path, file->bytes.data, file->bytes.size);
        if (result == TAKT_OK) continue;
        const char *cause = takt_error_message();
        return takt_error_set(result,
                              "%.*s\nMend the script or, if the game does not use it, leave it out with "
                              "`exclude = [\"/%s\"]` under [game] in game.toml.",
                              (int)strcspn(cause, "\n"), cause, file->path);
    }
    return TAKT_OK;
}

static takt_result take_from_cartridge(tk_export *job) {
    tk_cartridge_file *file = tk_cartridge_read_file(job->folder);
    if (!file) return takt_error_code();
    takt_result result = TAKT_OK;
    if (file->manifest.code != TK_CODE_LUA)
        result = takt_error_set(TAKT_ERROR_ARGUMENT, "%s: a game in C is exported from its folder", job->folder);
    for (int32_t i = 0; result == TAKT_OK && i < file->zip.entries.count; i++) {
        const tk_zip_entry *entry = &file->zip.entries.items[i];
        if (entry->path[0] == '.') continue;
        char *bytes = tk_zip_unpack(&file->zip, entry);
        result =
            bytes ? tk_export_files_add(&job->game, entry->path, (takt_bytes){bytes, entry->size}) : takt_error_code();
        free(bytes);
    }
    tk_cartridge_file_close(file);
    return result;
}

takt_result tk_export_gather(tk_export *job, const char *folder, const char *target_name) {
    *job = (tk_export){.folder = folder, .target = target_name};
    const tk_export_target *target = tk_export_find_target(target_name);
    if (!target) return takt_error_code();
    TK_TRY(tk_game_check_path(folder));
    bool is_folder = tk_file_kind_of(folder) == TK_FILE_FOLDER;
    if (is_folder) TK_TRY(tk_cartridge_find_sources(folder, &job->sources, &job->code));
    TK_TRY(read_settings(job));
    if (target->player) TK_TRY(tk_export_find_player(job, target->player));
    TK_TRY(is_folder ? tk_export_select(job) : take_from_cartridge(job));
    TK_TRY(check_kept(job, "main.lua"));
    TK_TRY(check_kept(job, "game.toml"));
    TK_TRY(read_icon(job));
    TK_TRY(check_scripts(job));
    job->game_file_count = job->game.count;
    return target->gather(job);
}

void tk_export_free(tk_export *job) {
    tk_export_remove_scratch(job);
    tk_export_files_free(&job->game);
    tk_export_files_free(&job->files);
    tk_array_free(NULL, &job->sources);
    tk_sources_free(&job->code);
    free(job->icon.pixels);
    takt_data_destroy(job->toml);
    takt_app_destroy(job->app);
}
