// Random numbers: the xoshiro256** generator, seeded through SplitMix64.
#include "sim/sim.h"

void tk_random_seed(uint64_t generator[4], uint64_t seed) {
    for (int i = 0; i < 4; i++) {
        seed += 0x9e3779b97f4a7c15U;
        uint64_t bits = (seed ^ (seed >> 30)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
        generator[i] = bits ^ (bits >> 31);
    }
}

static uint64_t *generator_of(takt_sim *sim) {
    return sim->is_drawing ? sim->drawing_random : sim->state->random;
}

static uint64_t rotate_left(uint64_t bits, int by) {
    return bits << by | bits >> (64 - by);
}

uint64_t takt_random_bits(takt_sim *sim) {
    uint64_t *s = generator_of(sim), result = rotate_left(s[1] * 5, 7) * 9, shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate_left(s[3], 45);
    return result;
}

double takt_random(takt_sim *sim) {
    return (double)(int64_t)(takt_random_bits(sim) >> 11) * 0x1p-53;
}

float takt_random_range(takt_sim *sim, float low, float high) {
    return (float)(low + ((double)high - low) * takt_random(sim));
}

int64_t takt_random_integer(takt_sim *sim, int64_t low, int64_t high) {
    if (high < low) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "there is no integer from %lld to %lld", (long long)low, (long long)high);
        return low;
    }
    uint64_t span = (uint64_t)high - (uint64_t)low, mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0, pick;
    do pick = takt_random_bits(sim) & mask; // drawing again, unlike a remainder, favors no number
    while (pick > span);
    return (int64_t)((uint64_t)low + pick);
}

void takt_random_seed(takt_sim *sim, int64_t seed) {
    tk_random_seed(generator_of(sim), (uint64_t)seed);
}
