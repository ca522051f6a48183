#include <takt/content.h>

#include "base/error.h"
#include "content/deflate.h"
#include "content/image.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>

// NOLINTBEGIN(clang-analyzer-optin.portability.UnixAPI): the size is checked, in another file
void *takt_png_encode(const uint8_t *pixels, int32_t width, int32_t height, size_t *size) {
    if (!pixels || !size) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "takt_png_encode needs `pixels` and `size`");
        return NULL;
    }
    if (tk_image_check_size(width, height, "takt_png_encode") != TAKT_OK) return NULL;
    int length = 0;
    void *file = stbi_write_png_to_mem(pixels, width * 4, width, height, 4, &length);
    if (!file) tk_out_of_memory();
    *size = (size_t)length;
    return file;
}

bool tk_deflate(tk_span bytes, tk_text *stream) {
    const int header = 2, checksum = 4, effort = 16; // zlib's wrapping, which a zip does without
    int size = 0;
    unsigned char *wrapped = stbi_zlib_compress((unsigned char *)bytes.bytes, (int)bytes.size, &size, effort);
    bool appended = wrapped && tk_text_append(stream, (char *)wrapped + header, (size_t)(size - header - checksum));
    free(wrapped);
    return appended;
}
// NOLINTEND(clang-analyzer-optin.portability.UnixAPI)
