// Glyph outlines through stb_truetype. stbtt_InitFont reads without bounds and takes a CFF table to be 512 MB long, so
// its result is filled in here, with stb's own bounded CFF readers.

#include <math.h>
#include <stdlib.h>
#include <takt/math.h>

#include "content/font_tables.h"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_sqrt(x) sqrt(x)
#define STBTT_pow(x, y) takt_pow(x, y)
#define STBTT_cos(x) takt_cos(x)
#define STBTT_acos(x) takt_acos(x)
#define STBTT_assert(condition) ((void)0) // broken fonts trip them
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_truetype.h>

enum {
    MAX_STEPS = 20000, // numbers and operators that one charstring runs
    MAX_EDGES = 16384,
    MAX_CURVE_EDGES = 32,
};

enum cff_key {
    CHARSTRINGS = 17,
    CHARSTRING_TYPE = 0x106,
    FONT_DICTS = 0x124,
    FONT_DICT_SELECTOR = 0x125,
};

struct tk_outlines {
    tk_outline_tables tables;
    stbtt_fontinfo stb;
};

static int dict_value(stbtt__buf dict, enum cff_key key, uint32_t fallback) {
    stbtt__dict_get_ints(&dict, (int)key, 1, &fallback);
    return (int)fallback;
}

static stbtt__buf index_at(stbtt__buf cff, int offset) {
    stbtt__buf_seek(&cff, offset);
    return stbtt__cff_get_index(&cff);
}

static bool open_cff(stbtt_fontinfo *stb, tk_span table) {
    stb->cff = stbtt__new_buf(table.bytes, table.size);
    stbtt__buf header = stb->cff;
    stbtt__buf_seek(&header, (int)tk_span_u8(table, 2));
    stbtt__cff_get_index(&header); // names
    stbtt__buf top = stbtt__cff_index_get(stbtt__cff_get_index(&header), 0);
    stbtt__cff_get_index(&header); // strings
    stb->gsubrs = stbtt__cff_get_index(&header);
    stb->subrs = stbtt__get_subrs(stb->cff, top);
    int charstrings = dict_value(top, CHARSTRINGS, 0), dicts = dict_value(top, FONT_DICTS, 0);
    int selector = dict_value(top, FONT_DICT_SELECTOR, 0);
    if (!charstrings || dict_value(top, CHARSTRING_TYPE, 2) != 2 || (dicts && !selector)) return false;
    if (dicts) {
        stb->fontdicts = index_at(stb->cff, dicts);
        stb->fdselect = stbtt__buf_range(&stb->cff, selector, stb->cff.size - selector);
    }
    stb->charstrings = index_at(stb->cff, charstrings);
    return stbtt__cff_index_count(&stb->charstrings) >= stb->numGlyphs;
}

static bool open_glyf(stbtt_fontinfo *stb, tk_outline_tables tables) {
    if (tables.loca.size < (tables.glyph_count + 1) * (tables.long_offsets ? 4 : 2)) return false;
    stb->glyf = (int)(tables.glyf.bytes - tables.file.bytes);
    stb->loca = (int)(tables.loca.bytes - tables.file.bytes);
    stb->indexToLocFormat = tables.long_offsets;
    return true;
}

tk_outlines *tk_outlines_create(tk_outline_tables tables) {
    tk_outlines *outlines = calloc(1, sizeof *outlines);
    if (!outlines) return NULL;
    outlines->tables = tables;
    outlines->stb.data = (unsigned char *)tables.file.bytes;
    outlines->stb.numGlyphs = (int)tables.glyph_count;
    if (tables.glyf.size ? open_glyf(&outlines->stb, tables) : open_cff(&outlines->stb, tables.cff)) return outlines;
    free(outlines);
    return NULL;
}

// The part of a charstring's state that decides what runs next.
typedef struct dry_run {
    stbtt__buf local_subrs, global_subrs;
    int stack[48], count;
    int stems, steps;
    bool past_hints, ended;
} dry_run;

static int read_operand(stbtt__buf *code, int first) {
    if (first == 255) return (int)((float)(int32_t)stbtt__buf_get32(code) / 0x10000);
    stbtt__buf_skip(code, -1);
    return (int16_t)stbtt__cff_int(code);
}

// Follows an operator other than a call or a return.
static void skip_operator(dry_run *run, stbtt__buf *code, int op) {
    bool is_stem = op == 1 || op == 3 || op == 18 || op == 23, is_mask = op == 19 || op == 20;
    bool is_move = op == 4 || op == 21 || op == 22;
    if (is_stem || (is_mask && !run->past_hints)) run->stems += run->count / 2;
    if (is_mask) stbtt__buf_skip(code, (run->stems + 7) / 8);
    if (op == 12) stbtt__buf_get8(code); // the second byte of an escape
    run->past_hints |= is_mask || is_move;
    run->ended = op == 14;
    run->count = 0;
}

// Subroutines that call each other many times over can take hours, and stb counts no steps.
static bool ends_soon(dry_run *run, stbtt__buf code, int depth) {
    const int call_local = 10, call_global = 29, return_from = 11, short_number = 28;
    while (code.cursor < code.size && !run->ended) {
        int op = stbtt__buf_get8(&code);
        if (++run->steps > MAX_STEPS) return false;
        if (op == return_from) return true;
        if (op >= 32 || op == short_number) {
            if (run->count == (int)(sizeof run->stack / sizeof *run->stack)) return false;
            run->stack[run->count++] = read_operand(&code, op);
        } else if (op == call_local || op == call_global) {
            if (run->count == 0 || depth == 10) return false;
            stbtt__buf subrs = op == call_local ? run->local_subrs : run->global_subrs;
            if (!ends_soon(run, stbtt__get_subr(subrs, run->stack[--run->count]), depth + 1)) return false;
        } else {
            skip_operator(run, &code, op);
        }
    }
    return run->ended;
}

static bool is_sound(const tk_outlines *outlines, uint32_t glyph) {
    const stbtt_fontinfo *stb = &outlines->stb;
    if (glyph >= outlines->tables.glyph_count) return false;
    if (!stb->cff.size) return tk_glyf_is_sound(&outlines->tables, glyph);
    dry_run run = {stb->fdselect.size ? stbtt__cid_get_glyph_subrs(stb, (int)glyph) : stb->subrs, stb->gsubrs};
    return ends_soon(&run, stbtt__cff_index_get(stb->charstrings, (int)glyph), 0);
}

typedef struct pen {
    tk_edges *edges;
    takt_vec2 start, at;
    bool out_of_memory;
} pen;

static void line_to(pen *tip, takt_vec2 to) {
    bool moves = to.x != tip->at.x || to.y != tip->at.y;
    if (moves && !tk_array_push(NULL, tip->edges, (tk_edge){tip->at, to})) tip->out_of_memory = true;
    tip->at = to;
}

static takt_vec2 mix(takt_vec2 a, takt_vec2 b, float t) {
    return (takt_vec2){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static float bend(takt_vec2 a, takt_vec2 b, takt_vec2 c) {
    float x = a.x - 2 * b.x + c.x, y = a.y - 2 * b.y + c.y;
    return sqrtf(x * x + y * y);
}

// Cut into n equal steps, a cubic strays from its chords by at most 3/4 of its larger bend over n squared.
static void curve_to(pen *tip, takt_vec2 b, takt_vec2 c, takt_vec2 d) {
    const float tolerance = 0.05F;
    takt_vec2 a = tip->at;
    float first = bend(a, b, c), second = bend(b, c, d);
    float needed = sqrtf(0.75F * (first > second ? first : second) / tolerance);
    int steps = needed < MAX_CURVE_EDGES ? (int)needed + 1 : MAX_CURVE_EDGES;
    for (int i = 1; i < steps; i++) {
        float t = (float)i / (float)steps;
        takt_vec2 middle = mix(b, c, t);
        line_to(tip, mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t));
    }
    line_to(tip, d);
}

static takt_vec2 scaled(int x, int y, float scale) {
    return (takt_vec2){(float)x * scale, (float)-y * scale};
}

static void trace_vertex(pen *tip, const stbtt_vertex *vertex, float scale) {
    takt_vec2 to = scaled(vertex->x, vertex->y, scale), control = scaled(vertex->cx, vertex->cy, scale);
    switch (vertex->type) {
    case STBTT_vmove:
        line_to(tip, tip->start);
        tip->start = tip->at = to;
        break;
    case STBTT_vcurve: curve_to(tip, mix(tip->at, control, 2.0F / 3), mix(to, control, 2.0F / 3), to); break;
    case STBTT_vcubic: curve_to(tip, control, scaled(vertex->cx1, vertex->cy1, scale), to); break;
    default: line_to(tip, to); break;
    }
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it misreads how stb frees an empty part
bool tk_outlines_trace(const tk_outlines *outlines, uint32_t glyph, float scale, tk_edges *edges) {
    stbtt_vertex *vertices = NULL;
    int count = is_sound(outlines, glyph) ? stbtt_GetGlyphShape(&outlines->stb, (int)glyph, &vertices) : 0;
    int32_t before = edges->count;
    pen tip = {edges};
    for (int i = 0; i < count && edges->count - before <= MAX_EDGES; i++) trace_vertex(&tip, &vertices[i], scale);
    line_to(&tip, tip.start);
    if (edges->count - before > MAX_EDGES) edges->count = before;
    stbtt_FreeShape(&outlines->stb, vertices);
    return !tip.out_of_memory;
}
// NOLINTEND(clang-analyzer-unix.Malloc)
