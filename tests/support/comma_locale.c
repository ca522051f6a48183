#include "support/comma_locale.h"

#include <locale.h>
#include <stdlib.h>

#include "support/test.h"

void use_comma_locale(void) {
    assert_int_equal(setenv("LOCPATH", TAKT_BINARY_DIR "/tests/locales", 1), 0);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

void use_default_locale(void) {
    assert_non_null(setlocale(LC_ALL, "C"));
}
