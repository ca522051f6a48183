// The game as a cartridge: alone, or beside a player.
#include "base/error.h"
#include "content/cartridge_file.h"
#include "export/job.h"

static takt_result add_cartridge(tk_export *job, const tk_manifest *manifest) {
    tk_export_files sources = {0};
    tk_text zip = {0};
    takt_result result = TAKT_OK;
    for (int32_t i = 0; result == TAKT_OK && i < job->code.count; i++)
        result = tk_export_files_read(&sources, job->code.items[i], job->folder, job->code.items[i]);
    if (result == TAKT_OK)
        result =
            tk_cartridge_file_write(manifest, job->game.items, job->game.count, sources.items, sources.count, &zip);
    if (result == TAKT_OK) result = tk_export_add(job, TK_EXPORT_CARTRIDGE, zip.items, (size_t)zip.count, false);
    tk_array_free(NULL, &zip);
    tk_export_files_free(&sources);
    return result;
}

// The folder's name gets in only as the id of a game with neither id nor name, whose saves go by it already.
takt_result tk_export_cartridge(tk_export *job) {
    const takt_data *game = takt_data_get(job->toml, "game");
    const char *name = takt_data_string(takt_data_get(game, "name"), NULL);
    tk_manifest manifest = {name ? name : "", job->id, job->version, TK_CODE_LUA};
    if (job->sources.count) {
        manifest.code = TK_CODE_LIBRARY;
        TK_TRY(tk_compiler_build_to_ship(job->folder, &job->sources));
        TK_TRY(tk_export_files_read(&job->game, TK_CARTRIDGE_NATIVE, job->folder, TK_SHIPPED_LIBRARY));
    }
    return add_cartridge(job, &manifest);
}

static takt_result add_license(void *context, const char *name, tk_file_kind kind) {
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, "licenses", name));
    return kind == TK_FILE_PLAIN ? tk_export_add_player(context, path.text, path.text, false) : TAKT_OK;
}

takt_result tk_export_add_game(tk_export *job) {
    tk_manifest manifest = {job->name, job->id, job->version, job->sources.count ? TK_CODE_LINKED : TK_CODE_LUA};
    TK_TRY(add_cartridge(job, &manifest));
    tk_os_path licenses;
    TK_TRY(tk_os_path_join(&licenses, job->player.text, "licenses"));
    return tk_folder_list(licenses.text, add_license, job);
}
