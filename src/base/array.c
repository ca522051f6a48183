#include "base/array.h"

#include <stdlib.h>

bool tk_array_grow(takt_heap *heap, void *items_address, int32_t *capacity, int64_t needed, size_t item_size) {
    int64_t grown = *capacity ? (int64_t)*capacity * 2 : 4;
    if (grown < needed) grown = needed;
    if (grown * (int64_t)(item_size ? item_size : 1) > INT32_MAX) return false;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = tk_resize(heap, items, (size_t)*capacity * item_size, (size_t)grown * item_size);
    if (!items) return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = (int32_t)grown;
    return true;
}

void tk_array_close_gap(void *items, int32_t *count, int32_t index, int32_t number, size_t item_size) {
    if (number == 0) return;
    char *gap = (char *)items + (size_t)index * item_size;
    *count -= number;
    memmove(gap, gap + (size_t)number * item_size, (size_t)(*count - index) * item_size);
}

static void merge_sort(char *items, char *spare, size_t count, size_t size,
                       int (*compare)(const void *, const void *)) {
    if (count < 2) return;
    size_t half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(items, spare, half, size, compare);
    merge_sort(right, spare, count - half, size, compare);
    if (compare(right - size, right) <= 0) return;
    char *left = memcpy(spare, items, half * size), *left_end = left + half * size;
    for (char *out = items; left < left_end; out += size) {
        char **from = right < end && compare(right, left) < 0 ? &right : &left;
        memcpy(out, *from, size);
        *from += size;
    }
}

bool tk_sort(void *items, int32_t count, size_t item_size, int (*compare)(const void *, const void *)) {
    _Alignas(16) char nearby[4096]; // small sorts, as in a steady tick, call no malloc
    size_t needed = (size_t)(count / 2) * item_size;
    char *spare = needed <= sizeof nearby ? nearby : malloc(needed);
    if (!spare) return false;
    merge_sort(items, spare, (size_t)count, item_size, compare);
    if (spare != nearby) free(spare);
    return true;
}
