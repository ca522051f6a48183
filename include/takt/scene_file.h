/// Scene files: entities as readable JSON, and prefabs.
#pragma once

#include "core.h"

TAKT_BEGIN_DECLS

/// What to write. Zero is the default for every field.
typedef struct takt_scene_write_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    bool flatten;         ///< Writes instances of prefabs in full, where otherwise they are references.
    bool pin_ids;         ///< Has the entities remember their ids, as loaded ones do. This changes the game's state.
    uint8_t reserved[2];  ///< Zero.
    takt_entity root;     ///< With its descendants, whoever owns them. Default: all that `owner` has.
    takt_owner owner;     ///< Default: the owner of the running code.
} takt_scene_write_desc;

/// Where a loaded scene goes. Zero is the default for every field.
typedef struct takt_scene_read_desc {
    uint32_t struct_size; ///< Set by TAKT_DESC.
    uint32_t reserved;    ///< Zero.
    takt_entity parent;   ///< Of the scene's roots. Default: none.
    takt_owner owner;     ///< Default: the owner of the running code.
} takt_scene_read_desc;

/// The entities without a parent in a loaded scene, in its order. They last until the next load or spawn.
typedef struct takt_scene_roots {
    const takt_entity *entities;
    int32_t count;
} takt_scene_roots;

/// One change to an instance of a prefab. An entity that lacks the component gets it.
typedef struct takt_override {
    const char *id;        ///< The entity's id in the file, such as "wheel" or "wheel/hub". NULL is the root.
    const char *component; ///< The name of a component or behavior.
    const char *field;     ///< NULL for the whole component.
    const void *value;     ///< Of the field's or the component's C type. NULL changes no value.
} takt_override;

/// Settings for takt_spawn. Zero is the default for every field.
typedef struct takt_spawn_desc {
    uint32_t struct_size;           ///< Set by TAKT_DESC.
    int32_t override_count;         ///< The length of `overrides`.
    takt_entity parent;             ///< Of the root. Default: none.
    takt_owner owner;               ///< Default: the owner of the running code.
    const takt_override *overrides; ///< Applied in order, before any behavior wakes.
    const takt_vec3 *position;      ///< Of the root, relative to its parent. Default: the file's.
    const char *name;               ///< Of the root. Default: the file's.
} takt_spawn_desc;

/// Writes entities as the text of a scene file, which lasts until the next such call. `desc` may be NULL.
TAKT_API takt_bytes takt_scene_file_encode(takt_sim *sim, const takt_scene_write_desc *desc);

/// As takt_scene_file_encode, to a path of the operating system. The file is replaced in one step, or left as it was.
/// For tools and programs; a game keeps the text in a save.
TAKT_API takt_result takt_scene_file_save(takt_sim *sim, const char *path, const takt_scene_write_desc *desc);

/// Makes the entities of a scene file's text, or on failure none. `desc` and `roots` may be NULL.
TAKT_API takt_result takt_scene_file_decode(takt_sim *sim, takt_bytes text, const takt_scene_read_desc *desc,
                                            takt_scene_roots *roots);

/// As takt_scene_file_decode, from one of the game's files.
TAKT_API takt_result takt_scene_file_load(takt_sim *sim, const char *path, const takt_scene_read_desc *desc,
                                          takt_scene_roots *roots);

/// For tools, after takt_content_forget: fails if the game has loaded or spawned this file and no longer could. It
/// makes nothing.
TAKT_API takt_result takt_scene_file_recheck(takt_sim *sim, const char *path);

/// The warnings of the last encode, save, decode, load or spawn, one a line, or "". An application also shows each
/// once. Ask straight after that call: a snapshot does not hold them.
TAKT_API const char *takt_scene_file_warnings(takt_sim *sim);

/// Makes an instance of one of the game's scene files, and gives its root; a file with several roots gets one above
/// them. Saving the instance writes the path and what differs. On failure it makes nothing, and gives the null entity.
TAKT_API takt_entity takt_spawn(takt_sim *sim, const char *path, const takt_spawn_desc *desc);

/// The descendant of an instance's root that has this id in the prefab, or the null entity.
TAKT_API takt_entity takt_spawn_part(takt_sim *sim, takt_entity instance, const char *id);

TAKT_END_DECLS
