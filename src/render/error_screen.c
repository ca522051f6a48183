#include "render/error_screen.h"

enum {
    MAX_MESSAGE = 8192 // bytes; more would never fit
};

static const takt_color backdrop = {0.09f, 0.10f, 0.14f, 1}, accent = {1, 0.42f, 0.42f, 1};
static const takt_color bright = {0.95f, 0.95f, 0.97f, 1}, dim = {0.62f, 0.66f, 0.75f, 1};

static void paint_rect(tk_painter *painter, tk_queue *queue, takt_vec2 size, takt_color color) {
    tk_paint_shape(painter, &(tk_spot){queue, .matrix = takt_affine_identity()},
                   &(takt_shape){.kind = TAKT_SHAPE_RECT, .size = size, .fill = color, .alpha = 1});
}

/// Draws a paragraph and moves the spot below it.
static void paint_paragraph(tk_painter *painter, tk_spot *spot, takt_text style, const char *text, size_t length) {
    style.text = (takt_string){text, (int32_t)length};
    spot->matrix.origin.y += tk_paint_text(painter, spot, &style).y + style.size * 0.8f;
}

void tk_paint_error(tk_painter *painter, tk_queue *queue, takt_vec2 window, const char *message) {
    float size = takt_clamp(takt_min(window.x / 64, window.y / 36), 12, 48), margin = size * 2.5f;
    paint_rect(painter, queue, window, backdrop);
    paint_rect(painter, queue, (takt_vec2){window.x, (float)(int32_t)(size / 4)}, accent);

    static const char title[] = "The game stopped with an error";
    size_t length = strnlen(message, MAX_MESSAGE), first_line = strcspn(message, "\n");
    if (first_line > length) first_line = length;
    tk_spot spot = {queue, .matrix = {{1, 0}, {0, 1}, {margin, margin}}};
    takt_text style = {
        .wrap = takt_max(window.x - margin * 2, size), .line_height = 1.2f, .align = TAKT_ALIGN_LEFT, .alpha = 1};

    style.color = accent;
    style.size = size * 1.5f;
    paint_paragraph(painter, &spot, style, title, strlen(title));
    style.color = bright;
    style.size = size;
    paint_paragraph(painter, &spot, style, message, first_line);
    style.color = dim;
    style.size = size * 0.85f;
    if (first_line < length) paint_paragraph(painter, &spot, style, message + first_line + 1, length - first_line - 1);
}
