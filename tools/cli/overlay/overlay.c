#include "overlay.h"

#include <stdio.h>
#include <stdlib.h>
#include <takt/takt.h>

#include "base/error.h"
#include "console.h"
#include "panels.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "transport.h"
#include "work_folder.h"

#define BAR_LINGERS (3 * TK_SECOND) // over a replay that plays, after the last input

enum {
    MAX_NOTICE = 1200, // bytes
    MAX_PANELS = 3,
};

struct tk_overlay {
    takt_app *app;
    takt_sim *sim;
    takt_content *content;
    takt_renderer renderer;
    bool is_broken; // it could not be drawn, and has said so

    bool is_shown, is_typing;
    bool shift, control;
    int64_t last_input;
    tk_paint paint;
    tk_box panels[MAX_PANELS]; // as last drawn; clicks on them are not the game's
    tk_transport bar;
    tk_console console;
    tk_profile profile;
    const char *trace_path; // from the command line
};

static bool is_replay(const tk_overlay *overlay) {
    return takt_app_settings(overlay->app)->replay;
}

static bool has_bar(const tk_overlay *overlay) {
    return overlay->is_shown || (is_replay(overlay) && takt_app_settings(overlay->app)->snapshot_interval);
}

static bool stands_still(const tk_overlay *overlay) {
    return takt_app_paused(overlay->app) || takt_sim_failure(takt_app_sim(overlay->app));
}

static void refresh_profiler(tk_overlay *overlay) {
    tk_profile_switch(&overlay->profile, overlay->is_shown || overlay->profile.trace.is_on);
}

static void set_typing(tk_overlay *overlay, bool typing) {
    if (typing == overlay->is_typing) return;
    overlay->is_typing = typing;
    takt_app_set_typing(overlay->app, typing);
}

static void set_shown(tk_overlay *overlay, bool shown) {
    overlay->is_shown = shown;
    refresh_profiler(overlay);
    if (shown) return;
    set_typing(overlay, false);
    if (!is_replay(overlay)) tk_transport_release(&overlay->bar);
}

static takt_result default_trace_path(const tk_overlay *overlay, tk_os_path *path) {
    const char *game = takt_app_settings(overlay->app)->game_dir;
    tk_os_path folder;
    TK_TRY(tk_game_work_folder(game ? game : ".", &folder));
    return tk_os_path_join(path, folder.text, "trace.json");
}

takt_result tk_overlay_finish(tk_overlay *overlay) {
    tk_trace *trace = &overlay->profile.trace;
    if (!trace->is_on) return TAKT_OK;
    tk_os_path usual;
    const char *path = overlay->trace_path ? overlay->trace_path : usual.text;
    if (!overlay->trace_path) TK_TRY(default_trace_path(overlay, &usual));
    overlay->trace_path = NULL;
    TK_TRY(tk_trace_finish(trace, path));
    char news[TK_OS_PATH_SIZE + 32];
    snprintf(news, sizeof news, "The trace is in %s", path);
    takt_app_set_notice(overlay->app, TAKT_NOTICE_NEWS, news);
    if (path == usual.text) fprintf(stderr, "%s\n", news);
    if (trace->is_full) fprintf(stderr, "%s: the trace ends early, at its limit of %d MB\n", path, TK_MAX_TRACE_MB);
    return TAKT_OK;
}

static void toggle_trace(tk_overlay *overlay) {
    if (!overlay->profile.trace.is_on) {
        tk_trace_start(&overlay->profile.trace);
        takt_app_set_notice(overlay->app, TAKT_NOTICE_NEWS, "Tracing until F4 is pressed again");
    } else if (tk_overlay_finish(overlay) != TAKT_OK) {
        takt_app_set_notice(overlay->app, TAKT_NOTICE_NEWS, takt_error_message());
        fprintf(stderr, "%s\n", takt_error_message());
    }
    refresh_profiler(overlay);
}

static bool press_command(tk_overlay *overlay, const char *key) {
    if (!has_bar(overlay) && strcmp(key, "F1") != 0) return false;
    if (!strcmp(key, "F1"))
        set_shown(overlay, !overlay->is_shown);
    else if (!strcmp(key, "F2"))
        tk_transport_toggle(&overlay->bar);
    else if (!strcmp(key, "F3") || (overlay->is_typing && !strcmp(key, "Escape")))
        set_typing(overlay, !overlay->is_typing);
    else if (!strcmp(key, "F4"))
        toggle_trace(overlay);
    else if (!strcmp(key, "Escape") && is_replay(overlay) && !takt_sim_failure(takt_app_sim(overlay->app)))
        takt_app_stop(overlay->app);
    else
        return false;
    return true;
}

static bool covers(const tk_overlay *overlay, takt_vec2 point) {
    for (int32_t i = 0; i < MAX_PANELS; i++)
        if (tk_box_holds(overlay->panels[i], point)) return true;
    return tk_box_holds(overlay->bar.box, point);
}

static bool press(tk_overlay *overlay, const char *key, bool repeats) {
    if (!repeats && press_command(overlay, key)) return true;
    if (!has_bar(overlay)) return false;
    if (!strcmp(key, "MouseLeft") && tk_transport_click(&overlay->bar, overlay->paint.pointer)) return true;
    if (!strncmp(key, "Mouse", 5)) return covers(overlay, overlay->paint.pointer);
    if (overlay->is_typing) {
        tk_console_key(&overlay->console, key, overlay->control);
        return key[0] != 'F'; // function keys type nothing, and other tools have some
    }
    // While a game runs, these keys are its own.
    if (!is_replay(overlay) && !stands_still(overlay)) return false;
    return (repeats && !strcmp(key, "Space")) || tk_transport_key(&overlay->bar, key, overlay->shift);
}

// The overlay shrinks with a small window, as far as its text can be read.
static void lay_out(tk_overlay *overlay, float width, float height) {
    float density = takt_app_density(overlay->app);
    tk_paint *paint = &overlay->paint;
    paint->scale = takt_clamp(takt_min(width / 760, height / 400), density * 0.7F, density);
    paint->size = (takt_vec2){width / paint->scale, height / paint->scale};
    overlay->bar.box =
        (tk_box){TK_GAP, paint->size.y - TK_GAP - TK_TRANSPORT_HEIGHT, paint->size.x - TK_GAP * 2, TK_TRANSPORT_HEIGHT};
}

static bool on_key(tk_overlay *overlay, const takt_tool_input *input) {
    const char *key = takt_key_name(input->key);
    bool is_down = input->kind != TAKT_TOOL_RELEASE;
    if (!key) return false;
    if (!strncmp(key, "Shift", 5)) overlay->shift = is_down;
    if (!strncmp(key, "Control", 7)) overlay->control = is_down;
    if (!is_down && !strcmp(key, "MouseLeft")) overlay->bar.is_dragging = false;
    return is_down && press(overlay, key, input->kind == TAKT_TOOL_REPEAT);
}

static bool on_input(takt_app *app, void *data, const takt_tool_input *input) {
    (void)app;
    tk_overlay *overlay = data;
    const char *key = takt_key_name(input->key);
    if (is_replay(overlay)) overlay->last_input = tk_clock_now();
    if (input->kind == TAKT_TOOL_POINTER || (key && !strncmp(key, "Mouse", 5)))
        overlay->paint.pointer =
            (takt_vec2){input->position.x / overlay->paint.scale, input->position.y / overlay->paint.scale};
    switch (input->kind) {
    case TAKT_TOOL_TEXT:
        if (overlay->is_typing && input->text) tk_console_type(&overlay->console, input->text);
        return overlay->is_typing;
    case TAKT_TOOL_POINTER: tk_transport_drag(&overlay->bar, overlay->paint.pointer); return false;
    case TAKT_TOOL_WHEEL:
        if (!has_bar(overlay) || !covers(overlay, overlay->paint.pointer)) return false;
        tk_console_scroll(&overlay->console, (int32_t)takt_clamp(input->position.y * 3, -100, 100));
        return true;
    case TAKT_TOOL_RESET: overlay->shift = overlay->control = overlay->bar.is_dragging = false; return false;
    default: return on_key(overlay, input);
    }
}

static void on_frame(takt_app *app, void *data) {
    (void)app;
    tk_transport_update(&((tk_overlay *)data)->bar);
}

// Centered. Gives where the next can start.
static float draw_notice(const tk_paint *paint, float y, takt_color color, const char *notice) {
    if (!notice) return y;
    char text[MAX_NOTICE];
    snprintf(text, sizeof text, "%s", notice);
    float wrap = takt_clamp(paint->size.x - 70, 40, 600);
    takt_vec2 size = tk_measure(paint, text, wrap);
    tk_box box = {(paint->size.x - size.x - 42) / 2, y, size.x + 42, size.y + 18};
    tk_fill_panel(paint, box);
    tk_fill(paint, (tk_box){box.x + TK_PADDING, y + 13, 8, 8}, 4, color);
    tk_write_block(paint, (tk_box){box.x + 28, y + 9, wrap}, TK_INK, text);
    return y + box.height + TK_GAP;
}

static bool bar_is_in_sight(const tk_overlay *overlay) {
    if (!has_bar(overlay)) return false;
    return overlay->is_shown || overlay->is_typing || stands_still(overlay) ||
           takt_app_timeline(overlay->app).diverged >= 0 || tk_box_holds(overlay->bar.box, overlay->paint.pointer) ||
           tk_clock_now() - overlay->last_input < BAR_LINGERS;
}

static void draw_panels(tk_overlay *overlay) {
    const tk_paint *paint = &overlay->paint;
    tk_box room = {TK_GAP, TK_GAP, paint->size.x - TK_GAP * 2, overlay->bar.box.y - TK_GAP * 2};
    // A failure's message is at the top, and matters more than the figures.
    bool has_figures = overlay->is_shown && !takt_sim_failure(takt_app_sim(overlay->app));
    float between = room.width - TK_TIMES_WIDTH - TK_COUNTS_WIDTH - TK_GAP * 2;
    if (has_figures) {
        overlay->panels[0] =
            tk_draw_times(paint, (tk_box){room.x, room.y, TK_TIMES_WIDTH, room.height}, &overlay->profile);
        tk_box right = {room.x + room.width - TK_COUNTS_WIDTH, room.y, TK_COUNTS_WIDTH, room.height};
        if (between > -TK_GAP) overlay->panels[1] = tk_draw_counts(paint, right, overlay->app);
    }
    if (!overlay->is_typing) return;
    room = (tk_box){room.x, room.y + room.height * 0.35F, room.width, room.height * 0.65F};
    if (has_figures && between > 400) room = (tk_box){room.x + TK_TIMES_WIDTH + TK_GAP, room.y, between, room.height};
    overlay->panels[2] = tk_console_draw(&overlay->console, paint, room);
}

static void on_ui(takt_sim *sim, takt_frame frame) {
    (void)frame;
    tk_overlay *overlay = takt_extension_data(sim, "overlay");
    const tk_paint *paint = &overlay->paint;
    if (bar_is_in_sight(overlay)) tk_transport_draw(&overlay->bar, paint, overlay->is_typing);
    draw_panels(overlay);
    float y = takt_sim_failure(takt_app_sim(overlay->app)) ? paint->size.y * 0.45F : TK_GAP;
    y = draw_notice(paint, y, TK_RED, takt_app_notice(overlay->app, TAKT_NOTICE_ERROR));
    const char *news = takt_app_notice(overlay->app, TAKT_NOTICE_NEWS);
    if (!news && overlay->is_shown && overlay->profile.trace.is_on) news = "Tracing";
    draw_notice(paint, y, TK_MINT, news);
}

// A renderer of its own leaves the game's textures and counts alone, and works over a game's own renderer too.
static takt_result prepare(tk_overlay *overlay) {
    if (overlay->sim) return TAKT_OK;
    overlay->content = takt_content_create(NULL);
    if (overlay->content) overlay->sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .content = overlay->content));
    if (!overlay->sim) return takt_error_code();
    overlay->paint.sim = overlay->sim;
    TK_TRY(takt_extension_add(overlay->sim, TAKT_DESC(takt_extension_desc, .name = "overlay", .data = overlay)));
    TK_TRY(takt_add_hooks(overlay->sim, "overlay", TAKT_DESC(takt_hooks, .on_ui = on_ui)));
    TK_TRY(takt_gl_renderer_create(TAKT_DESC(takt_gl_desc, .get_function = takt_app_gl_function), &overlay->renderer));
    overlay->renderer.draw = NULL;
    return takt_sim_start(overlay->sim);
}

static void on_draw(takt_app *app, void *data, const takt_screen *screen) {
    tk_overlay *overlay = data;
    memset(overlay->panels, 0, sizeof overlay->panels);
    bool has_notice = takt_app_notice(app, TAKT_NOTICE_NEWS) || takt_app_notice(app, TAKT_NOTICE_ERROR);
    if (overlay->is_broken || !(has_notice || bar_is_in_sight(overlay))) return;
    lay_out(overlay, (float)screen->window_width, (float)screen->window_height);
    takt_screen window = {screen->window_width, screen->window_height, screen->window_width, screen->window_height};
    overlay->is_broken =
        prepare(overlay) != TAKT_OK || takt_render(&overlay->renderer, overlay->sim, &window, 1, NULL) != TAKT_OK;
    if (overlay->is_broken) fprintf(stderr, "the overlay cannot be drawn: %s\n", takt_error_message());
}

static void destroy(void *data) {
    tk_overlay *overlay = data;
    tk_profile_free(&overlay->profile);
    tk_console_free(&overlay->console);
    if (overlay->renderer.destroy) overlay->renderer.destroy(overlay->renderer.data);
    takt_sim_destroy(overlay->sim);
    takt_content_destroy(overlay->content);
    free(overlay);
}

tk_overlay *tk_overlay_add(takt_app *app, const char *trace) {
    if (trace && tk_trace_check_path(trace) != TAKT_OK) return NULL;
    tk_overlay *overlay = calloc(1, sizeof *overlay);
    if (!overlay) {
        tk_out_of_memory();
        return NULL;
    }
    overlay->app = overlay->console.app = overlay->profile.app = app;
    overlay->bar = (tk_transport){app, .target = -1};
    overlay->paint = (tk_paint){.scale = 1, .pointer = {-1, -1}};
    overlay->last_input = tk_clock_now();
    overlay->trace_path = trace;
    if (takt_app_add_tool(app, TAKT_DESC(takt_tool_desc, .data = overlay, .on_frame = on_frame, .on_input = on_input,
                                         .on_draw = on_draw, .destroy = destroy)) != TAKT_OK) {
        free(overlay);
        return NULL;
    }
    if (trace) tk_trace_start(&overlay->profile.trace);
    refresh_profiler(overlay);
    return overlay;
}
