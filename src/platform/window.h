// A window with a current GL context, and its events. Sizes and positions are in real pixels, also on a high-DPI
// display.
#pragma once

#include <takt/core.h>

typedef struct tk_window tk_window;

typedef enum tk_window_mode {
    TK_WINDOW_SHOWN,         // fails if there is no display
    TK_WINDOW_SHOWN_IF_ABLE, // offscreen if there is none
    TK_WINDOW_OFFSCREEN,
} tk_window_mode;

typedef struct tk_window_settings {
    const char *title;
    int32_t width, height; // in the display's points
    tk_window_mode mode;
    bool maximized, vsync;
} tk_window_settings;

typedef enum tk_window_event_kind {
    TK_EVENT_KEY,                    // `key` went up or `down`
    TK_EVENT_NAMED_KEY,              // so did the key whose `code` name on the web is `text`
    TK_EVENT_REPEAT,                 // `key` is still held
    TK_EVENT_TEXT,                   // `text` was typed
    TK_EVENT_BUTTON,                 // `button` went up or `down` at `position`
    TK_EVENT_POINTER,                // it moved to `position`
    TK_EVENT_APPEARED_UNDER_POINTER, // the pointer is at `position`, though nobody has moved it
    TK_EVENT_WHEEL,                  // by `position` notches
    TK_EVENT_FINGER,                 // the finger numbered `key` lifted or came `down` at `position`
    TK_EVENT_FINGER_MOVED,
    TK_EVENT_FOCUS_LOST,
    TK_EVENT_MINIMIZED,
    TK_EVENT_RESTORED,
    TK_EVENT_CLOSE,
} tk_window_event_kind;

typedef struct tk_window_event {
    tk_window_event_kind kind;
    bool down;
    int32_t key;        // its USB usage
    const char *button; // such as "MouseLeft"
    takt_vec2 position;
    char text[32];
} tk_window_event;

/// Asks for OpenGL 3.3 core, then OpenGL ES 3.0. NULL on failure.
tk_window *tk_window_open(const tk_window_settings *settings);

/// NULL is ignored.
void tk_window_close(tk_window *window);

/// Copies RGBA pixels, top row first.
void tk_window_set_icon(tk_window *window, const uint8_t *pixels, int32_t width, int32_t height);

/// Whether it is on a display.
bool tk_window_visible(const tk_window *window);

/// Either side may be zero.
void tk_window_size(tk_window *window, int32_t *width, int32_t *height);

/// Real pixels for each of the display's points.
float tk_window_density(tk_window *window);

/// The least nanoseconds from one frame to the next. It keeps a loop from spinning where presenting does not wait.
int64_t tk_window_frame_period(const tk_window *window);

/// Takes the next event, if there is one.
bool tk_window_poll(tk_window *window, tk_window_event *event);

/// Turns TK_EVENT_TEXT on or off.
void tk_window_set_typing(tk_window *window, bool typing);

/// Shows what was drawn.
void tk_window_present(tk_window *window);

/// Shows a message box, if there is a display, and waits until it is closed. It needs no window.
/// False if it cannot, as under X11 with no core fonts.
bool tk_window_alert(const char *title, const char *message);

/// The address of a function of the current GL context.
void *tk_window_gl_function(const char *name);
