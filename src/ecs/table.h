// A table holds one component: a sparse set from entity indices to the rows of packed arrays.
#pragma once

#include <takt/reflect.h>

#include "base/array.h"
#include "base/error.h"

enum {
    TK_PAGE_SHIFT = 10,
    TK_PAGE_SIZE = 1 << TK_PAGE_SHIFT,
    TK_MAX_GROUP = 8
};

/// In a sparse entry: the rest is an index into `staged`.
#define TK_STAGED 0x80000000U

/// An add that waits for a walk to end. `value` is followed by its side, and is NULL if it was removed again.
typedef struct tk_staged {
    uint32_t index;
    char *value;
} tk_staged;

// While `locks` is above zero no row moves: an add goes to `staged`, and a remove clears the sparse entry and leaves
// the row in `vacated`. Look-ups see both at once. Outside a walk, as when drawing, both lists are empty.
typedef struct tk_table {
    uint32_t **pages; // by entity index: 0 for absent, the row + 1, or TK_STAGED; a page may be NULL
    int32_t page_count;
    int32_t count, capacity;
    uint32_t size, side_size;
    uint32_t *indices; // by row: the entity's index
    char *data;        // by row: the component
    char *side;        // by row: the owning module's hidden data, which starts as zeros and is not hashed
    int32_t locks;
    uint16_t group;             // the group's index + 1, or 0
    uint16_t behavior;          // the simulation's index + 1 for a behavior, or 0
    bool is_plain;              // holds no strings, lists, enums or ranges, so that a value is just its bytes
    bool is_ordered;            // the side starts with a uint64_t that counts up over all ordered tables
    bool tracks_changes;        // the side starts with a byte that is set while the row is listed in `changed`
    bool all_changed;           // stands for every row being listed
    TK_ARRAY(uint32_t) changed; // entity indices, also of rows that have been removed
    TK_ARRAY(tk_staged) staged;
    TK_ARRAY(int32_t) vacated;
    const takt_type *type;
    void *defaults;
} tk_table;

static inline uint32_t tk_table_entry(const tk_table *table, uint32_t index) {
    const uint32_t *page =
        index >> TK_PAGE_SHIFT < (uint32_t)table->page_count ? table->pages[index >> TK_PAGE_SHIFT] : NULL;
    return page ? page[index & (TK_PAGE_SIZE - 1)] : 0;
}

/// The entity's row; negative if it has none, or only a staged one.
static inline int32_t tk_table_row(const tk_table *table, uint32_t index) {
    uint32_t entry = tk_table_entry(table, index);
    return entry & TK_STAGED ? -1 : (int32_t)entry - 1;
}

static inline void *tk_table_data_at(const tk_table *table, int32_t row) {
    return table->data + (size_t)row * table->size;
}

static inline void *tk_table_side_at(const tk_table *table, int32_t row) {
    return table->side + (size_t)row * table->side_size;
}

/// Where a staged value's side starts.
static inline size_t tk_table_staged_offset(const tk_table *table) {
    return (table->size + 7) & ~(size_t)7;
}

/// The entity's component, staged or not, or NULL.
static inline void *tk_table_data(const tk_table *table, uint32_t index) {
    uint32_t entry = tk_table_entry(table, index);
    if (TK_LIKELY(entry - 1 < TK_STAGED - 1)) return tk_table_data_at(table, (int32_t)entry - 1);
    return entry ? table->staged.items[entry - TK_STAGED].value : NULL;
}

/// The entity's side, staged or not, or NULL.
static inline void *tk_table_side(const tk_table *table, uint32_t index) {
    uint32_t entry = tk_table_entry(table, index);
    if (TK_LIKELY(entry - 1 < TK_STAGED - 1)) return tk_table_side_at(table, (int32_t)entry - 1);
    return entry ? table->staged.items[entry - TK_STAGED].value + tk_table_staged_offset(table) : NULL;
}

/// Notes, in a table that tracks changes, that the row with this side is being written.
static inline void tk_table_touch(takt_heap *heap, tk_table *table, uint32_t index, void *side) {
    uint8_t *listed = side;
    if (*listed || table->all_changed) return;
    *listed = 1;
    if (!tk_array_push(heap, &table->changed, index)) table->all_changed = true;
}

/// The entity's component, to be written, or NULL.
static inline void *tk_table_edit(takt_heap *heap, tk_table *table, uint32_t index) {
    void *data = tk_table_data(table, index);
    if (data && table->tracks_changes) tk_table_touch(heap, table, index, tk_table_side(table, index));
    return data;
}

// A module sets up its table's side with one of these, straight after registering it.

/// Gives each row a uint64_t creation serial as its side, comparable across all ordered tables.
static inline void tk_table_add_order(tk_table *table) {
    table->is_ordered = true;
    table->side_size = sizeof(uint64_t);
}

static inline void tk_table_track_changes(tk_table *table, uint32_t side_size) {
    table->tracks_changes = true;
    table->side_size = side_size;
}
