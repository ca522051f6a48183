// Fonts small enough to know every number in them. The glyphs are the missing mark and "A" to "D".

#include "base/error.h"
#include "content/fixture.h"

#define WORDS(text, ...) put_words(text, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))
#define BYTES(text, ...)                                                                                               \
    tk_text_append(text, (const char *)(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

typedef struct table {
    const char *name;
    tk_text bytes;
} table;

static void put_words(tk_text *text, const int *words, size_t count) {
    for (size_t i = 0; i < count; i++) BYTES(text, (uint8_t)((unsigned)words[i] >> 8), (uint8_t)words[i]);
}

// Adds the tables that every font has to the given ones, which it frees.
static tk_text assemble(table first, table second) {
    table tables[] = {{"head"}, {"hhea"}, {"maxp"}, {"hmtx"}, {"cmap"}, {"kern"}, first, second};
    WORDS(&tables[0].bytes, [9] = 1000, [26] = 0);           // units to the em; short offsets
    WORDS(&tables[1].bytes, [2] = 800, -200, 100, [17] = 1); // ascent, descent, gap; one width
    WORDS(&tables[2].bytes, 1, 0, 5);                        // glyphs
    WORDS(&tables[3].bytes, 800, 0);                         // their width
    WORDS(&tables[4].bytes, 0, 1, 3, 1, 0, 12, 6, 18, 0, 'A', 4, 1, 2, 3, 4);
    WORDS(&tables[5].bytes, 0, 1, 0, 20, 1, 1, 0, 0, 0, 1, 2, -100);
    tk_text font = {0};
    WORDS(&font, 1, 0, TK_COUNT(tables), 0, 0, 0);
    for (int i = 0, offset = 12 + TK_COUNT(tables) * 16; i < TK_COUNT(tables); offset += tables[i++].bytes.count) {
        tk_text_append(&font, tables[i].name, 4);
        WORDS(&font, 0, 0, 0, offset, 0, tables[i].bytes.count);
    }
    for (int i = 0; i < TK_COUNT(tables); i++) {
        tk_text_append(&font, tables[i].bytes.items, (size_t)tables[i].bytes.count);
        tk_array_free(NULL, &tables[i].bytes);
    }
    return font;
}

tk_text tiny_truetype(void) {
    const int on_curve = 0x0101; // the flags of two points
    table glyf = {"glyf"}, loca = {"loca"};
    WORDS(&loca.bytes, 0, 0);
    WORDS(&glyf.bytes, 1, 0, 0, 600, 600, 3, 0, on_curve, on_curve, 0, 0, 600, 0, 0, 600, 0, -600);
    WORDS(&loca.bytes, glyf.bytes.count / 2);
    WORDS(&glyf.bytes, 2, 0, 0, 600, 600, 3, 7, 0, on_curve, on_curve, on_curve, on_curve);
    WORDS(&glyf.bytes, 200, 0, 200, 0, -400, 0, 600, 0, 0, 600, 0, -600, 200, 200, 0, -200);
    WORDS(&loca.bytes, glyf.bytes.count / 2);
    WORDS(&glyf.bytes, -1, 0, 0, 0, 0, 3, 1, 100, 0);
    WORDS(&loca.bytes, glyf.bytes.count / 2);
    WORDS(&glyf.bytes, -1, 0, 0, 0, 0, 3, 4, 0, 0);
    WORDS(&loca.bytes, glyf.bytes.count / 2);
    return assemble(glyf, loca);
}

enum {
    ZERO = 139,      // a charstring's small numbers count from here
    FIRST_SUBR = 32, // the number that names subroutine 0
    CALL = 29,
    RETURN = 11,
    END = 14,
    FAN_OUT = 40,
    LEVELS = 8,
};

static void put_index(tk_text *cff, tk_text *items, int count) {
    WORDS(cff, count);
    BYTES(cff, 2, 0, 1);
    for (int i = 0, offset = 1; i < count; i++) {
        offset += items[i].count;
        WORDS(cff, offset);
    }
    for (int i = 0; i < count; i++) {
        tk_text_append(cff, items[i].items, (size_t)items[i].count);
        tk_array_free(NULL, &items[i]);
    }
}

tk_text tiny_cff(void) {
    tk_text subrs[LEVELS + 1] = {0}, glyphs[5] = {0}, top = {0};
    BYTES(&subrs[0], ZERO, 22, ZERO + 100, ZERO + 100, ZERO - 100, 6, RETURN); // a move and three lines
    for (int level = 1; level <= LEVELS; level++) {
        for (int i = 0; level < LEVELS && i < FAN_OUT; i++)
            BYTES(&subrs[level], (uint8_t)(FIRST_SUBR + level + 1), CALL);
        BYTES(&subrs[level], RETURN);
    }
    BYTES(&glyphs[1], FIRST_SUBR, CALL);
    BYTES(&glyphs[2], FIRST_SUBR + 1, CALL);
    for (int i = 0; i < TK_COUNT(glyphs); i++) BYTES(&glyphs[i], END);
    table cff = {"CFF "};
    BYTES(&cff.bytes, 1, 0, 4, 2, 0, 0); // the header, and no names
    BYTES(&top, 28, 0, 0, 17);           // where the glyphs are, filled in below
    put_index(&cff.bytes, &top, 1);
    int32_t offset_at = cff.bytes.count - 3;
    WORDS(&cff.bytes, 0); // no strings
    put_index(&cff.bytes, subrs, TK_COUNT(subrs));
    cff.bytes.items[offset_at] = (char)(cff.bytes.count >> 8);
    cff.bytes.items[offset_at + 1] = (char)cff.bytes.count;
    put_index(&cff.bytes, glyphs, TK_COUNT(glyphs));
    return assemble(cff, (table){"name"});
}
