// Trying something on a running game, with a way back.
#include "base/hash.h"
#include "sim/sim.h"

uint64_t takt_extension_hash_others(takt_sim *sim, const char *name) {
    uint64_t hash = tk_hash_u64(tk_sim_world_hash(sim), sim->wants_quit);
    hash = tk_hash_u64(hash, (uint64_t)(sim->outbox.count - sim->outbox_taken));
    for (int32_t i = 0; i < sim->extension_count; i++) {
        const takt_extension_desc *other = &sim->extensions[i];
        if (other->hash && strcmp(other->name, name) != 0) hash = tk_hash_u64(hash, other->hash(sim, other->data));
    }
    return hash;
}

static void drop_additions(takt_sim *sim, int32_t extension_count, int32_t heap_count) {
    while (sim->extension_count > extension_count) {
        takt_extension_desc added = sim->extensions[sim->extension_count - 1];
        __atomic_store_n(&sim->extension_count, sim->extension_count - 1, __ATOMIC_RELEASE);
        if (added.destroy) added.destroy(added.data);
    }
    while (sim->heap_count > heap_count) tk_heap_destroy(sim->heaps[--sim->heap_count]);
}

takt_result takt_extension_try(takt_sim *sim, bool (*attempt)(takt_sim *sim, void *context), void *context) {
    bool had_failed = sim->has_failed, had_snapshots = sim->has_snapshots, wanted_quit = sim->wants_quit;
    sim->has_failed = false;
    takt_snapshot *before = takt_snapshot_create(sim);
    if (!before) {
        sim->has_failed = had_failed;
        return takt_error_code();
    }
    int32_t extension_count = sim->extension_count, heap_count = sim->heap_count;
    int32_t unsent = sim->outbox.count - sim->outbox_taken;
    tk_text failure = sim->failure;
    sim->failure = (tk_text){0};
    sim->has_snapshots = false;
    sim->owner_slot = TK_PROJECT_SLOT;

    bool keeps = attempt(sim, context);

    takt_result result = tk_sim_outcome(sim);
    if (!keeps || result != TAKT_OK || had_failed) {
        drop_additions(sim, extension_count, heap_count);
        takt_snapshot_restore(sim, before);
        sim->outbox.count = sim->outbox_taken + unsent;
        sim->wants_quit = wanted_quit;
    }
    takt_snapshot_destroy(before);
    tk_array_free(NULL, &sim->failure);
    sim->failure = failure;
    sim->has_failed = had_failed;
    sim->has_snapshots = had_snapshots;
    return result;
}
