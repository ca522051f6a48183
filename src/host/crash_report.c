#include "host/crash_report.h"

#include <stdio.h>

#include "platform/crash_signal.h"

static bool write_replay(const takt_app *app, const tk_crash_place *place) {
    const tk_text *image = &app->history.log->image;
    return place->folder.text[0] && tk_folder_create(place->folder.text) == TAKT_OK &&
           tk_file_write_plainly(place->file.text, image->items, (size_t)image->count);
}

static void say_where(const char *path, const char *rest) {
    tk_crash_say("`takt replay` plays this run again from ");
    tk_crash_say(path);
    tk_crash_say(rest);
}

void tk_crash_report_leave_replay(void *context) {
    const tk_crash_report *report = context;
    takt_app *app = report->app;
    tk_save_queue_await_briefly(&app->outside.saves);
    if (app->settings.replay || app->settings.files_only) return;
    if (app->history.recording.handle)
        say_where(app->settings.record, "\n");
    else if (write_replay(app, &report->beside_game))
        say_where(report->beside_game.file.text, "\n");
    else if (write_replay(app, &report->with_saves))
        say_where(report->with_saves.file.text, ", given the game's folder with --game\n");
}

static void print_last_output(takt_app *app) {
    size_t length = 0;
    const char *output = takt_sim_take_output(app->sim, &length);
    if (!app->history.is_repeating) tk_crash_print(output, length);
}

static void on_hang(void *context) {
    print_last_output(((tk_crash_report *)context)->app);
    tk_crash_report_leave_replay(context);
}

static void on_crash(void *context, const char *cause) {
    takt_app *app = ((tk_crash_report *)context)->app;
    print_last_output(app);
    char line[256];
    snprintf(line, sizeof line, "the game crashed %s %s, at tick %lld: %s\n",
             tk_watchdog_inside(&app->watchdog) ? "in" : "outside",
             tk_watchdog_inside(&app->watchdog) ? atomic_load(&app->watchdog.doing) : "its own code",
             (long long)takt_current_frame(app->sim).number, cause);
    tk_crash_say(line);
    tk_crash_report_leave_replay(context);
    tk_crash_say("To see the line, put `gdb -ex run -ex backtrace --args` before a command that plays this run. The "
                 "calls were:\n");
    tk_crash_say_stack();
}

void tk_crash_report_arm(tk_crash_report *report, takt_app *app) {
    report->app = app;
    tk_os_path_join(&report->beside_game.folder, app->settings.game_dir ? app->settings.game_dir : ".", ".takt");
    tk_os_path_join(&report->beside_game.file, report->beside_game.folder.text, "crash.replay");
    report->with_saves.folder = app->outside.saves.storage.place;
    tk_os_path_join(&report->with_saves.file, report->with_saves.folder.text, "crash.replay");
    app->watchdog.last_word = on_hang;
    app->watchdog.context = report;
    tk_crash_signal_hold(on_crash, report);
}

void tk_crash_report_redirect(tk_crash_report *report, const char *path) {
    tk_crash_place *place = &report->beside_game;
    place->folder.text[0] = report->with_saves.folder.text[0] = 0;
    if (path && tk_os_path_join(&place->file, ".", path) == TAKT_OK) tk_os_path_folder(&place->folder, path);
}

void tk_crash_report_disarm(void) {
    tk_crash_signal_release();
}
