// Displays that no X server can stand in for. The window is real and offscreen; only the size in pixels that SDL
// reports for it is the test's.
#include <SDL.h>

#include "fixture.h"

#define TICK (1.0 / 60)

static int pixels_across, pixels_down;

void SDL_GL_GetDrawableSize(SDL_Window *window, int *w, int *h) {
    (void)window;
    if (w) *w = pixels_across;
    if (h) *h = pixels_down;
}

static void note_pointer(takt_sim *sim, const takt_pointer_event *event) {
    (void)sim;
    note("(%g,%g)", event->x, event->y);
}

static takt_result note_draw(void *data, takt_sim *sim, const takt_picture *picture) {
    (void)data, (void)sim;
    const takt_screen *screen = &picture->screen;
    note("%dx%d-in-%dx%d", screen->canvas_width, screen->canvas_height, screen->window_width, screen->window_height);
    return TAKT_OK;
}

// The window is 200 by 100 points.
static takt_app *open_with_canvas(int32_t width, int32_t height) {
    takt_app *app =
        OPEN_APP(.renderer = &(takt_renderer){.draw = note_draw}, .window_width = 200, .window_height = 100,
                 .canvas_width = width, .canvas_height = height, .offscreen = true, .hooks.on_pointer = note_pointer);
    assert_ok(takt_app_start(app));
    return app;
}

static void frame_at_size(takt_app *app, int across, int down) {
    pixels_across = across;
    pixels_down = down;
    run_frames(app, 1, TICK);
}

static void move_mouse_to_point(int x, int y) {
    assert_int_equal(SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}}), 1);
}

TEST(on_a_high_dpi_display_the_pointer_maps_to_the_canvas_pixel_under_it) {
    takt_app *app = open_with_canvas(50, 50);
    frame_at_size(app, 400, 200);
    move_mouse_to_point(70, 40); // 20 points past the left bar, at two points for each pixel of the canvas
    frame_at_size(app, 400, 200);
    assert_notes("50x50-in-400x200 (10,20) 50x50-in-400x200");
}

TEST(on_a_high_dpi_display_a_canvas_of_zero_counts_in_points) {
    takt_app *app = open_with_canvas(0, 0);
    frame_at_size(app, 300, 150);
    move_mouse_to_point(70, 40);
    frame_at_size(app, 300, 150);
    assert_notes("200x100-in-300x150 (70,40) 200x100-in-300x150");
}

TEST(a_window_of_size_zero_draws_nothing_keeps_its_canvas_and_resumes) {
    takt_app *app = open_with_canvas(0, 0);
    frame_at_size(app, 0, 0);
    move_mouse_to_point(70, 40);
    frame_at_size(app, 0, 0);
    assert_notes("");
    assert_true(takt_input_view_size(takt_app_sim(app), 1).x == 200);
    frame_at_size(app, 200, 100);
    assert_notes("(70,40) 200x100-in-200x100");
    assert_int_equal(tick_of(app), 3);
}

TEST(closing_the_window_ends_the_run_in_good_order) {
    takt_app *app = open_with_canvas(0, 0);
    assert_int_equal(SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT}), 1);
    assert_ok(takt_app_run(app));
    assert_false(takt_app_running(app));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(on_a_high_dpi_display_the_pointer_maps_to_the_canvas_pixel_under_it),
        APP_TEST(on_a_high_dpi_display_a_canvas_of_zero_counts_in_points),
        APP_TEST(a_window_of_size_zero_draws_nothing_keeps_its_canvas_and_resumes),
        APP_TEST(closing_the_window_ends_the_run_in_good_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
