#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>

// strtod takes its decimal point from the locale, so it is given digits and an exponent, with no point.

enum {
    MAX_DIGITS = 780, // more than can decide the rounding of a double
    MAX_EXPONENT = 1000000000,
};

static bool is_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static bool read_sign(const char **at, const char *end) {
    return *at < end && (**at == '+' || **at == '-') && *(*at)++ == '-';
}

static bool add_exponent(const char *at, const char *end, int64_t *exponent) {
    if (at == end) return true;
    if (*at != 'e' && *at != 'E') return false;
    at++;
    bool negative = read_sign(&at, end);
    if (at == end) return false;
    int64_t written = 0;
    for (; is_digit(at, end); at++)
        if (written < MAX_EXPONENT) written = written * 10 + (*at - '0');
    *exponent += negative ? -written : written;
    return at == end;
}

bool tk_parse_number(const char *text, size_t length, double *number) {
    const char *at = text, *end = text + length;
    char digits[MAX_DIGITS + 32] = {read_sign(&at, end) ? '-' : '+', '0'};
    int count = 2;
    int64_t exponent = 0;
    bool any = false, after_point = false;
    for (; is_digit(at, end) || (at < end && *at == '.' && !after_point); at++) {
        if (*at == '.') {
            after_point = true;
            continue;
        }
        any = true;
        exponent -= after_point;
        if (count == MAX_DIGITS) {
            exponent++;
            if (*at != '0') digits[count - 1] = '1'; // stands for all that is dropped
        } else if (count > 2 || *at != '0') {
            digits[count++] = *at;
        }
    }
    if (!any || !add_exponent(at, end, &exponent)) return false;
    snprintf(digits + count, sizeof digits - (size_t)count, "e%lld", (long long)exponent);
    *number = strtod(digits, NULL);
    return true;
}
