#include "host/crash_report.h"

#include <stdio.h>

#include "platform/crash_signal.h"

void tk_crash_report_leave_replay(void *context) {
    const tk_crash_report *report = context;
    const takt_app *app = report->app;
    const tk_text *image = &app->history.log->image;
    const char *path = app->history.recording.handle ? app->settings.record : report->path.text;
    if (app->settings.replay || app->settings.files_only) return;
    if (!app->history.recording.handle && (tk_folder_create(report->folder.text) != TAKT_OK ||
                                           !tk_file_write_plainly(path, image->items, (size_t)image->count)))
        return;
    tk_crash_say("`takt replay` plays this run again from ");
    tk_crash_say(path);
    tk_crash_say("\n");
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
    tk_crash_say("To see the line, put `gdb -ex run -ex backtrace --args` before the command. The calls were:\n");
    tk_crash_say_stack();
}

void tk_crash_report_arm(tk_crash_report *report, takt_app *app) {
    report->app = app;
    tk_os_path_join(&report->folder, app->settings.game_dir ? app->settings.game_dir : ".", ".takt");
    tk_os_path_join(&report->path, report->folder.text, "crash.replay");
    app->watchdog.last_word = on_hang;
    app->watchdog.context = report;
    tk_crash_signal_hold(on_crash, report);
}

void tk_crash_report_disarm(void) {
    tk_crash_signal_release();
}
