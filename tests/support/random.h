// Seeded random numbers for property tests (SplitMix64), alike on every platform.
#pragma once

#include <stdint.h>

static inline uint64_t random_bits(uint64_t *seed) {
    uint64_t z = *seed += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

/// From 0 to `count` - 1.
static inline uint32_t random_below(uint64_t *seed, uint32_t count) {
    return (uint32_t)(random_bits(seed) % count);
}

static inline double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * (double)(random_bits(seed) >> 11) * 0x1p-53;
}
