// The bounded reader of binary files. Numbers are big-endian, and whatever lies past the end reads as zero.
#pragma once

#include <string.h>
#include <takt/core.h>

typedef struct tk_span {
    const uint8_t *bytes;
    uint32_t size;
} tk_span;

static inline bool tk_span_holds(tk_span span, uint64_t at, uint64_t size) {
    return at <= span.size && size <= span.size - at;
}

/// Empty unless the span holds all of it.
static inline tk_span tk_span_part(tk_span span, uint64_t at, uint64_t size) {
    return size && tk_span_holds(span, at, size) ? (tk_span){span.bytes + at, (uint32_t)size} : (tk_span){0};
}

static inline tk_span tk_span_from(tk_span span, uint64_t at) {
    return tk_span_part(span, at, span.size - at);
}

static inline uint32_t tk_span_u8(tk_span span, uint64_t at) {
    return at < span.size ? span.bytes[at] : 0;
}

static inline uint32_t tk_span_u16(tk_span span, uint64_t at) {
    return span.bytes && tk_span_holds(span, at, 2) ? (uint32_t)span.bytes[at] << 8 | span.bytes[at + 1] : 0;
}

static inline int32_t tk_span_i16(tk_span span, uint64_t at) {
    return (int16_t)tk_span_u16(span, at);
}

static inline uint32_t tk_span_u32(tk_span span, uint64_t at) {
    return tk_span_u16(span, at) << 16 | tk_span_u16(span, at + 2);
}

/// For the few formats whose numbers are little-endian. `size` is at most 4.
static inline uint32_t tk_span_little(tk_span span, uint64_t at, int size) {
    uint32_t number = 0;
    while (size--) number = number << 8 | tk_span_u8(span, at + (uint64_t)size);
    return number;
}

static inline bool tk_span_matches(tk_span span, uint64_t at, const char *text) {
    return span.bytes && tk_span_holds(span, at, strlen(text)) && memcmp(span.bytes + at, text, strlen(text)) == 0;
}
