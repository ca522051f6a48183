/// Saves and settings: named slots in the player's own folder. A slot's name is any text of 1 to 64 bytes.
#pragma once

#include "content.h"
#include "reflect.h"

TAKT_BEGIN_DECLS

/// A save of an older version of the game, on its way to the code that reads it.
typedef struct takt_save_migration {
    const char *slot;
    const takt_type *type; ///< Of `value`.
    void *value;           ///< Has the fields that matched by name. Assign borrowed strings and lists to it.
    int32_t version;       ///< That wrote the save.
} takt_save_migration;

/// Finishes reading an older save. In it, takt_save_read gives the save as it is, for a record with the old fields.
typedef void (*takt_save_migrate)(takt_sim *sim, const takt_save_migration *migration);

/// A save's table in the engine's own encoding, for language runtimes.
typedef struct takt_packed_save {
    takt_bytes table; ///< Its data is NULL if there is no save.
    int32_t version;  ///< Of the game that wrote it.
} takt_packed_save;

/// Sets the version, from 1, that the game's saves are written with. Newer saves are refused, and older ones pass
/// through `migrate`, which may be NULL. Call it from on_register: after a read or a write, it ends the game.
TAKT_API takt_result takt_save_set_version(takt_sim *sim, int32_t version, takt_save_migrate migrate);

/// The version that the game's saves are written with. Default: 1.
TAKT_API int32_t takt_save_version(takt_sim *sim);

/// Replaces a slot with a record. Reads see it at once; the disk follows in the background, and on_save_failed tells
/// if it could not. An entity or asset that is not zero is refused with its path.
TAKT_API takt_result takt_save_write(takt_sim *sim, const char *slot, const takt_type *type, const void *value);

/// Reads a slot as a record, whose fields are matched by name; one that is missing or does not fit has its default.
/// The value lasts to the end of the tick. Gives NULL with no error set if there is no save, and with the cause if it
/// is refused. Fails while drawing.
TAKT_API const void *takt_save_read(takt_sim *sim, const char *slot, const takt_type *type);

/// Copies what takt_save_read gives over a value in state, such as a resource with the settings. With no save, that
/// succeeds and leaves the value alone. A record without strings and lists may lie anywhere.
TAKT_API takt_result takt_save_read_into(takt_sim *sim, const char *slot, const takt_type *type, void *value);

// clang-format off
#define TAKT_SAVE_READ(sim, slot, type) ((const type *)takt_save_read(sim, slot, TAKT_TYPE(type)))
// clang-format on

/// Removes a slot and its previous copy, if it exists.
TAKT_API takt_result takt_save_delete(takt_sim *sim, const char *slot);

/// The names of the slots, sorted byte by byte. They last until the next call.
TAKT_API takt_file_list takt_save_list(takt_sim *sim);

/// As takt_save_write, for language runtimes.
TAKT_API takt_result takt_save_write_packed(takt_sim *sim, const char *slot, takt_packed_save save);

/// For language runtimes: a slot's table, checked but not migrated. It lasts until a slot changes or the tick ends.
TAKT_API takt_result takt_save_read_packed(takt_sim *sim, const char *slot, takt_packed_save *save);

TAKT_END_DECLS
