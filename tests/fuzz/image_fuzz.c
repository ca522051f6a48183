#include <stdlib.h>

#include "content/image.h"
#include "content/span.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// A changed PNG would otherwise never get past its checksums.
static void mend_checksums(uint8_t *bytes, tk_span file) {
    for (uint64_t at = 8, end = 0; tk_span_holds(file, at, tk_span_u32(file, at) + UINT64_C(12)); at = end + 4) {
        uint32_t crc = UINT32_MAX;
        end = at + 8 + tk_span_u32(file, at);
        for (uint64_t i = at + 4; i < end; i++) {
            crc ^= bytes[i];
            for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
        }
        for (int i = 0; i < 4; i++) bytes[end + i] = (uint8_t)(~crc >> (24 - 8 * i));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *copy = size ? malloc(size) : NULL;
    if (!copy) return 0;
    memcpy(copy, bytes, size);
    if (copy[0] == 0x89) mend_checksums(copy, (tk_span){copy, (uint32_t)size});
    tk_page page = {0};
    if (tk_image_decode((takt_bytes){(const char *)copy, size}, "a.png", &page) == TAKT_OK) free(page.pixels);
    free(copy);
    return 0;
}
