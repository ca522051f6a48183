// Breaking text into lines and placing its glyphs. Widths add up in whole font units and are scaled once.

#include "content/font_tables.h"
#include "content/utf8.h"

enum {
    DEFAULT_SIZE = 16,
    TAB_SPACES = 4,
    REPLACEMENT = 0xFFFD,
    ZERO_WIDTH_SPACE = 0x200B,
    NO_GLYPH = 1 << 16,
};

typedef struct typesetter {
    const tk_font *font;
    const char *end;
    float scale, wrap, baseline;
    tk_placed_glyphs *glyphs; // may be NULL
    bool out_of_memory;
} typesetter;

// A place where a line can end.
typedef struct line_end {
    const char *next; // where the following line starts; NULL after the last
    int64_t width;
    int32_t glyph_count;
} line_end;

static bool is_space(int32_t code) {
    return code == ' ' || code == '\t' || code == 0x3000;
}

// Controls, soft hyphens, joiners, direction marks, variation selectors and byte order marks.
static bool is_invisible(int32_t code) {
    if (code < 0x7F) return code < ' ' && code != '\t';
    return code < 0xA0 || code == 0xAD || (code >= ZERO_WIDTH_SPACE && code <= 0x200F) || code == 0x2060 ||
           (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF;
}

// Chinese and Japanese have no spaces, and break before any letter.
static bool is_ideograph(int32_t code) {
    return (code >= 0x3040 && code <= 0x9FFF) || (code >= 0xF900 && code <= 0xFAFF) ||
           (code >= 0x20000 && code < 0x40000);
}

static bool can_break(int32_t before_previous, int32_t previous, int32_t code) {
    bool after_dash = previous == '-' || previous == 0x2013 || previous == 0x2014;
    return is_space(previous) || previous == ZERO_WIDTH_SPACE || is_ideograph(code) ||
           (after_dash && before_previous && !is_space(before_previous)); // a minus sign stays with its number
}

static int64_t skip_space(const tk_font *font, int32_t code, int64_t pen) {
    int32_t space = tk_font_advance(font, font->ascii[' ']);
    if (code == 0x3000) return pen + font->units_per_em;
    if (code == ' ' || space == 0) return pen + space;
    int64_t stop = (int64_t)space * TAB_SPACES;
    return (pen / stop + 1) * stop;
}

static int32_t placed_count(const typesetter *setter) {
    return setter->glyphs ? setter->glyphs->count : 0;
}

static bool fits(const typesetter *setter, int64_t width) {
    return !(setter->wrap > 0) || (float)width * setter->scale <= setter->wrap;
}

static void place(typesetter *setter, uint32_t glyph, int64_t pen) {
    tk_placed_glyph placed = {(float)pen * setter->scale, setter->baseline, glyph};
    if (setter->glyphs && !tk_array_push(NULL, setter->glyphs, placed)) setter->out_of_memory = true;
}

// Places glyphs until the line is full or ends; those past the end that it gives are the caller's to drop. Spaces count
// toward the width unless the line wraps at them, and a word that is wider than a line breaks where it must.
static line_end set_line(typesetter *setter, const char *at) {
    const tk_font *font = setter->font;
    line_end last_break = {0};
    int64_t pen = 0, inked = 0; // `inked` is where the last glyph ends
    int32_t previous = 0, before_previous = 0;
    uint32_t left = NO_GLYPH;
    while (at < setter->end) {
        line_end here = {at, inked, placed_count(setter)};
        int32_t code = tk_utf8_read(&at, setter->end);
        if (code < 0) code = REPLACEMENT;
        if (code == '\n') return (line_end){at, fits(setter, pen) ? pen : inked, here.glyph_count};
        if (is_space(code)) {
            pen = skip_space(font, code, pen);
            left = NO_GLYPH;
        } else if (!is_invisible(code)) {
            uint32_t glyph = tk_font_glyph(font, (uint32_t)code);
            int32_t advance = tk_font_advance(font, glyph);
            if (left != NO_GLYPH) pen += tk_kerning_between(font->kerning, left, glyph);
            if (inked > 0 && can_break(before_previous, previous, code)) last_break = here;
            if (inked > 0 && advance > 0 && !fits(setter, pen + advance)) return last_break.next ? last_break : here;
            place(setter, glyph, pen);
            inked = pen += advance;
            left = glyph;
        } else if (code != ZERO_WIDTH_SPACE) {
            continue;
        }
        before_previous = previous;
        previous = code;
    }
    return (line_end){NULL, fits(setter, pen) ? pen : inked, placed_count(setter)};
}

static void shift(tk_placed_glyphs *glyphs, int32_t first, float distance) {
    for (int32_t i = first; glyphs && i < glyphs->count; i++) glyphs->items[i].x += distance;
}

static float scale_of(const tk_font *font, float size) {
    return (size > 0 ? size : DEFAULT_SIZE) / (float)font->units_per_em;
}

takt_font_metrics tk_font_metrics(const tk_font *font, float size) {
    float scale = scale_of(font, size), half_gap = (float)font->line_gap / 2;
    return (takt_font_metrics){((float)font->ascent + half_gap) * scale, ((float)font->descent + half_gap) * scale,
                               (float)(font->ascent + font->descent + font->line_gap) * scale};
}

bool tk_font_layout(const tk_font *font, const char *text, size_t length, tk_text_style style, tk_placed_glyphs *glyphs,
                    takt_vec2 *size) {
    if (!text) text = "", length = 0;
    typesetter setter = {font, text + length, scale_of(font, style.size), style.wrap, .glyphs = glyphs};
    takt_font_metrics metrics = tk_font_metrics(font, style.size);
    float step = metrics.line_height * (style.line_height > 0 ? style.line_height : 1), widest = 0;
    int32_t first_glyph = placed_count(&setter), lines = 0;
    for (const char *at = text; at; lines++) {
        int32_t line_start = placed_count(&setter);
        setter.baseline = (float)lines * step + (step - metrics.line_height) / 2 + metrics.ascent;
        line_end end = set_line(&setter, at);
        float width = (float)end.width * setter.scale;
        if (glyphs) glyphs->count = end.glyph_count;
        if (style.align != 0) shift(glyphs, line_start, -width * style.align);
        if (width > widest) widest = width;
        at = end.next;
    }
    if (style.align != 0) shift(glyphs, first_glyph, widest * style.align);
    if (size) *size = (takt_vec2){widest, (float)lines * step};
    return !setter.out_of_memory;
}
