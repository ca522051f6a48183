// Colors written as text.

#include <string.h>
#include <takt/draw.h>

static int hex_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    if (c >= 'a' && c <= 'f') return c - 'a' + 10;
    return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

static bool read_parts(const char *text, float parts[4]) {
    if (text[0] != '#') return false;
    const char *digits = text + 1;
    size_t length = strlen(digits);
    if (length != 3 && length != 4 && length != 6 && length != 8) return false;
    size_t width = length > 4 ? 2 : 1;
    for (size_t i = 0; i < length / width; i++) {
        int high = hex_digit(digits[i * width]), low = hex_digit(digits[i * width + width - 1]);
        if (high < 0 || low < 0) return false;
        parts[i] = (float)(high * 16 + low) / 255;
    }
    return true;
}

takt_color takt_color_parse(const char *text) {
    float parts[4] = {0, 0, 0, 1};
    if (text && read_parts(text, parts)) return (takt_color){parts[0], parts[1], parts[2], TAKT_EXACT(parts[3])};
    takt_error_set(TAKT_ERROR_ARGUMENT, "\"%.40s\" is not a color; write \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"",
                   text ? text : "");
    return (takt_color){1, 0, 1, 1};
}
