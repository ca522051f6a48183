// An application's life: making it, starting and stopping its game, and freeing it.
#include "host/app.h"

#include <stdio.h>
#include <stdlib.h>
#include <takt/extension.h>
#include <takt/lua.h>

#include "base/error.h"
#include "host/game_files.h"
#include "host/settings.h"
#include "platform/files.h"

static const char extension_name[] = "app";

static takt_result create_sim(takt_app *app, const tk_arguments *arguments) {
    const takt_screen *screen = &app->display.screen;
    app->sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .tick_rate = app->settings.tick_rate,
                                         .seed = app->settings.seed, .view_width = screen->canvas_width,
                                         .view_height = screen->canvas_height, .argument_count = arguments->count,
                                         .arguments = arguments->items, .content = app->content));
    if (!app->sim) return takt_error_code();
    return takt_extension_add(app->sim, TAKT_DESC(takt_extension_desc, .name = extension_name, .data = app));
}

// Better now than at the end of a long run.
static takt_result check_screenshot_path(const char *path) {
    tk_os_path folder;
    tk_os_path_folder(&folder, path);
    if (tk_file_kind_of(path) == TK_FILE_FOLDER)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: this is a folder; give the screenshot a file's name", path);
    if (tk_file_kind_of(folder.text) == TK_FILE_FOLDER) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: cannot write it: there is no folder \"%s\"", path, folder.text);
}

static takt_result set_up(takt_app *app, takt_app_desc *desc, tk_arguments *arguments) {
    TK_TRY(tk_settings_check(desc));
    TK_TRY(tk_command_line_apply(desc, arguments));
    app->content = tk_game_files_open(desc->game_dir ? desc->game_dir : ".");
    if (!app->content) return takt_error_code();
    TK_TRY(tk_settings_complete(desc, app->content));
    app->settings = *desc;
    if (desc->screenshot) TK_TRY(check_screenshot_path(desc->screenshot));
    if (desc->input_script) TK_TRY(tk_input_script_load(&app->input.script, desc->input_script));
    tk_display_init(&app->display, &app->settings);
    TK_TRY(create_sim(app, arguments));
    TK_TRY(tk_watchdog_start(&app->watchdog, app->sim, desc->watchdog_seconds));
    if (desc->renderer) {
        tk_read_desc(&app->display.renderer, sizeof app->display.renderer, desc->renderer);
        app->settings.renderer = &app->display.renderer;
    }
    return TAKT_OK;
}

takt_app *takt_app_create(const takt_app_desc *desc) {
    takt_app *app = calloc(1, sizeof *app);
    if (!app) {
        tk_out_of_memory();
        return NULL;
    }
    takt_app_desc copy;
    tk_read_desc(&copy, sizeof copy, desc);
    copy.struct_size = sizeof copy;
    tk_arguments arguments = {0};
    takt_result result = set_up(app, &copy, &arguments);
    tk_array_free(NULL, &arguments);
    if (result == TAKT_OK) return app;
    takt_app_destroy(app);
    return NULL;
}

void takt_app_destroy(takt_app *app) {
    if (!app) return;
    takt_app_stop(app);
    tk_watchdog_stop(&app->watchdog);
    tk_display_close(&app->display);
    tk_input_queue_free(&app->input);
    if (app->sim) takt_sim_destroy(app->sim);
    takt_content_destroy(app->content);
    tk_settings_free(&app->settings);
    free(app);
}

takt_result tk_app_enter_game(takt_app *app, const char *doing) {
    if (tk_watchdog_inside(&app->watchdog))
        return takt_error_set(TAKT_ERROR_STATE, "the application cannot begin %s from inside one of the game's hooks",
                              doing);
    tk_watchdog_enter(&app->watchdog, doing);
    return TAKT_OK;
}

takt_result tk_app_leave_game(takt_app *app, takt_result result) {
    tk_watchdog_leave(&app->watchdog);
    size_t length = 0;
    const char *output = takt_sim_take_output(app->sim, &length);
    if (length > 0) {
        fwrite(output, 1, length, stdout);
        fflush(stdout);
    }
    const char *failure = takt_sim_failure(app->sim);
    return failure ? takt_error_set(TAKT_ERROR_GAME, "%s", failure) : result;
}

takt_result takt_app_add_plugin(takt_app *app, takt_plugin plugin) {
    TK_TRY(tk_app_enter_game(app, "a plugin"));
    return tk_app_leave_game(app, takt_sim_add_plugin(app->sim, plugin));
}

static takt_result load_game(takt_app *app) {
    const takt_app_desc *settings = &app->settings;
    TK_TRY(takt_add_hooks(app->sim, "cartridge", &settings->hooks));
    if (settings->game_dir && !settings->files_only && tk_game_files_has(app->content, "main.lua"))
        TK_TRY(takt_lua_run_file(app->sim, "main.lua"));
    return takt_sim_start(app->sim);
}

takt_result takt_app_start(takt_app *app) {
    const char *failure = takt_sim_failure(app->sim);
    if (failure) return takt_error_set(TAKT_ERROR_GAME, "%s", failure);
    if (app->started) return TAKT_OK;
    if (!app->settings.headless) TK_TRY(tk_display_open(&app->display));
    TK_TRY(tk_app_enter_game(app, "its start"));
    app->started = true;
    return tk_app_leave_game(app, load_game(app));
}

takt_result takt_app_stop(takt_app *app) {
    if (!app->started || app->stopped || takt_sim_failure(app->sim)) return TAKT_OK;
    TK_TRY(tk_app_enter_game(app, "its shutdown"));
    app->stopped = true;
    return tk_app_leave_game(app, takt_sim_stop(app->sim));
}

takt_sim *takt_app_sim(takt_app *app) {
    return app->sim;
}

takt_app *takt_app_of(takt_sim *sim) {
    return takt_extension_data(sim, extension_name);
}

void *takt_app_context(takt_app *app) {
    return app->settings.context;
}

const takt_app_desc *takt_app_settings(takt_app *app) {
    return &app->settings;
}
