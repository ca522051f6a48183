#include "sim/replay/pages.h"

#include "base/error.h"
#include "base/hash.h"
#include "content/span.h"

static const char MAGIC[] = "TAKTRPLY";

enum {
    MAGIC_SIZE = sizeof MAGIC - 1,
    PREAMBLE_SIZE = MAGIC_SIZE + 4,
    // From the start of a page's header.
    TICKS_AT = 8,
    LENGTH_AT = 12,
    IS_LAST_AT = 14,
    HEADER_SIZE = 15,
};

static size_t header_of(size_t page) {
    return page ? page : PREAMBLE_SIZE;
}

static void put(char *to, uint64_t value, int size) {
    while (size--) *to++ = (char)(value >> 8 * size);
}

static uint64_t checksum(const char *file, size_t page, size_t end) {
    size_t from = header_of(page) + TICKS_AT;
    return tk_hash_bytes(page, file + from, end - from);
}

size_t tk_replay_pages_last(const tk_text *image) {
    return image->count ? (size_t)(image->count - 1) / TK_REPLAY_PAGE * TK_REPLAY_PAGE : 0;
}

static void seal(tk_text *image, int32_t ticks, bool is_last) {
    size_t page = tk_replay_pages_last(image), end = (size_t)image->count;
    char *header = image->items + header_of(page);
    put(header + TICKS_AT, (uint32_t)ticks, 4);
    put(header + LENGTH_AT, end - header_of(page) - HEADER_SIZE, 2);
    header[IS_LAST_AT] = (char)is_last;
    put(header, checksum(image->items, page, end), 8);
}

takt_result tk_replay_pages_append(tk_text *image, const char *bytes, size_t size, int32_t ticks) {
    size_t most = (size_t)image->count + size + (size / (TK_REPLAY_PAGE / 2) + 2) * HEADER_SIZE + PREAMBLE_SIZE;
    if (size > TK_REPLAY_MAX_BYTES || most > TK_REPLAY_MAX_BYTES)
        return takt_error_set(TAKT_ERROR_LIMIT, "a replay holds at most %d MB", TK_REPLAY_MAX_BYTES >> 20);
    if (!tk_array_reserve(NULL, image, (int64_t)most)) return tk_out_of_memory();
    if (image->count == 0) {
        memcpy(image->items, MAGIC, MAGIC_SIZE);
        put(image->items + MAGIC_SIZE, TK_REPLAY_FORMAT, 4);
        image->count = PREAMBLE_SIZE + HEADER_SIZE;
    }
    while (size) {
        if (image->count % TK_REPLAY_PAGE == 0) {
            seal(image, ticks, false);
            image->count += HEADER_SIZE;
        }
        size_t room = (size_t)(TK_REPLAY_PAGE - image->count % TK_REPLAY_PAGE), piece = size < room ? size : room;
        memcpy(image->items + image->count, bytes, piece);
        image->count += (int32_t)piece;
        bytes += piece;
        size -= piece;
    }
    seal(image, ticks, true);
    return TAKT_OK;
}

static takt_result cut_short(void) {
    return takt_error_set(TAKT_ERROR_FORMAT, "the replay is cut short; copy or download the whole file again");
}

static takt_result altered(size_t at) {
    return takt_error_set(TAKT_ERROR_FORMAT,
                          "the replay was altered or damaged after byte %zu, so its checksum fails; get another copy",
                          at);
}

bool tk_replay_pages_recognized(const char *file, size_t size) {
    return size >= MAGIC_SIZE && !memcmp(file, MAGIC, MAGIC_SIZE);
}

static takt_result check_preamble(tk_span file) {
    if (file.size < PREAMBLE_SIZE && (!file.size || !memcmp(file.bytes, MAGIC, file.size < 8 ? file.size : 8)))
        return cut_short();
    if (!tk_span_matches(file, 0, MAGIC))
        return takt_error_set(TAKT_ERROR_FORMAT, "this is not a replay; `takt run --record FILE` makes one");
    uint32_t format = tk_span_u32(file, MAGIC_SIZE);
    if (format <= TK_REPLAY_FORMAT) return format ? TAKT_OK : altered(MAGIC_SIZE);
    return takt_error_set(TAKT_ERROR_FORMAT, "the replay has format %u, from a newer Takt; this one reads up to %d",
                          format, TK_REPLAY_FORMAT);
}

static takt_result check_page(tk_span file, size_t page, size_t *end) {
    size_t header = header_of(page);
    *end = header + HEADER_SIZE + tk_span_u16(file, header + LENGTH_AT);
    if (*end > page + TK_REPLAY_PAGE) return altered(page);
    if (*end > file.size) return cut_short();
    uint64_t stated = (uint64_t)tk_span_u32(file, header) << 32 | tk_span_u32(file, header + 4);
    return stated == checksum((const char *)file.bytes, page, *end) ? TAKT_OK : altered(page);
}

takt_result tk_replay_pages_read(const char *bytes, size_t size, tk_text *stream, int32_t *ticks) {
    if (size > TK_REPLAY_MAX_BYTES)
        return takt_error_set(TAKT_ERROR_LIMIT, "a replay holds at most %d MB", TK_REPLAY_MAX_BYTES >> 20);
    tk_span file = {(const uint8_t *)bytes, (uint32_t)size};
    TK_TRY(check_preamble(file));
    for (size_t page = 0, end;; page += TK_REPLAY_PAGE) {
        TK_TRY(check_page(file, page, &end));
        size_t header = header_of(page);
        if (!tk_text_append(stream, bytes + header + HEADER_SIZE, end - header - HEADER_SIZE))
            return tk_out_of_memory();
        if (!bytes[header + IS_LAST_AT]) continue;
        *ticks = (int32_t)(tk_span_u32(file, header + TICKS_AT) & INT32_MAX);
        // A sound page after the last means that the writer was killed before it could join the two.
        size_t next_end;
        return end == size || check_page(file, page + TK_REPLAY_PAGE, &next_end) == TAKT_OK ? TAKT_OK : altered(end);
    }
}
