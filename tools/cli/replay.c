// `takt replay`: plays a recorded run of a game.
#include "base/error.h"
#include "command.h"
#include "game.h"
#include "platform/files.h"

enum {
    TICKS_PER_SNAPSHOT = 15
};

static bool is_option(const char *word, const char *name) {
    size_t length = strlen(name);
    return strncmp(word, name, length) == 0 && (!word[length] || word[length] == '=');
}

static void remove_words(int *argc, char **argv, int index, int count) {
    *argc -= count;
    memmove(argv + index, argv + index + count, (size_t)(*argc - index) * sizeof *argv);
}

// Takes --game out, and refuses the options of `takt run` whose values a replay brings along.
static takt_result take_own_options(int *argc, char **argv, const char **folder) {
    static const char *const recorded[] = {"--seed", "--input", "--record", "--"};
    for (int i = 1; i < *argc; i++) {
        for (int j = 0; j < TK_COUNT(recorded); j++)
            if (is_option(argv[i], recorded[j]))
                return takt_error_set(TAKT_ERROR_ARGUMENT,
                                      "%s is for `takt run`; a replay has its own seed, input and arguments",
                                      recorded[j]);
        if (!is_option(argv[i], "--game")) continue;
        const char *equals = strchr(argv[i], '=');
        *folder = equals ? equals + 1 : i + 1 < *argc ? argv[i + 1] : "";
        if (!**folder) return takt_error_set(TAKT_ERROR_ARGUMENT, "--game needs a value, as in --game hop");
        remove_words(argc, argv, i--, equals ? 1 : 2);
    }
    return TAKT_OK;
}

// The replay that a failed run left in GAME/.takt is of that game.
static const char *default_game(const char *file, tk_os_path *game) {
    tk_os_path folder;
    tk_os_path_folder(&folder, file);
    if (strcmp(tk_os_path_name(folder.text), ".takt") != 0) return ".";
    tk_os_path_folder(game, folder.text);
    return game->text;
}

static bool has_option(int argc, char **argv, const char *name) {
    for (int i = 1; i < argc; i++)
        if (is_option(argv[i], name)) return true;
    return false;
}

int tk_command_replay(int argc, char **argv) {
    const char *folder = NULL;
    int32_t index;
    if (take_own_options(&argc, argv, &folder) != TAKT_OK || takt_app_check_command_line(argc, argv, &index) != TAKT_OK)
        return tk_report_usage("replay");
    if (!index) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "FILE is missing");
        return tk_report_usage("replay");
    }
    const char *file = argv[index];
    remove_words(&argc, argv, index, 1);

    tk_os_path around;
    bool is_watched = !has_option(argc, argv, "--headless") && !has_option(argc, argv, "--ticks");
    takt_app_desc desc = {.struct_size = sizeof desc,
                          .game_dir = folder ? folder : default_game(file, &around),
                          .replay = file,
                          .snapshot_interval = is_watched ? TICKS_PER_SNAPSHOT : 0,
                          .argc = argc,
                          .argv = argv};
    tk_game game;
    return tk_game_open(&game, desc) == TAKT_OK ? tk_game_play(&game) : tk_report_failure();
}
