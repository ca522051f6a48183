#include "platform/watch.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/error.h"
#include "platform/files.h"

enum {
    MAX_FOLDERS = 10000,
    MAX_DEPTH = 16, // which also ends a loop of links
    EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE,
};

struct tk_watch {
    int events;
    tk_os_path root;
    TK_ARRAY(char *) folders; // by the system's number for each; NULL where there is none
    int32_t folder_count;
    bool is_partial, has_told;
};

typedef struct walk {
    tk_watch *watch;
    const char *folder;
    int32_t depth;
    tk_watch_visitor visit; // NULL in the first walk
    void *context;
} walk;

// False if it cannot be watched, or if a link has led to a folder that is watched under another name.
static bool add_watch(tk_watch *watch, const char *full, const char *folder) {
    int number = watch->folder_count < MAX_FOLDERS ? inotify_add_watch(watch->events, full, EVENTS) : -1;
    watch->is_partial |= number < 0 && (watch->folder_count == MAX_FOLDERS || errno == ENOSPC);
    while (watch->folders.count <= number)
        if (!tk_array_push(NULL, &watch->folders, NULL)) return false;
    if (number < 0) return false;
    char **known = &watch->folders.items[number];
    if (*known) return strcmp(*known, folder) == 0;
    *known = tk_copy_text(NULL, folder);
    watch->folder_count += *known != NULL;
    return *known;
}

static void forget_watch(tk_watch *watch, int number) {
    tk_free_text(NULL, watch->folders.items[number]);
    watch->folders.items[number] = NULL;
    watch->folder_count--;
}

static takt_result add_entry(void *context, const char *name, tk_file_kind kind);

static void add_tree(walk inner) {
    tk_os_path full;
    if (inner.depth <= MAX_DEPTH && tk_os_path_join(&full, inner.watch->root.text, inner.folder) == TAKT_OK &&
        add_watch(inner.watch, full.text, inner.folder))
        tk_folder_list(full.text, add_entry, &inner); // it may be gone again
}

static takt_result add_entry(void *context, const char *name, tk_file_kind kind) {
    const walk *outer = context;
    tk_os_path path;
    if (name[0] == '.' || (kind != TK_FILE_FOLDER && !outer->visit)) return TAKT_OK;
    TK_TRY(tk_os_path_join(&path, outer->folder, name));
    if (outer->visit) outer->visit(outer->context, path.text, false);
    if (kind == TK_FILE_FOLDER)
        add_tree((walk){outer->watch, path.text, outer->depth + 1, outer->visit, outer->context});
    return TAKT_OK;
}

tk_watch *tk_watch_open(const char *folder) {
    tk_watch *watch = calloc(1, sizeof *watch);
    if (!watch) {
        tk_out_of_memory();
        return NULL;
    }
    watch->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch->events < 0) takt_error_set(TAKT_ERROR_SYSTEM, "%s: cannot watch it: %s", folder, strerror(errno));
    if (watch->events < 0 || tk_os_path_resolve(&watch->root, folder) != TAKT_OK) {
        tk_watch_close(watch);
        return NULL;
    }
    add_tree((walk){watch, ""});
    return watch;
}

// The system would go on reporting a folder that has moved, under its old name.
static void drop_tree(tk_watch *watch, const char *folder) {
    size_t length = strlen(folder);
    for (int i = 0; i < watch->folders.count; i++) {
        const char *known = watch->folders.items[i];
        if (!known || strncmp(known, folder, length) != 0 || (known[length] && known[length] != '/')) continue;
        inotify_rm_watch(watch->events, i);
        forget_watch(watch, i);
    }
}

static void take_event(walk at, const struct inotify_event *event) {
    tk_watch *watch = at.watch;
    if (event->mask & IN_Q_OVERFLOW) add_tree(at); // anything may have changed
    if (event->wd < 0 || event->wd >= watch->folders.count || !watch->folders.items[event->wd]) return;
    if (event->mask & IN_IGNORED) forget_watch(watch, event->wd);
    tk_os_path path, full;
    if (!event->len || event->name[0] == '.' ||
        tk_os_path_join(&path, watch->folders.items[event->wd], event->name) != TAKT_OK ||
        tk_os_path_join(&full, watch->root.text, path.text) != TAKT_OK)
        return;
    at.visit(at.context, path.text, event->mask & IN_MODIFY);
    at.folder = path.text;
    if (event->mask & IN_MOVED_FROM) drop_tree(watch, path.text);
    if (event->mask & (IN_CREATE | IN_MOVED_TO) && tk_file_kind_of(full.text) == TK_FILE_FOLDER) add_tree(at);
}

takt_result tk_watch_poll(tk_watch *watch, tk_watch_visitor visit, void *context) {
    _Alignas(struct inotify_event) char buffer[1 << 16];
    ssize_t size = read(watch->events, buffer, sizeof buffer);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const void *)(buffer + at);
        take_event((walk){watch, "", 0, visit, context}, event);
        at += (ssize_t)(sizeof *event + event->len);
    }
    if (!watch->is_partial || watch->has_told) return TAKT_OK;
    watch->has_told = true;
    return takt_error_set(TAKT_ERROR_LIMIT, "%s: there are too many folders to watch; changes in some go unnoticed",
                          watch->root.text);
}

void tk_watch_close(tk_watch *watch) {
    if (!watch) return;
    if (watch->events >= 0) close(watch->events);
    for (int32_t i = 0; i < watch->folders.count; i++) tk_free_text(NULL, watch->folders.items[i]);
    tk_array_free(NULL, &watch->folders);
    free(watch);
}
