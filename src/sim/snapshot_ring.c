// Recent snapshots, within a count and a budget of memory.
#include <stdlib.h>

#include "sim/sim.h"

struct takt_snapshot_ring {
    takt_sim *sim;
    int32_t limit;
    size_t budget;
    TK_ARRAY(takt_snapshot *) snapshots; // by rising tick
    int32_t kept;                        // those past it were trimmed, and wait to be used again
};

takt_snapshot_ring *takt_snapshot_ring_create(takt_sim *sim, const takt_snapshot_ring_desc *given) {
    takt_snapshot_ring_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    if (!sim || desc.count < 0 || desc.count > 1 << 16) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "a ring needs a simulation, and a count of at most 65536");
        return NULL;
    }
    takt_snapshot_ring *ring = calloc(1, sizeof *ring);
    if (ring)
        *ring = (takt_snapshot_ring){sim, desc.count ? desc.count : 64, desc.budget ? desc.budget : (size_t)256 << 20};
    else
        tk_out_of_memory();
    return ring;
}

static void drop(takt_snapshot_ring *ring, int32_t index) {
    takt_snapshot_destroy(ring->snapshots.items[index]);
    tk_array_remove(&ring->snapshots, index, 1);
    ring->kept -= index < ring->kept;
}

void takt_snapshot_ring_destroy(takt_snapshot_ring *ring) {
    if (!ring) return;
    while (ring->snapshots.count) drop(ring, ring->snapshots.count - 1);
    tk_array_free(NULL, &ring->snapshots);
    free(ring);
}

size_t takt_snapshot_ring_memory(const takt_snapshot_ring *ring) {
    size_t bytes = 0;
    for (int32_t i = 0; i < ring->snapshots.count; i++) bytes += takt_snapshot_memory(ring->snapshots.items[i]);
    return bytes;
}

static int32_t count_until(const takt_snapshot_ring *ring, int64_t tick) {
    int32_t count = ring->kept;
    while (count && takt_snapshot_tick(ring->snapshots.items[count - 1]) > tick) count--;
    return count;
}

void takt_snapshot_ring_trim(takt_snapshot_ring *ring, int64_t tick) {
    ring->kept = count_until(ring, tick);
}

// Turns the oldest snapshot into a spare one, if a new one would not fit.
static void recycle_oldest(takt_snapshot_ring *ring) {
    if (ring->kept == 0 || ring->kept < ring->snapshots.count) return;
    takt_snapshot **snapshots = ring->snapshots.items, *oldest = snapshots[0];
    size_t expected = takt_snapshot_memory(snapshots[ring->kept - 1]);
    if (ring->kept < ring->limit && takt_snapshot_ring_memory(ring) + expected <= ring->budget) return;
    memmove(snapshots, snapshots + 1, (size_t)--ring->kept * sizeof(takt_snapshot *));
    snapshots[ring->kept] = oldest;
}

takt_result takt_snapshot_ring_save(takt_snapshot_ring *ring) {
    TK_TRY(tk_snapshot_check_saving(ring->sim));
    takt_snapshot_ring_trim(ring, ring->sim->state->tick - 1);
    recycle_oldest(ring);
    if (ring->kept < ring->snapshots.count) {
        TK_TRY(takt_snapshot_save(ring->sim, ring->snapshots.items[ring->kept]));
    } else {
        if (!tk_array_reserve(NULL, &ring->snapshots, ring->kept + 1)) return tk_out_of_memory();
        takt_snapshot *snapshot = takt_snapshot_create(ring->sim);
        if (!snapshot) return takt_error_code();
        ring->snapshots.items[ring->snapshots.count++] = snapshot;
    }
    size_t size = takt_snapshot_memory(ring->snapshots.items[ring->kept++]);
    if (size > ring->budget) {
        drop(ring, ring->kept - 1);
        return takt_error_set(TAKT_ERROR_LIMIT, "a snapshot takes %zu bytes, but the ring's whole budget is %zu", size,
                              ring->budget);
    }
    while (takt_snapshot_ring_memory(ring) > ring->budget)
        drop(ring, ring->kept < ring->snapshots.count ? ring->kept : 0);
    return TAKT_OK;
}

const takt_snapshot *takt_snapshot_ring_find(const takt_snapshot_ring *ring, int64_t tick) {
    int32_t count = count_until(ring, tick);
    return count ? ring->snapshots.items[count - 1] : NULL;
}

const takt_snapshot *takt_snapshot_ring_oldest(const takt_snapshot_ring *ring) {
    return ring->kept ? ring->snapshots.items[0] : NULL;
}
