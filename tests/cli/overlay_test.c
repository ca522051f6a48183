// The overlay in process, over a game that is drawn offscreen.
#include "overlay/overlay.h"

#include <takt/takt.h>

#include "support/test.h"

#define TICK (1 / 60.0)

static const char game[] = "count = 0\n"
                           "takt.shape { circle = 150, x = 200, y = 200, fill = '#ff0000' }\n"
                           "takt.run { on_update = function(frame)\n"
                           "  count = count + math.random(10)\n"
                           "  if frame.number == 1000 then error('boom') end\n"
                           "end }\n";

static void load_game(takt_sim *sim) {
    takt_lua_run_source(sim, "main.lua", game);
}

static int open_game(void **state) {
    takt_app *app =
        takt_app_create(TAKT_DESC(takt_app_desc, .offscreen = true, .window_width = 800, .window_height = 450,
                                  .has_seed = true, .snapshot_interval = TK_OVERLAY_SNAPSHOT_INTERVAL));
    *state = app;
    return !app || takt_app_add_plugin(app, load_game) != TAKT_OK || !tk_overlay_add(app, NULL);
}

static int close_game(void **state) {
    takt_app_destroy(*state);
    return 0;
}

static int64_t tick_of(takt_app *app) {
    return takt_current_frame(takt_app_sim(app)).number;
}

static void run_to(takt_app *app, int64_t tick) {
    while (tick_of(app) < tick) assert_ok(takt_app_step(app));
}

static bool offer(takt_app *app, takt_tool_input_kind kind, const char *key, float x, float y) {
    return takt_app_offer_input(app, &(takt_tool_input){kind, key ? takt_key_find(key) : 0, {x, y}});
}

// Gives whether the overlay took it.
static bool tap(takt_app *app, const char *key) {
    bool taken = offer(app, TAKT_TOOL_PRESS, key, 0, 0);
    assert_false(offer(app, TAKT_TOOL_RELEASE, key, 0, 0));
    takt_app_frame(app, 0);
    return taken;
}

static void type(takt_app *app, const char *text) {
    assert_true(takt_app_offer_input(app, &(takt_tool_input){TAKT_TOOL_TEXT, .text = text}));
}

static void showing_it_changes_neither_the_hash_nor_the_screenshot_nor_the_counts(void **state) {
    takt_app *app = *state;
    run_to(app, 40);
    uint64_t hash = takt_sim_hash(takt_app_sim(app));
    size_t size = (size_t)800 * 450 * 4;
    void *picture = memcpy(test_malloc(size), takt_app_capture(app).pixels, size);
    assert_ok(takt_app_frame(app, 0));
    takt_render_stats stats = takt_app_render_stats(app);

    assert_ok(takt_app_seek(app, 35));
    tap(app, "F1");
    tap(app, "F3");
    type(app, "count, takt.entities()[1]");
    tap(app, "Enter");
    while (tick_of(app) < 40) assert_ok(takt_app_frame(app, TICK));
    assert_int_equal(takt_sim_hash(takt_app_sim(app)), hash);
    assert_int_equal(takt_app_render_stats(app).instances, stats.instances);
    assert_memory_equal(takt_app_capture(app).pixels, picture, size);
    test_free(picture);
}

static void it_takes_only_the_input_that_it_uses(void **state) {
    takt_app *app = *state;
    assert_false(tap(app, "F2") || tap(app, "F3") || offer(app, TAKT_TOOL_PRESS, "MouseLeft", 50, 50));
    assert_true(tap(app, "F1"));
    assert_false(tap(app, "Space") || tap(app, "ArrowLeft") || tap(app, "Escape"));
    assert_true(offer(app, TAKT_TOOL_PRESS, "MouseLeft", 50, 50));
    assert_false(offer(app, TAKT_TOOL_PRESS, "MouseLeft", 450, 200));
    assert_true(tap(app, "F3") && tap(app, "KeyW") && tap(app, "Space"));
    assert_false(tap(app, "F5"));
    assert_true(tap(app, "Escape"));
    assert_false(tap(app, "KeyW"));
}

static void keys_step_both_ways_and_resuming_in_the_past_takes_over(void **state) {
    takt_app *app = *state;
    run_to(app, 700);
    tap(app, "F1");
    tap(app, "F2");
    tap(app, "ArrowRight");
    assert_int_equal(tick_of(app), 701);
    tap(app, "Home");
    assert_int_equal(tick_of(app), 101);
    offer(app, TAKT_TOOL_PRESS, "ShiftLeft", 0, 0);
    tap(app, "ArrowRight");
    offer(app, TAKT_TOOL_RESET, NULL, 0, 0);
    tap(app, "ArrowLeft");
    assert_int_equal(tick_of(app), 160);
    assert_int_equal(takt_app_timeline(app).last, 701);
    tap(app, "Space");
    assert_false(takt_app_paused(app));
    assert_int_equal(takt_app_timeline(app).last, 160);
}

static void dragging_scrubs_until_the_button_is_released(void **state) {
    takt_app *app = *state;
    run_to(app, 700);
    tap(app, "F1");
    assert_true(offer(app, TAKT_TOOL_PRESS, "MouseLeft", 399, 398)); // the middle of the track
    assert_ok(takt_app_frame(app, TICK));
    assert_int_equal(tick_of(app), 400);
    offer(app, TAKT_TOOL_POINTER, NULL, -500, 0);
    offer(app, TAKT_TOOL_RELEASE, "MouseLeft", -500, 0);
    offer(app, TAKT_TOOL_POINTER, NULL, 600, 398);
    assert_ok(takt_app_frame(app, TICK));
    assert_int_equal(tick_of(app), 100);
}

static void hiding_it_lets_the_game_run_at_its_own_speed(void **state) {
    takt_app *app = *state;
    assert_true(tap(app, "F1") && tap(app, "F2") && tap(app, "ArrowUp") && tap(app, "Space"));
    assert_ok(takt_app_frame(app, TICK / 2));
    assert_int_equal(tick_of(app), 1);
    assert_true(tap(app, "F2") && tap(app, "F1"));
    assert_ok(takt_app_frame(app, TICK * 3));
    assert_int_equal(tick_of(app), 4);
}

static void it_steps_back_from_an_error(void **state) {
    takt_app *app = *state;
    run_to(app, 999);
    assert_int_equal(takt_app_step(app), TAKT_ERROR_GAME);
    assert_true(tap(app, "F1") && tap(app, "ArrowRight") && tap(app, "ArrowLeft"));
    assert_null(takt_sim_failure(takt_app_sim(app)));
    assert_ok(takt_app_frame(app, TICK));
    assert_int_equal(tick_of(app), 999);
}

static void the_console_edits_by_characters_and_words_and_recalls_lines(void **state) {
    takt_app *app = *state;
    assert_true(tap(app, "F1") && tap(app, "F3"));
    type(app, "= 'größe€'");
    assert_true(tap(app, "ArrowLeft") && tap(app, "Backspace") && tap(app, "Home"));
    type(app, "first ");
    assert_true(tap(app, "Enter"));
    type(app, "draft = 1");
    assert_true(tap(app, "ArrowUp") && tap(app, "ArrowUp") && tap(app, "Home"));
    offer(app, TAKT_TOOL_PRESS, "ControlLeft", 0, 0);
    tap(app, "Delete");
    type(app, "second");
    assert_true(tap(app, "Enter"));
    assert_string_equal(takt_app_evaluate(app, "first, second, draft").text, "\"größe\", \"größe\", nil");
}

static void random_input_never_harms_the_game(void **state) {
    static const char *const keys[] = {"F1",        "F2",        "F3",         "Space",   "Enter",       "Home",
                                       "End",       "Backspace", "Delete",     "ArrowUp", "ArrowDown",   "PageUp",
                                       "MouseLeft", "ArrowLeft", "ArrowRight", "KeyD",    "ControlLeft", "ShiftLeft"};
    takt_app *app = *state;
    uint32_t random = 1;
    for (int i = 0; i < 3000; i++) {
        random = random * 1664525U + 1013904223U;
        takt_vec2 place = {(float)(random >> 8 & 1023), (float)(300 + (random >> 4 & 127))};
        takt_tool_input input = {(takt_tool_input_kind)(1 + (random >> 28) % 9 % 7),
                                 takt_key_find(keys[(random >> 16) % (sizeof keys / sizeof *keys)]), place, "é\xff( "};
        takt_app_offer_input(app, &input);
        if (i % 100 == 0) assert_ok(takt_app_frame(app, TICK));
    }
    assert_true(takt_app_running(app));
}

#define OVERLAY_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        OVERLAY_TEST(showing_it_changes_neither_the_hash_nor_the_screenshot_nor_the_counts),
        OVERLAY_TEST(it_takes_only_the_input_that_it_uses),
        OVERLAY_TEST(keys_step_both_ways_and_resuming_in_the_past_takes_over),
        OVERLAY_TEST(dragging_scrubs_until_the_button_is_released),
        OVERLAY_TEST(hiding_it_lets_the_game_run_at_its_own_speed),
        OVERLAY_TEST(it_steps_back_from_an_error),
        OVERLAY_TEST(the_console_edits_by_characters_and_words_and_recalls_lines),
        OVERLAY_TEST(random_input_never_harms_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
