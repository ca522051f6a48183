// What the typed constructors and setters share.

#include <takt/entity.h>

#include "modules/draw/module.h"
#include "modules/transform/transform.h"

takt_entity tk_draw_spawn(takt_sim *sim, const takt_transform2d *pose, takt_component component, const void *value) {
    takt_entity entity = takt_entity_create(sim);
    if (!entity.id) return entity;
    if (takt_add(sim, entity, TK_TRANSFORM2D, pose) == TAKT_OK && takt_add(sim, entity, component, value) == TAKT_OK)
        return entity;
    takt_entity_destroy(sim, entity);
    return (takt_entity){0};
}

const void *tk_draw_get(takt_sim *sim, takt_entity entity, takt_component component) {
    const takt_ecs *ecs = takt_extension_ecs(sim);
    if (!tk_ecs_exists(ecs, entity)) {
        tk_ecs_refuse_entity(ecs, entity);
        return NULL;
    }
    const tk_table *table = tk_ecs_table(ecs, component);
    const void *value = tk_table_data(table, tk_entity_index(entity));
    if (!value) takt_error_set(TAKT_ERROR_ARGUMENT, "the entity has no %s", table->type->name);
    return value;
}

void *tk_draw_edit(takt_sim *sim, takt_entity entity, takt_component component) {
    return tk_draw_get(sim, entity, component) ? takt_edit(sim, entity, component) : NULL;
}
