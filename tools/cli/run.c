// `takt run`: builds and loads a game's C code, if it has any, and hands the rest to the application.
#include <takt/app.h>

#include "base/error.h"
#include "cartridge.h"
#include "command.h"
#include "editor_files.h"
#include "platform/files.h"

static takt_result check_folder(const char *folder) {
    tk_file_kind kind = tk_file_kind_of(folder);
    if (kind == TK_FILE_FOLDER) return TAKT_OK;
    if (kind == TK_FILE_MISSING)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no such folder; `takt new` starts a game", folder);
    tk_os_path parent;
    tk_os_path_folder(&parent, folder);
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: this is a file; give `takt run` the game's folder, such as \"%s\"",
                          folder, parent.text);
}

static int play(const takt_app_desc *desc) {
    takt_app *app = takt_app_create(desc);
    if (!app) return tk_report_failure();
    takt_result result = takt_app_run(app); // which reports its own failure
    takt_app_destroy(app);
    return result == TAKT_OK ? TK_EXIT_OK : TK_EXIT_FAILED;
}

int tk_command_run(int argc, char **argv) {
    int32_t game;
    if (takt_app_check_command_line(argc, argv, &game) != TAKT_OK) return tk_report_usage("run");
    const char *folder = game ? argv[game] : ".";
    if (game) memmove(argv + game, argv + game + 1, (size_t)(argc-- - game) * sizeof *argv);

    takt_app_desc desc = {.struct_size = sizeof desc, .game_dir = folder, .argc = argc, .argv = argv};
    tk_library *cartridge = NULL;
    if (check_folder(folder) != TAKT_OK || tk_cartridge_load(folder, &cartridge, &desc.hooks) != TAKT_OK)
        return tk_report_failure();
    tk_refresh_lua_stubs(folder);
    int status = play(&desc);
    tk_library_close(cartridge);
    return status;
}
