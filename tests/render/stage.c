#include "stage.h"

#include <stdlib.h>

#include "platform/window.h"

enum {
    GL_UNSIGNED_BYTE = 0x1401,
    GL_RGBA = 0x1908,
};

static tk_window *window;

int open_window(void **state) {
    (void)state;
    window = tk_window_open(&(tk_window_settings){
        .title = "test", .width = STAGE_WINDOW, .height = STAGE_WINDOW, .mode = TK_WINDOW_OFFSCREEN});
    if (!window) fail_msg("%s", takt_error_message());
    return 0;
}

int close_window(void **state) {
    (void)state;
    tk_window_close(window);
    return 0;
}

static void start(stage *s, takt_content *content) {
    s->sim = takt_sim_create(
        TAKT_DESC(takt_sim_desc, .view_width = STAGE_CANVAS, .view_height = STAGE_CANVAS, .content = content));
    assert_non_null(s->sim);
    assert_ok(takt_gl_renderer_create(TAKT_DESC(takt_gl_desc, .get_function = takt_app_gl_function), &s->renderer));
}

static void stop(stage *s) {
    takt_content *content = takt_sim_content(s->sim);
    s->renderer.destroy(s->renderer.data);
    takt_sim_destroy(s->sim);
    takt_content_destroy(content);
}

int open_stage(void **state) {
    stage *s = *state = calloc(1, sizeof *s);
    if (!s) return 1;
    s->screen = (takt_screen){STAGE_CANVAS, STAGE_CANVAS, STAGE_CANVAS, STAGE_CANVAS};
    start(s, takt_content_create(NULL));
    return 0;
}

int close_stage(void **state) {
    stop(*state);
    free(*state);
    uint32_t (*get_error)(void);
    *(void **)&get_error = takt_app_gl_function("glGetError");
    return get_error() != 0;
}

void use_content(stage *s, takt_content *content) {
    stop(s);
    start(s, content);
}

takt_entity made(takt_entity entity) {
    if (!entity.id) fail_msg("%s", takt_error_message());
    return entity;
}

takt_sprite_entity made_sprite(takt_sprite_entity handle) {
    return (takt_sprite_entity){made(handle.entity)};
}

takt_shape_entity made_shape(takt_shape_entity handle) {
    return (takt_shape_entity){made(handle.entity)};
}

takt_text_entity made_text(takt_text_entity handle) {
    return (takt_text_entity){made(handle.entity)};
}

takt_camera_entity made_camera(takt_camera_entity handle) {
    return (takt_camera_entity){made(handle.entity)};
}

static uint8_t part_of(uint32_t pixel, int part) {
    return (uint8_t)(pixel >> (24 - 8 * part));
}

takt_color color_of(uint32_t pixel) {
    return (takt_color){(float)part_of(pixel, 0) / 255, (float)part_of(pixel, 1) / 255, (float)part_of(pixel, 2) / 255,
                        (float)part_of(pixel, 3) / 255};
}

takt_asset image_of(stage *s, const char *name, int32_t width, int32_t height, const uint32_t *pixels) {
    int32_t size = width * height * 4;
    for (int32_t i = 0; i < size; i++) s->pixels[i] = part_of(pixels[i / 4], i % 4);
    takt_asset image = takt_image_create(s->sim, name, width, height, s->pixels, (size_t)size);
    assert_true(image.id);
    return image;
}

takt_asset quarters(stage *s) {
    return image_of(s, "quarters", 2, 2, (uint32_t[]){RED, GREEN, BLUE, WHITE});
}

takt_asset dot(stage *s) {
    return image_of(s, "dot", 1, 1, (uint32_t[]){WHITE});
}

void tick(stage *s) {
    assert_ok(takt_sim_tick(s->sim, NULL));
}

void shoot(stage *s) {
    tick(s);
    s->width = s->screen.canvas_width;
    s->height = s->screen.canvas_height;
    assert_ok(takt_render_capture(&s->renderer, s->sim, &s->screen, s->pixels));
}

void present(stage *s, float alpha) {
    assert_ok(takt_render(&s->renderer, s->sim, &s->screen, alpha, &s->shown));
    read_window(s);
}

void read_window(stage *s) {
    void (*read_pixels)(int, int, int, int, unsigned, unsigned, void *);
    *(void **)&read_pixels = takt_app_gl_function("glReadPixels");
    s->width = s->screen.window_width;
    s->height = s->screen.window_height;
    for (int32_t y = 0; y < s->height; y++)
        read_pixels(0, s->height - 1 - y, s->width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &s->pixels[(size_t)y * s->width * 4]);
}

uint32_t pixel_at(const stage *s, int32_t x, int32_t y) {
    assert_true(x >= 0 && x < s->width && y >= 0 && y < s->height);
    const uint8_t *parts = &s->pixels[(size_t)(y * s->width + x) * 4];
    return (uint32_t)parts[0] << 24 | (uint32_t)parts[1] << 16 | (uint32_t)parts[2] << 8 | parts[3];
}

int32_t green_at(const stage *s, int32_t x, int32_t y) {
    return part_of(pixel_at(s, x, y), 1);
}

bool is_near(uint32_t a, uint32_t b) {
    for (int part = 0; part < 4; part++) {
        if (abs(part_of(a, part) - part_of(b, part)) > 1) return false;
    }
    return true;
}

ink ink_of(const stage *s) {
    ink found = {s->width, s->height};
    for (int32_t y = 0; y < s->height; y++) {
        for (int32_t x = 0; x < s->width; x++) {
            if (is_near(pixel_at(s, x, y), BLACK)) continue;
            if (x < found.left) found.left = x;
            if (y < found.top) found.top = y;
            if (x >= found.right) found.right = x + 1;
            found.bottom = y + 1;
            found.area += green_at(s, x, y) / 255.0;
        }
    }
    return found;
}

takt_render_stats stats_of(const stage *s) {
    return s->renderer.stats(s->renderer.data);
}
