// From items to a document, and the public call that writes.
#include <stdio.h>

#include "modules/scene_file/writing.h"

// One ordered component of an item: when it was made, and where reading the file would put it unless told otherwise.
typedef struct drawing {
    uint64_t serial;
    int64_t natural_order;
    const char *id, *component; // the component only if the item draws several things
} drawing;

typedef TK_ARRAY(drawing) drawings;

typedef struct value_copy {
    takt_heap *heap;
    const takt_type *type;
    void *value;
} value_copy;

static takt_result copy_clamped(void *context, const void *value) {
    value_copy *copy = context;
    copy->value = tk_value_new(copy->heap, copy->type, NULL);
    return copy->value ? tk_value_assign(copy->heap, copy->type, copy->value, value) : takt_error_code();
}

// Numbers are brought into their ranges, as takt_set does, so that the file can be read again.
static takt_result copy_live_value(const tk_writing *writing, takt_component component, value_copy *copy) {
    takt_sim *sim = writing->sim;
    const tk_table *table = tk_ecs_table(sim->ecs, component);
    takt_self self = {writing->item->entity, component, tk_table_data(table, tk_entity_index(writing->item->entity))};
    *copy = (value_copy){writing->document->heap, table->type};
    const takt_behavior_desc *code =
        table->behavior ? &tk_sim_code(sim, sim->state->behaviors.items[table->behavior - 1].code)->behavior : NULL;
    if (code && code->show_properties) return code->show_properties(sim, self, copy_clamped, copy);
    return copy_clamped(copy, self.data);
}

static takt_result put_component(tk_writing *writing, takt_data *object, takt_component component) {
    const tk_item *item = writing->item;
    const tk_table *table = tk_ecs_table(writing->sim->ecs, component);
    const tk_part *part = item->node ? tk_node_find_part(item->node, component) : NULL;
    const char *name = table->type->name;
    if (!tk_table_entry(table, tk_entity_index(item->entity)))
        return part ? tk_put_text(writing, object, name, NULL) : TAKT_OK;
    if (!strcmp(name, TAKT_TYPE(scene_origin)->name)) return TAKT_OK;
    const void *base = part ? part->value : table->defaults;
    writing->wants_finite = tk_wants_finite(table);
    const tk_place place = {&(tk_place){.name = "components"}, name};
    value_copy copy;
    TK_TRY(copy_live_value(writing, component, &copy));
    if (!part || tk_value_needs_writing(writing, copy.type, copy.value, base, &place))
        TK_TRY(tk_put_value(writing, object, copy.type, copy.value, base, &place));
    tk_value_delete(copy.heap, copy.type, copy.value);
    return TAKT_OK;
}

static takt_result put_switch(tk_writing *writing, takt_data *object, takt_component component) {
    const tk_item *item = writing->item;
    const tk_table *table = tk_ecs_table(writing->sim->ecs, component);
    if (!table->behavior || !tk_table_entry(table, tk_entity_index(item->entity))) return TAKT_OK;
    const tk_part *part = item->node ? tk_node_find_part(item->node, component) : NULL;
    bool enabled = takt_behavior_enabled(writing->sim, item->entity, component);
    if (enabled != (part && part->is_disabled)) return TAKT_OK;
    return tk_put_value(writing, object, TAKT_TYPE(bool), &enabled, NULL, &(tk_place){.name = table->type->name});
}

static void drop_if_empty(takt_data *parent) {
    parent->children.count -= !takt_data_count(parent->children.items[parent->children.count - 1]);
}

static takt_result put_each(tk_writing *writing, takt_data *entry, const char *key,
                            takt_result (*put)(tk_writing *, takt_data *, takt_component)) {
    takt_data *object = tk_put(writing, entry, key, TAKT_DATA_TABLE);
    if (!object) return takt_error_code();
    for (int32_t i = 0; i < takt_component_count(writing->sim); i++)
        TK_TRY(put(writing, object, (takt_component){(uint32_t)i + 1}));
    TK_TRY(tk_close_object(writing, object, &(tk_place){.name = key}));
    drop_if_empty(entry);
    return TAKT_OK;
}

// Only where an instance is involved can the order of the entries fail to give that of the children.
static takt_result put_children(const tk_writing *writing, takt_data *entry) {
    const takt_ecs *ecs = writing->sim->ecs;
    const tk_family *family = tk_ecs_family(ecs, tk_entity_index(writing->item->entity));
    if (!family || !writing->item->node) return TAKT_OK;
    takt_data *list = tk_put(writing, entry, "children", TAKT_DATA_ARRAY);
    if (!list) return takt_error_code();
    int64_t last = -1;
    bool is_natural = true;
    for (uint32_t link = family->first_child; link; link = tk_ecs_family(ecs, link - 1)->next) {
        const tk_item *child = tk_item_of(writing, tk_ecs_entity_at(ecs, link - 1));
        if (!child) continue;
        int64_t order = child->first_node + (child->node ? child->node->order : 0);
        is_natural &= order > last;
        last = order;
        TK_TRY(tk_put_text(writing, list, NULL, child->id));
    }
    entry->children.count -= is_natural;
    return TAKT_OK;
}

static takt_result put_name(const tk_writing *writing, takt_data *entry) {
    const tk_item *item = writing->item;
    takt_string name = takt_string_borrow(takt_entity_name(writing->sim, item->entity));
    if (!strcmp(takt_string_text(name), item->node && item->node->name ? item->node->name : "")) return TAKT_OK;
    return tk_put_value(writing, entry, TAKT_TYPE(takt_string), &name, NULL, &(tk_place){.name = "name"});
}

static takt_result put_contents(tk_writing *writing, takt_data *entry) {
    if (put_each(writing, entry, "components", put_component) == TAKT_OK &&
        put_each(writing, entry, "enabled", put_switch) == TAKT_OK)
        return put_children(writing, entry);
    return takt_error_set(takt_error_code(), "entity \"%s\" cannot be written: %s", writing->item->id,
                          takt_error_message());
}

static takt_result put_overrides(tk_writing *writing, takt_data *entry, const tk_item *root) {
    takt_data *overrides = tk_put(writing, entry, "overrides", TAKT_DATA_TABLE);
    if (!overrides) return takt_error_code();
    const tk_blueprint *blueprint = &root->prefab->blueprint;
    for (int32_t i = 0; i < blueprint->nodes.count; i++) {
        const tk_node *node = &blueprint->nodes.items[i];
        if (i == root->prefab->root || node->is_removed || !root->members[node->parent - 1]) continue;
        takt_data *change = tk_put(writing, overrides, node->id, root->members[i] ? TAKT_DATA_TABLE : TAKT_DATA_NULL);
        if (!change) return takt_error_code();
        if (!root->members[i]) continue;
        writing->item = &writing->items.items[root->members[i] - 1];
        TK_TRY(put_name(writing, change));
        TK_TRY(put_contents(writing, change));
        drop_if_empty(overrides);
    }
    drop_if_empty(entry);
    return TAKT_OK;
}

static takt_result put_entry(tk_writing *writing, takt_data *entries, const tk_item *item) {
    takt_data *entry = tk_put(writing, entries, NULL, TAKT_DATA_TABLE);
    if (!entry) return takt_error_code();
    writing->item = item;
    TK_TRY(tk_put_text(writing, entry, "id", item->id));
    TK_TRY(put_name(writing, entry));
    if (item->parent >= 0) TK_TRY(tk_put_text(writing, entry, "parent", writing->items.items[item->parent].id));
    if (item->prefab) TK_TRY(tk_put_text(writing, entry, "prefab", item->node->prefab));
    TK_TRY(put_contents(writing, entry));
    return item->prefab ? put_overrides(writing, entry, item) : TAKT_OK;
}

static takt_result list_drawings(const tk_writing *writing, const tk_item *item, drawings *list) {
    const takt_ecs *ecs = writing->sim->ecs;
    int32_t first = list->count;
    int64_t node = item->node ? item->node - writing->items.items[item->instance].prefab->blueprint.nodes.items : 0;
    for (takt_component component = {1}; tk_ecs_has_table(ecs, component); component.id++) {
        const tk_table *table = tk_ecs_table(ecs, component);
        const uint64_t *serial = table->is_ordered ? tk_table_side(table, tk_entity_index(item->entity)) : NULL;
        if (!serial) continue;
        const tk_part *part = item->node ? tk_node_find_part(item->node, component) : NULL;
        int64_t order = tk_natural_order(item->first_node, (takt_component){0}) +
                        (part ? part->order : tk_natural_order(node, component));
        if (!tk_array_push(writing->document->heap, list, (drawing){*serial, order, item->id, table->type->name}))
            return tk_out_of_memory();
    }
    if (list->count == first + 1) list->items[first].component = NULL;
    return TAKT_OK;
}

static int compare_serials(const void *a, const void *b) {
    uint64_t left = ((const drawing *)a)->serial, right = ((const drawing *)b)->serial;
    return (left > right) - (left < right);
}

static takt_result put_draw_order(const tk_writing *writing) {
    drawings list = {0};
    for (int32_t i = 0; i < writing->items.count; i++) TK_TRY(list_drawings(writing, &writing->items.items[i], &list));
    if (!tk_sort(list.items, list.count, sizeof *list.items, compare_serials)) return tk_out_of_memory();
    bool is_natural = true;
    for (int32_t i = 1; i < list.count; i++)
        is_natural &= list.items[i - 1].natural_order < list.items[i].natural_order;
    if (is_natural) return TAKT_OK;
    takt_data *order = tk_put(writing, &writing->document->root, "draw_order", TAKT_DATA_ARRAY);
    for (int32_t i = 0; order && i < list.count; i++) {
        const drawing *next = &list.items[i];
        char text[TK_SCENE_MAX_ID * 40]; // an id for each level of nesting
        snprintf(text, sizeof text, "%s%s%s", next->id, next->component ? ":" : "",
                 next->component ? next->component : "");
        TK_TRY(tk_put_text(writing, order, NULL, text));
    }
    return order ? TAKT_OK : takt_error_code();
}

static takt_result encode(tk_writing *writing, tk_text *text) {
    TK_TRY(tk_gather_items(writing));
    TK_TRY(tk_name_items(writing));
    takt_data *root = &writing->document->root;
    root->kind = TAKT_DATA_TABLE;
    TK_TRY(tk_put_value(writing, root, TAKT_TYPE(int32_t), &(int32_t){TK_SCENE_VERSION}, NULL,
                        &(tk_place){.name = "takt_scene"}));
    takt_data *entries = tk_put(writing, root, "entities", TAKT_DATA_ARRAY);
    if (!entries) return takt_error_code();
    for (int32_t i = 0; i < writing->items.count; i++)
        if (!tk_item_is_member(&writing->items.items[i])) TK_TRY(put_entry(writing, entries, &writing->items.items[i]));
    TK_TRY(put_draw_order(writing));
    text->count = 0;
    TK_TRY(tk_json_print(text, root));
    if (!tk_text_append(text, "\n", 1)) return tk_out_of_memory();
    return writing->desc.pin_ids ? tk_pin_ids(writing) : TAKT_OK;
}

takt_bytes takt_scene_file_encode(takt_sim *sim, const takt_scene_write_desc *desc) {
    tk_text *text = &tk_scene_files_begin(sim)->text;
    tk_writing writing = {sim, tk_document_create("the scene", 0)};
    if (!writing.document) return (takt_bytes){0};
    tk_read_desc(&writing.desc, sizeof writing.desc, desc);
    takt_result result = encode(&writing, text);
    takt_data_destroy(&writing.document->root);
    return result == TAKT_OK ? (takt_bytes){text->items, (size_t)text->count} : (takt_bytes){0};
}
