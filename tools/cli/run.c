// `takt run`: builds and loads a game's C code, if it has any, and hands the rest to the application.
#include "command.h"
#include "editor_files.h"
#include "game.h"
#include "hot_reload.h"

int tk_command_run(int argc, char **argv) {
    if (tk_has_option(argc, argv, "--web")) return tk_command_run_web(argc, argv);
    int32_t index;
    const char *trace = NULL;
    if (tk_take_option(&argc, argv, "--trace", "trace.json", &trace) != TAKT_OK ||
        takt_app_check_command_line(argc, argv, &index) != TAKT_OK)
        return tk_report_usage("run");
    const char *folder = index ? argv[index] : ".";
    if (index) tk_remove_words(&argc, argv, index, 1);

    tk_game game;
    takt_app_desc desc = {.struct_size = sizeof desc, .game_dir = folder, .argc = argc, .argv = argv};
    if (tk_is_watched(argc, argv)) desc.snapshot_interval = TK_OVERLAY_SNAPSHOT_INTERVAL;
    if (tk_game_open(&game, desc) != TAKT_OK) return tk_report_failure();
    tk_refresh_lua_stubs(folder);
    tk_hot_reload_add(&game);
    return tk_game_play(&game, trace);
}
