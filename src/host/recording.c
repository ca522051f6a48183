// Writing the log to a file.
#include <stdio.h>

#include "base/error.h"
#include "host/app.h"
#include "platform/destination.h"

takt_result takt_app_write_replay(takt_app *app, const char *path) {
    if (!path) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_app_write_replay was given no path");
    const tk_text *image = &app->history.log->image;
    return tk_file_write(path, image->items, (size_t)image->count);
}

takt_result tk_history_begin_recording(takt_app *app) {
    tk_history *history = &app->history;
    const char *path = app->settings.record;
    if (!path) return TAKT_OK;
    tk_file_close(&history->recording);
    TK_TRY(tk_destination_check(path, "a replay", tk_replay_pages_recognized));
    TK_TRY(takt_app_write_replay(app, path));
    history->last_written_page = tk_replay_pages_last(&history->log->image);
    return tk_file_open(&history->recording, path);
}

static takt_result write_changed_pages(tk_history *history, const char *path) {
    const tk_text *image = &history->log->image;
    size_t size = (size_t)image->count, changed = history->last_written_page, added = changed + TK_REPLAY_PAGE;
    if (size > added) TK_TRY(tk_file_write_at(history->recording, path, added, image->items + added, size - added));
    TK_TRY(tk_file_write_at(history->recording, path, changed, image->items + changed,
                            size > added ? TK_REPLAY_PAGE : size - changed));
    history->last_written_page = tk_replay_pages_last(image);
    if (!history->log->is_full) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_LIMIT, "%s: a replay holds at most %d MB", path, TK_REPLAY_MAX_BYTES >> 20);
}

void tk_history_flush(takt_app *app) {
    tk_history *history = &app->history;
    if (!history->recording.handle) return;
    history->recording_result = write_changed_pages(history, app->settings.record);
    if (history->recording_result == TAKT_OK) return;
    fprintf(stderr, "%s; the recording ends at tick %d\n", takt_error_message(), history->log->ticks);
    tk_file_close(&history->recording);
}
