#include "base/map.h"

#include <string.h>

static uint32_t home_of(const tk_map *map, uint64_t key) {
    return (uint32_t)((key * 0x9e3779b97f4a7c15U) >> 32) & (map->capacity - 1);
}

static struct tk_map_slot *probe(const tk_map *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->slots[at].key && map->slots[at].key != key) at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

uint64_t tk_map_get(const tk_map *map, uint64_t key) {
    return map->count ? probe(map, key)->value : 0;
}

static bool grow(takt_heap *heap, tk_map *map) {
    if (map->capacity >= 1U << 26) return false;
    tk_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    grown.slots = tk_alloc_zeroed(heap, grown.capacity * sizeof *grown.slots);
    if (!grown.slots) return false;
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key) *probe(&grown, map->slots[i].key) = map->slots[i];
    tk_map_free(heap, map);
    *map = grown;
    return true;
}

bool tk_map_put(takt_heap *heap, tk_map *map, uint64_t key, uint64_t value) {
    if (map->count * 2 >= map->capacity && !grow(heap, map)) return false;
    struct tk_map_slot *slot = probe(map, key);
    map->count += !slot->key;
    *slot = (struct tk_map_slot){key, value};
    return true;
}

void tk_map_remove(tk_map *map, uint64_t key) {
    if (!map->count) return;
    uint32_t mask = map->capacity - 1, hole = (uint32_t)(probe(map, key) - map->slots);
    if (!map->slots[hole].key) return;
    // Pull later keys back over the hole, so that no probe ends early.
    for (uint32_t at = (hole + 1) & mask; map->slots[at].key; at = (at + 1) & mask) {
        if (((at - home_of(map, map->slots[at].key)) & mask) < ((at - hole) & mask)) continue;
        map->slots[hole] = map->slots[at];
        hole = at;
    }
    map->slots[hole] = (struct tk_map_slot){0};
    map->count--;
}

void tk_map_clear(tk_map *map) {
    if (map->count) memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}

void tk_map_free(takt_heap *heap, tk_map *map) {
    tk_free(heap, map->slots, map->capacity * sizeof *map->slots);
    *map = (tk_map){0};
}
