#include "content/utf8.h"

#include <string.h>

int32_t tk_utf8_read(const char **at, const char *end) {
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    int32_t first = (uint8_t)(*at)[0];
    ++*at;
    if (first < 0x80) return first;
    if (first < 0xC2 || first > 0xF4) return -1;
    int following = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    int32_t code = first & (0x3F >> following);
    for (int i = 0; i < following; i++, ++*at) {
        if (*at == end || (**at & 0xC0) != 0x80) return -1;
        code = code << 6 | (**at & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[following] || code > 0x10FFFF || surrogate ? -1 : code;
}

int tk_utf8_write(uint32_t code, char bytes[4]) {
    static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = following; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(lead[following] | code);
    return following + 1;
}

size_t tk_utf8_bom_length(const char *text, size_t size) {
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
