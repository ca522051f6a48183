// The life of behaviors: awake, start, update, render, destroy.
#include "base/hash.h"
#include "sim/sim.h"

enum {
    MAX_ROUNDS = 64
}; // of behaviors adding behaviors as they wake; the rest wait a tick

enum {
    NEW,
    AWAKE,
    STARTED,
    ENDED
};

// The side of a behavior's table.
typedef struct life {
    uint8_t stage;
    bool is_disabled;
    bool is_active; // as last told to on_activity
    uint8_t unused;
} life;

static tk_table *table_of(const takt_sim *sim, tk_instance instance) {
    return tk_ecs_table(sim->ecs, instance.behavior);
}

static const takt_behavior_desc *code_of(const takt_sim *sim, takt_component behavior) {
    uint16_t index = tk_ecs_table(sim->ecs, behavior)->behavior;
    return &tk_sim_code(sim, sim->state->behaviors.items[index - 1].code)->behavior;
}

// NULL if the instance is gone. The pointer does not survive a callback.
static life *life_of(const takt_sim *sim, tk_instance instance) {
    if (!tk_ecs_exists(sim->ecs, instance.entity)) return NULL;
    return tk_table_side(table_of(sim, instance), tk_entity_index(instance.entity));
}

static takt_self self_of(const takt_sim *sim, tk_instance instance) {
    void *data = tk_table_data(table_of(sim, instance), tk_entity_index(instance.entity));
    return (takt_self){instance.entity, instance.behavior, data};
}

static void call(takt_sim *sim, tk_instance instance, void (*hook)(takt_sim *, takt_self)) {
    if (!hook || sim->has_failed) return;
    // The lock keeps self.data in place. A language runtime holds no such pointer, and wants its adds at once.
    bool locks = !code_of(sim, instance.behavior)->on_activity;
    uint16_t caller = sim->owner_slot;
    sim->owner_slot = tk_ecs_owner_slot(sim->ecs, tk_entity_index(instance.entity));
    if (locks) tk_ecs_lock(sim->ecs, instance.behavior);
    hook(sim, self_of(sim, instance));
    if (locks) tk_sim_unlock(sim, instance.behavior);
    sim->owner_slot = caller;
}

static void refresh_activity(takt_sim *sim, tk_instance instance, bool shown) {
    life *found = life_of(sim, instance);
    if (!found) return;
    bool is_active = shown && found->stage == STARTED && !found->is_disabled && tk_ecs_alive(sim->ecs, instance.entity);
    if (is_active == found->is_active) return;
    found->is_active = is_active;
    const takt_behavior_desc *code = code_of(sim, instance.behavior);
    if (code->on_activity && !sim->has_failed) code->on_activity(sim, self_of(sim, instance), is_active);
}

static takt_result mark_as_behavior(takt_sim *sim, takt_component component, tk_code_id code) {
    tk_table *table = tk_ecs_table(sim->ecs, component);
    tk_state *state = sim->state;
    if (table->behavior) {
        state->behaviors.items[table->behavior - 1].code = code;
        return TAKT_OK;
    }
    if (table->capacity || table->side_size || table->locks)
        return takt_error_set(TAKT_ERROR_STATE, "\"%s\" is in use as a plain component; rename one", table->type->name);
    if (!tk_array_push(sim->heap, &state->behaviors, (tk_behavior){component, code})) return tk_out_of_memory();
    table->behavior = (uint16_t)state->behaviors.count;
    table->side_size = sizeof(life);
    return TAKT_OK;
}

takt_component takt_behavior_register(takt_sim *sim, const takt_behavior_desc *given) {
    takt_behavior_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    takt_component component = takt_component_register(sim, desc.type);
    desc.type = NULL;
    tk_code_id code = component.id ? tk_sim_add_code(sim, &desc, sizeof desc) : 0;
    return code && mark_as_behavior(sim, component, code) == TAKT_OK ? component : (takt_component){0};
}

bool takt_is_behavior(takt_sim *sim, takt_component component) {
    return tk_ecs_has_table(sim->ecs, component) && tk_ecs_table(sim->ecs, component)->behavior;
}

static takt_result check_instance(takt_sim *sim, tk_instance instance) {
    TK_TRY(tk_sim_check_exists(sim, instance.entity));
    const takt_type *type = takt_component_type(sim, instance.behavior);
    if (!type) return TAKT_ERROR_NOT_FOUND;
    if (table_of(sim, instance)->behavior) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is a component, not a behavior", type->name);
}

takt_result takt_behavior_set_enabled(takt_sim *sim, takt_entity entity, takt_component behavior, bool enabled) {
    tk_instance instance = {entity, behavior};
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(check_instance(sim, instance));
    life *found = life_of(sim, instance);
    if (!found)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "entity %u has no \"%s\"; add it first", tk_entity_index(entity),
                              table_of(sim, instance)->type->name);
    bool can_start = enabled && found->is_disabled && found->stage == AWAKE;
    if (can_start && !tk_array_push(sim->heap, &sim->state->to_start, instance)) return tk_out_of_memory();
    found->is_disabled = !enabled;
    refresh_activity(sim, instance, true);
    return TAKT_OK;
}

bool takt_behavior_enabled(takt_sim *sim, takt_entity entity, takt_component behavior) {
    tk_instance instance = {entity, behavior};
    const life *found = check_instance(sim, instance) == TAKT_OK ? life_of(sim, instance) : NULL;
    return found && !found->is_disabled;
}

takt_result tk_behavior_add(takt_sim *sim, tk_instance instance, const void *value) {
    tk_instances *to_wake = &sim->state->to_wake;
    if (!tk_array_reserve(sim->heap, to_wake, to_wake->count + 1)) return tk_out_of_memory();
    TK_TRY(tk_ecs_add(sim->ecs, table_of(sim, instance), tk_entity_index(instance.entity), value));
    to_wake->items[to_wake->count++] = instance;
    return TAKT_OK;
}

static bool wake(takt_sim *sim, tk_instance instance) {
    life *found = life_of(sim, instance);
    if (!found || found->stage != NEW) return false;
    found->stage = AWAKE;
    call(sim, instance, code_of(sim, instance.behavior)->on_awake);
    return true;
}

static void end(takt_sim *sim, tk_instance instance) {
    wake(sim, instance);
    life *found = life_of(sim, instance);
    if (!found || found->stage == ENDED || found->stage == NEW) return;
    found->stage = ENDED;
    refresh_activity(sim, instance, false);
    call(sim, instance, code_of(sim, instance.behavior)->on_destroy);
}

takt_result tk_behavior_remove(takt_sim *sim, tk_instance instance) {
    end(sim, instance);
    const life *found = life_of(sim, instance);
    if (!found || found->stage != ENDED) return TAKT_OK; // its own hook removed or replaced it
    return tk_ecs_remove(sim->ecs, table_of(sim, instance), tk_entity_index(instance.entity));
}

void tk_behaviors_show(takt_sim *sim, uint32_t index, bool shown) {
    takt_entity entity = tk_ecs_entity_at(sim->ecs, index);
    for (int32_t i = 0; i < sim->state->behaviors.count; i++)
        refresh_activity(sim, (tk_instance){entity, sim->state->behaviors.items[i].component}, shown);
}

void tk_behaviors_end(takt_sim *sim, uint32_t index) {
    takt_entity entity = tk_ecs_entity_at(sim->ecs, index);
    for (int32_t i = 0; i < sim->state->behaviors.count; i++) {
        tk_instance instance = {entity, sim->state->behaviors.items[i].component};
        if (tk_table_entry(table_of(sim, instance), index)) end(sim, instance);
    }
}

static void wake_batch(takt_sim *sim) {
    tk_state *state = sim->state;
    int32_t count = state->to_wake.count;
    for (int32_t i = 0; i < count; i++) {
        tk_instance instance = state->to_wake.items[i];
        if (wake(sim, instance) && !tk_array_push(sim->heap, &state->to_start, instance)) tk_sim_outcome(sim);
    }
    tk_array_remove(&state->to_wake, 0, count);
}

// Those of a frozen scene stay in the list; a disabled one comes back when it is enabled.
static void start_batch(takt_sim *sim) {
    tk_instances *waiting = &sim->state->to_start;
    int32_t count = waiting->count, kept = 0;
    for (int32_t i = 0; i < count; i++) {
        tk_instance instance = waiting->items[i];
        life *found = tk_ecs_alive(sim->ecs, instance.entity) ? life_of(sim, instance) : NULL;
        if (!found || found->stage != AWAKE || found->is_disabled) continue;
        if (tk_ecs_is_frozen(sim->ecs, tk_entity_index(instance.entity))) {
            waiting->items[kept++] = instance;
            continue;
        }
        found->stage = STARTED;
        call(sim, instance, code_of(sim, instance.behavior)->on_start);
        refresh_activity(sim, instance, true);
    }
    tk_array_remove(waiting, kept, count - kept);
}

void tk_behaviors_start_new(takt_sim *sim) {
    const tk_instances *to_wake = &sim->state->to_wake;
    for (int round = 1; round <= MAX_ROUNDS && !sim->has_failed; round++) {
        wake_batch(sim);
        if (to_wake->count == 0 || round == MAX_ROUNDS) start_batch(sim);
        if (to_wake->count == 0) break;
    }
}

static void call_each(takt_sim *sim, takt_component behavior, void (*hook)(takt_sim *, takt_self, takt_frame)) {
    takt_ecs *ecs = sim->ecs;
    takt_frame frame = takt_current_frame(sim);
    tk_ecs_lock(ecs, behavior);
    for (int32_t row = 0, count = tk_ecs_table(ecs, behavior)->count; row < count && !sim->has_failed; row++) {
        const tk_table *table = tk_ecs_table(ecs, behavior);
        uint32_t index = table->indices[row];
        if (!((const life *)tk_table_side_at(table, row))->is_active) continue;
        if (!sim->is_drawing && tk_ecs_is_frozen(ecs, index)) continue;
        sim->owner_slot = tk_ecs_owner_slot(ecs, index);
        hook(sim, (takt_self){tk_ecs_entity_at(ecs, index), behavior, tk_table_data_at(table, row)}, frame);
    }
    tk_sim_unlock(sim, behavior);
}

static void run_all(takt_sim *sim, bool renders) {
    for (int32_t i = 0; i < sim->state->behaviors.count && !sim->has_failed; i++) {
        takt_component behavior = sim->state->behaviors.items[i].component;
        if (tk_ecs_table(sim->ecs, behavior)->count == 0) continue;
        const takt_behavior_desc *code = code_of(sim, behavior);
        void (*all)(takt_sim *, takt_component, takt_frame) = renders ? code->on_render_all : code->on_update_all;
        void (*each)(takt_sim *, takt_self, takt_frame) = renders ? code->on_render : code->on_update;
        sim->owner_slot = TK_PROJECT_SLOT;
        if (all)
            TK_SPAN(sim, TAKT_SPAN_BEHAVIOR, tk_ecs_table(sim->ecs, behavior)->type->name,
                    all(sim, behavior, takt_current_frame(sim)));
        else if (each)
            TK_SPAN(sim, TAKT_SPAN_BEHAVIOR, tk_ecs_table(sim->ecs, behavior)->type->name,
                    call_each(sim, behavior, each));
    }
}

void tk_behaviors_update(takt_sim *sim) {
    run_all(sim, false);
}

void tk_behaviors_render(takt_sim *sim) {
    run_all(sim, true);
}

static uint64_t hash_queue(uint64_t hash, const tk_instances *queue) {
    for (int32_t i = 0; i < queue->count; i++)
        hash = tk_hash_u64(tk_hash_u64(hash, queue->items[i].entity.id), queue->items[i].behavior.id);
    return tk_hash_u64(hash, (uint64_t)queue->count);
}

uint64_t tk_behaviors_hash(const takt_sim *sim, uint64_t hash) {
    for (int32_t i = 0; i < sim->state->behaviors.count; i++) {
        const tk_table *table = tk_ecs_table(sim->ecs, sim->state->behaviors.items[i].component);
        hash = tk_hash_bytes(hash, table->side, (size_t)table->count * sizeof(life));
    }
    return hash_queue(hash_queue(hash, &sim->state->to_wake), &sim->state->to_start);
}
