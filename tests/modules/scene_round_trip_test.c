// Random scenes, with instances that are changed at random, come back as they were.
#include <math.h>
#include <stdio.h>

#include "ecs/value.h"
#include "modules/scene_fixture.h"
#include "support/comma_locale.h"
#include "support/random.h"

enum {
    MOST = 256
};

static int32_t list_all(takt_sim *sim, takt_entity all[MOST]) {
    int32_t count = takt_entity_list(sim, all, MOST);
    assert_in_range(count, 0, MOST);
    return count;
}

static takt_entity any_entity(takt_sim *sim, uint64_t *seed) {
    takt_entity all[MOST];
    int32_t count = list_all(sim, all);
    return count && random_below(seed, 6) ? all[random_below(seed, (uint32_t)count)] : (takt_entity){0};
}

static double any_number(uint64_t *seed, bool is_float) {
    static const double odd[] = {0,    -0.0,     NAN,       INFINITY,       -INFINITY, 0.1,      1e15,
                                 1e-7, 0x1p-149, 0x1p-1074, 0x1.fffffep127, 1.0 / 3,   16777217, -1e22};
    union {
        uint64_t bits;
        double number;
        float single;
    } any = {random_bits(seed)};
    if (random_below(seed, 2)) return odd[random_below(seed, sizeof odd / sizeof *odd)];
    return is_float ? any.single : any.number;
}

static void fill(takt_sim *sim, uint64_t *seed, const takt_type *type, void *value) {
    static const takt_string texts[] = {
        {"", 0}, {"a\0b", 3}, {"\"\\\n\t\x01", 5}, {"nan", 3}, {"é\xF0\x9F\x99\x82", 6}, {"\xFF\xC0z", 3}};
    takt_list *list = value;
    switch (type->kind) {
    case TAKT_KIND_DOUBLE: *(double *)value = any_number(seed, false); break;
    case TAKT_KIND_INT32: *(uint32_t *)value = (uint32_t)random_bits(seed); break;
    case TAKT_KIND_INT64: *(uint64_t *)value = random_below(seed, 4) ? random_bits(seed) : UINT64_C(1) << 63; break;
    case TAKT_KIND_BOOL: *(bool *)value = random_below(seed, 2); break;
    case TAKT_KIND_STRING: {
        takt_string text = texts[random_below(seed, 6)];
        assert_ok(tk_string_assign(takt_extension_ecs(sim)->heap, value, text.text, (size_t)text.length));
        break;
    }
    case TAKT_KIND_ENUM: *(uint32_t *)value = random_below(seed, (uint32_t)type->count); break;
    case TAKT_KIND_ASSET: *(takt_asset *)value = takt_asset_load(sim, "dot.png"); break;
    case TAKT_KIND_ENTITY: *(takt_entity *)value = any_entity(sim, seed); break;
    case TAKT_KIND_LIST:
        assert_ok(takt_list_resize(sim, list, type->element, (int32_t)random_below(seed, 4)));
        for (int32_t i = 0; i < list->count; i++) fill(sim, seed, type->element, (item *)list->items + i);
        break;
    case TAKT_KIND_RECORD:
        for (const takt_field *field = type->fields; field < type->fields + type->count; field++)
            if (field->max == 0 && random_below(seed, 2)) fill(sim, seed, field->type, (char *)value + field->offset);
        break;
    default:
        for (size_t i = 0, is_byte = random_below(seed, 2); i < type->size / sizeof(float); i++)
            ((float *)value)[i] = is_byte ? (float)random_below(seed, 256) / 255 : (float)any_number(seed, true);
    }
}

static void change_component(takt_sim *sim, uint64_t *seed, takt_entity entity) {
    static const char *const names[] = {"everything", "chaser", "shape", "text", "transform2d", "transform3d"};
    uint32_t pick = random_below(seed, 6);
    takt_component component = takt_component_find(sim, names[pick]);
    if (!random_below(seed, 3)) assert_ok(takt_remove(sim, entity, component));
    if (!random_below(seed, 5)) return;
    if (!takt_has(sim, entity, component)) assert_ok(takt_add(sim, entity, component, NULL));
    if (pick < 2) fill(sim, seed, takt_component_type(sim, component), takt_edit(sim, entity, component));
    if (pick == 1) assert_ok(takt_behavior_set_enabled(sim, entity, component, random_below(seed, 2)));
    if (pick > 3) assert_ok(takt_set_position(sim, entity, (float)random_between(seed, -9, 9), 2, 3));
}

static takt_sim *random_game(uint64_t seed, const char *prefab) {
    static const char *const names[] = {"", "a", "a/b:c", "\xFF"};
    takt_sim *sim = open_game(true);
    for (uint32_t steps = random_below(&seed, 60); steps--;) {
        takt_entity entity = any_entity(sim, &seed), other = any_entity(sim, &seed);
        uint32_t action = entity.id ? random_below(&seed, 16) : 0;
        bool spawns = prefab && takt_entity_count(sim) < 40 && random_below(&seed, 2);
        if (action < 2 && spawns) assert_true(takt_spawn(sim, prefab, TAKT_DESC(takt_spawn_desc, .parent = other)).id);
        if (action < 2 && !spawns) assert_ok(takt_entity_set_parent(sim, takt_entity_create(sim), other));
        if (action == 2) takt_entity_set_parent(sim, entity, other); // refused if it makes a circle
        if (action == 3) assert_ok(takt_entity_set_parent(sim, entity, takt_entity_parent(sim, entity)));
        if (action == 4) assert_ok(takt_entity_destroy(sim, entity));
        if (action == 5) assert_ok(takt_entity_set_name(sim, entity, names[random_below(&seed, 4)]));
        if (action == 6) run_ticks(sim, 1);
        if (action > 6) change_component(sim, &seed, entity);
    }
    return sim;
}

// What follows describes a game without the scene file module, and without its runtime ids.

static uint64_t mix(uint64_t hash, uint64_t value) {
    uint64_t seed = hash * 31 + value;
    return random_bits(&seed);
}

static uint64_t describe(takt_sim *sim, takt_entity entity, bool follows);

static uint64_t describe_value(takt_sim *sim, const takt_type *type, const void *value, bool follows) {
    const takt_list *list = value;
    uint64_t hash = 1;
    if (type->kind == TAKT_KIND_ENTITY) {
        takt_entity other = *(const takt_entity *)value;
        return follows && takt_entity_alive(sim, other) ? describe(sim, other, false) : 0;
    }
    if (type->kind < TAKT_KIND_LIST) return tk_value_hash(0, type, value);
    for (int32_t i = 0; type->kind == TAKT_KIND_LIST && i < list->count; i++)
        hash = mix(hash, describe_value(sim, type->element, (item *)list->items + i, follows));
    for (int32_t i = 0; i < type->count; i++)
        hash = mix(hash, describe_value(sim, type->fields[i].type, (char *)value + type->fields[i].offset, follows));
    return hash;
}

static uint64_t count_older_drawings(takt_sim *sim, uint64_t serial) {
    const takt_ecs *ecs = takt_extension_ecs(sim);
    uint64_t count = 0;
    for (const tk_table *table = ecs->tables.items; table < ecs->tables.items + ecs->tables.count; table++)
        for (int32_t row = 0; table->is_ordered && row < table->count; row++)
            count += !tk_ecs_is_dying(ecs, table->indices[row]) && *(uint64_t *)tk_table_side_at(table, row) < serial;
    return count;
}

static uint64_t describe(takt_sim *sim, takt_entity entity, bool follows) {
    takt_string name = takt_string_borrow(takt_entity_name(sim, entity));
    uint64_t hash = tk_value_hash(0, TAKT_TYPE(takt_string), &name);
    for (takt_component component = {1}; component.id <= TAKT_ID(sim, chaser).id; component.id++) {
        const tk_table *table = tk_ecs_table(takt_extension_ecs(sim), component);
        const void *value = takt_get(sim, entity, component);
        hash = mix(hash, value ? describe_value(sim, table->type, value, follows) : 0);
        if (value && table->behavior) hash = mix(hash, takt_behavior_enabled(sim, entity, component));
        if (value && table->is_ordered)
            hash = mix(hash, count_older_drawings(sim, *(uint64_t *)tk_table_side(table, tk_entity_index(entity))));
    }
    takt_entity children[MOST];
    for (int32_t i = 0, count = takt_entity_children(sim, entity, children, MOST); i < count; i++)
        hash = mix(hash, describe(sim, children[i], follows));
    return hash;
}

static uint64_t describe_game(takt_sim *sim) {
    takt_entity all[MOST];
    uint64_t hash = 0;
    for (int32_t i = 0, count = list_all(sim, all); i < count; i++)
        if (!takt_entity_parent(sim, all[i]).id) hash += describe(sim, all[i], true);
    return hash;
}

static void prove_round_trip(takt_sim *sim, bool flatten) {
    const char *text = takt_scene_file_encode(sim, TAKT_DESC(takt_scene_write_desc, .flatten = flatten)).data;
    if (!text) fail_msg("%s", takt_error_message());
    takt_sim *again = reopen(text, true);
    assert_int_equal(takt_entity_count(again), takt_entity_count(sim));
    assert_int_equal(describe_game(again), describe_game(sim));
    close_game(again);
    close_game(reopen(text, false));
}

TEST(any_scene_round_trips_even_through_a_game_that_lacks_its_types) {
    static const char *const paths[] = {NULL, "inner.json", "outer.json", "top.json"};
    use_comma_locale();
    for (uint64_t seed = 0; seed < 300; seed++) {
        takt_sim *sim = random_game(seed, paths[seed % 3]);
        prove_round_trip(sim, true);
        prove_round_trip(sim, false);
        put_file(paths[seed % 3 + 1], encode(sim));
        close_game(sim);
    }
    use_default_locale();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_scene_round_trips_even_through_a_game_that_lacks_its_types),
    };
    return cmocka_run_group_tests(tests, NULL, forget_files);
}
