// Alone in its file, so that the linker passes it over when a game brings its own main.
#include <stdio.h>

#include "../player.h"
#include "platform/files.h"
#include "takt_game.h"

int main(int argc, char **argv) {
    tk_os_path folder;
    takt_app_desc desc;
    takt_app *app = NULL;
    if (takt_game_folder(folder.text, sizeof folder.text) == TAKT_OK &&
        tk_player_describe(&desc, folder.text, argc, argv) == TAKT_OK)
        app = takt_app_create(&desc);
    if (!app) {
        fprintf(stderr, "%s\n", takt_error_message());
        return takt_error_code() == TAKT_ERROR_ARGUMENT ? 2 : 1;
    }
    takt_result result = takt_app_run(app);
    takt_app_destroy(app);
    return result != TAKT_OK;
}
