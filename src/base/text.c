#include "base/text.h"

#include <stdio.h>

static char *extend(tk_text *text, size_t length) {
    if (length > INT32_MAX || !tk_array_reserve(NULL, text, (int64_t)text->count + (int64_t)length + 1)) return NULL;
    text->count += (int32_t)length;
    text->items[text->count] = 0;
    return text->items + text->count - length;
}

bool tk_text_append(tk_text *text, const char *bytes, size_t length) {
    char *room = extend(text, length);
    if (room && length) memcpy(room, bytes, length);
    return room;
}

bool tk_text_format_list(tk_text *text, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    char *room = length < 0 ? NULL : extend(text, (size_t)length);
    if (room) vsnprintf(room, (size_t)length + 1, format, arguments);
    return room;
}

bool tk_text_format(tk_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool appended = tk_text_format_list(text, format, arguments);
    va_end(arguments);
    return appended;
}
