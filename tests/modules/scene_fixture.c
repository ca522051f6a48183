#include "modules/scene_fixture.h"

#include <stdlib.h>

static struct { char *path, *text; } files[128];

static char *with_double_quotes(const char *text) {
    char *copy = strdup(text);
    for (char *quote; (quote = strchr(copy, '\''));) *quote = '"';
    return copy;
}

int forget_files(void **state) {
    (void)state;
    for (int i = 0; files[i].path; i++) {
        free(files[i].path);
        free(files[i].text);
    }
    memset(files, 0, sizeof files);
    return 0;
}

static int place_of(const char *path) {
    int i = 0;
    while (files[i].path && strcmp(files[i].path, path) != 0) i++;
    return i;
}

void put_file(const char *path, const char *text) {
    int i = place_of(path);
    if (!files[i].path) files[i].path = strdup(path);
    free(files[i].text);
    files[i].text = with_double_quotes(text);
}

static takt_result read_file(void *data, const char *path, size_t limit, void **bytes, size_t *size) {
    (void)data, (void)limit;
    *bytes = strdup(files[place_of(path)].text);
    *size = strlen(*bytes);
    return TAKT_OK;
}

static takt_result list_files(void *data, const char *folder, takt_file_visit visit, void *context) {
    (void)data, (void)folder;
    for (int i = 0; files[i].path; i++) visit(context, files[i].path, false);
    return TAKT_OK;
}

takt_sim *open_game(bool knows_types) {
    takt_content *content = takt_content_create(TAKT_DESC(takt_content_desc, .read = read_file, .list = list_files));
    takt_sim *sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .content = content));
    assert_true(takt_image_create(sim, "dot.png", 1, 1, "rgba", 4).id);
    if (!knows_types) return sim;
    assert_true(TAKT_REGISTER(sim, everything).id);
    assert_true(takt_behavior_register(sim, TAKT_DESC(takt_behavior_desc, .type = TAKT_TYPE(chaser))).id);
    return sim;
}

void close_game(takt_sim *sim) {
    takt_content *content = takt_sim_content(sim);
    takt_sim_destroy(sim);
    takt_content_destroy(content);
}

takt_result decode(takt_sim *sim, const char *json) {
    char *text = with_double_quotes(json);
    takt_result result = takt_scene_file_decode(sim, (takt_bytes){text, strlen(text)}, NULL, NULL);
    free(text);
    return result;
}

const char *encode(takt_sim *sim) {
    const char *text = takt_scene_file_encode(sim, NULL).data;
    if (!text) fail_msg("%s", takt_error_message());
    return text;
}

takt_sim *reopen(const char *text, bool knows_types) {
    takt_sim *sim = open_game(knows_types);
    assert_ok(takt_scene_file_decode(sim, (takt_bytes){text, strlen(text)}, NULL, NULL));
    assert_string_equal(encode(sim), text);
    return sim;
}
