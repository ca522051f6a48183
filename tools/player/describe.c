#include <string.h>

#include "base/error.h"
#include "player.h"

static takt_result take_replay(takt_app_desc *desc, char **argv) {
    static const char option[] = "--replay";
    const size_t length = sizeof option - 1;
    for (int i = 1; i < desc->argc && strcmp(argv[i], "--") != 0; i++) {
        if (strncmp(argv[i], option, length) != 0 || (argv[i][length] && argv[i][length] != '=')) continue;
        int words = argv[i][length] ? 1 : 2;
        desc->replay = words == 1 ? argv[i] + length + 1 : i + 1 < desc->argc ? argv[i + 1] : "";
        if (!desc->replay[0] || strncmp(desc->replay, "--", 2) == 0)
            return takt_error_set(TAKT_ERROR_ARGUMENT, "--replay needs a value, as in --replay bug.replay");
        desc->argc -= words;
        memmove(argv + i, argv + i + words, (size_t)(desc->argc - i) * sizeof *argv);
        i--;
    }
    return TAKT_OK;
}

takt_result tk_player_describe(takt_app_desc *desc, const char *cartridge, int argc, char **argv) {
    *desc = (takt_app_desc){.struct_size = sizeof *desc, .game_dir = cartridge, .argc = argc, .argv = argv};
    const takt_hooks *hooks = takt_cartridge();
    if (hooks) tk_read_desc(&desc->hooks, sizeof desc->hooks, hooks);
    return take_replay(desc, argv);
}
