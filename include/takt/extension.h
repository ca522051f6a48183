/// For modules and language runtimes that need more than components: a heap, a part in the hash, a turn in the tick.
#pragma once

#include "reflect.h"

TAKT_BEGIN_DECLS

/// Memory that snapshots copy.
typedef struct takt_heap takt_heap;

/// The entities and their tables, for the engine's own hot paths.
typedef struct takt_ecs takt_ecs;

/// Hears of one value in the state, such as the path "health of entity 7: value" and the value "12.5". Each is one line
/// with no tab, and lasts for the call.
typedef void (*takt_leaf_fn)(void *context, const char *path, const char *value);

/// Settings for takt_extension_add. Every callback is optional; extensions are called in the order of their adding.
typedef struct takt_extension_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    const char *name;     ///< Unique, and alive as long as the simulation.
    void *data;           ///< Its own, outside state: snapshots leave it alone.
    /// First in every tick, before its input is applied.
    void (*on_tick_begin)(takt_sim *sim, void *data);
    /// For each message in a tick's input, whatever its topic.
    void (*on_message)(takt_sim *sim, void *data, takt_message message);
    /// Last in every tick, and after on_start.
    void (*on_tick_end)(takt_sim *sim, void *data);
    /// When a drawn frame begins.
    void (*on_frame_begin)(takt_sim *sim, void *data);
    /// When a drawn frame ends.
    void (*on_frame_end)(takt_sim *sim, void *data);
    /// After a snapshot was restored.
    void (*on_restore)(takt_sim *sim, void *data);
    /// On the thread that called takt_sim_interrupt.
    void (*on_interrupt)(void *data);
    /// Its part of the state hash.
    uint64_t (*hash)(takt_sim *sim, void *data);
    /// When the simulation is freed, newest extension first.
    void (*destroy)(void *data);
    /// In a reload, just before all values of one type become another.
    void (*on_migrate)(takt_sim *sim, void *data, const takt_type *from, const takt_type *to);
    /// Tells what `hash` takes in, leaf by leaf, for takt_sim_describe. It must not change the state.
    void (*describe)(takt_sim *sim, void *data, takt_leaf_fn visit, void *context);
    /// In place of on_tick_end, after a tool has changed the game between ticks. No time has passed.
    void (*on_edit_end)(takt_sim *sim, void *data);
} takt_extension_desc;

/// Adds an extension, before the first snapshot is taken. A simulation has at most 32.
TAKT_API takt_result takt_extension_add(takt_sim *sim, const takt_extension_desc *desc);

/// The data of the extension of that name, or NULL. It is quickest with the very pointer that named it.
TAKT_API void *takt_extension_data(takt_sim *sim, const char *name);

/// Adds a heap to the state, before the first snapshot is taken. The simulation frees it. Gives NULL on failure.
TAKT_API takt_heap *takt_extension_add_heap(takt_sim *sim);

/// The simulation's entities and tables, which never move.
TAKT_API takt_ecs *takt_extension_ecs(takt_sim *sim);

/// Asks the host for something from outside the game, which a replay then repeats. The bytes last to the end of the
/// tick or frame; their data is NULL if there is no answer.
TAKT_API takt_bytes takt_extension_ask(takt_sim *sim, const char *question);

/// Copies a message for the host to carry out once the tick stands. Fails while drawing.
TAKT_API takt_result takt_extension_send(takt_sim *sim, takt_message message);

/// Between ticks: calls `attempt`, and puts the state back unless that gives true. It may add extensions and heaps;
/// if they stay, older snapshots are refused. A failure in it is undone and returned. A game that had failed before can
/// run meanwhile, and is always put back.
TAKT_API takt_result takt_extension_try(takt_sim *sim, bool (*attempt)(takt_sim *sim, void *context), void *context);

/// A hash of the state without the named extension's part, and of the requests that wait for the host.
TAKT_API uint64_t takt_extension_hash_others(takt_sim *sim, const char *name);

/// Whether a frame is being drawn, so that the game must not change.
TAKT_API bool takt_extension_drawing(takt_sim *sim);

/// While on, a misuse that would end a C game, such as an unknown key name, only sets the error, so that a language
/// runtime can raise it with the script's line. Returns the previous setting.
TAKT_API bool takt_extension_catch_misuse(takt_sim *sim, bool on);

TAKT_END_DECLS
