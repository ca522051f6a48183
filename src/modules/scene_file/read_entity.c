// What an entry and an override have in common: a name, components, and which behaviors are enabled.
#include "modules/scene_file/module.h"

static tk_node *node_of(const tk_reading *reading) {
    return &reading->blueprint->nodes.items[reading->node];
}

static takt_result keep_component(tk_reading *reading, const takt_data *member, const tk_place *place) {
    const takt_ecs *ecs = reading->blueprint->sim->ecs;
    tk_suggestion near = {.wanted = member->key};
    for (int32_t i = 0; i < ecs->tables.count; i++) tk_suggest(&near, ecs->tables.items[i].type->name);
    return tk_reading_keep(reading, member, place, "component or behavior", near.hint);
}

static takt_result read_component(tk_reading *reading, const takt_data *member, takt_component component,
                                  const tk_place *place) {
    tk_node *node = node_of(reading);
    if (!strcmp(member->key, TAKT_TYPE(scene_origin)->name))
        return tk_reading_fail(reading, member, place, " is Takt's own; remove it");
    reading->part = tk_node_part(reading->blueprint, reading->node, component);
    if (!reading->part) return takt_error_code();
    if (member->kind != TAKT_DATA_NULL)
        return tk_read_value(reading, member, tk_ecs_table(reading->blueprint->sim->ecs, component)->type,
                             reading->part->value, place);
    tk_array_remove(&node->parts, (int32_t)(reading->part - node->parts.items), 1);
    return TAKT_OK;
}

static takt_result read_switch(tk_reading *reading, const takt_data *member, takt_component component,
                               const tk_place *place) {
    tk_part *part = tk_node_find_part(node_of(reading), component);
    if (member->kind != TAKT_DATA_BOOLEAN) return tk_reading_refuse(reading, member, place, "true or false");
    if (!part || !takt_is_behavior(reading->blueprint->sim, component))
        return tk_reading_fail(reading, member, place, " is not a behavior of this entity; remove it");
    part->is_disabled = !member->boolean;
    return TAKT_OK;
}

static takt_result read_each(tk_reading *reading, const takt_data *object,
                             takt_result (*read)(tk_reading *, const takt_data *, takt_component, const tk_place *)) {
    if (!object) return TAKT_OK;
    const tk_place place = {.name = object->key};
    if (object->kind != TAKT_DATA_TABLE) return tk_reading_refuse(reading, object, &place, "an object");
    for (int32_t i = 0; i < object->children.count; i++) {
        const takt_data *member = object->children.items[i];
        takt_component component = tk_component_named(reading->blueprint->sim, member->key);
        if (component.id || !strcmp(member->key, TAKT_TYPE(scene_origin)->name))
            TK_TRY(read(reading, member, component, &(tk_place){&place, member->key}));
        else
            TK_TRY(keep_component(reading, member, &place));
    }
    return TAKT_OK;
}

takt_result tk_read_entity(tk_reading *reading, const takt_data *entry) {
    const takt_data *name = takt_data_get(entry, "name");
    if (name) {
        takt_string text = {0};
        TK_TRY(tk_read_value(reading, name, TAKT_TYPE(takt_string), &text, &(tk_place){.name = "name"}));
        node_of(reading)->name = text.text;
    }
    TK_TRY(read_each(reading, takt_data_get(entry, "components"), read_component));
    return read_each(reading, takt_data_get(entry, "enabled"), read_switch);
}
