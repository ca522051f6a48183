#include "profile.h"

#include "base/hash.h"
#include "platform/clock.h"

#define STRETCH (TK_SECOND / 2) // means change no faster than they can be read

enum {
    MAX_NODES = 4096
};

static float milliseconds(int64_t nanoseconds) {
    return (float)nanoseconds / 1e6F;
}

// -1 past the limit.
static int32_t find_node(tk_profile *profile, int32_t parent, takt_span_kind kind, const char *name) {
    uint64_t key = tk_hash_u64(tk_hash_u64(tk_hash_text(name), (uint64_t)parent), kind);
    int32_t index = (int32_t)tk_map_get(&profile->node_by_key, key) - 1;
    if (index >= 0 || profile->nodes.count == MAX_NODES) return index;
    index = profile->nodes.count;
    if (!tk_array_reserve(NULL, &profile->nodes, index + 1) || !(name = tk_copy_text(NULL, name))) return -1;
    int32_t root = parent < 0 ? index : profile->nodes.items[parent].root;
    profile->nodes.items[profile->nodes.count++] = (tk_profile_node){name, kind, parent, root};
    tk_map_put(NULL, &profile->node_by_key, key, (uint64_t)index + 1);
    return index;
}

// While the game is paused, the means of its last ticks stay.
static void work_out_means(tk_profile *profile, int64_t now) {
    tk_profile_node *nodes = profile->nodes.items;
    for (int32_t i = profile->nodes.count; i--;) {
        int64_t calls = nodes[nodes[i].root].calls;
        if (!calls) continue;
        nodes[i].mean = milliseconds(nodes[i].total) / (float)calls;
        nodes[i].is_current = nodes[i].calls > 0;
        nodes[i].total = nodes[i].calls = 0;
    }
    profile->mean_frame = milliseconds(now - profile->stretch_began) / (float)profile->frames_in_stretch;
    profile->frames_in_stretch = 0;
    profile->stretch_began = now;
}

static void begin_frame(tk_profile *profile, int64_t now) {
    if (profile->frame_began) {
        profile->under_way.frame = milliseconds(now - profile->frame_began);
        profile->frames[profile->next_frame] = profile->under_way;
        profile->next_frame = (profile->next_frame + 1) % TK_PROFILE_FRAMES;
        profile->frames_in_stretch++;
        if (now - profile->stretch_began >= STRETCH || profile->mean_frame == 0) work_out_means(profile, now);
    } else {
        profile->stretch_began = now;
        profile->frames_in_stretch = 0;
    }
    profile->under_way = (tk_frame_times){0};
    profile->frame_began = now;
}

static void begin(void *data, takt_span_kind kind, const char *name) {
    tk_profile *profile = data;
    int32_t depth = profile->depth++;
    if (depth >= TK_PROFILE_DEPTH) return;
    if (kind == TAKT_SPAN_FRAME) begin_frame(profile, tk_clock_now());
    int32_t parent = -1;
    // Profiling can start in the middle of a frame, whose own span was then not heard of.
    if (kind != TAKT_SPAN_FRAME && kind != TAKT_SPAN_TICK && kind != TAKT_SPAN_DRAW)
        parent = depth ? profile->open[depth - 1].node : find_node(profile, -1, TAKT_SPAN_FRAME, "frame");
    profile->open[depth].node = find_node(profile, parent, kind, name);
    profile->open[depth].began = tk_clock_now();
}

static void end(void *data) {
    tk_profile *profile = data;
    int32_t depth = --profile->depth;
    if (depth >= TK_PROFILE_DEPTH || profile->open[depth].node < 0) return;
    tk_profile_node *node = &profile->nodes.items[profile->open[depth].node];
    tk_trace_span span = {node->kind, node->name, profile->open[depth].began, tk_clock_now()};
    node->total += span.ended - span.began;
    node->calls++;
    if (node->kind == TAKT_SPAN_DRAW) profile->under_way.draw += milliseconds(span.ended - span.began);
    if (node->kind == TAKT_SPAN_TICK) {
        profile->under_way.ticks += milliseconds(span.ended - span.began);
        span.tick = takt_current_frame(takt_app_sim(profile->app)).number;
    }
    tk_trace_add(&profile->trace, span);
}

void tk_profile_switch(tk_profile *profile, bool on) {
    takt_profiler profiler = {sizeof profiler, .data = profile, .begin = begin, .end = end};
    takt_app_set_profiler(profile->app, on ? &profiler : NULL);
    if (!on) profile->frame_began = 0;
}

void tk_profile_free(tk_profile *profile) {
    tk_profile_switch(profile, false);
    for (int32_t i = 0; i < profile->nodes.count; i++) tk_free_text(NULL, profile->nodes.items[i].name);
    tk_array_free(NULL, &profile->nodes);
    tk_map_free(NULL, &profile->node_by_key);
    tk_array_free(NULL, &profile->trace.json);
}
