#include "platform/watch.h"

#include <stdlib.h>

#include "base/error.h"
#include "platform/windows/system.h"

enum {
    MAX_DEPTH = 16, // which also ends a loop of links
    CHANGES = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |
              FILE_NOTIFY_CHANGE_LAST_WRITE,
};

struct tk_watch {
    HANDLE folder;
    tk_os_path root;
    OVERLAPPED request;
    bool is_listening;
    TK_ARRAY(tk_os_path) unfinished;           // Windows does not tell when a file is closed
    DWORD changes[(64 << 10) / sizeof(DWORD)]; // the most that a network drive takes
};

typedef struct walk {
    tk_watch *watch;
    const char *folder;
    int32_t depth;
    tk_watch_visitor visit;
    void *context;
} walk;

static takt_result listen_again(tk_watch *watch) {
    watch->is_listening = watch->folder != INVALID_HANDLE_VALUE &&
                          ReadDirectoryChangesW(watch->folder, watch->changes, sizeof watch->changes, TRUE, CHANGES,
                                                NULL, &watch->request, NULL);
    return watch->is_listening ? TAKT_OK : tk_system_refused(watch->root.text, "watch it", GetLastError());
}

tk_watch *tk_watch_open(const char *folder) {
    tk_watch *watch = calloc(1, sizeof *watch);
    if ((watch ? tk_os_path_resolve(&watch->root, folder) : tk_out_of_memory()) == TAKT_OK) {
        watch->folder = tk_system_open(folder, FILE_LIST_DIRECTORY, OPEN_EXISTING,
                                       FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED);
        if (listen_again(watch) == TAKT_OK) return watch;
    }
    tk_watch_close(watch);
    return NULL;
}

static takt_result visit_entry(void *context, const char *name, tk_file_kind kind);

static void visit_tree(walk at) {
    tk_os_path full;
    if (at.depth <= MAX_DEPTH && tk_os_path_join(&full, at.watch->root.text, at.folder) == TAKT_OK &&
        tk_file_kind_of(full.text) == TK_FILE_FOLDER)
        tk_folder_list(full.text, visit_entry, &at); // it may be gone again
}

static takt_result visit_entry(void *context, const char *name, tk_file_kind kind) {
    const walk *outer = context;
    if (name[0] == '.') return TAKT_OK;
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, outer->folder, name));
    outer->visit(outer->context, path.text, false);
    if (kind == TK_FILE_FOLDER)
        visit_tree((walk){outer->watch, path.text, outer->depth + 1, outer->visit, outer->context});
    return TAKT_OK;
}

static bool is_being_written(const char *path) {
    tk_wide_path wide;
    if (!tk_widen_path(&wide, path)) return false;
    HANDLE file =
        CreateFileW(wide.text, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

static void take_change(walk at, const FILE_NOTIFY_INFORMATION *change) {
    tk_wide_path name = {0};
    tk_os_path path, full;
    if (change->FileNameLength >= sizeof name.text) return;
    memcpy(name.text, change->FileName, change->FileNameLength);
    if (!tk_narrow_path(&path, name.text) || path.text[0] == '.' || strstr(path.text, "/.") ||
        tk_os_path_join(&full, at.watch->root.text, path.text) != TAKT_OK)
        return;
    // A folder counts as modified whenever something in it is.
    if (change->Action == FILE_ACTION_MODIFIED && tk_file_kind_of(full.text) == TK_FILE_FOLDER) return;
    tk_watch *watch = at.watch;
    bool is_open = is_being_written(full.text), is_known = false;
    for (int32_t i = 0; i < watch->unfinished.count; i++)
        is_known |= !strcmp(watch->unfinished.items[i].text, path.text);
    at.visit(at.context, path.text, is_open && (is_known || tk_array_push(NULL, &watch->unfinished, path)));
    at.folder = path.text;
    visit_tree(at);
}

static void visit_finished(tk_watch *watch, tk_watch_visitor visit, void *context) {
    for (int32_t i = watch->unfinished.count - 1; i >= 0; i--) {
        const char *path = watch->unfinished.items[i].text;
        tk_os_path full;
        if (tk_os_path_join(&full, watch->root.text, path) == TAKT_OK && is_being_written(full.text)) continue;
        visit(context, path, false);
        tk_array_remove(&watch->unfinished, i, 1);
    }
}

takt_result tk_watch_poll(tk_watch *watch, tk_watch_visitor visit, void *context) {
    visit_finished(watch, visit, context);
    if (!watch->is_listening || !HasOverlappedIoCompleted(&watch->request)) return TAKT_OK;
    walk top = {watch, "", 0, visit, context};
    DWORD size = 0;
    if (!GetOverlappedResult(watch->folder, &watch->request, &size, FALSE)) size = 0;
    if (!size) visit_tree(top); // there was too much to tell, so anything may have changed
    for (DWORD at = 0; at < size;) {
        const FILE_NOTIFY_INFORMATION *change = (const void *)((const char *)watch->changes + at);
        take_change(top, change);
        at = change->NextEntryOffset ? at + change->NextEntryOffset : size;
    }
    return listen_again(watch);
}

void tk_watch_close(tk_watch *watch) {
    if (!watch) return;
    // Until the request has ended, the system may write to the buffer.
    if (watch->is_listening && CancelIoEx(watch->folder, &watch->request))
        while (!HasOverlappedIoCompleted(&watch->request)) Sleep(1);
    if (watch->folder && watch->folder != INVALID_HANDLE_VALUE) CloseHandle(watch->folder);
    tk_array_free(NULL, &watch->unfinished);
    free(watch);
}
