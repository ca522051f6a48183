// A tick in which a hundredth of the leaves move, against one in which every entity does.
#include <stdlib.h>
#include <takt/takt.h>

#include "harness.h"

enum {
    DEPTH = 4,
    CHILDREN = 3,
    TREE_SIZE = 1 + 3 + 9 + 27,
    TREE_LEAVES = 27,
    TREES = 100000 / TREE_SIZE,
    TICKS = 10
};

typedef struct forest {
    takt_sim *sim;
    takt_entity all[TREES * TREE_SIZE], leaves[TREES * TREE_LEAVES];
    int32_t count, leaf_count, turn;
} forest;

static void grow(forest *f, takt_entity parent, int depth) {
    takt_entity entity = f->all[f->count++] = takt_entity_create_2d(f->sim, 1, 0);
    bench_expect(takt_entity_set_parent(f->sim, entity, parent) == TAKT_OK, "%s", takt_error_message());
    if (depth == DEPTH) f->leaves[f->leaf_count++] = entity;
    for (int i = 0; depth < DEPTH && i < CHILDREN; i++) grow(f, entity, depth + 1);
}

// Each tick moves another hundredth, so that no leaf is warm in the cache from the tick before.
static double move_some_leaves(void *context) {
    forest *f = context;
    takt_entity watched = f->leaves[f->turn];
    float before = takt_world_position(f->sim, watched).x;
    double start = bench_seconds();
    for (int tick = 0; tick < TICKS; tick++, f->turn = (f->turn + 1) % 100) {
        for (int32_t i = f->turn; i < f->leaf_count; i += 100) takt_translate(f->sim, f->leaves[i], 1, 0, 0);
        takt_sim_tick(f->sim, NULL);
    }
    double cost = (bench_seconds() - start) * 1e6 / TICKS;
    bench_expect(takt_world_position(f->sim, watched).x == before + 1, "a moved leaf is off");
    return cost;
}

static double move_all(void *context) {
    forest *f = context;
    takt_entity watched = f->leaves[f->leaf_count - 1];
    float before = takt_world_position(f->sim, watched).x;
    double start = bench_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        for (int32_t i = 0; i < f->count; i++) takt_translate(f->sim, f->all[i], 1, 0, 0);
        takt_sim_tick(f->sim, NULL);
    }
    double cost = (bench_seconds() - start) * 1e6 / TICKS;
    bench_expect(takt_world_position(f->sim, watched).x == before + DEPTH * TICKS, "a leaf missed a parent's move");
    return cost;
}

int main(int argc, char **argv) {
    bench_begin(argc, argv);
    forest *f = calloc(1, sizeof *f);
    if (!f) return 1;
    f->sim = takt_sim_create(NULL);
    bench_expect(f->sim != NULL, "%s", takt_error_message());
    for (int i = 0; i < TREES; i++) grow(f, (takt_entity){0}, 1);
    takt_sim_start(f->sim);
    bench_compare(&(bench_figure){"transform.sparse", 0.1, .unit = "us", .runs = 21}, move_some_leaves, move_all, f);
    takt_sim_destroy(f->sim);
    free(f);
    return bench_end();
}
