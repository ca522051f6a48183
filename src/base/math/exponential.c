// Logarithms, the exponential and powers.
#include <takt/math.h>

#include "base/error.h"
#include "base/math/wide.h"

// log 2. The first piece has 42 bits, so its product with any exponent is exact.
static const double log_of_two[] = {0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45};
static const tk_wide log2_of_e = {0x1.71547652b82fep0, 0x1.777d0ffda0d24p-56};
static const tk_wide log10_of_e = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};

// log(i / 32), from i = 24 to 48.
static const tk_wide logs[] = {
    {-0x1.269621134db92p-2, -0x1.e0efadd9db02bp-56},
    {-0x1.f991c6cb3b379p-3, -0x1.f665066f980a2p-57},
    {-0x1.a93ed3c8ad9e3p-3, -0x1.bcafa9de97203p-57},
    {-0x1.5bf406b543db2p-3, 0x1.1f5b44c0df7e7p-61},
    {-0x1.1178e8227e47cp-3, 0x1.0e63a5f01c691p-58},
    {-0x1.9335e5d594989p-4, 0x1.478a85704ccb7p-58},
    {-0x1.08598b59e3a07p-4, 0x1.dd7009902bf32p-58},
    {-0x1.0415d89e74444p-5, -0x1.c05cf1d753622p-59},
    {0, 0},
    {0x1.f829b0e7833p-6, 0x1.33e3f04f1ef23p-60},
    {0x1.f0a30c01162a6p-5, 0x1.85f325c5bbacdp-59},
    {0x1.6f0d28ae56b4cp-4, -0x1.906d99184b992p-58},
    {0x1.e27076e2af2e6p-4, -0x1.61578001e0162p-60},
    {0x1.29552f81ff523p-3, 0x1.301771c407dbfp-57},
    {0x1.5ff3070a793d4p-3, -0x1.bc60efafc6f6ep-58},
    {0x1.9525a9cf456b4p-3, 0x1.d904c1d4e2e26p-57},
    {0x1.c8ff7c79a9a22p-3, -0x1.4f689f8434012p-57},
    {0x1.fb9186d5e3e2bp-3, -0x1.caaae64f21acbp-57},
    {0x1.1675cababa60ep-2, 0x1.ce63eab883717p-61},
    {0x1.2e8e2bae11d31p-2, -0x1.8f4cdb95ebdf9p-56},
    {0x1.4618bc21c5ec2p-2, 0x1.f42decdeccf1dp-56},
    {0x1.5d1bdbf5809cap-2, 0x1.4236383dc7fe1p-56},
    {0x1.739d7f6bbd007p-2, -0x1.8c76ceb014b04p-56},
    {0x1.89a3386c1425bp-2, -0x1.29639dfbbf0fbp-56},
    {0x1.9f323ecbf984cp-2, -0x1.a92e513217f5cp-59},
};

// (atanh x - x) / x^3 in powers of x^2, and (exp x - 1 - x - x^2 / 2) / x^3 in powers of x.
static const double atanh_terms[] = {1 / 3., 1 / 5., 1 / 7., 1 / 9., 1 / 11.};
static const double exp_terms[] = {1 / 6.,        1 / 24.,        1 / 120.,        1 / 720.,
                                   1 / 5040.,     1 / 40320.,     1 / 362880.,     1 / 3628800.,
                                   1 / 39916800., 1 / 479001600., 1 / 6227020800., 1 / 87178291200.};

static tk_wide times_log_of_two(double whole) {
    return (tk_wide){whole * log_of_two[0], whole * log_of_two[1]};
}

// The logarithm of a positive, finite x, to the 67 bits that the largest powers need. With x = m 2^exponent and c the
// table's nearest entry, log m = log c + 2 atanh((m - c) / (m + c)).
static tk_wide wide_log(double x) {
    int shift = x < DBL_MIN ? 54 : 0;
    uint64_t bits = tk_double_bits(x * tk_power_of_two(shift));
    int exponent = (int)((bits + (UINT64_C(1) << 51)) >> 52) - 1023; // puts m between 0.75 and 1.5
    double m = tk_double_from_bits(bits - ((uint64_t)exponent << 52));
    int nearest = (int)tk_nearest_whole(m * 32);
    double c = nearest / 32.;

    tk_wide s = tk_wide_div(tk_widen(m - c), tk_exact_sum(m, c));
    double square = s.high * s.high;
    double tail = square * (s.high * tk_polynomial(atanh_terms, TK_COUNT(atanh_terms), square) + s.low);
    tk_wide rest = tk_ordered_sum(2 * s.high, 2 * (s.low + tail));
    return tk_wide_add(tk_wide_add(times_log_of_two(exponent - shift), logs[nearest - 24]), rest);
}

// exp x = 2^doublings exp r, where r is at most half of log 2.
static double wide_exp(tk_wide x) {
    if (x.high > 710) return TK_INFINITY;
    if (x.high < -746) return 0;
    int doublings = (int)tk_nearest_whole(x.high * log2_of_e.high);
    tk_wide r = tk_wide_sub(x, times_log_of_two(doublings));

    tk_wide square = tk_exact_product(r.high, r.high);
    tk_wide head = tk_wide_add(tk_ordered_sum(1, r.high), (tk_wide){square.high / 2, square.low / 2});
    double tail = r.high * square.high * tk_polynomial(exp_terms, TK_COUNT(exp_terms), r.high);
    double value = head.high + (head.low + r.low * head.high + tail);
    // In two steps, since 2^doublings itself may be out of range.
    return value * tk_power_of_two(doublings / 2) * tk_power_of_two(doublings - doublings / 2);
}

double takt_exp(double x) {
    return __builtin_isnan(x) ? TK_NAN : wide_exp(tk_widen(x));
}

static double scaled_log(double x, tk_wide factor) {
    if (x > 0 && x < TK_INFINITY) return tk_wide_mul(wide_log(x), factor).high;
    if (x == 0) return -TK_INFINITY;
    return x > 0 ? x : TK_NAN;
}

double takt_log(double x) {
    return scaled_log(x, tk_widen(1));
}

double takt_log2(double x) {
    return scaled_log(x, log2_of_e);
}

double takt_log10(double x) {
    return scaled_log(x, log10_of_e);
}

static bool is_whole(double x) {
    return __builtin_fabs(x) >= 0x1p52 || (double)(int64_t)x == x;
}

static bool is_odd(double x) {
    return is_whole(x) && !is_whole(x / 2);
}

// x^y, where x is not negative, y is not zero, and neither is NaN.
static double unsigned_power(double x, double y) {
    if (x == 1) return 1;
    // Past 2^64, even the neighbors of 1 overflow or vanish.
    if (x == 0 || x == TK_INFINITY || __builtin_fabs(y) > 0x1p64) return (x > 1) == (y > 0) ? TK_INFINITY : 0;
    // Games use these most, and one operation rounds them correctly.
    if (y == 2) return x * x;
    if (y == 0.5) return __builtin_sqrt(x);
    return wide_exp(tk_wide_mul(wide_log(x), tk_widen(y)));
}

double takt_pow(double x, double y) {
    if (y == 0 || x == 1) return 1;
    if (__builtin_isnan(x) || __builtin_isnan(y)) return TK_NAN;
    if (x < 0 && x > -TK_INFINITY && !is_whole(y)) return TK_NAN;
    double power = unsigned_power(__builtin_fabs(x), y);
    return __builtin_signbit(x) && is_odd(y) ? -power : power;
}
