// The instances of one pass through one view: culled as they come, then sorted.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "render/instance.h"

/// Where an instance is drawn in the order, as one 128-bit number: the layer (16 bits), the y of a layer that is sorted
/// by it (32), the creation serial (48), and the instance's index (32).
typedef struct tk_rank {
    uint64_t high, low;
} tk_rank;

typedef TK_ARRAY(tk_instance) tk_instances;
typedef TK_ARRAY(tk_rank) tk_ranks;

/// Zero is an empty one. Its arrays keep their memory from frame to frame.
typedef struct tk_queue {
    tk_instances instances, spare_instances;
    tk_ranks ranks, spare_ranks;       // one for each instance; their counts are not kept
    tk_rank last;                      // the newest
    bool is_shuffled;                  // a rank came after a greater one
    bool is_out_of_memory;             // so some instances are missing
    bool snaps_text;                   // still text can be lined up with the pixels
    takt_affine to_pixels;             // of the surface that it is drawn on
    float pixel;                       // the side of one such pixel, in the space of the pass
    takt_vec2 seen_center, seen_reach; // a box around all that is seen, in the space of the pass
} tk_queue;

/// Empties the queue, to take what `to_pixels` maps into the rectangle `seen`.
void tk_queue_begin(tk_queue *queue, takt_affine to_pixels, tk_rect seen);
/// Puts the instances in the order of their ranks. Fails if memory ran out since tk_queue_begin.
takt_result tk_queue_sort(tk_queue *queue);
void tk_queue_free(tk_queue *queue);
bool tk_queue_grow(tk_queue *queue);

/// `y` is 0 on a layer that is not sorted by it.
static inline tk_rank tk_rank_of(int32_t layer, float y, uint64_t serial) {
    uint32_t bits;
    y += 0.0f; // -0 sorts as 0
    memcpy(&bits, &y, sizeof bits);
    bits ^= bits >> 31 ? UINT32_MAX : UINT32_C(1) << 31;
    uint64_t level = (uint16_t)((uint32_t)layer - (uint32_t)TAKT_MIN_LAYER);
    return (tk_rank){level << 48 | (uint64_t)bits << 16 | (uint16_t)(serial >> 32), serial << 32};
}

/// Whether a box may be seen. One with a NaN is not.
static inline bool tk_queue_sees_box(const tk_queue *queue, takt_vec2 center, takt_vec2 reach) {
    return takt_abs(center.x - queue->seen_center.x) - reach.x <= queue->seen_reach.x &&
           takt_abs(center.y - queue->seen_center.y) - reach.y <= queue->seen_reach.y;
}

static inline bool tk_queue_sees(const tk_queue *queue, const tk_instance *quad) {
    takt_vec2 center = takt_vec2_add(quad->origin, takt_vec2_scale(takt_vec2_add(quad->x, quad->y), 0.5f));
    takt_vec2 span = {takt_abs(quad->x.x) + takt_abs(quad->y.x), takt_abs(quad->x.y) + takt_abs(quad->y.y)};
    return tk_queue_sees_box(queue, center, takt_vec2_scale(span, 0.5f));
}

/// Appends an instance, seen or not. Those of equal rank stay in the order of their coming.
static inline void tk_queue_push(tk_queue *queue, tk_rank rank, const tk_instance *instance) {
    int32_t index = queue->instances.count;
    if (TK_UNLIKELY(index == queue->instances.capacity) && !tk_queue_grow(queue)) return;
    rank.low |= (uint32_t)index;
    queue->is_shuffled |= rank.high < queue->last.high || (rank.high == queue->last.high && rank.low < queue->last.low);
    queue->last = queue->ranks.items[index] = rank;
    queue->instances.items[index] = *instance;
    queue->instances.count = index + 1;
}
