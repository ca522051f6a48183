#include <math.h>

#include "stage.h"
#include "support/random.h"

static const takt_color half_white = {1, 1, 1, 0.5f};

/// Takes a picture of a shape alone, and gives the area that it covers.
static double area_of(stage *s, takt_shape_entity shape) {
    shoot(s);
    assert_ok(takt_entity_destroy(s->sim, shape.entity));
    return ink_of(s).area;
}

static int32_t count_brighter(const stage *s, int32_t green) {
    int32_t count = 0;
    for (int32_t i = 0; i < s->width * s->height; i++) count += green_at(s, i % s->width, i / s->width) > green;
    return count;
}

static double share_inside_circle(int32_t x, int32_t y, takt_vec2 center, double radius) {
    int inside = 0;
    for (int down = 0; down < 16; down++) {
        for (int across = 0; across < 16; across++)
            inside += hypot(x + (across + 0.5) / 16 - center.x, y + (down + 0.5) / 16 - center.y) < radius;
    }
    return inside / 256.0;
}

STAGED(each_pixel_of_a_circle_is_as_bright_as_it_is_covered) {
    takt_vec2 center = {31.3f, 32.6f};
    SHAPE(s, .circle = 20.4f, .x = center.x, .y = center.y);
    shoot(s);
    for (int32_t i = 0; i < 64 * 64; i++)
        assert_about(green_at(s, i % 64, i / 64) / 255.0, share_inside_circle(i % 64, i / 64, center, 20.4), 0.07);
}

STAGED(a_rectangle_is_crisp_unless_it_is_rounded_or_thin) {
    assert_about(area_of(s, SHAPE(s, .rect = {10, 6}, .x = 20, .y = 30)), 60, 0.05);
    assert_ink_box(s, 15, 27, 25, 33);
    assert_about(area_of(s, SHAPE(s, .rect = {10, 6}, .x = 20.25f, .y = 30.75f)), 60, 0.05);
    assert_ink_box(s, 15, 28, 25, 34);
    assert_about(area_of(s, SHAPE(s, .rect = {20, 0.25f}, .x = 20, .y = 30.5f)), 5, 0.2);
    SHAPE(s, .rect = {10, 6}, .corner_radius = 0.5f, .x = 20.25f, .y = 30, .origin = TAKT_TOP_LEFT);
    shoot(s);
    assert_pixel(s, 20, 32, 0xbfbfbfffU);
    assert_pixel(s, 30, 32, 0x404040ffU);
}

STAGED(rectangles_that_meet_have_no_seam_at_any_position_or_zoom) {
    takt_camera_entity camera = CAMERA(s, .x = 32, .y = 32);
    takt_shape_entity cells[400];
    for (int i = 0; i < 400; i++) {
        int column = i % 20, row = i / 20;
        cells[i] = SHAPE(s, .rect = {10, 10}, .x = (float)column * 10 - 60.5f, .y = (float)row * 10 - 60.3f);
    }
    uint64_t seed = 5;
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 400; i++) assert_ok(takt_shape_set_alpha(s->sim, cells[i], round % 2 ? 0.5f : 1));
        if (round > 1) assert_ok(takt_camera_set_zoom(s->sim, camera, (float)random_between(&seed, 0.4, 3)));
        shoot(s);
        for (int32_t i = 0; i < 64 * 64; i++) assert_pixel(s, i % 64, i / 64, round % 2 ? 0x808080ffU : WHITE);
    }
}

STAGED(shapes_cover_their_true_area_under_any_transform) {
    const takt_vec2 ends[] = {{-20, -9}, {20, 21}}, ell[] = {{0, 0}, {20, 0}, {20, 8}, {8, 8}, {8, 20}, {0, 20}};
    assert_about(area_of(s, SHAPE(s, .rect = {30, 20}, .x = 32, .y = 32, .rotation = 0.4f)), 600, 2);
    assert_about(area_of(s, SHAPE(s, .rect = {30, 20}, .x = 32, .y = 32, .corner_radius = 8)), 344 + 64 * M_PI, 2);
    assert_about(area_of(s, SHAPE(s, .circle = 1, .x = 32, .y = 32, .scale = {-25, 10})), 250 * M_PI, 3);
    assert_about(area_of(s, SHAPE(s, .circle = 20, .x = 32, .y = 32, .outline = color_of(WHITE), .outline_width = 3)),
                 120 * M_PI, 2);
    assert_about(area_of(s, SHAPE(s, .line = ends, .line_count = 2, .x = 32, .y = 28, .outline_width = 6)),
                 300 + 9 * M_PI, 2);
    assert_about(area_of(s, SHAPE(s, .line = ends, .line_count = 2, .x = 32, .y = 28, .outline_width = 0.25f)), 12.5,
                 2);
    assert_about(area_of(s, SHAPE(s, .polygon = ell, .polygon_count = 6, .x = 32, .y = 32, .scale = {-1, 1})), 256, 2);
    assert_pixel(s, 16, 48, BLACK);
}

STAGED(an_outline_is_centered_on_the_edge_over_the_fill) {
    const takt_vec2 square[] = {{-8, -8}, {8, -8}, {8, 8}, {-8, 8}};
    takt_color fill = color_of(RED), outline = color_of(GREEN);
    SHAPE(s, .rect = {16, 16}, .x = 16, .y = 16, .fill = fill, .outline = outline, .outline_width = 4);
    SHAPE(s, .polygon = square, .polygon_count = 4, .x = 16, .y = 48, .fill = fill, .outline = outline,
          .outline_width = 4);
    shoot(s);
    for (int32_t y = 16; y <= 48; y += 32) {
        for (int32_t x = 0; x < 16; x++) assert_pixel(s, x, y, x < 6 ? BLACK : x < 10 ? GREEN : RED);
    }
}

STAGED(a_translucent_curve_has_no_gaps_or_bright_spots_at_its_joints) {
    s->screen.canvas_width = s->screen.canvas_height = 200;
    takt_vec2 ring[150];
    for (int i = 0; i < 150; i++)
        ring[i] = (takt_vec2){(float)(80 * cos(i * M_PI / 75)), (float)(80 * sin(i * M_PI / 75))};
    SHAPE(s, .polygon = ring, .polygon_count = 150, .x = 100.3f, .y = 99.8f, .outline = half_white,
          .outline_width = 12);
    shoot(s);
    for (int32_t y = 0; y < 200; y++) {
        for (int32_t x = 0; x < 200; x++)
            if (fabs(hypot(x - 99.8, y - 99.3) - 80) < 5) assert_true(green_at(s, x, y) >= 127);
    }
    assert_in_range(count_brighter(s, 129), 0, 3); // of 6,000 pixels
}

STAGED(concave_polygons_of_either_winding_fill_their_area_once) {
    uint64_t seed = 11;
    for (int round = 0; round < 40; round++) {
        takt_vec2 star[12];
        double area = 0, winding = round % 2 ? 1 : -1;
        for (int i = 0; i < 12; i++) {
            double radius = random_between(&seed, 8, 30), angle = winding * (i + round * 0.1) * M_PI / 6;
            star[i] = (takt_vec2){(float)(radius * cos(angle)), (float)(radius * sin(angle))};
        }
        for (int i = 0; i < 12; i++) area += winding * takt_vec2_cross(star[i], star[(i + 1) % 12]) / 2;
        takt_shape_entity shape = SHAPE(s, .polygon = star, .polygon_count = 12, .x = 32, .y = 32, .fill = half_white);
        assert_about(area_of(s, shape) * 255 / 128, area, area / 100);
        assert_in_range(count_brighter(s, 129), 0, 2);
    }
}

STAGED(degenerate_shapes_draw_no_more_than_they_cover) {
    const takt_vec2 flat[] = {{0, 0}, {10, 0}, {20, 0}}, same[] = {{5, 5}, {5, 5}};
    assert_about(area_of(s, SHAPE(s, .polygon = flat, .polygon_count = 3, .x = 9, .y = 9)), 0, 0);
    assert_about(area_of(s, SHAPE(s, .line = flat, .line_count = 1, .x = 9, .y = 9)), 0, 0);
    assert_about(area_of(s, SHAPE(s, .circle = TAKT_EXACT(0), .x = 9, .y = 9)), 0, 0);
    assert_about(area_of(s, SHAPE(s, .line = same, .line_count = 2, .x = 9, .y = 9, .outline_width = 8)), 16 * M_PI, 1);
}

STAGED(setters_change_what_is_drawn) {
    takt_shape_entity box = SHAPE(s, .rect = {2, 2}, .x = 10, .y = 10);
    assert_ok(takt_shape_set_size(s->sim, box, 8, 4));
    assert_ok(takt_shape_set_fill(s->sim, box, color_of(RED)));
    assert_ok(takt_shape_set_outline(s->sim, box, color_of(BLUE), 2));
    takt_shape_entity line = SHAPE(s, .line = (takt_vec2[]){{0, 0}, {60, 60}}, .line_count = 2, .outline_width = 2);
    assert_ok(takt_shape_set_points(s->sim, line, (takt_vec2[]){{20, 30}, {30, 30}, {30, 40}}, 3));
    shoot(s);
    assert_ink_box(s, 5, 7, 31, 41);
    assert_pixel(s, 5, 10, BLUE);
    assert_pixel(s, 10, 10, RED);
    assert_pixel(s, 25, 29, WHITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAW_TEST(each_pixel_of_a_circle_is_as_bright_as_it_is_covered),
        DRAW_TEST(a_rectangle_is_crisp_unless_it_is_rounded_or_thin),
        DRAW_TEST(rectangles_that_meet_have_no_seam_at_any_position_or_zoom),
        DRAW_TEST(shapes_cover_their_true_area_under_any_transform),
        DRAW_TEST(an_outline_is_centered_on_the_edge_over_the_fill),
        DRAW_TEST(a_translucent_curve_has_no_gaps_or_bright_spots_at_its_joints),
        DRAW_TEST(concave_polygons_of_either_winding_fill_their_area_once),
        DRAW_TEST(degenerate_shapes_draw_no_more_than_they_cover),
        DRAW_TEST(setters_change_what_is_drawn),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
