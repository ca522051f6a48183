// Walks a query in runs: stretches of matching entities whose rows follow one another in every required table.
#pragma once

#include "ecs/ecs.h"

typedef struct tk_walk {
    takt_component with[TAKT_MAX_TERMS], without[TAKT_MAX_TERMS];
    int32_t with_count, without_count;
    bool skips_frozen;
    int32_t rows[TAKT_MAX_TERMS]; // the current run's first row in each required table
    int32_t count;                // the current run's length
    int32_t driver;               // the term whose table is read row by row
    int32_t next, end;            // in the driver
    bool is_aligned;              // the rows up to `end` match in every required table
} tk_walk;

/// Fills in a walk's terms from their names.
takt_result tk_walk_resolve(const takt_ecs *ecs, const takt_query *query, tk_walk *walk);

/// Starts a walk that has at least one required term. Its tables must be locked, or left alone, until it ends.
void tk_walk_begin(const takt_ecs *ecs, tk_walk *walk);
bool tk_walk_next(const takt_ecs *ecs, tk_walk *walk);

/// The entity index of each row of the current run.
static inline const uint32_t *tk_walk_indices(const takt_ecs *ecs, const tk_walk *walk) {
    return tk_ecs_table(ecs, walk->with[0])->indices + walk->rows[0];
}
