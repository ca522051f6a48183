// Checks a TrueType glyph by walking the bytes that stb_truetype would read without bounds.

#include "content/font_tables.h"

enum {
    MAX_DEPTH = 8,
    MAX_PARTS = 256,
    MAX_POINTS = 8192,
};

enum point_flag {
    ON_CURVE = 1,
    X_IS_BYTE = 2,
    Y_IS_BYTE = 4,
    REPEATS = 8,
    X_IS_SAME = 16,
    Y_IS_SAME = 32,
};

enum part_flag {
    WORD_OFFSETS = 1,
    PLACED_BY_OFFSET = 2,
    ONE_SCALE = 8,
    MORE_PARTS = 32,
    TWO_SCALES = 64,
    MATRIX = 128,
};

typedef struct budget {
    int32_t parts, points;
} budget;

static uint32_t coordinate_size(uint32_t flags, uint32_t is_byte, uint32_t is_same) {
    return flags & is_byte ? 1 : flags & is_same ? 0 : 2;
}

static bool contours_are_sound(tk_span glyph, uint32_t contours, budget *left) {
    int32_t points = 0, last_contour = 0;
    for (uint32_t i = 0; i < contours; i++) {
        last_contour = points;
        points = (int32_t)tk_span_u16(glyph, 10 + i * 2) + 1;
        if (points <= last_contour) return false;
    }
    left->points -= points;
    if (left->points < 0) return false;
    uint64_t at = 12 + contours * 2 + tk_span_u16(glyph, 10 + contours * 2), coordinates = 0;
    uint32_t flags = 0, repeats = 0;
    for (int32_t i = 0; i < points; i++) {
        if (repeats) {
            repeats--;
        } else {
            flags = tk_span_u8(glyph, at++);
            if (flags & REPEATS) repeats = tk_span_u8(glyph, at++);
        }
        coordinates += coordinate_size(flags, X_IS_BYTE, X_IS_SAME) + coordinate_size(flags, Y_IS_BYTE, Y_IS_SAME);
    }
    bool ends_with_lone_control = last_contour == points - 1 && !(flags & ON_CURVE); // stb reads the point after it
    return !ends_with_lone_control && tk_span_holds(glyph, at, coordinates);
}

static bool is_sound(const tk_outline_tables *tables, uint32_t index, int depth, budget *left);

static bool parts_are_sound(const tk_outline_tables *tables, tk_span glyph, int depth, budget *left) {
    uint32_t flags = MORE_PARTS;
    for (uint64_t at = 10; flags & MORE_PARTS;) {
        flags = tk_span_u16(glyph, at);
        uint32_t part = tk_span_u16(glyph, at + 2);
        at += 4;
        if (!(flags & PLACED_BY_OFFSET)) return false; // stb cannot place a part by matching points
        at += flags & WORD_OFFSETS ? 4 : 2;
        at += flags & ONE_SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & MATRIX ? 8 : 0;
        if (at > glyph.size || --left->parts < 0 || !is_sound(tables, part, depth + 1, left)) return false;
    }
    return true;
}

static uint64_t offset_of(const tk_outline_tables *tables, uint64_t index) {
    return tables->long_offsets ? tk_span_u32(tables->loca, index * 4) : tk_span_u16(tables->loca, index * 2) * 2;
}

static bool is_sound(const tk_outline_tables *tables, uint32_t index, int depth, budget *left) {
    if (index >= tables->glyph_count || depth > MAX_DEPTH) return false;
    uint64_t start = offset_of(tables, index);
    if (start == offset_of(tables, index + 1)) return true;
    tk_span glyph = tk_span_from(tables->glyf, start);
    if (glyph.size < 10) return false;
    int32_t contours = tk_span_i16(glyph, 0);
    if (contours < 0) return parts_are_sound(tables, glyph, depth, left);
    return contours == 0 || contours_are_sound(glyph, (uint32_t)contours, left);
}

bool tk_glyf_is_sound(const tk_outline_tables *tables, uint32_t glyph) {
    return is_sound(tables, glyph, 0, &(budget){MAX_PARTS, MAX_POINTS});
}
