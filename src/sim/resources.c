// Reflected values outside tables: resources, payloads, and the strings and lists inside any value.
#include "base/suggest.h"
#include "ecs/value.h"
#include "sim/sim.h"

takt_result tk_box(takt_sim *sim, tk_boxed *boxed, const takt_type *type, const void *value) {
    *boxed = (tk_boxed){0};
    if (!type)
        return value ? takt_error_set(TAKT_ERROR_ARGUMENT, "data needs its type; pass TAKT_TYPE(name)") : TAKT_OK;
    type = tk_type_register(sim->ecs, type);
    if (!type) return takt_error_code();
    if (value) TK_TRY(tk_value_check(type, value, true));
    void *copy = tk_value_new(sim->heap, type, value);
    if (!copy) return TAKT_ERROR_LIMIT;
    *boxed = (tk_boxed){type, copy};
    return TAKT_OK;
}

void tk_unbox(takt_sim *sim, tk_boxed *boxed) {
    tk_value_delete(sim->heap, boxed->type, boxed->value);
    *boxed = (tk_boxed){0};
}

static tk_boxed resource_named(const tk_state *state, const char *name) {
    for (int32_t i = 0; i < state->resources.count; i++)
        if (!strcmp(state->resources.items[i].type->name, name)) return state->resources.items[i];
    return (tk_boxed){0};
}

static tk_boxed find_resource(const tk_state *state, const char *name) {
    if (!name) name = "";
    tk_boxed resource = resource_named(state, name);
    if (resource.type) return resource;
    tk_suggestion near = {.wanted = name};
    for (int32_t i = 0; i < state->resources.count; i++) tk_suggest(&near, state->resources.items[i].type->name);
    takt_error_set(TAKT_ERROR_NOT_FOUND, "there is no resource \"%s\"%s", name,
                   near.score ? near.hint : "; register it first");
    return resource;
}

static takt_result register_resource(takt_sim *sim, const takt_type *type, tk_boxed *resource) {
    TK_TRY(tk_sim_writable(sim));
    if (!type || type->kind != TAKT_KIND_RECORD || !type->name || !*type->name)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a resource's type must be a record with a name");
    type = tk_type_register(sim->ecs, type);
    if (!type) return takt_error_code();
    *resource = resource_named(sim->state, type->name);
    if (resource->type && sim->reload) {
        TK_TRY(takt_sim_migrate(sim, resource->type, type, NULL));
        *resource = resource_named(sim->state, type->name);
    }
    if (resource->type == type) return TAKT_OK;
    if (resource->type)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the resource \"%s\" exists, with other fields", type->name);
    TK_TRY(tk_box(sim, resource, type, NULL));
    return tk_array_push(sim->heap, &sim->state->resources, *resource) ? TAKT_OK : tk_out_of_memory();
}

void *takt_resource_register(takt_sim *sim, const takt_type *type) {
    tk_boxed resource = {0};
    return register_resource(sim, type, &resource) == TAKT_OK ? resource.value : NULL;
}

const void *takt_resource_get(takt_sim *sim, const char *name) {
    return find_resource(sim->state, name).value;
}

void *takt_resource_edit(takt_sim *sim, const char *name) {
    return tk_sim_writable(sim) == TAKT_OK ? find_resource(sim->state, name).value : NULL;
}

const takt_type *takt_resource_type(takt_sim *sim, const char *name) {
    return find_resource(sim->state, name).type;
}

takt_result takt_string_set(takt_sim *sim, takt_string *string, const char *text) {
    TK_TRY(tk_sim_writable(sim));
    if (!string) return takt_error_set(TAKT_ERROR_ARGUMENT, "the string is NULL");
    return tk_string_assign(sim->heap, string, text, text ? strlen(text) : 0);
}

// Swaps the item type for the registry's.
static takt_result prepare_list(takt_sim *sim, const takt_list *list, const takt_type **item_type) {
    TK_TRY(tk_sim_writable(sim));
    if (!list) return takt_error_set(TAKT_ERROR_ARGUMENT, "the list is NULL");
    *item_type = tk_type_register(sim->ecs, *item_type);
    return *item_type ? TAKT_OK : takt_error_code();
}

takt_result takt_list_resize(takt_sim *sim, takt_list *list, const takt_type *item_type, int32_t count) {
    TK_TRY(prepare_list(sim, list, &item_type));
    return tk_list_resize(sim->heap, list, item_type, count);
}

takt_result takt_list_push(takt_sim *sim, takt_list *list, const takt_type *item_type, const void *item) {
    TK_TRY(prepare_list(sim, list, &item_type));
    if (item) TK_TRY(tk_value_check(item_type, item, true));
    void *copy = tk_value_new(sim->heap, item_type, item); // first, since the item may lie in this list
    if (!copy) return TAKT_ERROR_LIMIT;
    takt_result result = tk_list_resize(sim->heap, list, item_type, list->count + 1);
    if (result == TAKT_OK) {
        char *last = (char *)list->items + (size_t)(list->count - 1) * item_type->size;
        tk_value_release(sim->heap, item_type, last);
        memcpy(last, copy, item_type->size);
        memset(copy, 0, item_type->size);
    }
    tk_value_delete(sim->heap, item_type, copy);
    return result;
}

takt_result takt_list_remove(takt_sim *sim, takt_list *list, const takt_type *item_type, int32_t index) {
    TK_TRY(prepare_list(sim, list, &item_type));
    if (index < 0 || index >= list->count)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a list of %d items has no index %d", list->count, index);
    TK_TRY(tk_list_resize(sim->heap, list, item_type, list->count)); // copies borrowed items
    tk_value_release(sim->heap, item_type, (char *)list->items + (size_t)index * item_type->size);
    tk_array_close_gap(list->items, &list->count, index, 1, item_type->size);
    return TAKT_OK;
}
