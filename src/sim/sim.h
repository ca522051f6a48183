// A simulation: its state, and what lies outside it and is left alone by snapshots.
#pragma once

#include <takt/behavior.h>
#include <takt/entity.h>
#include <takt/profile.h>
#include <takt/scene.h>
#include <takt/sim.h>

#include "base/text.h"
#include "sim/state.h"

enum {
    TK_MAX_HEAPS = 8,
    TK_MAX_EXTENSIONS = 32,
    TK_TYPE_CACHE_SIZE = 256
};

/// The game's functions. Entries are never changed or removed, so an id in any snapshot stays right.
typedef union tk_code {
    takt_hooks hooks;
    takt_behavior_desc behavior;
    takt_scene_desc scene;
    takt_callback_desc callback;
    takt_iter_fn system;
} tk_code;

typedef struct tk_reload tk_reload;

struct takt_sim {
    takt_ecs *ecs;
    tk_state *state;
    takt_heap *heap;
    uint16_t owner_slot; // of the running code
    bool is_drawing, is_running, is_stopped, is_in_system, wants_quit, catches_misuse, has_failed;
    int32_t event_depth;
    float alpha;
    uint64_t drawing_random[4];

    TK_ARRAY(tk_code) code;
    void (*physics_stepper)(takt_sim *sim, takt_frame frame);
    takt_result (*check_scene_file)(takt_sim *sim, const char *path);
    takt_result (*load_scene_file)(takt_sim *sim, const char *path);
    struct tk_cached_type {
        const takt_type *type;
        takt_component component;
    } type_cache[TK_TYPE_CACHE_SIZE];

    takt_heap *heaps[TK_MAX_HEAPS];
    takt_extension_desc extensions[TK_MAX_EXTENSIONS];
    int32_t heap_count, extension_count;
    bool has_snapshots;
    takt_content *content;

    tk_reload *reload; // NULL outside of one
    bool was_reloaded;
    uint16_t registering;                        // the index + 1 of the set of hooks whose on_register runs, or 0
    int32_t engine_components, engine_resources; // the first so many cannot be redefined

    takt_profiler profiler;
    void *host;
    takt_bytes (*ask)(void *host, const char *question);

    tk_text output, failure, outbox;
    int32_t outbox_taken;
    TK_ARRAY(takt_input_event) heard; // this tick's events that the hooks are told of
    TK_ARRAY(void *) decoys;          // see takt_iter_read
};

/// Calls one hook of each set with the arguments that follow, as the project, until the game fails.
#define TK_CALL_HOOKS(sim, hook, ...)                                                                                  \
    for (int32_t set_ = 0; set_ < (sim)->state->hook_sets.count && !(sim)->has_failed; set_++) {                       \
        const takt_hooks *hooks_ = &tk_sim_code(sim, (sim)->state->hook_sets.items[set_].code)->hooks;                 \
        (sim)->owner_slot = TK_PROJECT_SLOT;                                                                           \
        if (hooks_->hook) hooks_->hook(__VA_ARGS__);                                                                   \
    }

/// Runs the statement that follows the name, and tells the profiler if there is one.
#define TK_SPAN(sim, kind, name, ...)                                                                                  \
    do {                                                                                                               \
        if (TK_UNLIKELY((sim)->profiler.begin)) (sim)->profiler.begin((sim)->profiler.data, kind, name);               \
        __VA_ARGS__;                                                                                                   \
        if (TK_UNLIKELY((sim)->profiler.end)) (sim)->profiler.end((sim)->profiler.data);                               \
    } while (0)

// sim.c

/// A simulation with no modules.
takt_sim *tk_sim_create(const takt_sim_desc *given);
TK_COLD takt_result tk_sim_refuse_write(void);
/// Ends a C game over the error just set, since it came from a call that has no way to report it.
TK_COLD void tk_sim_misuse(takt_sim *sim);
/// TAKT_OK, or the game's failure as an error.
takt_result tk_sim_outcome(takt_sim *sim);

static inline takt_result tk_sim_writable(const takt_sim *sim) {
    return TK_UNLIKELY(sim->is_drawing) ? tk_sim_refuse_write() : TAKT_OK;
}

static inline takt_result tk_sim_check_exists(const takt_sim *sim, takt_entity entity) {
    return TK_LIKELY(tk_ecs_exists(sim->ecs, entity)) ? TAKT_OK : tk_ecs_refuse_entity(sim->ecs, entity);
}

static inline takt_result tk_sim_check_alive(const takt_sim *sim, takt_entity entity) {
    return TK_LIKELY(tk_ecs_alive(sim->ecs, entity)) ? TAKT_OK : tk_ecs_refuse_entity(sim->ecs, entity);
}

// code.c

/// The pointer lasts until code is next added, which any callback may do.
static inline const tk_code *tk_sim_code(const takt_sim *sim, tk_code_id id) {
    return &sim->code.items[id - 1];
}

/// Keeps `size` bytes of one member of tk_code. Gives 0 when memory has run out.
tk_code_id tk_sim_add_code(takt_sim *sim, const void *code, size_t size);
/// Points a name at code; a name that is there already keeps its place.
takt_result tk_sim_name_code(takt_sim *sim, tk_named_codes *names, const char *name, const void *code, size_t size);
/// The name's index. Fails with -1, calling the thing a `noun`.
int32_t tk_find_named_code(const tk_named_codes *names, const char *name, const char *noun);

// reload.c

/// Forgets the innermost reload.
void tk_reload_close(takt_sim *sim);

// resources.c

/// Registers the type, which may be NULL, and copies the value or the defaults.
takt_result tk_box(takt_sim *sim, tk_boxed *boxed, const takt_type *type, const void *value);
void tk_unbox(takt_sim *sim, tk_boxed *boxed);

// owners.c

/// The slot of a living owner; the null owner is that of the running code.
takt_result tk_owner_slot(const takt_sim *sim, takt_owner owner, uint16_t *slot);
takt_owner tk_owner_at(const takt_sim *sim, uint16_t slot);
takt_result tk_owner_create(takt_sim *sim, uint16_t *slot);
/// Destroys all that an owner has, and ends it.
void tk_owner_release(takt_sim *sim, uint16_t slot);

// entities.c

/// Tells the dying entities' behaviors, ends their tasks, and frees them.
void tk_finish_destruction(takt_sim *sim);

// systems.c

void tk_systems_run(takt_sim *sim);
void tk_systems_remove_owned(takt_sim *sim, uint16_t owner_slot);
/// Around a set's on_register: the systems that it added last time, and does not add again, are removed.
void tk_systems_begin_registering(takt_sim *sim);
void tk_systems_end_registering(takt_sim *sim);
void tk_sim_unlock(takt_sim *sim, takt_component component);

// behaviors.c

takt_result tk_behavior_add(takt_sim *sim, tk_instance instance, const void *value);
takt_result tk_behavior_remove(takt_sim *sim, tk_instance instance);
/// Tells language runtimes that an entity's behaviors stop being active, or that they are so again.
void tk_behaviors_show(takt_sim *sim, uint32_t index, bool shown);
/// Calls on_destroy for each behavior of a dying entity.
void tk_behaviors_end(takt_sim *sim, uint32_t index);
void tk_behaviors_start_new(takt_sim *sim);
void tk_behaviors_update(takt_sim *sim);
void tk_behaviors_render(takt_sim *sim);
uint64_t tk_behaviors_hash(const takt_sim *sim, uint64_t hash);

// tasks.c

takt_task tk_task_create(takt_sim *sim, tk_task_kind kind, const takt_task_desc *given);
/// Runs a task's callback if it is still active. `call` holds what the task does not know itself.
void tk_task_call(takt_sim *sim, takt_call call);
void tk_tasks_run_due(takt_sim *sim);
void tk_tasks_end_owned(takt_sim *sim, uint16_t owner_slot);
/// Ends the tasks of dying entities, and frees all that have ended.
void tk_tasks_sweep(takt_sim *sim);

// events.c

void tk_events_drop_ended(takt_sim *sim);

// scenes.c

void tk_scenes_update(takt_sim *sim);
void tk_scenes_render(takt_sim *sim);
void tk_scenes_apply_changes(takt_sim *sim);

// input.c

takt_result tk_input_check(const takt_tick_input *input);
void tk_input_apply(takt_sim *sim, const takt_tick_input *input);

// messages.c

void tk_messages_deliver(takt_sim *sim, const takt_tick_input *input);

// snapshot.c

takt_result tk_snapshot_check_saving(const takt_sim *sim);

// state_hash.c

/// The hash without the extensions' parts. Unlike Lua's part, it does not change with a mere edit of the code.
uint64_t tk_sim_world_hash(takt_sim *sim);

// random.c

void tk_random_seed(uint64_t generator[4], uint64_t seed);
