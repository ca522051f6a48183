// What the drawing tests share: a new simulation for each test, and one real GL window for them all.
#pragma once

#include <takt/takt.h>

#include "support/test.h"

enum {
    STAGE_WINDOW = 256, // the side of the real window; a test's screen may use less of it
    STAGE_CANVAS = 64,
};

// Pixels are 0xRRGGBBAA.
#define BLACK 0x000000ffU
#define WHITE 0xffffffffU
#define RED 0xff0000ffU
#define GREEN 0x00ff00ffU
#define BLUE 0x0000ffffU

typedef struct stage {
    takt_sim *sim;
    takt_renderer renderer;
    takt_screen screen;    // at first a window and canvas of STAGE_CANVAS
    takt_views shown;      // by the last `present`
    int32_t width, height; // of the last picture
    uint8_t pixels[STAGE_WINDOW * STAGE_WINDOW * 4];
} stage;

/// The box around the pixels that are not black, and the sum of their green in whole pixels.
typedef struct ink {
    int32_t left, top, right, bottom; // right and bottom lie outside
    double area;
} ink;

#define DRAW_TEST(name) cmocka_unit_test_setup_teardown(name, open_stage, close_stage)

/// Starts a test, whose body gets the stage as `s`.
#define STAGED(name)                                                                                                   \
    static void name##_on(stage *s);                                                                                   \
    static void name(void **state) {                                                                                   \
        name##_on(*state);                                                                                             \
    }                                                                                                                  \
    static void name##_on(stage *s)

// These fail the test if the entity cannot be made.
#define SPRITE(s, ...) made_sprite(takt_sprite_create((s)->sim, TAKT_DESC(takt_sprite_desc, __VA_ARGS__)))
#define SHAPE(s, ...) made_shape(takt_shape_create((s)->sim, TAKT_DESC(takt_shape_desc, __VA_ARGS__)))
#define TEXT(s, ...) made_text(takt_text_create((s)->sim, TAKT_DESC(takt_text_desc, __VA_ARGS__)))
#define CAMERA(s, ...) made_camera(takt_camera_create((s)->sim, TAKT_DESC(takt_camera_desc, __VA_ARGS__)))
#define HOOKS(s, ...) assert_ok(takt_add_hooks((s)->sim, "test", TAKT_DESC(takt_hooks, __VA_ARGS__)))

/// Each part of the pixel is within 1 of the color's.
#define assert_pixel(s, x, y, color)                                                                                   \
    do {                                                                                                               \
        if (!is_near(pixel_at(s, x, y), color))                                                                        \
            fail_msg("the pixel at %d, %d is %08x, not %08x", (int)(x), (int)(y), pixel_at(s, x, y), color);           \
    } while (0)

#define assert_ink_box(s, left_, top_, right_, bottom_)                                                                \
    do {                                                                                                               \
        ink box_ = ink_of(s);                                                                                          \
        if (box_.left != (left_) || box_.top != (top_) || box_.right != (right_) || box_.bottom != (bottom_))          \
            fail_msg("the ink runs from %d, %d to %d, %d", box_.left, box_.top, box_.right, box_.bottom);              \
    } while (0)

#define assert_about(value, expected, tolerance)                                                                       \
    do {                                                                                                               \
        double value_ = (value), expected_ = (expected), tolerance_ = (tolerance);                                     \
        if (!(value_ >= expected_ - tolerance_ && value_ <= expected_ + tolerance_))                                   \
            fail_msg("%s is %g, not %g", #value, value_, expected_);                                                   \
    } while (0)

int open_window(void **state);
int close_window(void **state);
int open_stage(void **state);
int close_stage(void **state);

/// Replaces the simulation with one that has these files, and takes them over.
void use_content(stage *s, takt_content *content);

takt_entity made(takt_entity entity);
takt_sprite_entity made_sprite(takt_sprite_entity handle);
takt_shape_entity made_shape(takt_shape_entity handle);
takt_text_entity made_text(takt_text_entity handle);
takt_camera_entity made_camera(takt_camera_entity handle);
takt_color color_of(uint32_t pixel);
takt_asset image_of(stage *s, const char *name, int32_t width, int32_t height, const uint32_t *pixels);
/// 2 by 2: red and green, above blue and white.
takt_asset quarters(stage *s);
/// One white pixel.
takt_asset dot(stage *s);

void tick(stage *s);
/// Runs a tick, and takes a picture of the canvas.
void shoot(stage *s);
/// Draws a frame, and takes a picture of the window.
void present(stage *s, float alpha);
void read_window(stage *s);

uint32_t pixel_at(const stage *s, int32_t x, int32_t y);
int32_t green_at(const stage *s, int32_t x, int32_t y);
bool is_near(uint32_t a, uint32_t b);
ink ink_of(const stage *s);
takt_render_stats stats_of(const stage *s);
