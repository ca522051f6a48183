// Changing a running game's code and types, all at once or not at all.
#include <stdlib.h>

#include "ecs/value.h"
#include "sim/sim.h"

/// What undoes a reload. Reloads nest.
struct tk_reload {
    tk_reload *outer;
    takt_snapshot *before;
    void (*physics_stepper)(takt_sim *sim, takt_frame frame);
    takt_extension_desc extensions[TK_MAX_EXTENSIONS];
    int32_t output_count, outbox_count;
    bool wants_quit;
};

takt_result takt_sim_begin_reload(takt_sim *sim) {
    tk_reload *reload = malloc(sizeof *reload);
    if (!reload) return tk_out_of_memory();
    *reload = (tk_reload){sim->reload, takt_snapshot_create(sim), sim->physics_stepper, .wants_quit = sim->wants_quit};
    if (!reload->before) {
        free(reload);
        return takt_error_code();
    }
    memcpy(reload->extensions, sim->extensions, sizeof sim->extensions);
    reload->output_count = sim->output.count;
    reload->outbox_count = sim->outbox.count;
    sim->reload = reload;
    sim->was_reloaded = true;
    return TAKT_OK;
}

void tk_reload_close(takt_sim *sim) {
    tk_reload *reload = sim->reload;
    sim->reload = reload->outer;
    takt_snapshot_destroy(reload->before);
    free(reload);
}

static void cut(tk_text *text, int32_t count) {
    if (text->count <= count) return;
    text->count = count;
    text->items[count] = 0;
}

static void undo(takt_sim *sim) {
    const tk_reload *reload = sim->reload;
    memcpy(sim->extensions, reload->extensions, sizeof sim->extensions);
    takt_snapshot_restore(sim, reload->before);
    sim->physics_stepper = reload->physics_stepper;
    sim->wants_quit = reload->wants_quit;
    cut(&sim->output, reload->output_count);
    cut(&sim->outbox, reload->outbox_count);
}

takt_result takt_sim_end_reload(takt_sim *sim, bool keep) {
    if (!sim->reload || sim->is_running || sim->is_drawing)
        return takt_error_set(TAKT_ERROR_STATE, "a reload ends between ticks, after takt_sim_begin_reload");
    takt_result result = keep ? tk_sim_outcome(sim) : TAKT_OK;
    if (!keep || result != TAKT_OK) undo(sim);
    tk_reload_close(sim);
    return result;
}

bool takt_sim_reloading(takt_sim *sim) {
    return sim->reload;
}

static takt_result check_reloading(const takt_sim *sim) {
    return sim->reload ? tk_sim_writable(sim) : takt_error_set(TAKT_ERROR_STATE, "call takt_sim_begin_reload first");
}

takt_result takt_sim_call_reload_hook(takt_sim *sim, const char *path) {
    TK_TRY(check_reloading(sim));
    bool was_running = sim->is_running;
    sim->is_running = true;
    TK_CALL_HOOKS(sim, on_reload, sim, path ? path : "")
    sim->is_running = was_running;
    return tk_sim_outcome(sim);
}

static takt_result check_movable(const takt_sim *sim, const takt_type *type) {
    bool is_the_engines = false;
    for (int32_t i = 0; i < sim->engine_resources; i++) is_the_engines |= sim->state->resources.items[i].type == type;
    for (int32_t i = 0; i < sim->ecs->tables.count; i++) {
        const tk_table *table = &sim->ecs->tables.items[i];
        if (table->type != type) continue;
        is_the_engines |= i < sim->engine_components;
        if (table->locks)
            return takt_error_set(TAKT_ERROR_STATE, "\"%s\" cannot change while it is walked", type->name);
    }
    if (!is_the_engines) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is the engine's own; give yours another name", type->name);
}

static takt_result migrate_box(takt_sim *sim, const tk_migration *change, tk_boxed *box) {
    if (box->type != change->from) return TAKT_OK;
    TK_TRY(tk_value_migrate(sim->heap, change, &box->value));
    box->type = change->to;
    return TAKT_OK;
}

static takt_result migrate_all(takt_sim *sim, const tk_migration *change) {
    tk_state *state = sim->state;
    for (int32_t i = 0; i < sim->ecs->tables.count; i++)
        if (sim->ecs->tables.items[i].type == change->from)
            TK_TRY(tk_table_migrate(sim->heap, change, &sim->ecs->tables.items[i]));
    for (int32_t i = 0; i < state->resources.count; i++) TK_TRY(migrate_box(sim, change, &state->resources.items[i]));
    for (int32_t i = 0; i < state->tasks.count; i++) TK_TRY(migrate_box(sim, change, &state->tasks.items[i].payload));
    for (int32_t i = 0; i < state->scenes.count; i++) TK_TRY(migrate_box(sim, change, &state->scenes.items[i].data));
    for (int32_t i = 0; i < state->scene_changes.count; i++)
        TK_TRY(migrate_box(sim, change, &state->scene_changes.items[i].data));
    for (int32_t i = 0; i < state->events.count; i++)
        if (state->events.items[i].type == change->from) state->events.items[i].type = change->to;
    return TAKT_OK;
}

// New code must not be handed a value that it has no struct for.
static takt_result retire(takt_sim *sim, const takt_type *type) {
    const tk_state *state = sim->state;
    if (!type) return takt_error_code();
    for (int32_t i = 0; i < state->scenes.count; i++)
        if (state->scenes.items[i].data.type == type)
            return takt_error_set(TAKT_ERROR_STATE, "a scene holds a \"%s\", which is gone; restart the game",
                                  type->name);
    for (int32_t i = 0; i < state->events.count; i++)
        if (state->events.items[i].type == type) state->events.items[i].type = NULL;
    for (int32_t i = 0; i < state->behaviors.count; i++) {
        if (tk_ecs_table(sim->ecs, state->behaviors.items[i].component)->type != type) continue;
        tk_code_id idle = tk_sim_add_code(sim, &(takt_behavior_desc){0}, sizeof(takt_behavior_desc));
        if (!idle) return TAKT_ERROR_LIMIT;
        state->behaviors.items[i].code = idle;
    }
    for (int32_t i = 0; i < state->tasks.count; i++)
        if (state->tasks.items[i].payload.type == type) takt_task_cancel(sim, (takt_task){state->tasks.items[i].id});
    return tk_sim_outcome(sim);
}

takt_result takt_sim_migrate(takt_sim *sim, const takt_type *from, const takt_type *to, const void *defaults) {
    TK_TRY(check_reloading(sim));
    if (!to) return retire(sim, tk_type_register(sim->ecs, from));
    tk_migration change = {tk_type_register(sim->ecs, from), tk_type_register(sim->ecs, to), defaults};
    if (!change.from || !change.to) return takt_error_code();
    if (change.from == change.to) return TAKT_OK;
    if (strcmp(change.from->name, change.to->name) != 0 || !tk_type_carries_over(change.from, change.to))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "values of \"%s\" cannot become the new \"%s\"; restart the game",
                              change.from->name, change.to->name);
    if (defaults) TK_TRY(tk_value_check(change.to, defaults, false));
    TK_TRY(check_movable(sim, change.from));
    for (int32_t i = 0; i < sim->extension_count; i++)
        if (sim->extensions[i].on_migrate)
            sim->extensions[i].on_migrate(sim, sim->extensions[i].data, change.from, change.to);
    memset(sim->type_cache, 0, sizeof sim->type_cache);
    if (migrate_all(sim, &change) != TAKT_OK) takt_fail(sim, "%s", takt_error_message()); // it is half done
    return tk_sim_outcome(sim);
}

typedef struct relinker {
    takt_sim *sim;
    uintptr_t (*moved)(void *context, uintptr_t address);
    void *context;
} relinker;

// A descriptor's other words are sizes, flags and null pointers, which `moved` leaves alone.
static void relink_words(const relinker *link, void *words, size_t size) {
    for (size_t at = 0; at + sizeof(uintptr_t) <= size; at += sizeof(uintptr_t)) {
        uintptr_t word;
        memcpy(&word, (char *)words + at, sizeof word);
        if (word) word = link->moved(link->context, word);
        memcpy((char *)words + at, &word, sizeof word);
    }
}

static takt_result relink_code(const relinker *link, tk_code_id *id) {
    tk_code code;
    memcpy(&code, tk_sim_code(link->sim, *id), sizeof code);
    relink_words(link, &code, sizeof code);
    tk_code_id added = tk_sim_add_code(link->sim, &code, sizeof code);
    if (added) *id = added;
    return added ? TAKT_OK : TAKT_ERROR_LIMIT;
}

takt_result takt_sim_relink(takt_sim *sim, uintptr_t (*moved)(void *context, uintptr_t address), void *context) {
    TK_TRY(check_reloading(sim));
    if (!moved) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_sim_relink needs a function");
    const relinker link = {sim, moved, context};
    tk_state *state = sim->state;
    tk_named_codes *named[] = {&state->hook_sets, &state->scene_definitions, &state->callbacks};
    for (int32_t list = 0; list < TK_COUNT(named); list++)
        for (int32_t i = 0; i < named[list]->count; i++) TK_TRY(relink_code(&link, &named[list]->items[i].code));
    for (int32_t i = 0; i < state->behaviors.count; i++) TK_TRY(relink_code(&link, &state->behaviors.items[i].code));
    for (int32_t i = 0; i < state->systems.count; i++) {
        tk_system *system = &state->systems.items[i];
        if (system->id) TK_TRY(relink_code(&link, &system->code));
        if (!tk_sim_code(sim, system->code)->system) system->id = 0;
    }
    relink_words(&link, (void *)&sim->physics_stepper, sizeof sim->physics_stepper);
    for (int32_t i = 0; i < sim->extension_count; i++) {
        const size_t first = offsetof(takt_extension_desc, data) + sizeof(void *);
        relink_words(&link, (char *)&sim->extensions[i] + first, sizeof(takt_extension_desc) - first);
    }
    memset(sim->type_cache, 0, sizeof sim->type_cache);
    return TAKT_OK;
}
