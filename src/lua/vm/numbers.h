// Numbers to text and back, alike under every locale and on every processor.
#pragma once

#include <stddef.h>

/// As snprintf with one floating-point conversion, but the decimal point is always ".", NaN has no sign, and %a is
/// everywhere as in the GNU C library.
int tk_lua_format_float(char *text, size_t size, const char *format, double value);

int tk_lua_format_integer(char *text, size_t size, const char *format, long long value);

/// As strtod for a decimal numeral, but the decimal point is always ".".
double tk_lua_parse_float(const char *text, char **end);
