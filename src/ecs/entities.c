// The slots that entity ids name, from creation to burial.
#include "base/hash.h"
#include "ecs/value.h"

#define LINK(name)                                                                                                     \
    { #name, TAKT_TYPE(int32_t), .offset = offsetof(tk_family, name) }
static const takt_field family_fields[] = {LINK(parent), LINK(first_child), LINK(last_child), LINK(previous),
                                           LINK(next)};
static const takt_type family_type = {
    "family", TAKT_KIND_RECORD, sizeof(tk_family), _Alignof(tk_family), TK_COUNT(family_fields), family_fields};

takt_ecs *tk_ecs_create(takt_heap *heap) {
    takt_ecs *ecs = tk_alloc_zeroed(heap, sizeof *ecs);
    if (!ecs) return NULL;
    ecs->heap = heap;
    ecs->family = (tk_table){.type = &family_type, .size = sizeof(tk_family), .is_plain = true};
    ecs->names = (tk_table){.type = TAKT_TYPE(takt_string), .size = sizeof(takt_string)};
    return ecs;
}

static TK_COLD takt_result grow_slots(takt_ecs *ecs) {
    int32_t needed = ecs->generations.count + 1;
    if (needed > TK_MAX_ENTITIES)
        return takt_error_set(TAKT_ERROR_LIMIT, "a game has at most %d entities at once", TK_MAX_ENTITIES);
    bool grown =
        tk_array_reserve(ecs->heap, &ecs->marks, needed) && tk_array_reserve(ecs->heap, &ecs->generations, needed);
    return grown ? TAKT_OK : tk_out_of_memory();
}

takt_entity tk_ecs_create_entity(takt_ecs *ecs, uint16_t owner_slot) {
    uint32_t index, generation = 1;
    if (ecs->free_slots.count) {
        index = ecs->free_slots.items[--ecs->free_slots.count];
        generation += ecs->generations.items[index];
    } else {
        if (ecs->generations.count == ecs->generations.capacity && grow_slots(ecs) != TAKT_OK) return (takt_entity){0};
        index = (uint32_t)ecs->generations.count++;
    }
    ecs->generations.items[index] = generation;
    ecs->marks.items[index] = owner_slot;
    return (takt_entity){(uint64_t)generation << 32 | index};
}

takt_result tk_ecs_destroy(takt_ecs *ecs, uint32_t index) {
    int32_t first = ecs->dying.count;
    for (uint32_t link = index + 1; link;) {
        bool is_alive = !tk_ecs_is_dying(ecs, link - 1); // all below a dying entity are dying
        if (is_alive && !tk_array_push(ecs->heap, &ecs->dying, link - 1)) {
            ecs->dying.count = first;
            return tk_out_of_memory();
        }
        link = ecs->family.count ? tk_ecs_next_in_subtree(ecs, index, link - 1, is_alive) : 0;
    }
    for (int32_t i = first; i < ecs->dying.count; i++) ecs->marks.items[ecs->dying.items[i]] |= TK_DYING;
    return TAKT_OK;
}

void tk_ecs_bury(takt_ecs *ecs) {
    int32_t count = ecs->dying.count;
    if (count == 0) return;
    const uint32_t *dying = ecs->dying.items;
    for (int32_t i = 0; ecs->family.count && i < count; i++) tk_ecs_detach(ecs, dying[i]);
    tk_ecs_remove_dying(ecs, &ecs->family);
    tk_ecs_remove_dying(ecs, &ecs->names);
    for (int32_t i = 0; i < ecs->tables.count; i++) tk_ecs_remove_dying(ecs, &ecs->tables.items[i]);

    bool can_reuse = tk_array_reserve(ecs->heap, &ecs->free_slots, ecs->free_slots.count + count);
    // Backward, so that new entities take the slots in their old order, and look-ups stay in sequence.
    for (int32_t i = count; i--;) {
        bool has_generations_left = ++ecs->generations.items[dying[i]] != 0;
        if (can_reuse && has_generations_left)
            ecs->free_slots.items[ecs->free_slots.count++] = dying[i];
        else
            ecs->retired_count++;
    }
    ecs->dying.count = 0;
}

void tk_ecs_set_frozen(takt_ecs *ecs, uint16_t owner_slot, bool frozen) {
    if (tk_ecs_slot_frozen(ecs, owner_slot) == frozen) return;
    ecs->frozen_owners[owner_slot / 64] ^= UINT64_C(1) << (owner_slot % 64);
    ecs->frozen_count += frozen ? 1 : -1;
}

takt_result tk_ecs_refuse_entity(const takt_ecs *ecs, takt_entity entity) {
    uint32_t index = tk_entity_index(entity), generation = (uint32_t)(entity.id >> 32);
    if (!entity.id) return takt_error_set(TAKT_ERROR_ARGUMENT, "the entity is null; check the call that gave it");
    if (index >= (uint32_t)ecs->generations.count || !(generation & 1))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the entity's id does not belong to this game");
    return takt_error_set(TAKT_ERROR_STALE, "entity %u was destroyed, so its id is stale; check that it is alive first",
                          index);
}

uint64_t tk_table_hash(const tk_table *table) {
    uint64_t hash = tk_type_fingerprint(table->type);
    if (table->defaults) hash = tk_value_hash(hash, table->type, table->defaults);
    hash = tk_hash_bytes(hash, table->indices, (size_t)table->count * sizeof *table->indices);
    for (int32_t row = 0; row < table->count; row++) {
        hash = tk_value_hash(hash, table->type, tk_table_data_at(table, row));
        if (table->is_ordered) hash = tk_hash_u64(hash, *(const uint64_t *)tk_table_side_at(table, row));
    }
    return tk_hash_u64(hash, table->group);
}

uint64_t tk_ecs_hash(const takt_ecs *ecs) {
    size_t slots = (size_t)ecs->generations.count;
    uint64_t hash = tk_hash_bytes(ecs->order_serial, ecs->generations.items, slots * sizeof(uint32_t));
    hash = tk_hash_bytes(hash, ecs->marks.items, slots * sizeof(uint16_t));
    hash = tk_hash_bytes(hash, ecs->free_slots.items, (size_t)ecs->free_slots.count * sizeof(uint32_t));
    hash = tk_hash_bytes(hash, ecs->frozen_owners, sizeof ecs->frozen_owners);
    return tk_hash_u64(tk_hash_u64(hash, tk_table_hash(&ecs->family)), tk_table_hash(&ecs->names));
}
