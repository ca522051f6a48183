// The default renderer: paints each pass into a queue, and draws the queues on the canvas or the window.

#include <stdlib.h>

#include "modules/assets/assets.h"
#include "render/batcher.h"
#include "render/error_screen.h"

typedef struct gl_renderer {
    tk_painter painter;
    tk_batcher batcher;
    tk_queue world, screen;
    bool has_drawn_canvas;       // since the last draw_ui, which a tool calls alone to draw over another renderer
    takt_content *error_content; // holds the built-in font, which must not depend on a game that has failed
} gl_renderer;

static const takt_color black = {0, 0, 0, 1};

static tk_rect window_area(const takt_screen *screen) {
    return (tk_rect){0, 0, screen->window_width, screen->window_height};
}

static tk_rect canvas_area(const takt_screen *screen) {
    return (tk_rect){0, 0, screen->canvas_width, screen->canvas_height};
}

/// From canvas pixels to those of the area that shows the canvas.
static takt_affine canvas_to(const takt_screen *screen, tk_rect area) {
    return (takt_affine){{(float)area.width / (float)screen->canvas_width, 0},
                         {0, (float)area.height / (float)screen->canvas_height},
                         {(float)area.x, (float)area.y}};
}

static takt_color background_of(const takt_picture *picture, bool is_opaque) {
    takt_color color = picture->background;
    float alpha = tk_saturate(color.a);
    return (takt_color){tk_saturate(color.r) * alpha, tk_saturate(color.g) * alpha, tk_saturate(color.b) * alpha,
                        is_opaque ? 1 : alpha};
}

static void begin_frame(gl_renderer *renderer, takt_sim *sim, const takt_picture *picture) {
    renderer->batcher.stats = (takt_render_stats){0};
    tk_painter_begin(&renderer->painter, tk_assets_content(sim), picture->screen.scale == TAKT_CANVAS_PIXEL);
}

/// The zoom of an upright view, if it is whole; otherwise 0.
static float grid_of(const takt_view *view) {
    takt_vec2 right = view->world_to_canvas.x;
    return right.y == 0 && right.x >= 1 && right.x == (float)(int32_t)right.x ? right.x : 0;
}

/// Draws the world in `area`, which has the canvas's size. The first view's walk also fills the screen's queue, for
/// `screen_area` of whichever surface it is drawn on later.
static takt_result draw_world(gl_renderer *renderer, takt_sim *sim, const takt_picture *picture, tk_rect area,
                              tk_rect screen_area, takt_color background) {
    tk_queue_begin(&renderer->screen, canvas_to(&picture->screen, screen_area), screen_area);
    for (int32_t i = 0; i < picture->views.count; i++) {
        const takt_view *view = &picture->views.items[i];
        tk_rect viewport = {area.x + (int32_t)view->position.x, area.y + (int32_t)view->position.y,
                            (int32_t)view->size.x, (int32_t)view->size.y};
        tk_queue_begin(&renderer->world, takt_affine_mul(canvas_to(&picture->screen, area), view->world_to_canvas),
                       viewport);
        // Under a camera that glides, snapped text would shake against the world.
        renderer->world.snaps_text = !view->camera.id || picture->screen.scale == TAKT_CANVAS_PIXEL;
        if (view->camera.id && picture->screen.scale == TAKT_CANVAS_PIXEL) renderer->world.sprite_grid = grid_of(view);
        TK_TRY(tk_paint_picture(&renderer->painter, sim, picture, &renderer->world, i ? NULL : &renderer->screen));
        tk_batcher_clear(&renderer->batcher, i ? viewport : area, background);
        TK_TRY(tk_batcher_draw(&renderer->batcher, &renderer->world, viewport));
    }
    return TAKT_OK;
}

static void begin_window(gl_renderer *renderer, const takt_screen *screen, tk_rect box) {
    tk_batcher_begin_window(&renderer->batcher, screen->window_width, screen->window_height);
    if (box.width < screen->window_width || box.height < screen->window_height)
        tk_batcher_clear(&renderer->batcher, window_area(screen), black);
}

static takt_result show_canvas(gl_renderer *renderer, const takt_screen *screen, tk_rect box) {
    tk_sampler sampler = screen->scale == TAKT_CANVAS_PIXEL ? TK_SAMPLER_NEAREST : TK_SAMPLER_SMOOTH;
    if (box.width < screen->canvas_width)
        sampler = box.width * 2 < screen->canvas_width ? TK_SAMPLER_MIPMAPPED : TK_SAMPLER_SMOOTH;
    const tk_instance canvas = {
        .x = {(float)box.width, 0},
        .y = {0, (float)box.height},
        .origin = {(float)box.x, (float)box.y},
        .params = {0, 0, (uint16_t)screen->canvas_width, (uint16_t)screen->canvas_height},
        .color = {255, 255, 255, 255},
        .style = tk_style(TK_FIGURE_IMAGE, sampler, TAKT_BLEND_NORMAL) | TK_BLEND_REPLACE << TK_STYLE_BLEND_SHIFT,
        .texture = TK_TEXTURE_CANVAS,
    };
    tk_queue_begin(&renderer->world, takt_affine_identity(), box);
    tk_queue_push(&renderer->world, (tk_rank){0}, &canvas);
    renderer->batcher.stats.instances--; // it is not the game's
    return tk_batcher_draw(&renderer->batcher, &renderer->world, box);
}

static takt_result draw(void *data, takt_sim *sim, const takt_picture *picture) {
    gl_renderer *renderer = data;
    const takt_screen *screen = &picture->screen;
    takt_letterbox letterbox = takt_screen_letterbox(screen);
    tk_rect box = {letterbox.x, letterbox.y, letterbox.width, letterbox.height}, canvas = canvas_area(screen);
    takt_color background = background_of(picture, true);
    renderer->has_drawn_canvas = true;
    begin_frame(renderer, sim, picture);

    // A canvas that is shown at its own size needs no texture.
    if (box.width == canvas.width && box.height == canvas.height) {
        begin_window(renderer, screen, box);
        TK_TRY(draw_world(renderer, sim, picture, box, box, background));
        return tk_batcher_draw(&renderer->batcher, &renderer->screen, box);
    }

    bool is_ui_on_window = screen->ui_resolution == TAKT_UI_WINDOW;
    TK_TRY(tk_batcher_begin_canvas(&renderer->batcher, canvas.width, canvas.height));
    TK_TRY(draw_world(renderer, sim, picture, canvas, is_ui_on_window ? box : canvas, background));
    if (!is_ui_on_window) TK_TRY(tk_batcher_draw(&renderer->batcher, &renderer->screen, canvas));
    begin_window(renderer, screen, box);
    TK_TRY(show_canvas(renderer, screen, box));
    return is_ui_on_window ? tk_batcher_draw(&renderer->batcher, &renderer->screen, box) : TAKT_OK;
}

static takt_result draw_ui(void *data, takt_sim *sim, const takt_picture *picture) {
    gl_renderer *renderer = data;
    tk_rect window = window_area(&picture->screen);
    if (!renderer->has_drawn_canvas) begin_frame(renderer, sim, picture);
    renderer->has_drawn_canvas = false;
    tk_batcher_begin_window(&renderer->batcher, window.width, window.height);
    tk_queue_begin(&renderer->screen, takt_affine_identity(), window);
    TK_TRY(tk_paint_picture(&renderer->painter, sim, picture, &renderer->screen, &renderer->screen));
    return tk_batcher_draw(&renderer->batcher, &renderer->screen, window);
}

/// Light that was added to a transparent background has no alpha, so it gets enough to be seen.
static void unpremultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        for (int part = 0; part < 3; part++) pixel[3] = pixel[part] > pixel[3] ? pixel[part] : pixel[3];
        if (pixel[3] == 0 || pixel[3] == 255) continue;
        for (int part = 0; part < 3; part++) pixel[part] = (uint8_t)((pixel[part] * 255 + pixel[3] / 2) / pixel[3]);
    }
}

static takt_result capture(void *data, takt_sim *sim, const takt_picture *picture, uint8_t *pixels) {
    gl_renderer *renderer = data;
    tk_rect canvas = canvas_area(&picture->screen);
    begin_frame(renderer, sim, picture);
    TK_TRY(tk_batcher_begin_canvas(&renderer->batcher, canvas.width, canvas.height));
    TK_TRY(draw_world(renderer, sim, picture, canvas, canvas, background_of(picture, false)));
    TK_TRY(tk_batcher_draw(&renderer->batcher, &renderer->screen, canvas));
    tk_gpu_read(renderer->painter.textures.gpu, canvas.width, canvas.height, pixels);
    // Some systems swap only while the window is the target.
    tk_batcher_begin_window(&renderer->batcher, 0, 0);
    unpremultiply(pixels, (size_t)canvas.width * (size_t)canvas.height);
    return TAKT_OK;
}

static takt_result draw_error(void *data, const takt_screen *screen, const char *message) {
    gl_renderer *renderer = data;
    tk_rect window = window_area(screen);
    if (window.width <= 0 || window.height <= 0) return TAKT_OK;
    if (!renderer->error_content) renderer->error_content = takt_content_create(NULL);
    if (!renderer->error_content) return takt_error_code();
    tk_painter_begin(&renderer->painter, renderer->error_content, false);
    tk_batcher_begin_window(&renderer->batcher, window.width, window.height);
    tk_queue_begin(&renderer->screen, takt_affine_identity(), window);
    tk_paint_error(&renderer->painter, &renderer->screen, (takt_vec2){(float)window.width, (float)window.height},
                   message ? message : "");
    TK_TRY(renderer->painter.failure);
    return tk_batcher_draw(&renderer->batcher, &renderer->screen, window);
}

static takt_render_stats stats(void *data) {
    const gl_renderer *renderer = data;
    return renderer->batcher.stats;
}

static void destroy(void *data) {
    gl_renderer *renderer = data;
    tk_queue_free(&renderer->world);
    tk_queue_free(&renderer->screen);
    tk_batcher_free(&renderer->batcher);
    tk_painter_free(&renderer->painter);
    tk_gpu_destroy(renderer->painter.textures.gpu);
    takt_content_destroy(renderer->error_content);
    free(renderer);
}

takt_result takt_gl_renderer_create(const takt_gl_desc *desc, takt_renderer *renderer) {
    takt_gl_desc given;
    tk_read_desc(&given, sizeof given, desc);
    if (!given.get_function) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_gl_desc needs a get_function");
    tk_gpu *gpu = tk_gpu_create(given.get_function, &tk_instance_layout);
    if (!gpu) return takt_error_code();
    gl_renderer *data = calloc(1, sizeof *data);
    if (!data) {
        tk_gpu_destroy(gpu);
        return tk_out_of_memory();
    }
    data->painter.textures.gpu = gpu;
    data->batcher.textures = &data->painter.textures;
    *renderer = *TAKT_DESC(takt_renderer, .data = data, .draw = draw, .draw_ui = draw_ui, .capture = capture,
                           .draw_error = draw_error, .stats = stats, .destroy = destroy);
    return TAKT_OK;
}
