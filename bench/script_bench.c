// script.update and script.move: a tick of 10,000 Lua behaviors, over a plain Lua loop that calls a function as often.
#include <takt/lua.h>
#include <takt/sim.h>

#include "harness.h"

enum {
    COUNT = 10000,
    TICKS = 30,
};

extern const unsigned char script_bench_source[];

typedef struct games {
    takt_sim *takt, *baseline;
} games;

static void run_source(takt_sim *sim, const char *name, const char *source) {
    bench_expect(takt_lua_run_source(sim, name, source) == TAKT_OK, "%s", takt_error_message());
}

static takt_sim *start_game(const char *side) {
    takt_sim *sim = takt_sim_create(TAKT_DESC(takt_sim_desc, .argument_count = 1, .arguments = &side));
    bench_expect(sim != NULL, "%s", takt_error_message());
    run_source(sim, "movers.lua", (const char *)script_bench_source);
    return sim;
}

static double measure(takt_sim *sim) {
    double start = bench_seconds();
    for (int i = 0; i < TICKS; i++) takt_sim_tick(sim, NULL);
    double seconds = bench_seconds() - start;
    run_source(sim, "check", "takt.emit('check')");
    return seconds / TICKS / COUNT * 1e9;
}

static double takt_side(void *context) {
    return measure(((games *)context)->takt);
}

static double baseline_side(void *context) {
    return measure(((games *)context)->baseline);
}

static void compare(const char *name, double must, const char *side) {
    games both = {start_game(side), start_game("loop")};
    bench_compare(&(bench_figure){.name = name, .must = must, .unit = "ns", .runs = 31}, takt_side, baseline_side,
                  &both);
    takt_sim_destroy(both.takt);
    takt_sim_destroy(both.baseline);
}

int main(int argc, char **argv) {
    bench_begin(argc, argv);
    compare("script.update", 1.6, "points");
    compare("script.move", 3, "entities");
    return bench_end();
}
