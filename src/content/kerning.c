// Kerning between pairs of glyphs, from the "kern" feature of GPOS or else the older kern table. stb_truetype skips
// GPOS's extension lookups and most of its value formats, and with them the kerning of many fonts.

#include <stdlib.h>

#include "content/font_tables.h"

enum {
    MAX_SUBTABLES = 512,
    MAX_RECORDS = 1 << 16, // that are looked at in all while the subtables are gathered
    CACHE_BITS = 11,
    PAIR_LOOKUP = 2,
    EXTENSION_LOOKUP = 9,
    X_ADVANCE = 4,
};

struct tk_kerning {
    struct {
        uint32_t pair; // inverted, so that zero is empty
        int32_t amount;
    } cache[1 << CACHE_BITS];
    tk_span old_pairs; // of 6 bytes: left, right, amount
    int32_t subtable_count;
    struct {
        tk_span bytes;
        uint32_t lookup;
    } subtables[MAX_SUBTABLES];
};

// Follows the 16-bit offset at `at`.
static tk_span follow(tk_span table, uint64_t at) {
    uint32_t offset = tk_span_u16(table, at);
    return offset ? tk_span_from(table, offset) : (tk_span){0};
}

static void add_lookup(tk_kerning *kerning, tk_span lookups, uint32_t index, int32_t *budget) {
    for (int32_t i = 0; i < kerning->subtable_count; i++)
        if (kerning->subtables[i].lookup == index) return;
    tk_span lookup = follow(lookups, 2 + index * 2);
    for (uint32_t i = 0; i < tk_span_u16(lookup, 4) && kerning->subtable_count < MAX_SUBTABLES && --*budget > 0; i++) {
        tk_span subtable = follow(lookup, 6 + i * 2);
        uint32_t type = tk_span_u16(lookup, 0);
        if (type == EXTENSION_LOOKUP) {
            type = tk_span_u16(subtable, 2);
            subtable = tk_span_from(subtable, tk_span_u32(subtable, 4));
        }
        if (type != PAIR_LOOKUP) return;
        kerning->subtables[kerning->subtable_count].bytes = subtable;
        kerning->subtables[kerning->subtable_count++].lookup = index;
    }
}

tk_kerning *tk_kerning_create(tk_span gpos, tk_span kern) {
    tk_kerning *kerning = calloc(1, sizeof *kerning);
    if (!kerning) return NULL;
    tk_span features = follow(gpos, 6), lookups = follow(gpos, 8);
    int32_t budget = MAX_RECORDS;
    for (uint32_t i = 0; i < tk_span_u16(features, 0); i++) {
        if (!tk_span_matches(features, 2 + i * 6, "kern")) continue;
        tk_span feature = follow(features, 6 + i * 6);
        for (uint32_t j = 0; j < tk_span_u16(feature, 2) && --budget > 0; j++)
            add_lookup(kerning, lookups, tk_span_u16(feature, 4 + j * 2), &budget);
    }
    bool is_horizontal_list = tk_span_u16(kern, 0) == 0 && tk_span_u16(kern, 8) == 1;
    if (kerning->subtable_count == 0 && is_horizontal_list)
        kerning->old_pairs = tk_span_part(kern, 18, (uint64_t)tk_span_u16(kern, 10) * 6);
    return kerning;
}

// The last of the sorted records whose leading number is at most `key`, or an empty span.
static tk_span search(tk_span records, uint32_t count, uint32_t stride, uint32_t key, bool wide_keys) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = (low + high) / 2, at = middle * stride;
        if ((wide_keys ? tk_span_u32(records, at) : tk_span_u16(records, at)) <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? tk_span_part(records, (uint64_t)(low - 1) * stride, stride) : (tk_span){0};
}

// In a table of ranges, which are a first glyph, a last one and a value.
static tk_span find_range(tk_span table, uint32_t glyph) {
    tk_span range = search(tk_span_from(table, 4), tk_span_u16(table, 2), 6, glyph, false);
    return glyph <= tk_span_u16(range, 2) ? range : (tk_span){0};
}

// The glyph's place among those that a subtable covers, or -1.
static int32_t coverage_index(tk_span coverage, uint32_t glyph) {
    if (tk_span_u16(coverage, 0) == 2) {
        tk_span range = find_range(coverage, glyph);
        return range.size ? (int32_t)(tk_span_u16(range, 4) + glyph - tk_span_u16(range, 0)) : -1;
    }
    tk_span found = search(tk_span_from(coverage, 4), tk_span_u16(coverage, 2), 2, glyph, false);
    return found.size && tk_span_u16(found, 0) == glyph ? (int32_t)(found.bytes - coverage.bytes - 4) / 2 : -1;
}

static uint32_t class_of(tk_span classes, uint32_t glyph) {
    if (tk_span_u16(classes, 0) == 2) return tk_span_u16(find_range(classes, glyph), 4);
    uint32_t index = glyph - tk_span_u16(classes, 2);
    return index < tk_span_u16(classes, 4) ? tk_span_u16(classes, 6 + index * 2) : 0;
}

// A value record has 2 bytes for each bit of its format.
static uint32_t value_size(uint32_t format) {
    return 2 * (uint32_t)__builtin_popcount(format & 0xFF);
}

// False if the subtable has no entry for the pair.
static bool find_pair(tk_span subtable, uint32_t left, uint32_t right, int32_t *amount) {
    int32_t covered = coverage_index(follow(subtable, 2), left);
    if (covered < 0) return false;
    uint32_t format = tk_span_u16(subtable, 4), size = value_size(format) + value_size(tk_span_u16(subtable, 6));
    tk_span values;
    if (tk_span_u16(subtable, 0) == 1) {
        tk_span set = follow(subtable, 10 + (uint64_t)covered * 2);
        tk_span record = search(tk_span_from(set, 2), tk_span_u16(set, 0), 2 + size, right, false);
        if (!record.size || tk_span_u16(record, 0) != right) return false;
        values = tk_span_from(record, 2);
    } else {
        uint64_t row = class_of(follow(subtable, 8), left), column = class_of(follow(subtable, 10), right);
        if (row >= tk_span_u16(subtable, 12) || column >= tk_span_u16(subtable, 14)) return false;
        values = tk_span_from(subtable, 16 + (row * tk_span_u16(subtable, 14) + column) * size);
    }
    *amount = format & X_ADVANCE ? tk_span_i16(values, value_size(format & (X_ADVANCE - 1))) : 0;
    return true;
}

// The lookups of all scripts are searched, and may repeat one another, so the first that moves the pair decides.
static int32_t look_up(const tk_kerning *kerning, uint32_t left, uint32_t right) {
    int32_t amount = 0;
    uint32_t settled = UINT32_MAX; // a lookup ends at its first subtable with an entry
    for (int32_t i = 0; i < kerning->subtable_count && amount == 0; i++) {
        uint32_t lookup = kerning->subtables[i].lookup;
        if (lookup != settled && find_pair(kerning->subtables[i].bytes, left, right, &amount)) settled = lookup;
    }
    tk_span old = search(kerning->old_pairs, kerning->old_pairs.size / 6, 6, left << 16 | right, true);
    return old.size && tk_span_u32(old, 0) == (left << 16 | right) ? tk_span_i16(old, 4) : amount;
}

int32_t tk_kerning_between(tk_kerning *kerning, uint32_t left, uint32_t right) {
    uint32_t pair = ~(left << 16 | right), slot = pair * 0x9E3779B1U >> (32 - CACHE_BITS);
    if (kerning->cache[slot].pair != pair) {
        kerning->cache[slot].pair = pair;
        kerning->cache[slot].amount = look_up(kerning, left, right);
    }
    return kerning->cache[slot].amount;
}
