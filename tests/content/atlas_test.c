#include "content/fixture.h"

#define FRAME "\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}"

static takt_image_info info_of(takt_sim *sim, const char *path) {
    return takt_image_get_info(sim, load(sim, path));
}

// The game has art/a.json, and art/a.png of 40 by 20 pixels.
static takt_sim *game_with_atlas(const char *json) {
    tk_text png = gradient_png(40, 20);
    takt_sim *sim = GAME({"art/a.png", png.items, (size_t)png.count}, {"art/a.json", json});
    tk_array_free(NULL, &png);
    return sim;
}

TEST(a_grid_counts_whole_cells_past_its_margin_and_spacing) {
    takt_sim *sim = game_with_atlas("");
    takt_asset grid = takt_atlas_grid(sim, load(sim, "art/a.png"),
                                      TAKT_DESC(takt_grid_desc, .cell_width = 8, .margin = 2, .spacing = 1));
    assert_string_equal(takt_asset_path(sim, grid), "art/a.png:8x8+2+1");
    assert_int_equal(takt_atlas_count(sim, grid), 8);
    takt_image_info cell = info_of(sim, "./art/a.png:8x8+2+1#5");
    assert_int_equal(cell.id.id, takt_atlas_region_at(sim, grid, 5).id);
    assert_int_equal(cell.page.id, load(sim, "art/a.png").id);
    assert_vec2(cell.size, 8, 8);
    assert_vec2(cell.uv_min, 11 / 40.0, 11 / 20.0);
    assert_vec2(cell.uv_max, 19 / 40.0, 19 / 20.0);
    assert_int_equal(load(sim, "art/a.png:8x8+0+0").id, load(sim, "art/a.png:8x8").id);
    end_game(sim);
}

TEST(a_bad_grid_is_refused) {
    takt_sim *sim = game_with_atlas("");
    assert_error(takt_asset_load(sim, "art/a.png:0x0"), "at least 1 pixel");
    assert_error(takt_asset_load(sim, "art/a.png:8x21"), "no cell fits in the image, which is 40 by 20");
    assert_error(takt_asset_load(sim, "art/a.png:20x20#2"), "has no region 2; its regions are 0 to 1");
    takt_asset cell = load(sim, "art/a.png:8x8#0");
    assert_error(takt_atlas_grid(sim, cell, TAKT_DESC(takt_grid_desc, .cell_width = 2)), "a whole image is needed");
    assert_error(takt_atlas_grid(sim, load(sim, "art/a.png"),
                                 TAKT_DESC(takt_grid_desc, .cell_width = INT32_MAX, .spacing = INT32_MAX)),
                 "no cell fits");
    end_game(sim);
}

TEST(aseprite_frames_in_a_table_keep_their_order_durations_and_tags) {
    takt_sim *sim = game_in(SHARED_DATA "/aseprite");
    takt_asset atlas = load(sim, "deliveryman/16x16Deliveryman.json");
    assert_int_equal(takt_atlas_count(sim, atlas), 6);
    takt_image_info second = info_of(sim, "deliveryman/16x16Deliveryman.json#1");
    assert_string_equal(second.name, "16x16Deliveryman 1.aseprite");
    assert_int_equal(second.id.id, takt_atlas_region(sim, atlas, second.name).id);
    assert_float_equal(second.duration, 0.05, 1e-6);
    assert_vec2(second.uv_min, 16 / 96.0, 0);
    takt_atlas_tag walk = takt_atlas_get_tag(sim, atlas, "walk");
    assert_int_equal(walk.frame_count, 4);
    assert_int_equal(walk.frames[0].id, takt_atlas_region_at(sim, atlas, 2).id);
    end_game(sim);
}

TEST(aseprite_frames_in_an_array_keep_tags_that_share_a_name) {
    takt_sim *sim = game_in(SHARED_DATA "/aseprite");
    takt_asset atlas = load(sim, "flixel-player/player.json");
    assert_int_equal(takt_atlas_count(sim, atlas), 24);
    assert_int_equal(takt_atlas_tag_count(sim, atlas), 18);
    assert_int_equal(info_of(sim, "flixel-player/player.json#jump:1").index, 1);
    int falls = 0, looped_twice = 0;
    for (int32_t i = 0; i < 18; i++) {
        falls += strcmp(takt_atlas_get_tag_at(sim, atlas, i).name, "fall") == 0;
        looped_twice += takt_atlas_get_tag_at(sim, atlas, i).loops == 2;
    }
    assert_int_equal(falls, 2);
    assert_true(looped_twice > 0);
    end_game(sim);
}

// The alpha at a point of the untrimmed, upright picture.
static int alpha_at(takt_sim *sim, takt_image_info region, int x, int y) {
    takt_vec2 page = takt_image_get_info(sim, region.page).size;
    x -= (int)region.trim_offset.x;
    y -= (int)region.trim_offset.y;
    if (x < 0 || y < 0 || x >= (int)region.trim_size.x || y >= (int)region.trim_size.y) return 0;
    int column = (int)(region.uv_min.x * page.x + 0.5F) + (region.rotated ? (int)region.trim_size.y - 1 - y : x);
    int row = (int)(region.uv_min.y * page.y + 0.5F) + (region.rotated ? x : y);
    return (uint8_t)takt_image_get_pixels(sim, region.page).data[(row * (int)page.x + column) * 4 + 3];
}

TEST(a_trimmed_and_rotated_frame_has_the_picture_of_its_plain_twin) {
    takt_sim *sim = game_in(SHARED_DATA "/aseprite/texturepacker");
    takt_image_info packed = info_of(sim, "building1@2x.json#star4.png"), plain = info_of(sim, "building1-0.json#3");
    assert_true(packed.rotated);
    assert_vec2(packed.size, 64, 64);
    assert_vec2(packed.uv_max, (193 + 50) / 249.0, (174 + 56) / 231.0);
    for (int i = 0; i < 64 * 64; i++)
        assert_int_equal(alpha_at(sim, packed, i % 64, i / 64), alpha_at(sim, plain, i % 64, i / 64));
    end_game(sim);
}

TEST(either_file_of_a_multipack_gives_all_its_pages_and_animations) {
    takt_sim *sim = game_in(SHARED_DATA "/aseprite/texturepacker");
    assert_int_equal(takt_atlas_count(sim, load(sim, "building1-0.json")), 5);
    assert_int_equal(info_of(sim, "building1-0.json#goldmine_10_5.png").page.id, load(sim, "building1-1.png").id);
    takt_atlas_tag star = takt_atlas_get_tag(sim, load(sim, "building1-1.json"), "star");
    assert_int_equal(star.frame_count, 4);
    assert_int_equal(takt_image_get_info(sim, star.frames[3]).page.id, load(sim, "building1-0.png").id);
    end_game(sim);
}

TEST(pages_listed_as_textures_and_pivots_are_read) {
    takt_sim *sim =
        game_with_atlas("{\"textures\": [{\"image\": \"a.png\", \"frames\": [{\"filename\": \"a/../b#c\", " FRAME
                        ", \"pivot\": {\"x\": 0, \"y\": 1}}]}]}");
    assert_vec2(info_of(sim, "art/a.json#a/../b#c").pivot, 0, 1);
    end_game(sim);
}

TEST(frames_without_a_name_of_their_own_go_by_their_index) {
    takt_sim *sim = game_with_atlas("{\"frames\": [{\"filename\": \"1\", " FRAME "}, {\"filename\": \"1\", " FRAME
                                    "}, {" FRAME "}]}");
    takt_asset atlas = load(sim, "art/a.json");
    for (int32_t i = 0; i < 3; i++)
        assert_int_equal(info_of(sim, takt_asset_path(sim, takt_atlas_region_at(sim, atlas, i))).index, i);
    end_game(sim);
}

TEST(an_image_named_by_the_artists_own_path_is_found_next_to_the_atlas) {
    takt_sim *sim =
        game_with_atlas("{\"frames\": [{" FRAME "}], \"meta\": {\"image\": \"C:\\\\Users\\\\me\\\\a.png\"}}");
    assert_int_equal(info_of(sim, "art/a.json#0").page.id, load(sim, "art/a.png").id);
    end_game(sim);
}

TEST(a_wrong_region_or_tag_gets_a_suggestion) {
    takt_sim *sim = game_with_atlas("{\"frames\": {\"walk_0\": {" FRAME "}}, \"meta\": {\"frameTags\": "
                                    "[{\"name\": \"walk\", \"from\": 0, \"to\": 0, \"direction\": \"pingpong\"}]}}");
    takt_asset atlas = load(sim, "art/a.json");
    assert_int_equal(takt_atlas_get_tag(sim, atlas, "walk").direction, TAKT_TAG_PINGPONG);
    assert_error(takt_asset_load(sim, "art/a.json#wlak_0"), "did you mean \"walk_0\"?");
    assert_error(takt_atlas_get_tag(sim, atlas, "wakl"), "did you mean \"walk\"?");
    assert_error(takt_image_load(sim, "art/a.json"), "name one of its regions, as in \"art/a.json#walk_0\"");
    assert_error(takt_atlas_load(sim, "art/a.png"), "is an image, not an atlas");
    end_game(sim);
}

TEST(a_broken_atlas_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"{\n\"frames\": [,]}", "art/a.json:2: invalid JSON"},
        {"{\"frames\": [{" FRAME ", \"rotated\": \"true\"}]}", "\"rotated\" must be a boolean, not a string"},
        {"{\"frames\": [{" FRAME ", \"duration\": \"50\"}]}", "\"duration\" must be a number"},
        {"{\"frames\": [{" FRAME ", \"pivot\": [0, 1]}]}", "\"pivot\" must be a table"},
        {"{\"frames\": [{" FRAME "}], \"meta\": {\"frameTags\": [{\"direction\": \"back\"}]}}", "must be forward"},
        {"{\"frames\": [{" FRAME "}], \"meta\": {\"image\": \"A.png\"}}", "letter case must match"},
        {"{\"levels\": []}", "art/a.json:1: there are no \"frames\""},
        {"{\"frames\": [\n{}]}", "art/a.json:2: a frame needs"},
        {"{\"frames\": [{\"frame\": {\"x\": 1e99, \"y\": 0, \"w\": 1, \"h\": 1}}]}", "whole pixels"},
        {"{\"frames\": [{\"rotated\": true, \"frame\": {\"x\": 0, \"y\": 0, \"w\": 30, \"h\": 1}}]}", "lies outside"},
        {"{\"frames\": [{" FRAME "}], \"meta\": {\n\n\"image\": \"b.png\"}}",
         "a.json:3: the game has no file \"art/b.png\""},
        {"{\"frames\": [{" FRAME "}], \"meta\": {\"image\": \"../../b.png\"}}", "not in the game's folder"},
        {"{\"frames\": [{" FRAME "}], \"meta\": {\"related_multi_packs\": [\"b.json\"]}}", "no file \"art/b.json\""},
        {"{\"frames\": [{" FRAME "}], \"meta\": {\"frameTags\": [{\"name\": \"t\", \"from\": 0, \"to\": 1}]}}",
         "ends at frame 1"},
        {"{\"frames\": [{" FRAME "}], \"animations\": {\"run\": [\"x\"]}}", "\"run\" uses \"x\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        takt_sim *sim = game_with_atlas(cases[i][0]);
        assert_error(takt_atlas_load(sim, "art/a.json"), cases[i][1]);
        assert_error(takt_image_load(sim, "art/a.json#0"), cases[i][1]);
        end_game(sim);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_counts_whole_cells_past_its_margin_and_spacing),
        cmocka_unit_test(a_bad_grid_is_refused),
        cmocka_unit_test(aseprite_frames_in_a_table_keep_their_order_durations_and_tags),
        cmocka_unit_test(aseprite_frames_in_an_array_keep_tags_that_share_a_name),
        cmocka_unit_test(a_trimmed_and_rotated_frame_has_the_picture_of_its_plain_twin),
        cmocka_unit_test(either_file_of_a_multipack_gives_all_its_pages_and_animations),
        cmocka_unit_test(pages_listed_as_textures_and_pivots_are_read),
        cmocka_unit_test(frames_without_a_name_of_their_own_go_by_their_index),
        cmocka_unit_test(an_image_named_by_the_artists_own_path_is_found_next_to_the_atlas),
        cmocka_unit_test(a_wrong_region_or_tag_gets_a_suggestion),
        cmocka_unit_test(a_broken_atlas_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
