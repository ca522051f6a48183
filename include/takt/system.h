/// Queries over components, and systems that run one in every tick.
#pragma once

#include "component.h"

TAKT_BEGIN_DECLS

/// The most components that a query can require, and the most that it can exclude.
#define TAKT_MAX_TERMS 8

/// Living entities that have all of some components and none of some others, by name.
typedef struct takt_query {
    const char *with[TAKT_MAX_TERMS];
    const char *without[TAKT_MAX_TERMS];
} takt_query;

/// A system, valid in one simulation. Zero is none.
typedef struct takt_system {
    uint64_t id;
} takt_system;

/// A run of matching entities whose components lie side by side. A query may take several runs.
typedef struct takt_iter {
    takt_sim *sim;
    int32_t count;      ///< Entities in this run.
    float dt;           ///< Game seconds in this tick.
    void *context;      ///< As given to takt_each.
    takt_system system; ///< The running system, if any.
} takt_iter;

/// Receives one run. Its arrays stay in place until the query ends: takt_get sees adds and removes at once, but
/// added components are not visited, and an entity that is removed or destroyed stays in the run that holds it.
typedef void (*takt_iter_fn)(takt_iter *it);

/// Settings for takt_system_add.
typedef struct takt_system_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    takt_owner owner;     ///< Default: the owner of the running code.
    const char *name;     ///< Unique among the systems.
    takt_iter_fn run;     ///< With an empty query, it is called once a tick with a count of 0.
    takt_query query;     ///< Entities of a frozen scene are left out, of this and of any query that `run` makes.
} takt_system_desc;

/// Calls `run` for every run of entities that match, now.
TAKT_API takt_result takt_each(takt_sim *sim, const takt_query *query, takt_iter_fn run, void *context);

/// Writes up to `capacity` entities that match, and returns how many match, or -1 if the query is wrong.
TAKT_API int32_t takt_query_entities(takt_sim *sim, const takt_query *query, takt_entity *entities, int32_t capacity);

/// The run's values of a component that the query requires. Asking for another one ends the game with a message.
TAKT_API const void *takt_iter_read(takt_iter *it, takt_component component);

/// As takt_iter_read, to change in place. Asking for this while drawing ends the game with a message.
TAKT_API void *takt_iter_write(takt_iter *it, takt_component component);

/// The run's entity at `index`, counted from 0.
TAKT_API takt_entity takt_iter_entity(takt_iter *it, int32_t index);

#define TAKT_READ(it, type) ((const type *)takt_iter_read(it, TAKT_ID((it)->sim, type)))
#define TAKT_WRITE(it, type) ((type *)takt_iter_write(it, TAKT_ID((it)->sim, type)))
#define TAKT_QUERY(...) TAKT_VALUE(takt_query, __VA_ARGS__)

/// Adds a system, which runs in every tick after those added before it. Gives the null system on failure.
TAKT_API takt_system takt_system_add(takt_sim *sim, const takt_system_desc *desc);

/// Takes a system away for good.
TAKT_API takt_result takt_system_remove(takt_sim *sim, takt_system system);

/// Stops or resumes a system, which keeps its place in the order.
TAKT_API takt_result takt_system_set_enabled(takt_sim *sim, takt_system system, bool enabled);

/// The system of that name, or the null system.
TAKT_API takt_system takt_system_find(takt_sim *sim, const char *name);

/// The system's name. Fails with NULL if it is gone.
TAKT_API const char *takt_system_name(takt_sim *sim, takt_system system);

/// Writes up to `capacity` systems in the order that they run, and returns how many there are.
TAKT_API int32_t takt_system_list(takt_sim *sim, takt_system *systems, int32_t capacity);

TAKT_END_DECLS
