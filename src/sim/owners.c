// Owners: the project, and each visit to a scene.
#include "sim/sim.h"

enum {
    MAX_ROUNDS = 64
};

takt_owner tk_owner_at(const takt_sim *sim, uint16_t slot) {
    return (takt_owner){(uint64_t)sim->state->owner_generations.items[slot] << 32 | slot};
}

static bool is_alive(const takt_sim *sim, takt_owner owner) {
    uint32_t slot = (uint32_t)owner.id;
    return slot < (uint32_t)sim->state->owner_generations.count && owner.id >> 32 & 1 &&
           tk_owner_at(sim, (uint16_t)slot).id == owner.id;
}

takt_result tk_owner_slot(const takt_sim *sim, takt_owner owner, uint16_t *slot) {
    if (owner.id && !is_alive(sim, owner))
        return takt_error_set(TAKT_ERROR_STALE, "the owner is gone, since its scene was exited; use a current one");
    *slot = owner.id ? (uint16_t)owner.id : sim->owner_slot;
    return TAKT_OK;
}

takt_result tk_owner_create(takt_sim *sim, uint16_t *slot) {
    tk_state *state = sim->state;
    int32_t free_slot = 0;
    while (free_slot < state->owner_generations.count && state->owner_generations.items[free_slot] & 1) free_slot++;
    if (free_slot == TK_MAX_OWNERS)
        return takt_error_set(TAKT_ERROR_LIMIT, "a game has at most %d owners at once", TK_MAX_OWNERS);
    if (free_slot == state->owner_generations.count && !tk_array_push(sim->heap, &state->owner_generations, 0))
        return tk_out_of_memory();
    state->owner_generations.items[free_slot]++;
    *slot = (uint16_t)free_slot;
    return TAKT_OK;
}

static bool destroy_owned(takt_sim *sim, uint16_t slot) {
    const takt_ecs *ecs = sim->ecs;
    for (uint32_t index = 0; index < (uint32_t)ecs->generations.count; index++)
        if (ecs->marks.items[index] == slot) // a free slot stays marked as dying
            takt_entity_destroy(sim, tk_ecs_entity_at(ecs, index));
    bool found = ecs->dying.count;
    tk_finish_destruction(sim);
    return found;
}

void tk_owner_release(takt_sim *sim, uint16_t slot) {
    // An on_destroy runs as this owner, so what it makes must go too.
    for (int round = 0; destroy_owned(sim, slot) && !tk_heap_ran_out(sim->heap); round++)
        if (round == MAX_ROUNDS) takt_fail(sim, "a scene cannot end, since its on_destroy hooks keep making entities");
    tk_tasks_end_owned(sim, slot);
    tk_systems_remove_owned(sim, slot);
    tk_ecs_set_frozen(sim->ecs, slot, false);
    sim->state->owner_generations.items[slot]++;
    sim->owner_slot = TK_PROJECT_SLOT;
}

takt_owner takt_owner_project(takt_sim *sim) {
    return tk_owner_at(sim, TK_PROJECT_SLOT);
}

takt_owner takt_owner_current(takt_sim *sim) {
    return tk_owner_at(sim, sim->owner_slot);
}

takt_result takt_owner_set_current(takt_sim *sim, takt_owner owner) {
    return tk_owner_slot(sim, owner, &sim->owner_slot);
}

bool takt_owner_alive(takt_sim *sim, takt_owner owner) {
    return is_alive(sim, owner);
}

bool takt_owner_frozen(takt_sim *sim, takt_owner owner) {
    return is_alive(sim, owner) && tk_ecs_slot_frozen(sim->ecs, (uint16_t)owner.id);
}
