/// Components, which are data on entities, and resources, which are data on the game.
#pragma once

#include "reflect.h"

TAKT_BEGIN_DECLS

/// Registers a record as a component, under its name, and copies its description. Registering the same description
/// again gives the same component. Gives the null component if the description is wrong or the name is taken.
TAKT_API takt_component takt_component_register(takt_sim *sim, const takt_type *type);

/// The component that was registered from this static description, found by its address. Fails if there is none.
TAKT_API takt_component takt_component_of(takt_sim *sim, const takt_type *type);

/// The component or behavior of that name. Fails, suggesting a near name, if there is none.
TAKT_API takt_component takt_component_find(takt_sim *sim, const char *name);

/// How many components and behaviors are registered. Their ids run from 1 to this.
TAKT_API int32_t takt_component_count(takt_sim *sim);

/// The registry's description, with sizes and offsets filled in. It lasts until an older snapshot is restored.
TAKT_API const takt_type *takt_component_type(takt_sim *sim, takt_component component);

/// How many entities have the component, those destroyed in this tick included.
TAKT_API int32_t takt_component_population(takt_sim *sim, takt_component component);

/// The value that takt_add uses when it is given none.
TAKT_API const void *takt_component_defaults(takt_sim *sim, takt_component component);

/// Replaces the defaults with a copy of `value`, for defaults that a takt_field cannot spell, such as lists.
TAKT_API takt_result takt_component_set_defaults(takt_sim *sim, takt_component component, const void *value);

/// Keeps the tables of 2 to 8 components in the same order, so that a query over exactly these walks plain arrays in
/// one run. A component belongs to at most one group.
TAKT_API takt_result takt_component_group(takt_sim *sim, const takt_component *components, int32_t count);

/// Gives an entity a copy of `value`, or the defaults if it is NULL. Fails if the entity has the component already,
/// or a number is outside its range.
TAKT_API takt_result takt_add(takt_sim *sim, takt_entity entity, takt_component component, const void *value);

/// Replaces a component that the entity has with a copy of `value`. Numbers are clamped to their ranges.
TAKT_API takt_result takt_set(takt_sim *sim, takt_entity entity, takt_component component, const void *value);

/// The entity's component, to read, until its table next changes. NULL if it has none, or if the id is stale.
TAKT_API const void *takt_get(takt_sim *sim, takt_entity entity, takt_component component);

/// As takt_get, to change in place. Ranges are not applied. NULL while drawing.
TAKT_API void *takt_edit(takt_sim *sim, takt_entity entity, takt_component component);

/// Whether the entity has the component.
TAKT_API bool takt_has(takt_sim *sim, takt_entity entity, takt_component component);

/// Takes a component away. Doing so to an entity that lacks it does nothing.
TAKT_API takt_result takt_remove(takt_sim *sim, takt_entity entity, takt_component component);

/// Creates the game's one value of a record type, with its defaults, or finds it if it exists. NULL on failure.
TAKT_API void *takt_resource_register(takt_sim *sim, const takt_type *type);

/// A resource, to read. It never moves. Fails with NULL, suggesting a near name, if there is none.
TAKT_API const void *takt_resource_get(takt_sim *sim, const char *name);

/// As takt_resource_get, to change in place. NULL while drawing.
TAKT_API void *takt_resource_edit(takt_sim *sim, const char *name);

/// The registry's description of a resource. Fails with NULL if there is none.
TAKT_API const takt_type *takt_resource_type(takt_sim *sim, const char *name);

// The same calls, typed. A value written in a macro is whole: a field that it leaves out is zero.
#define TAKT_REGISTER(sim, type) takt_component_register(sim, TAKT_TYPE(type))
#define TAKT_ID(sim, type) takt_component_of(sim, TAKT_TYPE(type))
#define TAKT_DEFAULTS(sim, type) ((const type *)takt_component_defaults(sim, TAKT_ID(sim, type)))
#define TAKT_ADD(sim, entity, type, ...) takt_add(sim, entity, TAKT_ID(sim, type), TAKT_VALUE(type, __VA_ARGS__))
#define TAKT_ADD_DEFAULT(sim, entity, type) takt_add(sim, entity, TAKT_ID(sim, type), NULL)
#define TAKT_SET(sim, entity, type, pointer) takt_set(sim, entity, TAKT_ID(sim, type), 1 ? (pointer) : (const type *)0)
#define TAKT_GET(sim, entity, type) ((const type *)takt_get(sim, entity, TAKT_ID(sim, type)))
#define TAKT_EDIT(sim, entity, type) ((type *)takt_edit(sim, entity, TAKT_ID(sim, type)))
#define TAKT_HAS(sim, entity, type) takt_has(sim, entity, TAKT_ID(sim, type))
#define TAKT_REMOVE(sim, entity, type) takt_remove(sim, entity, TAKT_ID(sim, type))
#define TAKT_REGISTER_RESOURCE(sim, type) ((type *)takt_resource_register(sim, TAKT_TYPE(type)))
#define TAKT_RESOURCE(sim, type) ((const type *)takt_resource_get(sim, TAKT_TYPE(type)->name))
#define TAKT_EDIT_RESOURCE(sim, type) ((type *)takt_resource_edit(sim, TAKT_TYPE(type)->name))

TAKT_END_DECLS
