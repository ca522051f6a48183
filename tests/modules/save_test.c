#include "content/save_file.h"
#include "support/random.h"
#include "support/sim.h"

TAKT_ENUM(rank, "cadet", "captain")
#define ITEM_FIELDS(F) F(takt_string, name) F(int32_t, count, .initial = {1}) F(takt_entity, owner)
TAKT_RECORD(item, ITEM_FIELDS)
TAKT_LIST_OF(items, item)
#define HERO_FIELDS(F) F(int32_t, gold) F(rank, rank) F(takt_vec2, place) F(items, inventory) F(bool, lost)
TAKT_RECORD(hero, HERO_FIELDS)

TAKT_ENUM(later_rank, "recruit", "cadet", "captain")
#define LATER_FIELDS(F)                                                                                                \
    F(later_rank, rank)                                                                                                \
    F(double, gold, .max = 50) F(int64_t, cents, .initial = {9}) F(takt_string, lost, .initial_text = "no")
TAKT_RECORD(later_hero, LATER_FIELDS)

static takt_result write_hero(takt_sim *sim, takt_entity owner) {
    item bag[] = {{takt_string_borrow("rope"), 2}, {takt_string_borrow("lamp"), 1, owner}};
    return takt_save_write(sim, "hero", TAKT_TYPE(hero), &(hero){70, 1, {3, 4}, {bag, 2}, true});
}

static void run_lua(takt_sim *sim, const char *source) {
    assert_ok(takt_lua_run_source(sim, "test.lua", source));
}

static uint64_t hash_of_sent_save(takt_sim *sim) {
    takt_bytes file = takt_sim_take_message(sim).bytes;
    assert_true(file.size > 8);
    return tk_load_fixed(file.data + file.size - 8, 8);
}

SIM_TEST(a_record_comes_back_with_its_strings_and_lists) {
    takt_error_clear();
    assert_null(TAKT_SAVE_READ(sim, "hero", hero));
    assert_ok(takt_error_code());
    assert_ok(write_hero(sim, (takt_entity){0}));
    hero *kept = TAKT_REGISTER_RESOURCE(sim, hero);
    assert_ok(takt_save_read_into(sim, "hero", TAKT_TYPE(hero), kept));
    assert_ok(takt_save_read_into(sim, "none", TAKT_TYPE(hero), kept));
    run_ticks(sim, 1);
    assert_true(kept->gold == 70 && kept->rank == 1 && kept->place.y == 4 && kept->lost && kept->inventory.count == 2);
    assert_string_equal(((item *)kept->inventory.items)[1].name.text, "lamp");
}

SIM_TEST(fields_and_choices_are_matched_by_name) {
    assert_ok(write_hero(sim, (takt_entity){0}));
    const later_hero *read = TAKT_SAVE_READ(sim, "hero", later_hero);
    assert_true(read->rank == 2 && read->gold == 50 && read->cents == 9);
    assert_string_equal(read->lost.text, "no");
}

SIM_TEST(an_entity_in_a_record_is_refused_with_its_path) {
    assert_refused(write_hero(sim, takt_entity_create(sim)), "hero.inventory[1].owner is an entity");
    assert_int_equal(takt_save_list(sim).count, 0);
    assert_null(takt_sim_take_message(sim).topic);
}

static void count_in_cents(takt_sim *sim, const takt_save_migration *migration) {
    const hero *old = TAKT_SAVE_READ(sim, migration->slot, hero);
    ((later_hero *)migration->value)->cents = old->gold * 100 + migration->version;
}

static void stamp_hero(takt_sim *sim, int32_t version) {
    takt_packed_save save;
    assert_ok(takt_save_read_packed(sim, "hero", &save));
    assert_ok(takt_save_write_packed(sim, "hero", (takt_packed_save){save.table, version}));
}

SIM_TEST(a_migration_reads_the_old_record) {
    assert_ok(takt_save_set_version(sim, 2, count_in_cents));
    assert_ok(write_hero(sim, (takt_entity){0}));
    stamp_hero(sim, 1);
    assert_int_equal(TAKT_SAVE_READ(sim, "hero", later_hero)->cents, 7001);
    assert_ok(write_hero(sim, (takt_entity){0}));
    assert_int_equal(TAKT_SAVE_READ(sim, "hero", later_hero)->cents, 9);
    stamp_hero(sim, 3);
    assert_none(TAKT_SAVE_READ(sim, "hero", hero), "newer version of the game");
}

SIM_TEST(c_and_lua_read_each_others_saves) {
    assert_ok(write_hero(sim, (takt_entity){0}));
    run_lua(sim, "local hero = takt.save.read('hero')\n"
                 "print(hero.gold, hero.rank, hero.place:length(), hero.inventory[1].name, hero.lost)\n"
                 "takt.save.write('hero', { gold = 5.0, place = { y = 2 }, inventory = { { name = 'map' } }, {} })");
    assert_log(sim, "70\tcaptain\t5.0\trope\ttrue");
    const hero *read = TAKT_SAVE_READ(sim, "hero", hero);
    const item *first = read->inventory.items;
    assert_true(read->gold == 5 && read->place.y == 2 && read->inventory.count == 1 && first->count == 1);
    assert_string_equal(first->name.text, "map");
}

SIM_TEST(equal_tables_give_equal_files_however_they_were_built) {
    run_lua(sim, "local a, b = {}, {}\n"
                 "for i = 1, 50 do a[i], a['k' .. i], a[i + 0.5], a[-i] = i, i, i, i end\n"
                 "for i = 50, 1, -1 do b[-i], b[i + 0.5], b['k' .. i], b[i] = i, i, i, i end\n"
                 "takt.save.write('a', a) takt.save.write('b', b)");
    uint64_t first = hash_of_sent_save(sim);
    assert_int_equal(first, hash_of_sent_save(sim));
}

SIM_TEST(written_saves_are_hashed_and_rolled_back) {
    run_ticks(sim, 1);
    takt_snapshot *before = takt_snapshot_create(sim);
    assert_ok(write_hero(sim, (takt_entity){0}));
    uint64_t with_hero = takt_sim_hash(sim);
    assert_ok(takt_save_delete(sim, "hero"));
    assert_int_not_equal(takt_sim_hash(sim), with_hero);
    assert_ok(write_hero(sim, (takt_entity){0}));
    assert_ok(takt_snapshot_restore(sim, before));
    assert_null(TAKT_SAVE_READ(sim, "hero", hero));
    takt_snapshot_destroy(before);
}

SIM_TEST(every_cut_and_every_flipped_bit_of_a_file_is_refused) {
    assert_ok(write_hero(sim, (takt_entity){0}));
    takt_bytes sent = takt_sim_take_message(sim).bytes;
    char file[256];
    memcpy(file, sent.data, sent.size);
    assert_null(tk_save_file_parse(sent).fault);
    for (size_t size = 0; size < sent.size; size++)
        assert_string_equal(tk_save_file_parse((takt_bytes){file, size}).fault, "is cut short");
    for (size_t bit = 0; bit < sent.size * 8; bit++) {
        file[bit / 8] = (char)(sent.data[bit / 8] ^ 1 << bit % 8);
        assert_non_null(tk_save_file_parse((takt_bytes){file, sent.size}).fault);
        file[bit / 8] = sent.data[bit / 8];
    }
}

SIM_TEST(any_table_that_passes_the_check_can_be_read_by_c_and_lua) {
    assert_ok(write_hero(sim, (takt_entity){0}));
    takt_packed_save save;
    assert_ok(takt_save_read_packed(sim, "hero", &save));
    uint64_t seed = 1;
    int accepted = 0;
    for (int round = 0; round < 3000; round++) {
        char table[256];
        memcpy(table, save.table.data, save.table.size);
        table[random_below(&seed, (uint32_t)save.table.size)] = (char)random_below(&seed, round % 2 ? 10 : 256);
        if (takt_save_write_packed(sim, "odd", (takt_packed_save){{table, save.table.size}, 1}) != TAKT_OK) continue;
        accepted++;
        assert_non_null(TAKT_SAVE_READ(sim, "odd", hero));
        run_lua(sim, "takt.save.write('again', takt.save.read('odd'))");
        run_ticks(sim, 1);
    }
    assert_in_range(accepted, 500, 2900);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(a_record_comes_back_with_its_strings_and_lists),
        sim_test(fields_and_choices_are_matched_by_name),
        sim_test(an_entity_in_a_record_is_refused_with_its_path),
        sim_test(a_migration_reads_the_old_record),
        sim_test(c_and_lua_read_each_others_saves),
        sim_test(equal_tables_give_equal_files_however_they_were_built),
        sim_test(written_saves_are_hashed_and_rolled_back),
        sim_test(every_cut_and_every_flipped_bit_of_a_file_is_refused),
        sim_test(any_table_that_passes_the_check_can_be_read_by_c_and_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
