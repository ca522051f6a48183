// For a build without SDL, in which no window ever opens.
#include "platform/window.h"

tk_window *tk_window_open(const tk_window_settings *settings) {
    (void)settings;
    takt_error_set(TAKT_ERROR_SYSTEM, "this build of Takt cannot draw; use --headless, without --screenshot");
    return NULL;
}

void tk_window_close(tk_window *window) {
    (void)window;
}

bool tk_window_visible(const tk_window *window) {
    (void)window;
    return false;
}

void tk_window_size(tk_window *window, int32_t *width, int32_t *height) {
    (void)window;
    *width = *height = 0;
}

float tk_window_density(tk_window *window) {
    (void)window;
    return 1;
}

int64_t tk_window_frame_period(const tk_window *window) {
    (void)window;
    return 0;
}

bool tk_window_poll(tk_window *window, tk_window_event *event) {
    (void)window, (void)event;
    return false;
}

void tk_window_set_typing(tk_window *window, bool typing) {
    (void)window, (void)typing;
}

void tk_window_present(tk_window *window) {
    (void)window;
}

void tk_window_set_icon(tk_window *window, const uint8_t *pixels, int32_t width, int32_t height) {
    (void)window, (void)pixels, (void)width, (void)height;
}

bool tk_window_alert(const char *title, const char *message) {
    (void)title, (void)message;
    return false;
}

void *tk_window_gl_function(const char *name) {
    (void)name;
    return NULL;
}
