// The order of a frame, which is the same for every renderer.

#include <math.h>
#include <takt/sim.h>

#include "base/error.h"
#include "modules/draw/draw.h"

/// Rounds the camera's position as a sprite's is rounded, so that a sprite that it follows stands still.
static float snap_origin(float origin, float center) {
    return floorf(center) - floorf(center - origin + 0.5f);
}

/// On a pixel canvas the world scrolls by whole pixels, so that still things do not shimmer against each other.
static void snap_views(takt_views *views) {
    for (int32_t i = 0; i < views->count; i++) {
        takt_view *view = &views->items[i];
        takt_vec2 *origin = &view->world_to_canvas.origin;
        origin->x = snap_origin(origin->x, view->position.x + view->size.x / 2);
        origin->y = snap_origin(origin->y, view->position.y + view->size.y / 2);
    }
}

static takt_result record_canvas(takt_sim *sim, takt_picture *picture) {
    picture->alpha = takt_current_frame(sim).alpha;
    takt_views_get(sim, picture->screen.canvas_width, picture->screen.canvas_height, &picture->views);
    if (picture->screen.scale == TAKT_CANVAS_PIXEL) snap_views(&picture->views);
    return tk_draw_record_canvas(sim, picture);
}

static takt_result draw(const takt_renderer *renderer, takt_sim *sim, takt_picture *picture) {
    TK_TRY(record_canvas(sim, picture));
    if (renderer->draw) TK_TRY(renderer->draw(renderer->data, sim, picture));
    if (!takt_sim_has_render_hook(sim, TAKT_HOOK_UI)) return TAKT_OK;
    TK_TRY(tk_draw_record_ui(sim, picture));
    return renderer->draw_ui ? renderer->draw_ui(renderer->data, sim, picture) : TAKT_OK;
}

takt_result takt_render(const takt_renderer *renderer, takt_sim *sim, const takt_screen *screen, float alpha,
                        takt_views *shown) {
    if (!takt_screen_letterbox(screen).width) return TAKT_OK;
    takt_renderer callbacks;
    tk_read_desc(&callbacks, sizeof callbacks, renderer);
    takt_picture picture = {.screen = *screen};
    TK_TRY(takt_sim_begin_frame(sim, alpha));
    takt_result result = draw(&callbacks, sim, &picture);
    takt_sim_end_frame(sim);
    if (shown) *shown = picture.views;
    return result;
}

takt_result takt_render_capture(const takt_renderer *renderer, takt_sim *sim, const takt_screen *screen,
                                uint8_t *pixels) {
    takt_renderer callbacks;
    tk_read_desc(&callbacks, sizeof callbacks, renderer);
    if (!callbacks.capture) return takt_error_set(TAKT_ERROR_STATE, "this renderer cannot take screenshots");
    if (screen->canvas_width <= 0 || screen->canvas_height <= 0)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "an empty canvas has no picture");
    takt_picture picture = {.screen = *screen};
    TK_TRY(takt_sim_begin_frame(sim, 1));
    takt_result result = record_canvas(sim, &picture);
    if (result == TAKT_OK) result = callbacks.capture(callbacks.data, sim, &picture, pixels);
    takt_sim_end_frame(sim);
    return result;
}
