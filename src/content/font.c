// Opening a font: its directory of tables, its measures and its characters.

#include <stdlib.h>

#include "base/error.h"
#include "content/font_tables.h"

typedef struct directory {
    tk_span file, records; // a record is a name, a checksum, an offset and a length
} directory;

static takt_result refuse(const char *path, const char *cause) {
    return takt_error_set(TAKT_ERROR_FORMAT, "%s: the font is broken (%s); get a fresh copy", path, cause);
}

static takt_result read_directory(tk_span file, const char *path, directory *tables) {
    uint64_t start = tk_span_matches(file, 0, "ttcf") ? tk_span_u32(file, 12) : 0; // a collection's first font
    if (tk_span_matches(file, 0, "wOF"))
        return takt_error_set(TAKT_ERROR_FORMAT, "%s: the font is a WOFF file; use its .ttf or .otf form", path);
    if (tk_span_u32(file, start) != 0x10000 && !tk_span_matches(file, start, "OTTO") &&
        !tk_span_matches(file, start, "true"))
        return takt_error_set(TAKT_ERROR_FORMAT, "%s: the file is %s; use a .ttf or .otf file", path,
                              file.size ? "not a TrueType or OpenType font" : "empty");
    *tables = (directory){file, tk_span_part(file, start + 12, (uint64_t)tk_span_u16(file, start + 4) * 16)};
    bool whole = tables->records.size > 0;
    for (uint32_t at = 0; whole && at < tables->records.size; at += 16)
        whole = tk_span_holds(file, tk_span_u32(tables->records, at + 8), tk_span_u32(tables->records, at + 12));
    return whole ? TAKT_OK : refuse(path, "the file is cut short");
}

static tk_span find_table(directory tables, const char *name) {
    for (uint32_t at = 0; at < tables.records.size; at += 16)
        if (tk_span_matches(tables.records, at, name))
            return tk_span_part(tables.file, tk_span_u32(tables.records, at + 8), tk_span_u32(tables.records, at + 12));
    return (tk_span){0};
}

static takt_result read_measures(directory tables, const char *path, tk_font *font) {
    tk_span head = find_table(tables, "head"), hhea = find_table(tables, "hhea");
    font->units_per_em = (int32_t)tk_span_u16(head, 18);
    font->ascent = tk_span_i16(hhea, 4);
    font->descent = -tk_span_i16(hhea, 6);
    font->line_gap = tk_span_i16(hhea, 8) > 0 ? tk_span_i16(hhea, 8) : 0;
    font->advance_count = tk_span_u16(hhea, 34);
    font->glyph_count = tk_span_u16(find_table(tables, "maxp"), 4);
    font->advances = find_table(tables, "hmtx");
    if (font->units_per_em < 16 || font->ascent + font->descent <= 0) return refuse(path, "it has no valid size");
    if (font->glyph_count == 0) return refuse(path, "it has no glyphs");
    if (font->advance_count == 0 || font->advances.size < font->advance_count * 4)
        return refuse(path, "its glyphs have no widths");
    return TAKT_OK;
}

// Format 4: four parallel arrays of ranges, sorted by their last characters.
static uint32_t glyph_in_segments(tk_span map, uint32_t code) {
    uint32_t stride = tk_span_u16(map, 6) & ~1U, low = 0, high = stride / 2;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (tk_span_u16(map, 14 + middle * 2) < code)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t at = 16 + stride + low * 2, first = tk_span_u16(map, at);
    if (low == stride / 2 || code < first) return 0;
    uint32_t delta = tk_span_u16(map, at + stride), list = tk_span_u16(map, at + 2 * stride);
    uint32_t glyph = list ? tk_span_u16(map, at + 2 * stride + list + (code - first) * 2) : code;
    return list && !glyph ? 0 : (glyph + delta) & 0xFFFF;
}

// Format 12: sorted groups of a first character, a last one and a first glyph.
static uint32_t glyph_in_groups(tk_span map, uint32_t code) {
    for (uint64_t low = 0, high = tk_span_u32(map, 12); low < high;) {
        uint64_t middle = (low + high) / 2, at = 16 + middle * 12;
        if (code < tk_span_u32(map, at))
            high = middle;
        else if (code > tk_span_u32(map, at + 4))
            low = middle + 1;
        else
            return tk_span_u32(map, at + 8) + code - tk_span_u32(map, at);
    }
    return 0;
}

static uint32_t look_up(const tk_font *font, uint32_t code) {
    tk_span map = font->characters;
    uint32_t glyph = 0;
    switch (tk_span_u16(map, 0)) {
    case 0: glyph = code < 256 ? tk_span_u8(map, 6 + code) : 0; break;
    case 4: glyph = glyph_in_segments(map, code); break;
    case 6:
        if (code - tk_span_u16(map, 6) < tk_span_u16(map, 8))
            glyph = tk_span_u16(map, 10 + (code - tk_span_u16(map, 6)) * 2);
        break;
    default: glyph = glyph_in_groups(map, code); break;
    }
    if (!glyph && font->is_symbol && code < 256) return look_up(font, 0xF000 + code);
    return glyph < font->glyph_count ? glyph : 0;
}

// Prefers all of Unicode to its first plane, and that to the old tables of symbols and of the Macintosh.
static int rank_character_map(uint32_t platform, uint32_t encoding, tk_span map) {
    uint32_t format = tk_span_u16(map, 0);
    if (map.size == 0 || (format != 0 && format != 4 && format != 6 && format != 12)) return 0;
    if (platform == 0 || (platform == 3 && (encoding == 1 || encoding == 10))) return format == 12 ? 4 : 3;
    return encoding != 0 ? 0 : platform == 3 ? 2 : 1;
}

static takt_result read_characters(tk_span cmap, const char *path, tk_font *font) {
    int best = 0;
    for (uint32_t i = 0; i < tk_span_u16(cmap, 2); i++) {
        tk_span record = tk_span_part(cmap, 4 + i * 8, 8), map = tk_span_from(cmap, tk_span_u32(record, 4));
        int rank = record.size ? rank_character_map(tk_span_u16(record, 0), tk_span_u16(record, 2), map) : 0;
        if (rank <= best) continue;
        best = rank;
        font->characters = map;
        font->is_symbol = rank == 2;
    }
    if (best == 0) return refuse(path, "it has no table of characters");
    for (uint32_t code = 0; code < 128; code++) font->ascii[code] = (uint16_t)look_up(font, code);
    return TAKT_OK;
}

static takt_result read_font(tk_span file, const char *path, tk_font *font) {
    directory tables = {0};
    TK_TRY(read_directory(file, path, &tables));
    TK_TRY(read_measures(tables, path, font));
    TK_TRY(read_characters(find_table(tables, "cmap"), path, font));
    tk_outline_tables outlines = {
        .file = file,
        .cff = find_table(tables, "CFF "),
        .glyf = find_table(tables, "glyf"),
        .loca = find_table(tables, "loca"),
        .glyph_count = font->glyph_count,
        .long_offsets = tk_span_u16(find_table(tables, "head"), 50) != 0,
    };
    if (!outlines.cff.size && !outlines.glyf.size)
        return takt_error_set(TAKT_ERROR_FORMAT,
                              "%s: the font has no TrueType or CFF outlines; bitmap and CFF2 fonts are not read", path);
    font->outlines = tk_outlines_create(outlines);
    if (!font->outlines) return refuse(path, "its outlines are malformed");
    font->kerning = tk_kerning_create(find_table(tables, "GPOS"), find_table(tables, "kern"));
    return font->kerning ? TAKT_OK : tk_out_of_memory();
}

tk_font *tk_font_open(takt_bytes file, const char *path) {
    tk_font *font = calloc(1, sizeof *font);
    tk_span span = {(const uint8_t *)file.data, (uint32_t)file.size};
    if ((font ? read_font(span, path, font) : tk_out_of_memory()) == TAKT_OK) return font;
    tk_font_close(font);
    return NULL;
}

void tk_font_close(tk_font *font) {
    if (!font) return;
    free(font->kerning);
    free(font->outlines);
    free(font);
}

uint32_t tk_font_glyph(const tk_font *font, uint32_t code) {
    return code < 128 ? font->ascii[code] : look_up(font, code);
}

int32_t tk_font_advance(const tk_font *font, uint32_t glyph) {
    uint32_t entry = glyph < font->advance_count ? glyph : font->advance_count - 1; // the last stands for the rest
    return (int32_t)tk_span_u16(font->advances, (uint64_t)entry * 4);
}
