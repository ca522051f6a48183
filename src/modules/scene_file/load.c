// From a blueprint to entities, and the public calls that read.
#include <math.h>
#include <takt/transform.h>

#include "modules/scene_file/module.h"

enum {
    SCRATCH_MB = 1024
};

typedef struct build {
    tk_blueprint blueprint;
    takt_entity parent;
    uint16_t owner_slot;
    bool is_spawn;
    takt_entity *entities; // by node; null for one that is removed
    TK_ARRAY(takt_entity) roots;
} build;

// Something to do in a given order: attaching a node, or adding one of its parts.
typedef struct step {
    int64_t order;
    int32_t node;
    const tk_part *part;
} step;

typedef TK_ARRAY(step) steps;

static takt_result begin(takt_sim *sim, takt_entity parent, takt_owner owner, build *made) {
    tk_scene_files *files = tk_scene_files_begin(sim);
    *made = (build){.parent = parent};
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(tk_owner_slot(sim, owner, &made->owner_slot));
    if (parent.id && tk_sim_check_alive(sim, parent) != TAKT_OK)
        return takt_error_set(takt_error_code(), "the parent: %s", takt_error_message());
    if (!files->scratch) files->scratch = tk_heap_create((size_t)SCRATCH_MB << 20);
    if (!files->scratch || (!files->empty.bytes && !tk_heap_save(files->scratch, &files->empty)))
        return tk_out_of_memory();
    tk_heap_restore(&files->empty);
    made->blueprint = (tk_blueprint){sim, files->scratch};
    return TAKT_OK;
}

static void resolve(const build *made, const takt_type *type, void *value) {
    takt_entity *entity = value;
    const takt_list *list = value;
    if (type->kind == TAKT_KIND_ENTITY && entity->id - 1 < (uint64_t)made->blueprint.nodes.count)
        *entity = made->entities[entity->id - 1];
    for (int32_t i = 0; type->kind == TAKT_KIND_LIST && i < list->count; i++)
        resolve(made, type->element, (char *)list->items + (size_t)i * type->element->size);
    for (int32_t i = 0; type->kind == TAKT_KIND_RECORD && i < type->count; i++)
        resolve(made, type->fields[i].type, (char *)value + type->fields[i].offset);
}

static takt_result add_part(const build *made, step next) {
    takt_sim *sim = made->blueprint.sim;
    const tk_part *part = next.part;
    takt_entity entity = made->entities[next.node];
    if (part->has_references) resolve(made, tk_ecs_table(sim->ecs, part->component)->type, part->value);
    TK_TRY(takt_add(sim, entity, part->component, part->value));
    return part->is_disabled ? takt_behavior_set_enabled(sim, entity, part->component, false) : TAKT_OK;
}

static takt_result place_node(build *made, int32_t index, takt_component origin_component) {
    takt_sim *sim = made->blueprint.sim;
    const tk_node *nodes = made->blueprint.nodes.items, *node = &nodes[index];
    takt_entity entity = made->entities[index];
    takt_entity parent = node->parent ? made->entities[node->parent - 1] : made->parent;
    scene_origin origin = {.id = takt_string_borrow(node->id),
                           .prefab = takt_string_borrow(node->prefab),
                           .unknown = {node->unknown.items, node->unknown.count}};
    if (node->instance) origin.instance = made->entities[node->instance - 1];
    if (node->instance && !made->is_spawn) origin.id = takt_string_borrow(strchr(node->id, '/') + 1);
    if (!node->parent) {
        if (made->is_spawn) origin.id = (takt_string){0};
        origin.rank = (int64_t)++sim->ecs->order_serial;
        if (!tk_array_push(made->blueprint.heap, &made->roots, entity)) return tk_out_of_memory();
    }
    if (node->name) TK_TRY(takt_entity_set_name(sim, entity, node->name));
    if (parent.id) TK_TRY(takt_entity_set_parent(sim, entity, parent));
    return takt_add(sim, entity, origin_component, &origin);
}

static int compare_steps(const void *a, const void *b) {
    int64_t left = ((const step *)a)->order, right = ((const step *)b)->order;
    return (left > right) - (left < right);
}

// Most files are in order already, and sorting allocates.
static bool sort_steps(steps *list) {
    for (int32_t i = 1; i < list->count; i++)
        if (list->items[i].order < list->items[i - 1].order)
            return tk_sort(list->items, list->count, sizeof(step), compare_steps);
    return true;
}

static takt_result make_entities(build *made, takt_component origin) {
    const tk_blueprint *blueprint = &made->blueprint;
    takt_ecs *ecs = blueprint->sim->ecs;
    steps nodes = {0}, drawn = {0};
    for (int32_t i = 0; i < blueprint->nodes.count; i++) {
        if (blueprint->nodes.items[i].is_removed) continue;
        made->entities[i] = tk_ecs_create_entity(ecs, made->owner_slot);
        if (!made->entities[i].id) return takt_error_code();
        if (!tk_array_push(blueprint->heap, &nodes, (step){blueprint->nodes.items[i].order, i}))
            return tk_out_of_memory();
    }
    if (!sort_steps(&nodes)) return tk_out_of_memory();
    for (int32_t i = 0; i < nodes.count; i++) {
        const tk_node *node = &blueprint->nodes.items[nodes.items[i].node];
        TK_TRY(place_node(made, nodes.items[i].node, origin));
        for (int32_t j = 0; j < node->parts.count; j++) {
            step next = {node->parts.items[j].order, nodes.items[i].node, &node->parts.items[j]};
            if (!tk_ecs_table(ecs, next.part->component)->is_ordered)
                TK_TRY(add_part(made, next));
            else if (!tk_array_push(blueprint->heap, &drawn, next))
                return tk_out_of_memory();
        }
    }
    if (!sort_steps(&drawn)) return tk_out_of_memory();
    for (int32_t i = 0; i < drawn.count; i++) TK_TRY(add_part(made, drawn.items[i]));
    return TAKT_OK;
}

// The blueprint is checked, so that only a lack of memory can stop this.
static takt_result finish(build *made) {
    const tk_blueprint *blueprint = &made->blueprint;
    takt_component origin = tk_origin_register(blueprint->sim);
    if (!origin.id) return takt_error_code();
    made->entities = tk_alloc_zeroed(blueprint->heap, ((size_t)blueprint->nodes.count + 1) * sizeof *made->entities);
    if (!made->entities) return tk_out_of_memory();
    takt_result result = make_entities(made, origin);
    for (int32_t i = 0; result != TAKT_OK && i < blueprint->nodes.count; i++)
        if (made->entities[i].id) takt_entity_destroy(blueprint->sim, made->entities[i]);
    return result;
}

static takt_result load(takt_sim *sim, tk_source *source, const takt_scene_read_desc *given, takt_scene_roots *roots) {
    takt_scene_read_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    build made;
    TK_TRY(begin(sim, desc.parent, desc.owner, &made));
    TK_TRY(tk_source_measure(sim, source));
    TK_TRY(tk_blueprint_expand(&made.blueprint, source, NULL));
    TK_TRY(finish(&made));
    if (roots) *roots = (takt_scene_roots){made.roots.items, made.roots.count};
    return TAKT_OK;
}

takt_result takt_scene_file_load(takt_sim *sim, const char *path, const takt_scene_read_desc *desc,
                                 takt_scene_roots *roots) {
    if (roots) *roots = (takt_scene_roots){0};
    tk_source *source = tk_source_open(sim, path);
    return source ? load(sim, source, desc, roots) : takt_error_code();
}

takt_result takt_scene_file_recheck(takt_sim *sim, const char *path) {
    if (!path || !tk_map_get(&tk_scene_files_of(sim)->source_by_path, tk_hash_text(path))) return TAKT_OK;
    build made;
    TK_TRY(begin(sim, (takt_entity){0}, (takt_owner){0}, &made));
    tk_source *source = tk_source_open(sim, path);
    if (!source) return takt_error_code();
    TK_TRY(tk_source_measure(sim, source));
    return tk_blueprint_expand(&made.blueprint, source, NULL);
}

takt_result takt_scene_file_decode(takt_sim *sim, takt_bytes text, const takt_scene_read_desc *desc,
                                   takt_scene_roots *roots) {
    if (roots) *roots = (takt_scene_roots){0};
    tk_source source = {"scene text", text};
    takt_result result = tk_source_parse(&source);
    if (result == TAKT_OK) result = load(sim, &source, desc, roots);
    takt_data_destroy(source.root);
    return result;
}

static takt_result find_target(const tk_blueprint *blueprint, const char *id, int32_t *index) {
    if (!id) return TAKT_OK;
    *index = (int32_t)tk_map_get(&blueprint->node_by_id, tk_scoped_key(1, id)) - 1;
    if (*index >= 0) return TAKT_OK;
    tk_suggestion near = {.wanted = id};
    for (int32_t i = 0; i < blueprint->nodes.count; i++) tk_suggest(&near, blueprint->nodes.items[i].id);
    return takt_error_set(TAKT_ERROR_NOT_FOUND, "no entity has the id \"%s\"%s", id, near.hint);
}

static takt_result apply_override(tk_blueprint *blueprint, int32_t index, takt_override change) {
    TK_TRY(find_target(blueprint, change.id, &index));
    takt_component component = takt_component_find(blueprint->sim, change.component);
    tk_part *part = component.id ? tk_node_part(blueprint, index, component) : NULL;
    if (!part) return takt_error_code();
    const takt_type *type = tk_ecs_table(blueprint->sim->ecs, component)->type;
    if (!strcmp(type->name, TAKT_TYPE(scene_origin)->name))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is Takt's own; remove it", type->name);
    const takt_field *field = change.field ? NULL : &(takt_field){.type = type};
    for (int32_t i = 0; !field && i < type->count; i++)
        if (!strcmp(type->fields[i].name, change.field)) field = &type->fields[i];
    if (!field) return takt_error_set(TAKT_ERROR_NOT_FOUND, "\"%s\" has no field \"%s\"", type->name, change.field);
    if (change.value) memcpy((char *)part->value + field->offset, change.value, field->type->size);
    return tk_value_check(type, part->value, true);
}

static takt_result move_root(tk_blueprint *blueprint, int32_t root, takt_vec3 to) {
    if (!isfinite(to.x) || !isfinite(to.y) || !isfinite(to.z))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a position cannot take NaN or infinity");
    const tk_node *node = &blueprint->nodes.items[root];
    bool is_3d = !tk_node_find_part(node, TK_TRANSFORM2D) && (to.z != 0 || tk_node_find_part(node, TK_TRANSFORM3D));
    const tk_part *part = tk_node_part(blueprint, root, is_3d ? TK_TRANSFORM3D : TK_TRANSFORM2D);
    if (!part) return takt_error_code();
    if (is_3d)
        ((takt_transform3d *)part->value)->position = to;
    else
        ((takt_transform2d *)part->value)->position = (takt_vec2){to.x, to.y};
    return TAKT_OK;
}

static takt_result spawn(takt_sim *sim, const char *path, const takt_spawn_desc *desc, takt_entity *entity) {
    build made;
    int32_t root = 0;
    TK_TRY(begin(sim, desc->parent, desc->owner, &made));
    made.is_spawn = true;
    tk_source *source = tk_source_open(sim, path);
    if (!source) return takt_error_code();
    TK_TRY(tk_source_measure(sim, source));
    TK_TRY(tk_blueprint_expand(&made.blueprint, source, &root));
    for (int32_t i = 0; desc->overrides && i < desc->override_count; i++)
        if (apply_override(&made.blueprint, root, desc->overrides[i]) != TAKT_OK)
            return takt_error_set(takt_error_code(), "an override of %s: %s", source->path, takt_error_message());
    if (desc->position) TK_TRY(move_root(&made.blueprint, root, *desc->position));
    if (desc->name) made.blueprint.nodes.items[root].name = desc->name;
    TK_TRY(finish(&made));
    *entity = made.entities[root];
    return TAKT_OK;
}

takt_entity takt_spawn(takt_sim *sim, const char *path, const takt_spawn_desc *given) {
    takt_spawn_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    takt_entity entity = {0};
    spawn(sim, path, &desc, &entity);
    return entity;
}
