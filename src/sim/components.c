// The public side of components.
#include "base/hash.h"
#include "ecs/quick.h"
#include "ecs/value.h"
#include "sim/sim.h"

static TK_COLD void refuse_component(takt_component component) {
    // A null component usually comes from a look-up that just failed, and whose message has the name.
    if (component.id || takt_error_code() != TAKT_ERROR_NOT_FOUND)
        takt_error_set(TAKT_ERROR_NOT_FOUND, "the component is not registered in this game");
}

static inline tk_table *table_of(const takt_sim *sim, takt_component component) {
    if (TK_LIKELY(tk_ecs_has_table(sim->ecs, component))) return tk_ecs_table(sim->ecs, component);
    refuse_component(component);
    return NULL;
}

takt_component takt_component_register(takt_sim *sim, const takt_type *type) {
    if (sim->reload && type && type->name) {
        takt_component known = {(uint32_t)tk_map_get(&sim->ecs->component_by_name, tk_hash_text(type->name))};
        if (known.id && takt_sim_migrate(sim, tk_ecs_table(sim->ecs, known)->type, type, NULL) != TAKT_OK)
            return (takt_component){0};
    }
    return tk_sim_writable(sim) == TAKT_OK ? tk_ecs_register(sim->ecs, type) : (takt_component){0};
}

static TK_COLD takt_component look_up(takt_sim *sim, const takt_type *type, struct tk_cached_type *cached) {
    takt_component component = tk_ecs_find_component(sim->ecs, type ? type->name : NULL);
    const takt_type *known = type && component.id ? tk_ecs_table(sim->ecs, component)->type : NULL;
    if (known && known->count == type->count && (!type->size || known->size == type->size) &&
        (!sim->was_reloaded || tk_type_same_layout(known, type))) {
        *cached = (struct tk_cached_type){type, component};
        return component;
    }
    if (known) takt_error_set(TAKT_ERROR_NOT_FOUND, "\"%s\" was registered with other fields", type->name);
    tk_sim_misuse(sim);
    return (takt_component){0};
}

takt_component takt_component_of(takt_sim *sim, const takt_type *type) {
    struct tk_cached_type *cached = &sim->type_cache[((uint32_t)(uintptr_t)type * 0x9e3779b1U) >> 24];
    return TK_LIKELY(cached->type == type && type) ? cached->component : look_up(sim, type, cached);
}

takt_component takt_component_find(takt_sim *sim, const char *name) {
    return tk_ecs_find_component(sim->ecs, name);
}

int32_t takt_component_count(takt_sim *sim) {
    return sim->ecs->tables.count;
}

const takt_type *takt_component_type(takt_sim *sim, takt_component component) {
    const tk_table *table = table_of(sim, component);
    return table ? table->type : NULL;
}

int32_t takt_component_population(takt_sim *sim, takt_component component) {
    const tk_table *table = table_of(sim, component);
    if (!table) return 0;
    int32_t count = table->count - table->vacated.count;
    for (int32_t i = 0; i < table->staged.count; i++) count += table->staged.items[i].value != NULL;
    return count;
}

const void *takt_component_defaults(takt_sim *sim, takt_component component) {
    const tk_table *table = table_of(sim, component);
    return table ? table->defaults : NULL;
}

static takt_result assign(takt_sim *sim, const tk_table *table, void *to, const void *from) {
    if (!from) return takt_error_set(TAKT_ERROR_ARGUMENT, "the value for \"%s\" is NULL", table->type->name);
    if (!table->is_plain) return tk_value_assign(sim->heap, table->type, to, from);
    memmove(to, from, table->size);
    return TAKT_OK;
}

takt_result takt_component_set_defaults(takt_sim *sim, takt_component component, const void *value) {
    TK_TRY(tk_sim_writable(sim));
    tk_table *table = table_of(sim, component);
    return table ? assign(sim, table, table->defaults, value) : TAKT_ERROR_NOT_FOUND;
}

takt_result takt_component_group(takt_sim *sim, const takt_component *components, int32_t count) {
    TK_TRY(tk_sim_writable(sim));
    return tk_ecs_group(sim->ecs, components, count);
}

static TK_APART takt_result add(takt_sim *sim, takt_entity entity, takt_component component, const void *value) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(tk_sim_check_alive(sim, entity));
    tk_table *table = table_of(sim, component);
    if (!table) return TAKT_ERROR_NOT_FOUND;
    uint32_t index = tk_entity_index(entity);
    if (TK_UNLIKELY(tk_table_entry(table, index)))
        return takt_error_set(TAKT_ERROR_STATE, "entity %u has \"%s\" already; change that one, or remove it first",
                              index, table->type->name);
    if (!value)
        value = table->defaults;
    else if (!table->is_plain)
        TK_TRY(tk_value_check(table->type, value, true));
    if (table->behavior) return tk_behavior_add(sim, (tk_instance){entity, component}, value);
    return tk_ecs_add(sim->ecs, table, index, value);
}

static inline bool can_change(const takt_sim *sim, takt_entity entity, takt_component component) {
    return !sim->is_drawing && tk_ecs_alive(sim->ecs, entity) && tk_ecs_has_table(sim->ecs, component);
}

takt_result takt_add(takt_sim *sim, takt_entity entity, takt_component component, const void *value) {
    if (TK_LIKELY(can_change(sim, entity, component) && value)) {
        tk_table *table = tk_ecs_table(sim->ecs, component);
        if (TK_LIKELY(tk_table_append_quickly(table, tk_entity_index(entity), value)))
            return table->group ? tk_ecs_join_group(sim->ecs, table, tk_entity_index(entity)) : TAKT_OK;
    }
    return add(sim, entity, component, value);
}

takt_result takt_set(takt_sim *sim, takt_entity entity, takt_component component, const void *value) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(tk_sim_check_exists(sim, entity));
    tk_table *table = table_of(sim, component);
    if (!table) return TAKT_ERROR_NOT_FOUND;
    void *held = tk_table_edit(sim->heap, table, tk_entity_index(entity));
    if (held) return assign(sim, table, held, value);
    return takt_error_set(TAKT_ERROR_NOT_FOUND, "entity %u has no \"%s\"; add it first", tk_entity_index(entity),
                          table->type->name);
}

static TK_COLD const void *refuse_look_up(takt_sim *sim, takt_entity entity, takt_component component) {
    if (tk_sim_check_exists(sim, entity) == TAKT_OK) refuse_component(component);
    return NULL;
}

const void *takt_get(takt_sim *sim, takt_entity entity, takt_component component) {
    const takt_ecs *ecs = sim->ecs;
    if (TK_UNLIKELY(!tk_ecs_exists(ecs, entity) || !tk_ecs_has_table(ecs, component)))
        return refuse_look_up(sim, entity, component);
    return tk_table_data(tk_ecs_table(ecs, component), tk_entity_index(entity));
}

void *takt_edit(takt_sim *sim, takt_entity entity, takt_component component) {
    if (tk_sim_writable(sim) != TAKT_OK || tk_sim_check_exists(sim, entity) != TAKT_OK) return NULL;
    tk_table *table = table_of(sim, component);
    return table ? tk_table_edit(sim->heap, table, tk_entity_index(entity)) : NULL;
}

bool takt_has(takt_sim *sim, takt_entity entity, takt_component component) {
    return takt_get(sim, entity, component);
}

static TK_APART takt_result take_away(takt_sim *sim, takt_entity entity, takt_component component) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(tk_sim_check_exists(sim, entity));
    tk_table *table = table_of(sim, component);
    if (!table) return TAKT_ERROR_NOT_FOUND;
    if (table->behavior) return tk_behavior_remove(sim, (tk_instance){entity, component});
    return tk_ecs_remove(sim->ecs, table, tk_entity_index(entity));
}

takt_result takt_remove(takt_sim *sim, takt_entity entity, takt_component component) {
    if (TK_LIKELY(can_change(sim, entity, component) &&
                  tk_table_remove_quickly(tk_ecs_table(sim->ecs, component), tk_entity_index(entity))))
        return TAKT_OK;
    return take_away(sim, entity, component);
}
