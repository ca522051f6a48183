#include <takt/content.h>

#include "platform/files.h"
#include "stage.h"

#define FONTS "/usr/share/fonts/truetype/dejavu/"

STAGED(an_image_that_edited_code_makes_again_is_drawn_anew) {
    SPRITE(s, .image = image_of(s, "tile", 1, 1, (uint32_t[]){RED}), .x = 32, .y = 32, .size = {8, 8});
    shoot(s);
    assert_pixel(s, 32, 32, RED);
    assert_ok(takt_content_forget(takt_sim_content(s->sim), "main.lua"));
    image_of(s, "tile", 2, 1, (uint32_t[]){GREEN, GREEN});
    shoot(s);
    assert_pixel(s, 32, 32, GREEN);
}

static takt_result read_font(void *source, const char *path, size_t limit, void **bytes, size_t *size) {
    (void)path;
    tk_text file = {0};
    takt_result result = tk_file_read(*(const char **)source, limit, &file);
    *bytes = file.items;
    *size = (size_t)file.count;
    return result;
}

static takt_result list_font(void *source, const char *folder, takt_file_visit visit, void *context) {
    (void)source, (void)folder;
    visit(context, "font.ttf", false);
    return TAKT_OK;
}

STAGED(a_saved_font_is_drawn_anew_and_a_broken_one_is_not) {
    const char *source = FONTS "DejaVuSans.ttf";
    if (tk_file_kind_of(source) != TK_FILE_PLAIN) {
        print_message("this needs the package fonts-dejavu-core\n");
        skip();
    }
    takt_content *content =
        takt_content_create(TAKT_DESC(takt_content_desc, .data = &source, .read = read_font, .list = list_font));
    use_content(s, content);
    TEXT(s, .text = "H", .font = takt_font_load(s->sim, "font.ttf"), .size = 40, .x = 32, .y = 32);
    shoot(s);
    double regular = ink_of(s).area;
    source = FONTS "DejaVuSans-Bold.ttf";
    assert_ok(takt_content_forget(content, "font.ttf"));
    shoot(s);
    double bold = ink_of(s).area;
    assert_true(bold > regular * 1.4);
    source = TAKT_SOURCE_DIR "/README.md";
    assert_int_equal(takt_content_forget(content, "font.ttf"), TAKT_ERROR_FORMAT);
    shoot(s);
    assert_about(ink_of(s).area, bold, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAW_TEST(an_image_that_edited_code_makes_again_is_drawn_anew),
        DRAW_TEST(a_saved_font_is_drawn_anew_and_a_broken_one_is_not),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
