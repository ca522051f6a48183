#include "ecs/walk.h"

static takt_result resolve_terms(const takt_ecs *ecs, const char *const *names, takt_component *terms, int32_t *count) {
    for (*count = 0; *count < TAKT_MAX_TERMS && names[*count]; ++*count) {
        terms[*count] = tk_ecs_find_component(ecs, names[*count]);
        if (!terms[*count].id) return TAKT_ERROR_NOT_FOUND;
    }
    return TAKT_OK;
}

takt_result tk_walk_resolve(const takt_ecs *ecs, const takt_query *query, tk_walk *walk) {
    *walk = (tk_walk){0};
    TK_TRY(resolve_terms(ecs, query->with, walk->with, &walk->with_count));
    return resolve_terms(ecs, query->without, walk->without, &walk->without_count);
}

// The group that the required terms make up, if they do.
static const tk_group *group_of(const takt_ecs *ecs, const tk_walk *walk) {
    uint16_t group = tk_ecs_table(ecs, walk->with[0])->group;
    if (!group || ecs->groups.items[group - 1].table_count != walk->with_count) return NULL;
    for (int32_t i = 1; i < walk->with_count; i++) {
        if (tk_ecs_table(ecs, walk->with[i])->group != group) return NULL;
        for (int32_t j = 0; j < i; j++)
            if (walk->with[j].id == walk->with[i].id) return NULL;
    }
    return &ecs->groups.items[group - 1];
}

void tk_walk_begin(const takt_ecs *ecs, tk_walk *walk) {
    const tk_group *group = group_of(ecs, walk);
    walk->is_aligned = group || walk->with_count == 1;
    walk->driver = walk->next = walk->count = 0;
    walk->end = group ? group->count : tk_ecs_table(ecs, walk->with[0])->count;
    for (int32_t i = 1; !group && i < walk->with_count; i++) {
        int32_t count = tk_ecs_table(ecs, walk->with[i])->count;
        if (count >= walk->end) continue;
        walk->driver = i;
        walk->end = count;
    }
}

static inline bool is_wanted(const takt_ecs *ecs, const tk_walk *walk, uint32_t index) {
    if (ecs->dying.count && tk_ecs_is_dying(ecs, index)) return false;
    if (walk->skips_frozen && tk_ecs_is_frozen(ecs, index)) return false;
    for (int32_t i = 0; i < walk->without_count; i++)
        if (tk_table_entry(tk_ecs_table(ecs, walk->without[i]), index)) return false;
    return true;
}

static bool start_run(const takt_ecs *ecs, tk_walk *walk, uint32_t index) {
    for (int32_t i = 0; i < walk->with_count; i++) {
        walk->rows[i] = tk_table_row(tk_ecs_table(ecs, walk->with[i]), index);
        if (walk->rows[i] < 0) return false;
    }
    return is_wanted(ecs, walk, index);
}

// How many of the next `length` entities lie side by side in one term's table.
static int32_t length_in_term(const tk_table *table, int32_t first_row, const uint32_t *indices, int32_t length) {
    if (length > table->count - first_row) length = table->count - first_row;
    const uint32_t *own = table->indices + first_row;
    int32_t n = 1;
    if (table->vacated.count)
        while (n < length && tk_table_row(table, indices[n]) == first_row + n) n++;
    else if (own == indices)
        n = length;
    else
        while (n < length && own[n] == indices[n]) n++;
    return n;
}

// How many of the `length` entities that start with a match at `offset` in the run continue it.
static int32_t matching_length(const takt_ecs *ecs, const tk_walk *walk, int32_t offset, int32_t length) {
    const uint32_t *indices = tk_ecs_table(ecs, walk->with[walk->driver])->indices + walk->next + offset;
    for (int32_t i = 0; i < walk->with_count; i++) {
        const tk_table *table = tk_ecs_table(ecs, walk->with[i]);
        if (!walk->is_aligned || table->vacated.count)
            length = length_in_term(table, walk->rows[i] + offset, indices, length);
    }
    if (!ecs->dying.count && !walk->without_count && !(walk->skips_frozen && ecs->frozen_count)) return length;
    int32_t n = 1;
    while (n < length && is_wanted(ecs, walk, indices[n])) n++;
    return n;
}

bool tk_walk_next(const takt_ecs *ecs, tk_walk *walk) {
    const uint32_t *indices = tk_ecs_table(ecs, walk->with[walk->driver])->indices;
    while (walk->next < walk->end && !start_run(ecs, walk, indices[walk->next])) walk->next++;
    if (walk->next == walk->end) return false;
    // The look-ahead doubles, so that one term's long match costs little when another's is short.
    int32_t left = walk->end - walk->next;
    for (walk->count = 1; walk->count < left;) {
        int32_t step = walk->count + 4 < left - walk->count ? walk->count + 4 : left - walk->count;
        int32_t more = matching_length(ecs, walk, walk->count - 1, step + 1) - 1;
        walk->count += more;
        if (more < step) break;
    }
    walk->next += walk->count;
    return true;
}
