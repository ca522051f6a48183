#include "render/queue.h"

enum {
    MAX_INSTANCES = 1 << 24,
    DIGIT_BITS = 11,
    DIGIT_VALUES = 1 << DIGIT_BITS,
};

void tk_queue_begin(tk_queue *queue, takt_affine to_pixels, tk_rect seen) {
    queue->instances.count = 0;
    queue->last = (tk_rank){0};
    queue->is_shuffled = queue->is_out_of_memory = false;
    queue->snaps_text = true;
    queue->to_pixels = to_pixels;

    // The margin is for the soft edges of shapes.
    takt_affine back = takt_affine_inverse(to_pixels);
    takt_vec2 half = {(float)seen.width / 2, (float)seen.height / 2}, reach = {half.x + 2, half.y + 2};
    queue->pixel = takt_vec2_length(back.x);
    queue->seen_center = takt_affine_point(back, (takt_vec2){(float)seen.x + half.x, (float)seen.y + half.y});
    queue->seen_reach = (takt_vec2){takt_abs(back.x.x) * reach.x + takt_abs(back.y.x) * reach.y,
                                    takt_abs(back.x.y) * reach.x + takt_abs(back.y.y) * reach.y};
}

static bool reserve(tk_instances *instances, tk_ranks *ranks, int32_t count) {
    int32_t capacity = instances->capacity;
    if (tk_array_reserve(NULL, instances, count) && tk_array_reserve(NULL, ranks, instances->capacity)) return true;
    instances->capacity = capacity; // never more than that of the ranks
    return false;
}

bool tk_queue_grow(tk_queue *queue) {
    int32_t count = queue->instances.count;
    queue->is_out_of_memory |= count >= MAX_INSTANCES || !reserve(&queue->instances, &queue->ranks, count + 1);
    return !queue->is_out_of_memory;
}

void tk_queue_free(tk_queue *queue) {
    tk_array_free(NULL, &queue->instances);
    tk_array_free(NULL, &queue->spare_instances);
    tk_array_free(NULL, &queue->ranks);
    tk_array_free(NULL, &queue->spare_ranks);
}

static inline uint32_t digit_of(const tk_rank *rank, bool is_high, int shift) {
    return (uint32_t)((is_high ? rank->high : rank->low) >> shift) & (DIGIT_VALUES - 1);
}

/// A stable counting sort on one digit.
static void sort_by_digit(tk_queue *queue, bool is_high, int shift) {
    const tk_ranks from = queue->ranks, to = queue->spare_ranks;
    int32_t count = queue->instances.count, starts[DIGIT_VALUES] = {0};
    for (int32_t i = 0; i < count; i++) starts[digit_of(&from.items[i], is_high, shift)]++;
    for (int32_t digit = 0, start = 0; digit < DIGIT_VALUES; digit++) {
        int32_t length = starts[digit];
        starts[digit] = start;
        start += length;
    }
    for (int32_t i = 0; i < count; i++) to.items[starts[digit_of(&from.items[i], is_high, shift)]++] = from.items[i];
    queue->ranks = to;
    queue->spare_ranks = from;
}

static void sort_by_bits(tk_queue *queue, bool is_high, uint64_t bits) {
    while (bits) {
        int shift = __builtin_ctzll(bits);
        sort_by_digit(queue, is_high, shift);
        bits &= ~((uint64_t)(DIGIT_VALUES - 1) << shift);
    }
}

/// A radix sort that passes over the bits in which no two ranks differ, and over the serials if they are in order.
static void sort_ranks(tk_queue *queue) {
    const tk_rank *ranks = queue->ranks.items;
    tk_rank differing = {0};
    bool is_low_shuffled = false;
    for (int32_t i = 1; i < queue->instances.count; i++) {
        differing.high |= ranks[i].high ^ ranks[0].high;
        differing.low |= ranks[i].low ^ ranks[0].low;
        is_low_shuffled |= ranks[i].low < ranks[i - 1].low;
    }
    if (is_low_shuffled) sort_by_bits(queue, false, differing.low >> 32 << 32);
    sort_by_bits(queue, true, differing.high);
}

takt_result tk_queue_sort(tk_queue *queue) {
    if (queue->is_out_of_memory)
        return takt_error_set(TAKT_ERROR_LIMIT, "there is too much to draw: more than memory or %d instances allow",
                              MAX_INSTANCES);
    if (!queue->is_shuffled) return TAKT_OK;
    // The arrays trade places, so each must be as long as the others.
    if (!reserve(&queue->spare_instances, &queue->spare_ranks, queue->instances.capacity) ||
        !tk_array_reserve(NULL, &queue->ranks, queue->spare_instances.capacity))
        return tk_out_of_memory();
    sort_ranks(queue);

    tk_instances from = queue->instances, to = queue->spare_instances;
    for (int32_t i = 0; i < from.count; i++) to.items[i] = from.items[(uint32_t)queue->ranks.items[i].low];
    to.count = from.count;
    queue->instances = to;
    queue->spare_instances = from;
    queue->is_shuffled = false;
    return TAKT_OK;
}
