#include "support/sim.h"

#define SCORE_FIELDS(F) F(int32_t, value)
TAKT_COMPONENT(score, SCORE_FIELDS)
TAKT_TAG(marked)

SIM_TEST(a_stale_id_never_reaches_the_entity_that_took_its_slot) {
    TAKT_REGISTER(sim, score);
    takt_entity old = takt_entity_create_2d(sim, 1, 2);
    assert_ok(takt_entity_destroy(sim, old));
    run_ticks(sim, 1);
    takt_entity heir = takt_entity_create_2d(sim, 5, 6);
    assert_int_equal((uint32_t)heir.id, (uint32_t)old.id);
    assert_ok(TAKT_ADD(sim, heir, score, 7));
    uint64_t before = takt_sim_hash(sim);

    assert_false(takt_entity_alive(sim, old));
    assert_none(TAKT_GET(sim, old, score), "stale");
    assert_none(TAKT_EDIT(sim, old, score), "stale");
    assert_refused(TAKT_ADD(sim, old, score, 1), "stale");
    assert_refused(TAKT_SET(sim, old, score, &(score){1}), "stale");
    assert_refused(TAKT_REMOVE(sim, old, score), "stale");
    assert_refused(takt_entity_destroy(sim, old), "stale");
    assert_refused(takt_entity_set_name(sim, old, "ghost"), "stale");
    assert_refused(takt_entity_set_parent(sim, heir, old), "the parent");
    assert_refused(takt_entity_set_owner(sim, old, takt_owner_project(sim)), "stale");
    assert_refused(takt_translate(sim, old, 1, 1, 0), "stale");
    assert_int_equal(takt_error_code(), TAKT_ERROR_STALE);
    assert_int_equal(takt_sim_hash(sim), before);
}

SIM_TEST(null_and_made_up_ids_are_refused) {
    takt_component id = TAKT_REGISTER(sim, score);
    takt_entity real = takt_entity_create(sim), dead = takt_entity_create(sim);
    takt_entity_destroy(sim, dead);
    run_ticks(sim, 1);
    takt_entity of_free_slot = {dead.id + (UINT64_C(1) << 32)};
    assert_refused(takt_add(sim, (takt_entity){0}, id, &(score){1}), "null");
    assert_refused(takt_add(sim, (takt_entity){UINT64_MAX}, id, &(score){1}), "does not belong");
    assert_refused(takt_add(sim, of_free_slot, id, &(score){1}), "does not belong");
    assert_refused(takt_entity_destroy(sim, of_free_slot), "does not belong");
    assert_refused(takt_add(sim, real, (takt_component){999}, &(score){1}), "not registered");
    assert_none(takt_get(sim, real, (takt_component){0}), "not registered");
}

SIM_TEST(a_destroyed_entity_is_dead_at_once_and_readable_until_the_tick_ends) {
    TAKT_REGISTER(sim, score);
    takt_entity entity = named_entity(sim, "target");
    assert_ok(TAKT_ADD(sim, entity, score, 3));
    assert_ok(takt_entity_destroy(sim, entity));
    assert_ok(takt_entity_destroy(sim, entity));
    assert_false(takt_entity_alive(sim, entity));
    assert_int_equal(takt_entity_count(sim), 0);
    assert_false(takt_entity_find(sim, "target").id);
    assert_int_equal(takt_query_entities(sim, TAKT_QUERY(.with = {"score"}), NULL, 0), 0);
    assert_int_equal(TAKT_GET(sim, entity, score)->value, 3);
    run_ticks(sim, 1);
    assert_int_equal(takt_component_population(sim, TAKT_ID(sim, score)), 0);
}

SIM_TEST(components_need_no_others_and_tags_need_no_data) {
    TAKT_REGISTER(sim, score);
    TAKT_REGISTER(sim, marked);
    takt_entity entity = takt_entity_create(sim);
    assert_ok(TAKT_ADD_DEFAULT(sim, entity, marked));
    assert_true(TAKT_HAS(sim, entity, marked));
    assert_false(TAKT_HAS(sim, entity, score));
    assert_refused(TAKT_ADD_DEFAULT(sim, entity, marked), "already");
    assert_refused(TAKT_SET(sim, entity, score, &(score){1}), "add it first");
    assert_ok(TAKT_REMOVE(sim, entity, marked));
    assert_ok(TAKT_REMOVE(sim, entity, marked));
    assert_false(TAKT_HAS(sim, entity, marked));
}

SIM_TEST(a_local_copy_changes_nothing_until_it_is_set) {
    TAKT_REGISTER(sim, score);
    takt_entity entity = takt_entity_create(sim);
    assert_ok(TAKT_ADD(sim, entity, score, 1));
    score copy = *TAKT_GET(sim, entity, score);
    copy.value = 2;
    assert_int_equal(TAKT_GET(sim, entity, score)->value, 1);
    assert_ok(TAKT_SET(sim, entity, score, &copy));
    assert_int_equal(TAKT_GET(sim, entity, score)->value, 2);
}

SIM_TEST(a_component_can_be_copied_from_its_own_table_while_that_grows) {
    takt_component id = TAKT_REGISTER(sim, score);
    takt_entity last = takt_entity_create(sim);
    assert_ok(TAKT_ADD(sim, last, score, 41));
    for (int i = 0; i < 3000; i++) {
        takt_entity next = takt_entity_create(sim);
        assert_ok(takt_add(sim, next, id, takt_get(sim, last, id)));
        last = next;
    }
    assert_int_equal(TAKT_GET(sim, last, score)->value, 41);
}

SIM_TEST(entities_are_listed_and_found_by_name) {
    takt_entity first = named_entity(sim, "door"), gone = takt_entity_create(sim), third = named_entity(sim, "clé");
    takt_entity_destroy(sim, gone);
    takt_entity listed[4];
    assert_int_equal(takt_entity_list(sim, listed, 4), 2);
    assert_true(listed[0].id == first.id && listed[1].id == third.id);
    assert_int_equal(takt_entity_find(sim, "clé").id, third.id);
    assert_ok(takt_entity_set_name(sim, third, NULL));
    assert_false(takt_entity_find(sim, "clé").id);
    assert_false(takt_entity_find(sim, NULL).id);
    assert_string_equal(takt_entity_name(sim, first), "door");
}

SIM_TEST(a_parent_cannot_be_its_own_descendant) {
    takt_entity top = takt_entity_create(sim), middle = takt_entity_create(sim), low = takt_entity_create(sim);
    assert_ok(takt_entity_set_parent(sim, middle, top));
    assert_ok(takt_entity_set_parent(sim, low, middle));
    assert_refused(takt_entity_set_parent(sim, top, low), "descendant");
    assert_refused(takt_entity_set_parent(sim, low, low), "itself");
    assert_false(takt_entity_parent(sim, top).id);
    assert_int_equal(takt_entity_parent(sim, low).id, middle.id);
}

SIM_TEST(children_keep_their_order_and_die_with_their_parent) {
    takt_entity parent = takt_entity_create(sim), made[4], listed[4];
    for (int i = 0; i < 4; i++) assert_ok(takt_entity_set_parent(sim, made[i] = takt_entity_create(sim), parent));
    takt_entity_destroy(sim, made[1]);
    assert_ok(takt_entity_set_parent(sim, made[2], (takt_entity){0}));
    run_ticks(sim, 1);
    assert_int_equal(takt_entity_children(sim, parent, listed, 4), 2);
    assert_true(listed[0].id == made[0].id && listed[1].id == made[3].id);
    takt_entity_destroy(sim, parent);
    assert_int_equal(takt_entity_list(sim, listed, 4), 1);
    assert_int_equal(listed[0].id, made[2].id);
}

SIM_TEST(a_very_deep_chain_is_placed_and_destroyed) {
    takt_entity root = takt_entity_create_2d(sim, 1, 0), last = root;
    for (int i = 1; i < 100000; i++) {
        takt_entity child = takt_entity_create_2d(sim, 1, 0);
        assert_ok(takt_entity_set_parent(sim, child, last));
        last = child;
    }
    assert_true(takt_world_position(sim, last).x == 100000);
    run_ticks(sim, 1);
    assert_true(takt_world_position(sim, last).x == 100000);
    takt_entity_destroy(sim, root);
    run_ticks(sim, 1);
    assert_int_equal(takt_entity_count(sim), 0);
}

SIM_TEST(nothing_changes_while_a_frame_is_drawn) {
    TAKT_REGISTER(sim, score);
    takt_entity has = takt_entity_create_2d(sim, 0, 0), lacks = takt_entity_create(sim);
    assert_ok(TAKT_ADD(sim, has, score, 1));
    uint64_t before = takt_sim_hash(sim);
    assert_ok(takt_sim_begin_frame(sim, 1));
    assert_none(takt_entity_create(sim).id, "while it is drawn");
    assert_none(TAKT_EDIT(sim, has, score), "while it is drawn");
    assert_refused(TAKT_ADD(sim, lacks, score, 1), "while it is drawn");
    assert_refused(TAKT_REMOVE(sim, has, score), "while it is drawn");
    assert_refused(takt_entity_destroy(sim, has), "while it is drawn");
    assert_refused(takt_translate(sim, has, 1, 0, 0), "while it is drawn");
    assert_refused(takt_set_time_scale(sim, 2), "while it is drawn");
    takt_random(sim);
    takt_sim_end_frame(sim);
    assert_int_equal(takt_sim_hash(sim), before);
}

TEST(runaway_creation_ends_the_game_with_a_message) {
    takt_sim *sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .memory_limit_mb = 2));
    while (takt_entity_create_2d(sim, 0, 0).id) continue;
    assert_refused(takt_sim_tick(sim, NULL), "ran out of memory");
    takt_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(a_stale_id_never_reaches_the_entity_that_took_its_slot),
        sim_test(null_and_made_up_ids_are_refused),
        sim_test(a_destroyed_entity_is_dead_at_once_and_readable_until_the_tick_ends),
        sim_test(components_need_no_others_and_tags_need_no_data),
        sim_test(a_local_copy_changes_nothing_until_it_is_set),
        sim_test(a_component_can_be_copied_from_its_own_table_while_that_grows),
        sim_test(entities_are_listed_and_found_by_name),
        sim_test(a_parent_cannot_be_its_own_descendant),
        sim_test(children_keep_their_order_and_die_with_their_parent),
        sim_test(a_very_deep_chain_is_placed_and_destroyed),
        sim_test(nothing_changes_while_a_frame_is_drawn),
        cmocka_unit_test(runaway_creation_ends_the_game_with_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
