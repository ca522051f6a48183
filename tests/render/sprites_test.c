#include <math.h>
#include <stdio.h>

#include "stage.h"
#include "support/random.h"

static void expect_corners(stage *s, uint32_t top_left, uint32_t top_right, uint32_t bottom_left) {
    shoot(s);
    assert_ink_box(s, 9, 19, 11, 21);
    assert_pixel(s, 9, 19, top_left);
    assert_pixel(s, 10, 19, top_right);
    assert_pixel(s, 9, 20, bottom_left);
}

STAGED(a_sprite_is_centered_and_can_be_flipped_turned_and_mirrored) {
    takt_sprite_entity sprite = SPRITE(s, .image = quarters(s), .x = 10, .y = 20);
    expect_corners(s, RED, GREEN, BLUE);
    assert_ok(takt_sprite_set_flip(s->sim, sprite, true, false));
    expect_corners(s, GREEN, RED, WHITE);
    assert_ok(takt_sprite_set_flip(s->sim, sprite, false, true));
    expect_corners(s, BLUE, WHITE, RED);
    assert_ok(takt_set_scale(s->sim, sprite.entity, 1, -1, 1));
    expect_corners(s, RED, GREEN, BLUE);
    assert_ok(takt_set_rotation(s->sim, sprite.entity, (float)M_PI / 2));
    expect_corners(s, BLUE, RED, WHITE);
}

STAGED(the_origin_sits_at_the_position) {
    takt_sprite_entity sprite = SPRITE(s, .image = dot(s), .x = 10, .y = 20, .size = {8, 4}, .origin = TAKT_TOP_LEFT);
    shoot(s);
    assert_ink_box(s, 10, 20, 18, 24);
    assert_ok(takt_sprite_set_origin(s->sim, sprite, 0.25f, 1));
    shoot(s);
    assert_ink_box(s, 8, 16, 16, 20);
}

STAGED(tint_and_alpha_multiply_the_image) {
    SPRITE(s, .image = image_of(s, "half", 1, 1, (uint32_t[]){0xff80ff80}), .size = {8, 8}, .tint = {1, 1, 0.5f, 1},
           .alpha = 0.5f);
    shoot(s);
    assert_pixel(s, 1, 1, 0x402020ffU);
}

STAGED(each_blend_mode_mixes_by_its_formula) {
    assert_ok(takt_set_background(s->sim, color_of(0x804020ff)));
    const uint32_t whole[] = {0x408080ff, 0xc0c0a0ff, 0x202010ff, 0xa0a090ff};
    const uint32_t half[] = {0x606050ff, 0xa08060ff, 0x503018ff, 0x907058ff};
    for (int i = 0; i < 8; i++)
        SPRITE(s, .image = dot(s), .x = (float)i + 0.5f, .y = 0.5f, .tint = color_of(0x408080ff), .blend = i % 4,
               .alpha = i < 4 ? 1 : 0.5f);
    shoot(s);
    for (int i = 0; i < 8; i++) assert_pixel(s, i, 0, i < 4 ? whole[i] : half[i - 4]);
}

STAGED(alpha_zero_hides_and_keeps_the_entity) {
    takt_sprite_entity sprite = SPRITE(s, .image = dot(s), .size = {8, 8}, .alpha = TAKT_EXACT(0));
    assert_ok(takt_shape_set_alpha(s->sim, SHAPE(s, .circle = 20), 0));
    assert_ok(takt_text_set_alpha(s->sim, TEXT(s, .text = "hidden", .x = 32, .y = 32), 0));
    shoot(s);
    assert_int_equal(stats_of(s).instances, 0);
    assert_int_equal(takt_entity_count(s->sim), 3);
    assert_ok(takt_sprite_set_alpha(s->sim, sprite, 1));
    shoot(s);
    assert_ink_box(s, 0, 0, 4, 4);
}

STAGED(a_local_copy_changes_nothing_until_it_is_set) {
    takt_entity entity = SPRITE(s, .image = dot(s), .size = {8, 8}).entity;
    takt_sprite copy = *TAKT_GET(s->sim, entity, takt_sprite);
    copy.tint = color_of(RED);
    shoot(s);
    assert_pixel(s, 1, 1, WHITE);
    assert_ok(TAKT_SET(s->sim, entity, takt_sprite, &copy));
    shoot(s);
    assert_pixel(s, 1, 1, RED);
}

STAGED(a_transparent_neighbor_leaves_no_colored_fringe) {
    SPRITE(s, .image = image_of(s, "edge", 2, 1, (uint32_t[]){RED, 0x00ff0000}), .x = 32, .y = 32, .size = {32, 8});
    shoot(s);
    assert_in_range(pixel_at(s, 32, 32) >> 24, 100, 140);
    assert_about(ink_of(s).area, 0, 0);
}

STAGED(a_shrunken_image_shows_its_average) {
    uint32_t stripes[64 * 64];
    for (int i = 0; i < 64 * 64; i++) stripes[i] = i % 8 ? BLACK : WHITE;
    SPRITE(s, .image = image_of(s, "stripes", 64, 64, stripes), .x = 4, .y = 4, .size = {8, 8});
    shoot(s);
    assert_pixel(s, 3, 3, 0x202020ffU);
}

STAGED(a_long_stretch_of_one_image_has_a_draw_call_of_its_own) {
    takt_asset many = dot(s), few = quarters(s);
    SHAPE(s, .circle = 2, .x = 9, .y = 9);
    SPRITE(s, .image = few, .x = 20, .y = 20);
    for (int i = 0; i < 200; i++) SPRITE(s, .image = many, .x = 40.5f, .y = 40.5f, .tint = {1, 0, 0, 1});
    SPRITE(s, .image = few, .x = 30, .y = 30);
    SHAPE(s, .circle = 2, .x = 50, .y = 9);
    shoot(s);
    assert_int_equal(stats_of(s).draw_calls, 3);
    assert_pixel(s, 40, 40, RED);
    assert_pixel(s, 30, 29, GREEN);
}

STAGED(many_images_share_few_draw_calls) {
    for (uint32_t i = 0; i < 20; i++) {
        char name[16];
        snprintf(name, sizeof name, "image%u", i);
        SPRITE(s, .image = image_of(s, name, 1, 1, (uint32_t[]){i * 12 << 16 | RED}), .x = (float)i + 0.5f, .y = 0.5f);
    }
    shoot(s);
    for (uint32_t i = 0; i < 20; i++) assert_pixel(s, (int32_t)i, 0, i * 12 << 16 | RED);
    assert_int_equal(stats_of(s).draw_calls, 3);
}

STAGED(what_is_out_of_sight_is_culled_and_what_reaches_in_is_not) {
    for (int i = 0; i < 1000; i++) SPRITE(s, .image = dot(s), .x = -20 - (float)i, .y = 32, .size = {8, 8});
    SHAPE(s, .circle = 10, .x = 100);
    TEXT(s, .text = "far away", .y = -100);
    SPRITE(s, .image = dot(s), .x = 32, .y = -40, .size = {100, 2}, .rotation = (float)M_PI / 2);
    shoot(s);
    assert_ink_box(s, 31, 0, 33, 10);
    assert_int_equal(stats_of(s).instances, 1);
}

/// Makes a crowd in which every `period`th sprite is odd in some way, moves it, and draws it between two ticks.
static void draw_crowd(stage *s, int count, int period, bool is_apart) {
    use_content(s, takt_content_create(NULL));
    takt_asset image = quarters(s);
    takt_entity first = {0};
    uint64_t seed = 7;
    for (int i = 0; i < count; i++) {
        int oddity = i % period ? -1 : i / period % 4;
        takt_entity entity = SPRITE(s, .image = image, .x = (float)random_between(&seed, -100, 350),
                                    .y = (float)random_between(&seed, -20, 270), .size = {6, 4},
                                    .rotation = oddity == 1 ? 1 : 0.5f, .layer = oddity == 2, .flip_x = oddity == 3)
                                 .entity;
        if (!i) first = made(takt_entity_create_2d(s->sim, 0, 0));
        if (i % 3) assert_ok(takt_entity_set_parent(s->sim, entity, first));
        if (is_apart) SHAPE(s, .alpha = TAKT_EXACT(0));
    }
    tick(s);
    assert_ok(takt_translate(s->sim, first, 8, 4, 0));
    tick(s);
    present(s, 0.25f);
}

// A hidden shape after each sprite keeps the renderer from taking any of them together.
STAGED(a_crowd_of_like_sprites_looks_as_they_do_one_by_one) {
    s->screen = (takt_screen){STAGE_WINDOW, STAGE_WINDOW, STAGE_WINDOW, STAGE_WINDOW};
    static uint8_t together[sizeof s->pixels];
    const int cases[][2] = {{24000, 24000}, {3000, 700}, {1000, 100}};
    for (int i = 0; i < 3; i++) {
        draw_crowd(s, cases[i][0], cases[i][1], false);
        memcpy(together, s->pixels, sizeof together);
        int32_t instances = stats_of(s).instances;
        assert_in_range(instances, cases[i][0] / 3, cases[i][0] * 2 / 3);
        draw_crowd(s, cases[i][0], cases[i][1], true);
        assert_memory_equal(together, s->pixels, sizeof together);
        assert_int_equal(stats_of(s).instances, instances);
    }
}

static void draw_varied_crowd(stage *s, bool is_apart) {
    use_content(s, takt_content_create(NULL));
    takt_asset whole = quarters(s), atlas = takt_atlas_grid(s->sim, whole, TAKT_DESC(takt_grid_desc, .cell_width = 1));
    takt_entity entities[3000];
    uint64_t seed = 3;
    for (int i = 0; i < 3000; i++) {
        float x = (float)random_between(&seed, -100, 350), y = (float)random_between(&seed, -20, 270);
        entities[i] = SPRITE(s, .image = i % 97 ? takt_atlas_region_at(s->sim, atlas, i % 4) : whole, .x = x, .y = y,
                             .size = {(float)(i % 7), 4}, .tint = {1, (float)(i % 11) / 10, 1, 1}, .flip_y = i % 2,
                             .alpha = TAKT_EXACT((float)(i % 5) / 4), .origin = {(float)(i % 3), 1},
                             .layer = i % 401 == 0, .blend = i % 311 ? TAKT_BLEND_NORMAL : TAKT_BLEND_ADD)
                          .entity;
        if (is_apart) SHAPE(s, .alpha = TAKT_EXACT(0));
    }
    tick(s);
    for (int i = 0; i < 3000; i += 3) assert_ok(takt_rotate(s->sim, entities[i], (float)i));
    for (int i = 2500; i < 3000; i += 50) assert_ok(takt_entity_destroy(s->sim, entities[i]));
    tick(s);
    present(s, 0.25f);
}

STAGED(a_crowd_of_varied_sprites_looks_as_they_do_one_by_one) {
    s->screen = (takt_screen){STAGE_WINDOW, STAGE_WINDOW, STAGE_WINDOW, STAGE_WINDOW};
    static uint8_t together[sizeof s->pixels];
    draw_varied_crowd(s, false);
    memcpy(together, s->pixels, sizeof together);
    assert_in_range(stats_of(s).instances, 1000, 2000);
    draw_varied_crowd(s, true);
    assert_memory_equal(together, s->pixels, sizeof together);
}

STAGED(wrong_values_and_stale_ids_are_refused_and_change_nothing) {
    takt_sprite_entity sprite = SPRITE(s, .image = dot(s)), stale = SPRITE(s, .image = dot(s));
    takt_entity shape = SHAPE(s, .circle = 1).entity;
    assert_ok(takt_entity_destroy(s->sim, stale.entity));
    tick(s);
    SPRITE(s, .image = dot(s));
    uint64_t hash = takt_sim_hash(s->sim);
    assert_refused(takt_sprite_set_alpha(s->sim, stale, 0), "entity");
    assert_refused(takt_sprite_set_alpha(s->sim, (takt_sprite_entity){shape}, 0), "has no sprite");
    assert_refused(takt_sprite_set_alpha(s->sim, sprite, NAN), "finite");
    assert_refused(takt_sprite_set_layer(s->sim, sprite, 40000), "no layer 40000");
    assert_refused(takt_sprite_set_image(s->sim, sprite, (takt_asset){5}), "loaded image");
    assert_false(takt_sprite_create(s->sim, NULL).entity.id);
    assert_contains(takt_error_message(), "needs an image");
    assert_false(takt_shape_create(s->sim, TAKT_DESC(takt_shape_desc, .circle = 1, .rect = {1, 1})).entity.id);
    assert_contains(takt_error_message(), "only one of");
    assert_true(takt_sim_hash(s->sim) == hash);
}

STAGED(numbers_that_slip_past_the_checks_draw_nothing) {
    TAKT_EDIT(s->sim, SPRITE(s, .image = dot(s)).entity, takt_sprite)->size.x = NAN;
    TAKT_EDIT(s->sim, SPRITE(s, .image = dot(s)).entity, takt_sprite)->image.id = 5;
    TAKT_EDIT(s->sim, SHAPE(s, .rect = {4, 4}).entity, takt_shape)->size.x = NAN;
    TAKT_EDIT(s->sim, TEXT(s, .text = "text").entity, takt_text)->size = NAN;
    TAKT_EDIT(s->sim, SPRITE(s, .image = dot(s)).entity, takt_transform2d)->position.x = INFINITY;
    shoot(s);
    assert_int_equal(stats_of(s).instances, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAW_TEST(a_sprite_is_centered_and_can_be_flipped_turned_and_mirrored),
        DRAW_TEST(the_origin_sits_at_the_position),
        DRAW_TEST(tint_and_alpha_multiply_the_image),
        DRAW_TEST(each_blend_mode_mixes_by_its_formula),
        DRAW_TEST(alpha_zero_hides_and_keeps_the_entity),
        DRAW_TEST(a_local_copy_changes_nothing_until_it_is_set),
        DRAW_TEST(a_transparent_neighbor_leaves_no_colored_fringe),
        DRAW_TEST(a_shrunken_image_shows_its_average),
        DRAW_TEST(a_long_stretch_of_one_image_has_a_draw_call_of_its_own),
        DRAW_TEST(many_images_share_few_draw_calls),
        DRAW_TEST(what_is_out_of_sight_is_culled_and_what_reaches_in_is_not),
        DRAW_TEST(a_crowd_of_like_sprites_looks_as_they_do_one_by_one),
        DRAW_TEST(a_crowd_of_varied_sprites_looks_as_they_do_one_by_one),
        DRAW_TEST(wrong_values_and_stale_ids_are_refused_and_change_nothing),
        DRAW_TEST(numbers_that_slip_past_the_checks_draw_nothing),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
