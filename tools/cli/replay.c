// `takt replay`: plays a recorded run of a game.
#include "base/error.h"
#include "command.h"
#include "game.h"
#include "platform/files.h"

// Takes its own options out, and refuses those of `takt run` whose values a replay brings along.
static takt_result take_own_options(int *argc, char **argv, const char **folder, const char **trace) {
    static const char *const recorded[] = {"--seed", "--input", "--record", "--"};
    for (int i = 0; i < TK_COUNT(recorded); i++)
        if (tk_has_option(*argc, argv, recorded[i]))
            return takt_error_set(TAKT_ERROR_ARGUMENT,
                                  "%s is for `takt run`; a replay has its own seed, input and arguments", recorded[i]);
    TK_TRY(tk_take_option(argc, argv, "--game", "hop", folder));
    return tk_take_option(argc, argv, "--trace", "trace.json", trace);
}

// The replay that a failed run left in GAME/.takt is of that game.
static const char *default_game(const char *file, tk_os_path *game) {
    tk_os_path folder;
    tk_os_path_folder(&folder, file);
    if (strcmp(tk_os_path_name(folder.text), ".takt") != 0) return ".";
    tk_os_path_folder(game, folder.text);
    return game->text;
}

int tk_command_replay(int argc, char **argv) {
    const char *folder = NULL, *trace = NULL;
    int32_t index;
    if (take_own_options(&argc, argv, &folder, &trace) != TAKT_OK ||
        takt_app_check_command_line(argc, argv, &index) != TAKT_OK)
        return tk_report_usage("replay");
    if (!index) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "FILE is missing");
        return tk_report_usage("replay");
    }
    const char *file = argv[index];
    tk_remove_words(&argc, argv, index, 1);

    tk_os_path around;
    takt_app_desc desc = {.struct_size = sizeof desc,
                          .game_dir = folder ? folder : default_game(file, &around),
                          .replay = file,
                          .snapshot_interval = tk_is_watched(argc, argv) ? TK_OVERLAY_SNAPSHOT_INTERVAL : 0,
                          .argc = argc,
                          .argv = argv};
    tk_game game;
    return tk_game_open(&game, desc) == TAKT_OK ? tk_game_play(&game, trace) : tk_report_failure();
}
