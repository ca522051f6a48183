// The record that the GPU gets for each sprite, glyph and piece of a shape. shaders/quad.vert reads it.
#pragma once

#include <takt/draw.h>
#include <takt/math.h>

#include "base/simd.h"
#include "gpu/gpu.h"

/// What an instance is, and what its `params` mean.
typedef enum tk_figure {
    TK_FIGURE_IMAGE,    // left, top, right and bottom in texels
    TK_FIGURE_GLYPH,    // the same, of a distance field
    TK_FIGURE_BOX,      // the corners' radii along x and y, as ratios to half the box
    TK_FIGURE_RING,     // the same, then the thickness along x and y
    TK_FIGURE_SEGMENT,  // a capsule; at each end, the normal of the line where its neighbor takes over, or zero
    TK_FIGURE_TRIANGLE, // the coverage at the three corners, which are `origin`, `x` and `y`
} tk_figure;

/// Above the figure in an instance's `style`.
enum {
    TK_STYLE_FIGURE_MASK = 7,
    TK_STYLE_SAMPLER_SHIFT = 3,
    TK_STYLE_BLEND_SHIFT = 5,
    TK_STYLE_REGION = 128, // the image has neighbors on its page, which must not bleed in
};

/// A parallelogram in the space of its pass. Views are applied on the GPU, so that tiles that meet in the world have
/// the very same corners on the canvas.
typedef struct tk_instance {
    takt_vec2 x, y, origin;
    uint16_t params[4];
    uint8_t color[4]; // premultiplied
    uint8_t slot;     // of its texture, within its draw call
    uint8_t style;
    uint16_t texture; // see textures.h
} tk_instance;

_Static_assert(sizeof(tk_instance) == 40, "sprites.cpu is bound by memory");

static inline uint8_t tk_style(tk_figure figure, tk_sampler sampler, takt_blend blend) {
    unsigned mode = (blend == TAKT_BLEND_MULTIPLY) * TK_BLEND_MULTIPLY + (blend == TAKT_BLEND_SCREEN) * TK_BLEND_SCREEN;
    return (uint8_t)(figure | sampler << TK_STYLE_SAMPLER_SHIFT | mode << TK_STYLE_BLEND_SHIFT);
}

/// Clamps to the range from 0 to 1, and takes NaN for 0.
static inline float tk_saturate(float number) {
    return takt_min(1, takt_max(0, number));
}

/// Adding is drawing over with no alpha, so it needs no draw call of its own.
static inline void tk_pack_color(takt_color color, float alpha, takt_blend blend, uint8_t packed[4]) {
    float opacity = tk_saturate(color.a * alpha) * 255;
    tk_float4 parts = tk_saturate4(tk_load4(&color));
    parts[3] = blend != TAKT_BLEND_ADD;
    tk_store_bytes4(packed, parts * opacity + 0.5f);
}

/// The square root gives a thin outline on a large box more of the 16 bits.
static inline uint16_t tk_pack_ratio(float ratio) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative
    return (uint16_t)(takt_sqrt(tk_saturate(ratio)) * UINT16_MAX + 0.5f);
}

/// From -1 to 1, with an exact zero.
static inline uint16_t tk_pack_signed(float number) {
    return (uint16_t)(tk_saturate(number * 0.5f + 0.5f) * (UINT16_MAX - 1) + 0.5f);
}

/// Places an instance on a rectangle of the space that `matrix` maps from.
static inline void tk_place(tk_instance *instance, const takt_affine *matrix, takt_vec2 corner, takt_vec2 size) {
    instance->x = takt_vec2_scale(matrix->x, size.x);
    instance->y = takt_vec2_scale(matrix->y, size.y);
    instance->origin = takt_affine_point(*matrix, corner);
}
