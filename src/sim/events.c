// Named events, and their subscribers.
#include "base/hash.h"
#include "ecs/value.h"
#include "sim/sim.h"

enum {
    MAX_DEPTH = 32
};

// The pointer does not survive a callback.
static tk_event *find(const tk_state *state, const char *name) {
    uint64_t number = name ? tk_map_get(&state->event_by_name, tk_hash_text(name)) : 0;
    return number ? &state->events.items[number - 1] : NULL;
}

static takt_result check_name(const takt_sim *sim, const char *name) {
    TK_TRY(tk_sim_writable(sim));
    return name && *name ? TAKT_OK : takt_error_set(TAKT_ERROR_ARGUMENT, "an event needs a name");
}

static tk_event *find_or_add(takt_sim *sim, const char *name) {
    tk_state *state = sim->state;
    if (check_name(sim, name) != TAKT_OK) return NULL;
    tk_event *event = find(state, name);
    if (event) return event;
    const char *copy = tk_copy_text(sim->heap, name);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes the address of a found event for NULL
    if (copy && tk_array_push(sim->heap, &state->events, (tk_event){.name = copy}) &&
        tk_map_put(sim->heap, &state->event_by_name, tk_hash_text(name), (uint64_t)state->events.count))
        return &state->events.items[state->events.count - 1];
    tk_out_of_memory();
    return NULL;
}

takt_result takt_event_define(takt_sim *sim, const char *name, const takt_type *type) {
    TK_TRY(check_name(sim, name));
    type = tk_type_register(sim->ecs, type);
    tk_event *event = type ? find_or_add(sim, name) : NULL;
    if (!event) return takt_error_code();
    if (event->type && event->type != type && !sim->reload)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the event \"%s\" is defined already, with another type", name);
    event->type = type;
    return TAKT_OK;
}

const takt_type *takt_event_type(takt_sim *sim, const char *name) {
    const tk_event *event = find(sim->state, name);
    return event ? event->type : NULL;
}

takt_task takt_subscribe(takt_sim *sim, const char *name, const takt_task_desc *desc) {
    tk_event *event = find_or_add(sim, name);
    if (!event) return (takt_task){0};
    if (!tk_array_reserve(sim->heap, &event->subscribers, event->subscribers.count + 1)) {
        tk_out_of_memory();
        return (takt_task){0};
    }
    takt_task task = tk_task_create(sim, TK_TASK_SUBSCRIPTION, desc);
    if (task.id) event->subscribers.items[event->subscribers.count++] = task.id;
    return task;
}

takt_result takt_emit(takt_sim *sim, const char *name, const void *data) {
    TK_TRY(check_name(sim, name));
    const tk_state *state = sim->state;
    const tk_event *event = find(state, name);
    if (data && (!event || !event->type))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the event \"%s\" has no type for its data; define it first", name);
    if (!event) return TAKT_OK;
    if (sim->event_depth == MAX_DEPTH)
        return takt_error_set(TAKT_ERROR_LIMIT, "events are nested %d deep at \"%s\"; does a subscriber emit it again?",
                              MAX_DEPTH, name);
    tk_boxed copy; // the data may lie in a table that a subscriber changes
    TK_TRY(tk_box(sim, &copy, data ? event->type : NULL, data));
    takt_call call = {.event = event->name, .event_type = event->type, .event_data = copy.value};
    ptrdiff_t index = event - state->events.items;
    sim->event_depth++;
    for (int32_t i = 0, count = event->subscribers.count; i < count; i++) {
        call.task.id = state->events.items[index].subscribers.items[i];
        tk_task_call(sim, call);
    }
    sim->event_depth--;
    tk_unbox(sim, &copy);
    return tk_sim_outcome(sim);
}

void tk_events_drop_ended(takt_sim *sim) {
    for (int32_t i = 0; i < sim->state->events.count; i++) {
        tk_event *event = &sim->state->events.items[i];
        int32_t kept = 0;
        for (int32_t j = 0; j < event->subscribers.count; j++) {
            uint64_t id = event->subscribers.items[j];
            if (takt_task_active(sim, (takt_task){id})) event->subscribers.items[kept++] = id;
        }
        event->subscribers.count = kept;
    }
}
