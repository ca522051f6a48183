// The commonest changes, inlined into their public functions. Each handles the simple case with no call, or gives
// false and leaves the whole job to the general function.
#pragma once

#include "ecs/ecs.h"

/// Whether rows are just bytes, with no side, and free to move. A behavior has a side.
static inline bool tk_table_is_simple(const tk_table *table) {
    return table->is_plain & !(table->locks | (int32_t)table->side_size);
}

/// The entity's sparse entry, or NULL if its page is missing.
static inline uint32_t *tk_table_find_entry(const tk_table *table, uint32_t index) {
    if (index >> TK_PAGE_SHIFT >= (uint32_t)table->page_count) return NULL;
    uint32_t *page = table->pages[index >> TK_PAGE_SHIFT];
    return page ? page + (index & (TK_PAGE_SIZE - 1)) : NULL;
}

/// Copies up to 32 bytes as two pieces that may overlap. False, with nothing copied, for other sizes.
static inline bool tk_copy_small(void *to, const void *from, size_t size) {
    size_t piece = size - 4 <= 4 ? 4 : size - 8 <= 8 ? 8 : size - 16 <= 16 ? 16 : 0;
#define TK_COPY_ENDS(n) (memcpy(to, from, n), memcpy((char *)to + size - (n), (const char *)from + size - (n), n))
    if (piece == 4)
        TK_COPY_ENDS(4);
    else if (piece == 8)
        TK_COPY_ENDS(8);
    else if (piece == 16)
        TK_COPY_ENDS(16);
#undef TK_COPY_ENDS
    return piece || !size;
}

static inline bool tk_ecs_create_quickly(takt_ecs *ecs, uint16_t owner_slot, takt_entity *entity) {
    int32_t index = ecs->generations.count;
    if (ecs->free_slots.count || index == ecs->generations.capacity) return false;
    ecs->generations.count = index + 1;
    ecs->generations.items[index] = 1;
    ecs->marks.items[index] = owner_slot;
    entity->id = UINT64_C(1) << 32 | (uint32_t)index;
    return true;
}

/// For a living entity.
static inline bool tk_ecs_destroy_quickly(takt_ecs *ecs, uint32_t index) {
    if (ecs->dying.count == ecs->dying.capacity || tk_table_entry(&ecs->family, index)) return false;
    ecs->dying.items[ecs->dying.count++] = index;
    ecs->marks.items[index] |= TK_DYING;
    return true;
}

/// Leaves tk_ecs_join_group to the caller.
static inline bool tk_table_append_quickly(tk_table *table, uint32_t index, const void *value) {
    uint32_t *entry = tk_table_find_entry(table, index);
    int32_t row = table->count;
    if (!entry || *entry || row == table->capacity || !tk_table_is_simple(table)) return false;
    if (!tk_copy_small(tk_table_data_at(table, row), value, table->size)) return false;
    table->indices[row] = index;
    table->count = row + 1;
    *entry = (uint32_t)row + 1;
    return true;
}

static inline bool tk_table_remove_quickly(tk_table *table, uint32_t index) {
    uint32_t *entry = tk_table_find_entry(table, index);
    if (!entry || !*entry || table->group || !tk_table_is_simple(table)) return false;
    int32_t row = (int32_t)*entry - 1, last = table->count - 1;
    uint32_t moved = table->indices[last];
    if (row != last && !tk_copy_small(tk_table_data_at(table, row), tk_table_data_at(table, last), table->size))
        return false;
    table->count = last;
    table->indices[row] = moved;
    table->pages[moved >> TK_PAGE_SHIFT][moved & (TK_PAGE_SIZE - 1)] = (uint32_t)row + 1;
    *entry = 0;
    return true;
}
