#include "content/fixture.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static takt_sim *game_with(takt_content *content) {
    assert_non_null(content);
    takt_sim *sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .content = content));
    assert_non_null(sim);
    takt_error_clear();
    return sim;
}

takt_sim *game_of(const takt_memory_file *files, int32_t count) {
    return game_with(takt_content_create_from_memory(files, count));
}

static takt_result read_file(void *root, const char *path, size_t limit, void **bytes, size_t *size) {
    char whole[4096];
    struct stat status;
    snprintf(whole, sizeof whole, "%s/%s", (const char *)root, path);
    assert_int_equal(stat(whole, &status), 0);
    assert_true((size_t)status.st_size <= limit);
    FILE *file = fopen(whole, "rb");
    assert_non_null(file);
    *bytes = malloc((size_t)status.st_size + 1);
    *size = fread(*bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    return TAKT_OK;
}

static takt_result list_folder(void *root, const char *folder, takt_file_visit visit, void *context) {
    char whole[4096];
    snprintf(whole, sizeof whole, "%s/%s", (const char *)root, folder);
    DIR *directory = opendir(whole);
    if (!directory) return takt_error_set(TAKT_ERROR_SYSTEM, "cannot list %s", whole);
    for (struct dirent *entry = readdir(directory); entry; entry = readdir(directory)) {
        struct stat status;
        assert_int_equal(fstatat(dirfd(directory), entry->d_name, &status, 0), 0);
        visit(context, entry->d_name, S_ISDIR(status.st_mode));
    }
    closedir(directory);
    return TAKT_OK;
}

takt_sim *game_in(const char *folder) {
    struct stat status;
    if (stat(folder, &status) != 0) {
        print_message("skipped: there is no %s\n", folder);
        skip();
    }
    return game_with(takt_content_create(
        TAKT_DESC(takt_content_desc, .data = (void *)folder, .read = read_file, .list = list_folder)));
}

void end_game(takt_sim *sim) {
    takt_content *content = takt_sim_content(sim);
    takt_sim_destroy(sim);
    takt_content_destroy(content);
}

takt_asset load(takt_sim *sim, const char *path) {
    takt_asset asset = takt_asset_load(sim, path);
    if (!asset.id || takt_error_code() != TAKT_OK) fail_msg("%s: %s", path, takt_error_message());
    return asset;
}

tk_text gradient_png(int32_t width, int32_t height) {
    tk_text pixels = {0}, file = {0};
    for (int32_t i = 0; i < width * height; i++)
        assert_true(tk_text_append(&pixels, (const char[]){(char)(i % width), (char)(i / width), 0, (char)255}, 4));
    size_t size = 0;
    void *bytes = takt_png_encode((const uint8_t *)pixels.items, width, height, &size);
    assert_true(bytes && tk_text_append(&file, bytes, size));
    free(bytes);
    tk_array_free(NULL, &pixels);
    return file;
}
