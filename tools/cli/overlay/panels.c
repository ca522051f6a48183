#include "panels.h"

#include <takt/takt.h>

#include "base/error.h"

#define GRAPH_HEIGHT 56.0F
#define HEAD_HEIGHT 36.0F
#define LEAST_PHASE 0.002F // milliseconds; a step of the engine's that does nothing is not worth a row

enum {
    MAX_ROWS = 48
};

typedef struct row {
    const char *name;
    float value, share; // the share is of a full bar
    takt_color color;
    int32_t depth;
} row;

typedef struct rows {
    row items[MAX_ROWS];
    int32_t count;
} rows;

static int32_t rows_within(float height) {
    return (int32_t)takt_clamp(height / TK_ROW, 0, MAX_ROWS);
}

// Keeps the `limit` greatest, in order.
static void insert_by_value(rows *list, int32_t limit, row item) {
    int32_t at = list->count < limit ? list->count++ : limit;
    for (; at > 0 && list->items[at - 1].value < item.value; at--)
        if (at < limit) list->items[at] = list->items[at - 1];
    if (at < limit) list->items[at] = item;
}

static void draw_row(const tk_paint *paint, tk_box line, row item, int decimals, const char *unit) {
    float indent = (float)item.depth * 11, middle = line.y + TK_ROW / 2, width = line.width - indent;
    tk_fill(paint, (tk_box){line.x + indent - 4, line.y + 1, (width + 8) * takt_min(item.share, 1), TK_ROW - 2}, 0,
            tk_faded(item.color, 0.17F));
    tk_write(paint, (tk_label){line.x + indent, middle, width - 62, item.color, TAKT_ALIGN_LEFT}, "%s", item.name);
    tk_write(paint, (tk_label){line.x + line.width, middle, 0, TK_INK, TAKT_ALIGN_RIGHT}, "%.*f%s", decimals,
             (double)item.value, unit);
}

static takt_color color_of(takt_span_kind kind) {
    switch (kind) {
    case TAKT_SPAN_TICK: return TK_MINT;
    case TAKT_SPAN_DRAW: return TK_BLUE;
    case TAKT_SPAN_SYSTEM: return TK_AMBER;
    case TAKT_SPAN_BEHAVIOR: return TK_VIOLET;
    case TAKT_SPAN_HOOK: return TK_INK;
    default: return TK_DIM;
    }
}

// Every root ranks first, and a parent never below its children, so that cutting at a rank leaves a tree.
static float rank_of(const tk_profile_node *node) {
    if (!node->is_current || node->kind == TAKT_SPAN_FRAME) return -1;
    if (node->parent < 0) return node->mean + 1e6F;
    bool is_named_by_game = node->kind == TAKT_SPAN_SYSTEM || node->kind == TAKT_SPAN_BEHAVIOR;
    return is_named_by_game || node->mean >= LEAST_PHASE ? node->mean : -1;
}

static float least_rank(const tk_profile *profile, int32_t limit) {
    rows best = {0};
    for (int32_t i = 0; i < profile->nodes.count; i++)
        insert_by_value(&best, limit, (row){.value = rank_of(&profile->nodes.items[i])});
    return best.count ? takt_max(best.items[best.count - 1].value, 0) : 0;
}

typedef struct tree {
    const tk_profile *profile;
    rows list;
    int32_t limit;
    float least;
} tree;

// Children come in the order that they first ran, so that rows keep their places.
static void list_node(tree *times, int32_t index, int32_t depth) {
    const tk_profile_node *nodes = times->profile->nodes.items, *node = &nodes[index];
    bool has_row = rank_of(node) >= times->least && times->list.count < times->limit;
    float whole = nodes[node->root].mean, share = depth && whole > 0 ? node->mean / whole : 0;
    if (has_row)
        times->list.items[times->list.count++] = (row){node->name, node->mean, share, color_of(node->kind), depth};
    for (int32_t i = index + 1; node->is_current && i < times->profile->nodes.count; i++)
        if (nodes[i].parent == index) list_node(times, i, depth + has_row);
}

static void list_root(tree *times, takt_span_kind kind) {
    for (int32_t i = 0; i < times->profile->nodes.count; i++)
        if (times->profile->nodes.items[i].kind == kind) list_node(times, i, 0);
}

static void draw_graph(const tk_paint *paint, tk_box box, const tk_profile *profile) {
    float top = 20, bottom = box.y + box.height;
    while (top < profile->mean_frame * 1.5F) top *= 2;
    float unit = box.height / top;
    tk_fill(paint, box, 0, tk_faded(TK_FAINT, 0.3F));
    for (int32_t i = 0; i < TK_PROFILE_FRAMES; i++) {
        tk_frame_times times = profile->frames[(profile->next_frame + i) % TK_PROFILE_FRAMES];
        const float ends[] = {0, times.ticks, times.ticks + times.draw, times.frame};
        takt_color rest = times.frame > profile->mean_frame * 1.8F ? tk_faded(TK_RED, 0.6F) : tk_faded(TK_DIM, 0.35F);
        const takt_color colors[] = {TK_MINT, TK_BLUE, rest};
        for (int32_t part = 0; part < TK_COUNT(colors); part++) {
            float from = takt_min(ends[part], top) * unit, to = takt_min(ends[part + 1], top) * unit;
            tk_fill(paint, (tk_box){box.x + (float)i * 2, bottom - to, 2, to - from}, 0, colors[part]);
        }
    }
    tk_fill(paint, (tk_box){box.x, bottom - 1000.0F / 60 * unit, box.width, 1}, 0, tk_faded(TK_INK, 0.3F));
    tk_write(paint, (tk_label){box.x + 4, box.y + 8, 0, TK_INK, TAKT_ALIGN_LEFT, 10}, "%.0f ms", (double)top);
}

static void draw_frame_rate(const tk_paint *paint, tk_box line, const tk_profile *profile) {
    float worst = 0, mean = profile->mean_frame;
    for (int32_t i = 0; i < TK_PROFILE_FRAMES; i++) worst = takt_max(worst, profile->frames[i].frame);
    if (mean == 0) return;
    tk_write(paint, (tk_label){line.x, line.y, 0, TK_INK, TAKT_ALIGN_LEFT, 16}, "%.0f fps", 1000 / (double)mean);
    tk_write(paint, (tk_label){line.x + line.width, line.y + 1, 0, TK_DIM, TAKT_ALIGN_RIGHT},
             "%.1f ms a frame, at worst %.1f", (double)mean, (double)worst);
}

tk_box tk_draw_times(const tk_paint *paint, tk_box room, const tk_profile *profile) {
    float above = HEAD_HEIGHT + GRAPH_HEIGHT + 8;
    tree times = {profile, .limit = rows_within(room.height - above - 8)};
    times.least = least_rank(profile, times.limit);
    list_root(&times, TAKT_SPAN_TICK);
    list_root(&times, TAKT_SPAN_DRAW);
    list_root(&times, TAKT_SPAN_FRAME);
    room.height = above + (float)times.list.count * TK_ROW + 8;
    tk_fill_panel(paint, room);
    tk_box line = {room.x + TK_PADDING, room.y + HEAD_HEIGHT / 2 + 1, room.width - TK_PADDING * 2};
    draw_frame_rate(paint, line, profile);
    draw_graph(paint, (tk_box){line.x, room.y + HEAD_HEIGHT, line.width, GRAPH_HEIGHT}, profile);
    for (int32_t i = 0; i < times.list.count; i++) {
        line.y = room.y + above + (float)i * TK_ROW;
        draw_row(paint, line, times.list.items[i], 3, " ms");
    }
    return room;
}

static rows list_components(takt_sim *sim, int32_t limit) {
    rows list = {0};
    float entities = takt_max((float)takt_entity_count(sim), 1);
    for (takt_component next = {1}; next.id <= (uint32_t)takt_component_count(sim); next.id++) {
        float count = (float)takt_component_population(sim, next);
        takt_color color = takt_is_behavior(sim, next) ? TK_VIOLET : TK_DIM;
        if (count > 0)
            insert_by_value(&list, limit,
                            (row){takt_component_type(sim, next)->name, count, count / entities, color, 1});
    }
    return list;
}

tk_box tk_draw_counts(const tk_paint *paint, tk_box room, takt_app *app) {
    takt_sim *sim = takt_app_sim(app);
    takt_render_stats stats = takt_app_render_stats(app);
    const struct {
        const char *name;
        float value;
        int decimals;
        const char *unit;
    } totals[] = {
        {"draw calls", (float)stats.draw_calls, 0, ""},
        {"instances drawn", (float)stats.instances, 0, ""},
        {"state", (float)takt_sim_memory(sim) / (1 << 20), 2, " MB"},
        {"snapshots", (float)takt_app_timeline(app).memory / (1 << 20), 1, " MB"},
        {"entities", (float)takt_entity_count(sim), 0, ""},
    };
    float above = 8 + (float)TK_COUNT(totals) * TK_ROW;
    rows list = list_components(sim, rows_within(room.height - above - 8));
    room.height = above + (float)list.count * TK_ROW + 8;
    tk_fill_panel(paint, room);
    tk_box line = {room.x + TK_PADDING, room.y + 8, room.width - TK_PADDING * 2};
    for (int32_t i = 0; i < TK_COUNT(totals); i++) {
        draw_row(paint, line, (row){totals[i].name, totals[i].value, .color = TK_INK}, totals[i].decimals,
                 totals[i].unit);
        line.y += TK_ROW;
    }
    for (int32_t i = 0; i < list.count; i++) {
        draw_row(paint, line, list.items[i], 0, "");
        line.y += TK_ROW;
    }
    return room;
}
