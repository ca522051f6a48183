// An application's life: making it, starting and stopping its game, and freeing it.
#include "host/app.h"

#include <stdio.h>
#include <stdlib.h>
#include <takt/extension.h>
#include <takt/lua.h>

#include "base/error.h"
#include "base/hash.h"
#include "content/image.h"
#include "host/game_files.h"
#include "host/settings.h"
#include "platform/destination.h"
#include "platform/files.h"

enum {
    MAX_WARNINGS = 20
};

static const char extension_name[] = "app";

static void on_restore(takt_sim *sim, void *app) {
    (void)sim;
    tk_history_restored(app);
}

takt_sim *tk_app_create_sim(takt_app *app) {
    takt_sim_desc desc = app->history.log->start;
    desc.content = app->content;
    desc.host = app;
    desc.ask = tk_history_answer;
    takt_sim *sim = takt_sim_create(&desc);
    if (sim) takt_sim_set_profiler(sim, &app->profiler);
    takt_extension_desc extension = {sizeof extension, .name = extension_name, .data = app, .on_restore = on_restore};
    if (!sim || takt_extension_add(sim, &extension) == TAKT_OK) return sim;
    takt_sim_destroy(sim);
    return NULL;
}

static takt_result create_first_sim(takt_app *app, const tk_arguments *arguments) {
    const takt_screen *screen = &app->display.screen;
    TK_TRY(
        tk_history_open(app, TAKT_DESC(takt_sim_desc, .tick_rate = app->settings.tick_rate, .seed = app->settings.seed,
                                       .view_width = screen->canvas_width, .view_height = screen->canvas_height,
                                       .argument_count = arguments->count, .arguments = arguments->items)));
    app->sim = tk_app_create_sim(app);
    return app->sim ? TAKT_OK : takt_error_code();
}

static takt_result set_up(takt_app *app, takt_app_desc *desc, tk_arguments *arguments) {
    TK_TRY(tk_settings_check(desc));
    TK_TRY(tk_command_line_apply(desc, arguments));
    app->content = tk_game_files_open(desc->game_dir ? desc->game_dir : ".", tk_history_note_file, app);
    if (!app->content) return takt_error_code();
    TK_TRY(tk_settings_complete(desc, app->content));
    app->settings = *desc;
    tk_outside_open(app);
    if (desc->screenshot) TK_TRY(tk_destination_check_png(desc->screenshot));
    if (desc->input_script) TK_TRY(tk_input_script_load(&app->input.script, desc->input_script));
    tk_display_init(&app->display, &app->settings);
    TK_TRY(create_first_sim(app, arguments));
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
    app->speed = 1;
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
    for (int32_t i = app->tools.count; i--;)
        if (app->tools.items[i].destroy) app->tools.items[i].destroy(app->tools.items[i].data);
    tk_display_close(&app->display);
    tk_outside_close(app);
    tk_history_close(&app->history);
    tk_array_free(NULL, &app->tools);
    tk_array_free(NULL, &app->news);
    tk_array_free(NULL, &app->evaluated);
    tk_array_free(NULL, &app->error_notice);
    tk_array_free(NULL, &app->plugins);
    tk_map_free(NULL, &app->warnings);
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
    const char *earlier;
    tk_error_take_unheeded(&earlier);
    tk_watchdog_enter(&app->watchdog, doing);
    return TAKT_OK;
}

// Few C games check every call, and a failure that nobody hears of is hard to find.
static void report_unheeded(takt_app *app) {
    const char *message;
    tk_unheeded weight = tk_error_take_unheeded(&message);
    if (weight == TK_UNHEEDED_FATAL) takt_fail(app->sim, "%s", message);
    if (weight != TK_UNHEEDED_WARNING || takt_sim_failure(app->sim) || app->warnings.count == MAX_WARNINGS) return;
    if (tk_map_get(&app->warnings, tk_hash_text(message))) return;
    tk_map_put(NULL, &app->warnings, tk_hash_text(message), 1);
    fprintf(stderr, "warning: a call failed in tick %lld: %s%s\n", (long long)takt_current_frame(app->sim).number,
            message, app->warnings.count == MAX_WARNINGS ? "\nFurther failed calls are not shown." : "");
}

takt_result tk_app_leave_game(takt_app *app, takt_result result) {
    tk_watchdog_leave(&app->watchdog);
    tk_history_carry_out(app);
    if (result == TAKT_OK) report_unheeded(app);
    const char *failure = takt_sim_failure(app->sim);
    return failure ? takt_error_set(TAKT_ERROR_GAME, "%s", failure) : result;
}

takt_result takt_app_add_plugin(takt_app *app, takt_plugin plugin) {
    if (!tk_array_reserve(NULL, &app->plugins, app->plugins.count + 1)) return tk_out_of_memory();
    TK_TRY(tk_app_enter_game(app, "a plugin"));
    if (plugin) app->plugins.items[app->plugins.count++] = plugin;
    if (app->started) tk_history_edit(app, "a plugin was added");
    return tk_app_leave_game(app, takt_sim_add_plugin(app->sim, plugin));
}

static takt_result load_game(takt_app *app, const takt_hooks *hooks) {
    const takt_app_desc *settings = &app->settings;
    TK_TRY(takt_add_hooks(app->sim, "cartridge", hooks));
    if (settings->game_dir && !settings->files_only && tk_game_files_has(app->content, "main.lua"))
        TK_TRY(takt_lua_run_file(app->sim, "main.lua"));
    return takt_sim_start(app->sim);
}

takt_result tk_app_load_game(takt_app *app, const takt_hooks *hooks) {
    TK_TRY(tk_app_enter_game(app, "its start"));
    return tk_app_leave_game(app, load_game(app, hooks));
}

// A game plays as well without its icon.
static void show_icon(takt_app *app) {
    const char *path = app->settings.icon;
    if (!path || !tk_display_visible(&app->display)) return;
    tk_page icon = {0};
    takt_bytes file = takt_content_read(app->content, path);
    if (file.data && tk_image_decode(file, path, &icon) == TAKT_OK)
        tk_window_set_icon(app->display.window, icon.pixels, icon.width, icon.height);
    else
        fprintf(stderr, "warning: the window has no icon: %s\n", takt_error_message());
    free(icon.pixels);
}

takt_result takt_app_start(takt_app *app) {
    const char *failure = takt_sim_failure(app->sim);
    if (failure) return takt_error_set(TAKT_ERROR_GAME, "%s", failure);
    if (app->started) return TAKT_OK;
    if (!app->settings.headless) TK_TRY(tk_display_open(&app->display));
    if (tk_watchdog_inside(&app->watchdog)) return tk_app_enter_game(app, "its start");
    app->started = true;
    show_icon(app);
    TK_TRY(tk_history_begin_recording(app));
    TK_TRY(tk_app_load_game(app, &app->settings.hooks));
    return tk_history_after_tick(app);
}

takt_result takt_app_stop(takt_app *app) {
    if (!app->started || app->stopped || takt_sim_failure(app->sim)) return TAKT_OK;
    TK_TRY(tk_app_enter_game(app, "its shutdown"));
    tk_history_finish(app);
    app->stopped = true;
    TK_TRY(tk_app_leave_game(app, takt_sim_stop(app->sim)));
    return tk_outside_finish(app);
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
