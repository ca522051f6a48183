// Takt's elementary functions, against the C library's in long double.
#include <float.h>
#include <math.h>
#include <takt/math.h>

#include "support/random.h"
#include "support/test.h"

enum {
    SAMPLES = 20000
};

typedef struct unary {
    const char *name;
    double (*takt)(double);
    long double (*exact)(long double);
    double low, high; // where it is mostly used
} unary;

static const unary unaries[] = {
    {"sin", takt_sin, sinl, -100, 100},  {"cos", takt_cos, cosl, -100, 100}, {"tan", takt_tan, tanl, -100, 100},
    {"asin", takt_asin, asinl, -1, 1},   {"acos", takt_acos, acosl, -1, 1},  {"atan", takt_atan, atanl, -4, 4},
    {"exp", takt_exp, expl, -750, 750},  {"log", takt_log, logl, 0, 3},      {"log2", takt_log2, log2l, 0, 3},
    {"log10", takt_log10, log10l, 0, 3},
};
enum {
    UNARIES = sizeof unaries / sizeof *unaries
};

static const double specials[] = {
    0,          DBL_TRUE_MIN, DBL_MIN, 0.5,    1 - 0x1p-53, 1,        1 + 0x1p-52, 2,    2.5,
    3,          709.78,       709.79,  745.1,  745.2,       1023,     1024,        1074, 0x1p20,
    0x1p52 + 1, 0x1p53,       0x1p62,  0x1p65, DBL_MAX,     INFINITY, NAN,
};
enum {
    SPECIALS = 2 * sizeof specials / sizeof *specials
};

static double special(int index) {
    return index % 2 ? -specials[index / 2] : specials[index / 2];
}

static uint64_t bits_of(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static double any_double(uint64_t *seed) {
    uint64_t bits = random_bits(seed);
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static bool within_an_ulp(double got, long double exact) {
    double rounded = (double)exact;
    if (isnan(rounded)) return bits_of(got) == 0x7ff8000000000000U;
    if (isinf(rounded) || exact == 0) return bits_of(got) == bits_of(rounded);
    int exponent = ilogbl(exact) - 52;
    return !signbit(got) == !signbit(rounded) && fabsl(got - exact) < ldexpl(1, exponent < -1074 ? -1074 : exponent);
}

static void check_unary(const unary *function, double x) {
    double got = function->takt(x);
    long double exact = function->exact(x);
    if (!within_an_ulp(got, exact)) fail_msg("%s(%a) is %a, not %La", function->name, x, got, exact);
}

static void check_pow(double x, double y) {
    double got = takt_pow(x, y);
    if (!within_an_ulp(got, powl(x, y))) fail_msg("pow(%a, %a) is %a, not %La", x, y, got, powl(x, y));
}

static void check_atan2(double y, double x) {
    double got = takt_atan2(y, x);
    if (!within_an_ulp(got, atan2l(y, x))) fail_msg("atan2(%a, %a) is %a, not %La", y, x, got, atan2l(y, x));
}

TEST(functions_of_one_number_are_within_an_ulp_everywhere) {
    uint64_t seed = 1;
    for (const unary *function = unaries; function < unaries + UNARIES; function++) {
        for (int i = 0; i < SAMPLES; i++) {
            check_unary(function, random_between(&seed, function->low, function->high));
            check_unary(function, any_double(&seed));
            double small = ldexp(random_between(&seed, -1, 1), -(i % 60));
            check_unary(function, small);
            check_unary(function, 1 + small);
        }
    }
}

TEST(zeros_infinities_and_limits_follow_c_with_one_nan) {
    for (int i = 0; i < SPECIALS; i++) {
        for (int f = 0; f < UNARIES; f++) check_unary(&unaries[f], special(i));
        for (int j = 0; j < SPECIALS; j++) {
            check_pow(special(i), special(j));
            check_atan2(special(i), special(j));
        }
    }
}

TEST(angles_next_to_a_quarter_turn_keep_their_digits) {
    for (int f = 0; f < 3; f++) {
        for (int quarters = 1; quarters < 800000; quarters += 1 + quarters / 500) {
            check_unary(&unaries[f], (double)(quarters * acosl(0)));
        }
        check_unary(&unaries[f], 0x1.6ac5b262ca1ffp849); // of all doubles, the nearest to a multiple of pi/2
    }
}

TEST(atan2_is_within_an_ulp_at_every_scale) {
    uint64_t seed = 2;
    for (int i = 0; i < SAMPLES; i++) {
        double y = random_between(&seed, -1, 1), x = random_between(&seed, -1, 1), any = any_double(&seed);
        check_atan2(y, x);
        check_atan2(y * any, x * any);
        check_atan2(any, any_double(&seed));
    }
}

TEST(pow_is_within_an_ulp_from_underflow_to_overflow) {
    uint64_t seed = 3;
    for (int i = 0; i < SAMPLES; i++) {
        double x = random_between(&seed, 0, 3), any = fabs(any_double(&seed)), power = random_between(&seed, -750, 750);
        check_pow(x, power / 100);
        check_pow(x, power / log(x));
        check_pow(any, power / log(any));
        check_pow(-x, floor(power));
    }
}

TEST(powers_and_logarithms_that_fit_a_double_are_exact) {
    for (int i = -1074; i <= 1023; i++) {
        assert_true(takt_pow(2, i) == ldexp(1, i));
        assert_true(takt_log2(ldexp(1, i)) == i);
    }
    for (int64_t base = 2; base < 2000; base++) {
        int exponent = 1;
        for (int64_t power = base; power < INT64_C(1) << 52; power *= base) {
            assert_true(takt_pow((double)base, exponent++) == (double)power);
        }
        assert_true(takt_pow((double)(base * base), 0.5) == (double)base);
        assert_true(takt_pow((double)(base * base), 1.5) == (double)(base * base * base));
    }
    double power = 1;
    for (int i = 0; i <= 22; i++) {
        assert_true(takt_pow(10, i) == power);
        assert_true(takt_pow(10, -i) == 1 / power);
        assert_true(takt_log10(power) == i);
        assert_true(takt_log10(1 / power) == -i);
        power *= 10;
    }
}

TEST(well_known_angles_are_exact) {
    assert_true(takt_sin(TAKT_PI / 2) == 1 && takt_cos(TAKT_PI) == -1 && takt_cos(0) == 1);
    assert_true(takt_atan(1) == TAKT_PI / 4 && takt_asin(1) == TAKT_PI / 2 && takt_acos(-1) == TAKT_PI);
    assert_true(takt_exp(0) == 1 && takt_log(takt_exp(1)) == 1);
}

TEST(a_direction_from_an_angle_is_as_exact_as_a_float) {
    uint64_t seed = 4;
    for (int i = 0; i < SAMPLES; i++) {
        float angle = (float)ldexp(random_between(&seed, -1, 1), i % 40 - 8);
        takt_vec2 direction = takt_vec2_from_angle(angle);
        assert_true(fabsl(direction.x - cosl(angle)) <= fabsl(cosl(angle)) * FLT_EPSILON);
        assert_true(fabsl(direction.y - sinl(angle)) <= fabsl(sinl(angle)) * FLT_EPSILON);
    }
    assert_true(takt_vec2_from_angle(0).x == 1 && takt_vec2_from_angle(0).y == 0);
    assert_true(isnan(takt_vec2_from_angle(INFINITY).x) && isnan(takt_vec2_from_angle(NAN).y));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_of_one_number_are_within_an_ulp_everywhere),
        cmocka_unit_test(zeros_infinities_and_limits_follow_c_with_one_nan),
        cmocka_unit_test(angles_next_to_a_quarter_turn_keep_their_digits),
        cmocka_unit_test(atan2_is_within_an_ulp_at_every_scale),
        cmocka_unit_test(pow_is_within_an_ulp_from_underflow_to_overflow),
        cmocka_unit_test(powers_and_logarithms_that_fit_a_double_are_exact),
        cmocka_unit_test(well_known_angles_are_exact),
        cmocka_unit_test(a_direction_from_an_angle_is_as_exact_as_a_float),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
