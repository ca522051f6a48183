// snapshot.save and snapshot.restore, over a memcpy of the heap in use; snapshot.heap, that over the live bytes; and
// snapshot.rollback, eight ticks with a restore before them and a snapshot after each, over the ticks alone.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <takt/takt.h>

#include "harness.h"

enum {
    WARM_TICKS = 600, // for the heap to gather the gaps of a running game
    COPIES = 8,
    ROLLBACK_TICKS = 8,
    RUNS = 101,
};

extern const unsigned char snapshot_bench_source[];

typedef struct world {
    takt_sim *sim;
    takt_snapshot *start, *later[ROLLBACK_TICKS];
    uint64_t start_hash, end_hash;
    char *from, *to;
    size_t size;
} world;

static void expect_ok(takt_result result) {
    bench_expect(result == TAKT_OK, "%s", takt_error_message());
}

static void run_ticks(takt_sim *sim, int count) {
    for (int i = 0; i < count; i++) expect_ok(takt_sim_tick(sim, NULL));
}

static double microseconds_since(double start) {
    return (bench_seconds() - start) * 1e6;
}

// Each side copies once before its clock starts, so that what came before leaves neither the warmer caches.

static double memcpy_side(void *context) {
    world *w = context;
    double start = 0;
    for (int i = 0; i <= COPIES; i++) {
        if (i == 1) start = bench_seconds();
        bench_keep(memcpy(w->to, w->from, w->size));
    }
    double cost = microseconds_since(start) / COPIES;
    bench_expect(memcmp(w->to, w->from, w->size) == 0, "the copy differs");
    return cost;
}

static double save_side(void *context) {
    world *w = context;
    run_ticks(w->sim, 1);
    expect_ok(takt_snapshot_save(w->sim, w->later[0]));
    expect_ok(takt_snapshot_restore(w->sim, w->start));
    double start = 0;
    for (int i = 0; i <= COPIES; i++) {
        if (i == 1) start = bench_seconds();
        expect_ok(takt_snapshot_save(w->sim, w->later[0]));
    }
    double cost = microseconds_since(start) / COPIES;
    expect_ok(takt_snapshot_restore(w->sim, w->later[0]));
    bench_expect(takt_sim_hash(w->sim) == w->start_hash, "the snapshot is of another state");
    return cost;
}

static double restore_side(void *context) {
    world *w = context;
    run_ticks(w->sim, 1);
    double start = 0;
    for (int i = 0; i <= COPIES; i++) {
        if (i == 1) start = bench_seconds();
        expect_ok(takt_snapshot_restore(w->sim, w->start));
    }
    double cost = microseconds_since(start) / COPIES;
    bench_expect(takt_sim_hash(w->sim) == w->start_hash, "the restored state is another");
    return cost;
}

static double time_ticks(world *w, bool rolls_back) {
    if (!rolls_back) expect_ok(takt_snapshot_restore(w->sim, w->start));
    double start = bench_seconds();
    if (rolls_back) expect_ok(takt_snapshot_restore(w->sim, w->start));
    for (int i = 0; i < ROLLBACK_TICKS; i++) {
        run_ticks(w->sim, 1);
        if (rolls_back) expect_ok(takt_snapshot_save(w->sim, w->later[i]));
    }
    double cost = microseconds_since(start);
    bench_expect(takt_sim_hash(w->sim) == w->end_hash, "the ticks gave another state");
    return cost;
}

// Its bound is meant for ticks that step bodies, which cost far more than these, so it has no verdict.
static void print_rollback(world *w) {
    double with[RUNS], without[RUNS];
    for (int run = 0; run < RUNS; run++) {
        without[run] = time_ticks(w, false);
        with[run] = time_ticks(w, true);
    }
    double takt = bench_median(with, RUNS), baseline = bench_median(without, RUNS);
    printf("snapshot.rollback %.2f (not judged without bodies) takt %.2f us, baseline %.2f us\n", takt / baseline, takt,
           baseline);
}

static world create_world(void) {
    world w = {.sim = takt_sim_create(NULL)};
    bench_expect(w.sim != NULL, "%s", takt_error_message());
    expect_ok(takt_lua_run_source(w.sim, "crowd.lua", (const char *)snapshot_bench_source));
    run_ticks(w.sim, WARM_TICKS);
    w.start = takt_snapshot_create(w.sim);
    bench_expect(w.start && takt_entity_count(w.sim) == 10000, "the crowd is not all there");
    w.start_hash = takt_sim_hash(w.sim);
    for (int i = 0; i < ROLLBACK_TICKS; i++) {
        run_ticks(w.sim, 1);
        w.later[i] = takt_snapshot_create(w.sim);
    }
    w.end_hash = takt_sim_hash(w.sim);
    expect_ok(takt_snapshot_restore(w.sim, w.start));

    w.size = takt_snapshot_size(w.start);
    w.from = malloc(w.size);
    w.to = malloc(w.size);
    if (!w.from || !w.to) abort();
    for (size_t i = 0; i < w.size; i++) w.from[i] = (char)i;
    return w;
}

int main(int argc, char **argv) {
    bench_begin(argc, argv);
    world w = create_world();
    bench_report(&(bench_figure){.name = "snapshot.heap", .must = 1.5, .unit = "MB"}, (double)w.size / 1e6,
                 (double)takt_sim_memory(w.sim) / 1e6);
    bench_compare(&(bench_figure){.name = "snapshot.save", .must = 1.3, .unit = "us", .runs = RUNS}, save_side,
                  memcpy_side, &w);
    bench_compare(&(bench_figure){.name = "snapshot.restore", .must = 1.3, .unit = "us", .runs = RUNS}, restore_side,
                  memcpy_side, &w);
    print_rollback(&w);

    for (int i = 0; i < ROLLBACK_TICKS; i++) takt_snapshot_destroy(w.later[i]);
    takt_snapshot_destroy(w.start);
    takt_sim_destroy(w.sim);
    free(w.from);
    free(w.to);
    return bench_end();
}
