// A thread that waits for saves to settle and rebuilds the C code, so that a frame only has to look at a flag.
#pragma once

#include "cartridge.h"

typedef struct tk_watcher tk_watcher;

/// Files that were saved together.
typedef struct tk_saves {
    tk_sources paths;
    bool has_build;         // some are C code, so either of the next two is filled in
    tk_cartridge cartridge; // the taker may move it out
    tk_text build_error;
} tk_saves;

/// NULL on failure.
tk_watcher *tk_watcher_start(const char *folder, bool builds_c);
/// Waits for a build that has begun. NULL is ignored.
void tk_watcher_stop(tk_watcher *watcher);

/// The saves that are ready, or NULL. No more come until tk_watcher_release.
tk_saves *tk_watcher_take(tk_watcher *watcher);
void tk_watcher_release(tk_watcher *watcher);

/// Whether a save has been seen that has not been released yet.
bool tk_watcher_busy(tk_watcher *watcher);

bool tk_is_c_file(const char *path);
