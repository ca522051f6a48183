#include <stdio.h>
#include <stdlib.h>

#include "modules/scene_fixture.h"

TEST(a_file_has_sorted_keys_short_numbers_and_no_defaults) {
    takt_sim *sim = open_game(true);
    takt_entity hero = named_entity(sim, "hero"), pet = named_entity(sim, "pet");
    assert_ok(takt_entity_set_parent(sim, pet, hero));
    assert_ok(TAKT_ADD_DEFAULT(sim, hero, everything));
    everything *value = TAKT_EDIT(sim, hero, everything);
    value->flat = (takt_vec2){0.1f, 1e20f};
    value->feeling = 1;
    value->tint = takt_color_parse("#6ee7cc");
    value->image = takt_asset_load(sim, "dot.png");
    value->other = pet;
    value->share = 7;
    assert_string_equal(encode(sim), "{\n  \"takt_scene\": 1,\n  \"entities\": [\n    {\n"
                                     "      \"id\": \"hero\",\n      \"name\": \"hero\",\n"
                                     "      \"components\": {\n        \"everything\": {\n"
                                     "          \"feeling\": \"angry\",\n          \"flat\": [0.1, 1e20],\n"
                                     "          \"image\": \"dot.png\",\n          \"other\": \"pet\",\n"
                                     "          \"share\": 1,\n          \"tint\": \"#6ee7cc\"\n"
                                     "        }\n      }\n    },\n    {\n"
                                     "      \"id\": \"pet\",\n      \"name\": \"pet\",\n      \"parent\": \"hero\"\n"
                                     "    }\n  ]\n}\n");
    close_game(sim);
}

TEST(removing_an_entity_leaves_the_text_of_the_others) {
    takt_sim *sim = open_game(true);
    takt_entity first = takt_entity_create_2d(sim, 1, 1);
    for (int i = 2; i < 6; i++) takt_entity_create_2d(sim, (float)i, 0);
    char *before = strdup(encode(sim));
    assert_ok(takt_entity_destroy(sim, first));
    assert_contains(before, strstr(encode(sim), "\"id\""));
    free(before);
    close_game(sim);
}

TEST(a_pinned_id_outlasts_a_change) {
    takt_sim *sim = open_game(true);
    takt_entity hero = named_entity(sim, "hero");
    assert_non_null(takt_scene_file_encode(sim, TAKT_DESC(takt_scene_write_desc, .pin_ids = true)).data);
    assert_ok(takt_entity_set_name(sim, hero, "villain"));
    assert_contains(encode(sim), "\"id\": \"hero\"");
    close_game(sim);
}

TEST(unknown_components_and_fields_survive_with_a_warning) {
    takt_sim *sim = open_game(true);
    assert_ok(decode(sim, SCENE("{'id': 'a', 'components': {'sprit': {'x': [1, {}]},\n"
                                "'everything': {'items': [{'weight': 2.5}], 'best': {'age': 3}}}}")));
    assert_contains(takt_scene_file_warnings(sim),
                    "\"sprit\", so it is only kept for saving; did you mean \"sprite\"?");
    assert_contains(takt_scene_file_warnings(sim), "scene text:2: the game has no item field \"weight\"");
    assert_string_equal(takt_sim_take_message(sim).topic, "warning");
    const char *text = encode(sim);
    assert_contains(text, "\"weight\": 2.5");
    assert_contains(text, "\"age\": 3");
    assert_contains(text, "\"sprit\": {\n          \"x\": [\n");
    close_game(reopen(text, true));
    close_game(sim);
}

TEST(a_subtree_loses_references_that_leave_it_with_a_warning) {
    takt_sim *sim = open_game(true);
    takt_entity inside = named_entity(sim, "inside");
    assert_ok(TAKT_ADD(sim, inside, chaser, named_entity(sim, "outside")));
    assert_null(strstr(takt_scene_file_encode(sim, TAKT_DESC(takt_scene_write_desc, .root = inside)).data, "outside"));
    assert_contains(takt_scene_file_warnings(sim), "components.chaser.target refers to an entity that is not written");
    close_game(sim);
}

#define WITH(components) SCENE("{'id': 'a'},\n{'id': 'b', 'components': {" components "}}")

TEST(a_bad_file_is_refused_with_its_line_and_makes_nothing) {
    static const char *const cases[][2] = {
        {"{'takt_scene': 2, 'new': 1}", ":1: takt_scene is 2, but this Takt reads scene files up to version 1; use a"},
        {"[]", "this is not a scene file"},
        {"{'takt_scene': 1, 'entities': [\n{'id': 'a'", "cut short"},
        {SCENE("{'id': 'a',\n'id': 'b'}"), ":2: an object has this key twice"},
        {SCENE("{'id': 'a'},\n{'id': 'a'}"), ":2: two entities have the id \"a\""},
        {SCENE("{'name': 'a'}"), "needs an \"id\""},
        {SCENE("{'id': 'a', 'componets': {}}"), "did you mean \"components\"?"},
        {SCENE("{'id': 'a', 'parent': 'b'}, {'id': 'b', 'parent': 'a'}"), "form a circle"},
        {SCENE("{'id': 'a', 'prefab': 'gone.json'}"), "gone.json"},
        {SCENE("{'id': 'a', 'enabled': {'chaser': false}}"), "enabled.chaser is not a behavior of this entity"},
        {WITH("'chaser': {'target': 'c'}"), ":2: entity \"b\": components.chaser.target: no entity has the id \"c\""},
        {WITH("'everything': {'share': 2}"), "components.everything.share is 2, outside its range of 0 to 1"},
        {WITH("'everything': {'items': [{'count': 1.5}]}"), "items[0].count must be a whole number"},
        {WITH("'everything': {'feeling': 'sad'}"), "must be one of \"calm\", \"angry\", not \"sad\""},
        {WITH("'everything': {'single': 1e39}"), "too large for a float"},
        {WITH("'sprite': {'image': 'none.png'}"), ":2: entity \"b\": components.sprite.image: "},
        {WITH("'transform2d': {'position': [1, 'nan']}"), "position[1] must be a number"},
        {WITH("'scene_origin': {}"), "Takt's own"},
    };
    takt_sim *sim = open_game(true);
    uint64_t before = takt_sim_hash(sim);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(decode(sim, cases[i][0]), cases[i][1]);
        assert_int_equal(takt_sim_hash(sim), before);
    }
    close_game(sim);
}

TEST(a_bom_crlf_and_whole_numbers_with_a_point_are_read) {
    takt_sim *sim = open_game(true);
    assert_ok(decode(sim, "\xEF\xBB\xBF" SCENE("\r\n{'id': 'a',\r\n'name': 'é'}") "\r\n"));
    assert_true(takt_entity_find(sim, "é").id);
    assert_ok(decode(sim, "{'takt_scene': 1.0, 'entities': [{'id': 'a', 'components': {'shape': {'layer': 2.0}}}]}"));
    close_game(sim);
}

TEST(a_save_that_fails_leaves_the_old_file) {
    const char *path = TAKT_BINARY_DIR "/scene é.json";
    takt_sim *sim = open_game(true);
    takt_entity entity = takt_entity_create_2d(sim, 1, 2);
    assert_ok(takt_scene_file_save(sim, path, NULL));
    TAKT_EDIT(sim, entity, takt_transform2d)->rotation = __builtin_inff();
    assert_refused(takt_scene_file_save(sim, path, NULL), "transform2d.rotation is NaN or infinite");
    char text[512] = "";
    FILE *file = fopen(path, "rb");
    assert_true(file && fread(text, 1, sizeof text - 1, file));
    fclose(file);
    remove(path);
    assert_contains(text, "\"position\": [1, 2]");
    close_game(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_has_sorted_keys_short_numbers_and_no_defaults),
        cmocka_unit_test(removing_an_entity_leaves_the_text_of_the_others),
        cmocka_unit_test(a_pinned_id_outlasts_a_change),
        cmocka_unit_test(unknown_components_and_fields_survive_with_a_warning),
        cmocka_unit_test(a_subtree_loses_references_that_leave_it_with_a_warning),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line_and_makes_nothing),
        cmocka_unit_test(a_bom_crlf_and_whole_numbers_with_a_point_are_read),
        cmocka_unit_test(a_save_that_fails_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, forget_files);
}
