/// Running a simulation by hand, with no window, clock or file of its own: for hosts, tools and tests.
#pragma once

#include "extension.h"
#include "game.h"

TAKT_BEGIN_DECLS

/// A game's files, and the images and fonts read from them.
typedef struct takt_content takt_content;

/// A copy of a simulation's whole state, which only that simulation can restore.
typedef struct takt_snapshot takt_snapshot;

/// A simulation's recent snapshots.
typedef struct takt_snapshot_ring takt_snapshot_ring;

/// Settings for takt_snapshot_ring_create. Zero is the default for every field.
typedef struct takt_snapshot_ring_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    int32_t count;        ///< The most snapshots that it keeps. Default: 64.
    size_t budget;        ///< The most bytes that they take together. Default: 256 MB.
} takt_snapshot_ring_desc;

/// Settings for takt_sim_create. Zero is the default for every field.
typedef struct takt_sim_desc {
    uint32_t struct_size;         ///< Set by TAKT_DESC.
    int32_t tick_rate;            ///< From 1 to 1000. Default: 60.
    int64_t seed;                 ///< For random numbers.
    int32_t view_width;           ///< Every player's first canvas width. Default: 1280.
    int32_t view_height;          ///< Default: 720.
    int32_t memory_limit_mb;      ///< For each of the engine's and Lua's heaps. Default: 1024.
    int32_t argument_count;       ///< The length of `arguments`.
    const char *const *arguments; ///< Copied into the launch options.
    takt_content *content;        ///< Borrowed, and may be shared. Default: a game with no files.
    void *host;                   ///< Passed to `ask`.
    /// Answers a module in the middle of a tick, as with what a save held. It must answer alike whenever that tick is
    /// run again, and the bytes must last to the tick's end. NULL data, and by default every answer, is "nothing".
    takt_bytes (*ask)(void *host, const char *question);
} takt_sim_desc;

/// All that reaches one tick from outside.
typedef struct takt_tick_input {
    uint32_t struct_size;           ///< Set by TAKT_DESC.
    int32_t event_count;            ///< The length of `events`.
    const takt_input_event *events; ///< In the order that they happened.
    const takt_message *messages;   ///< For modules, which get them after the input hooks.
    int32_t message_count;          ///< The length of `messages`.
    uint32_t reserved;              ///< Zero.
} takt_tick_input;

/// Which of the game's drawing hooks to call.
typedef enum takt_render_hook {
    TAKT_HOOK_RENDER, ///< on_render of the game, of the shown scenes from the bottom up, and of behaviors.
    TAKT_HOOK_CUSTOM_RENDER,
    TAKT_HOOK_UI,
} takt_render_hook;

/// Hears of one part of the state's hash. The name lasts for the call.
typedef void (*takt_part_fn)(void *context, const char *name, uint64_t hash);

/// Names the code that computes a tick, Lua's included. Builds with the same version compute the same bits.
TAKT_API const char *takt_simulation_version(void);

/// Makes a simulation with the engine's own modules in it. `desc` may be NULL. Gives NULL on failure.
TAKT_API takt_sim *takt_sim_create(const takt_sim_desc *desc);

/// Frees a simulation. None of the game's code runs; call takt_sim_stop first for that.
TAKT_API void takt_sim_destroy(takt_sim *sim);

/// Runs a plugin, and fails if it called takt_fail.
TAKT_API takt_result takt_sim_add_plugin(takt_sim *sim, takt_plugin plugin);

/// Calls on_start and applies the scene changes that it asks for, if that has not happened yet.
TAKT_API takt_result takt_sim_start(takt_sim *sim);

/// Runs one tick, after takt_sim_start if need be. `input` may be NULL. Once the game has failed, this fails with
/// the game's message until a snapshot is restored.
TAKT_API takt_result takt_sim_tick(takt_sim *sim, const takt_tick_input *input);

/// Calls on_stop, once, if the game was started and has not failed.
TAKT_API takt_result takt_sim_stop(takt_sim *sim);

/// Starts a drawn frame, `alpha` of the way from the previous tick to the last. Until takt_sim_end_frame, every
/// write to the game is refused.
TAKT_API takt_result takt_sim_begin_frame(takt_sim *sim, float alpha);

/// Whether the game has a custom_render or an on_ui hook; always true for TAKT_HOOK_RENDER.
TAKT_API bool takt_sim_has_render_hook(takt_sim *sim, takt_render_hook hook);

/// Within a frame, calls the game's drawing hooks of one kind.
TAKT_API takt_result takt_sim_call_render_hook(takt_sim *sim, takt_render_hook hook);

/// Ends a drawn frame.
TAKT_API void takt_sim_end_frame(takt_sim *sim);

/// Gives what the game has printed since the last call, and its length. The text lasts until the game next prints.
TAKT_API const char *takt_sim_take_output(takt_sim *sim, size_t *length);

/// Takes the oldest message that a module has sent, which lasts until the next is sent. Its topic is NULL if there is
/// none. A host carries messages out only the first time that it runs a tick.
TAKT_API takt_message takt_sim_take_message(takt_sim *sim);

/// Whether the game has called takt_quit.
TAKT_API bool takt_sim_wants_quit(takt_sim *sim);

/// The message that the game failed with, or NULL while it has not.
TAKT_API const char *takt_sim_failure(takt_sim *sim);

/// From any thread: makes a running script fail as an endless loop.
TAKT_API void takt_sim_interrupt(takt_sim *sim);

/// The simulation's content, or NULL if it was given none.
TAKT_API takt_content *takt_sim_content(takt_sim *sim);

/// A hash of the whole state, which is alike on every platform. Call it between ticks.
TAKT_API uint64_t takt_sim_hash(takt_sim *sim);

/// Visits the parts that takt_sim_hash is made of, such as "component health", "resource score", "random", "tasks"
/// and "lua", in an order that is alike in equal states.
TAKT_API void takt_sim_hash_parts(takt_sim *sim, takt_part_fn visit, void *context);

/// Visits the values in the part of that name, or with NULL in all, to find where two states differ. It is slow, and
/// leaves the state as it was. Call it between ticks.
TAKT_API void takt_sim_describe(takt_sim *sim, const char *part, takt_leaf_fn visit, void *context);

/// Bytes of the state heap that are allocated, Lua's included.
TAKT_API size_t takt_sim_memory(takt_sim *sim);

/// Begins a change of the game's code, between ticks. Until takt_sim_end_reload, a component, behavior, resource or
/// event that is registered with other fields is migrated, and a system that is added again gets the new function and
/// query. Reloads nest.
TAKT_API takt_result takt_sim_begin_reload(takt_sim *sim);

/// Keeps the reload, or puts all back as it was. If the game failed meanwhile it is put back too, and with `keep` this
/// fails with the game's message. Older snapshots still hold the old code.
TAKT_API takt_result takt_sim_end_reload(takt_sim *sim, bool keep);

/// Whether a reload has begun and not ended.
TAKT_API bool takt_sim_reloading(takt_sim *sim);

/// In a reload, turns every component, resource, payload and scene's data of one type into the type's next version.
/// Fields and choices go by name. What is new comes from `defaults`, a value of `to`, or with NULL from that type.
/// A NULL `to` says that the type is gone, which ends the tasks that carry it and stills a behavior of it.
TAKT_API takt_result takt_sim_migrate(takt_sim *sim, const takt_type *from, const takt_type *to, const void *defaults);

/// In a reload, replaces each function that the game has registered with the one that `moved` gives for its address:
/// the new address, or 0 if it is gone, which removes a system. Any number that it does not know, it gives back.
TAKT_API takt_result takt_sim_relink(takt_sim *sim, uintptr_t (*moved)(void *context, uintptr_t address),
                                     void *context);

/// Ends a change made between ticks as a tick would, so that the next frame shows it: entities are destroyed, scenes
/// change, and all stands in its place without gliding there. A replay does not repeat this.
TAKT_API takt_result takt_sim_finish_edit(takt_sim *sim);

/// In a reload, calls on_reload.
TAKT_API takt_result takt_sim_call_reload_hook(takt_sim *sim, const char *path);

/// Copies the whole state, between ticks. Gives NULL on failure.
TAKT_API takt_snapshot *takt_snapshot_create(takt_sim *sim);

/// Overwrites a snapshot with the present state, and reuses its memory.
TAKT_API takt_result takt_snapshot_save(takt_sim *sim, takt_snapshot *snapshot);

/// Returns the simulation to a snapshot's state, between ticks. The snapshot can be restored again.
TAKT_API takt_result takt_snapshot_restore(takt_sim *sim, const takt_snapshot *snapshot);

/// Frees a snapshot, before its simulation is destroyed.
TAKT_API void takt_snapshot_destroy(takt_snapshot *snapshot);

/// The last tick that had run when the snapshot was saved.
TAKT_API int64_t takt_snapshot_tick(const takt_snapshot *snapshot);

/// The bytes that a snapshot takes, with its room to grow.
TAKT_API size_t takt_snapshot_memory(const takt_snapshot *snapshot);

/// The bytes that were copied into a snapshot: all of the heap that was in use, with the gaps between its pieces.
TAKT_API size_t takt_snapshot_size(const takt_snapshot *snapshot);

/// Makes an empty ring. `desc` may be NULL. Gives NULL on failure.
TAKT_API takt_snapshot_ring *takt_snapshot_ring_create(takt_sim *sim, const takt_snapshot_ring_desc *desc);

/// Frees a ring and its snapshots, before its simulation is destroyed. NULL is ignored.
TAKT_API void takt_snapshot_ring_destroy(takt_snapshot_ring *ring);

/// Saves the present state in place of the snapshots of this and later ticks, and drops the oldest to make room.
/// Fails if one snapshot is larger than the whole budget.
TAKT_API takt_result takt_snapshot_ring_save(takt_snapshot_ring *ring);

/// The newest snapshot up to `tick`, for takt_snapshot_restore, or NULL. It lasts until the ring is next changed.
TAKT_API const takt_snapshot *takt_snapshot_ring_find(const takt_snapshot_ring *ring, int64_t tick);

/// The oldest snapshot, or NULL.
TAKT_API const takt_snapshot *takt_snapshot_ring_oldest(const takt_snapshot_ring *ring);

/// Forgets the snapshots of ticks after `tick`; with -1, all.
TAKT_API void takt_snapshot_ring_trim(takt_snapshot_ring *ring, int64_t tick);

/// The bytes that the ring's snapshots take, at most its budget.
TAKT_API size_t takt_snapshot_ring_memory(const takt_snapshot_ring *ring);

TAKT_END_DECLS
