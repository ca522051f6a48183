// A glyph's signed distance field, exact at each texel's center. Every edge lowers the distances within `spread` of
// it, and the nonzero winding rule gives the signs.

#include <math.h>
#include <stdlib.h>

#include "content/font_tables.h"

enum {
    MAX_EMS = 4,              // a side of a glyph
    MAX_OVERLAP_EDGES = 1024, // looking for overlaps takes the square of this
    MAX_CUTS = 32,            // of one edge by others
};

typedef struct canvas {
    float *squared;   // distances
    int16_t *winding; // how it changes from the texel on the left; a row has one more
    int32_t width, height;
    float spread;
} canvas;

static float least(float a, float b) {
    return a < b ? a : b;
}

static float most(float a, float b) {
    return a > b ? a : b;
}

// The first texel whose center is at or past `position`, within 0 to `count`.
static int32_t texel_from(float position, int32_t count) {
    return (int32_t)ceilf(least(most(position - 0.5F, 0), (float)count));
}

static takt_vec2 point_on(tk_edge edge, float t) {
    return (takt_vec2){edge.from.x + (edge.to.x - edge.from.x) * t, edge.from.y + (edge.to.y - edge.from.y) * t};
}

static float x_at(tk_edge edge, float y) {
    return point_on(edge, (y - edge.from.y) / (edge.to.y - edge.from.y)).x;
}

static void add_winding(canvas *field, tk_edge edge) {
    int32_t end = texel_from(most(edge.from.y, edge.to.y), field->height);
    for (int32_t y = texel_from(least(edge.from.y, edge.to.y), field->height); y < end; y++) {
        int16_t *change =
            &field->winding[y * (field->width + 1) + texel_from(x_at(edge, (float)y + 0.5F), field->width)];
        *change = (int16_t)(*change + (edge.to.y > edge.from.y ? 1 : -1));
    }
}

static void add_distances(canvas *field, tk_edge edge) {
    float dx = edge.to.x - edge.from.x, dy = edge.to.y - edge.from.y, inverse = 1 / most(dx * dx + dy * dy, 1e-12F);
    int32_t left = texel_from(least(edge.from.x, edge.to.x) - field->spread, field->width);
    int32_t right = texel_from(most(edge.from.x, edge.to.x) + field->spread, field->width);
    int32_t bottom = texel_from(most(edge.from.y, edge.to.y) + field->spread, field->height);
    for (int32_t y = texel_from(least(edge.from.y, edge.to.y) - field->spread, field->height); y < bottom; y++) {
        float *row = field->squared + (size_t)y * (size_t)field->width, py = (float)y + 0.5F - edge.from.y;
        for (int32_t x = left; x < right; x++) {
            float px = (float)x + 0.5F - edge.from.x;
            float t = least(most((px * dx + py * dy) * inverse, 0), 1), ex = px - dx * t, ey = py - dy * t;
            row[x] = least(row[x], ex * ex + ey * ey);
        }
    }
}

static bool is_inside(const tk_edges *edges, float x, float y) {
    int winding = 0;
    for (int32_t i = 0; i < edges->count; i++) {
        tk_edge edge = edges->items[i];
        if ((edge.from.y <= y) != (edge.to.y <= y) && x_at(edge, y) < x) winding += edge.to.y > edge.from.y ? 1 : -1;
    }
    return winding != 0;
}

static bool is_buried(const tk_edges *edges, tk_edge edge) {
    float dx = edge.to.x - edge.from.x, dy = edge.to.y - edge.from.y;
    float step = 0.01F / most(sqrtf(dx * dx + dy * dy), 1e-6F);
    takt_vec2 middle = point_on(edge, 0.5F);
    return is_inside(edges, middle.x - dy * step, middle.y + dx * step) &&
           is_inside(edges, middle.x + dy * step, middle.y - dx * step);
}

// Lists in order the fractions of an edge at which others meet it, and then 1.
static int find_cuts(const tk_edges *edges, tk_edge edge, float cuts[MAX_CUTS + 1]) {
    const float margin = 1e-3F;
    float dx = edge.to.x - edge.from.x, dy = edge.to.y - edge.from.y;
    int count = 0;
    for (int32_t i = 0; i < edges->count && count < MAX_CUTS; i++) {
        tk_edge other = edges->items[i];
        float from = dx * (other.from.y - edge.from.y) - dy * (other.from.x - edge.from.x);
        float to = dx * (other.to.y - edge.from.y) - dy * (other.to.x - edge.from.x);
        if (from * to > 0 || from == to) continue;
        takt_vec2 meeting = point_on(other, from / (from - to));
        float t = ((meeting.x - edge.from.x) * dx + (meeting.y - edge.from.y) * dy) / (dx * dx + dy * dy);
        if (!(t > margin && t < 1 - margin)) continue;
        int place = count++;
        for (; place > 0 && cuts[place - 1] > t; place--) cuts[place] = cuts[place - 1];
        cuts[place] = t;
    }
    cuts[count] = 1;
    return count + 1;
}

// Contours overlap in variable fonts and in accented letters. Their buried parts would show as seams.
static void add_exposed_parts(canvas *field, const tk_edges *edges, tk_edge edge) {
    float cuts[MAX_CUTS + 1], start = 0;
    int count = find_cuts(edges, edge, cuts);
    for (int i = 0; i < count; i++) {
        tk_edge part = {point_on(edge, start), point_on(edge, cuts[i])};
        if (cuts[i] > start && !is_buried(edges, part)) add_distances(field, part);
        start = cuts[i];
    }
}

static void write_texels(const canvas *field, uint8_t *texels) {
    const float *squared = field->squared;
    for (int32_t y = 0; y < field->height; y++) {
        const int16_t *changes = field->winding + (size_t)y * (size_t)(field->width + 1);
        int winding = 0;
        for (int32_t x = 0; x < field->width; x++) {
            winding += changes[x];
            float offset = least(sqrtf(*squared++) / field->spread * 127.5F, 127.5F);
            *texels++ = (uint8_t)(winding ? 128 + offset : 128 - most(offset, 0.5F));
        }
    }
}

static bool fill_field(const tk_edges *edges, int32_t spread, tk_glyph_field *out) {
    size_t area = (size_t)out->width * (size_t)out->height;
    canvas field = {calloc(area, sizeof(float)), calloc(area + (size_t)out->height, sizeof(int16_t)), out->width,
                    out->height, (float)spread};
    out->texels = field.squared && field.winding ? malloc(area) : NULL;
    if (out->texels) {
        for (size_t i = 0; i < area; i++) field.squared[i] = field.spread * field.spread;
        for (int32_t i = 0; i < edges->count; i++) {
            add_winding(&field, edges->items[i]);
            if (edges->count <= MAX_OVERLAP_EDGES)
                add_exposed_parts(&field, edges, edges->items[i]);
            else
                add_distances(&field, edges->items[i]);
        }
        write_texels(&field, out->texels);
    }
    free(field.squared);
    free(field.winding);
    return out->texels;
}

// Sizes the field and moves the edges into it. False if there is nothing to draw.
static bool frame_edges(tk_edges *edges, int32_t em, int32_t spread, tk_glyph_field *field) {
    if (edges->count == 0) return false;
    takt_vec2 low = edges->items[0].from, high = low;
    for (int32_t i = 0; i < edges->count; i++) {
        takt_vec2 point = edges->items[i].to;
        low = (takt_vec2){least(low.x, point.x), least(low.y, point.y)};
        high = (takt_vec2){most(high.x, point.x), most(high.y, point.y)};
    }
    low = (takt_vec2){floorf(low.x), floorf(low.y)};
    if (most(high.x - low.x, high.y - low.y) > (float)(MAX_EMS * em)) return false;
    field->left = (int32_t)low.x - spread;
    field->top = (int32_t)low.y - spread;
    field->width = (int32_t)ceilf(high.x) + spread - field->left;
    field->height = (int32_t)ceilf(high.y) + spread - field->top;
    float left = (float)field->left, top = (float)field->top;
    for (int32_t i = 0; i < edges->count; i++) {
        tk_edge edge = edges->items[i];
        edges->items[i] = (tk_edge){{edge.from.x - left, edge.from.y - top}, {edge.to.x - left, edge.to.y - top}};
    }
    return true;
}

bool tk_font_glyph_field(const tk_font *font, uint32_t glyph, int32_t em, int32_t spread, tk_glyph_field *field) {
    tk_edges edges = {0};
    *field = (tk_glyph_field){0};
    bool done = tk_outlines_trace(font->outlines, glyph, (float)em / (float)font->units_per_em, &edges);
    if (done && frame_edges(&edges, em, spread, field)) done = fill_field(&edges, spread, field);
    tk_array_free(NULL, &edges);
    return done;
}
