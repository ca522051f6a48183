#include <stdio.h>
#include <takt/data.h>

#include "content/fixture.h"

static const uint8_t *pixels_of(takt_sim *sim, const char *path) {
    return (const uint8_t *)takt_image_get_pixels(sim, load(sim, path)).data;
}

static void assert_as_expected(takt_sim *sim, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "expected/%.8s.json", name);
    takt_bytes file = takt_files_read(sim, path), pixels = takt_image_get_pixels(sim, load(sim, name));
    takt_data *expected = takt_data_parse_json(file.data, file.size, path);
    int shift = strncmp(name + 6, "16", 2) == 0 ? 8 : 0;
    assert_int_equal(takt_data_count(expected), pixels.size);
    for (int32_t i = 0; i < takt_data_count(expected); i++) {
        int64_t wanted = takt_data_integer(takt_data_at(expected, i), -1) >> shift;
        bool hidden = takt_data_integer(takt_data_at(expected, i | 3), -1) == 0 && i % 4 != 3; // color under no alpha
        if (!hidden && wanted != (uint8_t)pixels.data[i]) fail_msg("%s differs at byte %d", name, i);
    }
    takt_data_destroy(expected);
}

TEST(every_image_of_pngsuite_has_its_expected_pixels) {
    takt_sim *sim = game_in(SHARED_DATA "/png");
    takt_file_list list = takt_files_list(sim, "");
    int checked = 0;
    for (int32_t i = 0; i < list.count; i++) {
        if (!strstr(list.names[i], ".png")) continue;
        assert_as_expected(sim, list.names[i]);
        checked++;
    }
    assert_int_equal(checked, 161);
    end_game(sim);
}

TEST(an_image_reports_its_id_size_and_uvs) {
    tk_text png = gradient_png(5, 3);
    takt_sim *sim = GAME({"C#/a:b.png", png.items, (size_t)png.count});
    takt_asset image = load(sim, "./C#/a:b.png");
    takt_image_info info = takt_image_get_info(sim, image);
    assert_true(info.id.id == image.id && info.page.id == image.id && load(sim, "C#/a:b.png").id == image.id);
    assert_string_equal(takt_asset_path(sim, image), "C#/a:b.png");
    assert_int_equal(takt_asset_get_kind(sim, image), TAKT_ASSET_IMAGE);
    assert_vec2(info.size, 5, 3);
    assert_vec2(info.uv_min, 0, 0);
    assert_vec2(info.uv_max, 1, 1);
    assert_memory_equal(&pixels_of(sim, "C#/a:b.png")[56], "\4\2\0\xFF", 4);
    end_game(sim);
    tk_array_free(NULL, &png);
}

TEST(an_id_does_not_depend_on_the_order_of_loading) {
    tk_text png = gradient_png(1, 1);
    takt_memory_file files[] = {{"a.png", png.items, (size_t)png.count}, {"b.png", png.items, (size_t)png.count}};
    takt_sim *first = game_of(files, 2), *second = game_of(files, 2);
    assert_true(load(first, "a.png").id != load(second, "b.png").id);
    assert_int_equal(load(first, "b.png").id, load(second, "b.png").id);
    end_game(first);
    end_game(second);
    tk_array_free(NULL, &png);
}

TEST(loading_leaves_the_state_alone_and_is_allowed_while_drawing) {
    tk_text png = gradient_png(4, 4);
    takt_sim *sim = GAME({"a.png", png.items, (size_t)png.count});
    assert_ok(takt_sim_tick(sim, NULL));
    uint64_t hash = takt_sim_hash(sim);
    assert_ok(takt_sim_begin_frame(sim, 1));
    load(sim, "a.png:2x2#3");
    takt_sim_end_frame(sim);
    assert_int_equal(takt_sim_hash(sim), hash);
    end_game(sim);
    tk_array_free(NULL, &png);
}

TEST(baseline_and_progressive_jpegs_decode) {
    takt_sim *sim = game_in(TAKT_SOURCE_DIR "/tests/content/fixtures");
    const char *names[] = {"halves.jpg", "halves-progressive.jpg"};
    for (int i = 0; i < 2; i++) {
        size_t width = (size_t)takt_image_get_info(sim, load(sim, names[i])).size.x;
        const uint8_t *left = pixels_of(sim, names[i]), *right = left + (width - 1) * 4;
        assert_true(left[0] > 245 && left[2] < 10 && left[3] == 255);
        assert_true(right[0] < 10 && right[2] > 245);
    }
    end_game(sim);
}

static void assert_broken(const char *bytes, size_t size, const char *cause) {
    takt_sim *sim = GAME({"a.png", bytes, size});
    assert_error(takt_image_load(sim, "a.png"), cause);
    assert_error(takt_image_load(sim, "a.png"), "a.png: ");
    end_game(sim);
}

TEST(an_image_that_is_cut_short_anywhere_is_refused) {
    takt_sim *sim = game_in(TAKT_SOURCE_DIR "/tests/content/fixtures");
    takt_bytes jpeg = takt_files_read(sim, "halves.jpg");
    tk_text png = gradient_png(4, 4);
    for (size_t size = 8; size < (size_t)png.count; size++) assert_broken(png.items, size, "cut short");
    for (size_t size = 3; size < jpeg.size; size++) assert_broken(jpeg.data, size, "cut short");
    tk_array_free(NULL, &png);
    end_game(sim);
}

TEST(a_damaged_or_foreign_file_is_refused_with_the_cause) {
    tk_text png = gradient_png(4, 4);
    png.items[png.count - 24] ^= 1;
    assert_broken(png.items, (size_t)png.count, "a checksum is wrong");
    static const char apple[] = "\x89PNG\r\n\x1A\n\0\0\0\4CgBI\x50\0\x20\2\x2B\xD5\xB3\x7F"; // swaps red and blue
    assert_broken(apple, sizeof apple - 1, "not standard PNG");
    assert_broken("GIF89a", 6, "not a PNG or JPEG");
    assert_broken("", 0, "empty");
    tk_array_free(NULL, &png);
}

TEST(a_huffman_table_of_too_many_codes_is_refused) {
    char jpeg[600] = "\xFF\xD8\xFF\xC4\x02\x11\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xFF\xFF";
    assert_broken(jpeg, sizeof jpeg, "a segment is malformed");
}

TEST(an_image_past_the_size_limit_is_refused_before_it_is_decoded) {
    static const char jpeg[] = "\xFF\xD8\xFF\xC0\x00\x0B\x08\x30\x00\x30\x00\x01\x01\x11\x00\xFF\xD9";
    assert_broken(jpeg, sizeof jpeg, "12288 by 12288 pixels; the limits are");
}

TEST(an_image_made_in_code_loads_by_its_name) {
    takt_sim *sim = takt_sim_create(NULL);
    takt_asset made = takt_image_create(sim, "art/dot", 2, 1, "abcdefgh", 8);
    assert_int_equal(load(sim, "./art/dot").id, made.id);
    assert_memory_equal(pixels_of(sim, "art/dot"), "abcdefgh", 8);
    assert_vec2(takt_image_get_info(sim, load(sim, "art/dot:1x1#1")).uv_min, 0.5, 0);
    takt_sim_destroy(sim);
}

TEST(an_image_made_in_code_never_changes) {
    takt_sim *sim = GAME({"file.png", "1"});
    takt_asset made = takt_image_create(sim, "dot", 2, 1, "abcdefgh", 8);
    assert_int_equal(takt_image_create(sim, "dot", 2, 1, "abcdefgh", 8).id, made.id);
    assert_error(takt_image_create(sim, "dot", 2, 1, "abcdefgX", 8), "made before with other pixels");
    assert_error(takt_image_create(sim, "dot", 1, 2, "abcdefgh", 8), "made before with other pixels");
    assert_error(takt_image_create(sim, "file.png", 1, 1, "abcd", 4), "one of the game's files");
    end_game(sim);
}

TEST(bad_arguments_for_an_image_are_refused) {
    takt_sim *sim = takt_sim_create(NULL);
    assert_error(takt_image_create(sim, "dot", 2, 2, "abcd", 4), "are 16 bytes, but got 4");
    assert_error(takt_image_create(sim, "dot", 0, -1, "", 0), "at least 1 by 1");
    assert_error(takt_image_create(sim, "a#b", 1, 1, "abcd", 4), "cannot name an image");
    assert_error(takt_image_get_info(sim, (takt_asset){0}), "expected an image, but got no asset");
    assert_error(takt_image_get_info(sim, (takt_asset){7}), "names no asset");
    assert_error(takt_image_load(sim, NULL), "empty");
    assert_null(takt_asset_path(sim, (takt_asset){7}));
    takt_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_image_of_pngsuite_has_its_expected_pixels),
        cmocka_unit_test(an_image_reports_its_id_size_and_uvs),
        cmocka_unit_test(an_id_does_not_depend_on_the_order_of_loading),
        cmocka_unit_test(loading_leaves_the_state_alone_and_is_allowed_while_drawing),
        cmocka_unit_test(baseline_and_progressive_jpegs_decode),
        cmocka_unit_test(an_image_that_is_cut_short_anywhere_is_refused),
        cmocka_unit_test(a_damaged_or_foreign_file_is_refused_with_the_cause),
        cmocka_unit_test(a_huffman_table_of_too_many_codes_is_refused),
        cmocka_unit_test(an_image_past_the_size_limit_is_refused_before_it_is_decoded),
        cmocka_unit_test(an_image_made_in_code_loads_by_its_name),
        cmocka_unit_test(an_image_made_in_code_never_changes),
        cmocka_unit_test(bad_arguments_for_an_image_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
