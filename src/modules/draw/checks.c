// Refuses values that cannot be drawn, before they reach state or a frame.

#include <math.h>

#include "content/font.h"
#include "content/image.h"
#include "modules/draw/module.h"

takt_result tk_check_finite(const char *what, const float *numbers, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) return takt_error_set(TAKT_ERROR_ARGUMENT, "%s must be finite", what);
    }
    return TAKT_OK;
}

takt_result tk_check_length(const char *what, float length) {
    if (isfinite(length) && length >= 0) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s must be finite and not negative", what);
}

takt_result tk_check_color(const char *what, takt_color color) {
    return tk_check_finite(what, (float[]){color.r, color.g, color.b, color.a}, 4);
}

takt_result tk_check_layer(int32_t layer) {
    if (layer >= TAKT_MIN_LAYER && layer <= TAKT_MAX_LAYER) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "there is no layer %d; layers run from %d to %d", layer, TAKT_MIN_LAYER,
                          TAKT_MAX_LAYER);
}

takt_result tk_check_choice(const char *what, int32_t choice, int32_t last) {
    if (choice >= 0 && choice <= last) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%d is not a %s", choice, what);
}

takt_result tk_check_points(const takt_vec2 *points, int32_t count) {
    if (count < 0 || count > TAKT_MAX_POINTS)
        return takt_error_set(TAKT_ERROR_LIMIT, "a shape has from 0 to %d points, not %d", TAKT_MAX_POINTS, count);
    if (count && !points) return takt_error_set(TAKT_ERROR_ARGUMENT, "a shape's %d points are missing", count);
    for (int32_t i = 0; i < count; i++)
        TK_TRY(tk_check_finite("a shape's points", (float[]){points[i].x, points[i].y}, 2));
    return TAKT_OK;
}

takt_result tk_check_image(const tk_draw *draw, takt_asset image) {
    if (!image.id) return takt_error_set(TAKT_ERROR_ARGUMENT, "a sprite needs an image");
    if (tk_content_region(draw->content, image)) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "a sprite's image must be a loaded image, or one region of an atlas "
                                               "such as \"sheet.json#0\"");
}

takt_result tk_check_font(const tk_draw *draw, takt_asset font) {
    if (!font.id || tk_content_font(draw->content, font)) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "a text's font must be a loaded TrueType or OpenType file");
}
