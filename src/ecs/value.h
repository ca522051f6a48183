// Values of reflected types. Every type here is a registered one, whose offsets are filled in.
#pragma once

#include "ecs/ecs.h"

/// Checks a description and gives the registry's copy, the same one for equal descriptions. NULL on failure.
const takt_type *tk_type_register(takt_ecs *ecs, const takt_type *type);
uint64_t tk_type_fingerprint(const takt_type *type);
bool tk_type_is_plain(const takt_type *type);

/// Writes the defaults to raw memory. On failure, as for tk_value_copy, `value` holds nothing to free.
takt_result tk_value_init(takt_heap *heap, const takt_type *type, void *value);
/// Copies into raw memory, with strings and lists of its own.
takt_result tk_value_copy(takt_heap *heap, const takt_type *type, void *to, const void *from);
/// Frees what a value owns.
void tk_value_release(takt_heap *heap, const takt_type *type, void *value);

/// Allocates a copy of `from`, or of the defaults if it is NULL. NULL on failure.
void *tk_value_new(takt_heap *heap, const takt_type *type, const void *from);
void tk_value_delete(takt_heap *heap, const takt_type *type, void *value);
/// Replaces a value with a clamped copy of another, which may share its strings and lists.
takt_result tk_value_assign(takt_heap *heap, const takt_type *type, void *to, const void *from);

/// Refuses a broken enum, string or list, and with `ranges` a number outside its range, naming the field.
takt_result tk_value_check(const takt_type *type, const void *value, bool ranges);
uint64_t tk_value_hash(uint64_t hash, const takt_type *type, const void *value);

void tk_value_clamp(const takt_type *type, void *value);
/// Converts between kinds of number, to the nearest that `to` can hold on the side of zero.
void tk_number_convert(takt_kind from, const void *number, takt_kind to, void *value);

takt_result tk_string_assign(takt_heap *heap, takt_string *string, const char *text, size_t length);
takt_result tk_list_resize(takt_heap *heap, takt_list *list, const takt_type *item_type, int32_t count);

// migrate.c

/// A type's next version. New fields come from `defaults`, or from the type if that is NULL.
typedef struct tk_migration {
    const takt_type *from, *to;
    const void *defaults;
} tk_migration;

/// Whether a value of one type means something in the other.
bool tk_type_carries_over(const takt_type *from, const takt_type *to);
/// The index in `to` of the field that takes over a field of `from`, or -1.
int32_t tk_type_find_successor(const takt_type *from, int32_t field, const takt_type *to);
/// Whether the same names lie at the same places. The types need not be registered.
bool tk_type_same_layout(const takt_type *a, const takt_type *b);
/// These two fail only when memory has run out, and then leave their work half done.
takt_result tk_value_migrate(takt_heap *heap, const tk_migration *change, void **value);
takt_result tk_table_migrate(takt_heap *heap, const tk_migration *change, tk_table *table);
