// The hash of the state. It walks fields, so padding, pointers and the size of a word leave no trace.
// It is made of named parts, each of which state_leaves.c can describe.
#include <stdio.h>

#include "base/hash.h"
#include "ecs/value.h"
#include "sim/state_leaves.h"

static uint64_t hash_words(uint64_t hash, const uint64_t *words, size_t size) {
    for (size_t i = 0; i < size / sizeof *words; i++) hash = tk_hash_u64(hash, words[i]);
    return hash;
}

#define HASH_INTEGERS(hash, ...) hash_words(hash, (uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}))

static uint64_t hash_boxed(uint64_t hash, tk_boxed boxed) {
    return boxed.type ? tk_value_hash(tk_hash_u64(hash, tk_type_fingerprint(boxed.type)), boxed.type, boxed.value)
                      : hash;
}

static uint64_t hash_player(uint64_t hash, const tk_player *player) {
    const tk_key_set *sets[] = {&player->held, &player->pressed, &player->released};
    for (int i = 0; i < TK_COUNT(sets); i++) hash = hash_words(hash, sets[i]->words, sizeof sets[i]->words);
    const takt_vec2 points[] = {player->pointer, player->pointer_world, player->pointer_delta, player->wheel,
                                player->view_size};
    for (int i = 0; i < TK_COUNT(points); i++) hash = tk_hash_double(tk_hash_double(hash, points[i].x), points[i].y);
    return HASH_INTEGERS(hash, player->has_pointer, player->wants_reset);
}

static uint64_t hash_system(uint64_t hash, const tk_system *system) {
    hash = HASH_INTEGERS(hash, system->id, system->owner_slot, system->is_disabled, system->terms.with_count);
    hash = tk_hash_bytes(hash, system->terms.with, sizeof system->terms.with);
    hash = tk_hash_bytes(hash, system->terms.without, sizeof system->terms.without);
    return tk_hash_u64(hash, tk_hash_text(system->name));
}

static uint64_t hash_task(uint64_t hash, const tk_task *task) {
    hash = HASH_INTEGERS(hash, task->id, task->kind, task->callback, task->step, task->owner_slot, task->follows_entity,
                         task->is_waiting, task->counts_ticks, task->entity.id);
    return hash_boxed(tk_hash_double(tk_hash_double(hash, task->left), task->period), task->payload);
}

static uint64_t hash_event(uint64_t hash, const tk_event *event) {
    hash =
        tk_hash_u64(tk_hash_u64(hash, tk_hash_text(event->name)), event->type ? tk_type_fingerprint(event->type) : 0);
    return hash_words(hash, event->subscribers.items, (size_t)event->subscribers.count * sizeof(uint64_t));
}

static uint64_t hash_scene(uint64_t hash, const tk_scene *scene) {
    hash = HASH_INTEGERS(hash, scene->definition, scene->is_overlay, scene->replaces_top, scene->owner_slot);
    return hash_boxed(hash, scene->data);
}

// The parts. Each takes an index, which only those that come in numbers use.

static uint64_t hash_component(takt_sim *sim, int32_t index) {
    return tk_table_hash(&sim->ecs->tables.items[index]);
}

static uint64_t hash_resource(takt_sim *sim, int32_t index) {
    return hash_boxed(0, sim->state->resources.items[index]);
}

static uint64_t hash_extension(takt_sim *sim, int32_t index) {
    return sim->extensions[index].hash(sim, sim->extensions[index].data);
}

static uint64_t hash_clock(takt_sim *sim) {
    const tk_state *state = sim->state;
    uint64_t hash = HASH_INTEGERS(0, state->tick, state->scaled_since_tick, state->tick_rate, state->is_started);
    hash = tk_hash_double(tk_hash_double(hash, state->time), state->scaled_since_time);
    return tk_hash_double(hash, state->time_scale);
}

static uint64_t hash_random(takt_sim *sim) {
    return hash_words(0, sim->state->random, sizeof sim->state->random);
}

static uint64_t hash_entities(takt_sim *sim) {
    return tk_behaviors_hash(sim, tk_ecs_hash(sim->ecs));
}

static uint64_t hash_input(takt_sim *sim) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < TAKT_MAX_PLAYERS; i++) hash = hash_player(hash, &sim->state->players[i]);
    return hash;
}

static uint64_t hash_systems(takt_sim *sim) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < sim->state->systems.count; i++) hash = hash_system(hash, &sim->state->systems.items[i]);
    return hash;
}

static uint64_t hash_tasks(takt_sim *sim) {
    const tk_state *state = sim->state;
    uint64_t hash = state->last_id;
    for (int32_t i = 0; i < state->tasks.count; i++) hash = hash_task(hash, &state->tasks.items[i]);
    for (int32_t i = 0; i < state->events.count; i++) hash = hash_event(hash, &state->events.items[i]);
    return hash;
}

static uint64_t hash_scenes(takt_sim *sim) {
    const tk_state *state = sim->state;
    uint64_t hash = 0;
    for (int32_t i = 0; i < state->owner_generations.count; i++)
        hash = tk_hash_u64(hash, state->owner_generations.items[i]);
    for (int32_t i = 0; i < state->scenes.count; i++) hash = hash_scene(hash, &state->scenes.items[i]);
    for (int32_t i = 0; i < state->scene_changes.count; i++) hash = hash_scene(hash, &state->scene_changes.items[i]);
    return hash;
}

static const struct {
    const char *name;
    uint64_t (*hash)(takt_sim *sim);
    void (*describe)(takt_sim *sim, tk_leaves *out);
} single_parts[] = {
    {"random", hash_random, tk_describe_random},    {"entities", hash_entities, tk_describe_entities},
    {"tasks", hash_tasks, tk_describe_tasks},       {"scenes", hash_scenes, tk_describe_scenes},
    {"systems", hash_systems, tk_describe_systems}, {"clock", hash_clock, tk_describe_clock},
    {"input", hash_input, tk_describe_input},
};

static uint64_t hash_single(takt_sim *sim, int32_t index) {
    return single_parts[index].hash(sim);
}

static void describe_single(takt_sim *sim, int32_t index, tk_leaves *out) {
    single_parts[index].describe(sim, out);
}

static void describe_extension(takt_sim *sim, int32_t index, tk_leaves *out) {
    const takt_extension_desc *extension = &sim->extensions[index];
    if (extension->describe) {
        extension->describe(sim, extension->data, out->visit, out->context);
    } else {
        tk_leaves_at(out, "%s", extension->name);
        tk_leaf_digest(out, "", hash_extension(sim, index));
    }
}

typedef struct part {
    const char *kind, *name; // together its whole name
    int32_t index;
    uint64_t (*hash)(takt_sim *sim, int32_t index);
    void (*describe)(takt_sim *sim, int32_t index, tk_leaves *out);
} part;

typedef struct part_name {
    char text[256];
} part_name;

static int32_t world_part_count(const takt_sim *sim) {
    return sim->ecs->tables.count + sim->state->resources.count + TK_COUNT(single_parts);
}

// The world's parts come first, and the extensions' after them. False past the last.
static bool find_part(const takt_sim *sim, int32_t i, part *found) {
    int32_t tables = sim->ecs->tables.count, resources = sim->state->resources.count;
    if (i < tables) {
        *found = (part){"component ", sim->ecs->tables.items[i].type->name, i, hash_component, tk_describe_component};
    } else if ((i -= tables) < resources) {
        *found = (part){"resource ", sim->state->resources.items[i].type->name, i, hash_resource, tk_describe_resource};
    } else if ((i -= resources) < TK_COUNT(single_parts)) {
        *found = (part){"", single_parts[i].name, i, hash_single, describe_single};
    } else {
        i -= TK_COUNT(single_parts);
        for (int32_t j = 0; j < sim->extension_count; j++) {
            *found = (part){"", sim->extensions[j].name, j, hash_extension, describe_extension};
            if (sim->extensions[j].hash && i-- == 0) return true;
        }
        return false;
    }
    return true;
}

static part_name name_of(const part *each) {
    part_name name;
    snprintf(name.text, sizeof name.text, "%s%s", each->kind, each->name);
    return name;
}

static uint64_t hash_first_parts(takt_sim *sim, int32_t count) {
    uint64_t hash = 0;
    part each;
    for (int32_t i = 0; i < count && find_part(sim, i, &each); i++)
        hash = tk_hash_u64(hash, each.hash(sim, each.index));
    return hash;
}

uint64_t tk_sim_world_hash(takt_sim *sim) {
    return hash_first_parts(sim, world_part_count(sim));
}

uint64_t takt_sim_hash(takt_sim *sim) {
    return hash_first_parts(sim, INT32_MAX);
}

void takt_sim_hash_parts(takt_sim *sim, takt_part_fn visit, void *context) {
    part each;
    for (int32_t i = 0; visit && find_part(sim, i, &each); i++)
        visit(context, name_of(&each).text, each.hash(sim, each.index));
}

void takt_sim_describe(takt_sim *sim, const char *name, takt_leaf_fn visit, void *context) {
    tk_leaves out = {.visit = visit, .context = context};
    part each;
    for (int32_t i = 0; visit && find_part(sim, i, &each); i++)
        if (!name || strcmp(name, name_of(&each).text) == 0) each.describe(sim, each.index, &out);
}
