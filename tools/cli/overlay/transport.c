#include "transport.h"

#include <math.h>
#include <string.h>
#include <takt/math.h>

#include "platform/clock.h"

#define SEEK_TIME (TK_SECOND / 20) // of a frame; a far seek takes several, and the window stays alive
#define BUTTON 28.0F
#define CLOCK_WIDTH 150.0F

enum {
    LIVE_SECONDS = 10,
    MAX_OCTAVES = 4,
};

enum {
    BACK,
    PLAY,
    FORWARD,
    SPEED,
    BUTTON_COUNT
};

static int64_t present(const tk_transport *bar) {
    return takt_current_frame(takt_app_sim(bar->app)).number;
}

static int64_t second(const tk_transport *bar) {
    return takt_tick_rate(takt_app_sim(bar->app));
}

static bool is_replay(const tk_transport *bar) {
    return takt_app_settings(bar->app)->replay;
}

static bool has_failed(const tk_transport *bar) {
    return takt_sim_failure(takt_app_sim(bar->app));
}

// The part of the timeline that the bar offers.
static takt_timeline range(const tk_transport *bar) {
    takt_timeline line = takt_app_timeline(bar->app);
    int64_t earliest = line.last - LIVE_SECONDS * second(bar);
    if (!is_replay(bar) && line.first < earliest) line.first = earliest;
    return line;
}

// A replay that plays goes on from there. A live run waits, since going on would take over.
static void aim(tk_transport *bar, int64_t tick) {
    takt_timeline line = range(bar);
    bar->target = tick < line.first ? line.first : tick > line.last ? line.last : tick;
    if (!is_replay(bar) || has_failed(bar)) takt_app_set_paused(bar->app, true);
}

static void seek(tk_transport *bar, int64_t deadline) {
    while (bar->target >= 0 && tk_clock_now() < deadline) {
        if (bar->reached < present(bar)) bar->reached = present(bar);
        int64_t next = bar->target <= bar->reached || !is_replay(bar) ? bar->target : bar->reached + 1;
        bool stays = has_failed(bar) && bar->target >= present(bar);
        if (stays || takt_app_seek(bar->app, next) != TAKT_OK || next == bar->target) bar->target = -1;
    }
}

void tk_transport_update(tk_transport *bar) {
    if (bar->target >= 0) seek(bar, tk_clock_now() + SEEK_TIME);
    if (bar->reached < present(bar)) bar->reached = present(bar);
}

static void move_by(tk_transport *bar, int64_t ticks) {
    aim(bar, (bar->target >= 0 ? bar->target : present(bar)) + ticks);
}

static void step(tk_transport *bar, int64_t direction) {
    takt_app_set_paused(bar->app, true);
    bool is_new = direction > 0 && bar->target < 0 && !is_replay(bar) && present(bar) == range(bar).last;
    if (is_new)
        takt_app_step(bar->app);
    else
        move_by(bar, direction);
    tk_transport_update(bar);
}

static void set_octaves(tk_transport *bar, int32_t octaves) {
    if (octaves < -MAX_OCTAVES || octaves > MAX_OCTAVES) return;
    bar->octaves = octaves;
    takt_app_set_speed(bar->app, ldexp(1, octaves));
}

void tk_transport_toggle(tk_transport *bar) {
    tk_transport_update(bar);
    if (has_failed(bar)) return;
    bool resumes = takt_app_paused(bar->app);
    if (resumes && !is_replay(bar)) takt_app_take_over(bar->app);
    if (resumes && is_replay(bar) && present(bar) == range(bar).last) aim(bar, 0);
    takt_app_set_paused(bar->app, !resumes);
}

void tk_transport_release(tk_transport *bar) {
    bar->is_dragging = false;
    if (takt_app_paused(bar->app)) tk_transport_toggle(bar);
    takt_app_set_paused(bar->app, false);
    set_octaves(bar, 0);
}

bool tk_transport_key(tk_transport *bar, const char *key, bool shift) {
    int64_t direction = !strcmp(key, "ArrowRight") - !strcmp(key, "ArrowLeft");
    int64_t page = !strcmp(key, "PageDown") - !strcmp(key, "PageUp");
    int32_t faster = !strcmp(key, "ArrowUp") - !strcmp(key, "ArrowDown");
    if (direction && !shift)
        step(bar, direction);
    else if (direction || page)
        move_by(bar, (direction + page * 10) * second(bar));
    else if (faster)
        set_octaves(bar, bar->octaves + faster);
    else if (!strcmp(key, "Space"))
        tk_transport_toggle(bar);
    else if (!strcmp(key, "Home") || !strcmp(key, "End"))
        aim(bar, *key == 'H' ? 0 : INT64_MAX);
    else if (!strcmp(key, "KeyD") && range(bar).diverged >= 0) {
        takt_app_set_paused(bar->app, true);
        aim(bar, range(bar).diverged);
    } else
        return false;
    return true;
}

static tk_box button_box(const tk_transport *bar, int32_t button) {
    return (tk_box){bar->box.x + 8 + (float)button * BUTTON, bar->box.y + 6, button == SPEED ? 44 : BUTTON, BUTTON};
}

static tk_box track_box(const tk_transport *bar) {
    tk_box speed = button_box(bar, SPEED);
    float left = speed.x + speed.width + 12;
    return (tk_box){left, speed.y, takt_max(bar->box.x + bar->box.width - CLOCK_WIDTH - left, 1), BUTTON};
}

// A live run's track is always ten seconds long, and ends at its last tick.
static int64_t track_ticks(const tk_transport *bar) {
    int64_t ticks = is_replay(bar) ? range(bar).last : LIVE_SECONDS * second(bar);
    return ticks > 0 ? ticks : 1;
}

static int64_t tick_at(const tk_transport *bar, float x) {
    tk_box track = track_box(bar);
    double from_end = 1 - (double)takt_clamp((x - track.x) / track.width, 0, 1);
    return range(bar).last - llround(from_end * (double)track_ticks(bar));
}

static float place_of(const tk_transport *bar, int64_t tick) {
    tk_box track = track_box(bar);
    return track.x + track.width * takt_clamp(1 - (float)(range(bar).last - tick) / (float)track_ticks(bar), 0, 1);
}

void tk_transport_drag(tk_transport *bar, takt_vec2 point) {
    if (!bar->is_dragging) return;
    takt_app_set_paused(bar->app, true);
    aim(bar, tick_at(bar, point.x));
}

bool tk_transport_click(tk_transport *bar, takt_vec2 point) {
    if (tk_box_holds(button_box(bar, BACK), point)) step(bar, -1);
    if (tk_box_holds(button_box(bar, PLAY), point)) tk_transport_toggle(bar);
    if (tk_box_holds(button_box(bar, FORWARD), point)) step(bar, 1);
    if (tk_box_holds(button_box(bar, SPEED), point)) set_octaves(bar, bar->octaves >= 2 ? -2 : bar->octaves + 1);
    tk_box track = track_box(bar);
    bar->is_dragging = tk_box_holds((tk_box){track.x - 8, track.y, track.width + 16, track.height}, point);
    if (bar->is_dragging) aim(bar, tick_at(bar, point.x));
    return tk_box_holds(bar->box, point);
}

static void draw_button(const tk_transport *bar, const tk_paint *paint, int32_t button) {
    tk_box box = button_box(bar, button);
    takt_vec2 at = {box.x + box.width / 2, box.y + box.height / 2};
    if (tk_box_holds(box, paint->pointer)) tk_fill(paint, box, 5, TK_FAINT);
    if (button == SPEED) {
        tk_write(paint, (tk_label){at.x, at.y, .color = bar->octaves ? TK_AMBER : TK_DIM},
                 bar->octaves < 0 ? "1/%d×" : "%d×", 1 << (bar->octaves < 0 ? -bar->octaves : bar->octaves));
    } else if (button != PLAY) {
        float side = button == BACK ? -1 : 1;
        tk_fill_triangle(paint, (takt_vec2){at.x - side, at.y}, side * 8, 10, TK_INK);
        tk_fill(paint, (tk_box){at.x + side * 4 - 1, at.y - 5, 2, 10}, 0, TK_INK);
    } else if (takt_app_paused(bar->app) || has_failed(bar)) {
        tk_fill_triangle(paint, (takt_vec2){at.x + 1, at.y}, 12, 14, has_failed(bar) ? TK_DIM : TK_MINT);
    } else {
        tk_fill(paint, (tk_box){at.x - 5, at.y - 6, 4, 12}, 1, TK_MINT);
        tk_fill(paint, (tk_box){at.x + 1, at.y - 6, 4, 12}, 1, TK_MINT);
    }
}

static void draw_track(const tk_transport *bar, const tk_paint *paint) {
    tk_box track = track_box(bar);
    takt_timeline line = range(bar);
    float y = track.y + track.height / 2, end = track.x + track.width;
    float first = place_of(bar, line.first), now = place_of(bar, present(bar));
    takt_color color = has_failed(bar) ? TK_RED : takt_app_paused(bar->app) ? TK_AMBER : TK_MINT;
    tk_fill(paint, (tk_box){track.x, y - 2, track.width, 4}, 2, tk_faded(TK_FAINT, 0.6F));
    tk_fill(paint, (tk_box){first, y - 2, end - first, 4}, 2, tk_faded(TK_DIM, 0.4F));
    tk_fill(paint, (tk_box){first, y - 2, now - first, 4}, 2, color);
    if (line.diverged >= 0) {
        float diverged = place_of(bar, line.diverged);
        tk_fill(paint, (tk_box){diverged, y + 5, end - diverged, 2}, 0, tk_faded(TK_RED, 0.6F));
        tk_fill(paint, (tk_box){diverged - 1, y - 10, 2, 20}, 0, TK_RED);
    }
    if (bar->target >= 0) tk_fill(paint, (tk_box){place_of(bar, bar->target) - 1, y - 7, 2, 14}, 0, TK_INK);
    tk_fill(paint, (tk_box){now - 6, y - 6, 12, 12}, 6, color);
}

static void draw_clock(const tk_transport *bar, const tk_paint *paint) {
    tk_label label = {bar->box.x + bar->box.width - CLOCK_WIDTH + 16, bar->box.y + 6 + BUTTON / 2, 0, TK_INK,
                      TAKT_ALIGN_LEFT};
    long long tick = present(bar), behind = range(bar).last - tick, seconds = tick / second(bar);
    if (is_replay(bar))
        tk_write(paint, label, "%lld:%02lld", seconds / 60, seconds % 60);
    else if (behind)
        tk_write(paint, label, "−%.2f s", (double)behind / (double)second(bar));
    else
        tk_write(paint, label, "now");
    tk_write(paint, (tk_label){bar->box.x + bar->box.width - TK_PADDING, label.y, 0, TK_DIM, TAKT_ALIGN_RIGHT},
             "tick %lld", tick);
}

static void draw_hints(const tk_transport *bar, const tk_paint *paint, bool is_typing) {
    float x = bar->box.x + TK_PADDING, y = bar->box.y + bar->box.height - 15;
    takt_timeline line = range(bar);
    bool is_paused = takt_app_paused(bar->app),
         has_keys = !is_typing && (is_paused || is_replay(bar) || has_failed(bar));
    const char *resume = is_replay(bar) ? "play" : present(bar) < line.last ? "take over" : "resume";
    if (!has_failed(bar)) x = tk_write_hint(paint, x, y, has_keys ? "Space" : "F2", is_paused ? resume : "pause");
    if (has_keys) {
        x = tk_write_hint(paint, x, y, "← →", "step");
        x = tk_write_hint(paint, x, y, "Shift ← →", "a second");
        x = tk_write_hint(paint, x, y, "↑ ↓", "speed");
    }
    x = tk_write_hint(paint, x, y, "F3", is_typing ? "close the console" : "console");
    x = tk_write_hint(paint, x, y, "F4", "trace");
    x = tk_write_hint(paint, x, y, "F1", is_replay(bar) ? "figures" : "hide");
    if (line.diverged < 0) return;
    x = tk_write_hint(paint, x, y, "D", "");
    tk_write(paint, (tk_label){x - 14, y, 0, TK_RED, TAKT_ALIGN_LEFT, 11}, "diverges at tick %lld",
             (long long)line.diverged);
}

void tk_transport_draw(const tk_transport *bar, const tk_paint *paint, bool is_typing) {
    tk_fill_panel(paint, bar->box);
    for (int32_t button = 0; button < BUTTON_COUNT; button++) draw_button(bar, paint, button);
    draw_track(bar, paint);
    draw_clock(bar, paint);
    draw_hints(bar, paint, is_typing);
}
