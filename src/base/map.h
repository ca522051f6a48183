// The hash map, from a nonzero 64-bit key to a nonzero 64-bit value. Zero is an empty one. Text is keyed by
// tk_hash_text. Each call names the heap that holds the slots; NULL is the C library's.
#pragma once

#include "base/heap.h"

typedef struct tk_map {
    struct tk_map_slot {
        uint64_t key, value;
    } * slots;
    uint32_t count, capacity; // capacity is a power of two, at least twice the count
} tk_map;

/// The key's value, or 0.
uint64_t tk_map_get(const tk_map *map, uint64_t key);
/// False when memory has run out.
bool tk_map_put(takt_heap *heap, tk_map *map, uint64_t key, uint64_t value);
void tk_map_remove(tk_map *map, uint64_t key);
void tk_map_clear(tk_map *map);
void tk_map_free(takt_heap *heap, tk_map *map);
