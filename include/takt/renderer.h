/// From a simulation to a picture, for hosts and for those who replace the renderer. Games use draw.h.
#pragma once

#include "camera.h"
#include "draw.h"

TAKT_BEGIN_DECLS

/// How the canvas is fitted into the window.
typedef enum takt_canvas_scale {
    TAKT_CANVAS_SMOOTH, ///< As large as fits.
    TAKT_CANVAS_PIXEL,  ///< The largest whole multiple that fits, with nearest filtering.
} takt_canvas_scale;

/// Whose pixels the screen pass is drawn with. Its coordinates are the canvas's either way.
typedef enum takt_ui_resolution {
    TAKT_UI_CANVAS,
    TAKT_UI_WINDOW, ///< Sharp text over pixel art.
} takt_ui_resolution;

/// A window and the canvas in it.
typedef struct takt_screen {
    int32_t window_width;             ///< In real pixels, on a high-DPI display too. It may be 0.
    int32_t window_height;            ///< As the width.
    int32_t canvas_width;             ///< The host works out a canvas that follows the window.
    int32_t canvas_height;            ///< As the width.
    takt_canvas_scale scale;          ///< Default: smooth.
    takt_ui_resolution ui_resolution; ///< Default: the canvas's.
} takt_screen;

/// Where the canvas is shown, in window pixels from the top left. The rest of the window is black.
typedef struct takt_letterbox {
    int32_t x, y, width, height;
} takt_letterbox;

/// Which member of a takt_draw_command holds.
typedef enum takt_command_kind {
    TAKT_COMMAND_SPRITE,
    TAKT_COMMAND_SHAPE,
    TAKT_COMMAND_TEXT,
} takt_command_kind;

/// One call of immediate drawing.
typedef struct takt_draw_command {
    takt_command_kind kind;
    takt_affine transform;
    union {
        takt_sprite sprite;
        takt_shape shape;
        takt_text text;
    } as;
} takt_draw_command;

/// All that a renderer needs for a frame, beside the components. Its pointers last for the call that received it.
typedef struct takt_picture {
    takt_screen screen;                ///< The canvas is not empty.
    takt_views views;                  ///< For the world pass.
    takt_color background;             ///< Of the canvas.
    float alpha;                       ///< How far it is from the previous tick to the last.
    bool entities;                     ///< False where custom_render has replaced the default drawing.
    int32_t y_sorted_count;            ///< The length of `y_sorted`.
    int32_t command_count;             ///< The length of `commands`.
    const int32_t *y_sorted;           ///< The layers that are sorted by y.
    const takt_draw_command *commands; ///< In the order of the calls.
} takt_picture;

/// The work of one frame.
typedef struct takt_render_stats {
    int32_t draw_calls; ///< Those that show the canvas in the window included.
    int32_t instances;  ///< Sprites, glyphs and pieces of shapes that were not culled.
} takt_render_stats;

/// A renderer. Every callback is optional. It reads the simulation and never writes it; one that fails calls
/// takt_error_set.
typedef struct takt_renderer {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    void *data;           ///< Passed to the callbacks.
    /// Draws the canvas and shows it in the window, which is not empty. The host swaps the buffers.
    takt_result (*draw)(void *data, takt_sim *sim, const takt_picture *picture);
    /// After `draw` and the game's on_ui, if it has one: draws that hook's commands over the window, in its pixels.
    takt_result (*draw_ui)(void *data, takt_sim *sim, const takt_picture *picture);
    /// Draws the canvas alone into `pixels`: RGBA with straight alpha, top row first.
    takt_result (*capture)(void *data, takt_sim *sim, const takt_picture *picture, uint8_t *pixels);
    /// Fills the window, which may be empty, with the message of a game that has failed.
    takt_result (*draw_error)(void *data, const takt_screen *screen, const char *message);
    /// The work of the last frame or capture.
    takt_render_stats (*stats)(void *data);
    /// Frees `data`.
    void (*destroy)(void *data);
} takt_renderer;

/// Settings for takt_gl_renderer_create.
typedef struct takt_gl_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    /// Finds a GL function by its name, as SDL_GL_GetProcAddress does.
    void *(*get_function)(const char *name);
} takt_gl_desc;

/// Makes the default renderer, for OpenGL 3.3 core, GLES 3.0 or WebGL 2. The same context must be current now and in
/// each of its callbacks, `destroy` included; it needs no depth or stencil buffer. Destroy the renderer before the
/// content that it drew. Fails if the context is too old.
TAKT_API takt_result takt_gl_renderer_create(const takt_gl_desc *desc, takt_renderer *renderer);

/// Draws one frame, `alpha` of the way from the previous tick to the last: begins it, calls the game's drawing hooks
/// and the renderer, and ends it. `shown`, unless NULL, receives the views for takt_views_to_world. With an empty
/// window or canvas it does nothing. Fails if the game or the renderer does.
TAKT_API takt_result takt_render(const takt_renderer *renderer, takt_sim *sim, const takt_screen *screen, float alpha,
                                 takt_views *shown);

/// As takt_render, for the last tick's canvas alone, whatever the window's size. `pixels` has room for 4 bytes for each
/// of the canvas's, and receives RGBA with straight alpha, top row first.
TAKT_API takt_result takt_render_capture(const takt_renderer *renderer, takt_sim *sim, const takt_screen *screen,
                                         uint8_t *pixels);

/// Where the canvas is in the window. All zeros if either is empty.
TAKT_API takt_letterbox takt_screen_letterbox(const takt_screen *screen);

/// The point of the canvas under a point of the window, which lies outside the canvas over the bars. It is 0, 0 if
/// either is empty.
TAKT_API takt_vec2 takt_screen_to_canvas(const takt_screen *screen, takt_vec2 window_point);

TAKT_END_DECLS
