/// Entities: their lives, names, parents and owners.
#pragma once

#include "core.h"

TAKT_BEGIN_DECLS

/// Makes an entity with no components, owned by the owner of the running code.
/// Gives the null entity while drawing, or when memory has run out.
TAKT_API takt_entity takt_entity_create(takt_sim *sim);

/// Ends an entity and its descendants. They stop being alive at once; their behaviors hear of it, and their
/// components go, at the end of the tick. Until then they can be read, and destroying them again does nothing.
TAKT_API takt_result takt_entity_destroy(takt_sim *sim, takt_entity entity);

/// False for the null entity and from the moment that an entity is destroyed. Never fails.
TAKT_API bool takt_entity_alive(takt_sim *sim, takt_entity entity);

/// How many entities are alive.
TAKT_API int32_t takt_entity_count(takt_sim *sim);

/// Writes up to `capacity` living entities in the order of their indices, and returns how many are alive.
TAKT_API int32_t takt_entity_list(takt_sim *sim, takt_entity *entities, int32_t capacity);

/// Names an entity. Names need not be unique; NULL or "" takes the name away.
TAKT_API takt_result takt_entity_set_name(takt_sim *sim, takt_entity entity, const char *name);

/// The entity's name, or NULL. The text lasts until the name changes.
TAKT_API const char *takt_entity_name(takt_sim *sim, takt_entity entity);

/// A living entity of that name, or the null entity. It looks at every named entity.
TAKT_API takt_entity takt_entity_find(takt_sim *sim, const char *name);

/// Makes an entity the last child of `parent`, or a root if `parent` is null. Its local transform is kept.
/// Fails if `parent` is the entity or one of its descendants.
TAKT_API takt_result takt_entity_set_parent(takt_sim *sim, takt_entity entity, takt_entity parent);

/// The entity's parent, or the null entity.
TAKT_API takt_entity takt_entity_parent(takt_sim *sim, takt_entity entity);

/// Writes up to `capacity` living children in the order that they were attached, and returns how many there are.
TAKT_API int32_t takt_entity_children(takt_sim *sim, takt_entity entity, takt_entity *children, int32_t capacity);

/// Hands an entity and its descendants to another owner.
TAKT_API takt_result takt_entity_set_owner(takt_sim *sim, takt_entity entity, takt_owner owner);

/// Who owns the entity.
TAKT_API takt_owner takt_entity_owner(takt_sim *sim, takt_entity entity);

TAKT_END_DECLS
