#include "stage.h"
#include "support/random.h"

enum {
    THINGS = 200
};

typedef struct thing {
    takt_entity entity;
    int32_t layer, x, y;
} thing;

static uint32_t color_for(int32_t index) {
    return (uint32_t)index << 16 | (uint32_t)(index % 2) << 31 | BLUE;
}

/// The color of a pixel by the rules: layer, then y on layer 1, then age. Each thing is a square of 16.
static uint32_t expected_at(const thing *things, int32_t x, int32_t y) {
    const thing *top = NULL;
    for (const thing *t = things; t < things + THINGS; t++) {
        if (!t->entity.id || x < t->x - 8 || x >= t->x + 8 || y < t->y - 8 || y >= t->y + 8) continue;
        if (!top || t->layer > top->layer || (t->layer == top->layer && (t->layer != 1 || t->y >= top->y))) top = t;
    }
    return top ? color_for((int32_t)(top - things)) : BLACK;
}

STAGED(things_are_drawn_by_layer_y_and_age_whatever_is_destroyed) {
    const int32_t layers[] = {TAKT_MIN_LAYER, -1, 0, 0, 1, 1, 1, TAKT_MAX_LAYER};
    assert_ok(takt_set_y_sort(s->sim, 1, true));
    uint64_t seed = 3;
    thing things[THINGS];
    for (int32_t i = 0; i < THINGS; i++) {
        thing *t = &things[i];
        t->layer = layers[random_below(&seed, 8)];
        t->x = (int32_t)random_below(&seed, 72) - 4;
        t->y = (int32_t)random_below(&seed, 18) * 4 - 4;
        takt_color color = color_of(color_for(i));
        float x = (float)t->x, y = (float)t->y;
        t->entity =
            random_below(&seed, 3)
                ? SPRITE(s, .image = dot(s), .size = {16, 16}, .x = x, .y = y, .tint = color, .layer = t->layer).entity
                : SHAPE(s, .rect = {16, 16}, .x = x, .y = y, .fill = color, .layer = t->layer).entity;
    }
    for (int round = 0; round < 8; round++) {
        shoot(s);
        for (int32_t i = 0; i < 64 * 64; i++) assert_pixel(s, i % 64, i / 64, expected_at(things, i % 64, i / 64));
        for (int i = 0; i < 40; i++) {
            thing *t = &things[random_below(&seed, THINGS)];
            if (t->entity.id) assert_ok(takt_entity_destroy(s->sim, t->entity));
            t->entity.id = 0;
        }
    }
}

STAGED(destroying_an_unrelated_sprite_keeps_the_order_of_two_others) {
    takt_entity unrelated = SPRITE(s, .image = dot(s), .x = 40).entity;
    SPRITE(s, .image = dot(s), .size = {8, 8}, .tint = color_of(RED));
    SPRITE(s, .image = dot(s), .size = {8, 8}, .tint = color_of(GREEN));
    assert_ok(takt_entity_destroy(s->sim, unrelated));
    shoot(s);
    assert_pixel(s, 1, 1, GREEN);
    SPRITE(s, .image = dot(s), .size = {8, 8}, .tint = color_of(BLUE)); // in the slot of the oldest
    shoot(s);
    assert_pixel(s, 1, 1, BLUE);
}

STAGED(y_sorting_can_be_turned_off_again) {
    SHAPE(s, .circle = 8, .y = 2, .fill = color_of(RED));
    SHAPE(s, .circle = 8, .y = -2, .fill = color_of(GREEN));
    assert_ok(takt_set_y_sort(s->sim, 0, true));
    shoot(s);
    assert_pixel(s, 1, 1, RED);
    assert_ok(takt_set_y_sort(s->sim, 0, false));
    shoot(s);
    assert_pixel(s, 1, 1, GREEN);
}

STAGED(the_screen_pass_covers_every_layer_of_the_world_and_ignores_the_camera) {
    SHAPE(s, .rect = {8, 8}, .fill = color_of(GREEN), .pass = TAKT_PASS_SCREEN, .layer = TAKT_MIN_LAYER);
    SHAPE(s, .rect = {200, 200}, .x = 500, .fill = color_of(RED), .layer = TAKT_MAX_LAYER);
    CAMERA(s, .x = 500, .zoom = 2);
    shoot(s);
    assert_pixel(s, 3, 3, GREEN);
    assert_pixel(s, 4, 4, RED);
}

STAGED(sprites_shapes_and_text_share_one_draw_call) {
    for (int i = 0; i < 20; i++) {
        SPRITE(s, .image = dot(s), .x = 9, .y = 9, .layer = i % 3, .blend = i % 2);
        SHAPE(s, .circle = 4, .x = 9, .y = 9);
        TEXT(s, .text = "ab", .x = 9, .y = 9);
    }
    shoot(s);
    assert_int_equal(stats_of(s).instances, 80);
    assert_int_equal(stats_of(s).draw_calls, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAW_TEST(things_are_drawn_by_layer_y_and_age_whatever_is_destroyed),
        DRAW_TEST(destroying_an_unrelated_sprite_keeps_the_order_of_two_others),
        DRAW_TEST(y_sorting_can_be_turned_off_again),
        DRAW_TEST(the_screen_pass_covers_every_layer_of_the_world_and_ignores_the_camera),
        DRAW_TEST(sprites_shapes_and_text_share_one_draw_call),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
