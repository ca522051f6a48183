// Where the canvas sits in the window. The picture and the pointer both go by this.

#include <takt/renderer.h>

static int32_t scaled_side(int32_t side, int32_t numerator, int32_t denominator) {
    int64_t scaled = ((int64_t)side * numerator + denominator / 2) / denominator;
    return scaled > 0 ? (int32_t)scaled : 1;
}

takt_letterbox takt_screen_letterbox(const takt_screen *screen) {
    if (screen->window_width <= 0 || screen->window_height <= 0 || screen->canvas_width <= 0 ||
        screen->canvas_height <= 0)
        return (takt_letterbox){0};
    int32_t across = screen->window_width / screen->canvas_width, down = screen->window_height / screen->canvas_height;
    int32_t multiple = across < down ? across : down;

    takt_letterbox box = {.width = screen->window_width, .height = screen->window_height};
    if (screen->scale == TAKT_CANVAS_PIXEL && multiple > 0) {
        box.width = screen->canvas_width * multiple;
        box.height = screen->canvas_height * multiple;
    } else if ((int64_t)box.width * screen->canvas_height > (int64_t)box.height * screen->canvas_width) {
        box.width = scaled_side(screen->canvas_width, box.height, screen->canvas_height);
    } else {
        box.height = scaled_side(screen->canvas_height, box.width, screen->canvas_width);
    }
    box.x = (screen->window_width - box.width) / 2;
    box.y = (screen->window_height - box.height) / 2;
    return box;
}

takt_vec2 takt_screen_to_canvas(const takt_screen *screen, takt_vec2 window_point) {
    takt_letterbox box = takt_screen_letterbox(screen);
    if (!box.width) return (takt_vec2){0};
    return (takt_vec2){(window_point.x - (float)box.x) * (float)screen->canvas_width / (float)box.width,
                       (window_point.y - (float)box.y) * (float)screen->canvas_height / (float)box.height};
}
