#include "render/queue.h"

enum {
    MAX_INSTANCES = 1 << 24,
    DIGIT_BITS = 11,
    DIGIT_VALUES = 1 << DIGIT_BITS,
};

void tk_queue_begin(tk_queue *queue, takt_affine to_pixels, tk_rect seen) {
    queue->instances.count = queue->runs.count = queue->copies.count = 0;
    queue->last = (tk_rank){0};
    queue->is_run_open = queue->is_shuffled = queue->is_out_of_memory = false;
    queue->snaps_text = true;
    queue->sprite_grid = 0;
    queue->to_pixels = to_pixels;

    // The margin is for the soft edges of shapes.
    takt_affine back = takt_affine_inverse(to_pixels);
    takt_vec2 half = {(float)seen.width / 2, (float)seen.height / 2}, reach = {half.x + 2, half.y + 2};
    queue->pixel = takt_vec2_length(back.x);
    queue->seen_center = takt_affine_point(back, (takt_vec2){(float)seen.x + half.x, (float)seen.y + half.y});
    queue->seen_reach = (takt_vec2){takt_abs(back.x.x) * reach.x + takt_abs(back.y.x) * reach.y,
                                    takt_abs(back.x.y) * reach.x + takt_abs(back.y.y) * reach.y};
}

static void end_run(tk_queue *queue) {
    if (!queue->runs.count) return;
    tk_run *run = &queue->runs.items[queue->runs.count - 1];
    run->count = queue->instances.count - run->first;
}

bool tk_queue_start_run(tk_queue *queue, tk_rank rank) {
    int32_t count = queue->instances.count;
    end_run(queue);
    queue->is_run_open = count < MAX_INSTANCES && tk_array_reserve(NULL, &queue->instances, count + 1) &&
                         tk_array_push(NULL, &queue->runs, ((tk_run){rank, count}));
    queue->is_out_of_memory |= !queue->is_run_open;
    queue->is_shuffled |=
        rank.depth < queue->last.depth || (rank.depth == queue->last.depth && rank.serial < queue->last.serial);
    return queue->is_run_open;
}

void tk_queue_push_copies(tk_queue *queue, tk_rank rank, const tk_instance *instance, int32_t count) {
    if (!count || !tk_queue_start_run(queue, rank)) return;
    tk_run *run = &queue->runs.items[queue->runs.count - 1];
    run->first_copy = queue->copies.count - count;
    run->copy_count = count;
    queue->last = rank;
    queue->instances.items[queue->instances.count++] = *instance;
    queue->is_run_open = false;
}

void tk_queue_free(tk_queue *queue) {
    tk_array_free(NULL, &queue->instances);
    tk_array_free(NULL, &queue->spare_instances);
    tk_array_free(NULL, &queue->runs);
    tk_array_free(NULL, &queue->copies);
    tk_array_free(NULL, &queue->spare_runs);
}

static inline uint32_t digit_of(const tk_run *run, bool of_depth, int shift) {
    return (uint32_t)((of_depth ? run->rank.depth : run->rank.serial) >> shift) & (DIGIT_VALUES - 1);
}

/// A stable counting sort on one digit.
static void sort_by_digit(tk_queue *queue, bool of_depth, int shift) {
    tk_runs from = queue->runs, to = queue->spare_runs;
    int32_t starts[DIGIT_VALUES] = {0};
    for (int32_t i = 0; i < from.count; i++) starts[digit_of(&from.items[i], of_depth, shift)]++;
    for (int32_t digit = 0, start = 0; digit < DIGIT_VALUES; digit++) {
        int32_t length = starts[digit];
        starts[digit] = start;
        start += length;
    }
    for (int32_t i = 0; i < from.count; i++)
        to.items[starts[digit_of(&from.items[i], of_depth, shift)]++] = from.items[i];
    to.count = from.count;
    queue->runs = to;
    queue->spare_runs = from;
}

static void sort_by_bits(tk_queue *queue, bool of_depth, uint64_t bits) {
    while (bits) {
        int shift = __builtin_ctzll(bits);
        sort_by_digit(queue, of_depth, shift);
        bits &= ~((uint64_t)(DIGIT_VALUES - 1) << shift);
    }
}

/// A radix sort that passes over the bits in which no two ranks differ, and over the serials if they are in order.
static void sort_runs(tk_queue *queue) {
    const tk_run *runs = queue->runs.items;
    tk_rank differing = {0};
    bool are_serials_shuffled = false;
    for (int32_t i = 1; i < queue->runs.count; i++) {
        differing.depth |= runs[i].rank.depth ^ runs[0].rank.depth;
        differing.serial |= runs[i].rank.serial ^ runs[0].rank.serial;
        are_serials_shuffled |= runs[i].rank.serial < runs[i - 1].rank.serial;
    }
    if (are_serials_shuffled) sort_by_bits(queue, false, differing.serial);
    sort_by_bits(queue, true, differing.depth);
}

static void gather_instances(tk_queue *queue) {
    tk_instances from = queue->instances, to = queue->spare_instances;
    to.count = 0;
    for (tk_run *run = queue->runs.items; run < queue->runs.items + queue->runs.count; run++) {
        const tk_instance *instances = &from.items[run->first];
        run->first = to.count;
        for (int32_t i = 0; i < run->count; i++) to.items[to.count++] = instances[i];
    }
    queue->instances = to;
    queue->spare_instances = from;
}

takt_result tk_queue_sort(tk_queue *queue) {
    if (queue->is_out_of_memory)
        return takt_error_set(TAKT_ERROR_LIMIT, "there is too much to draw: more than memory or %d instances allow",
                              MAX_INSTANCES);
    end_run(queue);
    if (!queue->is_shuffled) return TAKT_OK;
    if (!tk_array_reserve(NULL, &queue->spare_instances, queue->instances.count) ||
        !tk_array_reserve(NULL, &queue->spare_runs, queue->runs.count))
        return tk_out_of_memory();
    sort_runs(queue);
    gather_instances(queue);
    queue->is_shuffled = false;
    return TAKT_OK;
}
