// From a source to the nodes of a blueprint. All of a file's nodes exist before any is read, so that references may
// point anywhere.
#include <stdio.h>

#include "modules/scene_file/module.h"

static tk_node *node_at(const tk_reading *reading, int32_t index) {
    return &reading->blueprint->nodes.items[index];
}

tk_part *tk_node_find_part(const tk_node *node, takt_component component) {
    for (int32_t i = 0; i < node->parts.count; i++)
        if (node->parts.items[i].component.id == component.id) return &node->parts.items[i];
    return NULL;
}

tk_part *tk_node_part(tk_blueprint *blueprint, int32_t index, takt_component component) {
    tk_node *node = &blueprint->nodes.items[index];
    tk_part *found = tk_node_find_part(node, component);
    if (found) return found;
    const tk_table *table = tk_ecs_table(blueprint->sim->ecs, component);
    tk_part part = {component, .order = tk_natural_order(index, component),
                    .value = tk_alloc(blueprint->heap, table->size + 1)};
    if (!part.value || !tk_array_push(blueprint->heap, &node->parts, part)) {
        tk_out_of_memory();
        return NULL;
    }
    memcpy(part.value, table->defaults, table->size);
    return &node->parts.items[node->parts.count - 1];
}

int32_t tk_reading_find(const tk_reading *reading, const takt_data *at, const char *id, const tk_place *place) {
    const tk_blueprint *blueprint = reading->blueprint;
    if (!id) {
        tk_reading_refuse(reading, at, place, "the id of an entity");
        return -1;
    }
    int32_t index = (int32_t)tk_map_get(&blueprint->node_by_id, tk_scoped_key((uint64_t)reading->scope, id)) - 1;
    if (index >= 0) return index;
    tk_suggestion near = {.wanted = id};
    for (int32_t i = reading->first_node; i < blueprint->nodes.count; i++) tk_suggest(&near, node_at(reading, i)->id);
    tk_reading_fail(reading, at, place, ": no entity has the id \"%s\"%s", id,
                    near.score ? near.hint : "; add it, or remove the reference");
    return -1;
}

static takt_result add_node(tk_blueprint *blueprint, const char *id) {
    tk_node node = {id, .order = blueprint->nodes.count};
    return tk_array_push(blueprint->heap, &blueprint->nodes, node) ? TAKT_OK : tk_out_of_memory();
}

static const char *join_ids(takt_heap *heap, const char *outer, const char *inner) {
    size_t first = strlen(outer), second = strlen(inner);
    char *id = tk_alloc(heap, first + second + 2);
    if (!id) return NULL;
    memcpy(id, outer, first + 1);
    id[first] = '/';
    memcpy(id + first + 1, inner, second + 1);
    return id;
}

static takt_result add_instance(tk_blueprint *blueprint, const char *id, const char *path) {
    const tk_source *source = tk_source_open(blueprint->sim, path);
    int32_t first = blueprint->nodes.count, root = first;
    TK_TRY(source ? tk_blueprint_expand(blueprint, source, &root) : takt_error_code());
    for (int32_t i = first; i < blueprint->nodes.count; i++) {
        tk_node *node = &blueprint->nodes.items[i];
        node->id = i == root ? id : join_ids(blueprint->heap, id, node->id);
        if (!node->id) return tk_out_of_memory();
    }
    return TAKT_OK;
}

static takt_result add_entry(tk_reading *reading, const takt_data *entry) {
    tk_blueprint *blueprint = reading->blueprint;
    const takt_data *id = takt_data_get(entry, "id"), *prefab = takt_data_get(entry, "prefab");
    if (tk_map_get(&blueprint->node_by_id, tk_scoped_key((uint64_t)reading->scope, id->text)))
        return tk_source_fail(reading->source, id, "two entities have the id \"%s\"; rename one", id->text);
    int32_t first = blueprint->nodes.count;
    TK_TRY(prefab ? add_instance(blueprint, id->text, prefab->text) : add_node(blueprint, id->text));
    for (int32_t i = first; i < blueprint->nodes.count; i++) {
        uint64_t key = tk_scoped_key((uint64_t)reading->scope, node_at(reading, i)->id);
        if (!tk_map_put(blueprint->heap, &blueprint->node_by_id, key, (uint64_t)i + 1)) return tk_out_of_memory();
    }
    return TAKT_OK;
}

static takt_result read_overrides(tk_reading *reading, const takt_data *overrides) {
    static const char *const keys[] = {"name", "components", "enabled", "children", NULL};
    const tk_place place = {.name = "overrides"};
    if (overrides->kind != TAKT_DATA_TABLE) return tk_reading_refuse(reading, overrides, &place, "an object");
    for (int32_t i = 0; i < overrides->children.count; i++) {
        const takt_data *change = overrides->children.items[i];
        const char *id = join_ids(reading->blueprint->heap, node_at(reading, reading->node)->id, change->key);
        if (!id) return tk_out_of_memory();
        tk_reading inner = *reading;
        inner.node = tk_reading_find(reading, change, id, &place);
        if (inner.node < 0) return takt_error_code();
        node_at(reading, inner.node)->is_removed |= change->kind == TAKT_DATA_NULL;
        if (change->kind == TAKT_DATA_NULL) continue;
        TK_TRY(tk_source_check_keys(reading->source, change, "an override", keys));
        TK_TRY(tk_read_entity(&inner, change));
    }
    return TAKT_OK;
}

static takt_result read_entry(tk_reading *reading, const takt_data *entry, int32_t group) {
    const takt_data *parent = takt_data_get(entry, "parent"), *overrides = takt_data_get(entry, "overrides");
    int32_t above = group;
    if (parent) above = tk_reading_find(reading, parent, tk_plain_text(parent), &(tk_place){.name = "parent"});
    if (parent && above < 0) return takt_error_code();
    node_at(reading, reading->node)->parent = above + 1;
    TK_TRY(tk_read_entity(reading, entry));
    return overrides ? read_overrides(reading, overrides) : TAKT_OK;
}

// Gives a node its depth, and removes it with its parent. False if its parents go on past the limit.
static bool settle(const tk_reading *reading, tk_node *node, int32_t climbed) {
    if (node->settled_in == reading->scope) return true;
    tk_node *parent = node->parent ? node_at(reading, node->parent - 1) : NULL;
    if (climbed == TK_SCENE_MAX_DEPTH || (parent && !settle(reading, parent, climbed + 1))) return false;
    node->depth = parent ? parent->depth + 1 : 0;
    node->is_removed |= parent && parent->is_removed;
    node->settled_in = reading->scope;
    return node->depth < TK_SCENE_MAX_DEPTH;
}

static void select_entry(tk_reading *reading, const takt_data *entry) {
    reading->node = tk_reading_find(reading, entry, takt_data_get(entry, "id")->text, NULL);
}

static takt_result settle_tree(tk_reading *reading, const takt_data *entries) {
    for (int32_t i = 0; i < entries->children.count; i++) {
        const takt_data *entry = entries->children.items[i], *parent = takt_data_get(entry, "parent");
        select_entry(reading, entry);
        tk_node *node = node_at(reading, reading->node);
        if (!settle(reading, node, 0))
            return tk_reading_fail(reading, parent ? parent : entry, &(tk_place){.name = "parent"},
                                   ": its parents form a circle, or go more than %d deep; change one",
                                   TK_SCENE_MAX_DEPTH);
        if (node->is_removed)
            return tk_reading_fail(reading, parent, &(tk_place){.name = "parent"},
                                   " was removed by an override; choose another");
    }
    for (int32_t i = reading->first_node; i < reading->blueprint->nodes.count; i++)
        if (!settle(reading, node_at(reading, i), 0))
            return tk_source_fail(reading->source, entries, "parents go more than %d deep; detach some",
                                  TK_SCENE_MAX_DEPTH);
    return TAKT_OK;
}

// What an item of "draw_order" names: "id", or "id:component" where an entity draws several things.
static takt_result find_drawing(tk_reading *reading, const takt_data *item, const tk_place *place, int64_t **order) {
    const char *text = tk_plain_text(item), *colon = text ? strchr(text, ':') : NULL;
    char *id = text ? tk_copy_text(reading->blueprint->heap, text) : NULL;
    if (id && colon) id[colon - text] = 0;
    int32_t index = tk_reading_find(reading, item, id, place);
    if (index < 0) return takt_error_code();
    const tk_node *node = node_at(reading, index);
    for (int32_t i = 0; i < node->parts.count && !*order; i++) {
        const tk_table *table = tk_ecs_table(reading->blueprint->sim->ecs, node->parts.items[i].component);
        if (table->is_ordered && (!colon || !strcmp(colon + 1, table->type->name)))
            *order = &node->parts.items[i].order;
    }
    return TAKT_OK; // its prefab may have stopped drawing it
}

static takt_result find_child(tk_reading *reading, const takt_data *item, const tk_place *place, int64_t **order) {
    int32_t index = tk_reading_find(reading, item, tk_plain_text(item), place);
    if (index < 0) return takt_error_code();
    *order = &node_at(reading, index)->order;
    if (node_at(reading, index)->parent == reading->node + 1) return TAKT_OK;
    return tk_reading_fail(reading, item, place, ": \"%s\" is not its child; set that entity's \"parent\"", item->text);
}

static int compare_orders(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

// The things in a list trade places among themselves, so that they come in its order.
static takt_result reorder(tk_reading *reading, const takt_data *list,
                           takt_result (*find)(tk_reading *, const takt_data *, const tk_place *, int64_t **)) {
    if (!list) return TAKT_OK;
    const tk_place place = {.name = list->key};
    if (list->kind != TAKT_DATA_ARRAY) return tk_reading_refuse(reading, list, &place, "a list of ids");
    size_t room = (size_t)list->children.count + 1;
    int64_t **holders = tk_alloc_zeroed(reading->blueprint->heap, room * sizeof *holders);
    int64_t *orders = tk_alloc(reading->blueprint->heap, room * sizeof *orders);
    if (!holders || !orders) return tk_out_of_memory();
    int32_t count = 0;
    for (int32_t i = 0; i < list->children.count; i++) {
        TK_TRY(find(reading, list->children.items[i], &(tk_place){&place, NULL, i}, &holders[count]));
        if (!holders[count]) continue;
        if (*holders[count] < 0)
            return tk_reading_fail(reading, list->children.items[i], &place, " has an id twice; remove one");
        orders[count] = *holders[count];
        *holders[count++] = -1;
    }
    if (!tk_sort(orders, count, sizeof *orders, compare_orders)) return tk_out_of_memory();
    for (int32_t i = 0; i < count; i++) *holders[i] = orders[i];
    return TAKT_OK;
}

static takt_result read_orders(tk_reading *reading, const takt_data *entries) {
    for (int32_t i = 0; i < entries->children.count; i++) {
        const takt_data *entry = entries->children.items[i], *overrides = takt_data_get(entry, "overrides");
        const char *outer = takt_data_get(entry, "id")->text;
        select_entry(reading, entry);
        TK_TRY(reorder(reading, takt_data_get(entry, "children"), find_child));
        for (int32_t j = 0; j < takt_data_count(overrides); j++) {
            const takt_data *change = overrides->children.items[j], *children = takt_data_get(change, "children");
            if (!children) continue;
            reading->node =
                tk_reading_find(reading, change, join_ids(reading->blueprint->heap, outer, change->key), NULL);
            TK_TRY(reading->node < 0 ? takt_error_code() : reorder(reading, children, find_child));
        }
    }
    reading->node = -1;
    return reorder(reading, takt_data_get(reading->source->root, "draw_order"), find_drawing);
}

static int32_t count_roots(const takt_data *entries) {
    int32_t count = 0;
    for (int32_t i = 0; i < entries->children.count; i++) count += !takt_data_get(entries->children.items[i], "parent");
    return count;
}

// Makes the file's nodes one instance. A root that was put above several moves them in 2D, or in 3D if one of them is.
static takt_result close_instance(const tk_reading *reading, int32_t group, int32_t *root) {
    tk_blueprint *blueprint = reading->blueprint;
    for (*root = reading->first_node; node_at(reading, *root)->parent;) ++*root;
    takt_component transform = TK_TRANSFORM2D;
    for (int32_t i = reading->first_node; i < blueprint->nodes.count; i++) {
        tk_node *node = node_at(reading, i);
        node->prefab = i == *root ? reading->source->path : NULL;
        node->instance = i == *root ? 0 : *root + 1;
        for (int32_t j = 0; j < node->unknown.count; j++) node->unknown.items[j].inherited = true;
        if (node->parent == group + 1 && tk_node_find_part(node, TK_TRANSFORM3D)) transform = TK_TRANSFORM3D;
    }
    return group < 0 || tk_node_part(blueprint, group, transform) ? TAKT_OK : takt_error_code();
}

takt_result tk_blueprint_expand(tk_blueprint *blueprint, const tk_source *source, int32_t *root) {
    tk_reading reading = {blueprint, source, ++blueprint->scope_count, blueprint->nodes.count, .node = -1};
    const takt_data *entries = takt_data_get(source->root, "entities");
    int32_t group = root && count_roots(entries) != 1 ? reading.first_node : -1;
    if (group >= 0) TK_TRY(add_node(blueprint, ""));
    for (int32_t i = 0; i < entries->children.count; i++) TK_TRY(add_entry(&reading, entries->children.items[i]));
    for (int32_t i = 0; i < entries->children.count; i++) {
        select_entry(&reading, entries->children.items[i]);
        TK_TRY(read_entry(&reading, entries->children.items[i], group));
    }
    TK_TRY(settle_tree(&reading, entries));
    TK_TRY(read_orders(&reading, entries));
    return root ? close_instance(&reading, group, root) : TAKT_OK;
}
