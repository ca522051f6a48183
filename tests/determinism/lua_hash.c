// Prints what key_order.lua prints, and the state hash as it goes.
#include <inttypes.h>
#include <stdio.h>
#include <takt/lua.h>
#include <takt/sim.h>

int main(void) {
    static char source[1 << 14];
    FILE *file = fopen(TAKT_SOURCE_DIR "/tests/determinism/key_order.lua", "rb");
    if (!file) return 1;
    size_t size = fread(source, 1, sizeof source - 1, file);
    fclose(file);

    takt_sim *sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .seed = 7));
    bool ok = size > 0 && sim && takt_lua_run_source(sim, "key_order.lua", source) == TAKT_OK;
    for (int tick = 1; ok && tick <= 300; tick++) {
        ok = takt_sim_tick(sim, NULL) == TAKT_OK;
        if (tick % 50 != 0) continue;
        const char *output = takt_sim_take_output(sim, &size);
        printf("%.*shash %d %016" PRIx64 "\n", (int)size, size ? output : "", tick, takt_sim_hash(sim));
    }
    if (!ok) fprintf(stderr, "%s\n", takt_error_message());
    takt_sim_destroy(sim);
    return !ok;
}
