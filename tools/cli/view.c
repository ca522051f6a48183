// `takt view`: finds a file's game, and shows the file in a window or writes it as a PNG.
#include <takt/app.h>

#include "base/error.h"
#include "command.h"
#include "platform/destination.h"
#include "platform/files.h"
#include "viewer.h"

static bool holds(const char *folder, const char *name) {
    tk_os_path path;
    return tk_os_path_join(&path, folder, name) == TAKT_OK && tk_file_kind_of(path.text) == TK_FILE_PLAIN;
}

// A file is read as its game would read it, since an atlas may name an image in another of the game's folders. Outside
// a game, its own folder serves.
static takt_result locate(const char *file, tk_os_path *root, tk_os_path *inside) {
    tk_os_path given, folder;
    tk_os_path_folder(&given, file);
    if (tk_file_kind_of(file) == TK_FILE_FOLDER)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: this is a folder; `takt view` shows an image or an atlas",
                              file);
    if (tk_os_path_resolve(&folder, given.text) != TAKT_OK)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no folder \"%s\"", file, given.text);
    if (!strchr(tk_os_path_name(file), ':') && !holds(folder.text, tk_os_path_name(file)))
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no such file", file);
    *root = folder;
    for (tk_os_path above = folder, next; tk_os_path_name(above.text)[0]; above = next) {
        if (holds(above.text, "game.toml") || holds(above.text, "main.lua")) {
            *root = above;
            break;
        }
        if (tk_os_path_name(above.text)[0] == '.') break; // a game cannot see into such a folder
        tk_os_path_folder(&next, above.text);
    }
    const char *between = folder.text + strlen(root->text);
    return tk_os_path_join(inside, between + (*between == '/'), tk_os_path_name(file));
}

static takt_result open_window(takt_app *app) {
    takt_result result = takt_app_start(app);
    if (result == TAKT_OK) return result;
    return takt_error_set(result, "%s\nWith --screenshot F it writes a PNG file and needs no window.",
                          takt_error_message());
}

int tk_command_view(int argc, char **argv) {
    tk_simple_line line = {.operand_name = "FILE", .option = "--screenshot", .example = "shot.png"};
    if (tk_simple_line_read(&line, argc, argv) != TAKT_OK) return tk_report_usage("view");
    tk_os_path root, inside;
    if (locate(line.operand, &root, &inside) != TAKT_OK) return tk_report_failure();
    if (line.value && tk_destination_check_png(line.value) != TAKT_OK) return tk_report_failure();

    tk_viewer viewer = {.name = tk_os_path_name(line.operand)};
    takt_app *app = takt_app_create(TAKT_DESC(takt_app_desc, .window_title = viewer.name, .files_only = true,
                                              .hooks = tk_viewer_hooks(), .game_dir = root.text, .context = &viewer));
    if (!app) return tk_report_failure();
    takt_sim *sim = takt_app_sim(app);
    takt_result result = tk_sheet_load(&viewer.sheet, sim, inside.text);
    if (result == TAKT_OK) result = line.value ? tk_sheet_write_png(&viewer.sheet, sim, line.value) : open_window(app);
    if (result != TAKT_OK)
        tk_report_failure();
    else if (!line.value)
        result = takt_app_run(app); // which reports its own failure
    takt_app_destroy(app);
    tk_sheet_free(&viewer.sheet);
    return result == TAKT_OK ? TK_EXIT_OK : TK_EXIT_FAILED;
}
