// Numbers of about 100 bits, each the sum of two doubles. The elementary functions work in them and round once at the
// end, which keeps them within an ulp and makes them exact whenever the result fits a double.
#pragma once

#include <float.h>
#include <stdint.h>
#include <string.h>

_Static_assert(FLT_EVAL_METHOD == 0, "x87 arithmetic rounds differently; compile with -msse2 -mfpmath=sse");

#define TK_NAN __builtin_nan("")
#define TK_INFINITY __builtin_inf()

/// `high` is the number rounded to a double, and `low` is what the rounding lost.
typedef struct tk_wide {
    double high, low;
} tk_wide;

static inline uint64_t tk_double_bits(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double tk_double_from_bits(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/// For exponents from -1022 to 1023.
static inline double tk_power_of_two(int exponent) {
    return tk_double_from_bits((uint64_t)(exponent + 1023) << 52);
}

/// The nearest whole number, for |x| below 2^51: the addition leaves no room for a fraction.
static inline double tk_nearest_whole(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

/// terms[0] + terms[1] x + terms[2] x^2 + ...
static inline double tk_polynomial(const double *terms, int count, double x) {
    double sum = terms[count - 1];
#pragma GCC unroll 16
    for (int i = count - 2; i >= 0; i--) sum = sum * x + terms[i];
    return sum;
}

static inline tk_wide tk_widen(double x) {
    return (tk_wide){x, 0};
}

/// The exact sum, if `large` is zero or no smaller than `small`.
static inline tk_wide tk_ordered_sum(double large, double small) {
    double sum = large + small;
    return (tk_wide){sum, small - (sum - large)};
}

static inline tk_wide tk_exact_sum(double a, double b) {
    double sum = a + b, b_part = sum - a;
    return (tk_wide){sum, (a - (sum - b_part)) + (b - b_part)};
}

/// Dekker's product: factors cut into halves of 26 bits multiply without rounding. They must be below 2^995.
static inline tk_wide tk_exact_product(double a, double b) {
    double a_big = a * 0x8000001p0, a_high = a_big - (a_big - a), a_low = a - a_high;
    double b_big = b * 0x8000001p0, b_high = b_big - (b_big - b), b_low = b - b_high;
    double product = a * b;
    return (tk_wide){product, (a_high * b_high - product) + a_high * b_low + a_low * b_high + a_low * b_low};
}

static inline tk_wide tk_wide_negate(tk_wide a) {
    return (tk_wide){-a.high, -a.low};
}

static inline tk_wide tk_wide_add(tk_wide a, tk_wide b) {
    tk_wide sum = tk_exact_sum(a.high, b.high);
    return tk_ordered_sum(sum.high, sum.low + (a.low + b.low));
}

static inline tk_wide tk_wide_sub(tk_wide a, tk_wide b) {
    return tk_wide_add(a, tk_wide_negate(b));
}

static inline tk_wide tk_wide_mul(tk_wide a, tk_wide b) {
    tk_wide product = tk_exact_product(a.high, b.high);
    return tk_ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline tk_wide tk_wide_div(tk_wide a, tk_wide b) {
    double quotient = a.high / b.high;
    tk_wide product = tk_exact_product(quotient, b.high);
    double rest = (a.high - product.high) - product.low + a.low - quotient * b.low;
    return tk_ordered_sum(quotient, rest / b.high);
}

static inline tk_wide tk_wide_sqrt(tk_wide a) {
    if (a.high == 0) return a;
    double root = __builtin_sqrt(a.high);
    tk_wide square = tk_exact_product(root, root);
    return tk_ordered_sum(root, ((a.high - square.high) - square.low + a.low) / (2 * root));
}
