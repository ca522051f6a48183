// Writing goes from entities to items, which know their ids and what their prefabs say, then to a document, then to
// text.
#pragma once

#include "modules/scene_file/module.h"

/// A prefab as its file has it.
typedef struct tk_prefab {
    tk_blueprint blueprint;
    int32_t root;
} tk_prefab;

/// An entity to be written. One that an instance still has where its prefab put it is a member, and gets no entry.
typedef struct tk_item {
    takt_entity entity;
    int32_t parent;   // an item, or -1
    int32_t instance; // the item at the root of its instance, which may be itself, or -1
    int32_t depth;
    const char *id;
    const tk_node *node;     // in the instance's prefab, or NULL
    int64_t first_node;      // where its entry's nodes will start when the file is read
    const tk_prefab *prefab; // of an instance's root
    int32_t *members;        // of an instance's root: by node, an item + 1
} tk_item;

typedef struct tk_writing {
    takt_sim *sim;
    tk_document *document; // whose heap holds all of this
    takt_scene_write_desc desc;
    TK_ARRAY(tk_item) items; // parents first, and children in their order
    tk_map item_by_entity, prefab_by_path, taken_ids;
    const tk_item *item; // being written
    bool wants_finite;   // in the component being written
} tk_writing;

static inline bool tk_item_is_member(const tk_item *item) {
    return item->node && !item->prefab;
}

/// NULL for an entity that is not written.
static inline const tk_item *tk_item_of(const tk_writing *writing, takt_entity entity) {
    uint64_t place = entity.id ? tk_map_get(&writing->item_by_entity, entity.id) : 0;
    return place ? &writing->items.items[place - 1] : NULL;
}

// items.c

takt_result tk_gather_items(tk_writing *writing);

// ids.c

takt_result tk_name_items(tk_writing *writing);
takt_result tk_pin_ids(const tk_writing *writing);

// write_value.c. `key` is NULL in a list.

/// NULL on failure.
takt_data *tk_put(const tk_writing *writing, takt_data *parent, const char *key, takt_data_kind kind);
takt_result tk_put_text(const tk_writing *writing, takt_data *parent, const char *key, const char *text);
/// Adds the item's unknown members of the object at `place`, and sorts its keys.
takt_result tk_close_object(const tk_writing *writing, takt_data *object, const tk_place *place);
/// Whether leaving the value out would not bring it back from `base`.
bool tk_value_needs_writing(const tk_writing *writing, const takt_type *type, const void *value, const void *base,
                            const tk_place *place);
/// Of a record it writes only what differs from `base`.
takt_result tk_put_value(const tk_writing *writing, takt_data *parent, const takt_type *type, const void *value,
                         const void *base, const tk_place *place);
