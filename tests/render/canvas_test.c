#include "stage.h"

static void show(stage *s, takt_screen screen) {
    s->screen = screen;
    tick(s);
    present(s, 1);
}

STAGED(the_canvas_is_letterboxed_or_pillarboxed_in_black) {
    assert_ok(takt_set_background(s->sim, color_of(WHITE)));
    show(s, (takt_screen){100, 100, 40, 20});
    assert_ink_box(s, 0, 25, 100, 75);
    show(s, (takt_screen){200, 50, 40, 20});
    assert_ink_box(s, 50, 0, 150, 50);
    show(s, (takt_screen){100, 100, 40, 20, TAKT_CANVAS_PIXEL});
    assert_ink_box(s, 10, 30, 90, 70);
    show(s, (takt_screen){51, 31, 40, 20, TAKT_CANVAS_PIXEL});
    assert_ink_box(s, 5, 5, 45, 25);
    show(s, (takt_screen){20, 20, 40, 20, TAKT_CANVAS_PIXEL});
    assert_ink_box(s, 0, 5, 20, 15);
}

STAGED(a_pixel_canvas_has_hard_edges_and_a_smooth_one_soft) {
    SPRITE(s, .image = quarters(s), .x = 1, .y = 1);
    show(s, (takt_screen){20, 20, 2, 2, TAKT_CANVAS_PIXEL});
    for (int32_t i = 0; i < 400; i++)
        assert_pixel(s, i % 20, i / 20, i < 200 ? (i % 20 < 10 ? RED : GREEN) : (i % 20 < 10 ? BLUE : WHITE));
    show(s, (takt_screen){20, 20, 2, 2});
    assert_pixel(s, 0, 0, RED);
    assert_about(green_at(s, 9, 0), 0.45 * 255, 2);
}

// A high-DPI window is one of more pixels.
STAGED(a_point_of_the_window_maps_to_the_canvas_pixel_that_is_shown_there) {
    SPRITE(s, .image = dot(s), .x = 30.5f, .y = 7.5f);
    const takt_screen screens[] = {{100, 100, 40, 20, TAKT_CANVAS_PIXEL},
                                   {255, 77, 40, 20, TAKT_CANVAS_PIXEL},
                                   {41, 200, 40, 20, TAKT_CANVAS_PIXEL},
                                   {173, 131, 40, 20},
                                   {250, 67, 40, 20}};
    for (int i = 0; i < 5; i++) {
        show(s, screens[i]);
        ink box = ink_of(s);
        takt_vec2 center = {(float)(box.left + box.right) / 2, (float)(box.top + box.bottom) / 2};
        assert_about(takt_vec2_distance(takt_screen_to_canvas(&s->screen, center), (takt_vec2){30.5f, 7.5f}), 0, 0.2);
    }
    assert_true(takt_screen_to_canvas(&s->screen, (takt_vec2){0, 0}).x < 0);
}

STAGED(a_window_of_size_zero_draws_nothing_and_drawing_resumes) {
    SHAPE(s, .rect = {8, 8});
    show(s, (takt_screen){0, 0, 32, 32});
    assert_int_equal(stats_of(s).draw_calls, 0);
    assert_about(takt_screen_to_canvas(&s->screen, (takt_vec2){5, 5}).x, 0, 0);
    assert_ok(s->renderer.draw_error(s->renderer.data, &s->screen, "unseen"));
    show(s, (takt_screen){64, 64, 32, 32, TAKT_CANVAS_PIXEL});
    assert_ink_box(s, 0, 0, 8, 8);
}

STAGED(the_screen_pass_can_have_the_resolution_of_the_window) {
    SHAPE(s, .rect = {4.5f, 4.5f}, .x = 8, .y = 8, .pass = TAKT_PASS_SCREEN);
    SHAPE(s, .rect = {40, 2}, .x = 40, .y = 8, .pass = TAKT_PASS_SCREEN, .origin = {1, 0.5f}, .alpha = 0.5f);
    show(s, (takt_screen){84, 64, 16, 16, TAKT_CANVAS_PIXEL, TAKT_UI_WINDOW});
    assert_ink_box(s, 10, 23, 74, 41);
    assert_pixel(s, 33, 23, WHITE);
    show(s, (takt_screen){84, 64, 16, 16, TAKT_CANVAS_PIXEL, TAKT_UI_CANVAS});
    assert_ink_box(s, 10, 24, 74, 40);
}

STAGED(a_capture_keeps_a_transparent_background) {
    assert_ok(takt_set_background(s->sim, (takt_color){0}));
    SHAPE(s, .rect = {8, 8}, .fill = color_of(0xff804080));
    shoot(s);
    assert_pixel(s, 1, 1, 0xff804080U);
    assert_pixel(s, 9, 9, 0U);
}

static void draw_over_entities(takt_sim *sim, takt_frame frame) {
    if (frame.number != 1) return;
    char word[] = "I";
    takt_vec2 ends[] = {{0, 20}, {10, 20}};
    assert_ok(takt_draw_rect(sim, 0, 0, 16, 16, color_of(GREEN)));
    assert_ok(takt_draw_circle(sim, 0, 0, 4, color_of(BLUE)));
    assert_ok(takt_draw_shape(sim, TAKT_DESC(takt_shape_desc, .line = ends, .line_count = 2, .outline_width = 2)));
    assert_ok(takt_draw_text(sim, TAKT_DESC(takt_text_desc, .text = word, .size = 60, .x = 32, .y = 32)));
    assert_ok(takt_draw_sprite(
        sim, TAKT_DESC(takt_sprite_desc, .image = takt_image_load(sim, "dot"), .size = {200, 4}, .layer = -1)));
    memset(word, ' ', 1);
    memset(ends, 0, sizeof ends);
    assert_refused(takt_set_background(sim, color_of(RED)), "draw");
}

STAGED(immediate_drawing_copies_its_arguments_obeys_layers_and_lasts_one_frame) {
    SPRITE(s, .image = dot(s), .size = {100, 100}, .tint = color_of(RED));
    HOOKS(s, .on_render = draw_over_entities);
    assert_refused(takt_draw_circle(s->sim, 0, 0, 4, color_of(BLUE)), "only in on_render");
    shoot(s);
    assert_pixel(s, 1, 1, BLUE);
    assert_pixel(s, 6, 6, GREEN);
    assert_pixel(s, 5, 20, WHITE);
    assert_pixel(s, 32, 32, WHITE);
    assert_pixel(s, 20, 1, RED);
    assert_pixel(s, 60, 1, WHITE);
    shoot(s);
    assert_int_equal(stats_of(s).instances, 1);
}

static void draw_corner(takt_sim *sim, takt_frame frame) {
    (void)frame;
    takt_vec2 size = takt_draw_size(sim);
    assert_ok(takt_draw_rect(sim, size.x, size.y, 6, 6, color_of(GREEN)));
}

STAGED(on_ui_draws_over_the_bars_in_window_pixels_and_stays_out_of_captures) {
    HOOKS(s, .on_ui = draw_corner);
    CAMERA(s, .x = 500, .zoom = 3);
    show(s, (takt_screen){100, 60, 16, 16});
    assert_ink_box(s, 97, 57, 100, 60);
    shoot(s);
    assert_about(ink_of(s).area, 0, 0);
}

static void draw_custom(takt_sim *sim, takt_frame frame) {
    assert_ok(takt_draw_rect(sim, 20, 20, 2, 2, color_of(BLUE)));
    if (frame.number == 2) assert_ok(takt_draw_default(sim));
}

STAGED(custom_render_replaces_the_default_drawing_unless_it_asks_for_it) {
    SHAPE(s, .rect = {8, 8});
    HOOKS(s, .custom_render = draw_custom, .on_render = draw_corner);
    shoot(s);
    assert_ink_box(s, 19, 19, 21, 21);
    shoot(s);
    assert_ink_box(s, 0, 0, 64, 64);
    assert_pixel(s, 20, 20, BLUE);
}

static takt_result keep_picture(void *data, takt_sim *sim, const takt_picture *picture) {
    *(takt_affine *)data = picture->commands[0].transform;
    assert_true(picture->entities && picture->command_count == 1 && picture->views.count == 1);
    assert_true(picture->alpha == 0.5f && picture->commands[0].as.shape.kind == TAKT_SHAPE_RECT);
    assert_false(takt_entity_create(sim).id);
    return takt_error_set(TAKT_ERROR_SYSTEM, "out of ink");
}

STAGED(another_renderer_gets_the_picture_cannot_write_and_may_fail) {
    HOOKS(s, .on_render = draw_corner);
    tick(s);
    takt_affine kept = {0};
    const takt_renderer *renderer = TAKT_DESC(takt_renderer, .data = &kept, .draw = keep_picture);
    assert_refused(takt_render(renderer, s->sim, &s->screen, 0.5f, NULL), "out of ink");
    assert_about(kept.origin.x, STAGE_CANVAS, 0);
    assert_refused(takt_render_capture(renderer, s->sim, &s->screen, s->pixels), "cannot take screenshots");
    tick(s);
}

STAGED(drawing_leaves_the_state_as_it_was) {
    HOOKS(s, .on_render = draw_over_entities, .on_ui = draw_corner);
    CAMERA(s, .follow = SPRITE(s, .image = dot(s)).entity);
    tick(s);
    uint64_t hash = takt_sim_hash(s->sim);
    present(s, 0.5f);
    assert_true(takt_sim_hash(s->sim) == hash);
}

/// The lowest row in which the error screen has any text.
static int32_t end_of_message(stage *s, const char *message) {
    assert_ok(s->renderer.draw_error(s->renderer.data, &s->screen, message));
    read_window(s);
    int32_t at = s->width * s->height - 1;
    while (green_at(s, at % s->width, at / s->width) < 100) at--;
    return at / s->width;
}

STAGED(the_error_screen_wraps_the_message_and_shows_the_traceback) {
    s->screen = (takt_screen){STAGE_WINDOW, STAGE_WINDOW, 16, 16};
    int32_t title = end_of_message(s, ""), one_line = end_of_message(s, "main.lua:3: oops");
    assert_true(one_line > title + 10);
    assert_true(end_of_message(s, "main.lua:3: oops, and much more than fits on one line") > one_line + 10);
    assert_true(end_of_message(s, "main.lua:3: oops\nstack traceback:\n\tmain.lua:3") > one_line + 20);
    SPRITE(s, .image = dot(s), .size = {200, 200});
    show(s, s->screen);
    assert_pixel(s, 100, 100, WHITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAW_TEST(the_canvas_is_letterboxed_or_pillarboxed_in_black),
        DRAW_TEST(a_pixel_canvas_has_hard_edges_and_a_smooth_one_soft),
        DRAW_TEST(a_point_of_the_window_maps_to_the_canvas_pixel_that_is_shown_there),
        DRAW_TEST(a_window_of_size_zero_draws_nothing_and_drawing_resumes),
        DRAW_TEST(the_screen_pass_can_have_the_resolution_of_the_window),
        DRAW_TEST(a_capture_keeps_a_transparent_background),
        DRAW_TEST(immediate_drawing_copies_its_arguments_obeys_layers_and_lasts_one_frame),
        DRAW_TEST(on_ui_draws_over_the_bars_in_window_pixels_and_stays_out_of_captures),
        DRAW_TEST(custom_render_replaces_the_default_drawing_unless_it_asks_for_it),
        DRAW_TEST(another_renderer_gets_the_picture_cannot_write_and_may_fail),
        DRAW_TEST(drawing_leaves_the_state_as_it_was),
        DRAW_TEST(the_error_screen_wraps_the_message_and_shows_the_traceback),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
