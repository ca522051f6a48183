#include "support/sim.h"

TAKT_ENUM(mood, "calm", "angry", "asleep")
#define ITEM_FIELDS(F) F(takt_string, name, .initial_text = "stick") F(int32_t, count, .initial = {1}, .max = 99)
TAKT_RECORD(item, ITEM_FIELDS)
TAKT_LIST_OF(items, item)
#define HERO_FIELDS(F)                                                                                                 \
    F(bool, brave, .initial = {1})                                                                                     \
    F(double, health, .initial = {80}, .min = 0, .max = 100)                                                           \
    F(int64_t, gold)                                                                                                   \
    F(takt_string, title, .initial_text = "squire")                                                                    \
    F(mood, mood, .initial_text = "angry")                                                                             \
    F(takt_vec2, home, .initial = {3, 4})                                                                              \
    F(takt_color, tint, .initial = {1, 0.5, 0, 1})                                                                     \
    F(takt_asset, portrait)                                                                                            \
    F(takt_entity, rival)                                                                                              \
    F(item, weapon)                                                                                                    \
    F(items, bag)
TAKT_COMPONENT(hero, HERO_FIELDS)

static takt_entity make_hero(takt_sim *sim) {
    TAKT_REGISTER(sim, hero);
    takt_entity entity = takt_entity_create(sim);
    assert_ok(TAKT_ADD_DEFAULT(sim, entity, hero));
    return entity;
}

SIM_TEST(every_type_of_property_starts_at_its_default) {
    takt_entity entity = make_hero(sim);
    const hero *h = TAKT_GET(sim, entity, hero);
    assert_true(h->brave && h->health == 80 && h->gold == 0 && h->mood == 1);
    assert_true(h->home.y == 4 && h->tint.g == 0.5F && !h->portrait.id && !h->rival.id);
    assert_string_equal(h->title.text, "squire");
    assert_string_equal(h->weapon.name.text, "stick");
    assert_int_equal(h->weapon.count, 1);
    assert_int_equal(h->bag.count, 0);
}

SIM_TEST(the_registry_describes_each_property) {
    takt_component id = TAKT_REGISTER(sim, hero);
    assert_int_equal(takt_component_count(sim), id.id);
    assert_int_equal(takt_component_find(sim, "hero").id, id.id);
    const takt_type *type = takt_component_type(sim, id);
    assert_int_equal(type->size, sizeof(hero));
    assert_string_equal(type->fields[1].name, "health");
    assert_true(type->fields[1].type->kind == TAKT_KIND_DOUBLE && type->fields[1].max == 100);
    assert_string_equal(type->fields[4].type->choices[2], "asleep");
    assert_int_equal(type->fields[10].offset, offsetof(hero, bag));
    assert_string_equal(type->fields[10].type->element->name, "item");
    assert_none(takt_component_find(sim, "heor").id, "did you mean \"hero\"");
}

SIM_TEST(adding_refuses_a_number_out_of_range_and_setting_clamps_it) {
    takt_entity entity = make_hero(sim), other = takt_entity_create(sim);
    assert_refused(TAKT_ADD(sim, other, hero, .health = 101), "health");
    assert_refused(TAKT_ADD(sim, other, hero, .mood = 3), "mood");
    assert_refused(TAKT_ADD(sim, other, hero, .weapon.count = 100), "count");
    assert_false(TAKT_HAS(sim, other, hero));
    hero copy = *TAKT_GET(sim, entity, hero);
    copy.health = -5;
    assert_ok(TAKT_SET(sim, entity, hero, &copy));
    assert_true(TAKT_GET(sim, entity, hero)->health == 0);
    assert_string_equal(TAKT_GET(sim, entity, hero)->title.text, "squire");
}

static void fill_bag(takt_sim *sim, hero *h) {
    char name[] = "gem a";
    for (int i = 0; i < 20; i++, name[4]++)
        assert_ok(takt_list_push(sim, &h->bag, TAKT_TYPE(item), &(item){takt_string_borrow(name), i}));
    assert_ok(takt_list_remove(sim, &h->bag, TAKT_TYPE(item), 0));
    assert_ok(takt_string_set(sim, &h->title, "knight of the long road"));
}

SIM_TEST(strings_and_lists_belong_to_their_component) {
    takt_entity first = make_hero(sim), second = takt_entity_create(sim);
    fill_bag(sim, TAKT_EDIT(sim, first, hero));
    assert_ok(takt_add(sim, second, TAKT_ID(sim, hero), TAKT_GET(sim, first, hero)));
    takt_entity_destroy(sim, first);
    run_ticks(sim, 1);
    takt_entity third = make_hero(sim);
    fill_bag(sim, TAKT_EDIT(sim, third, hero));
    hero *h = TAKT_EDIT(sim, second, hero);
    assert_int_equal(h->bag.count, 19);
    assert_string_equal(((item *)h->bag.items)[0].name.text, "gem b");
    assert_ok(takt_list_resize(sim, &h->bag, TAKT_TYPE(item), 20));
    assert_string_equal(((item *)h->bag.items)[19].name.text, "stick");
    assert_refused(takt_list_remove(sim, &h->bag, TAKT_TYPE(item), 20), "no index 20");
}

SIM_TEST(destroyed_components_give_all_their_memory_back) {
    size_t settled = 0;
    for (int round = 0; round < 10; round++) {
        takt_entity entity = make_hero(sim), keeper = make_hero(sim);
        assert_ok(takt_entity_set_name(sim, entity, "passer-by"));
        fill_bag(sim, TAKT_EDIT(sim, entity, hero));
        takt_entity_destroy(sim, entity);
        run_ticks(sim, 1);
        takt_entity_destroy(sim, keeper);
        run_ticks(sim, 1);
        if (round == 1) settled = takt_sim_memory(sim);
    }
    assert_int_equal(takt_sim_memory(sim), settled);
}

static takt_component register_with(takt_sim *sim, const char *name, takt_field first, takt_field second) {
    const takt_field fields[] = {first, second};
    return takt_component_register(sim, &(takt_type){name, TAKT_KIND_RECORD, .count = 2, .fields = fields});
}

SIM_TEST(a_wrong_description_is_refused_by_its_field) {
    const takt_field x = {"x", TAKT_TYPE(float)};
    assert_none(register_with(sim, "twice", x, x).id, "\"x\"");
    assert_none(register_with(sim, "untyped", x, (takt_field){"y"}).id, "\"y\"");
    assert_none(register_with(sim, "choice", x, (takt_field){"m", TAKT_TYPE(mood), .initial_text = "glad"}).id, "glad");
    assert_none(register_with(sim, "range", x, (takt_field){"y", x.type, {5}, .max = 1}).id, "\"y\"");
    assert_none(takt_component_register(sim, TAKT_TYPE(float)).id, "record");
    takt_component first = register_with(sim, "point", x, (takt_field){"y", x.type});
    assert_int_equal(register_with(sim, "point", x, (takt_field){"y", x.type}).id, first.id);
    assert_none(register_with(sim, "point", x, (takt_field){"z", x.type}).id, "registered already");
}

SIM_TEST(a_resource_is_one_typed_value) {
    TAKT_REGISTER_RESOURCE(sim, hero)->gold = 12;
    assert_int_equal(TAKT_REGISTER_RESOURCE(sim, hero)->gold, 12);
    assert_true(TAKT_RESOURCE(sim, hero)->health == 80);
    assert_int_equal(takt_resource_type(sim, "hero")->size, sizeof(hero));
    assert_none(takt_resource_get(sim, "heros"), "did you mean \"hero\"");
}

SIM_TEST(using_an_unregistered_component_ends_the_game_with_its_name) {
    assert_null(TAKT_GET(sim, takt_entity_create(sim), hero));
    assert_refused(takt_sim_tick(sim, NULL), "\"hero\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(every_type_of_property_starts_at_its_default),
        sim_test(the_registry_describes_each_property),
        sim_test(adding_refuses_a_number_out_of_range_and_setting_clamps_it),
        sim_test(strings_and_lists_belong_to_their_component),
        sim_test(destroyed_components_give_all_their_memory_back),
        sim_test(a_wrong_description_is_refused_by_its_field),
        sim_test(a_resource_is_one_typed_value),
        sim_test(using_an_unregistered_component_ends_the_game_with_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
