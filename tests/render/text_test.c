#include "platform/files.h"
#include "stage.h"

static ink ink_alone(stage *s, takt_text_entity label) {
    s->screen.canvas_width = s->screen.canvas_height = STAGE_WINDOW;
    shoot(s);
    assert_ok(takt_entity_destroy(s->sim, label.entity));
    return ink_of(s);
}

static int32_t width_of(stage *s, const char *text) {
    ink box = ink_alone(s, TEXT(s, .text = text, .size = 64, .x = 128, .y = 128));
    return box.right - box.left;
}

STAGED(text_lies_within_its_measure_around_its_position) {
    takt_text_entity label = TEXT(s, .text = "Hello, Hg", .size = 32, .x = 128, .y = 100);
    takt_vec2 size = takt_text_measure(s->sim, label);
    ink box = ink_alone(s, label);
    assert_about(box.left, 128 - size.x / 2 + 2, 2);
    assert_about(box.right, 128 + size.x / 2 - 2, 2);
    assert_true(box.top >= 100 - size.y / 2 && box.bottom <= 101 + size.y / 2 && box.bottom - box.top > 24);
}

STAGED(pairs_of_letters_are_kerned) {
    int32_t unkerned = width_of(s, "AH") + width_of(s, "HV") - width_of(s, "HH");
    assert_in_range(unkerned - width_of(s, "AV"), 3, 8);
}

STAGED(utf8_is_drawn_by_the_character_and_broken_bytes_are_marked) {
    ink plain = ink_alone(s, TEXT(s, .text = "E", .size = 64, .x = 128, .y = 128));
    ink accented = ink_alone(s, TEXT(s, .text = "É", .size = 64, .x = 128, .y = 128));
    assert_true(accented.top < plain.top - 6 && accented.left == plain.left && accented.right == plain.right);
    ink_alone(s, TEXT(s, .text = "Ωж €\xff", .x = 128, .y = 128));
    assert_int_equal(stats_of(s).instances, 4);
}

STAGED(text_wraps_at_spaces_and_lines_are_aligned) {
    const float shift[] = {[TAKT_ALIGN_LEFT] = 0, [TAKT_ALIGN_CENTER] = 0.5f, [TAKT_ALIGN_RIGHT] = 1};
    float long_line = takt_font_measure(s->sim, (takt_asset){0}, "HHHHHH", NULL).x;
    float line_height = takt_font_get_metrics(s->sim, (takt_asset){0}, 16).line_height;
    for (takt_align align = 0; align <= TAKT_ALIGN_RIGHT; align++) {
        ink box = ink_alone(s, TEXT(s, .text = "HH HHHHHH", .wrap = long_line + 4, .align = align, .x = 128, .y = 40));
        assert_about(box.left, 128 - long_line * shift[align] + 1, 1.5);
        assert_about(box.bottom - box.top, line_height + 12, 2);
        s->height = 40; // the first line alone
        assert_about(ink_of(s).left, 128 - long_line / 3 * shift[align] + 1, 1.5);
    }
}

STAGED(an_edge_is_one_pixel_soft_at_any_scale) {
    for (int step = 0; step < 6; step++) {
        float scale = (float)(2 << step) * 1.1f;
        ink box = ink_alone(s, TEXT(s, .text = "I", .scale = {scale, scale}, .x = 128, .y = 128));
        int32_t soft = 0;
        for (int32_t x = 0; x < STAGE_WINDOW; x++) soft += green_at(s, x, 128) > 8 && green_at(s, x, 128) < 247;
        assert_in_range(soft, 0, 2);
        assert_pixel(s, (box.left + box.right) / 2, 128, WHITE);
    }
}

STAGED(small_text_is_as_heavy_as_large_text) {
    double large = ink_alone(s, TEXT(s, .text = "Takt 08", .size = 64, .x = 128, .y = 128)).area;
    double small = ink_alone(s, TEXT(s, .text = "Takt 08", .size = 12, .x = 128, .y = 128)).area;
    assert_about(small * 64 * 64 / 12 / 12, large, large / 10);
}

STAGED(setters_change_what_is_drawn) {
    takt_text_entity label = TEXT(s, .text = "old words", .x = 32, .y = 32);
    assert_ok(takt_text_set_text(s->sim, label, "I"));
    assert_ok(takt_text_set_font_size(s->sim, label, 60));
    assert_ok(takt_text_set_color(s->sim, label, color_of(GREEN)));
    shoot(s);
    assert_int_equal(stats_of(s).instances, 1);
    assert_pixel(s, 32, 32, GREEN);
}

STAGED(a_font_from_a_file_has_glyphs_of_its_own) {
    tk_text file = {0};
    if (tk_file_read("/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf", 1 << 24, &file) != TAKT_OK) {
        print_message("fonts-dejavu-core is not installed\n");
        skip();
    }
    use_content(s,
                takt_content_create_from_memory(&(takt_memory_file){"serif.ttf", file.items, (size_t)file.count}, 1));
    tk_array_free(NULL, &file);
    int32_t plain = width_of(s, "I");
    ink serif =
        ink_alone(s, TEXT(s, .text = "I", .font = takt_font_load(s->sim, "serif.ttf"), .size = 64, .x = 128, .y = 128));
    assert_true(serif.right - serif.left > plain * 3);
    assert_about(serif.bottom - serif.top, 64 * 0.729, 2); // the font's capital height
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAW_TEST(text_lies_within_its_measure_around_its_position),
        DRAW_TEST(pairs_of_letters_are_kerned),
        DRAW_TEST(utf8_is_drawn_by_the_character_and_broken_bytes_are_marked),
        DRAW_TEST(text_wraps_at_spaces_and_lines_are_aligned),
        DRAW_TEST(an_edge_is_one_pixel_soft_at_any_scale),
        DRAW_TEST(small_text_is_as_heavy_as_large_text),
        DRAW_TEST(setters_change_what_is_drawn),
        DRAW_TEST(a_font_from_a_file_has_glyphs_of_its_own),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
