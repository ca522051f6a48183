#include "support/sim.h"

#define PAIR_FIELDS(F) F(float, x) F(float, y)
TAKT_COMPONENT(position, PAIR_FIELDS)
TAKT_COMPONENT(velocity, PAIR_FIELDS)
TAKT_TAG(pinned)

static void say_name(takt_iter *it) {
    takt_print(it->sim, "%s", takt_system_name(it->sim, it->system));
}

static takt_system add_talker(takt_sim *sim, const char *name) {
    return takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = name, .run = say_name));
}

static void drift(takt_iter *it) {
    position *p = TAKT_WRITE(it, position);
    const velocity *v = TAKT_READ(it, velocity);
    for (int32_t i = 0; i < it->count; i++) p[i].x += v[i].x * it->dt;
}

static takt_entity add_mover(takt_sim *sim) {
    TAKT_REGISTER(sim, position);
    TAKT_REGISTER(sim, velocity);
    TAKT_REGISTER(sim, pinned);
    takt_entity entity = takt_entity_create(sim);
    assert_ok(TAKT_ADD(sim, entity, position, 0, 0));
    assert_ok(TAKT_ADD(sim, entity, velocity, 60, 0));
    return entity;
}

SIM_TEST(systems_run_in_the_order_of_their_registration) {
    takt_system zebra = add_talker(sim, "zebra"), ant = add_talker(sim, "ant"), listed[8];
    add_talker(sim, "mole");
    run_ticks(sim, 1);
    assert_log(sim, "zebra; ant; mole");
    assert_ok(takt_system_set_enabled(sim, zebra, false));
    assert_ok(takt_system_remove(sim, ant));
    run_ticks(sim, 1);
    assert_ok(takt_system_set_enabled(sim, takt_system_find(sim, "zebra"), true));
    run_ticks(sim, 1);
    assert_log(sim, "mole; zebra; mole");
    int32_t count = takt_system_list(sim, listed, 8);
    assert_string_equal(takt_system_name(sim, listed[count - 1]), "mole");
    assert_false(takt_system_find(sim, "ant").id);
    assert_refused(takt_system_remove(sim, ant), "removed");
    assert_none(add_talker(sim, "mole").id, "already");
}

SIM_TEST(a_system_gets_the_entities_that_match_its_query) {
    takt_entity free_one = add_mover(sim), held = add_mover(sim), still = add_mover(sim);
    assert_ok(TAKT_ADD_DEFAULT(sim, held, pinned));
    assert_ok(TAKT_REMOVE(sim, still, velocity));
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "drift", .run = drift,
                                   .query = {.with = {"position", "velocity"}, .without = {"pinned"}}));
    run_ticks(sim, 3);
    assert_float_equal(TAKT_GET(sim, free_one, position)->x, 3, 1e-5);
    assert_true(TAKT_GET(sim, held, position)->x == 0 && TAKT_GET(sim, still, position)->x == 0);
}

SIM_TEST(a_misspelt_query_is_refused_with_a_suggestion) {
    add_mover(sim);
    const takt_system_desc *desc =
        TAKT_DESC(takt_system_desc, .name = "drift", .run = drift, .query = {.with = {"positon"}});
    assert_none(takt_system_add(sim, desc).id, "did you mean \"position\"");
    assert_refused(takt_each(sim, TAKT_QUERY(.without = {"pinned"}), drift, NULL), "at least one");
}

SIM_TEST(a_column_that_the_query_lacks_ends_the_game_without_a_crash) {
    add_mover(sim);
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "drift", .run = drift, .query = {.with = {"position"}}));
    assert_refused(takt_sim_tick(sim, NULL), "drift asks for \"velocity\"");
}

static void replace_each(takt_iter *it) {
    position *p = TAKT_WRITE(it, position);
    for (int32_t i = 0; i < it->count; i++) {
        for (int j = 0; j < 50; j++) add_mover(it->sim);
        takt_entity_destroy(it->sim, takt_iter_entity(it, i));
        p[i].y++;
        *(int *)it->context += (int)TAKT_GET(it->sim, takt_iter_entity(it, i), position)->y;
    }
}

SIM_TEST(columns_stay_in_place_while_a_system_creates_and_destroys) {
    for (int i = 0; i < 10; i++) add_mover(sim);
    int visits = 0;
    assert_ok(takt_each(sim, TAKT_QUERY(.with = {"position"}), replace_each, &visits));
    assert_int_equal(visits, 10);
    assert_int_equal(takt_query_entities(sim, TAKT_QUERY(.with = {"position", "velocity"}), NULL, 0), 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(systems_run_in_the_order_of_their_registration),
        sim_test(a_system_gets_the_entities_that_match_its_query),
        sim_test(a_misspelt_query_is_refused_with_a_suggestion),
        sim_test(a_column_that_the_query_lacks_ends_the_game_without_a_crash),
        sim_test(columns_stay_in_place_while_a_system_creates_and_destroys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
