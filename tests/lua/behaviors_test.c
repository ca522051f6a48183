#include <takt/component.h>
#include <takt/entity.h>

#include "lua/fixture.h"

#define SAY "local function say(what) return function(self) print(what .. ' ' .. self.name) end end\n"
#define NAMED "properties = { name = { type = 'string' } }"
#define ADD "local function add(name) return takt.entity():add('b', { name = name }) end\n"

TEST(hooks_run_in_order_and_each_as_often_as_it_should) {
    takt_sim *sim =
        start_lua(SAY ADD "takt.behavior('b', { " NAMED ", on_awake = say('awake'), on_start = say('start'),\n"
                          "  on_update = say('update'), on_render = say('render'), on_destroy = say('destroy') })\n"
                          "x, y = add('x'), add('y')");
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "awake x\nawake y\nstart x\nstart y\nupdate x\nupdate y\n");
    run_lua(sim, "x:destroy()");
    assert_ok(draw_frame(sim));
    run_ticks(sim, 1);
    run_lua(sim, "y:remove('b')");
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "render y\nupdate y\ndestroy x\ndestroy y\n");
    free_lua(sim);
}

TEST(self_is_one_plain_table_from_add_to_destroy) {
    assert_lua_prints(
        "takt.behavior('b', {\n"
        "  properties = { speed = { type = 'number', default = 1 }, lives = { type = 'integer', default = 3 } },\n"
        "  methods = { double = function(self) self.speed = self.speed * 2 end },\n"
        "  on_update = function(self) print(self.speed, self.lives, self.extra, self.entity == e) end,\n"
        "})\n"
        "e = takt.entity():add('b', { speed = 2 })\n"
        "e:get('b').extra = 'mine'; e:get('b'):double()\n"
        "for _, self in takt.each('b') do assert(rawequal(self, e:get('b'))) end",
        1, "4.0\t3\tmine\ttrue\n");
}

TEST(behavior_that_is_added_again_starts_afresh) {
    assert_lua_prints("takt.behavior('b', { on_update = function(self)\n"
                      "  print(self.old); self.old = true; self.entity:remove('b'); self.entity:add('b')\n"
                      "end })\n"
                      "takt.entity():add('b')",
                      3, "nil\nnil\nnil\n");
}

TEST(disabled_behavior_is_skipped_and_keeps_its_place) {
    takt_sim *sim = start_lua(SAY ADD "takt.behavior('b', { " NAMED ", on_update = say('update') })\n"
                                      "x, y = add('x'), add('y')");
    run_ticks(sim, 1);
    output_of(sim);
    run_lua(sim, "x:set_enabled('b', false)");
    run_ticks(sim, 1);
    run_lua(sim, "x:set_enabled('b', true)");
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "update y\nupdate x\nupdate y\n");
    free_lua(sim);
}

TEST(every_living_instance_updates_once_a_tick_as_its_owner_whatever_the_updates_do) {
    takt_sim *sim = start_lua("local all, owners = {}, { takt.owner.project() }\n"
                              "local function spawn() all[#all + 1] = takt.entity():add('b') end\n"
                              "takt.behavior('b', { on_update = function(self, frame)\n"
                              "  assert(self.entity:alive() and takt.owner.current() == self.entity:owner())\n"
                              "  assert(self.tick == nil or self.tick == frame.number - 1); self.tick = frame.number\n"
                              "  local other, roll = all[math.random(#all)], math.random(20)\n"
                              "  if not other:alive() then return end\n"
                              "  if roll == 1 then other:destroy(); spawn() end\n"
                              "  if roll == 2 then other:set_enabled('b', false); other:set_enabled('b', true) end\n"
                              "  if roll > 15 then other:set_owner(owners[math.random(2)]) end\n"
                              "end })\n"
                              "takt.scene.define('s', { on_enter = function() owners[2] = takt.owner.current(); for _ "
                              "= 1, 99 do spawn() end end })\n"
                              "takt.scene.load('s')");
    run_ticks(sim, 200);
    run_lua(sim,
            "local n = 0; for _, self in takt.each('b') do n = n + 1; assert((self.tick or 200) == 200) end; print(n)");
    assert_string_equal(output_of(sim), "99\n");
    free_lua(sim);
}

TEST(instances_that_come_and_go_leave_nothing_behind) {
    takt_sim *sim = start_lua("takt.behavior('b', { on_update = function(self)\n"
                              "  self.entity:destroy(); takt.entity():add('b')\n"
                              "end })\n"
                              "for _ = 1, 50 do takt.entity():add('b') end");
    run_ticks(sim, 200);
    size_t early = takt_sim_memory(sim);
    run_ticks(sim, 2000);
    assert_in_range(takt_sim_memory(sim), 1, 2 * early);
    free_lua(sim);
}

TEST(c_can_add_a_lua_behavior) {
    takt_sim *sim = start_lua("takt.behavior('b', { properties = { n = { type = 'number', default = 4 } },\n"
                              "  on_start = function(self) print(self.n) end })");
    assert_ok(takt_add(sim, takt_entity_create(sim), takt_component_find(sim, "b"), NULL));
    run_ticks(sim, 1);
    assert_string_equal(output_of(sim), "4.0\n");
    free_lua(sim);
}

TEST(wrong_behaviors_are_refused_with_advice) {
    assert_lua_fails("takt.behavior('b', { on_strat = print })", "did you mean \"on_start\"?");
    assert_lua_fails("takt.behavior('b', { methods = 1 })", "methods of takt.behavior must be a table");
    assert_lua_fails("takt.behavior('b', { properties = { entity = { type = 'entity' } } })", "self.entity is its own");
    assert_lua_fails("takt.behavior('b', { " NAMED " })\ntakt.entity():add('b', { nmae = '' })",
                     "did you mean \"name\"?");
    assert_lua_fails("takt.behavior('b', {})\ntakt.entity():add('b'):add('b')", "main.lua:2: ");
    assert_lua_fails("takt.behavior('transform2d', {})", "transform2d");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hooks_run_in_order_and_each_as_often_as_it_should),
        cmocka_unit_test(self_is_one_plain_table_from_add_to_destroy),
        cmocka_unit_test(behavior_that_is_added_again_starts_afresh),
        cmocka_unit_test(disabled_behavior_is_skipped_and_keeps_its_place),
        cmocka_unit_test(every_living_instance_updates_once_a_tick_as_its_owner_whatever_the_updates_do),
        cmocka_unit_test(instances_that_come_and_go_leave_nothing_behind),
        cmocka_unit_test(c_can_add_a_lua_behavior),
        cmocka_unit_test(wrong_behaviors_are_refused_with_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
