// The inside of a font. stb_truetype trusts its input, so it decodes only outlines that were checked first; all other
// tables are read through tk_span. Measures are in the font's units, with +y up.
#pragma once

#include "content/font.h"
#include "content/span.h"

typedef struct tk_outlines tk_outlines;
typedef struct tk_kerning tk_kerning;

struct tk_font {
    int32_t units_per_em, ascent, descent, line_gap;
    uint32_t glyph_count, advance_count;
    tk_span characters; // one subtable of cmap
    tk_span advances;   // hmtx
    bool is_symbol;     // its characters start at U+F000
    uint16_t ascii[128];
    tk_kerning *kerning;
    tk_outlines *outlines;
};

/// 0, the font's mark for a missing character, if it has none.
uint32_t tk_font_glyph(const tk_font *font, uint32_t code);
int32_t tk_font_advance(const tk_font *font, uint32_t glyph);

/// Either table may be empty. Gives NULL when memory has run out; free it with `free`.
tk_kerning *tk_kerning_create(tk_span gpos, tk_span kern);
int32_t tk_kerning_between(tk_kerning *kerning, uint32_t left, uint32_t right);

/// A font has either `cff`, or `glyf` and `loca`.
typedef struct tk_outline_tables {
    tk_span file, cff, glyf, loca;
    uint32_t glyph_count;
    bool long_offsets; // in loca
} tk_outline_tables;

typedef struct tk_edge {
    takt_vec2 from, to;
} tk_edge;

typedef TK_ARRAY(tk_edge) tk_edges;

/// Gives NULL if the tables are broken or memory has run out; free it with `free`.
tk_outlines *tk_outlines_create(tk_outline_tables tables);

/// Appends a glyph's closed contours as straight edges, scaled and with +y down, to within a twentieth of a scaled
/// unit. A broken glyph has none. False when memory has run out.
bool tk_outlines_trace(const tk_outlines *outlines, uint32_t glyph, float scale, tk_edges *edges);

/// Whether stb_truetype can decode a glyph of `glyf` within the table and in little time.
bool tk_glyf_is_sound(const tk_outline_tables *tables, uint32_t glyph);
