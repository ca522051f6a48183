#include "content/content.h"

#include <stdlib.h>

#include "base/error.h"

enum {
    HEAP_LIMIT = 1 << 30
};

extern const unsigned char tk_default_font[], tk_default_font_license[];
extern const size_t tk_default_font_size;

takt_content *takt_content_create(const takt_content_desc *desc) {
    takt_content_desc source;
    tk_read_desc(&source, sizeof source, desc);
    if (!source.read != !source.list) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "takt_content_create needs both `read` and `list`, or neither");
        return NULL;
    }
    takt_heap *heap = tk_heap_create(HEAP_LIMIT);
    takt_content *content = heap ? tk_alloc(heap, sizeof *content) : NULL;
    if (!content) {
        if (heap) tk_heap_destroy(heap);
        tk_out_of_memory();
        return NULL;
    }
    *content = (takt_content){.source = source, .heap = heap};
    return content;
}

void takt_content_destroy(takt_content *content) {
    if (!content) return;
    tk_font_close(content->default_font);
    for (int32_t i = 0; i < content->fonts.count; i++) tk_font_close(content->fonts.items[i]);
    for (int32_t i = 0; i < content->buffers.count; i++) free(content->buffers.items[i]);
    if (content->source.destroy) content->source.destroy(content->source.data);
    tk_heap_destroy(content->heap);
}

takt_result tk_content_adopt(takt_content *content, void *buffer) {
    if (tk_array_push(content->heap, &content->buffers, buffer)) return TAKT_OK;
    free(buffer);
    return tk_out_of_memory();
}

const tk_font *tk_content_font(takt_content *content, takt_asset font) {
    if (font.id) {
        const tk_asset *asset = tk_content_asset(content, font);
        return asset && asset->kind == TAKT_ASSET_FONT ? asset->font : NULL;
    }
    if (!content->default_font)
        content->default_font =
            tk_font_open((takt_bytes){(const char *)tk_default_font, tk_default_font_size}, "Inter");
    return content->default_font;
}

const char *tk_content_font_license(void) {
    return (const char *)tk_default_font_license;
}
