#include "fixture.h"

static const char whole_file[] = "[game]\nname = \"Hop\"\nid = \"hop-5c1e\"\ntick_rate = 30\n"
                                 "[window]\nwidth = 640\nheight = 480\nmaximized = true\nvsync = false\n"
                                 "[canvas]\nwidth = 320\nheight = 180\nscale = \"pixel\"\nui_resolution = \"window\"\n";

static const takt_launch_options *launch_options(takt_app *app) {
    return takt_resource_get(takt_app_sim(app), "launch_options");
}

TEST(every_setting_has_a_default) {
    takt_app *app = open_app(NULL);
    const takt_app_desc *settings = takt_app_settings(app);
    assert_int_equal(settings->window_width, 1280);
    assert_int_equal(settings->window_height, 720);
    assert_int_equal(settings->canvas_width, 0);
    assert_string_equal(settings->window_title, "my game é");
    assert_false(settings->maximized || settings->headless || settings->no_vsync);
    assert_int_equal(takt_tick_rate(takt_app_sim(app)), 60);
    assert_true(takt_input_view_size(takt_app_sim(app), 1).x == 1280);
}

TEST(game_toml_sets_every_key) {
    write_file("game.toml", whole_file);
    takt_app *app = open_app(NULL);
    const takt_app_desc *settings = takt_app_settings(app);
    assert_string_equal(settings->window_title, "Hop");
    assert_int_equal(settings->window_width, 640);
    assert_int_equal(settings->window_height, 480);
    assert_true(settings->maximized && settings->no_vsync);
    assert_int_equal(settings->canvas_scale, TAKT_CANVAS_PIXEL);
    assert_int_equal(settings->ui_resolution, TAKT_UI_WINDOW);
    assert_int_equal(takt_tick_rate(takt_app_sim(app)), 30);
    assert_true(takt_input_view_size(takt_app_sim(app), 1).y == 180);
}

TEST(descriptor_overrides_game_toml_and_the_command_line_both) {
    write_file("game.toml", whole_file);
    char *argv[] = {"hop", "--ticks=7", "--seed", "0"};
    const takt_app_desc *settings = takt_app_settings(
        OPEN_APP(.tick_rate = 120, .window_title = "Skip", .seed = 5, .ticks = 3, .argc = 4, .argv = argv));
    assert_int_equal(settings->tick_rate, 120);
    assert_string_equal(settings->window_title, "Skip");
    assert_int_equal(settings->window_width, 640);
    assert_int_equal(settings->ticks, 7);
    assert_int_equal(settings->seed, 0);
}

TEST(game_toml_may_have_a_bom_crlf_and_the_games_own_tables) {
    write_file("game.toml", "\xEF\xBB\xBF[window]\r\ntitle = \"Größe\"\r\n\r\n[tuning]\r\nwidth = 3\r\n");
    assert_string_equal(takt_app_settings(open_app(NULL))->window_title, "Größe");
}

TEST(a_wrong_setting_is_named_by_file_and_line) {
    static const char *const cases[][2] = {
        {"[window]\n\nwidht = 3", "game.toml:3: [window] has no key \"widht\"; did you mean \"width\"?"},
        {"[window]\nfullscreen = true", "game.toml:2: [window] has no key \"fullscreen\"; its keys are title, "},
        {"[window]\ntick_rate = 30", "game.toml:2: \"tick_rate\" belongs under [game], not [window]"},
        {"[windw]\nwidth = 3", "game.toml:1: there is no table [windw]; did you mean \"window\"?"},
        {"[window]\nwidth = \"wide\"", "game.toml:2: window.width must be an integer, not a string"},
        {"[window]\nwidth = 0", "game.toml:2: window.width must be from 1 to 16384, not 0"},
        {"[canvas]\nheight = 4294967297", "game.toml:2: canvas.height must be from 0 to 16384"},
        {"[game]\ntick_rate = -60", "game.toml:2: game.tick_rate must be from 1 to 1000, not -60"},
        {"[canvas]\nscale = \"sharp\"", "game.toml:2: canvas.scale must be \"smooth\" or \"pixel\", not \"sharp\""},
        {"window = 3", "game.toml:1: \"window\" must be a table"},
        {"[game]\nname = \"Hop", "game.toml:2:"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("game.toml", cases[i][0]);
        assert_no_app(cases[i][1], .headless = true);
    }
}

TEST(a_game_toml_in_other_letter_case_is_named_and_not_passed_over) {
    write_file("Game.toml", "");
    assert_no_app("Game.toml", .headless = true);
}

TEST(a_wrong_descriptor_is_refused) {
    assert_no_app("tick_rate is 1001", .tick_rate = 1001);
    assert_no_app("window_width is -1", .window_width = -1);
    assert_no_app("argc but no argv", .argc = 2);
    assert_no_app("nowhere: there is no such folder", .game_dir = "nowhere");
    assert_no_app("there is no folder \"nowhere\"", .screenshot = "nowhere/shot.png");
}

TEST(what_is_not_an_option_reaches_the_game) {
    char *argv[] = {"hop", "level 1", "--headless", "--easy", "--", "--ticks", "--"};
    takt_app *app = OPEN_APP(.argc = 7, .argv = argv);
    assert_true(takt_app_settings(app)->headless);
    assert_int_equal(takt_app_settings(app)->ticks, 0);
    takt_list arguments = launch_options(app)->arguments;
    for (int32_t i = 0; i < arguments.count; i++) note("<%s>", ((takt_string *)arguments.items)[i].text);
    assert_notes("<level 1> <--easy> <--ticks> <-->");
}

TEST(the_seed_is_random_unless_the_run_must_repeat) {
    int64_t first = launch_options(open_app(NULL))->seed;
    assert_int_not_equal(launch_options(open_app(NULL))->seed, first);
    assert_int_equal(launch_options(OPEN_APP(.ticks = 1))->seed, 0);
    assert_int_equal(launch_options(OPEN_APP(.has_seed = true))->seed, 0);
    assert_int_equal(launch_options(OPEN_APP(.seed = -9, .ticks = 1))->seed, -9);
}

TEST(a_descriptor_from_an_older_header_still_works) {
    takt_app_desc old = {.struct_size = offsetof(takt_app_desc, window_width), .tick_rate = 24, .window_width = -1};
    assert_int_equal(takt_app_settings(open_app(&old))->tick_rate, 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(every_setting_has_a_default),
        APP_TEST(game_toml_sets_every_key),
        APP_TEST(descriptor_overrides_game_toml_and_the_command_line_both),
        APP_TEST(game_toml_may_have_a_bom_crlf_and_the_games_own_tables),
        APP_TEST(a_wrong_setting_is_named_by_file_and_line),
        APP_TEST(a_game_toml_in_other_letter_case_is_named_and_not_passed_over),
        APP_TEST(a_wrong_descriptor_is_refused),
        APP_TEST(what_is_not_an_option_reaches_the_game),
        APP_TEST(the_seed_is_random_unless_the_run_must_repeat),
        APP_TEST(a_descriptor_from_an_older_header_still_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
