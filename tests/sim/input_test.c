#include <math.h>

#include "support/sim.h"

#define DOWN(name)                                                                                                     \
    { TAKT_INPUT_DOWN, .key = takt_key_find(name) }
#define UP(name)                                                                                                       \
    { TAKT_INPUT_UP, .key = takt_key_find(name) }
#define TRY_TICK(sim, ...)                                                                                             \
    takt_sim_tick(sim, TAKT_DESC(takt_tick_input, .events = (takt_input_event[]){__VA_ARGS__},                         \
                                 .event_count = sizeof((takt_input_event[]){__VA_ARGS__}) / sizeof(takt_input_event)))
#define TICK(sim, ...) assert_ok(TRY_TICK(sim, __VA_ARGS__))

static void say_down(takt_sim *sim, const char *key, int32_t player) {
    takt_print(sim, "%d down %s%s", player, key, takt_input_down(sim, player, "KeyZ") ? " with Z" : "");
}

static void say_up(takt_sim *sim, const char *key, int32_t player) {
    takt_print(sim, "%d up %s", player, key);
}

static void say_pointer(takt_sim *sim, const takt_pointer_event *event) {
    static const char *const kinds[] = {"move", "down", "up", "wheel"};
    takt_print(sim, "%s %g %g %s", kinds[event->kind], event->x, event->world.x, event->button ? event->button : "-");
}

static void say_reset(takt_sim *sim, int32_t player) {
    takt_print(sim, "%d reset", player);
}

static void listen(takt_sim *sim) {
    assert_ok(takt_add_hooks(sim, "listener",
                             TAKT_DESC(takt_hooks, .on_key_down = say_down, .on_key_up = say_up,
                                       .on_pointer = say_pointer, .on_input_reset = say_reset)));
}

// Held, pressed and released, as three decimal digits.
static int state_of(takt_sim *sim, int32_t player, const char *key) {
    return takt_input_down(sim, player, key) * 100 + takt_input_pressed(sim, player, key) * 10 +
           takt_input_released(sim, player, key);
}

SIM_TEST(a_press_is_seen_by_one_tick_and_never_repeats) {
    listen(sim);
    TICK(sim, DOWN("Space"));
    assert_int_equal(state_of(sim, 1, "Space"), 110);
    TICK(sim, DOWN("Space"));
    assert_int_equal(state_of(sim, 1, "Space"), 100);
    TICK(sim, UP("Space"));
    assert_int_equal(state_of(sim, 1, "Space"), 1);
    TICK(sim, UP("Space"));
    assert_int_equal(state_of(sim, 1, "Space"), 0);
    assert_log(sim, "1 down Space; 1 up Space");
}

SIM_TEST(tap_between_ticks_is_seen_as_pressed_and_released) {
    TICK(sim, DOWN("KeyA"), UP("KeyA"));
    assert_int_equal(state_of(sim, 1, "KeyA"), 11);
}

SIM_TEST(input_is_the_same_from_the_first_hook_of_a_tick) {
    listen(sim);
    TICK(sim, DOWN("KeyA"), DOWN("KeyZ"));
    assert_log(sim, "1 down KeyA with Z; 1 down KeyZ with Z");
}

SIM_TEST(a_reset_lets_go_of_all_that_one_player_holds) {
    TICK(sim, DOWN("KeyW"), DOWN("MouseLeft"), {TAKT_INPUT_DOWN, 2, takt_key_find("KeyW")});
    assert_int_equal(state_of(sim, 2, "MouseLeft"), 0);
    listen(sim);
    TICK(sim, {TAKT_INPUT_RESET});
    assert_int_equal(state_of(sim, 1, "KeyW"), 1);
    assert_int_equal(state_of(sim, 1, "MouseLeft"), 1);
    assert_int_equal(state_of(sim, 2, "KeyW"), 100);
    assert_log(sim, "1 reset");
}

SIM_TEST(a_menu_can_take_the_input_so_that_nothing_stays_held) {
    TICK(sim, DOWN("KeyD"));
    listen(sim);
    assert_ok(takt_input_reset(sim, 1));
    assert_int_equal(state_of(sim, 1, "KeyD"), 110);
    TICK(sim, DOWN("KeyA"));
    assert_int_equal(state_of(sim, 1, "KeyD"), 1);
    TICK(sim, UP("KeyD"));
    assert_log(sim, "1 reset; 1 down KeyA");
}

SIM_TEST(the_pointer_has_a_place_in_canvas_and_world_and_the_wheel_adds_up) {
    listen(sim);
    TICK(sim, {TAKT_INPUT_POINTER, .position = {10, 20}, .world = {110, 120}}, DOWN("MouseRight"),
         {TAKT_INPUT_POINTER, .position = {15, 20}, .world = {115, 120}}, {TAKT_INPUT_WHEEL, .position = {0, 1}},
         {TAKT_INPUT_WHEEL, .position = {0, 2}});
    assert_log(sim, "move 10 110 -; down 10 110 MouseRight; move 15 115 -; wheel 15 115 -; wheel 15 115 -");
    assert_true(takt_input_pointer_delta(sim, 1).x == 5 && takt_input_wheel(sim, 1).y == 3);
    takt_camera_create(sim, TAKT_DESC(takt_camera_desc, .x = 640 + 185, .y = 360));
    run_ticks(sim, 1);
    assert_true(takt_input_pointer(sim, 1).x == 15 && takt_input_pointer_world(sim, 1).x == 200);
    assert_true(takt_input_pointer_delta(sim, 1).x == 0 && takt_input_wheel(sim, 1).y == 0);
    assert_log(sim, "");
}

TEST(every_key_name_leads_back_to_its_number) {
    int named = 0;
    for (int32_t key = -1; key < 600; key++) {
        if (!takt_key_name(key)) continue;
        assert_int_equal(takt_key_find(takt_key_name(key)), key);
        named++;
    }
    assert_true(named > 100);
    assert_int_equal(takt_key_find("KeyA"), 4);
    assert_none(takt_key_find("space"), "\"Space\"");
}

SIM_TEST(impossible_input_is_refused_before_the_tick) {
    assert_refused(TRY_TICK(sim, {TAKT_INPUT_DOWN, .key = 9999}), "key");
    assert_refused(TRY_TICK(sim, {TAKT_INPUT_RESET, .player = 17}), "player");
    assert_refused(TRY_TICK(sim, {TAKT_INPUT_POINTER, .position = {NAN, 0}}), "position");
    assert_int_equal(takt_current_frame(sim).number, 0);
}

SIM_TEST(an_unknown_key_ends_a_c_game_with_a_suggestion) {
    assert_false(takt_input_down(sim, 1, "Escpae"));
    assert_refused(takt_sim_tick(sim, NULL), "\"Escape\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(a_press_is_seen_by_one_tick_and_never_repeats),
        sim_test(tap_between_ticks_is_seen_as_pressed_and_released),
        sim_test(input_is_the_same_from_the_first_hook_of_a_tick),
        sim_test(a_reset_lets_go_of_all_that_one_player_holds),
        sim_test(a_menu_can_take_the_input_so_that_nothing_stays_held),
        sim_test(the_pointer_has_a_place_in_canvas_and_world_and_the_wheel_adds_up),
        cmocka_unit_test(every_key_name_leads_back_to_its_number),
        sim_test(impossible_input_is_refused_before_the_tick),
        sim_test(an_unknown_key_ends_a_c_game_with_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
