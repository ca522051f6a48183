// What a run leaves behind when its game fails, crashes or hangs: the lines that it printed, and a replay.
#pragma once

#include "host/app.h"

typedef struct tk_crash_place {
    tk_os_path folder, file;
} tk_crash_place;

/// Paths are worked out beforehand, since little can be done after a crash.
typedef struct tk_crash_report {
    takt_app *app;
    tk_crash_place beside_game, with_saves; // the second is for a game whose folder cannot be written
} tk_crash_report;

void tk_crash_report_arm(tk_crash_report *report, takt_app *app);
/// Makes the replay go to that path and no other; with NULL, nowhere.
void tk_crash_report_redirect(tk_crash_report *report, const char *path);
void tk_crash_report_disarm(void);

/// Lets the saves finish. Then writes the replay, unless the run is recorded anyway, and says where it is.
void tk_crash_report_leave_replay(void *context);
