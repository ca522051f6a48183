#include "game.h"

#include <takt/content.h>

#include "base/error.h"
#include "command.h"
#include "platform/user.h"

takt_result tk_game_check_folder(const char *folder) {
    tk_file_kind kind = tk_file_kind_of(folder);
    if (kind == TK_FILE_FOLDER) return TAKT_OK;
    if (kind == TK_FILE_MISSING)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no such folder; `takt new` starts a game", folder);
    tk_os_path parent;
    tk_os_path_folder(&parent, folder);
    if (tk_os_path_ends_with(folder, ".replay"))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: this is not a game's folder; `takt replay` plays a replay",
                              folder);
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: this is a file; give the game's folder, such as \"%s\"", folder,
                          parent.text);
}

// A cartridge may have lost its ending on the way, and one that has it may be damaged.
static bool is_cartridge(const char *path) {
    if (tk_file_kind_of(path) != TK_FILE_PLAIN) return false;
    if (tk_os_path_ends_with(path, ".takt")) return true;
    tk_text bytes = {0};
    bool is_zip = tk_file_read(path, TK_ZIP_MAX_BYTES, &bytes) == TAKT_OK && strncmp(bytes.items, "PK\3\4", 4) == 0;
    tk_array_free(NULL, &bytes);
    return is_zip;
}

takt_result tk_game_check_path(const char *game) {
    if (tk_os_path_ends_with(game, ".takt") && tk_file_kind_of(game) == TK_FILE_MISSING)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no such cartridge; `takt export` makes one", game);
    return is_cartridge(game) ? TAKT_OK : tk_game_check_folder(game);
}

takt_result tk_game_open(tk_game *game, takt_app_desc desc) {
    *game = (tk_game){0};
    TK_TRY(tk_game_check_path(desc.game_dir));
    if (tk_cartridge_load(desc.game_dir, &game->cartridge) == TAKT_OK) {
        desc.hooks = game->cartridge.hooks;
        game->app = takt_app_create(&desc);
    }
    if (!game->app) {
        tk_game_close(game);
        return takt_error_code();
    }
    // A replay names the files that were read, and so tells when the C code differs too.
    takt_content *content = takt_sim_content(takt_app_sim(game->app));
    for (int32_t i = 0; i < game->cartridge.files.count; i++)
        takt_content_read(content, game->cartridge.files.items[i]);
    return TAKT_OK;
}

void tk_game_close(tk_game *game) {
    takt_app_destroy(game->app);
    tk_cartridge_close(&game->cartridge);
    for (int32_t i = 0; i < game->retired.count; i++) tk_library_close(game->retired.items[i]);
    tk_array_free(NULL, &game->retired);
}

int tk_game_play(tk_game *game, const char *trace) {
    tk_overlay *overlay = tk_overlay_add(game->app, trace);
    int status = overlay ? TK_EXIT_OK : tk_report_failure();
    if (overlay && takt_app_run(game->app) != TAKT_OK) status = TK_EXIT_FAILED; // it reports its own failure
    if (overlay && tk_overlay_finish(overlay) != TAKT_OK) status = tk_report_failure();
    tk_game_close(game);
    return status;
}
