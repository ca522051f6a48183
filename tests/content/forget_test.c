#include <stdlib.h>
#include <string.h>
#include <takt/content.h>

#include "support/sim.h"

// A folder of two files, which the tests rewrite.
typedef struct folder {
    takt_bytes image, atlas;
    takt_content *content;
    takt_sim *sim;
} folder;

static takt_result read_file(void *data, const char *path, size_t limit, void **bytes, size_t *size) {
    (void)limit;
    const folder *files = data;
    takt_bytes file = strcmp(path, "a.png") == 0 ? files->image : files->atlas;
    *bytes = memcpy(malloc(file.size + 1), file.data, file.size);
    *size = file.size;
    return TAKT_OK;
}

static takt_result list_files(void *data, const char *name, takt_file_visit visit, void *context) {
    (void)name;
    visit(context, "a.png", false);
    if (((const folder *)data)->atlas.data) visit(context, "a.json", false);
    return TAKT_OK;
}

static takt_result save_image(folder *files, int32_t width) {
    static const uint8_t pixels[16 * 4 * 4];
    free((void *)files->image.data);
    files->image.data = takt_png_encode(pixels, width, 4, &files->image.size);
    return takt_content_forget(files->content, "a.png");
}

static takt_result save_atlas(folder *files, const char *text) {
    files->atlas = (takt_bytes){text, text ? strlen(text) : 0};
    return takt_content_forget(files->content, "a.json");
}

static int open_folder(void **state) {
    folder *files = *state = calloc(1, sizeof *files);
    files->content =
        takt_content_create(TAKT_DESC(takt_content_desc, .data = files, .read = read_file, .list = list_files));
    files->sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .content = files->content));
    return save_image(files, 8) == TAKT_OK ? 0 : -1;
}

static int close_folder(void **state) {
    folder *files = *state;
    takt_sim_destroy(files->sim);
    takt_content_destroy(files->content);
    free((void *)files->image.data);
    free(files);
    return 0;
}

#define FRAME(name, x, w) "\"" name "\":{\"frame\":{\"x\":" #x ",\"y\":0,\"w\":" #w ",\"h\":4}}"

static void a_file_may_come_change_and_go(void **state) {
    folder *files = *state;
    assert_int_equal(takt_content_list(files->content, "").count, 1);
    assert_ok(save_atlas(files, "one"));
    assert_false(takt_content_uses(files->content, "a.json"));
    takt_bytes first = takt_content_read(files->content, "a.json");
    assert_true(takt_content_uses(files->content, "a.json"));
    assert_ok(save_atlas(files, "two"));
    assert_string_equal(takt_content_read(files->content, "a.json").data, "two");
    assert_string_equal(first.data, "one");
    assert_ok(save_atlas(files, NULL));
    assert_none(takt_content_read(files->content, "a.json").data, "no file");
}

static void a_grid_follows_its_images_size_unless_no_cell_fits(void **state) {
    folder *files = *state;
    takt_asset grid = takt_atlas_load(files->sim, "a.png:4x4"), cell = takt_atlas_region_at(files->sim, grid, 1);
    assert_ok(save_image(files, 16));
    assert_none(save_image(files, 2) == TAKT_OK, "no cell fits");
    assert_int_equal(takt_atlas_count(files->sim, grid), 4);
    assert_int_equal(takt_atlas_region_at(files->sim, grid, 1).id, cell.id);
    assert_true(takt_image_get_info(files->sim, cell).uv_max.x == 0.5F);
    assert_true(takt_image_get_info(files->sim, takt_image_load(files->sim, "a.png")).size.x == 16);
}

static void regions_keep_their_ids_and_a_broken_atlas_keeps_its_regions(void **state) {
    folder *files = *state;
    assert_ok(save_atlas(files, "{\"frames\":{" FRAME("run", 0, 2) "," FRAME("jump", 2, 2) "}}"));
    takt_asset run = takt_image_load(files->sim, "a.json#run"), jump = takt_image_load(files->sim, "a.json#jump");
    assert_ok(save_atlas(files, "{\"frames\":{" FRAME("duck", 0, 1) "," FRAME("run", 4, 3) "}}"));
    assert_none(save_atlas(files, "{\"frames\":") == TAKT_OK, "a.json");
    assert_ok(save_atlas(files, NULL));
    assert_int_equal(takt_image_load(files->sim, "a.json#run").id, run.id);
    assert_true(takt_image_get_info(files->sim, run).size.x == 3);
    assert_true(takt_image_get_info(files->sim, jump).size.x == 2);
    assert_none(takt_image_load(files->sim, "a.json#jump").id, "no region");
}

static void a_made_image_may_change_once_after_each_edit(void **state) {
    folder *files = *state;
    takt_asset made = takt_image_create(files->sim, "dot", 1, 1, "abcd", 4);
    assert_ok(takt_content_forget(files->content, "main.lua"));
    assert_int_equal(takt_image_create(files->sim, "dot", 2, 1, "efghijkl", 8).id, made.id);
    assert_memory_equal(takt_image_get_pixels(files->sim, made).data, "efghijkl", 8);
    assert_none(takt_image_create(files->sim, "dot", 1, 1, "abcd", 4).id, "other pixels");
}

#define folder_test(name) cmocka_unit_test_setup_teardown(name, open_folder, close_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(a_file_may_come_change_and_go),
        folder_test(a_grid_follows_its_images_size_unless_no_cell_fits),
        folder_test(regions_keep_their_ids_and_a_broken_atlas_keeps_its_regions),
        folder_test(a_made_image_may_change_once_after_each_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
