// A million entities with a position and a velocity in an owned group, against plain arrays.
#include <malloc.h>
#include <stdlib.h>
#include <takt/takt.h>

#include "harness.h"

#define PAIR_FIELDS(F) F(float, x) F(float, y)
TAKT_COMPONENT(position, PAIR_FIELDS)
TAKT_COMPONENT(velocity, PAIR_FIELDS)
#define HEALTH_FIELDS(F) F(float, value)
TAKT_COMPONENT(health, HEALTH_FIELDS)

enum {
    COUNT = 1000000,
    STEPS = 10
};

typedef struct world {
    takt_sim *sim;
    takt_component position_id, velocity_id, health_id;
    takt_entity *entities;
    position *positions;
    velocity *velocities;
    int32_t count, capacity;
    health *healths;
    bool *has_health;
    int32_t *shuffled;
    takt_entity *shuffled_entities;
} world;

static void *checked(void *memory) {
    bench_expect(memory, "out of memory");
    return memory;
}

static double nanoseconds_each(double start, int passes) {
    return (bench_seconds() - start) * 1e9 / COUNT / passes;
}

static void drift(takt_iter *it) {
    position *p = TAKT_WRITE(it, position);
    const velocity *v = TAKT_READ(it, velocity);
    for (int32_t i = 0; i < it->count; i++) {
        p[i].x += v[i].x * it->dt;
        p[i].y += v[i].y * it->dt;
    }
}

static void start_sim(world *w) {
    takt_sim_destroy(w->sim);
    takt_sim *sim = w->sim = checked(takt_sim_create(TAKT_DESC(takt_sim_desc, .tick_rate = 64)));
    takt_component pair[] = {TAKT_REGISTER(sim, position), TAKT_REGISTER(sim, velocity)};
    w->position_id = pair[0];
    w->velocity_id = pair[1];
    w->health_id = TAKT_REGISTER(sim, health);
    bench_expect(w->health_id.id && takt_component_group(sim, pair, 2) == TAKT_OK, "%s", takt_error_message());
}

static double takt_create(void *context) {
    world *w = context;
    start_sim(w);
    takt_sim *sim = w->sim;
    double start = bench_seconds();
    for (int32_t i = 0; i < COUNT; i++) {
        takt_entity entity = w->entities[i] = takt_entity_create(sim);
        takt_add(sim, entity, w->position_id, &(position){(float)i, 0});
        takt_add(sim, entity, w->velocity_id, &(velocity){0, 64});
    }
    double cost = nanoseconds_each(start, 1);
    bench_expect(takt_query_entities(sim, TAKT_QUERY(.with = {"position", "velocity"}), NULL, 0) == COUNT,
                 "entities are missing");
    return cost;
}

static double plain_create(void *context) {
    world *w = context;
    free(w->positions);
    free(w->velocities);
    w->positions = NULL;
    w->velocities = NULL;
    w->count = w->capacity = 0;
    double start = bench_seconds();
    for (int32_t i = 0; i < COUNT; i++) {
        if (w->count == w->capacity) {
            w->capacity = w->capacity ? w->capacity * 2 : 16;
            w->positions = checked(realloc(w->positions, (size_t)w->capacity * sizeof(position)));
            w->velocities = checked(realloc(w->velocities, (size_t)w->capacity * sizeof(velocity)));
        }
        w->positions[w->count] = (position){(float)i, 0};
        w->velocities[w->count++] = (velocity){0, 64};
    }
    double cost = nanoseconds_each(start, 1);
    bench_expect(w->count == COUNT && w->positions[COUNT - 1].x == COUNT - 1, "the arrays are short");
    return cost;
}

// A step adds exactly 1 to every y.
static double takt_iterate(void *context) {
    world *w = context;
    float before = TAKT_GET(w->sim, w->entities[COUNT - 1], position)->y;
    double start = bench_seconds();
    for (int step = 0; step < STEPS; step++) takt_sim_tick(w->sim, NULL);
    double cost = nanoseconds_each(start, STEPS);
    for (int32_t i = 0; i < COUNT; i += 997)
        bench_expect(TAKT_GET(w->sim, w->entities[i], position)->y == before + STEPS, "entity %d is off", i);
    return cost;
}

static __attribute__((noinline)) void drift_arrays(position *p, const velocity *v, int32_t count, float dt) {
    for (int32_t i = 0; i < count; i++) {
        p[i].x += v[i].x * dt;
        p[i].y += v[i].y * dt;
    }
}

static double plain_iterate(void *context) {
    world *w = context;
    float before = w->positions[COUNT - 1].y, dt = takt_current_frame(w->sim).dt;
    double start = bench_seconds();
    for (int step = 0; step < STEPS; step++) drift_arrays(w->positions, w->velocities, w->count, dt);
    double cost = nanoseconds_each(start, STEPS);
    for (int32_t i = 0; i < COUNT; i += 997) bench_expect(w->positions[i].y == before + STEPS, "item %d is off", i);
    return cost;
}

static void expect_sum_of_indices(int64_t sum) {
    bench_expect(sum == (int64_t)COUNT * (COUNT - 1) / 2, "the look-ups add up wrongly");
}

static double takt_look_up(void *context) {
    const world *w = context;
    takt_sim *sim = w->sim;
    int64_t sum = 0;
    double start = bench_seconds();
    for (int32_t i = 0; i < COUNT; i++)
        sum += (int64_t)((const position *)takt_get(sim, w->shuffled_entities[i], w->position_id))->x;
    double cost = nanoseconds_each(start, 1);
    expect_sum_of_indices(sum);
    return cost;
}

static double plain_look_up(void *context) {
    const world *w = context;
    int64_t sum = 0;
    double start = bench_seconds();
    for (int32_t i = 0; i < COUNT; i++) sum += (int64_t)w->positions[w->shuffled[i]].x;
    double cost = nanoseconds_each(start, 1);
    expect_sum_of_indices(sum);
    return cost;
}

static double takt_toggle(void *context) {
    const world *w = context;
    takt_sim *sim = w->sim;
    double start = bench_seconds();
    for (int32_t i = 0; i < COUNT; i++) takt_add(sim, w->entities[i], w->health_id, &(health){(float)i});
    bool added = takt_component_population(sim, TAKT_ID(sim, health)) == COUNT;
    for (int32_t i = 0; i < COUNT; i++) takt_remove(sim, w->entities[i], w->health_id);
    double cost = nanoseconds_each(start, 1);
    bench_expect(added && takt_component_population(sim, TAKT_ID(sim, health)) == 0, "the population is wrong");
    return cost;
}

static double plain_toggle(void *context) {
    const world *w = context;
    double start = bench_seconds();
    for (int32_t i = 0; i < COUNT; i++) {
        w->healths[i] = (health){(float)i};
        w->has_health[i] = true;
    }
    bench_keep(w);
    bool added = w->has_health[COUNT - 1] && w->healths[COUNT - 1].value == COUNT - 1;
    for (int32_t i = 0; i < COUNT; i++) w->has_health[i] = false;
    double cost = nanoseconds_each(start, 1);
    bench_expect(added && !w->has_health[COUNT - 1], "the flags are wrong");
    return cost;
}

static double takt_destroy(void *context) {
    world *w = context;
    takt_create(w);
    takt_sim *sim = w->sim;
    takt_sim_start(sim);
    double start = bench_seconds();
    for (int32_t i = 0; i < COUNT; i++) takt_entity_destroy(sim, w->entities[i]);
    takt_sim_tick(sim, NULL);
    double cost = nanoseconds_each(start, 1);
    bench_expect(takt_entity_count(sim) == 0 && takt_component_population(sim, TAKT_ID(sim, velocity)) == 0,
                 "entities are left");
    return cost;
}

// The items go in the order of their making, as Takt's do: the first half from their own places, and the second half
// from where the swaps put them.
static double plain_destroy(void *context) {
    world *w = context;
    plain_create(w);
    double start = bench_seconds();
    for (int32_t i = 0; i < COUNT; i++) {
        int32_t at = i < COUNT / 2 ? i : COUNT - 1 - i, last = --w->count;
        w->positions[at] = w->positions[last];
        w->velocities[at] = w->velocities[last];
    }
    double cost = nanoseconds_each(start, 1);
    bench_expect(w->count == 0 && w->positions[0].x == COUNT - 1, "the wrong item went last");
    return cost;
}

static void shuffle(world *w) {
    for (int32_t i = 0; i < COUNT; i++) {
        int32_t other = (int32_t)takt_random_integer(w->sim, 0, i);
        w->shuffled[i] = w->shuffled[other];
        w->shuffled[other] = i;
    }
    for (int32_t i = 0; i < COUNT; i++) w->shuffled_entities[i] = w->entities[w->shuffled[i]];
}

int main(int argc, char **argv) {
    bench_begin(argc, argv);
    // Left to itself, glibc would hand the arrays their old pages again from the second run on, but not Takt its
    // larger blocks. With the threshold held at its default, every run of both sides is like a program's first.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
    world w = {.entities = checked(calloc(COUNT, sizeof(takt_entity))),
               .healths = checked(calloc(COUNT, sizeof(health))),
               .has_health = checked(calloc(COUNT, sizeof(bool))),
               .shuffled = checked(calloc(COUNT, sizeof(int32_t))),
               .shuffled_entities = checked(calloc(COUNT, sizeof(takt_entity)))};

    bench_compare(&(bench_figure){"ecs.create", 4, .unit = "ns", .runs = 21}, takt_create, plain_create, &w);
    bench_report_alone(&(bench_figure){"ecs.bytes", 48, .unit = "bytes"}, (double)takt_sim_memory(w.sim) / COUNT);

    takt_system_add(
        w.sim, TAKT_DESC(takt_system_desc, .name = "drift", .run = drift, .query = {.with = {"position", "velocity"}}));
    bench_compare(&(bench_figure){"ecs.iterate", 1.05, .unit = "ns", .runs = 51}, takt_iterate, plain_iterate, &w);

    shuffle(&w);
    bench_compare(&(bench_figure){"ecs.get", 6, .unit = "ns", .runs = 21}, takt_look_up, plain_look_up, &w);
    bench_compare(&(bench_figure){"ecs.toggle", 5, .unit = "ns", .runs = 21}, takt_toggle, plain_toggle, &w);
    bench_compare(&(bench_figure){"ecs.destroy", 12, .unit = "ns", .runs = 21}, takt_destroy, plain_destroy, &w);
    return bench_end();
}
