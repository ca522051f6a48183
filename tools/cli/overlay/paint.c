#include "paint.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <takt/assets.h>

#define LEADING 1.15F

bool tk_box_holds(tk_box box, takt_vec2 point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height;
}

takt_color tk_faded(takt_color color, float alpha) {
    color.a *= alpha;
    return color;
}

static takt_shape_desc rectangle(const tk_paint *paint, tk_box box, float radius, takt_color color) {
    float scale = paint->scale;
    return *TAKT_DESC(takt_shape_desc, .rect = {box.width * scale, box.height * scale}, .origin = TAKT_TOP_LEFT,
                      .x = box.x * scale, .y = box.y * scale, .corner_radius = radius * scale, .fill = color);
}

void tk_fill(const tk_paint *paint, tk_box box, float radius, takt_color color) {
    takt_shape_desc shape = rectangle(paint, box, radius, color);
    if (box.width > 0 && box.height > 0) takt_draw_shape(paint->sim, &shape);
}

void tk_fill_panel(const tk_paint *paint, tk_box box) {
    takt_shape_desc shape = rectangle(paint, box, 7, (takt_color){0.07F, 0.08F, 0.115F, 0.95F});
    shape.outline = (takt_color){0.21F, 0.23F, 0.3F, 1};
    if (box.width > 0 && box.height > 0) takt_draw_shape(paint->sim, &shape);
}

// It points right, or with a negative width left.
void tk_fill_triangle(const tk_paint *paint, takt_vec2 center, float width, float height, takt_color color) {
    float x = width / 2 * paint->scale, y = height / 2 * paint->scale;
    const takt_vec2 corners[] = {{-x, -y}, {x, 0}, {-x, y}};
    takt_draw_shape(paint->sim, TAKT_DESC(takt_shape_desc, .polygon = corners, .polygon_count = 3,
                                          .x = center.x * paint->scale, .y = center.y * paint->scale, .fill = color));
}

static takt_vec2 measure(const tk_paint *paint, const char *text, float size, float wrap) {
    takt_vec2 pixels = takt_font_measure(
        paint->sim, (takt_asset){0}, text,
        TAKT_DESC(takt_measure_desc, .size = size * paint->scale, .wrap = wrap * paint->scale, .line_height = LEADING));
    return (takt_vec2){pixels.x / paint->scale, pixels.y / paint->scale};
}

takt_vec2 tk_measure(const tk_paint *paint, const char *text, float wrap) {
    return measure(paint, text, TK_FONT, wrap);
}

float tk_write(const tk_paint *paint, tk_label label, const char *format, ...) {
    static const char ellipsis[] = "…";
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text - sizeof ellipsis, format, arguments);
    va_end(arguments);
    float size = label.size > 0 ? label.size : TK_FONT, width = measure(paint, text, size, 0).x;
    for (size_t length = strlen(text); label.room > 0 && width > label.room && length > 0;) {
        length = (size_t)((float)(length - 1) * label.room / width);
        while (length > 0 && (text[length] & 0xC0) == 0x80) length--;
        memcpy(text + length, ellipsis, sizeof ellipsis);
        width = measure(paint, text, size, 0).x;
    }
    takt_draw_text(paint->sim, TAKT_DESC(takt_text_desc, .text = text, .x = roundf(label.x * paint->scale),
                                         .y = roundf(label.y * paint->scale), .size = size * paint->scale,
                                         .color = label.color, .align = label.align));
    return width;
}

void tk_write_block(const tk_paint *paint, tk_box box, takt_color color, const char *text) {
    float scale = paint->scale;
    takt_draw_text(paint->sim, TAKT_DESC(takt_text_desc, .text = text, .x = box.x * scale, .y = box.y * scale,
                                         .origin = TAKT_TOP_LEFT, .size = TK_FONT * scale, .wrap = box.width * scale,
                                         .line_height = LEADING, .color = color, .align = TAKT_ALIGN_LEFT));
}

float tk_write_hint(const tk_paint *paint, float x, float y, const char *key, const char *action) {
    float width = measure(paint, key, 10, 0).x + 10;
    tk_fill(paint, (tk_box){x, y - 8, width, 16}, 4, TK_FAINT);
    tk_write(paint, (tk_label){x + width / 2, y, .color = TK_INK, .size = 10}, "%s", key);
    x += width + 5;
    return x + tk_write(paint, (tk_label){x, y, 0, TK_DIM, TAKT_ALIGN_LEFT, 11}, "%s", action) + 14;
}
