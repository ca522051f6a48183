#include "lua/vm/numbers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"

int tk_lua_format_float(char *text, size_t size, const char *format, double value) {
    int length = snprintf(text, size, format, isnan(value) ? fabs(value) : value);
    // Whatever else is in the text is the locale's decimal point, which may take several bytes.
    const char *const portable = "0123456789abcdefABCDEFxXpPinIN+- ";
    char *point = text + strspn(text, portable);
    if (!*point) return length;
    size_t width = strcspn(point, portable);
    *point = '.';
    memmove(point + 1, point + width, strlen(point + width) + 1);
    return length + 1 - (int)width;
}

double tk_lua_parse_float(const char *text, char **end) {
    const char *numeral = text + strspn(text, " \f\n\r\t\v");
    size_t length = strspn(numeral, "0123456789+-.eE");
    double value = 0;
    *end = (char *)(tk_parse_number(numeral, length, &value) ? numeral + length : text);
    return value;
}
