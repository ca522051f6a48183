#include "lua/vm/numbers.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // A double is decided by its first 768 digits, and by whether any of the others is not zero.
    MAX_DIGITS = 770,
    MAX_EXPONENT = 100000000,
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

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

// Reads "e-12" if that is what follows, and otherwise nothing.
static int parse_exponent(const char **cursor) {
    const char *c = *cursor;
    if (*c != 'e' && *c != 'E') return 0;
    bool negative = *++c == '-';
    if (*c == '-' || *c == '+') c++;
    int exponent = 0;
    for (; is_digit(*c); *cursor = ++c)
        if (exponent < MAX_EXPONENT) exponent = exponent * 10 + (*c - '0');
    return negative ? -exponent : exponent;
}

// strtod rounds correctly but reads the locale's point, so it is given the digits without one: "1.25" as "0125e-2".
double tk_lua_parse_float(const char *text, char **end) {
    const char *c = text + strspn(text, " \f\n\r\t\v");
    bool negative = *c == '-';
    if (*c == '-' || *c == '+') c++;

    char digits[MAX_DIGITS + 32] = "0";
    int count = 1;
    long long exponent = 0;
    bool any = false, fraction = false;
    for (; is_digit(*c) || (*c == '.' && !fraction); c++) {
        if (*c == '.') {
            fraction = true;
            continue;
        }
        any = true;
        exponent -= fraction;
        if (count == MAX_DIGITS) {
            exponent++;
            if (*c != '0') digits[count - 1] = '1';
        } else if (count > 1 || *c != '0') {
            digits[count++] = *c;
        }
    }
    exponent += parse_exponent(&c);
    *end = (char *)(any ? c : text);
    snprintf(digits + count, sizeof digits - (size_t)count, "e%lld", exponent);
    double value = strtod(digits, NULL);
    return negative ? -value : value;
}
