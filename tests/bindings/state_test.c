// What scripts hold across snapshots, and what they share with C.
#include <takt/component.h>
#include <takt/entity.h>

#include "lua/fixture.h"

TAKT_ENUM(mood, "calm", "angry")
#define MONSTER_FIELDS(F) F(int32_t, level, .initial = {3}, .min = 1, .max = 9) F(mood, temper) F(takt_strings, loot)
TAKT_COMPONENT(monster, MONSTER_FIELDS)

TEST(handles_and_a_suspended_loop_survive_a_restore) {
    takt_sim *sim = start_lua("takt.component('bag', { items = { type = 'list', of = 'string' }, at = { 0, 0 } })\n"
                              "local total = takt.resource('total', { sum = 0 })\n"
                              "for i = 1, 50 do takt.shape { circle = i }:add('bag') end\n"
                              "takt.coroutine(function() while true do\n"
                              "  for entity, bag in takt.each('bag') do\n"
                              "    local at = bag.at; takt.wait()\n"
                              "    at.x, total.sum = math.random(), total.sum + #bag.items\n"
                              "    table.insert(bag.items, tostring(entity)); print(entity, at, total.sum)\n"
                              "    if math.random(4) == 1 then entity:destroy(); takt.entity():add('bag') end\n"
                              "  end\n"
                              "end end)");
    run_ticks(sim, 70);
    takt_snapshot *snapshot = takt_snapshot_create(sim);
    uint64_t before = takt_sim_hash(sim);
    run_ticks(sim, 200);
    uint64_t after = takt_sim_hash(sim);
    assert_int_not_equal(after, before);

    assert_ok(takt_snapshot_restore(sim, snapshot));
    assert_int_equal(takt_sim_hash(sim), before);
    run_ticks(sim, 200);
    assert_int_equal(takt_sim_hash(sim), after);
    takt_snapshot_destroy(snapshot);
    free_lua(sim);
}

TEST(a_script_and_c_see_one_component) {
    takt_sim *sim = start_lua("");
    assert_true(TAKT_REGISTER(sim, monster).id);
    run_lua(sim, "boss = takt.entity { name = 'boss' }:add('monster', { temper = 'angry', loot = { 'key' } })");
    monster *boss = TAKT_EDIT(sim, takt_entity_find(sim, "boss"), monster);
    assert_int_equal(boss->level, 3);
    assert_int_equal(boss->temper, 1);
    assert_string_equal(((takt_string *)boss->loot.items)->text, "key");
    boss->level = 7;
    run_lua(sim, "print(boss:get('monster').level); boss:get('monster').level = 99");
    assert_string_equal(output_of(sim), "7\n");
    assert_int_equal(boss->level, 9);
    free_lua(sim);
}

TEST(a_refused_call_names_the_line_of_the_script) {
    assert_lua_fails("\n\ntakt.sprite { imgae = 'a.png' }",
                     "main.lua:3: takt.sprite has no field \"imgae\"; did you mean \"image\"?");
    assert_lua_fails("\ntakt.sprite { image = 'a.png' }", "main.lua:2: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handles_and_a_suspended_loop_survive_a_restore),
        cmocka_unit_test(a_script_and_c_see_one_component),
        cmocka_unit_test(a_refused_call_names_the_line_of_the_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
