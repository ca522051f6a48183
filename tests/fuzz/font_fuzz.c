#include <stdlib.h>

#include "content/font.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char text[] = "ABCD AV\tTo\né日😀";
    tk_font *font = tk_font_open((takt_bytes){(const char *)bytes, size}, "a.ttf");
    if (!font) return 0;
    tk_placed_glyphs glyphs = {0};
    tk_font_layout(font, text, sizeof text - 1, (tk_text_style){.wrap = 40, .align = 0.5F}, &glyphs, NULL);
    for (int32_t i = 0; i < glyphs.count; i++) {
        tk_glyph_field field;
        if (tk_font_glyph_field(font, glyphs.items[i].glyph, 12, 2, &field)) free(field.texels);
    }
    tk_array_free(NULL, &glyphs);
    tk_font_close(font);
    return 0;
}
