// Sine, cosine and tangent: take whole quarter turns off the angle, and sum Taylor's series over the rest.
#include <takt/math.h>

#include "base/error.h"
#include "base/math/wide.h"

/// An angle as quarter turns plus a rest from -pi/4 to pi/4.
typedef struct reduced {
    uint32_t quarters;
    tk_wide rest;
} reduced;

// pi/2 in pieces of 33 bits, whose products with the quarters of an angle below SMALL_ANGLE are exact.
#define SMALL_ANGLE 0x1p20
static const double half_pi_pieces[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69, 0x1.b839a252049c1p-104};
static const tk_wide half_pi = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54};

// The binary digits of 2/pi, with 64 zeros before the point.
static const uint32_t two_over_pi[] = {
    0x00000000, 0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
    0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
    0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
    0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
    0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab,
};

// (sin x - x) / x^3 and (cos x - 1 + x^2 / 2) / x^4, in powers of x^2.
static const double sine_terms[] = {-1 / 6.,        1 / 120.,        -1 / 5040.,          1 / 362880.,
                                    -1 / 39916800., 1 / 6227020800., -1 / 1307674368000., 1 / 355687428096000.};
static const double cosine_terms[] = {1 / 24.,        -1 / 720.,         1 / 40320.,         -1 / 3628800.,
                                      1 / 479001600., -1 / 87178291200., 1 / 20922789888000.};

static reduced reduce_small(double angle) {
    double quarters = tk_nearest_whole(angle * (2 / TAKT_PI));
    tk_wide rest = tk_exact_sum(angle - quarters * half_pi_pieces[0], -quarters * half_pi_pieces[1]);
    rest = tk_wide_sub(rest, (tk_wide){quarters * half_pi_pieces[2], quarters * half_pi_pieces[3]});
    return (reduced){(uint32_t)(int32_t)quarters, rest};
}

// The 32 digits of 2/pi from the one that is worth 2^-place on.
static uint32_t digits_of_two_over_pi(int place) {
    int word = (place + 63) / 32, bit = (place + 63) % 32;
    return (uint32_t)(((uint64_t)two_over_pi[word] << 32 | two_over_pi[word + 1]) >> (32 - bit));
}

// Payne and Hanek's method. The angle is mantissa * 2^exponent, so the leading digits of 2/pi contribute only whole
// turns to their product. The next 192 give the quarter, and a fraction with digits to spare however much cancels.
static TK_COLD reduced reduce_large(double angle) {
    enum {
        WORDS = 6
    };
    uint64_t bits = tk_double_bits(angle);
    int exponent = (int)(bits >> 52) - 1075;
    const uint32_t mantissa[] = {(uint32_t)bits, (uint32_t)(bits >> 32 & 0xfffff) | 0x100000};

    uint32_t product[WORDS] = {0}; // least significant first, modulo a whole turn
    for (int m = 0; m < 2; m++) {
        uint64_t carry = 0;
        for (int i = 0; i + m < WORDS; i++) {
            carry +=
                (uint64_t)mantissa[m] * digits_of_two_over_pi(exponent - 1 + 32 * (WORDS - 1 - i)) + product[i + m];
            product[i + m] = (uint32_t)carry;
            carry >>= 32;
        }
    }

    double worth = 0x1p-30, top = product[WORDS - 1] * worth, quarters = tk_nearest_whole(top);
    tk_wide fraction = tk_widen(top - quarters);
    for (int i = WORDS - 2; i >= 0; i--) {
        worth *= 0x1p-32;
        fraction = tk_wide_add(fraction, tk_widen(product[i] * worth));
    }
    return (reduced){(uint32_t)quarters, tk_wide_mul(fraction, half_pi)};
}

// For a finite angle that is not negative.
static reduced reduce(double angle) {
    return angle < SMALL_ANGLE ? reduce_small(angle) : reduce_large(angle);
}

static tk_wide sine_series(tk_wide x) {
    double square = x.high * x.high;
    double tail = x.high * square * tk_polynomial(sine_terms, TK_COUNT(sine_terms), square);
    return tk_ordered_sum(x.high, tail + x.low * (1 - square / 2));
}

static tk_wide cosine_series(tk_wide x) {
    tk_wide square = tk_exact_product(x.high, x.high);
    tk_wide head = tk_ordered_sum(1, -square.high / 2);
    double tail = square.high * square.high * tk_polynomial(cosine_terms, TK_COUNT(cosine_terms), square.high);
    return tk_ordered_sum(head.high, head.low + (tail - square.low / 2 - x.high * x.low));
}

static tk_wide sine(uint32_t quarters, tk_wide rest) {
    tk_wide value = quarters & 1 ? cosine_series(rest) : sine_series(rest);
    return quarters & 2 ? tk_wide_negate(value) : value;
}

double takt_sin(double radians) {
    if (!__builtin_isfinite(radians)) return TK_NAN;
    reduced angle = reduce(__builtin_fabs(radians));
    return __builtin_copysign(1, radians) * sine(angle.quarters, angle.rest).high;
}

double takt_cos(double radians) {
    if (!__builtin_isfinite(radians)) return TK_NAN;
    reduced angle = reduce(__builtin_fabs(radians));
    return sine(angle.quarters + 1, angle.rest).high;
}

double takt_tan(double radians) {
    if (!__builtin_isfinite(radians)) return TK_NAN;
    if (__builtin_fabs(radians) < 0x1p-27) return radians;
    reduced angle = reduce(__builtin_fabs(radians));
    tk_wide ratio = tk_wide_div(sine(angle.quarters, angle.rest), sine(angle.quarters + 1, angle.rest));
    return __builtin_copysign(1, radians) * ratio.high;
}

// A float needs neither wide numbers nor the later terms. Tables pick the quarter, since a branch would be a guess.
takt_vec2 takt_vec2_from_angle(float radians) {
    if (TK_UNLIKELY(!(takt_abs(radians) < SMALL_ANGLE))) {
        return takt_vec2_make((float)takt_cos(radians), (float)takt_sin(radians));
    }
    double quarters = tk_nearest_whole(radians * (2 / TAKT_PI));
    double x = radians - quarters * half_pi_pieces[0] - quarters * half_pi_pieces[1], square = x * x;
    float s = (float)(x + x * square * tk_polynomial(sine_terms, 4, square));
    float c = (float)(1 - square / 2 + square * square * tk_polynomial(cosine_terms, 4, square));
    const float sines[] = {s, c, -s, -c};
    uint32_t quarter = (uint32_t)(int32_t)quarters;
    return takt_vec2_make(sines[(quarter + 1) & 3], sines[quarter & 3]);
}
