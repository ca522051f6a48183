/// Code that runs later: timers, coroutines and subscriptions to events.
#pragma once

#include "reflect.h"

TAKT_BEGIN_DECLS

/// A timer, coroutine or subscription. Ids count up and are never used again. Zero is none.
typedef struct takt_task {
    uint64_t id;
} takt_task;

/// What a callback is told. Its pointers last for the call.
typedef struct takt_call {
    takt_task task;
    takt_entity entity;          ///< The entity that the task is tied to, if any.
    void *payload;               ///< The task's own copy, which the callback may change; NULL if it has none.
    const char *event;           ///< For a subscription, the event's name.
    const takt_type *event_type; ///< The type of event_data.
    const void *event_data;      ///< What was emitted, or NULL.
    int32_t step;                ///< For a coroutine, where it goes on: 0, then what it gave to takt_wait_*.
} takt_call;

/// Settings for takt_callback_register.
typedef struct takt_callback_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    const char *name;
    void (*run)(takt_sim *sim, takt_call *call); ///< Runs as the task's owner.
    /// Optional, for a language runtime: a task has ended, for any reason. It must not change the game.
    void (*on_end)(takt_sim *sim, takt_task task);
} takt_callback_desc;

/// Settings for a task. It ends when it is done or cancelled, or when its owner or its entity goes.
typedef struct takt_task_desc {
    uint32_t struct_size;          ///< Set by TAKT_DESC.
    int32_t ticks;                 ///< Timers: the delay in ticks, which the time scale does not stretch.
    double seconds;                ///< Timers: the delay in game seconds, if `ticks` is 0. It lasts at least a tick.
    takt_owner owner;              ///< Default: the entity's owner, or without one the owner of the running code.
    takt_entity entity;            ///< Optional: the task ends with this entity.
    const char *callback;          ///< A registered callback's name.
    const takt_type *payload_type; ///< Optional.
    const void *payload;           ///< Copied. Default: the type's defaults.
} takt_task_desc;

/// Gives a function the name by which tasks refer to it, since state holds no pointers to code. Call it from
/// on_register or a plugin. A name that is registered again gets the new function.
TAKT_API takt_result takt_callback_register(takt_sim *sim, const takt_callback_desc *desc);

#define TAKT_REGISTER_CALLBACK(sim, function)                                                                          \
    takt_callback_register(sim, TAKT_DESC(takt_callback_desc, .name = #function, .run = (function)))

/// Calls back once, after the delay. Timers that are due in one tick run in the order that they were made.
TAKT_API takt_task takt_after(takt_sim *sim, const takt_task_desc *desc);

/// Calls back each time that the delay has passed, without drift, and at most once a tick.
TAKT_API takt_task takt_every(takt_sim *sim, const takt_task_desc *desc);

/// Calls back at once, and again after each wait that the callback asks for. It ends when a call asks for none.
TAKT_API takt_task takt_coroutine_start(takt_sim *sim, const takt_task_desc *desc);

/// From a coroutine's callback: asks to be called again with `step` after at least one tick.
TAKT_API takt_result takt_wait_ticks(takt_sim *sim, takt_task task, int32_t ticks, int32_t step);

/// From a coroutine's callback: asks to be called again with `step` after some game seconds.
TAKT_API takt_result takt_wait_seconds(takt_sim *sim, takt_task task, double seconds, int32_t step);

// A coroutine's body stands between BEGIN and END, with at most one wait a line. Local variables do not survive a
// wait: keep them in the payload.
// clang-format off
#define TAKT_COROUTINE_BEGIN(call) switch ((call)->step) { case 0:
#define TAKT_COROUTINE_END() }
#define TAKT_WAIT_TICKS(sim, call, ticks) \
    do { takt_wait_ticks(sim, (call)->task, ticks, __LINE__); return; case __LINE__:; } while (0)
#define TAKT_WAIT_SECONDS(sim, call, seconds) \
    do { takt_wait_seconds(sim, (call)->task, seconds, __LINE__); return; case __LINE__:; } while (0)
// clang-format on

/// Ends a task. One that has ended already is left alone.
TAKT_API takt_result takt_task_cancel(takt_sim *sim, takt_task task);

/// Whether a task can still run.
TAKT_API bool takt_task_active(takt_sim *sim, takt_task task);

/// Fixes the type of an event's data, which lets C and Lua read each other's events. Other events carry no data in C.
TAKT_API takt_result takt_event_define(takt_sim *sim, const char *event, const takt_type *type);

/// The registry's description of an event's data, or NULL if it was not defined.
TAKT_API const takt_type *takt_event_type(takt_sim *sim, const char *event);

/// Calls back whenever the event is emitted, also while the owner is frozen.
TAKT_API takt_task takt_subscribe(takt_sim *sim, const char *event, const takt_task_desc *desc);

/// Calls the event's subscribers now, oldest first. `data` is NULL or of the event's defined type.
/// Those who subscribe meanwhile hear the next one. Events nest at most 32 deep.
TAKT_API takt_result takt_emit(takt_sim *sim, const char *event, const void *data);

TAKT_END_DECLS
