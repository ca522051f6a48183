#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t tk_hash_xxh3(const void *bytes, size_t size) {
    return XXH3_64bits(size ? bytes : "", size);
}

uint64_t tk_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    return tk_hash_u64(hash, tk_hash_xxh3(bytes, size));
}

uint64_t tk_hash_text(const char *text) {
    uint64_t hash = XXH3_64bits(text, strlen(text));
    return hash ? hash : 1;
}
