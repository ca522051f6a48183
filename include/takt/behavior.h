/// Behaviors: components with code. Add, read and remove them as any other component.
#pragma once

#include "component.h"

TAKT_BEGIN_DECLS

/// One behavior on one entity.
typedef struct takt_self {
    takt_entity entity;
    takt_component behavior;
    void *data; ///< Its properties, for the length of the call. Only read them in on_render.
} takt_self;

/// Takes the properties of a behavior, which last for the call.
typedef takt_result (*takt_properties_visit)(void *context, const void *properties);

/// Settings for takt_behavior_register. Every callback is optional, and runs as the entity's owner.
typedef struct takt_behavior_desc {
    uint32_t struct_size;  ///< Set by TAKT_DESC.
    uint32_t reserved;     ///< Zero.
    const takt_type *type; ///< The record of its properties, which also names it.
    /// Once, before anything else: in the next tick's start, or just before on_destroy if that comes sooner.
    void (*on_awake)(takt_sim *sim, takt_self self);
    /// Once, after all new behaviors are awake, and not while it is disabled or frozen.
    void (*on_start)(takt_sim *sim, takt_self self);
    /// In every tick from its start, while it is enabled and its scene is not frozen.
    void (*on_update)(takt_sim *sim, takt_self self, takt_frame frame);
    /// In every drawn frame from its start, while it is enabled.
    void (*on_render)(takt_sim *sim, takt_self self, takt_frame frame);
    /// Once, when it is removed or at the end of the tick in which its entity was destroyed.
    void (*on_destroy)(takt_sim *sim, takt_self self);
    /// For a language runtime that keeps its own lists: a behavior is active while it is started, enabled and on a
    /// living entity. Called at once on each change, and as false then true when the entity's owner changes.
    /// It must not change the game.
    void (*on_activity)(takt_sim *sim, takt_self self, bool active);
    /// For a language runtime, in place of on_update: it sets the owner and skips frozen owners by itself.
    void (*on_update_all)(takt_sim *sim, takt_component behavior, takt_frame frame);
    /// For a language runtime, in place of on_render.
    void (*on_render_all)(takt_sim *sim, takt_component behavior, takt_frame frame);
    /// For a language runtime that keeps the properties elsewhere: hands their present values to `visit`, once.
    takt_result (*show_properties)(takt_sim *sim, takt_self self, takt_properties_visit visit, void *context);
} takt_behavior_desc;

/// Registers a behavior. Behaviors update kind by kind, in the order of their registration. Registering the same
/// type again replaces its code. Gives the null component on failure.
TAKT_API takt_component takt_behavior_register(takt_sim *sim, const takt_behavior_desc *desc);

/// Whether a component is a behavior.
TAKT_API bool takt_is_behavior(takt_sim *sim, takt_component component);

/// A disabled behavior is not started, updated or drawn; it still gets on_awake and on_destroy.
TAKT_API takt_result takt_behavior_set_enabled(takt_sim *sim, takt_entity entity, takt_component behavior,
                                               bool enabled);

/// Whether the entity has the behavior, enabled.
TAKT_API bool takt_behavior_enabled(takt_sim *sim, takt_entity entity, takt_component behavior);

TAKT_END_DECLS
