// All that a game knows besides its entities. It lives in the state heap, and names code by tk_code_id.
#pragma once

#include <takt/input.h>
#include <takt/task.h>

#include "ecs/walk.h"

enum {
    TK_KEY_COUNT = 512,
    TK_FIRST_BUTTON = 500,
    TK_MAX_VIEW_SIDE = 1 << 16,
    TK_MAX_SCENES = 64,
    TK_PROJECT_SLOT = 0
};

/// An index + 1 into the simulation's table of functions.
typedef uint32_t tk_code_id;

typedef struct tk_key_set {
    uint64_t words[TK_KEY_COUNT / 64];
} tk_key_set;

typedef struct tk_player {
    tk_key_set held, pressed, released;
    takt_vec2 pointer, pointer_world, pointer_delta, wheel, view_size;
    bool has_pointer, wants_reset;
} tk_player;

/// A value with its type; both are NULL for none.
typedef struct tk_boxed {
    const takt_type *type;
    void *value;
} tk_boxed;

/// Hooks, a scene or a callback.
typedef struct tk_named_code {
    const char *name;
    tk_code_id code;
} tk_named_code;

typedef TK_ARRAY(tk_named_code) tk_named_codes;

typedef struct tk_system {
    uint64_t id; // 0 once removed, until the list is swept
    const char *name;
    tk_code_id code;
    uint16_t owner_slot;
    uint16_t registered_by; // the index + 1 of the set of hooks whose on_register added it, or 0
    bool is_disabled, is_unclaimed;
    tk_walk terms;
} tk_system;

typedef struct tk_behavior {
    takt_component component;
    tk_code_id code;
} tk_behavior;

typedef struct tk_instance {
    takt_entity entity;
    takt_component behavior;
} tk_instance;

typedef TK_ARRAY(tk_instance) tk_instances;

typedef enum tk_task_kind {
    TK_TASK_ENDED,
    TK_TASK_AFTER,
    TK_TASK_EVERY,
    TK_TASK_COROUTINE,
    TK_TASK_SUBSCRIPTION,
} tk_task_kind;

typedef struct tk_task {
    uint64_t id;
    tk_task_kind kind;
    int32_t callback; // index into `callbacks`
    int32_t step;
    uint16_t owner_slot;
    bool follows_entity; // its owner is whoever owns the entity
    bool is_waiting, counts_ticks;
    int64_t armed_tick;  // the wait counts from the tick after this one
    double left, period; // in ticks or in seconds
    takt_entity entity;
    tk_boxed payload;
} tk_task;

typedef struct tk_event {
    const char *name;
    const takt_type *type;
    TK_ARRAY(uint64_t) subscribers; // task ids
} tk_event;

/// A place on the stack, or a change that waits for the end of the tick.
typedef struct tk_scene {
    int32_t definition; // index into `scene_definitions`; -1 in a pop
    bool is_overlay;
    bool replaces_top;   // in a change
    uint16_t owner_slot; // on the stack: 0 while it is exited
    tk_boxed data;
} tk_scene;

typedef struct tk_state {
    int64_t tick;
    double time, tick_seconds, time_scale;
    int64_t scaled_since_tick; // when the time scale last changed
    double scaled_since_time;
    int32_t tick_rate;
    bool is_started;
    uint64_t random[4];
    uint64_t last_id; // of systems and tasks
    tk_player players[TAKT_MAX_PLAYERS];

    TK_ARRAY(uint32_t) owner_generations; // by slot: odd while the owner is alive
    TK_ARRAY(tk_boxed) resources;
    tk_named_codes hook_sets, scene_definitions, callbacks;
    TK_ARRAY(tk_system) systems;
    TK_ARRAY(tk_behavior) behaviors;
    tk_instances to_wake, to_start;
    TK_ARRAY(tk_task) tasks; // by rising id
    int32_t ended_tasks;     // still in `tasks`
    bool has_ended_subscriptions;
    TK_ARRAY(tk_event) events;
    tk_map event_by_name;
    TK_ARRAY(tk_scene) scenes, scene_changes;
    int32_t coming_scene_depth; // once the changes are applied
} tk_state;
