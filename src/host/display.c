#include "host/display.h"

#include <takt/math.h>

#include "base/error.h"
#include "host/settings.h"

void tk_display_init(tk_display *display, const takt_app_desc *settings) {
    display->settings = settings;
    display->screen = (takt_screen){
        .window_width = settings->window_width,
        .window_height = settings->window_height,
        .canvas_width = settings->canvas_width ? settings->canvas_width : settings->window_width,
        .canvas_height = settings->canvas_height ? settings->canvas_height : settings->window_height,
        .scale = settings->canvas_scale,
        .ui_resolution = settings->ui_resolution,
    };
}

void tk_display_close(tk_display *display) {
    if (display->renderer.destroy) display->renderer.destroy(display->renderer.data);
    tk_window_close(display->window);
    tk_array_free(NULL, &display->pixels);
}

static tk_window_mode window_mode(const takt_app_desc *settings) {
    if (settings->headless || settings->offscreen) return TK_WINDOW_OFFSCREEN;
    return settings->ticks || settings->screenshot ? TK_WINDOW_SHOWN_IF_ABLE : TK_WINDOW_SHOWN;
}

// A tool has other options than a game, and gives its own advice.
static takt_result explain_failure(const takt_app_desc *settings) {
    if (settings->files_only) return takt_error_code();
    return takt_error_set(takt_error_code(),
                          "%s\nWith --headless a game needs no display, and a driver only for --screenshot.",
                          takt_error_message());
}

takt_result tk_display_open(tk_display *display) {
    const takt_app_desc *settings = display->settings;
    if (display->window || (settings->headless && settings->renderer)) return TAKT_OK;
    display->window = tk_window_open(&(tk_window_settings){
        .title = settings->window_title,
        .width = settings->window_width,
        .height = settings->window_height,
        .mode = window_mode(settings),
        .maximized = settings->maximized,
        .vsync = !settings->no_vsync,
    });
    if (!display->window) return explain_failure(settings);
    if (settings->renderer) return TAKT_OK;
    takt_result result =
        takt_gl_renderer_create(TAKT_DESC(takt_gl_desc, .get_function = tk_window_gl_function), &display->renderer);
    if (result != TAKT_OK) {
        tk_window_close(display->window);
        display->window = NULL;
    }
    return result;
}

bool tk_display_visible(const tk_display *display) {
    return display->window && tk_window_visible(display->window);
}

// In the display's points, so that a game is laid out alike on a high-DPI display.
static void follow_window(tk_display *display) {
    takt_screen *screen = &display->screen;
    float density = tk_window_density(display->window);
    if (screen->scale == TAKT_CANVAS_PIXEL && density > 1) density = (float)(int32_t)density;
    int32_t width = (int32_t)((float)screen->window_width / density + 0.5F);
    int32_t height = (int32_t)((float)screen->window_height / density + 0.5F);
    if (width <= 0 || height <= 0) return;
    if (!display->settings->canvas_width) screen->canvas_width = width;
    if (!display->settings->canvas_height) screen->canvas_height = height;
}

bool tk_display_measure(tk_display *display) {
    takt_screen before = display->screen;
    tk_window_size(display->window, &display->screen.window_width, &display->screen.window_height);
    // The game can read the size, and these runs must repeat.
    if (!display->settings->ticks && !display->settings->replay) follow_window(display);
    return memcmp(&before, &display->screen, sizeof before) != 0;
}

void tk_display_fit_canvas(tk_display *display, takt_vec2 size) {
    display->screen.canvas_width = (int32_t)takt_clamp(size.x, 1, TK_MAX_SIDE);
    display->screen.canvas_height = (int32_t)takt_clamp(size.y, 1, TK_MAX_SIDE);
}

void tk_display_present(tk_display *display) {
    if (display->screen.window_width > 0 && display->screen.window_height > 0) tk_window_present(display->window);
}

takt_result tk_display_capture(tk_display *display, takt_sim *sim) {
    int64_t size = (int64_t)display->screen.canvas_width * display->screen.canvas_height * 4;
    if (!tk_array_reserve(NULL, &display->pixels, size)) return tk_out_of_memory();
    return takt_render_capture(&display->renderer, sim, &display->screen, display->pixels.items);
}

void *takt_app_gl_function(const char *name) {
    return tk_window_gl_function(name);
}
