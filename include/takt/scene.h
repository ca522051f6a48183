/// The stack of scenes, and the owners that tie things to a scene's life.
#pragma once

#include "reflect.h"

TAKT_BEGIN_DECLS

/// One place on the stack. Its pointers last for the call that received it.
typedef struct takt_scene {
    const char *name;
    takt_owner owner;           ///< Of this visit; null while the scene is exited under a push.
    const takt_type *data_type; ///< The type of `data`.
    void *data;                 ///< The stack's copy of what load or push was given, or NULL.
    bool overlay;
} takt_scene;

/// Settings for takt_scene_define. Every callback is optional, and runs as the scene.
typedef struct takt_scene_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    const char *name;
    /// On load and push, and again, with the same data, when a pop returns to it after it was exited.
    void (*on_enter)(takt_sim *sim, const takt_scene *scene);
    /// In every tick while it is the top scene.
    void (*on_update)(takt_sim *sim, const takt_scene *scene, takt_frame frame);
    /// In every drawn frame, under an overlay too.
    void (*on_render)(takt_sim *sim, const takt_scene *scene, takt_frame frame);
    /// Just before all that the scene owns is destroyed.
    void (*on_exit)(takt_sim *sim, const takt_scene *scene);
    const char *file; ///< A scene file whose entities are made on each entry, before on_enter. Copied.
} takt_scene_desc;

/// Options for takt_scene_load and takt_scene_push.
typedef struct takt_scene_options {
    uint32_t struct_size;       ///< Set by TAKT_DESC.
    bool overlay;               ///< Freezes the scene below and keeps it drawn, where otherwise it is exited.
    uint8_t reserved[3];        ///< Zero.
    const takt_type *data_type; ///< Optional.
    const void *data;           ///< Copied.
} takt_scene_options;

/// Defines a scene. Defining a name again replaces its code.
TAKT_API takt_result takt_scene_define(takt_sim *sim, const takt_scene_desc *desc);

/// Replaces the top scene, or starts an empty stack. Like push and pop, it takes effect at the end of the tick, in
/// the order asked. `options` may be NULL.
TAKT_API takt_result takt_scene_load(takt_sim *sim, const char *name, const takt_scene_options *options);

/// Puts a scene on top. The stack holds at most 64.
TAKT_API takt_result takt_scene_push(takt_sim *sim, const char *name, const takt_scene_options *options);

/// Takes the top scene off. Fails if the stack would be empty by then.
TAKT_API takt_result takt_scene_pop(takt_sim *sim);

/// The top scene's name, or NULL.
TAKT_API const char *takt_scene_peek(takt_sim *sim);

/// How many scenes are on the stack.
TAKT_API int32_t takt_scene_depth(takt_sim *sim);

/// The scene at `index`, counted from 0 at the bottom. Fails with a NULL name past the top.
TAKT_API takt_scene takt_scene_at(takt_sim *sim, int32_t index);

/// The owner that lasts as long as the game.
TAKT_API takt_owner takt_owner_project(takt_sim *sim);

/// The owner of the running code, which new entities, systems and tasks inherit.
TAKT_API takt_owner takt_owner_current(takt_sim *sim);

/// Makes `owner` the owner of the running code, until that callback returns or this is called again.
TAKT_API takt_result takt_owner_set_current(takt_sim *sim, takt_owner owner);

/// Whether the owner has not gone yet.
TAKT_API bool takt_owner_alive(takt_sim *sim, takt_owner owner);

/// Whether the owner is a scene that stands still under an overlay.
TAKT_API bool takt_owner_frozen(takt_sim *sim, takt_owner owner);

TAKT_END_DECLS
