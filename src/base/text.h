// Text that grows, outside state. Zero is an empty one; after any append, `items` ends with a zero that `count`
// leaves out. Free it with tk_array_free(NULL, &text).
#pragma once

#include <stdarg.h>

#include "base/array.h"

typedef TK_ARRAY(char) tk_text;

// Each is false when memory has run out.
bool tk_text_append(tk_text *text, const char *bytes, size_t length);
bool tk_text_format(tk_text *text, const char *format, ...) TAKT_PRINTF(2);
bool tk_text_format_list(tk_text *text, const char *format, va_list arguments);
