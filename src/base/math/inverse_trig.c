// Arc sine, arc cosine and arc tangent, each as the angle of a point.
#include <takt/math.h>

#include "base/error.h"
#include "base/math/wide.h"

static const tk_wide pi = {0x1.921fb54442d18p1, 0x1.1a62633145c07p-53};

// atan(i / 8)
static const tk_wide eighths[] = {
    {0, 0},
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

// (atan x - x) / x^3, in powers of x^2.
static const double terms[] = {-1 / 3., 1 / 5., -1 / 7., 1 / 9., -1 / 11., 1 / 13., -1 / 15.};

// atan(y / x) for y from 0 to x. Turning the point back by the nearest angle of the table leaves a slope below 1/16.
static tk_wide angle_in_octant(tk_wide y, tk_wide x) {
    double slope = y.high / x.high;
    if (slope < 0x1p-60) return tk_widen(slope);
    int nearest = (int)tk_nearest_whole(slope * 8);
    tk_wide step = tk_widen(nearest / 8.);
    tk_wide rest = tk_wide_div(tk_wide_sub(y, tk_wide_mul(step, x)), tk_wide_add(x, tk_wide_mul(step, y)));
    double square = rest.high * rest.high;
    rest.low += rest.high * square * tk_polynomial(terms, TK_COUNT(terms), square);
    return tk_wide_add(eighths[nearest], rest);
}

// The angle of (x, y), or of (-x, y) if `mirrored`. Neither is negative, and one is positive.
static double angle_of(tk_wide y, tk_wide x, bool mirrored) {
    tk_wide half_pi = {pi.high / 2, pi.low / 2};
    tk_wide angle = y.high > x.high ? tk_wide_sub(half_pi, angle_in_octant(x, y)) : angle_in_octant(y, x);
    return (mirrored ? tk_wide_sub(pi, angle) : angle).high;
}

// sqrt(1 - x^2)
static tk_wide other_leg(double x) {
    return tk_wide_sqrt(tk_wide_mul(tk_exact_sum(1, x), tk_exact_sum(1, -x)));
}

double takt_asin(double x) {
    double size = __builtin_fabs(x);
    if (!(size <= 1)) return TK_NAN;
    return __builtin_copysign(angle_of(tk_widen(size), other_leg(size), false), x);
}

double takt_acos(double x) {
    double size = __builtin_fabs(x);
    if (!(size <= 1)) return TK_NAN;
    return angle_of(other_leg(size), tk_widen(size), x < 0);
}

double takt_atan(double x) {
    return takt_atan2(x, 1);
}

double takt_atan2(double y, double x) {
    if (__builtin_isnan(x) || __builtin_isnan(y)) return TK_NAN;
    double rise = __builtin_fabs(y), run = __builtin_fabs(x), larger = rise > run ? rise : run;
    if (larger == 0) {
        run = 1;
    } else if (larger == TK_INFINITY) {
        rise = rise == larger;
        run = run == larger;
    } else {
        // Wide products must neither overflow nor lose digits to underflow.
        double scale = larger > 0x1p900 ? 0x1p-200 : larger < 0x1p-800 ? 0x1p300 : 1;
        rise *= scale;
        run *= scale;
    }
    return __builtin_copysign(angle_of(tk_widen(rise), tk_widen(run), __builtin_signbit(x)), y);
}
