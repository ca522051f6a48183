// Which entities are written, in what order, and which of them are still as their prefabs placed them.
#include "modules/scene_file/writing.h"

typedef struct ranked {
    uint64_t rank;
    uint32_t index;
} ranked;

static bool is_wanted(const tk_writing *writing, uint16_t owner_slot, uint32_t index) {
    const takt_ecs *ecs = writing->sim->ecs;
    return !tk_ecs_is_dying(ecs, index) && (writing->desc.root.id || tk_ecs_owner_slot(ecs, index) == owner_slot);
}

static const tk_prefab *open_prefab(tk_writing *writing, const char *path) {
    takt_heap *heap = writing->document->heap;
    uint64_t key = tk_hash_text(path);
    tk_prefab *prefab = (tk_prefab *)(uintptr_t)tk_map_get(&writing->prefab_by_path, key); // NOLINT(performance-*)
    if (prefab) return prefab;
    prefab = tk_alloc(heap, sizeof *prefab);
    if (!prefab || !tk_map_put(heap, &writing->prefab_by_path, key, (uintptr_t)prefab)) {
        tk_out_of_memory();
        return NULL;
    }
    *prefab = (tk_prefab){{writing->sim, heap, .is_quiet = true}};
    tk_source *source = tk_source_open(writing->sim, path);
    if (source && tk_source_measure(writing->sim, source) == TAKT_OK &&
        tk_blueprint_expand(&prefab->blueprint, source, &prefab->root) == TAKT_OK)
        return prefab;
    takt_error_set(takt_error_code(), "an instance needs its prefab, unless it is flattened: %s", takt_error_message());
    return NULL;
}

static takt_result start_instance(tk_writing *writing, int32_t index, const char *path) {
    tk_item *item = &writing->items.items[index];
    item->prefab = open_prefab(writing, path);
    if (!item->prefab) return takt_error_code();
    const tk_blueprint *blueprint = &item->prefab->blueprint;
    item->members = tk_alloc_zeroed(writing->document->heap, (size_t)blueprint->nodes.count * sizeof *item->members);
    if (!item->members) return tk_out_of_memory();
    item->instance = index;
    item->node = &blueprint->nodes.items[item->prefab->root];
    item->members[item->prefab->root] = index + 1;
    return TAKT_OK;
}

static void join_instance(tk_writing *writing, int32_t index, const scene_origin *origin) {
    tk_item *item = &writing->items.items[index];
    const tk_item *root = tk_item_of(writing, origin->instance);
    if (!root || !root->prefab || item->parent < 0) return;
    const tk_blueprint *blueprint = &root->prefab->blueprint;
    uint64_t place = tk_map_get(&blueprint->node_by_id, tk_scoped_key(1, takt_string_text(origin->id)));
    const tk_node *node = place && !root->members[place - 1] ? &blueprint->nodes.items[place - 1] : NULL;
    if (!node || node->is_removed || root->members[node->parent - 1] != item->parent + 1) return;
    root->members[place - 1] = index + 1;
    item->node = node;
    item->instance = root->instance;
    item->first_node = root->first_node;
}

static takt_result add_item(tk_writing *writing, takt_entity entity, bool is_root, int64_t *node_count) {
    const tk_item *parent = is_root ? NULL : tk_item_of(writing, takt_entity_parent(writing->sim, entity));
    tk_item item = {entity, parent ? (int32_t)(parent - writing->items.items) : -1, .instance = -1,
                    .depth = parent ? parent->depth + 1 : 0, .first_node = *node_count};
    int32_t index = writing->items.count;
    assert(writing->items.items || index >= writing->items.capacity);
    if (!tk_array_push(writing->document->heap, &writing->items, item) ||
        !tk_map_put(writing->document->heap, &writing->item_by_entity, entity.id, (uint64_t)index + 1))
        return tk_out_of_memory();
    const scene_origin *origin = writing->desc.flatten ? NULL : tk_origin_of(writing->sim, entity);
    if (origin && origin->prefab.length)
        TK_TRY(start_instance(writing, index, origin->prefab.text));
    else if (origin)
        join_instance(writing, index, origin);
    const tk_item *added = &writing->items.items[index];
    *node_count += added->prefab ? added->prefab->blueprint.nodes.count : !added->node;
    if (*node_count <= TK_SCENE_MAX_ENTITIES && item.depth < TK_SCENE_MAX_DEPTH) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_LIMIT, "a scene file holds at most %d entities, %d deep; split the scene",
                          TK_SCENE_MAX_ENTITIES, TK_SCENE_MAX_DEPTH);
}

static takt_result add_tree(tk_writing *writing, uint16_t owner_slot, uint32_t root, int64_t *node_count) {
    const takt_ecs *ecs = writing->sim->ecs;
    for (uint32_t link = root + 1; link;) {
        bool wanted = is_wanted(writing, owner_slot, link - 1);
        if (wanted) TK_TRY(add_item(writing, tk_ecs_entity_at(ecs, link - 1), link - 1 == root, node_count));
        link = tk_ecs_next_in_subtree(ecs, root, link - 1, wanted);
    }
    return TAKT_OK;
}

// Roots keep the order of their file. Others go by when their first drawing was made, which spares a "draw_order".
static uint64_t rank_of(const takt_sim *sim, uint32_t root) {
    const takt_ecs *ecs = sim->ecs;
    const scene_origin *origin = tk_origin_of(sim, tk_ecs_entity_at(ecs, root));
    if (origin && origin->rank) return (uint64_t)origin->rank;
    for (uint32_t link = root + 1; link; link = tk_ecs_next_in_subtree(ecs, root, link - 1, true)) {
        for (int32_t i = 0; i < ecs->tables.count; i++) {
            const tk_table *table = &ecs->tables.items[i];
            const uint64_t *serial = table->is_ordered ? tk_table_side(table, link - 1) : NULL;
            if (serial) return *serial + 1;
        }
    }
    return UINT64_MAX;
}

static int compare_ranks(const void *a, const void *b) {
    uint64_t left = ((const ranked *)a)->rank, right = ((const ranked *)b)->rank;
    return (left > right) - (left < right);
}

takt_result tk_gather_items(tk_writing *writing) {
    const takt_sim *sim = writing->sim;
    int64_t node_count = 0;
    if (writing->desc.root.id) {
        TK_TRY(tk_sim_check_alive(sim, writing->desc.root));
        return add_tree(writing, 0, tk_entity_index(writing->desc.root), &node_count);
    }
    uint16_t slot;
    TK_TRY(tk_owner_slot(sim, writing->desc.owner, &slot));
    TK_ARRAY(ranked) roots = {0};
    for (uint32_t index = 0; index < (uint32_t)sim->ecs->generations.count; index++) {
        const tk_family *family = tk_ecs_family(sim->ecs, index);
        if (!is_wanted(writing, slot, index)) continue;
        if (family && family->parent && is_wanted(writing, slot, family->parent - 1)) continue;
        if (!tk_array_push(writing->document->heap, &roots, (ranked){rank_of(sim, index), index}))
            return tk_out_of_memory();
    }
    if (!tk_sort(roots.items, roots.count, sizeof *roots.items, compare_ranks)) return tk_out_of_memory();
    for (int32_t i = 0; i < roots.count; i++) TK_TRY(add_tree(writing, slot, roots.items[i].index, &node_count));
    return TAKT_OK;
}
