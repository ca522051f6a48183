#include <stdlib.h>

#include "content/fixture.h"
#include "content/font.h"

typedef struct fonts {
    takt_sim *sim;
    const tk_font *inter, *truetype, *cff;
    tk_placed_glyphs glyphs;
} fonts;

static fonts open_fonts(void) {
    tk_text truetype = tiny_truetype(), cff = tiny_cff();
    takt_sim *sim = GAME({"a.ttf", truetype.items, (size_t)truetype.count}, {"b.otf", cff.items, (size_t)cff.count});
    tk_array_free(NULL, &truetype);
    tk_array_free(NULL, &cff);
    takt_content *content = takt_sim_content(sim);
    return (fonts){sim, tk_content_font(content, (takt_asset){0}), tk_content_font(content, load(sim, "a.ttf")),
                   tk_content_font(content, load(sim, "b.otf"))};
}

static void close_fonts(fonts *all) {
    tk_array_free(NULL, &all->glyphs);
    end_game(all->sim);
}

static takt_vec2 lay_out(fonts *all, const tk_font *font, const char *text, tk_text_style style) {
    takt_vec2 size;
    all->glyphs.count = 0;
    assert_true(tk_font_layout(font, text, strlen(text), style, &all->glyphs, &size));
    return size;
}

// At this size each of the tiny font's glyphs, and its space, is 8 wide, and a line is 11 high.
static takt_vec2 lay_out_tiny(fonts *all, const char *text, float wrap, float align) {
    return lay_out(all, all->truetype, text, (tk_text_style){.size = 10, .wrap = wrap, .align = align});
}

static takt_vec2 pen_of(const fonts *all, int32_t index) {
    assert_true(index < all->glyphs.count);
    return (takt_vec2){all->glyphs.items[index].x, all->glyphs.items[index].y};
}

static tk_glyph_field field_of(fonts *all, const tk_font *font, const char *letter) {
    tk_glyph_field field;
    lay_out(all, font, letter, (tk_text_style){0});
    assert_true(tk_font_glyph_field(font, all->glyphs.items[0].glyph, 100, 8, &field));
    return field;
}

// In texels, positive inside, at the center of the texel whose corner is x, y from the pen.
static float distance_at(tk_glyph_field field, int x, int y) {
    return ((float)field.texels[(y - field.top) * field.width + x - field.left] / 127.5F - 1) * 8;
}

static float width_of(takt_sim *sim, const char *text) {
    return takt_font_measure(sim, (takt_asset){0}, text, TAKT_DESC(takt_measure_desc, .size = 100)).x;
}

TEST(the_built_in_font_is_kerned_and_needs_no_content) {
    takt_sim *sim = takt_sim_create(NULL);
    assert_true(width_of(sim, "AV") < width_of(sim, "A") + width_of(sim, "V") - 4);
    assert_true(width_of(sim, "To") < width_of(sim, "T") + width_of(sim, "o") - 4);
    assert_true(width_of(sim, "ГА") < width_of(sim, "Г") + width_of(sim, "А") - 4);
    assert_float_equal(width_of(sim, "HH"), 2 * width_of(sim, "H"), 1e-3);
    assert_contains(takt_font_license(), "Open Font License");
    takt_sim_destroy(sim);
}

TEST(a_loaded_font_gives_its_own_metrics_and_kerning) {
    fonts all = open_fonts();
    takt_asset font = takt_font_load(all.sim, "a.ttf");
    takt_font_metrics metrics = takt_font_get_metrics(all.sim, font, 10);
    assert_vec2(((takt_vec2){metrics.ascent, metrics.descent}), 8.5, 2.5);
    assert_vec2(takt_font_measure(all.sim, font, "AB", TAKT_DESC(takt_measure_desc, .size = 10)), 15, 11);
    assert_vec2(takt_font_measure(all.sim, font, "BA\nA", TAKT_DESC(takt_measure_desc, .size = 10, .line_height = 2)),
                16, 44);
    assert_vec2(takt_font_measure(all.sim, font, NULL, NULL), 0, 17.6);
    assert_error(takt_font_measure(all.sim, font, "A", TAKT_DESC(takt_measure_desc, .size = -1)), "size must be");
    assert_error(takt_image_load(all.sim, "a.ttf"), "is a font, not an image");
    close_fonts(&all);
}

TEST(lines_wrap_at_spaces_which_then_take_no_room) {
    fonts all = open_fonts();
    assert_vec2(lay_out_tiny(&all, "AA AA   AAA", 41, 0), 40, 22);
    assert_int_equal(all.glyphs.count, 7);
    assert_vec2(pen_of(&all, 2), 24, 8.5);
    assert_vec2(pen_of(&all, 4), 0, 19.5);
    assert_vec2(lay_out_tiny(&all, "AA      ", 20, 0), 16, 11);
    close_fonts(&all);
}

TEST(a_word_wider_than_the_line_is_broken) {
    fonts all = open_fonts();
    assert_vec2(lay_out_tiny(&all, "AAAAA", 17, 0), 16, 33);
    assert_vec2(lay_out_tiny(&all, "AAA", 1, 0), 8, 33);
    close_fonts(&all);
}

TEST(lines_break_after_a_hyphen_and_between_ideographs_but_not_at_a_no_break_space) {
    fonts all = open_fonts();
    assert_vec2(lay_out_tiny(&all, "A-AAA", 33, 0), 24, 22);
    assert_vec2(lay_out_tiny(&all, "A 日本語", 33, 0), 32, 22);
    assert_vec2(lay_out_tiny(&all,
                             "A A\xC2\xA0"
                             "A",
                             33, 0),
                24, 22);
    close_fonts(&all);
}

TEST(text_wrapped_at_its_own_width_stays_on_one_line) {
    fonts all = open_fonts();
    for (int size = 7; size < 60; size++) {
        tk_text_style style = {.size = (float)size * 1.1F};
        takt_vec2 loose = lay_out(&all, all.inter, "To the AVENUE, quickly", style);
        style.wrap = loose.x;
        assert_vec2(lay_out(&all, all.inter, "To the AVENUE, quickly", style), loose.x, loose.y);
    }
    close_fonts(&all);
}

TEST(lines_are_aligned_within_the_widest) {
    fonts all = open_fonts();
    assert_vec2(lay_out_tiny(&all, "A\r\nAAA\n", 0, 0.5F), 24, 33);
    assert_vec2(pen_of(&all, 0), 8, 8.5);
    assert_vec2(pen_of(&all, 1), 0, 19.5);
    lay_out_tiny(&all, "A\nAAA", 0, 1);
    assert_vec2(pen_of(&all, 0), 16, 8.5);
    close_fonts(&all);
}

TEST(a_tab_moves_to_the_next_stop_and_a_bom_takes_no_room) {
    fonts all = open_fonts();
    lay_out_tiny(&all,
                 "\xEF\xBB\xBF"
                 "A\tA",
                 0, 0);
    assert_vec2(pen_of(&all, 1), 32, 8.5);
    close_fonts(&all);
}

TEST(malformed_utf8_shows_a_mark_and_loses_no_letters) {
    fonts all = open_fonts();
    lay_out(&all, all.inter, "\xEF\xBF\xBDz\xE2\x82z\xFF\xED\xA0\x80\xF0", (tk_text_style){0});
    const tk_placed_glyph *placed = all.glyphs.items;
    assert_int_equal(all.glyphs.count, 7);
    for (int i = 0; i < 7; i++) assert_int_equal(placed[i].glyph, placed[i == 1 || i == 3].glyph);
    tk_glyph_field mark = field_of(&all, all.inter, "\xFF");
    assert_non_null(mark.texels);
    free(mark.texels);
    close_fonts(&all);
}

TEST(a_field_holds_the_distance_to_the_outline) {
    fonts all = open_fonts();
    tk_glyph_field square = field_of(&all, all.truetype, "C"); // from 10, -60 to 70, 0
    assert_float_equal(distance_at(square, 12, -30), 2.5, 0.07);
    assert_float_equal(distance_at(square, 40, 3), -3.5, 0.07);
    assert_float_equal(distance_at(square, 72, 2), -3.5355, 0.07);
    assert_float_equal(distance_at(square, 40, -30), 8, 0.001);
    assert_int_equal(square.texels[0], 0);
    free(square.texels);
    close_fonts(&all);
}

TEST(overlapping_contours_leave_no_seam) {
    fonts all = open_fonts();
    tk_glyph_field cross = field_of(&all, all.truetype, "B");
    for (int x = 10; x < 50; x++) assert_float_equal(distance_at(cross, x, -30), 8, 0.001);
    assert_float_equal(distance_at(cross, 10, -21), 0.5, 0.07);
    free(cross.texels);
    close_fonts(&all);
}

TEST(the_curves_of_the_built_in_font_make_a_smooth_ring) {
    fonts all = open_fonts();
    tk_glyph_field ring = field_of(&all, all.inter, "O");
    const uint8_t *row = ring.texels + (size_t)(ring.height / 4 * ring.width);
    int crossings = 0;
    for (int x = 1; x < ring.width; x++) {
        crossings += (row[x] > 127) != (row[x - 1] > 127);
        assert_true(abs(row[x] - row[x - 1]) <= 17);
    }
    assert_int_equal(crossings, 4);
    free(ring.texels);
    close_fonts(&all);
}

TEST(a_glyph_that_would_never_finish_draws_nothing) {
    fonts all = open_fonts();
    assert_null(field_of(&all, all.truetype, "D").texels);
    assert_null(field_of(&all, all.cff, "B").texels);
    tk_glyph_field square = field_of(&all, all.cff, "A");
    assert_float_equal(distance_at(square, 4, -5), 4.5, 0.07);
    free(square.texels);
    close_fonts(&all);
}

static void assert_broken(const char *bytes, size_t size, const char *cause) {
    takt_sim *sim = GAME({"a.font", bytes, size});
    assert_error(takt_font_load(sim, "a.font"), cause);
    end_game(sim);
}

TEST(a_broken_font_is_refused_with_the_cause) {
    tk_text font = tiny_truetype();
    for (size_t size = 4; size < (size_t)font.count; size++) assert_broken(font.items, size, "cut short");
    assert_broken("wOF2", 4, "a.font: the font is a WOFF file");
    assert_broken("<html>", 6, "not a TrueType or OpenType font");
    const char *causes[] = {"no valid size",
                            "no valid size",
                            "no glyphs",
                            "no widths",
                            "no table of characters",
                            NULL,
                            "no TrueType or CFF outlines",
                            "outlines are malformed"};
    for (int table = 0; table < 8; table++) {
        font.items[12 + table * 16] ^= 1;
        if (causes[table]) assert_broken(font.items, (size_t)font.count, causes[table]);
        font.items[12 + table * 16] ^= 1;
    }
    tk_array_free(NULL, &font);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_font_is_kerned_and_needs_no_content),
        cmocka_unit_test(a_loaded_font_gives_its_own_metrics_and_kerning),
        cmocka_unit_test(lines_wrap_at_spaces_which_then_take_no_room),
        cmocka_unit_test(a_word_wider_than_the_line_is_broken),
        cmocka_unit_test(lines_break_after_a_hyphen_and_between_ideographs_but_not_at_a_no_break_space),
        cmocka_unit_test(text_wrapped_at_its_own_width_stays_on_one_line),
        cmocka_unit_test(lines_are_aligned_within_the_widest),
        cmocka_unit_test(a_tab_moves_to_the_next_stop_and_a_bom_takes_no_room),
        cmocka_unit_test(malformed_utf8_shows_a_mark_and_loses_no_letters),
        cmocka_unit_test(a_field_holds_the_distance_to_the_outline),
        cmocka_unit_test(overlapping_contours_leave_no_seam),
        cmocka_unit_test(the_curves_of_the_built_in_font_make_a_smooth_ring),
        cmocka_unit_test(a_glyph_that_would_never_finish_draws_nothing),
        cmocka_unit_test(a_broken_font_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
