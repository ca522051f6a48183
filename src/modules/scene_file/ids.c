// The ids in a file. An entity keeps the id that it was loaded with. Any other gets its name, or else a word and a
// hash of its values: nothing is counted off, so adding or removing one entity leaves the others' ids alone.
#include <stdio.h>

#include "content/path.h"
#include "modules/scene_file/writing.h"

enum {
    MAX_WORD = 48
};

typedef struct id_word {
    char text[MAX_WORD + 1];
} id_word;

// Leaves out references, which hold runtime ids.
static uint64_t hash_values(uint64_t hash, const takt_type *type, const char *value) {
    if (type->kind == TAKT_KIND_ENTITY || type->kind == TAKT_KIND_LIST) return hash;
    if (type->kind != TAKT_KIND_RECORD) return tk_value_hash(hash, type, value);
    for (int32_t i = 0; i < type->count; i++)
        hash = hash_values(hash, type->fields[i].type, value + type->fields[i].offset);
    return hash;
}

static uint64_t hash_item(const tk_writing *writing, const tk_item *item) {
    const takt_ecs *ecs = writing->sim->ecs;
    uint64_t hash = item->parent < 0 ? 0 : tk_hash_text(writing->items.items[item->parent].id);
    const void *origin = tk_origin_of(writing->sim, item->entity);
    for (int32_t i = 0; i < ecs->tables.count; i++) {
        const tk_table *table = &ecs->tables.items[i];
        const char *value = tk_table_data(table, tk_entity_index(item->entity));
        if (value && value != origin) hash += hash_values(tk_hash_text(table->type->name), table->type, value);
    }
    return tk_hash_u64(hash, 0);
}

// What an entity without a name is called: after its prefab, its id in one, or what it draws.
static const char *kind_of(const takt_sim *sim, takt_entity entity) {
    const scene_origin *origin = tk_origin_of(sim, entity);
    if (origin && origin->prefab.length) return tk_path_name(origin->prefab.text);
    if (origin && origin->id.length) return tk_path_name(origin->id.text);
    for (int32_t i = 0; i < sim->ecs->tables.count; i++) {
        const tk_table *table = &sim->ecs->tables.items[i];
        if (table->is_ordered && tk_table_entry(table, tk_entity_index(entity))) return table->type->name;
    }
    return "entity";
}

static id_word word_of(takt_sim *sim, takt_entity entity) {
    const char *name = takt_entity_name(sim, entity), *text = name ? name : kind_of(sim, entity);
    size_t length = strcspn(text, name ? "" : ".");
    if (length > MAX_WORD) length = MAX_WORD;
    while (!tk_is_utf8(text, length)) length--;
    id_word word = {"entity"};
    for (size_t i = 0; i < length; i++) {
        word.text[i] = (char)((unsigned char)text[i] <= ' ' || strchr("/:\"\\", text[i]) ? '_' : text[i]);
        word.text[i + 1] = 0;
    }
    return word;
}

// Gives the item the id if it is free.
static takt_result claim(tk_writing *writing, tk_item *item, const char *id) {
    takt_heap *heap = writing->document->heap;
    if (tk_map_get(&writing->taken_ids, tk_hash_text(id))) return TAKT_OK;
    item->id = tk_copy_text(heap, id);
    return item->id && tk_map_put(heap, &writing->taken_ids, tk_hash_text(id), 1) ? TAKT_OK : tk_out_of_memory();
}

static takt_result invent_id(tk_writing *writing, tk_item *item, const tk_map *name_counts) {
    id_word word = word_of(writing->sim, item->entity);
    if (takt_entity_name(writing->sim, item->entity) && tk_map_get(name_counts, tk_hash_text(word.text)) == 1)
        TK_TRY(claim(writing, item, word.text));
    if (item->id) return TAKT_OK;
    char id[TK_SCENE_MAX_ID];
    int length = snprintf(id, sizeof id, "%s-%06x", word.text, (unsigned)(hash_item(writing, item) >> 40));
    uint64_t key = tk_hash_text(id);
    TK_TRY(claim(writing, item, id));
    // Only exact twins are numbered. The first one's place in the map holds how many there are.
    while (!item->id) {
        uint64_t twins = tk_map_get(&writing->taken_ids, key) + 1;
        if (!tk_map_put(writing->document->heap, &writing->taken_ids, key, twins)) return tk_out_of_memory();
        snprintf(id + length, sizeof id - (size_t)length, "-%u", (unsigned)twins);
        TK_TRY(claim(writing, item, id));
    }
    return TAKT_OK;
}

static takt_result name_member(const tk_writing *writing, tk_item *item) {
    const char *outer = writing->items.items[item->instance].id;
    size_t size = strlen(outer) + strlen(item->node->id) + 2;
    char *id = tk_alloc(writing->document->heap, size);
    if (!id) return tk_out_of_memory();
    snprintf(id, size, "%s/%s", outer, item->node->id);
    item->id = id;
    return TAKT_OK;
}

static bool has_own_id(const scene_origin *origin) {
    return origin && !origin->instance.id && origin->id.length > 0 && origin->id.length <= TK_SCENE_MAX_ID &&
           !strpbrk(origin->id.text, "/:");
}

takt_result tk_name_items(tk_writing *writing) {
    tk_map name_counts = {0};
    for (int32_t i = 0; i < writing->items.count; i++) {
        tk_item *item = &writing->items.items[i];
        const scene_origin *origin = tk_origin_of(writing->sim, item->entity);
        if (has_own_id(origin)) TK_TRY(claim(writing, item, origin->id.text));
        if (item->id || tk_item_is_member(item) || !takt_entity_name(writing->sim, item->entity)) continue;
        id_word word = word_of(writing->sim, item->entity);
        uint64_t key = tk_hash_text(word.text);
        if (!tk_map_put(writing->document->heap, &name_counts, key, tk_map_get(&name_counts, key) + 1))
            return tk_out_of_memory();
    }
    for (int32_t i = 0; i < writing->items.count; i++) {
        tk_item *item = &writing->items.items[i];
        if (tk_item_is_member(item)) TK_TRY(name_member(writing, item));
        if (!item->id) TK_TRY(invent_id(writing, item, &name_counts));
    }
    return TAKT_OK;
}

takt_result tk_pin_ids(const tk_writing *writing) {
    takt_sim *sim = writing->sim;
    TK_TRY(tk_sim_writable(sim));
    takt_component component = tk_origin_register(sim);
    if (!component.id) return takt_error_code();
    for (int32_t i = 0; i < writing->items.count; i++) {
        const tk_item *item = &writing->items.items[i];
        if (tk_item_is_member(item)) continue;
        if (!takt_has(sim, item->entity, component)) TK_TRY(takt_add(sim, item->entity, component, NULL));
        scene_origin *origin = takt_edit(sim, item->entity, component);
        TK_TRY(takt_string_set(sim, &origin->id, item->id));
        if (!item->prefab) TK_TRY(takt_string_set(sim, &origin->prefab, ""));
        if (item->parent < 0 && !writing->desc.root.id) origin->rank = (int64_t)++sim->ecs->order_serial;
        origin->instance = (takt_entity){0};
    }
    return TAKT_OK;
}
