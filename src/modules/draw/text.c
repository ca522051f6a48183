// Text entities.

#include <takt/math.h>

#include "modules/draw/module.h"

takt_text_entity takt_text_create(takt_sim *sim, const takt_text_desc *desc) {
    const tk_draw *draw = tk_draw_of(sim);
    takt_text text;
    takt_transform2d pose;
    if (tk_read_text(draw, desc, &text, &pose) != TAKT_OK) return (takt_text_entity){0};
    return (takt_text_entity){tk_draw_spawn(sim, &pose, draw->components.text, &text)};
}

takt_result takt_text_set_text(takt_sim *sim, takt_text_entity label, const char *text) {
    takt_text *edited = tk_draw_edit(sim, label.entity, tk_draw_of(sim)->components.text);
    return edited ? takt_string_set(sim, &edited->text, text) : takt_error_code();
}

takt_result takt_text_set_font(takt_sim *sim, takt_text_entity label, takt_asset font) {
    TK_TRY(tk_check_font(tk_draw_of(sim), font));
    TK_DRAW_SET(sim, label, components.text, takt_text, font, font);
    return TAKT_OK;
}

takt_result takt_text_set_font_size(takt_sim *sim, takt_text_entity label, float size) {
    TK_TRY(tk_check_length("a text's size", size));
    TK_DRAW_SET(sim, label, components.text, takt_text, size, size);
    return TAKT_OK;
}

takt_result takt_text_set_color(takt_sim *sim, takt_text_entity label, takt_color color) {
    TK_TRY(tk_check_color("a text's color", color));
    TK_DRAW_SET(sim, label, components.text, takt_text, color, color);
    return TAKT_OK;
}

takt_result takt_text_set_origin(takt_sim *sim, takt_text_entity label, float x, float y) {
    TK_TRY(tk_check_finite("a text's origin", (float[]){x, y}, 2));
    TK_DRAW_SET(sim, label, components.text, takt_text, origin, (takt_vec2){x, y});
    return TAKT_OK;
}

takt_result takt_text_set_wrap(takt_sim *sim, takt_text_entity label, float width) {
    TK_TRY(tk_check_length("a text's wrap", width));
    TK_DRAW_SET(sim, label, components.text, takt_text, wrap, width);
    return TAKT_OK;
}

takt_result takt_text_set_alpha(takt_sim *sim, takt_text_entity label, float alpha) {
    TK_TRY(tk_check_finite("a text's alpha", &alpha, 1));
    TK_DRAW_SET(sim, label, components.text, takt_text, alpha, takt_clamp(alpha, 0, 1));
    return TAKT_OK;
}

takt_result takt_text_set_layer(takt_sim *sim, takt_text_entity label, int32_t layer) {
    TK_TRY(tk_check_layer(layer));
    TK_DRAW_SET(sim, label, components.text, takt_text, layer, layer);
    return TAKT_OK;
}

takt_vec2 takt_text_measure(takt_sim *sim, takt_text_entity label) {
    const takt_text *text = tk_draw_get(sim, label.entity, tk_draw_of(sim)->components.text);
    if (!text || !(text->size > 0)) return (takt_vec2){0};
    return takt_font_measure(
        sim, text->font, takt_string_text(text->text),
        TAKT_DESC(takt_measure_desc, .size = text->size, .wrap = text->wrap, .line_height = text->line_height));
}
