// What a run leaves behind when its game fails, crashes or hangs: the lines that it printed, and a replay.
#pragma once

#include "host/app.h"

/// Paths are worked out beforehand, since little can be done after a crash.
typedef struct tk_crash_report {
    takt_app *app;
    tk_os_path folder, path;
} tk_crash_report;

void tk_crash_report_arm(tk_crash_report *report, takt_app *app);
void tk_crash_report_disarm(void);

/// Writes the replay, unless the run is recorded anyway, and says where it is.
void tk_crash_report_leave_replay(void *report);
