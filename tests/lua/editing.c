#include "lua/editing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FILES = 32,
    MOST_BYTES = 16384,
};

typedef struct folder {
    int count;
    char paths[MOST_FILES][64];
    char texts[MOST_FILES][MOST_BYTES];
} folder;

// The folder of the newest game, which is the one that a test edits.
static folder *newest;

static char *text_of(folder *files, const char *path) {
    for (int i = 0; i < files->count; i++)
        if (strcmp(files->paths[i], path) == 0) return files->texts[i];
    fail_msg("there is no %s", path);
    return files->texts[0];
}

static takt_result read_file(void *data, const char *path, size_t limit, void **bytes, size_t *size) {
    (void)limit;
    const char *text = text_of(data, path);
    *size = strlen(text);
    *bytes = memcpy(malloc(*size + 1), text, *size + 1);
    return TAKT_OK;
}

static takt_result list_files(void *data, const char *parent, takt_file_visit visit, void *context) {
    const folder *files = data;
    size_t skipped = *parent ? strlen(parent) + 1 : 0;
    char previous[64] = "";
    for (int i = 0; i < files->count; i++) {
        if (strncmp(files->paths[i], parent, strlen(parent)) != 0) continue;
        const char *rest = files->paths[i] + skipped;
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
        if (strcmp(name, previous) != 0) visit(context, name, strchr(rest, '/') != NULL);
        memcpy(previous, name, sizeof name);
    }
    return TAKT_OK;
}

takt_sim *start_editable(const takt_memory_file *files) {
    newest = calloc(1, sizeof *newest);
    assert_non_null(newest);
    for (; files->path; files++, newest->count++) {
        snprintf(newest->paths[newest->count], sizeof *newest->paths, "%s", files->path);
        snprintf(newest->texts[newest->count], MOST_BYTES, "%s", (const char *)files->bytes);
    }
    takt_content *content = takt_content_create(
        TAKT_DESC(takt_content_desc, .data = newest, .read = read_file, .list = list_files, .destroy = free));
    takt_sim *sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .content = content));
    assert_non_null(sim);
    assert_ok(takt_lua_run_file(sim, "main.lua"));
    assert_ok(takt_sim_start(sim));
    return sim;
}

takt_result try_edit(takt_sim *sim, const char *path, const char *from, const char *to) {
    char *text = text_of(newest, path), *found = strstr(text, from), rest[MOST_BYTES];
    assert_non_null(found);
    snprintf(rest, sizeof rest, "%s", found + strlen(from));
    snprintf(found, MOST_BYTES - (size_t)(found - text), "%s%s", to, rest);

    assert_ok(takt_sim_begin_reload(sim));
    takt_content_forget(takt_sim_content(sim), path);
    takt_result result = takt_lua_reload(sim, &path, 1);
    assert_int_equal(takt_sim_end_reload(sim, true), result);
    return result;
}

void edit(takt_sim *sim, const char *path, const char *from, const char *to) {
    assert_ok(try_edit(sim, path, from, to));
}
