#include "watcher.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/map.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/thread.h"
#include "platform/watch.h"

#define LOOK_PERIOD (TK_SECOND / 50)
#define QUIET (TK_SECOND / 25)        // after which a file counts as saved
#define COMPANY (TK_SECOND / 5)       // the longest that it waits for others of the same save
#define HALF_DONE (TK_SECOND * 3 / 4) // the wait for a file that is open, empty or gone, as it may be in mid-save

typedef struct change {
    char *path;
    int64_t time;
    bool is_open;
} change;

struct tk_watcher {
    tk_os_path folder;
    bool builds_c;
    tk_watch *watch;
    tk_thread *thread;
    TK_ARRAY(change) changes;
    tk_map change_by_path; // to the index + 1
    int64_t waiting_since; // when a save was first ready but others were not, or 0
    tk_saves saves;        // the thread's, until is_ready
    atomic_bool is_ready, is_busy;
};

bool tk_is_c_file(const char *path) {
    return tk_os_path_ends_with(path, ".c") || tk_os_path_ends_with(path, ".h") || tk_os_path_ends_with(path, ".inc");
}

static void note_change(void *context, const char *path, bool is_open) {
    tk_watcher *watcher = context;
    uint64_t key = tk_hash_text(path), number = tk_map_get(&watcher->change_by_path, key);
    change seen = {number ? watcher->changes.items[number - 1].path : tk_copy_text(NULL, path), tk_clock_now(),
                   is_open};
    if (number)
        watcher->changes.items[number - 1] = seen;
    else if (seen.path && tk_array_push(NULL, &watcher->changes, seen))
        tk_map_put(NULL, &watcher->change_by_path, key, (uint64_t)watcher->changes.count);
    else
        tk_free_text(NULL, seen.path);
}

static bool has_settled(const tk_watcher *watcher, const change *seen, int64_t now) {
    if (now - seen->time >= HALF_DONE) return true;
    tk_os_path full;
    return !seen->is_open && now - seen->time >= QUIET &&
           tk_os_path_join(&full, watcher->folder.text, seen->path) == TAKT_OK && !tk_file_is_blank(full.text);
}

static bool awaits_company(tk_watcher *watcher, int64_t now) {
    bool is_stirring = false;
    for (int32_t i = 0; i < watcher->changes.count; i++)
        is_stirring |= !watcher->changes.items[i].is_open && now - watcher->changes.items[i].time < QUIET;
    if (!watcher->waiting_since) watcher->waiting_since = now;
    if (is_stirring && now - watcher->waiting_since < COMPANY) return true;
    watcher->waiting_since = 0;
    return false;
}

static void collect_settled(tk_watcher *watcher, int64_t now) {
    int32_t kept = 0;
    tk_map_clear(&watcher->change_by_path);
    for (int32_t i = 0; i < watcher->changes.count; i++) {
        change seen = watcher->changes.items[i];
        if (has_settled(watcher, &seen, now) && tk_array_push(NULL, &watcher->saves.paths, seen.path)) {
            watcher->saves.has_build |= watcher->builds_c && tk_is_c_file(seen.path);
            continue;
        }
        watcher->changes.items[kept++] = seen;
        tk_map_put(NULL, &watcher->change_by_path, tk_hash_text(seen.path), (uint64_t)kept);
    }
    watcher->changes.count = kept;
}

static void build(tk_watcher *watcher) {
    tk_saves *saves = &watcher->saves;
    tk_text messages = {0};
    if (tk_cartridge_load_again(watcher->folder.text, &saves->cartridge, &messages) == TAKT_OK) {
        if (messages.count) fputs(messages.items, stderr);
    } else {
        tk_text_format(&saves->build_error, "%s%s", messages.count ? messages.items : "", takt_error_message());
        tk_cartridge_close(&saves->cartridge);
    }
    tk_array_free(NULL, &messages);
}

static void look(void *context) {
    tk_watcher *watcher = context;
    if (tk_watch_poll(watcher->watch, note_change, watcher) != TAKT_OK)
        fprintf(stderr, "warning: %s\n", takt_error_message());
    int64_t now = tk_clock_now();
    if (atomic_load(&watcher->is_ready) || !watcher->changes.count) return;
    atomic_store(&watcher->is_busy, true);
    if (awaits_company(watcher, now)) return;
    collect_settled(watcher, now);
    if (watcher->saves.has_build) build(watcher);
    atomic_store(&watcher->is_ready, watcher->saves.paths.count > 0);
    bool expects_more = false; // an open file does not count, as a log may never be closed
    for (int32_t i = 0; i < watcher->changes.count; i++) expects_more |= !watcher->changes.items[i].is_open;
    atomic_store(&watcher->is_busy, expects_more);
}

tk_watcher *tk_watcher_start(const char *folder, bool builds_c) {
    tk_watcher *watcher = calloc(1, sizeof *watcher);
    if (!watcher) {
        tk_out_of_memory();
        return NULL;
    }
    watcher->builds_c = builds_c;
    if (tk_os_path_resolve(&watcher->folder, folder) == TAKT_OK) watcher->watch = tk_watch_open(folder);
    if (watcher->watch) watcher->thread = tk_thread_repeat(LOOK_PERIOD, look, watcher);
    if (watcher->thread) return watcher;
    tk_watcher_stop(watcher);
    return NULL;
}

void tk_watcher_stop(tk_watcher *watcher) {
    if (!watcher) return;
    tk_thread_stop(watcher->thread);
    tk_watch_close(watcher->watch);
    tk_watcher_release(watcher);
    for (int32_t i = 0; i < watcher->changes.count; i++) tk_free_text(NULL, watcher->changes.items[i].path);
    tk_array_free(NULL, &watcher->changes);
    tk_map_free(NULL, &watcher->change_by_path);
    free(watcher);
}

tk_saves *tk_watcher_take(tk_watcher *watcher) {
    return atomic_load(&watcher->is_ready) ? &watcher->saves : NULL;
}

void tk_watcher_release(tk_watcher *watcher) {
    tk_sources_free(&watcher->saves.paths);
    tk_cartridge_close(&watcher->saves.cartridge);
    tk_array_free(NULL, &watcher->saves.build_error);
    watcher->saves.has_build = false;
    atomic_store(&watcher->is_ready, false);
}

bool tk_watcher_busy(tk_watcher *watcher) {
    return atomic_load(&watcher->is_busy) || atomic_load(&watcher->is_ready);
}
