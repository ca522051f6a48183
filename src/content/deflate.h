// The compression and the checksum that zip files share with PNG. They lie with stb, in image.c and png_encode.c.
#pragma once

#include "base/text.h"
#include "content/span.h"

enum {
    TK_INFLATE_SLACK = 4 // bytes that must follow a stream, since stb reads ahead
};

/// Appends a raw deflate stream of at least one byte. False when memory has run out.
bool tk_deflate(tk_span bytes, tk_text *stream);

/// False unless the stream gives exactly `size` bytes.
bool tk_inflate(tk_span stream, char *bytes, uint32_t size);

uint32_t tk_crc32(tk_span bytes);
