// The window as the page's canvas, with WebGL 2.
#include "platform/window.h"

#include <emscripten/html5_webgl.h>
#include <stdlib.h>

#include "base/error.h"
#include "platform/clock.h"
#include "platform/web/browser.h"

struct tk_window {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    bool visible;
};

tk_window *tk_window_open(const tk_window_settings *settings) {
    tk_window *window = calloc(1, sizeof *window);
    if (!window) {
        tk_out_of_memory();
        return NULL;
    }
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = attributes.enableExtensionsByDefault = false;
    window->context = emscripten_webgl_create_context("#canvas", &attributes);
    window->visible = settings->mode != TK_WINDOW_OFFSCREEN;
    if (window->context > 0 && emscripten_webgl_make_context_current(window->context) == EMSCRIPTEN_RESULT_SUCCESS)
        return window;
    free(window);
    takt_error_set(TAKT_ERROR_SYSTEM, "cannot draw: the browser offers no WebGL 2");
    return NULL;
}

void tk_window_close(tk_window *window) {
    if (window) emscripten_webgl_destroy_context(window->context);
    free(window);
}

bool tk_window_visible(const tk_window *window) {
    return window->visible;
}

void tk_window_size(tk_window *window, int32_t *width, int32_t *height) {
    (void)window;
    float numbers[3];
    tk_browser_measure(numbers);
    *width = (int32_t)numbers[0];
    *height = (int32_t)numbers[1];
}

float tk_window_density(tk_window *window) {
    (void)window;
    float numbers[3];
    tk_browser_measure(numbers);
    return numbers[2];
}

int64_t tk_window_frame_period(const tk_window *window) {
    (void)window;
    return TK_SECOND / 60;
}

bool tk_window_poll(tk_window *window, tk_window_event *event) {
    static const char *const buttons[] = {"MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"};
    static const tk_window_event_kind kinds[] = {
        [TK_BROWSER_KEY] = TK_EVENT_NAMED_KEY,   [TK_BROWSER_BUTTON] = TK_EVENT_BUTTON,
        [TK_BROWSER_POINTER] = TK_EVENT_POINTER, [TK_BROWSER_WHEEL] = TK_EVENT_WHEEL,
        [TK_BROWSER_FINGER] = TK_EVENT_FINGER,   [TK_BROWSER_FINGER_MOVED] = TK_EVENT_FINGER_MOVED,
        [TK_BROWSER_BLUR] = TK_EVENT_FOCUS_LOST, [TK_BROWSER_HIDDEN] = TK_EVENT_MINIMIZED,
        [TK_BROWSER_SHOWN] = TK_EVENT_RESTORED,
    };
    (void)window;
    *event = (tk_window_event){0};
    float numbers[4];
    tk_browser_event_kind kind = tk_browser_poll(numbers, event->text, sizeof event->text);
    if (kind == TK_BROWSER_NO_EVENT) return false;
    event->kind = kinds[kind];
    event->position = (takt_vec2){numbers[0], numbers[1]};
    event->down = numbers[2] != 0;
    event->key = (int32_t)numbers[3];
    if (kind == TK_BROWSER_BUTTON && event->key < TK_COUNT(buttons)) event->button = buttons[event->key];
    return true;
}

// Only the tools of `takt run` take text.
void tk_window_set_typing(tk_window *window, bool typing) {
    (void)window, (void)typing;
}

// The page names its own.
void tk_window_set_icon(tk_window *window, const uint8_t *pixels, int32_t width, int32_t height) {
    (void)window, (void)pixels, (void)width, (void)height;
}

// The browser shows the canvas once the frame returns.
void tk_window_present(tk_window *window) {
    (void)window;
}

void *tk_window_gl_function(const char *name) {
    return emscripten_webgl_get_proc_address(name);
}
