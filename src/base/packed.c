#include "base/packed.h"

#include <math.h>

#include "base/error.h"

uint64_t tk_load_fixed(const char *bytes, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++) value = value << 8 | (uint8_t)bytes[i];
    return value;
}

void tk_store_fixed(char *bytes, int size, uint64_t value) {
    for (; size--; value >>= 8) bytes[size] = (char)value;
}

static char *put_count(char *at, uint64_t count) {
    for (; count > 0x7f; count >>= 7) *at++ = (char)(count | 0x80);
    *at++ = (char)count;
    return at;
}

// All NaNs are written alike, since processors disagree on their bits.
static char *put_float(char *at, double number) {
    uint64_t bits = 0x7ff8000000000000U;
    if (!isnan(number)) memcpy(&bits, &number, sizeof bits);
    tk_store_fixed(at, 8, bits);
    return at + 8;
}

takt_result tk_pack(tk_text *bytes, tk_packed value) {
    char head[32] = {(char)value.tag}, *at = head + 1;
    uint64_t doubled = (uint64_t)value.integer << 1;
    if (value.tag == TK_PACKED_INTEGER) at = put_count(at, value.integer < 0 ? ~doubled : doubled);
    if (value.tag == TK_PACKED_FLOAT) at = put_float(at, value.number);
    if (value.tag == TK_PACKED_STRING) at = put_count(at, value.string.size);
    if (value.tag == TK_PACKED_TABLE)
        at = put_count(put_count(put_count(at, value.shape), (uint64_t)value.items), (uint64_t)value.pairs);
    size_t head_size = (size_t)(at - head), size = value.string.size;
    if (size > TK_PACKED_MAX_BYTES || (size_t)bytes->count + head_size + size > TK_PACKED_MAX_BYTES)
        return takt_error_set(TAKT_ERROR_LIMIT, "a save holds at most %d MB; split it among slots",
                              TK_PACKED_MAX_BYTES >> 20);
    bool fits = tk_text_append(bytes, head, head_size) && (!size || tk_text_append(bytes, value.string.data, size));
    return fits ? TAKT_OK : tk_out_of_memory();
}

static const char *take(tk_unpacker *in, uint64_t size) {
    in->is_broken |= size > (uint64_t)(in->end - in->at);
    if (in->is_broken) return NULL;
    in->at += size;
    return in->at - size;
}

static uint64_t take_fixed(tk_unpacker *in, int size) {
    const char *bytes = take(in, (uint64_t)size);
    return bytes ? tk_load_fixed(bytes, size) : 0;
}

static uint64_t take_count(tk_unpacker *in, uint64_t max) {
    uint64_t count = 0, byte = 0x80;
    for (int shift = 0; byte & 0x80 && shift < 64; shift += 7) {
        byte = take_fixed(in, 1);
        count |= (byte & 0x7f) << shift;
    }
    in->is_broken |= byte & 0x80 || count > max;
    return in->is_broken ? 0 : count;
}

tk_packed tk_unpack(tk_unpacker *in) {
    tk_packed value = {(tk_packed_tag)take_count(in, TK_PACKED_TABLE)};
    if (value.tag == TK_PACKED_INTEGER) {
        uint64_t count = take_count(in, UINT64_MAX);
        value.integer = (int64_t)(count & 1 ? ~(count >> 1) : count >> 1);
    } else if (value.tag == TK_PACKED_FLOAT) {
        uint64_t bits = take_fixed(in, 8);
        memcpy(&value.number, &bits, sizeof bits);
    } else if (value.tag == TK_PACKED_STRING) {
        value.string.size = (size_t)take_count(in, TK_PACKED_MAX_BYTES);
        value.string.data = take(in, value.string.size);
    } else if (value.tag == TK_PACKED_TABLE) {
        value.shape = (tk_packed_shape)take_count(in, TK_SHAPE_COUNT - 1);
        value.items = (int32_t)take_count(in, TK_PACKED_MAX_BYTES);
        value.pairs = (int32_t)take_count(in, TK_PACKED_MAX_BYTES);
    }
    return in->is_broken ? (tk_packed){0} : value;
}

static void skip(tk_unpacker *in, tk_packed value, int depth) {
    in->is_broken |= value.tag == TK_PACKED_TABLE && depth > TK_PACKED_MAX_DEPTH;
    for (int32_t i = 0; i < value.items + value.pairs && !in->is_broken; i++) {
        if (i >= value.items) {
            tk_packed key = tk_unpack(in);
            in->is_broken |= key.tag == TK_PACKED_TABLE || isnan(key.number);
        }
        skip(in, tk_unpack(in), depth + 1);
    }
}

void tk_unpack_skip(tk_unpacker *in, tk_packed value) {
    skip(in, value, 1);
}

bool tk_packed_is_table(takt_bytes bytes) {
    if (!bytes.data || bytes.size > TK_PACKED_MAX_BYTES) return false;
    tk_unpacker in = {bytes.data, bytes.data + bytes.size};
    tk_packed root = tk_unpack(&in);
    tk_unpack_skip(&in, root);
    return root.tag == TK_PACKED_TABLE && !in.is_broken && in.at == in.end;
}
