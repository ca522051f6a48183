#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "support/comma_locale.h"
#include "support/test.h"

static double parsed(const char *text) {
    double number = 0;
    assert_true(tk_parse_number(text, strlen(text), &number));
    return number;
}

TEST(decimal_text_gives_the_nearest_double) {
    assert_true(parsed("0.1") == 0.1 && parsed("-1.5e3") == -1500 && parsed("+.5") == 0.5 && parsed("007.") == 7);
    assert_true(parsed("4.9406564584124654e-324") == 0x1p-1074 && parsed("0.000001E+6") == 1);
    assert_true(signbit(parsed("-0.0")) && isinf(parsed("1e99999999999999999999")) && parsed("1e-99999999999") == 0);
}

TEST(a_digit_far_past_a_tie_decides_the_rounding) {
    char text[2100];
    snprintf(text, sizeof text, "9007199254740993.%02000d", 0);
    assert_true(parsed(text) == 9007199254740992.0);
    snprintf(text, sizeof text, "9007199254740993.%02000d", 1);
    assert_true(parsed(text) == 9007199254740994.0);
}

TEST(anything_but_a_whole_decimal_number_is_refused) {
    const char *texts[] = {"", "-", ".", "1e", "1e+", "1,5", "1.2.3", " 1", "1 ", "0x10", "inf", "e5"};
    double number = 0;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_false(tk_parse_number(texts[i], strlen(texts[i]), &number));
}

TEST(a_locale_with_decimal_commas_changes_nothing) {
    double number = 0;
    use_comma_locale();
    assert_true(parsed("1.25") == 1.25);
    assert_false(tk_parse_number("1,25", 4, &number));
    use_default_locale();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimal_text_gives_the_nearest_double),
        cmocka_unit_test(a_digit_far_past_a_tie_decides_the_rounding),
        cmocka_unit_test(anything_but_a_whole_decimal_number_is_refused),
        cmocka_unit_test(a_locale_with_decimal_commas_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
