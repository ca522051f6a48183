// The window and the renderer that draws in it. A headless application has a screen, but opens these only for a
// capture.
#pragma once

#include <takt/app.h>

#include "base/array.h"
#include "platform/window.h"

typedef struct tk_display {
    const takt_app_desc *settings;
    tk_window *window;
    takt_renderer renderer;
    takt_screen screen; // its canvas is never empty
    takt_views shown;   // none until a frame was drawn
    TK_ARRAY(uint8_t) pixels;
} tk_display;

void tk_display_init(tk_display *display, const takt_app_desc *settings);
void tk_display_close(tk_display *display);

/// Does nothing if it is open.
takt_result tk_display_open(tk_display *display);

/// Whether somebody can see it.
bool tk_display_visible(const tk_display *display);

/// Brings the screen up to date with the window's size, and tells whether that has changed.
bool tk_display_measure(tk_display *display);

/// Gives the canvas the size that it had in a recorded run.
void tk_display_fit_canvas(tk_display *display, takt_vec2 size);

/// Shows what was drawn, unless the window is empty.
void tk_display_present(tk_display *display);

/// Draws the canvas of an open display into `pixels`.
takt_result tk_display_capture(tk_display *display, takt_sim *sim);
