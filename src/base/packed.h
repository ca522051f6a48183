// Plain data as bytes, which C and Lua both read and write. A value is a tag and what follows it. Counts take 7 bits a
// byte, lowest first, and fixed numbers are big-endian.
#pragma once

#include "base/text.h"

enum {
    TK_PACKED_MAX_BYTES = 16 << 20,
    TK_PACKED_MAX_DEPTH = 100,
};

typedef enum tk_packed_tag {
    TK_PACKED_FALSE,
    TK_PACKED_TRUE,
    TK_PACKED_INTEGER, // a count: twice the number, or for a negative one twice its complement, plus 1
    TK_PACKED_FLOAT,   // the 8 bytes of a double
    TK_PACKED_STRING,  // a count, and the bytes
    TK_PACKED_TABLE,   // counts for its shape, items and pairs; the items; the pairs, whose keys are not tables or NaN
} tk_packed_tag;

/// What a table stands for.
typedef enum tk_packed_shape {
    TK_SHAPE_PLAIN,
    TK_SHAPE_VEC2,
    TK_SHAPE_VEC3,
    TK_SHAPE_QUAT,
    TK_SHAPE_COLOR,
    TK_SHAPE_AFFINE,
    TK_SHAPE_MAT4,
    TK_SHAPE_JSON_OBJECT,
    TK_SHAPE_JSON_NULL,
    TK_SHAPE_COUNT,
} tk_packed_shape;

/// One value; of a table, only the head.
typedef struct tk_packed {
    tk_packed_tag tag;
    tk_packed_shape shape;
    int32_t items, pairs;
    int64_t integer;
    double number;
    takt_bytes string;
} tk_packed;

/// Once broken, it gives only false.
typedef struct tk_unpacker {
    const char *at, *end;
    bool is_broken;
} tk_unpacker;

/// Appends a value. Fails past TK_PACKED_MAX_BYTES.
takt_result tk_pack(tk_text *bytes, tk_packed value);

tk_packed tk_unpack(tk_unpacker *in);
/// Moves past the members of a value that was just unpacked.
void tk_unpack_skip(tk_unpacker *in, tk_packed value);
/// Whether the bytes are exactly one table, within the limits. Code that walks them need then check nothing.
bool tk_packed_is_table(takt_bytes bytes);

uint64_t tk_load_fixed(const char *bytes, int size);
void tk_store_fixed(char *bytes, int size, uint64_t value);
