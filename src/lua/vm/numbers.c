#include "lua/vm/numbers.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"

enum {
    FRACTION_DIGITS = 13, // hexadecimal ones, in a double
    MAX_FIELD = 99,       // Lua allows a width and a precision two digits each
};

// What stands between the % and the letter of a format.
typedef struct conversion {
    char sign; // for a positive number, or 0
    bool left, zeros, keeps_point;
    int width, precision; // a negative precision is none
} conversion;

static int read_field(const char **at) {
    int number = 0;
    for (; **at >= '0' && **at <= '9'; (*at)++) number = number * 10 + **at - '0';
    return number < MAX_FIELD ? number : MAX_FIELD;
}

static conversion read_conversion(const char *format) {
    conversion spec = {.precision = -1};
    const char *at = format + 1;
    for (; *at && strchr("-+ #0", *at); at++) {
        if (*at == '+' || (*at == ' ' && !spec.sign)) spec.sign = *at;
        spec.left |= *at == '-';
        spec.zeros |= *at == '0';
        spec.keeps_point |= *at == '#';
    }
    spec.width = read_field(&at);
    if (*at++ == '.') spec.precision = read_field(&at);
    return spec;
}

// Writes such as "1.8p+3" for a finite number, without its sign.
static void write_hexadecimal(char *text, size_t size, conversion spec, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t one = (uint64_t)1 << 4 * FRACTION_DIGITS;
    int field = (int)(bits / one) & 0x7ff, exponent = field ? field - 1023 : value == 0 ? 0 : -1022;
    uint64_t mantissa = bits % one + (field ? one : 0);
    if (spec.precision >= 0 && spec.precision < FRACTION_DIGITS) {
        uint64_t unit = one >> 4 * spec.precision;
        mantissa = (mantissa + unit / 2 - 1 + mantissa / unit % 2) / unit * unit; // to nearest, ties to even
    }
    char fraction[MAX_FIELD + 1];
    memset(fraction, '0', sizeof fraction);
    int needed = 0;
    for (uint64_t rest = mantissa % one * 16; rest; rest = rest % one * 16)
        fraction[needed++] = "0123456789abcdef"[rest / one];
    int count = spec.precision < 0 ? needed : spec.precision;
    snprintf(text, size, "%d%s%.*sp%+d", (int)(mantissa / one), count || spec.keeps_point ? "." : "", count, fraction,
             exponent);
}

// C leaves the first digit of %a to each library, and they choose differently.
static int format_hexadecimal(char *text, size_t size, const char *format, double value) {
    conversion spec = read_conversion(format);
    char number[MAX_FIELD + 24], zeros[MAX_FIELD + 1], whole[2 * MAX_FIELD + 32];
    write_hexadecimal(number, sizeof number, spec, value);
    char sign[2] = {(char)(signbit(value) ? '-' : spec.sign)};
    int missing = spec.width - (int)(strlen(sign) + strlen("0x") + strlen(number));
    memset(zeros, '0', sizeof zeros);
    snprintf(whole, sizeof whole, "%s0x%.*s%s", sign, spec.zeros && !spec.left && missing > 0 ? missing : 0, zeros,
             number);
    bool is_upper = strchr(format, 'A');
    for (char *at = whole; is_upper && *at; at++)
        if (*at >= 'a' && *at <= 'z') *at = (char)(*at - 'a' + 'A');
    return snprintf(text, size, "%*s", spec.left ? -spec.width : spec.width, whole);
}

// The same flags and width, with another precision and ending.
static void respell(char *respelled, size_t size, const char *format, int precision, const char *ending) {
    snprintf(respelled, size, "%.*s.%d%s", (int)strspn(format, "%-+ #0123456789"), format, precision, ending);
}

// Libraries disagree on %#g of a number that rounds up to the next power of ten, so it becomes the %e or %f that the C
// standard says it is.
static void respell_general(char *respelled, size_t size, const char *format, double value) {
    int digits = read_conversion(format).precision;
    digits = digits < 0 ? 6 : digits ? digits : 1;
    char scientific[MAX_FIELD + 24];
    snprintf(scientific, sizeof scientific, "%.*e", digits - 1, value);
    const char *sign = strrchr(scientific, 'e') + 1;
    int exponent = 0;
    for (const char *at = sign + 1; *at; at++) exponent = exponent * 10 + (*sign == '-' ? '0' - *at : *at - '0');
    if (exponent >= -4 && exponent < digits)
        respell(respelled, size, format, digits - 1 - exponent, "f");
    else
        respell(respelled, size, format, digits - 1, strchr(format, 'G') ? "E" : "e");
}

// With no digit asked for, MinGW leaves out the zero that # puts before an octal number.
int tk_lua_format_integer(char *text, size_t size, const char *format, long long value) {
    char respelled[32];
    if (value || !strchr(format, '#') || !strchr(format, 'o') || read_conversion(format).precision)
        return snprintf(text, size, format, value);
    respell(respelled, sizeof respelled, format, 1, "llo");
    return snprintf(text, size, respelled, value);
}

int tk_lua_format_float(char *text, size_t size, const char *format, double value) {
    if (strpbrk(format, "aA") && isfinite(value)) return format_hexadecimal(text, size, format, value);
    char respelled[32];
    if (strchr(format, '#') && strpbrk(format, "gG") && isfinite(value)) {
        respell_general(respelled, sizeof respelled, format, value);
        format = respelled;
    }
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
