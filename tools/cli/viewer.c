#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <takt/app.h>
#include <takt/math.h>

#define MARGIN 32.0F
#define STATUS_HEIGHT 34.0F
#define CHECKER 16.0F
#define LABEL_SIZE 12.0F
#define MIN_ZOOM (1.0F / 64)
#define MAX_ZOOM 128.0F

static const takt_color backdrop = {0.09F, 0.10F, 0.13F, 1}, panel = {0.05F, 0.06F, 0.08F, 0.85F},
                        checker_dark = {0.27F, 0.28F, 0.31F, 1}, checker_light = {0.34F, 0.35F, 0.38F, 1},
                        accent = {0.43F, 0.91F, 0.80F, 1}, highlight = {1, 0.82F, 0.40F, 1},
                        ink = {0.92F, 0.93F, 0.96F, 1}, faint_ink = {0.58F, 0.61F, 0.68F, 1};
static const takt_vec2 top_left = {TAKT_EXACT(0), TAKT_EXACT(0)};

typedef struct box {
    takt_vec2 min, max;
} box;

static tk_viewer *viewer_of(takt_sim *sim) {
    return takt_app_context(takt_app_of(sim));
}

static takt_vec2 room_of(takt_sim *sim) {
    takt_vec2 size = takt_input_view_size(sim, 1);
    return (takt_vec2){size.x, size.y - STATUS_HEIGHT};
}

static void center(tk_viewer *view, takt_vec2 room, float zoom) {
    view->zoom = takt_clamp(zoom, MIN_ZOOM, MAX_ZOOM);
    view->corner = takt_vec2_scale(takt_vec2_sub(room, takt_vec2_scale(view->sheet.size, view->zoom)), 0.5F);
}

static void fit(tk_viewer *view, takt_vec2 room) {
    float zoom = fminf((room.x - 2 * MARGIN) / view->sheet.size.x, (room.y - 2 * MARGIN) / view->sheet.size.y);
    center(view, room, zoom > 1 ? floorf(zoom) : zoom); // whole multiples keep pixel art even
}

static void zoom_about(tk_viewer *view, takt_vec2 point, float notches) {
    float zoom = takt_clamp(view->zoom * powf(1.25F, notches), MIN_ZOOM, MAX_ZOOM);
    view->corner = takt_vec2_add(point, takt_vec2_scale(takt_vec2_sub(view->corner, point), zoom / view->zoom));
    view->zoom = zoom;
}

static void start(takt_sim *sim) {
    takt_set_background(sim, backdrop);
    fit(viewer_of(sim), room_of(sim));
}

static bool dragging_with(takt_sim *sim, const char *button) {
    return takt_input_down(sim, 1, button) && !takt_input_pressed(sim, 1, button);
}

static void update(takt_sim *sim, takt_frame frame) {
    (void)frame;
    tk_viewer *view = viewer_of(sim);
    float notches = takt_input_wheel(sim, 1).y;
    bool dragging = dragging_with(sim, "MouseLeft") || dragging_with(sim, "MouseMiddle");
    bool own_size = takt_input_pressed(sim, 1, "Digit1");
    if (notches != 0) zoom_about(view, takt_input_pointer(sim, 1), notches);
    if (dragging) view->corner = takt_vec2_add(view->corner, takt_input_pointer_delta(sim, 1));
    if (own_size) center(view, room_of(sim), 1);
    if (notches != 0 || dragging || own_size) view->placed_by_hand = true;
    if (takt_input_pressed(sim, 1, "KeyF")) view->placed_by_hand = false;
    if (!view->placed_by_hand) fit(view, room_of(sim));
    if (takt_input_pressed(sim, 1, "Escape")) takt_quit(sim);
}

static box place(const tk_viewer *view, const tk_sheet_part *part) {
    takt_vec2 corner = {roundf(view->corner.x), roundf(view->corner.y)};
    takt_vec2 min = takt_vec2_add(corner, takt_vec2_scale(part->position, view->zoom));
    return (box){min, takt_vec2_add(min, takt_vec2_scale(part->size, view->zoom))};
}

static box overlap(box a, box b) {
    return (box){{fmaxf(a.min.x, b.min.x), fmaxf(a.min.y, b.min.y)},
                 {fminf(a.max.x, b.max.x), fminf(a.max.y, b.max.y)}};
}

static bool is_empty(box area) {
    return area.max.x <= area.min.x || area.max.y <= area.min.y;
}

static void fill(takt_sim *sim, box area, takt_color color) {
    if (is_empty(area)) return;
    takt_draw_shape(sim, TAKT_DESC(takt_shape_desc, .rect = takt_vec2_sub(area.max, area.min), .x = area.min.x,
                                   .y = area.min.y, .origin = top_left, .fill = color));
}

static void outline(takt_sim *sim, box area, takt_color color, float width) {
    takt_draw_shape(sim, TAKT_DESC(takt_shape_desc, .rect = takt_vec2_sub(area.max, area.min), .x = area.min.x,
                                   .y = area.min.y, .origin = top_left, .outline = color, .outline_width = width));
}

static void draw_checkers(takt_sim *sim, box area) {
    fill(sim, area, checker_dark);
    for (int row = (int)(area.min.y / CHECKER); (float)row * CHECKER < area.max.y; row++) {
        for (int column = row % 2; (float)column * CHECKER < area.max.x; column += 2) {
            takt_vec2 min = {(float)column * CHECKER, (float)row * CHECKER};
            fill(sim, overlap(area, (box){min, {min.x + CHECKER, min.y + CHECKER}}), checker_light);
        }
    }
}

static void draw_page(takt_sim *sim, const tk_viewer *view, const tk_sheet_part *page, box canvas) {
    box area = place(view, page);
    if (is_empty(overlap(area, canvas))) return;
    draw_checkers(sim, overlap(area, canvas));
    takt_draw_sprite(sim, TAKT_DESC(takt_sprite_desc, .image = page->asset, .x = area.min.x, .y = area.min.y,
                                    .origin = top_left, .scale = {view->zoom, view->zoom},
                                    .filter = view->zoom < 1 ? TAKT_FILTER_SMOOTH : TAKT_FILTER_NEAREST));
}

// A name is left out until its region is shown large enough to hold it.
static void draw_region(takt_sim *sim, const char *name, box area) {
    outline(sim, area, accent, 1);
    if (area.max.y - area.min.y < 2 * LABEL_SIZE) return;
    takt_vec2 size = takt_font_measure(sim, (takt_asset){0}, name, TAKT_DESC(takt_measure_desc, .size = LABEL_SIZE));
    box label = {{area.min.x + 1, area.min.y + 1}, {area.min.x + size.x + 8, area.min.y + size.y + 3}};
    if (label.max.x > area.max.x) return;
    fill(sim, label, panel);
    takt_draw_text(sim, TAKT_DESC(takt_text_desc, .text = name, .x = label.min.x + 3, .y = label.min.y + 1,
                                  .origin = top_left, .size = LABEL_SIZE, .color = accent));
}

static void draw_status(takt_sim *sim, const tk_viewer *view, const tk_sheet_part *pointed) {
    char text[512];
    if (pointed)
        snprintf(text, sizeof text, "%.300s   %d × %d at %d, %d", pointed->name, (int)pointed->size.x,
                 (int)pointed->size.y, (int)pointed->position.x, (int)pointed->position.y);
    else
        snprintf(text, sizeof text, "%.300s   %d × %d   %d%%", view->name, (int)view->sheet.size.x,
                 (int)view->sheet.size.y, (int)roundf(view->zoom * 100));
    takt_vec2 size = takt_draw_size(sim);
    float y = size.y - STATUS_HEIGHT / 2;
    fill(sim, (box){{0, size.y - STATUS_HEIGHT}, size}, panel);
    takt_draw_text(sim, TAKT_DESC(takt_text_desc, .text = text, .x = 14, .y = y, .size = 14, .align = TAKT_ALIGN_LEFT,
                                  .color = pointed ? highlight : ink));
    if (size.x < 800) return;
    takt_draw_text(sim, TAKT_DESC(takt_text_desc, .text = "drag to pan  ·  wheel to zoom  ·  F fit  ·  1 own size",
                                  .x = size.x - 14, .y = y, .size = 13, .align = TAKT_ALIGN_RIGHT, .color = faint_ink));
}

static void render(takt_sim *sim, takt_frame frame) {
    (void)frame;
    const tk_viewer *view = viewer_of(sim);
    box canvas = {{0, 0}, takt_draw_size(sim)};
    for (int32_t i = 0; i < view->sheet.pages.count; i++) draw_page(sim, view, &view->sheet.pages.items[i], canvas);

    takt_vec2 pointer = takt_input_pointer(sim, 1);
    const tk_sheet_part *pointed = NULL;
    for (int32_t i = 0; i < view->sheet.regions.count; i++) {
        const tk_sheet_part *region = &view->sheet.regions.items[i];
        box area = place(view, region);
        if (is_empty(overlap(area, canvas))) continue;
        draw_region(sim, region->name, area);
        if (!is_empty(overlap(area, (box){pointer, {pointer.x + 1, pointer.y + 1}}))) pointed = region;
    }
    if (pointed) outline(sim, place(view, pointed), highlight, 3);
    draw_status(sim, view, pointed);
}

takt_hooks tk_viewer_hooks(void) {
    return (takt_hooks){.on_start = start, .on_update = update, .on_render = render};
}
