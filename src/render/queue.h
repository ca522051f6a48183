// The instances of one pass through one view: culled as they come, then sorted.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "render/instance.h"

/// Where an instance is drawn in the order.
typedef struct tk_rank {
    uint64_t depth;  // the layer (16 bits), above the y of a layer that is sorted by it (32)
    uint64_t serial; // of its creation
} tk_rank;

/// Instances of one texture and style whose ranks leave no room for another between them: the glyphs of a text, say, or
/// sprites that were made in a row. Sorting and batching take a run as a whole.
typedef struct tk_run {
    tk_rank rank; // of the first
    int32_t first, count;
    int32_t first_copy, copy_count; // if there are copies, the run's one instance is drawn at each of their origins
} tk_run;

typedef TK_ARRAY(tk_instance) tk_instances;
typedef TK_ARRAY(tk_run) tk_runs;

/// Zero is an empty one. Its arrays keep their memory from frame to frame.
typedef struct tk_queue {
    tk_instances instances, spare_instances;
    tk_runs runs, spare_runs;          // the newest run's count is not set before sorting
    TK_ARRAY(takt_vec2) copies;        // origins
    tk_rank last;                      // of the newest instance
    bool is_run_open;                  // the newest run can take more instances
    bool is_shuffled;                  // a rank came after a greater one
    bool is_out_of_memory;             // so some instances are missing
    bool snaps_text;                   // still text can be lined up with the pixels
    float sprite_grid;                 // sprites sit on this many points to a unit of the pass, or with 0 anywhere
    takt_affine to_pixels;             // of the surface that it is drawn on
    float pixel;                       // the side of one such pixel, in the space of the pass
    takt_vec2 seen_center, seen_reach; // a box around all that is seen, in the space of the pass
} tk_queue;

/// Empties the queue, to take what `to_pixels` maps into the rectangle `seen`.
void tk_queue_begin(tk_queue *queue, takt_affine to_pixels, tk_rect seen);
/// Appends a run that draws an instance at each of the newest `count` origins in `copies`.
void tk_queue_push_copies(tk_queue *queue, tk_rank rank, const tk_instance *instance, int32_t count);
/// Makes room for one more instance, and a new run for it.
bool tk_queue_start_run(tk_queue *queue, tk_rank rank);
/// Puts the runs and their instances in the order of their ranks. Fails if memory ran out since tk_queue_begin.
takt_result tk_queue_sort(tk_queue *queue);
void tk_queue_free(tk_queue *queue);

/// `y` is 0 on a layer that is not sorted by it.
static inline uint64_t tk_depth_of(int32_t layer, float y) {
    uint32_t bits;
    y += 0.0f; // -0 sorts as 0
    memcpy(&bits, &y, sizeof bits);
    bits ^= bits >> 31 ? UINT32_MAX : UINT32_C(1) << 31;
    return (uint64_t)(uint16_t)((uint32_t)layer - (uint32_t)TAKT_MIN_LAYER) << 32 | bits;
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

/// How many more instances fit without growing.
static inline int32_t tk_queue_room(const tk_queue *queue) {
    return queue->instances.capacity - queue->instances.count;
}

/// Appends an instance, seen or not, for the caller to fill in with this texture and style. Gives NULL when memory has
/// run out. Those of equal rank stay in the order of their coming.
static inline tk_instance *tk_queue_claim(tk_queue *queue, tk_rank rank, uint16_t texture, uint8_t style) {
    int32_t count = queue->instances.count;
    bool continues_run = queue->is_run_open && count < queue->instances.capacity && rank.depth == queue->last.depth &&
                         rank.serial - queue->last.serial <= 1 &&
                         queue->instances.items[count - 1].texture == texture &&
                         queue->instances.items[count - 1].style == style;
    if (!continues_run && !tk_queue_start_run(queue, rank)) return NULL;
    queue->last = rank;
    queue->instances.count = count + 1;
    return &queue->instances.items[count];
}

static inline void tk_queue_push(tk_queue *queue, tk_rank rank, const tk_instance *instance) {
    tk_instance *claimed = tk_queue_claim(queue, rank, instance->texture, instance->style);
    if (claimed) *claimed = *instance;
}
