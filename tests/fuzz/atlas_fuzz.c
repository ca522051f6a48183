// Covers the JSON reader too.

#include "content/content.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const uint8_t pixels[16 * 16 * 4];
    takt_memory_file file = {"a.json", size ? (const void *)bytes : "", size};
    takt_content *content = takt_content_create_from_memory(&file, 1);
    tk_content_make_image(content, "a.png", 16, 16, pixels, sizeof pixels);
    tk_content_load(content, "a.json#1", TAKT_ASSET_IMAGE);
    takt_content_destroy(content);
    return 0;
}
