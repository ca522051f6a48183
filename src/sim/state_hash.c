// The hash of the state. It walks fields, so padding, pointers and the size of a word leave no trace.
#include "base/hash.h"
#include "ecs/value.h"
#include "sim/sim.h"

static uint64_t hash_words(uint64_t hash, const uint64_t *words, size_t size) {
    for (size_t i = 0; i < size / sizeof *words; i++) hash = tk_hash_u64(hash, words[i]);
    return hash;
}

#define HASH_INTEGERS(hash, ...) hash_words(hash, (uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}))

static uint64_t hash_boxed(uint64_t hash, tk_boxed boxed) {
    return boxed.type ? tk_value_hash(tk_hash_u64(hash, tk_type_fingerprint(boxed.type)), boxed.type, boxed.value)
                      : hash;
}

static uint64_t hash_clock(const tk_state *state) {
    uint64_t hash =
        HASH_INTEGERS(0, state->tick, state->scaled_since_tick, state->tick_rate, state->is_started, state->last_id);
    hash = tk_hash_double(tk_hash_double(hash, state->time), state->scaled_since_time);
    return hash_words(tk_hash_double(hash, state->time_scale), state->random, sizeof state->random);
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

uint64_t tk_sim_world_hash(takt_sim *sim) {
    const tk_state *state = sim->state;
    uint64_t hash = tk_behaviors_hash(sim, tk_hash_u64(hash_clock(state), tk_ecs_hash(sim->ecs)));
    for (int32_t i = 0; i < TAKT_MAX_PLAYERS; i++) hash = hash_player(hash, &state->players[i]);
    for (int32_t i = 0; i < state->owner_generations.count; i++)
        hash = tk_hash_u64(hash, state->owner_generations.items[i]);
    for (int32_t i = 0; i < state->resources.count; i++) hash = hash_boxed(hash, state->resources.items[i]);
    for (int32_t i = 0; i < state->systems.count; i++) hash = hash_system(hash, &state->systems.items[i]);
    for (int32_t i = 0; i < state->tasks.count; i++) hash = hash_task(hash, &state->tasks.items[i]);
    for (int32_t i = 0; i < state->events.count; i++) hash = hash_event(hash, &state->events.items[i]);
    for (int32_t i = 0; i < state->scenes.count; i++) hash = hash_scene(hash, &state->scenes.items[i]);
    for (int32_t i = 0; i < state->scene_changes.count; i++) hash = hash_scene(hash, &state->scene_changes.items[i]);
    return hash;
}

uint64_t takt_sim_hash(takt_sim *sim) {
    uint64_t hash = tk_sim_world_hash(sim);
    for (int32_t i = 0; i < sim->extension_count; i++)
        if (sim->extensions[i].hash) hash = tk_hash_u64(hash, sim->extensions[i].hash(sim, sim->extensions[i].data));
    return hash;
}
