#include "fixture.h"
#include "support/random.h"

#define TICK (1.0 / 60)

static void note_space(takt_sim *sim, takt_frame frame) {
    bool pressed = takt_input_pressed(sim, 1, "Space"), released = takt_input_released(sim, 1, "Space");
    if (pressed || released) note("%d:%s%s", (int)frame.number, pressed ? "P" : "", released ? "R" : "");
}

static void note_reset(takt_sim *sim, int32_t player) {
    (void)sim, (void)player;
    note("reset");
}

static void note_pointer(takt_sim *sim, const takt_pointer_event *event) {
    static const char *const kinds[] = {"move", "down", "up", "wheel"};
    takt_vec2 at = event->kind == TAKT_POINTER_WHEEL ? event->wheel : (takt_vec2){event->x, event->y};
    note("%d:%s(%g,%g)", (int)takt_current_frame(sim).number, kinds[event->kind], at.x, at.y);
}

static const takt_hooks noting = {.on_update = note_space, .on_pointer = note_pointer, .on_input_reset = note_reset};

static takt_app *open_noting_app(void) {
    return OPEN_APP(.headless = true, .hooks = noting);
}

static bool space_is_held(takt_app *app) {
    return takt_input_down(takt_app_sim(app), 1, "Space");
}

static void count_presses(takt_sim *sim, takt_frame frame) {
    (void)frame;
    *(int *)takt_app_context(takt_app_of(sim)) += takt_input_pressed(sim, 1, "Space");
}

TEST(each_press_is_seen_by_exactly_one_tick_at_any_frame_rate) {
    static const int frame_rates[] = {30, 60, 144, 240};
    for (int f = 0; f < 4; f++) {
        int seen = 0, sent = 0;
        bool down = false;
        uint64_t seed = 1;
        takt_app *app = OPEN_APP(.headless = true, .hooks.on_update = count_presses, .context = &seen);
        for (int frame = 0; frame < 10 * frame_rates[f]; frame++) {
            while (random_bits(&seed) % (uint64_t)frame_rates[f] < 15) {
                send_key(app, "Space", down = !down);
                sent += down;
            }
            run_frames(app, 1, 1.0 / frame_rates[f]);
        }
        run_frames(app, 10, TICK);
        assert_true(sent > 40);
        assert_int_equal(seen, sent);
    }
}

TEST(tap_between_ticks_is_seen_once_as_pressed_and_released) {
    takt_app *app = open_noting_app();
    send_key(app, "Space", true);
    run_frames(app, 1, TICK / 4);
    send_key(app, "Space", false);
    run_frames(app, 1, 0.1);
    assert_notes("1:PR");
}

TEST(two_taps_between_ticks_get_a_tick_each) {
    takt_app *app = open_noting_app();
    for (int i = 0; i < 4; i++) send_key(app, "Space", i % 2 == 0);
    run_frames(app, 1, 0.1);
    assert_notes("1:PR 2:PR");
}

TEST(losing_focus_leaves_nothing_held) {
    takt_app *app = open_noting_app();
    send_key(app, "Space", true);
    run_frames(app, 1, TICK);
    assert_ok(takt_app_send_input(app, &(takt_input_event){.kind = TAKT_INPUT_RESET}));
    run_frames(app, 1, TICK);
    assert_false(space_is_held(app));
    send_key(app, "Space", true);
    run_frames(app, 1, TICK);
    assert_notes("1:P reset 2:R 3:P");
}

TEST(a_pause_drops_presses_and_keeps_releases) {
    takt_app *app = open_noting_app();
    send_key(app, "Space", true);
    run_frames(app, 1, TICK);
    takt_app_set_paused(app, true);
    for (int i = 0; i < 99; i++) {
        send_key(app, "Space", i % 2 == 1);
        send_pointer(app, (float)i, 0);
    }
    takt_app_set_paused(app, false);
    run_frames(app, 5, TICK);
    assert_notes("1:P 2:move(98,0) 2:R");
}

TEST(suspension_leaves_nothing_held) {
    takt_app *app = open_noting_app();
    send_key(app, "Space", true);
    run_frames(app, 1, TICK);
    takt_app_set_suspended(app, true);
    takt_app_set_suspended(app, false);
    run_frames(app, 1, TICK);
    assert_false(space_is_held(app));
    assert_notes("1:P reset 2:R");
}

TEST(input_that_no_device_could_send_is_refused) {
    takt_app *app = open_noting_app();
    assert_refused(takt_app_send_input(app, &(takt_input_event){.kind = TAKT_INPUT_DOWN, .key = -4}), "-4 is no key");
    assert_refused(takt_app_send_input(app, &(takt_input_event){.kind = TAKT_INPUT_VIEW_SIZE}), "no device sends");
    assert_refused(takt_app_send_input(app, &(takt_input_event){.kind = TAKT_INPUT_RESET, .player = 2}), "player 2");
    assert_refused(takt_app_send_input(app, NULL), "no event");
}

static void add_camera(takt_sim *sim) {
    takt_entity_set_name(sim, takt_camera_create(sim, TAKT_DESC(takt_camera_desc, .zoom = 2)).entity, "camera");
}

static void pan(takt_sim *sim, takt_frame frame) {
    (void)frame;
    note("%.0f", takt_input_pointer_world(sim, 1).x);
    takt_translate(sim, takt_entity_find(sim, "camera"), 100, 0, 0);
}

static void aim_while_panning(int64_t ticks) {
    takt_app *app = OPEN_APP(.window_width = 64, .window_height = 64, .offscreen = true, .ticks = ticks,
                             .hooks = {.on_start = add_camera, .on_update = pan});
    send_pointer(app, 52, 32); // 10 right of the center, in the world
    run_frames(app, 1, 1.5 * TICK);
    send_pointer(app, 52, 32);
    run_frames(app, 2, TICK);
}

TEST(a_moved_pointer_aims_at_the_view_that_was_shown_and_a_resting_one_at_the_last_tick) {
    aim_while_panning(0);
    assert_notes("10 60 210");
}

TEST(in_a_repeatable_run_the_pointer_always_aims_at_the_last_tick) {
    aim_while_panning(9);
    assert_notes("10 110 210");
}

TEST(a_script_delivers_each_event_in_its_tick) {
    write_file("moves", "\xEF\xBB\xBF# a comment\r\n3 up Space\r\n\r\n 2\tdown  Space # why\r\n4 pointer 120.5 -8\r\n"
                        "4 down MouseLeft\r\n5 wheel 1 -2\r\n6 wheel 3\r\n7 blur");
    assert_ok(takt_app_run(OPEN_APP(.headless = true, .ticks = 9, .input_script = "moves", .hooks = noting)));
    assert_notes("2:P 3:R 4:move(120.5,-8) 4:down(120.5,-8) 5:wheel(1,-2) 6:wheel(0,3) reset");
}

static void note_finger(takt_sim *sim, const takt_pointer_event *event) {
    note("#%d", event->id);
    note_pointer(sim, event);
}

TEST(fingers_reach_the_game_with_their_numbers_and_again_in_a_replay) {
    write_file("moves", "2 touch 1 10 20\n2 touch 2 30 40\n3 drag 1 11 21\n4 lift 2 31 41\n");
    takt_hooks hooks = {.on_pointer = note_finger};
    const char *expected = "#1 2:down(10,20) #2 2:down(30,40) #1 3:move(11,21) #2 4:up(31,41)";
    takt_app *app = OPEN_APP(.headless = true, .ticks = 5, .input_script = "moves", .record = "run", .hooks = hooks);
    assert_ok(takt_app_run(app));
    assert_notes(expected);
    assert_ok(takt_app_run(OPEN_APP(.headless = true, .replay = "run", .hooks = hooks)));
    assert_notes(expected);
}

TEST(a_finger_that_came_down_in_a_pause_is_not_heard_to_move_or_lift) {
    takt_app *app = OPEN_APP(.headless = true, .hooks.on_pointer = note_finger);
    takt_app_set_paused(app, true);
    assert_ok(takt_app_send_input(app, &(takt_input_event){TAKT_INPUT_TOUCH, .key = 1}));
    takt_app_set_paused(app, false);
    assert_ok(takt_app_send_input(app, &(takt_input_event){TAKT_INPUT_DRAG, .key = 1}));
    assert_ok(takt_app_send_input(app, &(takt_input_event){TAKT_INPUT_TOUCH, .key = 2}));
    assert_ok(takt_app_send_input(app, &(takt_input_event){TAKT_INPUT_LIFT, .key = 1}));
    run_frames(app, 1, TICK);
    assert_notes("#2 1:down(0,0)");
}

TEST(a_script_plays_again_after_a_snapshot_is_restored) {
    write_file("moves", "2 down Space\n3 up Space\n");
    takt_app *app = OPEN_APP(.headless = true, .input_script = "moves", .hooks = noting);
    run_frames(app, 1, TICK);
    takt_snapshot *snapshot = takt_snapshot_create(takt_app_sim(app));
    run_frames(app, 3, TICK);
    assert_ok(takt_snapshot_restore(takt_app_sim(app), snapshot));
    takt_snapshot_destroy(snapshot);
    run_frames(app, 3, TICK);
    assert_notes("2:P 3:R 2:P 3:R");
}

TEST(a_wrong_script_is_refused_by_its_line) {
    static const char *const cases[][2] = {
        {"1 blur\r\n\r\n3 down Spcae", "moves:3: "},
        {"3 down Spcae", "did you mean \"Space\"?"},
        {"1 donw Space", "moves:1: there is no event \"donw\"; did you mean \"down\"?"},
        {"1", "the events are down, up, pointer, wheel, blur, touch, drag and lift"},
        {"1 touch 11 5 6", "there is no finger \"11\""},
        {"down Space", "a line starts with a tick"},
        {"99999999999999999999 blur", "a line starts with a tick"},
        {"0 blur", "ticks count from 1"},
        {"1 pointer 5", "too few words; write it as in \"40 pointer 120 80\""},
        {"1 pointer 5 6 7 8 9", "too many words"},
        {"1 pointer 5,5 6", "\"5,5\" is not a number"},
        {"1 pointer nan 6", "\"nan\" is not a number"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("moves", cases[i][0]);
        assert_no_app(cases[i][1], .input_script = "moves");
    }
    assert_ok(tk_file_write("moves", "\xFF\xFE\x31\0", 4));
    assert_no_app("save it as UTF-8", .input_script = "moves");
    assert_no_app("absent: cannot read it", .input_script = "absent");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_press_is_seen_by_exactly_one_tick_at_any_frame_rate),
        cmocka_unit_test(tap_between_ticks_is_seen_once_as_pressed_and_released),
        cmocka_unit_test(two_taps_between_ticks_get_a_tick_each),
        cmocka_unit_test(losing_focus_leaves_nothing_held),
        cmocka_unit_test(a_pause_drops_presses_and_keeps_releases),
        cmocka_unit_test(suspension_leaves_nothing_held),
        cmocka_unit_test(input_that_no_device_could_send_is_refused),
        cmocka_unit_test(a_moved_pointer_aims_at_the_view_that_was_shown_and_a_resting_one_at_the_last_tick),
        cmocka_unit_test(in_a_repeatable_run_the_pointer_always_aims_at_the_last_tick),
        cmocka_unit_test(a_script_delivers_each_event_in_its_tick),
        cmocka_unit_test(fingers_reach_the_game_with_their_numbers_and_again_in_a_replay),
        cmocka_unit_test(a_finger_that_came_down_in_a_pause_is_not_heard_to_move_or_lift),
        cmocka_unit_test(a_script_plays_again_after_a_snapshot_is_restored),
        cmocka_unit_test(a_wrong_script_is_refused_by_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
