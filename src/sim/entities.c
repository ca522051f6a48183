// The public side of entities: lives, names, parents and owners.
#include "ecs/quick.h"
#include "ecs/value.h"
#include "sim/sim.h"

enum {
    MAX_SHORT_LIVES = 1 << 18 // of entities that on_destroy hooks both make and destroy in one tick
};

static TK_APART takt_entity create(takt_sim *sim) {
    if (tk_sim_writable(sim) != TAKT_OK) return (takt_entity){0};
    return tk_ecs_create_entity(sim->ecs, sim->owner_slot);
}

takt_entity takt_entity_create(takt_sim *sim) {
    takt_entity entity;
    return TK_LIKELY(!sim->is_drawing && tk_ecs_create_quickly(sim->ecs, sim->owner_slot, &entity)) ? entity
                                                                                                    : create(sim);
}

static TK_APART takt_result destroy(takt_sim *sim, takt_entity entity) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(tk_sim_check_exists(sim, entity));
    takt_ecs *ecs = sim->ecs;
    int32_t first = ecs->dying.count;
    TK_TRY(tk_ecs_destroy(ecs, tk_entity_index(entity)));
    if (sim->state->behaviors.count)
        for (int32_t i = first; i < ecs->dying.count; i++) tk_behaviors_show(sim, ecs->dying.items[i], false);
    return TAKT_OK;
}

takt_result takt_entity_destroy(takt_sim *sim, takt_entity entity) {
    if (TK_LIKELY(!sim->is_drawing && !sim->state->behaviors.count && tk_ecs_alive(sim->ecs, entity) &&
                  tk_ecs_destroy_quickly(sim->ecs, tk_entity_index(entity))))
        return TAKT_OK;
    return destroy(sim, entity);
}

void tk_finish_destruction(takt_sim *sim) {
    const takt_ecs *ecs = sim->ecs;
    int32_t limit = takt_entity_count(sim) + ecs->dying.count + MAX_SHORT_LIVES;
    for (int32_t i = 0; sim->state->behaviors.count && i < ecs->dying.count; i++) {
        if (i == limit) takt_fail(sim, "a tick cannot end, since on_destroy hooks keep making and destroying entities");
        tk_behaviors_end(sim, ecs->dying.items[i]);
    }
    tk_tasks_sweep(sim);
    tk_ecs_bury(sim->ecs);
}

bool takt_entity_alive(takt_sim *sim, takt_entity entity) {
    return tk_ecs_alive(sim->ecs, entity);
}

int32_t takt_entity_count(takt_sim *sim) {
    const takt_ecs *ecs = sim->ecs;
    return ecs->generations.count - ecs->free_slots.count - ecs->retired_count - ecs->dying.count;
}

int32_t takt_entity_list(takt_sim *sim, takt_entity *entities, int32_t capacity) {
    const takt_ecs *ecs = sim->ecs;
    int32_t written = 0;
    for (uint32_t index = 0; index < (uint32_t)ecs->generations.count && written < capacity; index++)
        if (!tk_ecs_is_dying(ecs, index)) entities[written++] = tk_ecs_entity_at(ecs, index);
    return takt_entity_count(sim);
}

takt_result takt_entity_set_name(takt_sim *sim, takt_entity entity, const char *name) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(tk_sim_check_alive(sim, entity));
    tk_table *names = &sim->ecs->names;
    takt_string given = takt_string_borrow(name), *held = tk_table_data(names, tk_entity_index(entity));
    if (!given.length) return tk_ecs_remove(sim->ecs, names, tk_entity_index(entity));
    if (held) return tk_string_assign(sim->heap, held, name, (size_t)given.length);
    return tk_ecs_add(sim->ecs, names, tk_entity_index(entity), &given);
}

const char *takt_entity_name(takt_sim *sim, takt_entity entity) {
    if (tk_sim_check_exists(sim, entity) != TAKT_OK) return NULL;
    const takt_string *name = tk_table_data(&sim->ecs->names, tk_entity_index(entity));
    return name ? name->text : NULL;
}

takt_entity takt_entity_find(takt_sim *sim, const char *name) {
    const tk_table *names = &sim->ecs->names;
    takt_string wanted = takt_string_borrow(name);
    for (int32_t row = 0; row < names->count; row++) {
        const takt_string *held = tk_table_data_at(names, row);
        if (held->length == wanted.length && !strcmp(held->text, name) &&
            !tk_ecs_is_dying(sim->ecs, names->indices[row]))
            return tk_ecs_entity_at(sim->ecs, names->indices[row]);
    }
    return (takt_entity){0};
}

takt_result takt_entity_set_parent(takt_sim *sim, takt_entity entity, takt_entity parent) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(tk_sim_check_alive(sim, entity));
    if (parent.id && tk_sim_check_alive(sim, parent) != TAKT_OK)
        return takt_error_set(takt_error_code(), "the parent: %s", takt_error_message());
    return tk_ecs_set_parent(sim->ecs, tk_entity_index(entity), parent.id ? tk_entity_index(parent) + 1 : 0);
}

static const tk_family *family_of(takt_sim *sim, takt_entity entity) {
    return tk_sim_check_exists(sim, entity) == TAKT_OK ? tk_ecs_family(sim->ecs, tk_entity_index(entity)) : NULL;
}

takt_entity takt_entity_parent(takt_sim *sim, takt_entity entity) {
    const tk_family *family = family_of(sim, entity);
    return family && family->parent ? tk_ecs_entity_at(sim->ecs, family->parent - 1) : (takt_entity){0};
}

int32_t takt_entity_children(takt_sim *sim, takt_entity entity, takt_entity *children, int32_t capacity) {
    const tk_family *family = family_of(sim, entity);
    int32_t count = 0;
    for (uint32_t link = family ? family->first_child : 0; link; link = tk_ecs_family(sim->ecs, link - 1)->next) {
        if (tk_ecs_is_dying(sim->ecs, link - 1)) continue;
        if (count < capacity) children[count] = tk_ecs_entity_at(sim->ecs, link - 1);
        count++;
    }
    return count;
}

takt_result takt_entity_set_owner(takt_sim *sim, takt_entity entity, takt_owner owner) {
    TK_TRY(tk_sim_writable(sim));
    TK_TRY(tk_sim_check_alive(sim, entity));
    uint16_t slot;
    TK_TRY(tk_owner_slot(sim, owner, &slot));
    takt_ecs *ecs = sim->ecs;
    uint32_t root = tk_entity_index(entity);
    for (uint32_t link = root + 1; link; link = tk_ecs_next_in_subtree(ecs, root, link - 1, true)) {
        if (tk_ecs_is_dying(ecs, link - 1) || ecs->marks.items[link - 1] == slot) continue;
        tk_behaviors_show(sim, link - 1, false);
        ecs->marks.items[link - 1] = slot;
        tk_behaviors_show(sim, link - 1, true);
    }
    return TAKT_OK;
}

takt_owner takt_entity_owner(takt_sim *sim, takt_entity entity) {
    if (tk_sim_check_exists(sim, entity) != TAKT_OK) return (takt_owner){0};
    return tk_owner_at(sim, tk_ecs_owner_slot(sim->ecs, tk_entity_index(entity)));
}
