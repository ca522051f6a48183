// Hearing of changes to the files in a folder, however many there are.
#pragma once

#include <takt/core.h>

typedef struct tk_watch tk_watch;

/// Takes a path from the watched folder, of a file or folder that was changed, added or removed. With `is_open`, its
/// writer has not finished yet.
typedef void (*tk_watch_visitor)(void *context, const char *path, bool is_open);

/// Watches a folder and up to 10,000 below it, leaving out the names that start with a dot. NULL on failure.
tk_watch *tk_watch_open(const char *folder);

/// Visits what has changed since the last call, without waiting. Fails, once, if some folders cannot be watched.
takt_result tk_watch_poll(tk_watch *watch, tk_watch_visitor visit, void *context);

/// NULL is ignored.
void tk_watch_close(tk_watch *watch);
