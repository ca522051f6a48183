#include "base/leaves.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/hash.h"

enum {
    MAX_QUOTED = 48
};

tk_quoted tk_quote(const char *bytes, size_t length) {
    tk_quoted quoted = {"\""};
    size_t at = 1, shown = length < MAX_QUOTED ? length : MAX_QUOTED;
    for (size_t i = 0; i < shown; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        at += (size_t)snprintf(quoted.text + at, sizeof quoted.text - at, is_plain ? "%c" : "\\x%02x", byte);
    }
    if (shown == length)
        quoted.text[at] = '"';
    else
        snprintf(quoted.text + at, sizeof quoted.text - at, "...\" (%llu bytes, #%016llx)", (unsigned long long)length,
                 (unsigned long long)tk_hash_bytes(0, bytes, length));
    return quoted;
}

// Gives the length of the text. Names come from the game, so they may hold anything.
static size_t format_line(char *text, size_t size, const char *format, va_list arguments) {
    vsnprintf(text, size, format, arguments);
    size_t length = 0;
    for (; text[length]; length++)
        if ((unsigned char)text[length] < ' ') text[length] = ' ';
    return length;
}

void tk_leaves_at(tk_leaves *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    out->length = format_line(out->path, sizeof out->path, format, arguments);
    va_end(arguments);
}

size_t tk_leaves_step(tk_leaves *out, const char *format, ...) {
    size_t before = out->length;
    va_list arguments;
    va_start(arguments, format);
    out->length += format_line(out->path + before, sizeof out->path - before, format, arguments);
    va_end(arguments);
    return before;
}

void tk_leaf(tk_leaves *out, const char *name, const char *format, ...) {
    char value[TK_LEAF_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_line(value, sizeof value, format, arguments);
    va_end(arguments);
    size_t before = tk_leaves_step(out, "%s", name);
    out->visit(out->context, out->path, value);
    out->length = before;
}

void tk_leaf_integer(tk_leaves *out, const char *name, int64_t value) {
    tk_leaf(out, name, "%lld", (long long)value);
}

void tk_leaf_flag(tk_leaves *out, const char *name, bool value) {
    tk_leaf(out, name, "%s", value ? "true" : "false");
}

// With digits enough to tell any two values apart, but for NaNs, which the hash takes as one.
static void leaf_number(tk_leaves *out, const char *name, double value, int digits) {
    if (value == value)
        tk_leaf(out, name, "%.*g", digits, value);
    else
        tk_leaf(out, name, "nan");
}

void tk_leaf_float(tk_leaves *out, const char *name, float value) {
    leaf_number(out, name, value, 9);
}

void tk_leaf_double(tk_leaves *out, const char *name, double value) {
    leaf_number(out, name, value, 17);
}

void tk_leaf_digest(tk_leaves *out, const char *name, uint64_t hash) {
    tk_leaf(out, name, "#%016llx", (unsigned long long)hash);
}
