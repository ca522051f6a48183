// JSON as text: one member a line, and numbers in their fewest digits.
#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "content/utf8.h"
#include "modules/scene_file/module.h"

enum {
    MAX_INLINE_NUMBERS = 4
};

// The first failure stands, and ends the output.
typedef struct printer {
    tk_text *text;
    takt_result result;
} printer;

// The number is 0.DIGITS times ten to the `point`.
typedef struct decimal {
    char digits[24];
    int count, point;
    double value;
} decimal;

static decimal round_to(double magnitude, int count) {
    char text[48];
    snprintf(text, sizeof text, "%.*e", count - 1, magnitude);
    decimal made = {0};
    const char *at = text;
    for (; *at != 'e'; at++) // passes over the locale's decimal point
        if (*at >= '0' && *at <= '9') made.digits[made.count++] = *at;
    for (const char *digit = at + 2; *digit; digit++) made.point = made.point * 10 + (*digit - '0');
    made.point = (at[1] == '-' ? -made.point : made.point) + 1;
    while (made.count > 1 && made.digits[made.count - 1] == '0') made.digits[--made.count] = 0;
    tk_parse_number(text, (size_t)snprintf(text, sizeof text, "0.%se%d", made.digits, made.point), &made.value);
    return made;
}

// A normal number that has a spelling of at most FLT_DIG or DBL_DIG digits rounds to it at that length.
double tk_shortest_float(float number) {
    float magnitude = fabsf(number);
    if (magnitude < 0x1p24f && floorf(magnitude) == magnitude) return number;
    for (int count = magnitude < FLT_MIN ? 1 : FLT_DIG; count <= FLT_DECIMAL_DIG; count++) {
        double rounded = round_to(magnitude, count).value;
        if (rounded < 0x1.ffffffp127 && (float)rounded == magnitude) return copysign(rounded, number);
    }
    return number;
}

static void put_bytes(printer *out, const char *bytes, size_t length) {
    if (out->result != TAKT_OK) return;
    if ((size_t)out->text->count + length > (size_t)TK_SCENE_MAX_MB << 20)
        out->result = takt_error_set(TAKT_ERROR_LIMIT, "a scene file holds at most %d MB; split it", TK_SCENE_MAX_MB);
    else if (!tk_text_append(out->text, bytes, length))
        out->result = tk_out_of_memory();
}

static void put(printer *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

static void put_integer(printer *out, int64_t integer) {
    char text[24];
    snprintf(text, sizeof text, "%lld", (long long)integer);
    put(out, text);
}

static void put_number(printer *out, double number) {
    double magnitude = fabs(number);
    if (signbit(number)) put(out, "-");
    if (magnitude < 1e15 && floor(magnitude) == magnitude) {
        put_integer(out, (int64_t)magnitude);
        if (number == 0 && signbit(number)) put(out, ".0"); // "-0" would read as an integer
        return;
    }
    int count = magnitude < DBL_MIN ? 1 : DBL_DIG;
    decimal form = round_to(magnitude, count);
    while (form.value != magnitude && count < DBL_DECIMAL_DIG) form = round_to(magnitude, ++count);
    char text[64];
    if (form.point > 15 || form.point < -5)
        snprintf(text, sizeof text, "%c%s%se%d", form.digits[0], form.count > 1 ? "." : "", form.digits + 1,
                 form.point - 1);
    else if (form.point > 0)
        snprintf(text, sizeof text, "%.*s.%s", form.point, form.digits, form.digits + form.point);
    else
        snprintf(text, sizeof text, "0.%.*s%s", -form.point, "00000", form.digits);
    put(out, text);
}

bool tk_is_utf8(const char *text, size_t length) {
    for (const char *at = text; length && at < text + length;)
        if (tk_utf8_read(&at, text + length) < 0) return false;
    return true;
}

static void put_string(printer *out, const char *text, size_t length) {
    static const char specials[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    if (out->result == TAKT_OK && !tk_is_utf8(text, length))
        out->result = takt_error_set(TAKT_ERROR_ARGUMENT, "the name \"%s\" is not UTF-8; rename it", text);
    put(out, "\"");
    for (size_t i = 0; i < length; i++) {
        const char *special = text[i] ? strchr(specials, text[i]) : NULL;
        char escape[8];
        if (special)
            put_bytes(out, (char[]){'\\', letters[special - specials]}, 2);
        else if ((unsigned char)text[i] < ' ')
            put_bytes(out, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", text[i]));
        else
            put_bytes(out, &text[i], 1);
    }
    put(out, "\"");
}

static void break_line(printer *out, int depth) {
    put(out, "\n");
    while (depth--) put(out, "  ");
}

static void put_raw(printer *out, const char *text, int depth) {
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        put_bytes(out, text, (size_t)(end - text));
        break_line(out, depth);
    }
    put(out, text);
}

static bool is_short_vector(const takt_data *list) {
    if (list->kind != TAKT_DATA_ARRAY || list->children.count > MAX_INLINE_NUMBERS) return false;
    for (int32_t i = 0; i < list->children.count; i++)
        if (isnan(takt_data_number(list->children.items[i], NAN))) return false;
    return true;
}

static void put_value(printer *out, const takt_data *value, int depth);

static void put_members(printer *out, const takt_data *value, int depth) {
    bool is_list = value->kind == TAKT_DATA_ARRAY, is_inline = !value->children.count || is_short_vector(value);
    put(out, is_list ? "[" : "{");
    for (int32_t i = 0; i < value->children.count; i++) {
        const takt_data *member = value->children.items[i];
        if (i) put(out, is_inline ? ", " : ",");
        if (!is_inline) break_line(out, depth + 1);
        if (!is_list) {
            put_string(out, member->key, member->key_length);
            put(out, ": ");
        }
        put_value(out, member, depth + 1);
    }
    if (!is_inline) break_line(out, depth);
    put(out, is_list ? "]" : "}");
}

static void put_value(printer *out, const takt_data *value, int depth) {
    switch (value->kind) {
    case TAKT_DATA_NULL: put(out, "null"); break;
    case TAKT_DATA_BOOLEAN: put(out, value->boolean ? "true" : "false"); break;
    case TAKT_DATA_INTEGER: put_integer(out, value->integer); break;
    case TAKT_DATA_NUMBER: put_number(out, value->number); break;
    case TAKT_DATA_ARRAY:
    case TAKT_DATA_TABLE: put_members(out, value, depth); break;
    default:
        if (value->origin == TK_RAW_JSON)
            put_raw(out, value->text, depth);
        else
            put_string(out, value->text, value->length);
    }
}

takt_result tk_json_print(tk_text *text, const takt_data *value) {
    printer out = {text};
    put_value(&out, value, 0);
    return out.result;
}
