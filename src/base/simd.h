// Four lanes at once, through the compiler's vectors: SSE2, NEON and wasm SIMD all give the bits of scalar code.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float tk_float4 __attribute__((vector_size(16)));
typedef int32_t tk_int4 __attribute__((vector_size(16))); // a comparison gives -1 in the lanes where it holds

/// Asks for the memory that a walk through an array will reach soon. Past the array's end it does no harm.
#define TK_PREFETCH(item)                                                                                              \
    __builtin_prefetch((const void *)((uintptr_t)(item) + 4096)) // NOLINT(performance-no-int-to-ptr)

#define TK_SHUFFLE(lanes, ...) __builtin_shufflevector(lanes, lanes, __VA_ARGS__)

static inline tk_float4 tk_load4(const void *from) {
    tk_float4 lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

/// The upper two lanes are zero.
static inline tk_float4 tk_load2(const void *from) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    uint64_t low;
    memcpy(&low, from, sizeof low);
    return (tk_float4)(halves){low, 0};
}

static inline tk_float4 tk_abs4(tk_float4 lanes) {
    return (tk_float4)((tk_int4)lanes & INT32_MAX);
}

/// Adds the upper two lanes to the lower two. The upper two of the result repeat them.
static inline tk_float4 tk_add_halves(tk_float4 lanes) {
    return lanes + TK_SHUFFLE(lanes, 2, 3, 0, 1);
}

static inline bool tk_all4(tk_int4 comparison) {
#ifdef __SSE2__
    return _mm_movemask_ps((__m128)comparison) == 15;
#else
    return comparison[0] & comparison[1] & comparison[2] & comparison[3];
#endif
}

/// Keeps each lane from 0 to 1, and takes NaN for 0.
static inline tk_float4 tk_saturate4(tk_float4 lanes) {
#ifdef __SSE2__
    return _mm_min_ps(_mm_max_ps(lanes, _mm_setzero_ps()), _mm_set1_ps(1));
#else
    tk_int4 is_high = lanes > 1;
    return (tk_float4)(((tk_int4)lanes & (lanes > 0) & ~is_high) | ((tk_int4)(tk_float4){1, 1, 1, 1} & is_high));
#endif
}

/// Rounds lanes that are from 0 to 255 down to bytes.
static inline void tk_store_bytes4(uint8_t bytes[4], tk_float4 lanes) {
    tk_int4 whole = __builtin_convertvector(lanes, tk_int4);
#ifdef __SSE2__
    __m128i shorts = _mm_packs_epi32((__m128i)whole, (__m128i)whole);
    int32_t packed = _mm_cvtsi128_si32(_mm_packus_epi16(shorts, shorts));
    memcpy(bytes, &packed, sizeof packed);
#else
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)whole[i];
#endif
}
