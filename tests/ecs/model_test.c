// Random changes, inside and outside queries, against plain arrays that say what should be there.
#include <stdio.h>

#include "support/random.h"
#include "support/sim.h"

#define SMALL_FIELDS(F) F(int32_t, value)
#define PAIR_FIELDS(F) F(int32_t, value) F(float, other) F(float, third)
#define LARGE_FIELDS(F) F(int32_t, value) F(takt_quat, a) F(takt_quat, b) F(takt_quat, c) F(takt_quat, d)
#define NAMED_FIELDS(F) F(int32_t, value) F(takt_string, text)
TAKT_COMPONENT(small, SMALL_FIELDS)
TAKT_COMPONENT(pair, PAIR_FIELDS)
TAKT_COMPONENT(large, LARGE_FIELDS)
TAKT_COMPONENT(named, NAMED_FIELDS)

enum {
    SLOTS = 60,
    KINDS = 4,
    NAMED = 3
};

static const char *const NAMES[KINDS] = {"small", "pair", "large", "named"};

typedef struct model {
    takt_sim *sim;
    uint64_t seed;
    takt_component ids[KINDS];
    takt_entity entities[SLOTS];  // null while the slot is empty
    int32_t values[SLOTS][KINDS]; // 0 for a component that is absent
    int32_t next_value;
    takt_query query;
    unsigned with, without;
    bool is_due[SLOTS]; // matched when the query began, and untouched and unvisited since
    int visits[SLOTS];
} model;

static bool matches(const model *m, int slot) {
    unsigned has = 0;
    for (int kind = 0; kind < KINDS; kind++) has |= (unsigned)(m->values[slot][kind] != 0) << kind;
    return m->entities[slot].id && (has & m->with) == m->with && !(has & m->without);
}

static void toggle(model *m, int slot, int kind) {
    if (m->values[slot][kind]) {
        assert_ok(takt_remove(m->sim, m->entities[slot], m->ids[kind]));
        m->values[slot][kind] = 0;
        return;
    }
    char text[16];
    int32_t value = m->values[slot][kind] = ++m->next_value;
    snprintf(text, sizeof text, "%d", value);
    const void *data = kind == NAMED ? (const void *)&(named){value, takt_string_borrow(text)} : &(large){value};
    assert_ok(takt_add(m->sim, m->entities[slot], m->ids[kind], data));
}

static void change(model *m) {
    int slot = (int)random_below(&m->seed, SLOTS);
    if (!m->entities[slot].id) {
        m->entities[slot] = takt_entity_create(m->sim);
        m->visits[slot] = 0;
    } else if (random_below(&m->seed, 12) == 0) {
        assert_ok(takt_entity_destroy(m->sim, m->entities[slot]));
        m->entities[slot].id = 0;
        memset(m->values[slot], 0, sizeof m->values[slot]);
    } else {
        toggle(m, slot, (int)random_below(&m->seed, KINDS));
    }
    m->is_due[slot] &= matches(m, slot);
}

static void check_look_ups(model *m) {
    int living = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (!m->entities[slot].id) continue;
        living++;
        for (int kind = 0; kind < KINDS; kind++) {
            const int32_t *value = takt_get(m->sim, m->entities[slot], m->ids[kind]);
            assert_int_equal(value ? *value : 0, m->values[slot][kind]);
        }
        const named *held = TAKT_GET(m->sim, m->entities[slot], named);
        char text[16];
        snprintf(text, sizeof text, "%d", m->values[slot][NAMED]);
        if (held) assert_string_equal(held->text.text, text);
    }
    assert_int_equal(takt_entity_count(m->sim), living);
}

static void check_row(model *m, takt_iter *it, int32_t row, int slot) {
    for (int kind = 0; kind < KINDS; kind++) {
        if (!(m->with >> kind & 1)) continue;
        const char *column = takt_iter_read(it, m->ids[kind]);
        assert_ptr_equal(column + (size_t)row * takt_component_type(m->sim, m->ids[kind])->size,
                         takt_get(m->sim, m->entities[slot], m->ids[kind]));
    }
}

static void visit_and_meddle(takt_iter *it) {
    model *m = it->context;
    for (int32_t row = 0; row < it->count; row++) {
        int slot = 0;
        while (slot < SLOTS && m->entities[slot].id != takt_iter_entity(it, row).id) slot++;
        assert_true(slot < SLOTS && matches(m, slot));
        assert_int_equal(++m->visits[slot], 1);
        check_row(m, it, row, slot);
        m->is_due[slot] = false;
    }
    for (uint32_t i = random_below(&m->seed, 6); i; i--) change(m);
    check_look_ups(m);
}

static void walk_a_query(model *m) {
    m->with = random_below(&m->seed, 2) ? 3 : 1 + random_below(&m->seed, 15);
    m->without = random_below(&m->seed, 2) ? 0 : random_below(&m->seed, 16) & ~m->with;
    m->query = (takt_query){0};
    int expected = 0;
    for (int kind = 0, with = 0, without = 0; kind < KINDS; kind++) {
        if (m->with >> kind & 1) m->query.with[with++] = NAMES[kind];
        if (m->without >> kind & 1) m->query.without[without++] = NAMES[kind];
    }
    for (int slot = 0; slot < SLOTS; slot++) expected += m->is_due[slot] = matches(m, slot);
    memset(m->visits, 0, sizeof m->visits);
    assert_int_equal(takt_query_entities(m->sim, &m->query, NULL, 0), expected);
    assert_ok(takt_each(m->sim, &m->query, visit_and_meddle, m));
    for (int slot = 0; slot < SLOTS; slot++) assert_false(m->is_due[slot]);
}

// The first `grouped` components form a group.
static void run_model(int grouped) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        takt_sim *sim = takt_sim_create(NULL);
        model m = {sim, seed};
        const takt_type *types[] = {TAKT_TYPE(small), TAKT_TYPE(pair), TAKT_TYPE(large), TAKT_TYPE(named)};
        for (int kind = 0; kind < KINDS; kind++) m.ids[kind] = takt_component_register(sim, types[kind]);
        for (int round = 0; round < 300; round++) {
            if (grouped && round == (seed % 2 ? 0 : 40)) assert_ok(takt_component_group(sim, m.ids, grouped));
            for (int i = 0; i < 20; i++) change(&m);
            walk_a_query(&m);
            if (round % 3 == 0) run_ticks(sim, 1);
            check_look_ups(&m);
        }
        takt_sim_destroy(sim);
    }
}

TEST(a_query_visits_once_whatever_matched_throughout) {
    run_model(0);
}

TEST(a_query_over_a_group_of_two_does_the_same) {
    run_model(2);
}

TEST(a_query_over_a_group_with_strings_does_the_same) {
    run_model(4);
}

static void count_run(takt_iter *it) {
    ++*(int *)it->context;
}

SIM_TEST(a_group_is_walked_in_one_run_however_it_was_filled) {
    takt_component ids[] = {TAKT_REGISTER(sim, small), TAKT_REGISTER(sim, pair)};
    assert_ok(takt_component_group(sim, ids, 2));
    takt_entity entities[100];
    for (int i = 0; i < 100; i++) assert_ok(takt_add(sim, entities[i] = takt_entity_create(sim), ids[0], NULL));
    for (int i = 99; i >= 0; i -= 3) assert_ok(takt_add(sim, entities[i], ids[1], NULL));
    int runs = 0;
    assert_ok(takt_each(sim, TAKT_QUERY(.with = {"pair", "small"}), count_run, &runs));
    assert_int_equal(runs, 1);
    assert_refused(takt_component_group(sim, (takt_component[]){ids[0], TAKT_REGISTER(sim, large)}, 2), "in a group");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_visits_once_whatever_matched_throughout),
        cmocka_unit_test(a_query_over_a_group_of_two_does_the_same),
        cmocka_unit_test(a_query_over_a_group_with_strings_does_the_same),
        sim_test(a_group_is_walked_in_one_run_however_it_was_filled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
