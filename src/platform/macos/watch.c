// Finds changes by listing the folder a few times a second, and comparing each listing with the one before.
#include "platform/watch.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/hash.h"
#include "platform/clock.h"
#include "platform/files.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum {
    MAX_ENTRIES = 100000,
    MAX_DEPTH = 16, // which also ends a loop of links
    LOOKS_PER_SECOND = 4,
};

typedef struct entry {
    char *path;
    uint64_t stamp; // changes when the file does
} entry;

typedef TK_ARRAY(entry) listing; // sorted by path

struct tk_watch {
    tk_os_path root;
    listing entries;
    int64_t next_look;
    bool has_told;
};

typedef struct walk {
    tk_watch *watch;
    const char *folder;
    int32_t depth;
} walk;

static takt_result add_entry(void *context, const char *name, tk_file_kind kind) {
    const walk *outer = context;
    listing *entries = &outer->watch->entries;
    if (name[0] == '.' || entries->count == MAX_ENTRIES) return TAKT_OK;
    tk_os_path path, full;
    TK_TRY(tk_os_path_join(&path, outer->folder, name));
    TK_TRY(tk_os_path_join(&full, outer->watch->root.text, path.text));
    entry found = {tk_copy_text(NULL, path.text)};
    struct stat status;
    if (kind == TK_FILE_PLAIN && stat(full.text, &status) == 0) {
        int64_t written = status.st_mtim.tv_sec * TK_SECOND + status.st_mtim.tv_nsec;
        found.stamp = tk_hash_u64(tk_hash_u64(status.st_ino, (uint64_t)status.st_size), (uint64_t)written);
    }
    if (!found.path || !tk_array_push(NULL, entries, found)) {
        tk_free_text(NULL, found.path);
        return tk_out_of_memory();
    }
    if (kind == TK_FILE_FOLDER && outer->depth < MAX_DEPTH)
        tk_folder_list(full.text, add_entry, &(walk){outer->watch, path.text, outer->depth + 1}); // it may be gone
    return TAKT_OK;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const entry *)a)->path, ((const entry *)b)->path);
}

static void look(tk_watch *watch) {
    watch->entries = (listing){0};
    tk_folder_list(watch->root.text, add_entry, &(walk){watch, ""});
    if (watch->entries.count) qsort(watch->entries.items, (size_t)watch->entries.count, sizeof(entry), compare_paths);
    watch->next_look = tk_clock_now() + TK_SECOND / LOOKS_PER_SECOND;
}

static void free_listing(listing *entries) {
    for (int32_t i = 0; i < entries->count; i++) tk_free_text(NULL, entries->items[i].path);
    tk_array_free(NULL, entries);
}

static void visit_differences(listing before, listing now, tk_watch_visitor visit, void *context) {
    for (int32_t b = 0, n = 0; b < before.count || n < now.count;) {
        int order = b == before.count ? 1 : n == now.count ? -1 : compare_paths(&before.items[b], &now.items[n]);
        if (order || before.items[b].stamp != now.items[n].stamp)
            visit(context, order < 0 ? before.items[b].path : now.items[n].path, false);
        b += order <= 0;
        n += order >= 0;
    }
}

tk_watch *tk_watch_open(const char *folder) {
    tk_watch *watch = calloc(1, sizeof *watch);
    if (!watch) {
        tk_out_of_memory();
        return NULL;
    }
    if (tk_os_path_resolve(&watch->root, folder) != TAKT_OK) {
        free(watch);
        return NULL;
    }
    look(watch);
    return watch;
}

takt_result tk_watch_poll(tk_watch *watch, tk_watch_visitor visit, void *context) {
    if (tk_clock_now() < watch->next_look) return TAKT_OK;
    listing before = watch->entries;
    look(watch);
    visit_differences(before, watch->entries, visit, context);
    free_listing(&before);
    if (watch->entries.count < MAX_ENTRIES || watch->has_told) return TAKT_OK;
    watch->has_told = true;
    return takt_error_set(TAKT_ERROR_LIMIT, "%s: there are too many files to watch; changes in some go unnoticed",
                          watch->root.text);
}

void tk_watch_close(tk_watch *watch) {
    if (!watch) return;
    free_listing(&watch->entries);
    free(watch);
}
