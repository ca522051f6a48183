// Queries, and the systems that run them.
#include <stdlib.h>

#include "sim/sim.h"

// What the game's function sees is the start of this.
typedef struct iteration {
    takt_iter it;
    tk_walk walk;
} iteration;

void tk_sim_unlock(takt_sim *sim, takt_component component) {
    if (tk_ecs_unlock(sim->ecs, component) != TAKT_OK) tk_sim_outcome(sim);
}

static void iterate(takt_sim *sim, iteration *state, takt_iter_fn run) {
    tk_walk *walk = &state->walk;
    state->it.sim = sim;
    state->it.dt = (float)sim->state->tick_seconds;
    if (walk->with_count == 0) {
        run(&state->it);
        return;
    }
    uint16_t owner_slot = sim->owner_slot;
    for (int32_t i = 0; i < walk->with_count; i++) tk_ecs_lock(sim->ecs, walk->with[i]);
    walk->skips_frozen = sim->is_in_system;
    for (tk_walk_begin(sim->ecs, walk); !sim->has_failed && tk_walk_next(sim->ecs, walk);) {
        state->it.count = walk->count;
        run(&state->it);
        sim->owner_slot = owner_slot;
    }
    for (int32_t i = 0; i < walk->with_count; i++) tk_sim_unlock(sim, walk->with[i]);
}

static takt_result resolve(const takt_sim *sim, const takt_query *query, tk_walk *walk) {
    if (!query || !query->with[0])
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a query needs at least one component that entities must have");
    return tk_walk_resolve(sim->ecs, query, walk);
}

takt_result takt_each(takt_sim *sim, const takt_query *query, takt_iter_fn run, void *context) {
    iteration state = {.it.context = context};
    TK_TRY(resolve(sim, query, &state.walk));
    if (!run) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_each needs a function to run");
    iterate(sim, &state, run);
    return tk_sim_outcome(sim);
}

int32_t takt_query_entities(takt_sim *sim, const takt_query *query, takt_entity *entities, int32_t capacity) {
    tk_walk walk = {0};
    if (resolve(sim, query, &walk) != TAKT_OK) return -1;
    int32_t count = 0;
    walk.skips_frozen = sim->is_in_system;
    for (tk_walk_begin(sim->ecs, &walk); tk_walk_next(sim->ecs, &walk); count += walk.count) {
        const uint32_t *indices = tk_walk_indices(sim->ecs, &walk);
        for (int32_t i = 0; i < walk.count && count + i < capacity; i++)
            entities[count + i] = tk_ecs_entity_at(sim->ecs, indices[i]);
    }
    return count;
}

// The caller uses a column unchecked, so a refused one is zeroed memory in place of a crash, and the game ends.
static TK_COLD void *refuse_column(takt_iter *it, takt_component component) {
    takt_sim *sim = it->sim;
    takt_fail(sim, "%s", takt_error_message());
    size_t size = tk_ecs_has_table(sim->ecs, component) ? tk_ecs_table(sim->ecs, component)->size : 1024;
    void *decoy = calloc((size_t)((iteration *)it)->walk.count + 1, size + 1);
    it->count = 0;
    if (tk_array_push(NULL, &sim->decoys, decoy)) return decoy;
    free(decoy);
    return NULL;
}

// The run's first row in a component's table, or -1.
static int32_t first_row(takt_iter *it, takt_component component) {
    const tk_walk *walk = &((iteration *)it)->walk;
    for (int32_t i = 0; i < walk->with_count; i++)
        if (walk->with[i].id == component.id) return walk->rows[i];
    const takt_type *type = takt_component_type(it->sim, component);
    if (type)
        takt_error_set(TAKT_ERROR_ARGUMENT, "%s asks for \"%s\", which its query lacks; add it to .with",
                       it->system.id ? takt_system_name(it->sim, it->system) : "takt_each", type->name);
    return -1;
}

const void *takt_iter_read(takt_iter *it, takt_component component) {
    int32_t row = first_row(it, component);
    return row < 0 ? refuse_column(it, component) : tk_table_data_at(tk_ecs_table(it->sim->ecs, component), row);
}

void *takt_iter_write(takt_iter *it, takt_component component) {
    takt_sim *sim = it->sim;
    int32_t row = first_row(it, component), count = ((iteration *)it)->walk.count;
    if (row < 0 || tk_sim_writable(sim) != TAKT_OK) return refuse_column(it, component);
    tk_table *table = tk_ecs_table(sim->ecs, component);
    if (table->tracks_changes) {
        table->all_changed |= count > table->count / 2; // then a list costs more than it saves
        for (int32_t i = row; !table->all_changed && i < row + count; i++)
            tk_table_touch(sim->heap, table, table->indices[i], tk_table_side_at(table, i));
    }
    return tk_table_data_at(table, row);
}

takt_entity takt_iter_entity(takt_iter *it, int32_t index) {
    const tk_walk *walk = &((iteration *)it)->walk;
    if (index >= 0 && index < walk->count)
        return tk_ecs_entity_at(it->sim->ecs, tk_walk_indices(it->sim->ecs, walk)[index]);
    takt_error_set(TAKT_ERROR_ARGUMENT, "a run of %d entities has no index %d", walk->count, index);
    return (takt_entity){0};
}

static tk_system *system_of(const takt_sim *sim, takt_system system);

static takt_result replace_system(tk_system *known, tk_system *system) {
    known->code = system->code;
    known->terms = system->terms;
    known->is_unclaimed = false;
    system->id = known->id;
    return system->code ? TAKT_OK : TAKT_ERROR_LIMIT;
}

static takt_result add_system(takt_sim *sim, const takt_system_desc *desc, tk_system *system) {
    TK_TRY(tk_sim_writable(sim));
    if (!desc->name || !*desc->name || !desc->run)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a system needs a name and a function to run");
    takt_system known = takt_system_find(sim, desc->name);
    if (known.id && !sim->reload)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "there is a system \"%s\" already; rename one", desc->name);
    TK_TRY(tk_owner_slot(sim, desc->owner, &system->owner_slot));
    if ((desc->query.with[0] || desc->query.without[0]) && resolve(sim, &desc->query, &system->terms) != TAKT_OK)
        return takt_error_set(takt_error_code(), "system \"%s\": %s", desc->name, takt_error_message());
    system->code = tk_sim_add_code(sim, &desc->run, sizeof desc->run);
    if (known.id) return replace_system(system_of(sim, known), system);
    system->registered_by = sim->registering;
    system->name = tk_copy_text(sim->heap, desc->name);
    system->id = ++sim->state->last_id;
    bool added = system->code && system->name && tk_array_push(sim->heap, &sim->state->systems, *system);
    return added ? TAKT_OK : tk_out_of_memory();
}

takt_system takt_system_add(takt_sim *sim, const takt_system_desc *given) {
    takt_system_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    tk_system system = {0};
    return (takt_system){add_system(sim, &desc, &system) == TAKT_OK ? system.id : 0};
}

static tk_system *system_of(const takt_sim *sim, takt_system system) {
    for (int32_t i = 0; system.id && i < sim->state->systems.count; i++)
        if (sim->state->systems.items[i].id == system.id) return &sim->state->systems.items[i];
    takt_error_set(TAKT_ERROR_STALE, "the system was removed, or its scene was exited");
    return NULL;
}

takt_result takt_system_remove(takt_sim *sim, takt_system system) {
    TK_TRY(tk_sim_writable(sim));
    tk_system *found = system_of(sim, system);
    if (found) found->id = 0;
    return found ? TAKT_OK : TAKT_ERROR_STALE;
}

takt_result takt_system_set_enabled(takt_sim *sim, takt_system system, bool enabled) {
    TK_TRY(tk_sim_writable(sim));
    tk_system *found = system_of(sim, system);
    if (found) found->is_disabled = !enabled;
    return found ? TAKT_OK : TAKT_ERROR_STALE;
}

takt_system takt_system_find(takt_sim *sim, const char *name) {
    for (int32_t i = 0; name && i < sim->state->systems.count; i++) {
        const tk_system *system = &sim->state->systems.items[i];
        if (system->id && !strcmp(system->name, name)) return (takt_system){system->id};
    }
    return (takt_system){0};
}

const char *takt_system_name(takt_sim *sim, takt_system system) {
    const tk_system *found = system_of(sim, system);
    return found ? found->name : NULL;
}

int32_t takt_system_list(takt_sim *sim, takt_system *systems, int32_t capacity) {
    int32_t count = 0;
    for (int32_t i = 0; i < sim->state->systems.count; i++) {
        uint64_t id = sim->state->systems.items[i].id;
        if (id && count < capacity) systems[count].id = id;
        count += id != 0;
    }
    return count;
}

void tk_systems_remove_owned(takt_sim *sim, uint16_t owner_slot) {
    for (int32_t i = 0; i < sim->state->systems.count; i++)
        if (sim->state->systems.items[i].owner_slot == owner_slot) sim->state->systems.items[i].id = 0;
}

void tk_systems_begin_registering(takt_sim *sim) {
    for (int32_t i = 0; sim->reload && i < sim->state->systems.count; i++)
        if (sim->state->systems.items[i].registered_by == sim->registering)
            sim->state->systems.items[i].is_unclaimed = true;
}

void tk_systems_end_registering(takt_sim *sim) {
    for (int32_t i = 0; i < sim->state->systems.count; i++) {
        tk_system *system = &sim->state->systems.items[i];
        if (system->is_unclaimed && system->registered_by == sim->registering) system->id = 0;
    }
}

static void sweep(takt_sim *sim) {
    for (int32_t i = sim->state->systems.count; i--;) {
        if (sim->state->systems.items[i].id) continue;
        tk_free_text(sim->heap, sim->state->systems.items[i].name);
        tk_array_remove(&sim->state->systems, i, 1);
    }
}

void tk_systems_run(takt_sim *sim) {
    sweep(sim);
    sim->is_in_system = true;
    for (int32_t i = 0, count = sim->state->systems.count; i < count && !sim->has_failed; i++) {
        const tk_system *system = &sim->state->systems.items[i];
        if (!system->id || system->is_disabled || tk_ecs_slot_frozen(sim->ecs, system->owner_slot)) continue;
        sim->owner_slot = system->owner_slot;
        TK_SPAN(sim, TAKT_SPAN_SYSTEM, system->name,
                iterate(sim, &(iteration){.it.system = {system->id}, .walk = system->terms},
                        tk_sim_code(sim, system->code)->system));
    }
    sim->is_in_system = false;
}
