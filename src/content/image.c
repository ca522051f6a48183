// PNG and JPEG through stb_image. It skips checksums, pads a JPEG that is cut short, and overruns on some Huffman
// tables, so a file's structure is checked here before stb sees it.

#include "content/image.h"

#include <stdlib.h>

#include "base/error.h"
#include "content/deflate.h"

// The largest image at 16 bits a channel, with room to grow once: a small file cannot inflate without end.
#define LARGEST_BUFFER ((size_t)TK_IMAGE_MAX_PIXELS * 17)

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS TK_IMAGE_MAX_SIDE
#define STBI_ASSERT(condition) ((void)0) // broken files trip them
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC(buffer, size) ((size_t)(size) > LARGEST_BUFFER ? NULL : realloc(buffer, size))
#define STBI_FREE(buffer) free(buffer)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

takt_result tk_image_check_size(int64_t width, int64_t height, const char *path) {
    if (width < 1 || height < 1)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: the image is %lld by %lld pixels; it needs at least 1 by 1",
                              path, (long long)width, (long long)height);
    if (width > TK_IMAGE_MAX_SIDE || height > TK_IMAGE_MAX_SIDE || width * height > TK_IMAGE_MAX_PIXELS)
        return takt_error_set(TAKT_ERROR_LIMIT,
                              "%s: the image is %lld by %lld pixels; the limits are %d a side and 8192 by 8192 in all",
                              path, (long long)width, (long long)height, TK_IMAGE_MAX_SIDE);
    return TAKT_OK;
}

static takt_result refuse(const char *path, const char *cause) {
    return takt_error_set(TAKT_ERROR_FORMAT, "%s: the image is broken (%s); export it again", path, cause);
}

static void fill_crc_table(uint32_t table[256]) {
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
}

static uint32_t crc_of(const uint32_t table[256], tk_span span) {
    uint32_t crc = UINT32_MAX;
    for (uint32_t i = 0; i < span.size; i++) crc = table[(crc ^ span.bytes[i]) & 0xFF] ^ crc >> 8;
    return ~crc;
}

uint32_t tk_crc32(tk_span bytes) {
    uint32_t table[256];
    fill_crc_table(table);
    return crc_of(table, bytes);
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): stb never grows a buffer that it was given
bool tk_inflate(tk_span stream, char *bytes, uint32_t size) {
    return stbi_zlib_decode_noheader_buffer(bytes, (int)size, (const char *)stream.bytes,
                                            (int)stream.size + TK_INFLATE_SLACK) == (int)size;
}
// NOLINTEND(clang-analyzer-unix.Malloc)

static bool is_standard(tk_span critical_chunk) {
    return tk_span_matches(critical_chunk, 0, "IHDR") || tk_span_matches(critical_chunk, 0, "PLTE") ||
           tk_span_matches(critical_chunk, 0, "IDAT") || tk_span_matches(critical_chunk, 0, "IEND");
}

// A chunk is its length, its name, its data and a checksum.
static takt_result check_png(tk_span file, const char *path) {
    uint32_t table[256];
    fill_crc_table(table);
    for (uint64_t at = 8;;) {
        uint64_t length = tk_span_u32(file, at);
        if (!tk_span_holds(file, at, length + 12)) return refuse(path, "the file is cut short");
        tk_span chunk = tk_span_part(file, at + 4, length + 4);
        bool critical = !(tk_span_u8(chunk, 0) & 0x20);
        if (critical && crc_of(table, chunk) != tk_span_u32(file, at + 8 + length))
            return refuse(path, "a checksum is wrong");
        if (critical && !is_standard(chunk)) return refuse(path, "it needs a chunk that is not standard PNG");
        if (tk_span_matches(chunk, 0, "IHDR"))
            TK_TRY(tk_image_check_size(tk_span_u32(chunk, 4), tk_span_u32(chunk, 8), path));
        if (tk_span_matches(chunk, 0, "IEND")) return TAKT_OK;
        at += length + 12;
    }
}

static bool huffman_tables_fit(tk_span tables) {
    while (tables.size) {
        uint32_t codes = 0;
        for (uint32_t length = 1; length <= 16; length++) codes += tk_span_u8(tables, length);
        if (codes > 256 || !tk_span_holds(tables, 17, codes)) return false;
        tables = tk_span_from(tables, 17 + codes);
    }
    return true;
}

enum {
    JPEG_BASELINE = 0xC0,
    JPEG_PROGRESSIVE = 0xC2,
    JPEG_HUFFMAN = 0xC4,
    JPEG_FIRST_RESTART = 0xD0,
    JPEG_END = 0xD9,
    JPEG_SCAN = 0xDA,
    JPEG_MAX_SCANS = 256,
};

// A segment is 0xFF, a marker and a length. Coded pixels lie between segments, where 0xFF is followed by 0 or a
// restart.
static takt_result check_jpeg(tk_span file, const char *path) {
    int scans = 0;
    for (uint64_t at = 2; at + 1 < file.size;) {
        uint32_t marker = tk_span_u8(file, at) == 0xFF ? tk_span_u8(file, at + 1) : 0;
        if (marker == JPEG_END) return scans ? TAKT_OK : refuse(path, "it has no pixels");
        if (marker == 0 || marker == 0xFF || (marker >= JPEG_FIRST_RESTART && marker < JPEG_END)) {
            at++;
            continue;
        }
        uint32_t length = tk_span_u16(file, at + 2);
        if (!tk_span_holds(file, at + 2, length < 2 ? 2 : length)) break;
        tk_span segment = tk_span_part(file, at + 4, length - 2);
        if (length < 2 || (marker == JPEG_HUFFMAN && !huffman_tables_fit(segment)))
            return refuse(path, "a segment is malformed");
        if (marker >= JPEG_BASELINE && marker <= JPEG_PROGRESSIVE)
            TK_TRY(tk_image_check_size(tk_span_u16(segment, 3), tk_span_u16(segment, 1), path));
        if (marker == JPEG_SCAN && ++scans > JPEG_MAX_SCANS) return refuse(path, "it has more than 256 scans");
        at += 2 + length;
    }
    return refuse(path, "the file is cut short");
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): stb leaks when memory runs out
takt_result tk_image_decode(takt_bytes file, const char *path, tk_page *page) {
    tk_span span = {(const uint8_t *)file.data, (uint32_t)file.size};
    if (tk_span_matches(span, 0, "\x89PNG\r\n\x1A\n"))
        TK_TRY(check_png(span, path));
    else if (tk_span_matches(span, 0, "\xFF\xD8\xFF"))
        TK_TRY(check_jpeg(span, path));
    else
        return takt_error_set(TAKT_ERROR_FORMAT, "%s: the file is %s; export it as a PNG", path,
                              file.size ? "not a PNG or JPEG image" : "empty");
    int width = 0, height = 0;
    page->pixels = stbi_load_from_memory(span.bytes, (int)span.size, &width, &height, NULL, 4);
    if (!page->pixels) {
        const char *reason = stbi_failure_reason();
        return refuse(path, reason && *reason ? reason : "its pixels cannot be decoded");
    }
    page->width = width;
    page->height = height;
    return TAKT_OK;
}
// NOLINTEND(clang-analyzer-unix.Malloc)
