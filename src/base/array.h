// The growable array. Zero is an empty one. Each call names the heap that holds the items; NULL is the C library's.
#pragma once

#include <string.h>

#include "base/heap.h"

#define TK_ARRAY(type)                                                                                                 \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        int32_t count, capacity;                                                                                       \
    }

/// Makes room for `needed` items in all. False when memory has run out.
#define tk_array_reserve(heap, array, needed)                                                                          \
    ((needed) <= (array)->capacity ||                                                                                  \
     tk_array_grow(heap, &(array)->items, &(array)->capacity, needed, sizeof *(array)->items))

/// Appends the value that follows the array. False when memory has run out.
#define tk_array_push(heap, array, ...)                                                                                \
    (tk_array_reserve(heap, array, (array)->count + 1) ? ((array)->items[(array)->count++] = (__VA_ARGS__), true)      \
                                                       : false)

/// Removes `number` items from `index` on, and keeps the order of the rest.
#define tk_array_remove(array, index, number)                                                                          \
    tk_array_close_gap((array)->items, &(array)->count, index, number, sizeof *(array)->items)

#define tk_array_free(heap, array)                                                                                     \
    (tk_free(heap, (array)->items, (size_t)(array)->capacity * sizeof *(array)->items), (array)->items = NULL,         \
     (void)((array)->count = (array)->capacity = 0))

bool tk_array_grow(takt_heap *heap, void *items_address, int32_t *capacity, int64_t needed, size_t item_size);
void tk_array_close_gap(void *items, int32_t *count, int32_t index, int32_t number, size_t item_size);

/// Sorts, keeping equal items in their order, which qsort does not promise. False when memory has run out.
bool tk_sort(void *items, int32_t count, size_t item_size, int (*compare)(const void *, const void *));
