// Entities and their tables. All of it lives in the state heap.
#pragma once

#include <takt/system.h>

#include "base/map.h"
#include "ecs/table.h"

/// The transforms are registered first, so their ids are alike in every simulation.
#define TK_TRANSFORM2D ((takt_component){1})
#define TK_TRANSFORM3D ((takt_component){2})

enum {
    TK_MAX_ENTITIES = 1 << 26,
    TK_MAX_COMPONENTS = 4096,
    TK_MAX_OWNERS = 1024,
    TK_DYING = 0x8000, // in an entity's marks, until its slot is used again; the other bits are its owner's slot
};

/// Tables whose first `count` rows are the entities that have them all, in the same order.
typedef struct tk_group {
    uint32_t tables[TK_MAX_GROUP];
    int32_t table_count, count;
} tk_group;

/// An entity's place in the tree. Each link is an index + 1, or 0.
typedef struct tk_family {
    uint32_t parent, first_child, last_child, previous, next;
} tk_family;

struct takt_ecs {
    takt_heap *heap;
    TK_ARRAY(uint32_t) generations; // by index: odd while the slot is in use
    TK_ARRAY(uint16_t) marks;       // by index; its count is not kept
    TK_ARRAY(uint32_t) free_slots;
    TK_ARRAY(uint32_t) dying;  // destroyed in this tick, parents before their children
    TK_ARRAY(tk_table) tables; // by component id - 1; registering a component moves them
    TK_ARRAY(tk_group) groups;
    tk_table family, names; // of tk_family and takt_string; not components
    tk_map component_by_name;
    tk_map type_by_fingerprint;
    uint64_t order_serial;
    uint64_t frozen_owners[TK_MAX_OWNERS / 64];
    int32_t frozen_count;
    int32_t retired_count; // slots that are never used again, so that no id can come back
};

static inline uint32_t tk_entity_index(takt_entity entity) {
    return (uint32_t)entity.id;
}

static inline takt_entity tk_ecs_entity_at(const takt_ecs *ecs, uint32_t index) {
    return (takt_entity){(uint64_t)ecs->generations.items[index] << 32 | index};
}

/// True also between an entity's destruction and the end of that tick.
static inline bool tk_ecs_exists(const takt_ecs *ecs, takt_entity entity) {
    uint32_t index = tk_entity_index(entity), generation = (uint32_t)(entity.id >> 32);
    return index < (uint32_t)ecs->generations.count && ecs->generations.items[index] == generation && (generation & 1);
}

static inline bool tk_ecs_is_dying(const takt_ecs *ecs, uint32_t index) {
    return ecs->marks.items[index] & TK_DYING;
}

static inline bool tk_ecs_alive(const takt_ecs *ecs, takt_entity entity) {
    uint32_t index = tk_entity_index(entity);
    return index < (uint32_t)ecs->generations.count && ecs->generations.items[index] == entity.id >> 32 &&
           !tk_ecs_is_dying(ecs, index);
}

static inline uint16_t tk_ecs_owner_slot(const takt_ecs *ecs, uint32_t index) {
    return ecs->marks.items[index] & (TK_DYING - 1);
}

static inline bool tk_ecs_slot_frozen(const takt_ecs *ecs, uint16_t owner_slot) {
    return ecs->frozen_owners[owner_slot / 64] >> (owner_slot % 64) & 1;
}

/// Whether the entity's owner is a scene under an overlay.
static inline bool tk_ecs_is_frozen(const takt_ecs *ecs, uint32_t index) {
    return ecs->frozen_count && tk_ecs_slot_frozen(ecs, tk_ecs_owner_slot(ecs, index));
}

static inline bool tk_ecs_has_table(const takt_ecs *ecs, takt_component component) {
    return component.id - 1 < (uint32_t)ecs->tables.count;
}

/// The pointer lasts until a component is registered.
static inline tk_table *tk_ecs_table(const takt_ecs *ecs, takt_component component) {
    return &ecs->tables.items[component.id - 1];
}

static inline tk_family *tk_ecs_family(const takt_ecs *ecs, uint32_t index) {
    return tk_table_data(&ecs->family, index);
}

// entities.c

takt_ecs *tk_ecs_create(takt_heap *heap);
takt_entity tk_ecs_create_entity(takt_ecs *ecs, uint16_t owner_slot);
/// Appends a living entity and its living descendants to `dying`.
takt_result tk_ecs_destroy(takt_ecs *ecs, uint32_t index);
/// Frees the storage and the ids of all that is dying. No table may be locked.
void tk_ecs_bury(takt_ecs *ecs);
void tk_ecs_set_frozen(takt_ecs *ecs, uint16_t owner_slot, bool frozen);
/// Says why an id was refused.
TK_COLD takt_result tk_ecs_refuse_entity(const takt_ecs *ecs, takt_entity entity);
/// Of the entities with their owners, family and names, but not their components.
uint64_t tk_ecs_hash(const takt_ecs *ecs);
uint64_t tk_table_hash(const tk_table *table);

// family.c

/// `parent` is an index + 1, or 0.
takt_result tk_ecs_set_parent(takt_ecs *ecs, uint32_t index, uint32_t parent);
void tk_ecs_detach(takt_ecs *ecs, uint32_t index);
/// Walks the subtree of `root`, parents first: the link (index + 1) after `index`, or 0 at the end.
/// Without `descend` it passes over the descendants of `index`.
uint32_t tk_ecs_next_in_subtree(const takt_ecs *ecs, uint32_t root, uint32_t index, bool descend);

// table.c

takt_component tk_ecs_register(takt_ecs *ecs, const takt_type *type);
/// Fails with the null component, and a suggestion.
takt_component tk_ecs_find_component(const takt_ecs *ecs, const char *name);
takt_result tk_ecs_group(takt_ecs *ecs, const takt_component *components, int32_t count);
/// Copies a checked value to an entity that lacks the component.
takt_result tk_ecs_add(takt_ecs *ecs, tk_table *table, uint32_t index, const void *value);
/// Brings the table's newest row into its group, if the entity has the other components too. It cannot fail.
takt_result tk_ecs_join_group(takt_ecs *ecs, const tk_table *table, uint32_t index);
takt_result tk_ecs_remove(takt_ecs *ecs, tk_table *table, uint32_t index);
/// Removes the rows of all dying entities.
void tk_ecs_remove_dying(takt_ecs *ecs, tk_table *table);
/// Keeps a table's rows, and those of its group, in place until the matching unlock.
void tk_ecs_lock(takt_ecs *ecs, takt_component component);
takt_result tk_ecs_unlock(takt_ecs *ecs, takt_component component);
