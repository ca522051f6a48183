#include <math.h>

#include "stage.h"

STAGED(a_camera_centers_zooms_and_turns_the_world) {
    SHAPE(s, .rect = {4, 2}, .x = 105, .y = 200);
    takt_camera_entity camera = CAMERA(s, .x = 100, .y = 200);
    shoot(s);
    assert_ink_box(s, 35, 31, 39, 33);
    assert_ok(takt_camera_set_zoom(s->sim, camera, 3));
    shoot(s);
    assert_ink_box(s, 41, 29, 53, 35);
    assert_ok(takt_set_rotation(s->sim, camera.entity, (float)M_PI / 2));
    shoot(s);
    assert_ink_box(s, 29, 11, 35, 23);
    takt_vec2 on_canvas = takt_world_to_canvas(s->sim, 105, 200), back = takt_canvas_to_world(s->sim, 32, 17);
    assert_about(takt_vec2_distance(on_canvas, (takt_vec2){32, 17}), 0, 1e-3);
    assert_about(takt_vec2_distance(back, (takt_vec2){105, 200}), 0, 1e-3);
}

STAGED(what_a_camera_follows_stands_still_between_ticks) {
    takt_entity hero = SHAPE(s, .rect = {4, 4}).entity;
    CAMERA(s, .follow = hero, .offset = {10, 0});
    for (int i = 0; i < 8; i++) {
        assert_ok((i == 5 ? takt_teleport : takt_set_position)(s->sim, hero, (float)i * 16, (float)i * 8, 0));
        tick(s);
        present(s, (float)i / 8);
        assert_ink_box(s, 20, 30, 24, 34);
    }
}

STAGED(a_followed_sprite_of_odd_size_does_not_shake_on_a_pixel_canvas) {
    s->screen.scale = TAKT_CANVAS_PIXEL;
    takt_entity hero = SPRITE(s, .image = dot(s), .size = {5, 4}).entity;
    CAMERA(s, .follow = hero);
    for (int i = 0; i < 100; i++) {
        assert_ok(takt_translate(s->sim, hero, 0.37f, -0.61f, 0));
        tick(s);
        present(s, 0.3f);
        assert_ink_box(s, 29, 30, 34, 34);
    }
}

STAGED(a_smooth_camera_closes_63_percent_in_its_time_and_stays_when_its_target_dies) {
    takt_entity hero = made(takt_entity_create_2d(s->sim, 100, 0));
    takt_camera_entity camera = CAMERA(s, .zoom = 1);
    assert_ok(takt_camera_set_follow(s->sim, camera, hero, 0.5f));
    for (int i = 0; i < 30; i++) tick(s);
    assert_ok(takt_entity_destroy(s->sim, hero));
    for (int i = 0; i < 2; i++) tick(s);
    assert_about(takt_position(s->sim, camera.entity).x, 63.2, 0.1);
    assert_refused(takt_camera_set_follow(s->sim, camera, hero, 0), "cannot follow");
    assert_refused(takt_camera_set_zoom(s->sim, camera, 0), "zoom");
    assert_refused(takt_camera_set_viewport(s->sim, camera, 0, 0, 320, 180), "fractions");
}

STAGED(viewports_split_the_canvas_and_a_newer_one_covers_an_older) {
    SHAPE(s, .circle = 200, .fill = color_of(RED));
    SHAPE(s, .circle = 200, .x = 1000, .fill = color_of(GREEN));
    CAMERA(s, .viewport_size = {0.5f, 1}, .player = 1);
    CAMERA(s, .x = 1000, .viewport_position = {0.5f, 0}, .viewport_size = {0.5f, 1}, .player = 2);
    takt_entity map = CAMERA(s, .y = 5000, .viewport_size = {0.25f, 0.25f}).entity;
    tick(s);
    present(s, 1);
    assert_pixel(s, 31, 40, RED);
    assert_pixel(s, 32, 40, GREEN);
    assert_pixel(s, 15, 15, BLACK);
    assert_pixel(s, 15, 16, RED);
    assert_about(takt_views_to_world(&s->shown, 0, (takt_vec2){50, 32}).x, 1002, 0);
    assert_about(takt_views_to_world(&s->shown, 1, (takt_vec2){50, 32}).x, 34, 0);
    TAKT_EDIT(s->sim, map, takt_camera2d)->enabled = false;
    shoot(s);
    assert_pixel(s, 15, 15, RED);
}

STAGED(tiles_under_a_fractional_camera_have_no_seams_and_no_bleeding) {
    uint32_t sheet[24 * 24];
    for (int i = 0; i < 24 * 24; i++) sheet[i] = i % 24 / 8 == 1 && i / 24 / 8 == 1 ? GREEN : RED;
    image_of(s, "sheet", 24, 24, sheet);
    takt_asset tile = takt_image_load(s->sim, "sheet:8x8#4");
    for (int y = -16; y < 16; y++) {
        for (int x = -16; x < 16; x++)
            SPRITE(s, .image = tile, .x = 4000 + (float)x * 8, .y = (float)y * 8, .flip_x = y < 0 && x % 2,
                   .alpha = 0.5f); // so that an overlap shows too
    }
    takt_camera_entity camera = CAMERA(s, .zoom = 1);
    for (int i = 0; i < 48; i++) {
        s->screen.scale = i % 2 ? TAKT_CANVAS_PIXEL : TAKT_CANVAS_SMOOTH;
        assert_ok(takt_set_position(s->sim, camera.entity, 4000 + (float)i / 8, (float)i * 0.13f, 0));
        assert_ok(takt_set_rotation(s->sim, camera.entity, i % 3 ? 0 : (float)i));
        assert_ok(takt_camera_set_zoom(s->sim, camera, i < 8 ? 2 : (float)i * 0.0625f));
        shoot(s);
        for (int32_t at = 0; at < 64 * 64; at++) assert_pixel(s, at % 64, at / 64, 0x008000ffU);
    }
}

STAGED(drawing_glides_between_ticks_but_not_across_a_teleport) {
    takt_entity sprite = SPRITE(s, .image = dot(s), .size = {2, 2}, .x = 10, .y = 10).entity;
    takt_entity child = SHAPE(s, .rect = {2, 2}, .y = 10).entity;
    assert_ok(takt_entity_set_parent(s->sim, child, sprite));
    tick(s);
    present(s, 0);
    assert_ink_box(s, 9, 9, 11, 21);
    assert_ok(takt_translate(s->sim, sprite, 20, 0, 0));
    tick(s);
    present(s, 0.25f);
    assert_ink_box(s, 14, 9, 16, 21);
    tick(s);
    present(s, 0.25f);
    assert_ink_box(s, 29, 9, 31, 21);
    assert_ok(takt_teleport(s->sim, sprite, 50, 10, 0));
    tick(s);
    present(s, 0.25f);
    assert_ink_box(s, 49, 9, 51, 21);
}

STAGED(scale_and_zoom_glide_too) {
    takt_entity sprite = SPRITE(s, .image = dot(s), .size = {4, 4}).entity;
    takt_camera_entity camera = CAMERA(s, .zoom = 1);
    tick(s);
    assert_ok(takt_set_scale(s->sim, sprite, 5, 1, 1));
    assert_ok(takt_camera_set_zoom(s->sim, camera, 3));
    tick(s);
    present(s, 0.5f);
    assert_ink_box(s, 20, 28, 44, 36);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAW_TEST(a_camera_centers_zooms_and_turns_the_world),
        DRAW_TEST(what_a_camera_follows_stands_still_between_ticks),
        DRAW_TEST(a_followed_sprite_of_odd_size_does_not_shake_on_a_pixel_canvas),
        DRAW_TEST(a_smooth_camera_closes_63_percent_in_its_time_and_stays_when_its_target_dies),
        DRAW_TEST(viewports_split_the_canvas_and_a_newer_one_covers_an_older),
        DRAW_TEST(tiles_under_a_fractional_camera_have_no_seams_and_no_bleeding),
        DRAW_TEST(drawing_glides_between_ticks_but_not_across_a_teleport),
        DRAW_TEST(scale_and_zoom_glide_too),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
