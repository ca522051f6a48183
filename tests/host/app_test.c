#include "fixture.h"

static void note_register(takt_sim *sim) {
    (void)sim;
    note("register");
}

static void note_start(takt_sim *sim) {
    (void)sim;
    note("start");
}

static void note_update(takt_sim *sim, takt_frame frame) {
    (void)sim;
    note("update%d", (int)frame.number);
}

static void note_stop(takt_sim *sim) {
    (void)sim;
    note("stop");
}

static void note_render(takt_sim *sim, takt_frame frame) {
    (void)sim, (void)frame;
    note("render");
}

static void note_ui(takt_sim *sim, takt_frame frame) {
    (void)sim, (void)frame;
    note("ui");
}

static const takt_hooks noting = {.on_register = note_register,
                                  .on_start = note_start,
                                  .on_update = note_update,
                                  .on_render = note_render,
                                  .on_ui = note_ui,
                                  .on_stop = note_stop};

static void quit_in_frame(takt_sim *sim, takt_frame frame) {
    (void)frame;
    takt_quit(sim);
}

TEST(headless_runs_every_hook_but_those_that_draw) {
    assert_ok(takt_app_run(OPEN_APP(.headless = true, .ticks = 2, .hooks = noting)));
    close_app();
    assert_notes("register start update1 update2 stop");
}

TEST(a_frame_ticks_then_draws_the_canvas_then_the_ui) {
    run_frames(OPEN_APP(.window_width = 64, .window_height = 64, .offscreen = true, .hooks = noting), 1, 2.0 / 60);
    close_app();
    assert_notes("register start update1 update2 render ui stop");
}

TEST(a_game_that_never_started_is_not_stopped) {
    OPEN_APP(.headless = true, .hooks = noting);
    close_app();
    assert_notes("");
}

TEST(quit_works_from_start_update_and_drawing) {
    takt_app *app = OPEN_APP(.headless = true, .hooks = {.on_start = takt_quit, .on_stop = note_stop});
    assert_ok(takt_app_run(app));
    assert_int_equal(tick_of(app), 0);

    app = OPEN_APP(.headless = true, .hooks = {.on_update = quit_in_frame, .on_stop = note_stop});
    run_frames(app, 1, 0.1);
    assert_false(takt_app_running(app));
    assert_int_equal(tick_of(app), 1);

    assert_ok(takt_app_run(OPEN_APP(.offscreen = true, .hooks = {.on_ui = quit_in_frame, .on_stop = note_stop})));
    assert_notes("stop stop stop");
}

#define FUEL_FIELDS(F) F(int32_t, left, .initial = {3})
TAKT_COMPONENT(fuel, FUEL_FIELDS)

static void burn(takt_iter *it) {
    note("fuel%d", TAKT_EDIT_RESOURCE(it->sim, fuel)->left--);
}

static void fuel_plugin(takt_sim *sim) {
    TAKT_REGISTER_RESOURCE(sim, fuel);
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "burn", .run = burn));
}

static void broken_plugin(takt_sim *sim) {
    takt_fail(sim, "no fuel");
}

TEST(a_plugin_registers_before_the_game_does) {
    write_file("main.lua", "takt.resource('fuel').left = 9");
    takt_app *app = OPEN_APP(.headless = true, .ticks = 2, .game_dir = ".");
    assert_ok(takt_app_add_plugin(app, fuel_plugin));
    assert_ok(takt_app_run(app));
    assert_notes("fuel9 fuel8");
}

TEST(a_plugin_that_fails_keeps_the_game_from_starting) {
    takt_app *app = OPEN_APP(.headless = true, .hooks = noting);
    assert_refused(takt_app_add_plugin(app, broken_plugin), "no fuel");
    assert_refused(takt_app_frame(app, 0.1), "no fuel");
    assert_false(takt_app_running(app));
    close_app();
    assert_notes("");
}

TEST(main_lua_runs_only_from_a_folder_that_was_named) {
    write_file("main.lua", "\nerror('ran')");
    assert_ok(takt_app_start(OPEN_APP(.headless = true)));
    assert_ok(takt_app_start(OPEN_APP(.headless = true, .files_only = true, .game_dir = ".")));
    assert_refused(takt_app_start(OPEN_APP(.headless = true, .game_dir = ".")), "main.lua:2: ran");
}

static void run_again(takt_sim *sim, takt_frame frame) {
    (void)frame;
    takt_app *app = takt_app_of(sim);
    note("%s", (const char *)takt_app_context(app));
    assert_refused(takt_app_frame(app, 0.1), "from inside one of the game's hooks");
    assert_refused(takt_app_run(app), "from inside one of the game's hooks");
}

TEST(a_hook_finds_its_application_but_cannot_run_it) {
    assert_ok(takt_app_run(OPEN_APP(.headless = true, .ticks = 1, .hooks.on_update = run_again, .context = "mine")));
    assert_notes("mine");
}

static void paint(takt_sim *sim) {
    takt_set_background(sim, takt_color_parse("#0000ff"));
    takt_shape_create(sim, TAKT_DESC(takt_shape_desc, .rect = {20, 10}, .x = 10, .y = 5, .fill = {1, 0, 0, 1}));
}

TEST(headless_can_still_capture_the_canvas) {
    takt_capture canvas =
        takt_app_capture(OPEN_APP(.canvas_width = 40, .canvas_height = 30, .headless = true, .hooks.on_start = paint));
    assert_non_null(canvas.pixels);
    assert_int_equal(canvas.width, 40);
    assert_int_equal(canvas.height, 30);
    assert_memory_equal(canvas.pixels + 4 * (5 * 40 + 10), "\xff\0\0\xff", 4);
    assert_memory_equal(canvas.pixels + 4 * (25 * 40 + 10), "\0\0\xff\xff", 4);
}

static takt_result own_draw(void *data, takt_sim *sim, const takt_picture *picture) {
    (void)sim;
    note("%s-draws-%d-at-%.2f", (const char *)data, picture->screen.canvas_width, picture->alpha);
    return takt_app_gl_function("glClear") ? TAKT_OK : takt_error_set(TAKT_ERROR_SYSTEM, "no context");
}

static void own_destroy(void *data) {
    note("%s-ends", (const char *)data);
}

TEST(a_renderer_of_ones_own_replaces_the_default) {
    takt_renderer own = {.data = "own", .draw = own_draw, .destroy = own_destroy};
    run_frames(OPEN_APP(.renderer = &own, .window_width = 64, .window_height = 64, .offscreen = true), 1, 1.5 / 60);
    close_app();
    assert_notes("own-draws-64-at-0.50 own-ends");
}

TEST(the_watchdog_stops_a_script_that_never_returns) {
    write_file("main.lua", "takt.run { on_update = function()\nwhile true do end\nend }");
    assert_refused(takt_app_frame(OPEN_APP(.headless = true, .game_dir = ".", .watchdog_seconds = 1), 0.1),
                   "main.lua:2:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(headless_runs_every_hook_but_those_that_draw),
        APP_TEST(a_frame_ticks_then_draws_the_canvas_then_the_ui),
        APP_TEST(a_game_that_never_started_is_not_stopped),
        APP_TEST(quit_works_from_start_update_and_drawing),
        APP_TEST(a_plugin_registers_before_the_game_does),
        APP_TEST(a_plugin_that_fails_keeps_the_game_from_starting),
        APP_TEST(main_lua_runs_only_from_a_folder_that_was_named),
        APP_TEST(a_hook_finds_its_application_but_cannot_run_it),
        APP_TEST(headless_can_still_capture_the_canvas),
        APP_TEST(a_renderer_of_ones_own_replaces_the_default),
        APP_TEST(the_watchdog_stops_a_script_that_never_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
