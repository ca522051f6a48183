#include <stdlib.h>

#include "content/fixture.h"

TEST(every_spelling_of_a_path_reads_the_same_bytes) {
    takt_sim *sim = GAME({"data/niveau é 1.bin", "a\0b", 3});
    takt_bytes file = takt_files_read(sim, "data/niveau é 1.bin");
    assert_int_equal(file.size, 3);
    assert_memory_equal(file.data, "a\0b", 4);
    assert_ptr_equal(takt_files_read(sim, "./data//niveau é 1.bin").data, file.data);
    assert_ptr_equal(takt_files_read(sim, "x/y/../../data\\niveau é 1.bin").data, file.data);
    assert_int_equal(takt_error_code(), TAKT_OK);
    end_game(sim);
}

TEST(an_empty_file_reads_as_no_bytes) {
    takt_sim *sim = GAME({"empty.txt", ""});
    assert_string_equal(takt_files_read(sim, "empty.txt").data, "");
    end_game(sim);
}

TEST(paths_cannot_leave_the_game) {
    takt_sim *sim = GAME({"a/b.txt", "b"});
    assert_error(takt_files_read(sim, "../b.txt"), "outside the game's folder");
    assert_error(takt_files_read(sim, "a/..\\../a/b.txt"), "outside the game's folder");
    assert_error(takt_files_read(sim, "/a/b.txt"), "absolute");
    assert_error(takt_files_list(sim, "C:\\a"), "absolute");
    assert_false(takt_files_exists(sim, ".."));
    assert_int_equal(takt_error_code(), TAKT_OK);
    end_game(sim);
}

TEST(an_overlong_path_is_refused) {
    char path[2000] = {0};
    memset(path, 'a', sizeof path - 1);
    takt_sim *sim = GAME({"a", "a"});
    assert_error(takt_files_read(sim, path), "the limit is 1023 bytes");
    assert_error(takt_asset_load(sim, path), "the limit is 1023 bytes");
    end_game(sim);
}

TEST(a_listing_is_sorted_by_bytes_and_hides_dot_files) {
    takt_sim *sim = GAME({"b", "1"}, {"é", "1"}, {"a/x", "1"}, {".git/x", "1"}, {"Z", "1"}, {"a/y", "1"});
    takt_file_list list = takt_files_list(sim, ".");
    const char *wanted[] = {"Z", "a", "b", "é"};
    assert_int_equal(list.count, 4);
    for (int i = 0; i < 4; i++) assert_string_equal(list.names[i], wanted[i]);
    assert_int_equal(takt_files_list(sim, "a/").count, 2);
    assert_true(takt_files_is_folder(sim, "a") && !takt_files_is_folder(sim, "b"));
    end_game(sim);
}

TEST(a_name_in_the_wrong_case_is_an_error_that_names_the_file) {
    takt_sim *sim = GAME({"Art/Hero.png", "1"});
    assert_error(takt_files_read(sim, "art/hero.png"), "no file \"art/hero.png\", but has \"Art/Hero.png\"");
    assert_error(takt_image_load(sim, "Art/Hero.PNG"), "\"Art/Hero.png\"; letter case must match");
    assert_false(takt_files_exists(sim, "Art/hero.png"));
    assert_true(takt_files_exists(sim, "Art/Hero.png"));
    end_game(sim);
}

TEST(a_missing_file_suggests_a_near_name) {
    takt_sim *sim = GAME({"data/level.json", "1"});
    assert_error(takt_files_read(sim, "data/levle.json"), "no file \"data/levle.json\"; did you mean \"level.json\"?");
    assert_error(takt_files_list(sim, "dtaa"), "no folder \"dtaa\"; did you mean \"data\"?");
    assert_error(takt_files_read(sim, "data/level.json/x"), "no file");
    end_game(sim);
}

TEST(files_and_folders_are_not_mistaken_for_each_other) {
    takt_sim *sim = GAME({"a/b", "1"});
    assert_error(takt_files_read(sim, "a"), "\"a\" is a folder");
    assert_error(takt_files_read(sim, NULL), "is a folder");
    assert_error(takt_files_list(sim, "a/b"), "\"a/b\" is a file");
    end_game(sim);
}

TEST(a_game_without_content_has_no_files) {
    takt_sim *sim = takt_sim_create(NULL);
    takt_file_list list = takt_files_list(sim, NULL);
    assert_true(list.names && list.count == 0);
    assert_error(takt_files_read(sim, "a.txt"), "no file");
    takt_sim_destroy(sim);
}

static takt_result read_counter(void *data, const char *path, size_t limit, void **bytes, size_t *size) {
    if (strcmp(path, "locked") == 0) return takt_error_set(TAKT_ERROR_SYSTEM, "locked: permission denied");
    char *byte = *bytes = malloc(1);
    *byte = ++*(char *)data;
    *size = strcmp(path, "huge") == 0 ? limit + 1 : 1;
    return TAKT_OK;
}

static takt_result list_three(void *data, const char *folder, takt_file_visit visit, void *context) {
    (void)data, (void)folder;
    visit(context, "counter", false);
    visit(context, "huge", false);
    visit(context, "locked", false);
    return TAKT_OK;
}

TEST(a_file_that_changes_still_reads_as_it_first_did) {
    char counter = 0;
    takt_content *content =
        takt_content_create(TAKT_DESC(takt_content_desc, .data = &counter, .read = read_counter, .list = list_three));
    assert_int_equal(takt_content_read(content, "counter").data[0], 1);
    assert_int_equal(takt_content_read(content, "./counter").data[0], 1);
    takt_content_destroy(content);
}

TEST(a_file_that_is_too_large_or_unreadable_is_refused_with_the_cause) {
    char counter = 0;
    takt_content *content =
        takt_content_create(TAKT_DESC(takt_content_desc, .data = &counter, .read = read_counter, .list = list_three));
    assert_error(takt_content_read(content, "huge"), "huge: the file is too large; the limit is 256 MB");
    assert_error(takt_content_read(content, "locked"), "permission denied");
    takt_content_destroy(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_path_reads_the_same_bytes),
        cmocka_unit_test(an_empty_file_reads_as_no_bytes),
        cmocka_unit_test(paths_cannot_leave_the_game),
        cmocka_unit_test(an_overlong_path_is_refused),
        cmocka_unit_test(a_listing_is_sorted_by_bytes_and_hides_dot_files),
        cmocka_unit_test(a_name_in_the_wrong_case_is_an_error_that_names_the_file),
        cmocka_unit_test(a_missing_file_suggests_a_near_name),
        cmocka_unit_test(files_and_folders_are_not_mistaken_for_each_other),
        cmocka_unit_test(a_game_without_content_has_no_files),
        cmocka_unit_test(a_file_that_changes_still_reads_as_it_first_did),
        cmocka_unit_test(a_file_that_is_too_large_or_unreadable_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
