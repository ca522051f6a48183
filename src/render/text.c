// From a text to an instance for each glyph.

#include <math.h>

#include "modules/draw/draw.h"
#include "render/painter.h"

/// Up to this many pixels to the em, a baseline between two rows of pixels shows as blur.
static const float max_snapped_size = 32;

/// How far to move a baseline that lies at `y` in the text's space, for it to fall between two rows of pixels.
static float snap_offset(const takt_affine *to_pixels, float y) {
    float row = to_pixels->origin.y + to_pixels->y.y * y;
    return (floorf(row + 0.5f) - row) / to_pixels->y.y;
}

static void paint_glyphs(tk_painter *painter, const tk_spot *spot, const takt_text *text, const tk_font *font,
                         takt_vec2 corner) {
    takt_affine to_pixels = takt_affine_mul(spot->queue->to_pixels, spot->matrix);
    float pixels = text->size * takt_max(takt_vec2_length(to_pixels.x), takt_vec2_length(to_pixels.y));
    bool snaps = spot->queue->snaps_text && pixels <= max_snapped_size && to_pixels.x.y == 0 && to_pixels.y.y != 0;
    tk_instance instance = {.style = tk_style(TK_FIGURE_GLYPH, TK_SAMPLER_SMOOTH, text->blend)};
    tk_pack_color(text->color, text->alpha, text->blend, instance.color);

    for (int32_t i = 0; i < painter->placed.count && painter->failure == TAKT_OK; i++) {
        const tk_placed_glyph *placed = &painter->placed.items[i];
        takt_vec2 pen = {corner.x + placed->x, corner.y + placed->y};
        if (snaps) pen.y += snap_offset(&to_pixels, pen.y);

        // Making a field is slow, so glyphs that are surely out of sight are passed over first.
        float reach = 4 * pixels * spot->queue->pixel;
        if (!tk_queue_sees_box(spot->queue, takt_affine_point(spot->matrix, pen), (takt_vec2){reach, reach})) continue;
        tk_glyph glyph;
        painter->failure = tk_glyphs_find(&painter->textures, text->font, font, placed->glyph, pixels, &glyph);
        if (!glyph.texture) continue;

        tk_place(&instance, &spot->matrix, takt_vec2_add(pen, takt_vec2_scale(glyph.corner, text->size)),
                 takt_vec2_scale(glyph.size, text->size));
        memcpy(instance.params, glyph.texels, sizeof instance.params);
        instance.texture = glyph.texture;
        if (tk_queue_sees(spot->queue, &instance)) tk_queue_push(spot->queue, spot->rank, &instance);
    }
}

takt_vec2 tk_paint_text(tk_painter *painter, const tk_spot *spot, const takt_text *text) {
    takt_vec2 size = {0};
    if (!text->text.length || !(text->size > 0) || !(text->alpha * text->color.a > 0)) return size;
    const tk_font *font = tk_content_font(painter->content, text->font);
    if (!font) return size;
    painter->placed.count = 0;
    if (tk_font_layout(font, text->text.text, (size_t)text->text.length, tk_text_style_of(text), &painter->placed,
                       &size))
        paint_glyphs(painter, spot, text, font, takt_vec2_scale(takt_vec2_mul(size, text->origin), -1));
    else
        spot->queue->is_out_of_memory = true;
    return size;
}
