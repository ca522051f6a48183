// Hashes that are alike on every platform. State is hashed field by field: `hash = tk_hash_u64(hash, field)`.
#pragma once

#include <string.h>
#include <takt/core.h>

uint64_t tk_hash_bytes(uint64_t hash, const void *bytes, size_t size);

/// XXH3 with 64 bits as it is, which other programs can check.
uint64_t tk_hash_xxh3(const void *bytes, size_t size);

/// Never 0, so that it can be a map's key or an id.
uint64_t tk_hash_text(const char *text);

static inline uint64_t tk_hash_u64(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9fb21c651e98df25U + 0x632be59bd9b4e019U;
    return hash ^ (hash >> 29);
}

/// All NaNs hash alike, since processors disagree on their bits.
static inline uint64_t tk_hash_double(uint64_t hash, double value) {
    uint64_t bits = 0x7ff8000000000000U;
    if (value == value) memcpy(&bits, &value, sizeof bits);
    return tk_hash_u64(hash, bits);
}

static inline uint64_t tk_hash_floats(uint64_t hash, const float *values, int count) {
    for (int i = 0; i < count; i++) hash = tk_hash_double(hash, values[i]);
    return hash;
}
