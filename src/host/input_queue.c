#include "host/input_queue.h"

#include "base/error.h"
#include "base/input_kinds.h"

enum {
    PLAYER = 1,
    MAX_BACKLOG = 256, // past it, catching up matters more than giving each press a tick of its own
};

void tk_input_queue_free(tk_input_queue *queue) {
    tk_array_free(NULL, &queue->waiting);
    tk_array_free(NULL, &queue->current);
    tk_array_free(NULL, &queue->held);
    tk_array_free(NULL, &queue->script);
}

static takt_result push(tk_input_events *events, takt_input_event event) {
    event.player = PLAYER;
    return tk_array_push(NULL, events, event) ? TAKT_OK : tk_out_of_memory();
}

static int32_t find_held(const tk_input_queue *queue, int32_t key) {
    for (int32_t i = 0; i < queue->held.count; i++)
        if (queue->held.items[i] == key) return i;
    return -1;
}

takt_result tk_input_queue_add(tk_input_queue *queue, takt_input_event event) {
    tk_input_events *waiting = &queue->waiting;
    int32_t key = tk_input_is_finger(event.kind) ? -event.key : event.key, held = find_held(queue, key);
    switch (event.kind) {
    case TAKT_INPUT_DRAG:
        if (held < 0) return TAKT_OK;
        break;
    case TAKT_INPUT_TOUCH:
    case TAKT_INPUT_DOWN:
        if (held >= 0) return TAKT_OK;
        if (!tk_array_push(NULL, &queue->held, key)) return tk_out_of_memory();
        break;
    case TAKT_INPUT_LIFT:
    case TAKT_INPUT_UP:
        if (held < 0) return TAKT_OK;
        tk_array_remove(&queue->held, held, 1);
        break;
    case TAKT_INPUT_RESET: queue->held.count = 0; break;
    default: break;
    }
    // A mouse reports up to 8,000 times a second, and a pause may last for hours.
    bool replaces = event.kind == TAKT_INPUT_POINTER || event.kind == TAKT_INPUT_RESET;
    if (replaces && waiting->count > 0 && waiting->items[waiting->count - 1].kind == event.kind) waiting->count--;
    return push(waiting, event);
}

// A tick can tell only one press of a key, so the second and all that follows it wait for the next.
static int32_t count_due(const tk_input_events *waiting) {
    if (waiting->count > MAX_BACKLOG) return waiting->count;
    for (int32_t i = 1; i < waiting->count; i++) {
        if (waiting->items[i].kind != TAKT_INPUT_DOWN) continue;
        for (int32_t earlier = 0; earlier < i; earlier++)
            if (waiting->items[earlier].kind == TAKT_INPUT_DOWN && waiting->items[earlier].key == waiting->items[i].key)
                return i;
    }
    return waiting->count;
}

// The simulation, and no copy here, says what it was last told; so this stays right after a snapshot is restored.
static takt_result push_resize(tk_input_events *events, takt_sim *sim, takt_vec2 size) {
    takt_vec2 known = takt_input_view_size(sim, PLAYER);
    if (size.x == known.x && size.y == known.y) return TAKT_OK;
    return push(events, (takt_input_event){.kind = TAKT_INPUT_VIEW_SIZE, .position = size});
}

static takt_result push_placed(tk_input_events *events, takt_input_event event, const takt_views *views) {
    if (tk_input_has_world(event.kind)) event.world = takt_views_to_world(views, PLAYER, event.position);
    return push(events, event);
}

takt_result tk_input_queue_take(tk_input_queue *queue, takt_sim *sim, const takt_views *views, takt_vec2 view_size,
                                takt_tick_input *input) {
    tk_input_events *events = &queue->current;
    events->count = 0;
    TK_TRY(push_resize(events, sim, view_size));

    const tk_input_script *script = &queue->script;
    int64_t tick = takt_current_frame(sim).number + 1;
    for (int32_t i = tk_input_script_seek(script, tick); i < script->count && script->items[i].tick == tick; i++)
        TK_TRY(push_placed(events, script->items[i].event, views));

    int32_t due = count_due(&queue->waiting);
    for (int32_t i = 0; i < due; i++) TK_TRY(push_placed(events, queue->waiting.items[i], views));
    if (due > 0) tk_array_remove(&queue->waiting, 0, due);

    *input = (takt_tick_input){.struct_size = sizeof *input, .event_count = events->count, .events = events->items};
    return TAKT_OK;
}
