// Plays the cartridge that lies beside the program, keeps a log, and tells a player who has no terminal of a failure.
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "host/app.h"
#include "host/save_store.h"
#include "platform/launch.h"
#include "platform/window.h"
#include "player.h"

enum {
    MAX_MESSAGE = 2048
};

typedef struct launch {
    tk_os_path program, cartridge, log_path;
    tk_log log;
    bool needs_alert;
    takt_app *app;
} launch;

// Nobody is there to close a message box when a script runs the game.
static bool is_scripted(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--headless") == 0 || strncmp(argv[i], "--ticks", strlen("--ticks")) == 0) return true;
    return false;
}

// In the folder of the game's saves, where the log of the run before stays too.
static void open_log(launch *self, const char *id) {
    tk_storage saves;
    tk_os_path previous;
    tk_save_store_open(&saves, id);
    if (!saves.place.text[0] || tk_folder_create(saves.place.text) != TAKT_OK ||
        tk_os_path_join(&previous, saves.place.text, "previous.log") != TAKT_OK ||
        tk_os_path_join(&self->log_path, saves.place.text, "game.log") != TAKT_OK)
        return;
    tk_file_move(self->log_path.text, previous.text);
    tk_log_open(&self->log, self->log_path.text);
    takt_error_clear();
}

static void fail_with_context(takt_sim *sim) {
    takt_fail(sim, "%s", (const char *)takt_app_context(takt_app_of(sim)));
}

// A game that fails at once, for the sake of its error screen.
static void show_error_screen(const char *title, char *message) {
    takt_app *app =
        takt_app_create(TAKT_DESC(takt_app_desc, .window_title = title, .window_width = 800, .window_height = 360,
                                  .files_only = true, .context = message, .hooks.on_start = fail_with_context));
    if (app) takt_app_run(app);
    takt_app_destroy(app);
}

static void alert(const launch *self, const char *title, const char *message) {
    tk_text text = {0};
    if (self->needs_alert &&
        tk_text_format(&text, "%s%s%s", message, self->log.copier ? "\n\nThe log is in " : "",
                       self->log.copier ? self->log_path.text : "") &&
        !tk_window_alert(title, text.items))
        show_error_screen(title, text.items);
    tk_array_free(NULL, &text);
}

static takt_result create_app(launch *self, int argc, char **argv) {
    tk_os_path folder;
    TK_TRY(tk_launch_program(&self->program));
    tk_os_path_folder(&folder, self->program.text);
    TK_TRY(tk_os_path_join(&self->cartridge, folder.text, "game.takt"));
    if (tk_file_kind_of(self->cartridge.text) == TK_FILE_MISSING)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s is missing; unpack all of the game's files into one folder",
                              self->cartridge.text);
    takt_app_desc desc;
    TK_TRY(tk_player_describe(&desc, self->cartridge.text, argc, argv));
    self->app = takt_app_create(&desc);
    return self->app ? TAKT_OK : takt_error_code();
}

// The game's id is not known, so the log goes by the program's name.
static int report_failed_start(launch *self) {
    int status = takt_error_code() == TAKT_ERROR_ARGUMENT ? 2 : 1;
    char message[MAX_MESSAGE];
    snprintf(message, sizeof message, "%s", takt_error_message());
    const char *name = tk_os_path_name(self->program.text);
    open_log(self, name);
    fprintf(stderr, "%s\n", message);
    alert(self, name, message);
    return status;
}

static int play(launch *self) {
    const takt_app_desc *settings = takt_app_settings(self->app);
    open_log(self, settings->id);
    if (self->log.copier) self->app->log_path = self->log_path.text;
    takt_result result = takt_app_run(self->app);
    bool was_shown = !self->app->stopped && takt_sim_failure(self->app->sim);
    char title[256], message[MAX_MESSAGE] = "";
    snprintf(title, sizeof title, "%s", settings->window_title);
    if (result != TAKT_OK) snprintf(message, sizeof message, "%s", takt_error_message());
    takt_app_destroy(self->app);
    if (result != TAKT_OK && !was_shown) alert(self, title, message);
    return result != TAKT_OK;
}

int main(int argc, char **argv) {
    launch self = {.needs_alert = !tk_launch_has_terminal() && !is_scripted(argc, argv)};
    int status = create_app(&self, argc, argv) == TAKT_OK ? play(&self) : report_failed_start(&self);
    tk_log_close(&self.log);
    return status;
}
