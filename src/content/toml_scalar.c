// TOML 1.0: booleans, numbers, dates and times. Each is one word, which is copied to `token` and read from there.

#include <math.h>

#include "base/error.h"
#include "base/number.h"
#include "content/toml.h"

// Whether the text starts as the pattern does, in which '0' stands for any digit.
static bool fits(const char *text, const char *pattern) {
    for (; *pattern; text++, pattern++)
        if (*pattern == '0' ? tk_toml_digit(*text) > 9 : *text != *pattern) return false;
    return true;
}

static int two_digits(const char *text) {
    return (text[0] - '0') * 10 + (text[1] - '0');
}

static bool is_date(const char *text) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int year = two_digits(text) * 100 + two_digits(text + 2), month = two_digits(text + 5), day = two_digits(text + 8);
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month >= 1 && month <= 12 && day >= 1 && day <= days[month - 1] + (month == 2 && leap);
}

static bool starts_with_clock(const char *text) {
    return fits(text, "00:00") && two_digits(text) < 24 && two_digits(text + 3) < 60;
}

// Gives what follows the time, or NULL.
static char *skip_time(char *text) {
    if (!starts_with_clock(text) || !fits(text + 5, ":00") || two_digits(text + 6) > 60) return NULL;
    text += 8;
    return fits(text, ".0") ? text + 1 + strspn(text + 1, "0123456789") : text;
}

// Also writes the separator and the zone in capitals.
static bool is_datetime(char *text) {
    bool has_date = fits(text, "0000-00-00");
    if (has_date) {
        if (!is_date(text)) return false;
        if (!text[10]) return true;
        if (!strchr("Tt ", text[10])) return false;
        text[10] = 'T';
    }
    char *zone = skip_time(has_date ? text + 11 : text);
    if (!zone || !*zone) return zone;
    if (*zone == 'z') *zone = 'Z';
    bool offset = (*zone == '+' || *zone == '-') && starts_with_clock(zone + 1) && !zone[6];
    return has_date && (offset || strcmp(zone, "Z") == 0);
}

// Gives what follows digits that have single underscores between them, or NULL if there are none.
static const char *skip_digits(const char *text, int base) {
    if (tk_toml_digit(*text) >= base) return NULL;
    while (tk_toml_digit(*text) < base || (*text == '_' && tk_toml_digit(text[1]) < base)) text++;
    return text;
}

static takt_result read_integer(tk_toml *toml, const char *digits, int base, takt_data *value) {
    bool negative = toml->token.items[0] == '-';
    uint64_t magnitude = 0, most = (uint64_t)INT64_MAX + negative;
    for (; *digits; digits++) {
        if (*digits == '_') continue;
        uint64_t digit = (uint64_t)tk_toml_digit(*digits);
        if (magnitude > (most - digit) / (uint64_t)base)
            return tk_toml_fail(toml, "%.80s does not fit in a 64-bit integer", toml->token.items);
        magnitude = magnitude * (uint64_t)base + digit;
    }
    value->kind = TAKT_DATA_INTEGER;
    value->integer = (int64_t)(negative ? 0 - magnitude : magnitude);
    return TAKT_OK;
}

static bool is_fraction_and_exponent(const char *text) {
    if (*text == '.') text = skip_digits(text + 1, 10);
    if (text && (*text == 'e' || *text == 'E')) text = skip_digits(text + 1 + (text[1] == '+' || text[1] == '-'), 10);
    return text && !*text;
}

static void read_float(char *word, takt_data *value) {
    size_t length = 0;
    for (const char *at = word; *at; at++)
        if (*at != '_') word[length++] = *at;
    value->kind = TAKT_DATA_NUMBER;
    tk_parse_number(word, length, &value->number);
}

static takt_result read_number(tk_toml *toml, takt_data *value) {
    char *word = toml->token.items;
    const char *digits = word + (*word == '+' || *word == '-');
    if (strcmp(digits, "inf") == 0 || strcmp(digits, "nan") == 0) {
        value->kind = TAKT_DATA_NUMBER;
        value->number = *digits == 'n' ? NAN : *word == '-' ? -INFINITY : INFINITY;
        return TAKT_OK;
    }
    int base = *word != '0' ? 10 : word[1] == 'x' ? 16 : word[1] == 'o' ? 8 : word[1] == 'b' ? 2 : 10;
    if (base != 10) digits += 2;
    const char *rest = skip_digits(digits, base);
    if (rest && base == 10 && *digits == '0' && rest > digits + 1)
        return tk_toml_fail(toml, "%.80s starts with a zero; remove it, or put text in quotes", word);
    if (rest && !*rest) return read_integer(toml, digits, base, value);
    if (!rest || base != 10 || !is_fraction_and_exponent(rest))
        return tk_toml_fail(toml, "%.80s is not a number, a date, true or false; put text in quotes", word);
    read_float(word, value);
    return TAKT_OK;
}

static void skip_word(tk_toml *toml) {
    while (!strchr(" \t\r\n,]}#", tk_toml_peek(toml, 0))) toml->at++;
}

takt_result tk_toml_read_scalar(tk_toml *toml, takt_data *value) {
    const char *start = toml->at;
    skip_word(toml);
    bool is_whole_date = toml->at - start == 10 && fits(start, "0000-00-00");
    if (is_whole_date && tk_toml_digit(tk_toml_peek(toml, 1)) <= 9 && tk_toml_accept(toml, ' ')) skip_word(toml);
    toml->token.count = 0;
    if (!tk_text_append(&toml->token, start, (size_t)(toml->at - start))) return tk_out_of_memory();
    char *word = toml->token.items;
    if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0) {
        value->kind = TAKT_DATA_BOOLEAN;
        value->boolean = *word == 't';
        return TAKT_OK;
    }
    if (!fits(word, "0000-") && !fits(word, "00:")) return read_number(toml, value);
    if (!is_datetime(word)) return tk_toml_fail(toml, "%.80s is not a date or time such as 1979-05-27T07:32:00Z", word);
    return tk_data_set_text(toml->document, value, TAKT_DATA_DATETIME, word, (size_t)toml->token.count);
}
