// Snapshots: copies of every heap of a simulation.
#include <stdlib.h>

#include "sim/sim.h"

struct takt_snapshot {
    const takt_sim *sim;
    int64_t tick;
    int32_t heap_count;
    tk_heap_image images[TK_MAX_HEAPS];
};

static takt_result check_moment(const takt_sim *sim) {
    if (!sim->is_running && !sim->is_drawing) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_STATE, "snapshots are taken and restored between ticks, not from game code");
}

static takt_result check(const takt_sim *sim, const takt_snapshot *snapshot) {
    if (snapshot && snapshot->sim == sim) return check_moment(sim);
    return takt_error_set(TAKT_ERROR_ARGUMENT, "a snapshot serves only the simulation that made it");
}

takt_result tk_snapshot_check_saving(const takt_sim *sim) {
    TK_TRY(check_moment(sim));
    return sim->has_failed ? takt_error_set(TAKT_ERROR_STATE, "a game that has failed has no state to keep") : TAKT_OK;
}

takt_result takt_snapshot_save(takt_sim *sim, takt_snapshot *snapshot) {
    TK_TRY(check(sim, snapshot));
    TK_TRY(tk_snapshot_check_saving(sim));
    for (int32_t i = 0; i < sim->heap_count; i++)
        if (!tk_heap_image_reserve(&snapshot->images[i], sim->heaps[i])) return tk_out_of_memory();
    for (int32_t i = 0; i < sim->heap_count; i++) tk_heap_save(sim->heaps[i], &snapshot->images[i]);
    snapshot->tick = sim->state->tick;
    snapshot->heap_count = sim->heap_count;
    sim->has_snapshots = true;
    return TAKT_OK;
}

takt_snapshot *takt_snapshot_create(takt_sim *sim) {
    takt_snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!snapshot) {
        tk_out_of_memory();
        return NULL;
    }
    snapshot->sim = sim;
    if (takt_snapshot_save(sim, snapshot) == TAKT_OK) return snapshot;
    takt_snapshot_destroy(snapshot);
    return NULL;
}

takt_result takt_snapshot_restore(takt_sim *sim, const takt_snapshot *snapshot) {
    TK_TRY(check(sim, snapshot));
    if (snapshot->heap_count != sim->heap_count)
        return takt_error_set(TAKT_ERROR_STATE, "the snapshot is from before a console brought Lua into this game");
    for (int32_t i = 0; i < sim->heap_count; i++) tk_heap_restore(&snapshot->images[i]);
    memset(sim->type_cache, 0, sizeof sim->type_cache);
    sim->owner_slot = TK_PROJECT_SLOT;
    sim->has_failed = sim->wants_quit = false;
    for (int32_t i = 0; i < sim->extension_count; i++)
        if (sim->extensions[i].on_restore) sim->extensions[i].on_restore(sim, sim->extensions[i].data);
    return TAKT_OK;
}

int64_t takt_snapshot_tick(const takt_snapshot *snapshot) {
    return snapshot->tick;
}

size_t takt_snapshot_memory(const takt_snapshot *snapshot) {
    size_t bytes = sizeof *snapshot;
    for (int i = 0; i < TK_MAX_HEAPS; i++) bytes += snapshot->images[i].capacity;
    return bytes;
}

size_t takt_snapshot_size(const takt_snapshot *snapshot) {
    size_t bytes = 0;
    for (int i = 0; i < TK_MAX_HEAPS; i++) bytes += snapshot->images[i].size;
    return bytes;
}

void takt_snapshot_destroy(takt_snapshot *snapshot) {
    if (!snapshot) return;
    for (int i = 0; i < TK_MAX_HEAPS; i++) tk_heap_image_free(&snapshot->images[i]);
    free(snapshot);
}
