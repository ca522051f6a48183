// `takt export`: reads the command line, and has a target's files gathered and written.
#include "command.h"

#include <stdio.h>

#include "base/error.h"
#include "base/suggest.h"
#include "export/output.h"
#include "export/targets.h"

static takt_result check_target(const char *name) {
    if (!name) return takt_error_set(TAKT_ERROR_ARGUMENT, "--target is missing, as in --target linux");
    return tk_export_find_target(name) ? TAKT_OK : takt_error_code();
}

static takt_result read_command_line(int argc, char **argv, const char **game, const char **target, const char **out) {
    TK_TRY(tk_take_option(&argc, argv, "--target", "linux", target));
    TK_TRY(tk_take_option(&argc, argv, "--out", "dist", out));
    for (int i = 1; i < argc; i++) {
        tk_suggestion near = {.wanted = argv[i]};
        tk_suggest(&near, "--target");
        tk_suggest(&near, "--out");
        if (argv[i][0] == '-')
            return takt_error_set(TAKT_ERROR_ARGUMENT, "there is no option \"%s\"%s", argv[i], near.hint);
    }
    if (argc > 2)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "it takes one GAME, but \"%s\" follows \"%s\"", argv[2], argv[1]);
    if (argc == 2) *game = argv[1];
    TK_TRY(check_target(*target));
    return *out ? TAKT_OK : takt_error_set(TAKT_ERROR_ARGUMENT, "--out is missing, as in --out dist");
}

static void report(const tk_export *job, const tk_export_product *product) {
    const takt_data *game = takt_data_get(job->toml, "game");
    if (!takt_data_get(game, "id"))
        fprintf(stderr,
                "warning: game.toml gives no id, so the saves go by the name of %s, and a new name would lose them; "
                "add `id = \"%s\"` under [game]\n",
                takt_data_get(game, "name") ? "the game" : "the game's folder", job->id);
    bool is_large = product->size >= 1 << 20, has_player = tk_export_find_target(job->target)->player;
    fprintf(stderr, "wrote %s: %s%s%s with the game's %d file%s, %.1f %s\n", product->path.text, product->form,
            has_player ? " for " : "", has_player ? job->target : "", (int)job->game_file_count,
            job->game_file_count == 1 ? "" : "s", (double)product->size / (is_large ? 1 << 20 : 1 << 10),
            is_large ? "MB" : "KB");
}

int tk_command_export(int argc, char **argv) {
    const char *game = ".", *target = NULL, *out = NULL;
    if (read_command_line(argc, argv, &game, &target, &out) != TAKT_OK) return tk_report_usage("export");
    tk_export job;
    tk_export_product written;
    takt_result result = tk_export_gather(&job, game, target);
    if (result == TAKT_OK) result = tk_export_write(&job, out, &written);
    int status = result == TAKT_OK ? TK_EXIT_OK : tk_report_failure();
    if (result == TAKT_OK) report(&job, &written);
    tk_export_free(&job);
    return status;
}
