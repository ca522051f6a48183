#include "platform/window.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "platform/clock.h"
#include "platform/process.h"

struct tk_window {
    SDL_Window *handle;
    SDL_GLContext context;
    bool visible, vsync;
    int refresh_rate;
    bool pointer_moved;
    SDL_Point first_pointer; // on the desktop, when the window opened
};

#ifdef __SANITIZE_ADDRESS__
// GL and X libraries keep their tables in globals, which look like leaks once they are unloaded. Keeping them loaded
// lets the leak checker go on checking everything.
TAKT_API int dlclose(void *library);
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif

// A NULL driver is SDL's own choice, or the user's.
static bool start_video(const char *driver) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (driver) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, driver, SDL_HINT_OVERRIDE);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (driver) SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (started) SDL_StopTextInput(); // or an input method would take the keys
    return started;
}

static bool video_has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

static bool create_with_profile(tk_window *window, const tk_window_settings *settings, int profile, int minor) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
#ifdef __APPLE__ // whose core profile comes only this way
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
#endif
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // the scene is drawn into the canvas, which has its own buffers
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (settings->maximized && window->visible) flags |= SDL_WINDOW_MAXIMIZED;
    if (settings->mode == TK_WINDOW_OFFSCREEN) flags |= SDL_WINDOW_HIDDEN;
    window->handle = SDL_CreateWindow(settings->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, settings->width,
                                      settings->height, flags);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (window->context) return true;
    takt_error_set(TAKT_ERROR_SYSTEM,
                   "cannot draw: there is no driver for OpenGL 3.3 or OpenGL ES 3.0 (%s); install one (on Debian, "
                   "libgl1-mesa-dri and libegl1)",
                   SDL_GetError());
    if (window->handle) SDL_DestroyWindow(window->handle);
    return false;
}

static bool open_on_driver(tk_window *window, const tk_window_settings *settings, const char *driver) {
    if (!start_video(driver)) {
        takt_error_set(TAKT_ERROR_SYSTEM, "cannot open a window: %s", SDL_GetError());
        return false;
    }
    window->visible = settings->mode != TK_WINDOW_OFFSCREEN && video_has_display();
    if (window->visible) SDL_GetGlobalMouseState(&window->first_pointer.x, &window->first_pointer.y);
    if (!window->visible && settings->mode == TK_WINDOW_SHOWN && !tk_process_variable("SDL_VIDEODRIVER")) {
        takt_error_set(TAKT_ERROR_SYSTEM, "cannot open a window: there is no display");
    } else if (create_with_profile(window, settings, SDL_GL_CONTEXT_PROFILE_CORE, 3) ||
               create_with_profile(window, settings, SDL_GL_CONTEXT_PROFILE_ES, 0)) {
        return true;
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

static bool open_on_best_driver(tk_window *window, const tk_window_settings *settings) {
#ifdef _WIN32
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1"); // sizes in points and drawing in pixels, as on other systems
    return open_on_driver(window, settings, NULL);
#endif
    bool display = tk_process_variable("DISPLAY") || tk_process_variable("WAYLAND_DISPLAY");
    bool chosen = tk_process_variable("SDL_VIDEODRIVER");
    // Probing for displays that are not there is slow, and their libraries complain on standard error.
    if (settings->mode != TK_WINDOW_OFFSCREEN)
        return open_on_driver(window, settings, chosen || display ? NULL : "KMSDRM,offscreen");
    // Without EGL there is no offscreen driver, but a hidden window serves as well.
    return open_on_driver(window, settings, "offscreen") || (display && open_on_driver(window, settings, NULL));
}

static void read_refresh_rate(tk_window *window) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    window->refresh_rate = known && mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

tk_window *tk_window_open(const tk_window_settings *settings) {
    tk_window *window = calloc(1, sizeof *window);
    if (!window) {
        tk_out_of_memory();
        return NULL;
    }
    if (!open_on_best_driver(window, settings)) {
        free(window);
        return NULL;
    }
    takt_error_clear(); // of an attempt before the one that worked
    bool vsync = settings->vsync && window->visible;
    window->vsync = SDL_GL_SetSwapInterval(vsync) == 0 && vsync;
    read_refresh_rate(window);
    return window;
}

void tk_window_close(tk_window *window) {
    if (!window) return;
    SDL_GL_DeleteContext(window->context);
    SDL_DestroyWindow(window->handle);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (!SDL_WasInit(SDL_INIT_EVERYTHING)) SDL_Quit();
    free(window);
}

void tk_window_set_icon(tk_window *window, const uint8_t *pixels, int32_t width, int32_t height) {
    SDL_Surface *icon =
        SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, width, height, 32, width * 4, SDL_PIXELFORMAT_RGBA32);
    if (icon) SDL_SetWindowIcon(window->handle, icon);
    SDL_FreeSurface(icon);
}

bool tk_window_alert(const char *title, const char *message) {
    return SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, message, NULL) == 0;
}

bool tk_window_visible(const tk_window *window) {
    return window->visible;
}

void tk_window_size(tk_window *window, int32_t *width, int32_t *height) {
    SDL_GL_GetDrawableSize(window->handle, width, height);
}

float tk_window_density(tk_window *window) {
    int pixels, points;
    SDL_GL_GetDrawableSize(window->handle, &pixels, NULL);
    SDL_GetWindowSize(window->handle, &points, NULL);
    return pixels > 0 && points > 0 ? (float)pixels / (float)points : 1;
}

int64_t tk_window_frame_period(const tk_window *window) {
    // With vsync the limit is a little above the display's rate, so that it never makes a frame miss its turn.
    return TK_SECOND / (window->refresh_rate + (window->vsync ? 2 : 0));
}

static takt_vec2 to_pixels(tk_window *window, int x, int y) {
    float density = tk_window_density(window);
    return (takt_vec2){(float)x * density, (float)y * density};
}

static bool translate_motion(tk_window *window, const SDL_MouseMotionEvent *motion, tk_window_event *event) {
    if (!window->pointer_moved) {
        SDL_Point now;
        SDL_GetGlobalMouseState(&now.x, &now.y);
        window->pointer_moved = now.x != window->first_pointer.x || now.y != window->first_pointer.y;
    }
    event->kind = window->pointer_moved ? TK_EVENT_POINTER : TK_EVENT_APPEARED_UNDER_POINTER;
    event->position = to_pixels(window, motion->x, motion->y);
    return true;
}

static bool translate_button(tk_window *window, const SDL_MouseButtonEvent *button, tk_window_event *event) {
    static const char *const names[] = {
        [SDL_BUTTON_LEFT] = "MouseLeft", [SDL_BUTTON_MIDDLE] = "MouseMiddle", [SDL_BUTTON_RIGHT] = "MouseRight",
        [SDL_BUTTON_X1] = "MouseBack",   [SDL_BUTTON_X2] = "MouseForward",
    };
    event->kind = TK_EVENT_BUTTON;
    event->down = button->state == SDL_PRESSED;
    event->button = button->button < TK_COUNT(names) ? names[button->button] : NULL;
    event->position = to_pixels(window, button->x, button->y);
    return event->button;
}

static bool translate_window_change(tk_window *window, const SDL_WindowEvent *change, tk_window_event *event) {
    switch (change->event) {
    case SDL_WINDOWEVENT_FOCUS_LOST: event->kind = TK_EVENT_FOCUS_LOST; return true;
    case SDL_WINDOWEVENT_HIDDEN:
    case SDL_WINDOWEVENT_MINIMIZED: event->kind = TK_EVENT_MINIMIZED; return window->visible;
    case SDL_WINDOWEVENT_SHOWN:
    case SDL_WINDOWEVENT_MAXIMIZED:
    case SDL_WINDOWEVENT_RESTORED: event->kind = TK_EVENT_RESTORED; return window->visible;
    case SDL_WINDOWEVENT_DISPLAY_CHANGED: read_refresh_rate(window); return false;
    default: return false;
    }
}

// SDL lets go of every key just before it says that focus is lost. Those are no releases of the player's.
static bool focus_loss_follows(void) {
    SDL_Event next[SDL_NUM_SCANCODES / 8];
    int count = SDL_PeepEvents(next, TK_COUNT(next), SDL_PEEKEVENT, SDL_WINDOWEVENT, SDL_KEYUP);
    int i = 0;
    while (i < count && next[i].type == SDL_KEYUP) i++;
    return i < count && next[i].type == SDL_WINDOWEVENT && next[i].window.event == SDL_WINDOWEVENT_FOCUS_LOST;
}

static bool translate(tk_window *window, const SDL_Event *from, tk_window_event *event) {
    *event = (tk_window_event){0};
    switch (from->type) {
    case SDL_QUIT: event->kind = TK_EVENT_CLOSE; return true;
    case SDL_WINDOWEVENT: return translate_window_change(window, &from->window, event);
    case SDL_MOUSEMOTION: return translate_motion(window, &from->motion, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return translate_button(window, &from->button, event);
    case SDL_MOUSEWHEEL:
        event->kind = TK_EVENT_WHEEL;
        event->position = (takt_vec2){from->wheel.preciseX, from->wheel.preciseY};
        return true;
    case SDL_TEXTINPUT:
        event->kind = TK_EVENT_TEXT;
        SDL_strlcpy(event->text, from->text.text, sizeof event->text);
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        event->kind = from->key.repeat ? TK_EVENT_REPEAT : TK_EVENT_KEY;
        event->down = from->type == SDL_KEYDOWN;
        event->key = (int32_t)from->key.keysym.scancode;
        if (from->key.keysym.scancode > SDL_SCANCODE_RGUI) return false; // SDL's own numbers, and no USB usages
        return event->down || !focus_loss_follows();
    default: return false;
    }
}

bool tk_window_poll(tk_window *window, tk_window_event *event) {
    for (SDL_Event from; SDL_PollEvent(&from);)
        if (translate(window, &from, event)) return true;
    return false;
}

void tk_window_set_typing(tk_window *window, bool typing) {
    if (!window->visible) return;
    if (typing)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
}

void tk_window_present(tk_window *window) {
    SDL_GL_SwapWindow(window->handle);
}

void *tk_window_gl_function(const char *name) {
    return SDL_GL_GetProcAddress(name);
}
