// The exact bits of takt/math.h. Changing them changes every game's future, so the hashes are pinned.
#include <inttypes.h>
#include <stdio.h>
#include <takt/math.h>

#include "base/hash.h"
#include "support/random.h"

enum {
    ROUNDS = 20000
};

static uint64_t hash_elementary(void) {
    double (*const functions[])(double) = {takt_sin,  takt_cos, takt_tan, takt_asin, takt_acos,
                                           takt_atan, takt_exp, takt_log, takt_log2, takt_log10};
    uint64_t seed = 1, hash = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double size = round % 2 ? 2 : takt_pow(2, round % 2001 - 1000);
        double x = random_between(&seed, -size, size);
        double y = random_between(&seed, -10, 10);
        for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) hash = tk_hash_double(hash, functions[i](x));
        hash = tk_hash_double(hash, takt_atan2(y, x));
        hash = tk_hash_double(hash, takt_pow(x, y));
    }
    return hash;
}

static uint64_t hash_geometry(void) {
    uint64_t seed = 2, hash = 0;
    for (int round = 0; round < ROUNDS; round++) {
        float r[7];
        for (int i = 0; i < 7; i++) r[i] = (float)random_between(&seed, -10, 10);
        takt_vec3 a = {r[0], r[1], r[2]}, b = {r[3], r[4], r[5]};
        takt_quat turn = takt_quat_mul(takt_quat_between(a, b), takt_quat_from_euler(a.x, a.y, a.z));
        takt_mat4 pose = takt_mat4_compose(a, takt_quat_slerp(takt_quat_look(a, b), turn, 0.3f), b);
        takt_affine flat =
            takt_affine_compose(takt_vec2_from_angle(a.x), takt_wrap_angle(r[6]), takt_vec2_make(b.x, b.y));
        takt_mat4 result = takt_mat4_mul(takt_mat4_inverse(pose), takt_mat4_from_affine(takt_affine_inverse(flat)));
        hash = tk_hash_floats(hash, result.m, 16);
    }
    return hash;
}

static bool matches(const char *name, uint64_t hash, uint64_t pinned) {
    printf("%s %016" PRIx64 "%s\n", name, hash, hash == pinned ? "" : " is not the pinned hash");
    return hash == pinned;
}

int main(void) {
    bool same = matches("elementary", hash_elementary(), 0x2062466e488e2368U);
    same &= matches("geometry", hash_geometry(), 0x08a04fcfab8bba7aU);
    return !same;
}
