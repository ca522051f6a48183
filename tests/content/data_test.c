#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <takt/data.h>

#include "content/fixture.h"
#include "support/comma_locale.h"

static takt_data *toml(const char *text) {
    return takt_data_parse_toml(text, strlen(text), "a.toml");
}

static takt_data *json(const char *text) {
    return takt_data_parse_json(text, strlen(text), "a.json");
}

// The suite pads fractions of a second with zeros.
static bool same_time(const char *ours, const char *theirs) {
    for (bool in_fraction = false; *ours || *theirs; theirs++) {
        in_fraction |= *theirs == '.';
        if (*ours == *theirs)
            ours++;
        else if (!in_fraction || *theirs != '0')
            return false;
    }
    return true;
}

static bool same_scalar(const takt_data *value, const char *type, const takt_data *tagged) {
    size_t length = 0, wanted_length = 0;
    const char *text = takt_data_string(value, &length), *wanted = takt_data_string(tagged, &wanted_length);
    double number = takt_data_number(value, 0), wanted_number = strtod(wanted, NULL);
    switch (takt_data_get_kind(value)) {
    case TAKT_DATA_BOOLEAN: return !strcmp(type, "bool") && takt_data_boolean(value, false) == (*wanted == 't');
    case TAKT_DATA_INTEGER: return !strcmp(type, "integer") && takt_data_integer(value, 0) == strtoll(wanted, NULL, 10);
    case TAKT_DATA_NUMBER:
        return !strcmp(type, "float") && (isnan(number) ? isnan(wanted_number) : number == wanted_number);
    case TAKT_DATA_STRING: return !strcmp(type, "string") && length == wanted_length && !memcmp(text, wanted, length);
    case TAKT_DATA_DATETIME: return (strstr(type, "date") || strstr(type, "time")) && same_time(text, wanted);
    default: return false;
    }
}

static const takt_data *namesake(const takt_data *value, const takt_data *table) {
    size_t length = 0;
    const char *key = takt_data_key(value, &length);
    char spelled[256] = {0};
    for (size_t i = 0; i < length && i + 1 < sizeof spelled; i++) spelled[i] = (char)(key[i] ? key[i] : 1);
    return takt_data_get(table, strlen(key) == length ? key : spelled);
}

static bool same(const takt_data *value, const takt_data *expected) {
    const char *type = takt_data_string(takt_data_get(expected, "type"), NULL);
    if (type) return same_scalar(value, type, takt_data_get(expected, "value"));
    if (takt_data_get_kind(value) != takt_data_get_kind(expected)) return false;
    for (int32_t i = 0; i < takt_data_count(value); i++) {
        const takt_data *child = takt_data_at(value, i);
        if (!same(child, takt_data_key(child, NULL) ? namesake(child, expected) : takt_data_at(expected, i)))
            return false;
    }
    return takt_data_count(value) == takt_data_count(expected);
}

// jansson refuses a zero in a key, so the one case that has such keys is read with U+0001 in their place.
static takt_data *read_expected(takt_sim *sim, const char *toml_path) {
    char path[256];
    snprintf(path, sizeof path, "%.*sjson", (int)strlen(toml_path) - 4, toml_path);
    char *text = strdup(takt_files_read(sim, path).data);
    takt_data *expected = json(text);
    for (char *zero = strstr(text, "\\u0000"); zero && !expected; zero = strstr(zero, "\\u0000")) {
        zero[5] = '1';
        expected = json(text);
    }
    free(text);
    return expected;
}

TEST(the_toml_reader_passes_toml_test) {
    takt_sim *sim = game_in(SHARED_DATA "/toml");
    char *list = strdup(takt_files_read(sim, "files-toml-1.0.0").data);
    int valid = 0, invalid = 0;
    for (char *path = strtok(list, "\n"); path; path = strtok(NULL, "\n")) {
        if (!strstr(path, ".toml")) continue;
        takt_bytes file = takt_files_read(sim, path);
        assert_non_null(file.data);
        takt_data *document = takt_data_parse_toml(file.data, file.size, path);
        if (*path == 'v') {
            if (!document) fail_msg("%s", takt_error_message());
            takt_data *expected = read_expected(sim, path);
            if (!same(document, expected)) fail_msg("%s is misread", path);
            takt_data_destroy(expected);
            valid++;
        } else {
            if (document) fail_msg("%s is accepted", path);
            assert_contains(takt_error_message(), path);
            invalid++;
        }
        takt_data_destroy(document);
    }
    assert_int_equal(valid, 210);
    assert_int_equal(invalid, 499);
    free(list);
    end_game(sim);
}

TEST(toml_values_know_their_lines_past_a_bom_and_crlf) {
    takt_data *root =
        toml("\xEF\xBB\xBF# settings\r\nnote = \"\"\"\r\na\r\nb\"\"\"\r\n[window]\r\nwidth = 640\r\nzoom = 1.5");
    const takt_data *window = takt_data_get(root, "window");
    assert_string_equal(takt_data_string(takt_data_get(root, "note"), NULL), "a\nb");
    assert_int_equal(takt_data_line(window), 5);
    assert_int_equal(takt_data_line(takt_data_get(window, "width")), 6);
    assert_int_equal(takt_data_integer(takt_data_get(window, "width"), 0), 640);
    assert_true(takt_data_number(takt_data_at(window, 1), 0) == 1.5);
    takt_data_destroy(root);
}

TEST(a_toml_error_says_where_and_what_to_do) {
    assert_error(toml("a = 1\n\na = 2"), "a.toml:3: \"a\" is already defined, as an integer on line 1");
    assert_error(toml("\nname = Hop"), "a.toml:2: Hop is not a number, a date, true or false; put text in quotes");
    assert_error(toml("a = [\n1,\n2"), "a.toml:1: the array is never closed");
    assert_error(toml("a = \"C:\\games\""), "for a backslash, write \\\\");
    assert_error(toml("a =\xC2\xA0 1"), "(U+00A0); outside quotes, use only ASCII");
    assert_error(toml("a = 1\rb = 2"), "use LF or CRLF");
    assert_error(toml("a: 1"), "expected '=' after the key, but found ':'");
    assert_error(toml("\n\na = \"caf\xE9\""), "a.toml:3: the text is not UTF-8");
    assert_error(toml("a = 9223372036854775808"), "does not fit");
}

TEST(json_keeps_the_order_of_keys_and_the_lines_of_values) {
    takt_data *root = json("\xEF\xBB\xBF{\"z\": \"}\\\"[\",\r\n\"a\": [{}, [],\n 1.5, null],\n\"m\":\ntrue}");
    assert_string_equal(takt_data_key(takt_data_at(root, 0), NULL), "z");
    assert_string_equal(takt_data_key(takt_data_at(root, 2), NULL), "m");
    assert_int_equal(takt_data_line(takt_data_get(root, "a")), 2);
    assert_int_equal(takt_data_line(takt_data_at(takt_data_get(root, "a"), 2)), 3);
    assert_int_equal(takt_data_line(takt_data_get(root, "m")), 5);
    assert_true(takt_data_boolean(takt_data_get(root, "m"), false));
    takt_data_destroy(root);
}

TEST(the_last_of_a_repeated_json_key_wins) {
    takt_data *root = json("{\"a\": [1, 2], \"a\": 3}");
    assert_int_equal(takt_data_count(root), 1);
    assert_int_equal(takt_data_integer(takt_data_get(root, "a"), 0), 3);
    takt_data_destroy(root);
}

TEST(a_json_error_names_the_file_and_line) {
    assert_error(json("{\n\"a\": 1,\n}"), "a.json:3: invalid JSON");
    assert_error(json("[1, \n ]"), "remove the comma before it");
    assert_error(json("// note\n{}"), "JSON has no comments");
    assert_error(json("{'a': 1}"), "put text in double quotes");
    assert_error(json(""), "a.json:1: invalid JSON: the text is empty");
    assert_error(json("\xFF\xFE{"), "UTF-16");
}

TEST(missing_values_and_other_kinds_give_the_fallback) {
    takt_data *root = json("\"text\"");
    assert_int_equal(takt_data_integer(takt_data_get(takt_data_at(root, 3), "a"), 7), 7);
    assert_int_equal(takt_data_integer(root, 7), 7);
    assert_int_equal(takt_data_count(root), 0);
    takt_data_destroy(root);
}

TEST(a_locale_with_decimal_commas_changes_no_number) {
    use_comma_locale();
    takt_data *roots[] = {toml("a = [1.25, 2.5e-1]"), json("{\"a\": [1.25,2.5e-1]}")};
    use_default_locale();
    for (int i = 0; i < 2; i++) {
        const takt_data *numbers = takt_data_get(roots[i], "a");
        assert_true(takt_data_number(takt_data_at(numbers, 0), 0) == 1.25);
        assert_true(takt_data_number(takt_data_at(numbers, 1), 0) == 0.25);
        takt_data_destroy(roots[i]);
    }
}

static tk_text repeated(const char *start, const char *part, int count) {
    tk_text text = {0};
    tk_text_format(&text, "%s", start);
    for (int i = 0; i < count; i++) tk_text_append(&text, part, strlen(part));
    return text;
}

TEST(deep_nesting_is_refused) {
    tk_text texts[] = {repeated("a = ", "[", 100000), repeated("a = ", "{a = ", 100000), repeated("[", "a.", 100000),
                       repeated("", "[", 200), repeated("", "[", 100000)};
    for (int i = 0; i < 200; i++) tk_text_append(&texts[3], "]", 1);
    for (int i = 0; i < 3; i++) assert_error(toml(texts[i].items), "the limit is 128 levels");
    assert_error(json(texts[3].items), "the limit is 128 levels");
    assert_error(json(texts[4].items), "depth");
    for (int i = 0; i < 5; i++) tk_array_free(NULL, &texts[i]);
}

TEST(text_past_the_size_limit_is_refused) {
    size_t size = ((size_t)64 << 20) + 1;
    char *text = calloc(size, 1);
    assert_error(takt_data_parse_toml(text, size, "a.toml"), "the limit is 64 MB");
    assert_error(takt_data_parse_json(text, size, "a.json"), "the limit is 64 MB");
    free(text);
}

TEST(a_table_of_very_many_keys_finds_each_and_refuses_a_repeat) {
    tk_text text = {0};
    for (int i = 0; i < 100000; i++) tk_text_format(&text, "key%d = %d\n", i, i);
    takt_data *root = toml(text.items);
    for (int32_t i = 0; i < 100000; i++)
        assert_int_equal(takt_data_integer(takt_data_get(root, takt_data_key(takt_data_at(root, i), NULL)), -1), i);
    tk_text_format(&text, "key3 = 0");
    assert_error(toml(text.items), "a.toml:100001: \"key3\" is already defined");
    takt_data_destroy(root);
    tk_array_free(NULL, &text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_toml_reader_passes_toml_test),
        cmocka_unit_test(toml_values_know_their_lines_past_a_bom_and_crlf),
        cmocka_unit_test(a_toml_error_says_where_and_what_to_do),
        cmocka_unit_test(json_keeps_the_order_of_keys_and_the_lines_of_values),
        cmocka_unit_test(the_last_of_a_repeated_json_key_wins),
        cmocka_unit_test(a_json_error_names_the_file_and_line),
        cmocka_unit_test(missing_values_and_other_kinds_give_the_fallback),
        cmocka_unit_test(a_locale_with_decimal_commas_changes_no_number),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(text_past_the_size_limit_is_refused),
        cmocka_unit_test(a_table_of_very_many_keys_finds_each_and_refuses_a_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
