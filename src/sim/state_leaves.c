#include "sim/state_leaves.h"

#include "base/hash.h"

static void describe_floats(tk_leaves *out, const float *values, size_t size, const char *letters) {
    for (size_t i = 0; i < size / sizeof *values; i++) tk_leaf_float(out, (char[]){'.', letters[i], 0}, values[i]);
}

static void describe_reference(tk_leaves *out, const char *name, takt_entity entity) {
    if (entity.id)
        tk_leaf(out, name, "entity %u, generation %u", tk_entity_index(entity), (uint32_t)(entity.id >> 32));
    else
        tk_leaf(out, name, "no entity");
}

static void describe_value(tk_leaves *out, const takt_type *type, const void *value);

static void describe_fields(tk_leaves *out, const char *separator, const takt_type *type, const void *value) {
    for (int32_t i = 0; type && i < type->count; i++) {
        size_t before = tk_leaves_step(out, "%s%s", separator, type->fields[i].name);
        describe_value(out, type->fields[i].type, (const char *)value + type->fields[i].offset);
        out->length = before;
    }
}

static void describe_list(tk_leaves *out, const takt_type *element, const takt_list *list) {
    tk_leaf(out, "", "%d items", list->count);
    for (int32_t i = 0; i < list->count; i++) {
        size_t before = tk_leaves_step(out, "[%d]", i);
        describe_value(out, element, (const char *)list->items + (size_t)i * element->size);
        out->length = before;
    }
}

// C code can write any number to an enum.
static void describe_choice(tk_leaves *out, const takt_type *type, int32_t choice) {
    if (choice >= 0 && choice < type->count)
        tk_leaf(out, "", "%s", type->choices[choice]);
    else
        tk_leaf_integer(out, "", choice);
}

static void describe_value(tk_leaves *out, const takt_type *type, const void *value) {
    const takt_string *string = value;
    switch (type->kind) {
    case TAKT_KIND_FLOAT: tk_leaf_float(out, "", *(const float *)value); break;
    case TAKT_KIND_DOUBLE: tk_leaf_double(out, "", *(const double *)value); break;
    case TAKT_KIND_INT32: tk_leaf_integer(out, "", *(const int32_t *)value); break;
    case TAKT_KIND_INT64: tk_leaf_integer(out, "", *(const int64_t *)value); break;
    case TAKT_KIND_BOOL: tk_leaf_flag(out, "", *(const bool *)value); break;
    case TAKT_KIND_STRING: tk_leaf(out, "", "%s", tk_quote(string->text, (size_t)string->length).text); break;
    case TAKT_KIND_ENUM: describe_choice(out, type, *(const int32_t *)value); break;
    case TAKT_KIND_VEC2:
    case TAKT_KIND_VEC3:
    case TAKT_KIND_QUAT: describe_floats(out, value, type->size, "xyzw"); break;
    case TAKT_KIND_COLOR: describe_floats(out, value, type->size, "rgba"); break;
    case TAKT_KIND_ASSET: tk_leaf_digest(out, "", *(const uint64_t *)value); break;
    case TAKT_KIND_ENTITY: describe_reference(out, "", *(const takt_entity *)value); break;
    case TAKT_KIND_LIST: describe_list(out, type->element, value); break;
    case TAKT_KIND_RECORD: describe_fields(out, ".", type, value); break;
    }
}

static void describe_boxed(tk_leaves *out, const char *name, tk_boxed boxed) {
    size_t before = tk_leaves_step(out, "%s", name);
    if (boxed.type) describe_value(out, boxed.type, boxed.value);
    out->length = before;
}

static void step_to_entity(tk_leaves *out, const takt_ecs *ecs, uint32_t index) {
    const takt_string *name = tk_table_data(&ecs->names, index);
    tk_leaves_step(out, "entity %u", index);
    if (name) tk_leaves_step(out, " %s", tk_quote(name->text, (size_t)name->length).text);
}

void tk_describe_component(takt_sim *sim, int32_t index, tk_leaves *out) {
    const tk_table *table = &sim->ecs->tables.items[index];
    const char *name = table->type->name;
    for (int32_t row = 0; row < table->count; row++) {
        tk_leaves_at(out, "%s of ", name);
        step_to_entity(out, sim->ecs, table->indices[row]);
        tk_leaf(out, "", "present");
        describe_fields(out, ": ", table->type, tk_table_data_at(table, row));
        if (table->is_ordered) tk_leaf_integer(out, ": creation order", *(const int64_t *)tk_table_side_at(table, row));
    }
    tk_leaves_at(out, "%s: ", name);
    tk_leaf_digest(out, "order of rows",
                   tk_hash_bytes(table->group, table->indices, (size_t)table->count * sizeof *table->indices));
    if (table->defaults) describe_fields(out, "default ", table->type, table->defaults);
}

void tk_describe_resource(takt_sim *sim, int32_t index, tk_leaves *out) {
    tk_boxed resource = sim->state->resources.items[index];
    tk_leaves_at(out, "resource %s", resource.type->name);
    describe_fields(out, ": ", resource.type, resource.value);
}

void tk_describe_random(takt_sim *sim, tk_leaves *out) {
    tk_leaves_at(out, "the random generator");
    tk_leaf_digest(out, "", tk_hash_bytes(0, sim->state->random, sizeof sim->state->random));
}

void tk_describe_entities(takt_sim *sim, tk_leaves *out) {
    const takt_ecs *ecs = sim->ecs;
    for (uint32_t index = 0; index < (uint32_t)ecs->generations.count; index++) {
        const tk_family *family = tk_ecs_family(ecs, index);
        uint32_t generation = ecs->generations.items[index];
        out->length = 0;
        step_to_entity(out, ecs, index);
        tk_leaf(out, "", "%s, generation %u", generation & 1 ? "alive" : "destroyed", generation);
        tk_leaf_integer(out, ": owner", tk_ecs_owner_slot(ecs, index));
        if (family && family->parent) tk_leaf(out, ": parent", "entity %u", family->parent - 1);
        if (family && family->next) tk_leaf(out, ": next sibling", "entity %u", family->next - 1);
    }
    tk_leaves_at(out, "entities: ");
    tk_leaf_digest(out, "order of free slots",
                   tk_hash_bytes(0, ecs->free_slots.items, (size_t)ecs->free_slots.count * sizeof(uint32_t)));
    tk_leaf_digest(out, "which behaviors are started and enabled", tk_behaviors_hash(sim, 0));
}

static void describe_task(const tk_state *state, const tk_task *task, tk_leaves *out) {
    static const char *const kinds[] = {[TK_TASK_ENDED] = "ended task",
                                        [TK_TASK_AFTER] = "timer",
                                        [TK_TASK_EVERY] = "repeating timer",
                                        [TK_TASK_COROUTINE] = "coroutine",
                                        [TK_TASK_SUBSCRIPTION] = "subscription"};
    tk_leaves_at(out, "%s %llu (%s): ", kinds[task->kind], (unsigned long long)task->id,
                 state->callbacks.items[task->callback].name);
    tk_leaf_double(out, task->counts_ticks ? "ticks left" : "seconds left", task->left);
    tk_leaf_double(out, "period", task->period);
    tk_leaf_integer(out, "step", task->step);
    tk_leaf_integer(out, "owner", task->follows_entity ? -1 : task->owner_slot);
    tk_leaf_flag(out, "waiting", task->is_waiting);
    describe_reference(out, "entity", task->entity);
    describe_boxed(out, "payload", task->payload);
}

void tk_describe_tasks(takt_sim *sim, tk_leaves *out) {
    const tk_state *state = sim->state;
    for (int32_t i = 0; i < state->tasks.count; i++) describe_task(state, &state->tasks.items[i], out);
    for (int32_t i = 0; i < state->events.count; i++) {
        tk_leaves_at(out, "event %s: ", state->events.items[i].name);
        tk_leaf_integer(out, "subscribers", state->events.items[i].subscribers.count);
    }
    tk_leaves_at(out, "tasks and systems made so far");
    tk_leaf_integer(out, "", (int64_t)state->last_id);
}

static void describe_scene(const tk_state *state, const tk_scene *scene, tk_leaves *out) {
    tk_leaf(out, "", "%s", scene->definition < 0 ? "a pop" : state->scene_definitions.items[scene->definition].name);
    tk_leaf_flag(out, ": overlay", scene->is_overlay);
    tk_leaf_integer(out, ": owner", scene->owner_slot);
    describe_boxed(out, ": data", scene->data);
}

void tk_describe_scenes(takt_sim *sim, tk_leaves *out) {
    const tk_state *state = sim->state;
    for (int32_t i = 0; i < state->scenes.count; i++) {
        tk_leaves_at(out, "scene %d of the stack", i + 1);
        describe_scene(state, &state->scenes.items[i], out);
    }
    for (int32_t i = 0; i < state->scene_changes.count; i++) {
        tk_leaves_at(out, "scene change %d", i + 1);
        describe_scene(state, &state->scene_changes.items[i], out);
    }
    for (int32_t i = 0; i < state->owner_generations.count; i++) {
        tk_leaves_at(out, "owner %d: ", i);
        tk_leaf_integer(out, "generation", state->owner_generations.items[i]);
    }
}

void tk_describe_systems(takt_sim *sim, tk_leaves *out) {
    for (int32_t i = 0; i < sim->state->systems.count; i++) {
        const tk_system *system = &sim->state->systems.items[i];
        tk_leaves_at(out, "system %d (%s): ", i + 1, system->name);
        tk_leaf_flag(out, "enabled", !system->is_disabled);
        tk_leaf_integer(out, "id", (int64_t)system->id);
        tk_leaf_integer(out, "owner", system->owner_slot);
    }
}

void tk_describe_clock(takt_sim *sim, tk_leaves *out) {
    const tk_state *state = sim->state;
    tk_leaves_at(out, "clock: ");
    tk_leaf_integer(out, "tick", state->tick);
    tk_leaf_integer(out, "tick rate", state->tick_rate);
    tk_leaf_double(out, "time", state->time);
    tk_leaf_double(out, "time scale", state->time_scale);
    tk_leaf_integer(out, "scaled since tick", state->scaled_since_tick);
}

static void describe_keys(tk_leaves *out, const tk_key_set *set, const char *how) {
    for (int32_t key = 0; key < TK_KEY_COUNT; key++) {
        if (!(set->words[key / 64] >> (key % 64) & 1)) continue;
        size_t before = tk_leaves_step(out, "%s ", takt_key_name(key));
        tk_leaf_flag(out, how, true);
        out->length = before;
    }
}

void tk_describe_input(takt_sim *sim, tk_leaves *out) {
    static const char *const names[] = {"pointer", "pointer in the world", "pointer's movement", "wheel", "view size"};
    for (int32_t i = 0; i < TAKT_MAX_PLAYERS; i++) {
        const tk_player *player = &sim->state->players[i];
        const takt_vec2 points[] = {player->pointer, player->pointer_world, player->pointer_delta, player->wheel,
                                    player->view_size};
        tk_leaves_at(out, "player %d: ", i + 1);
        describe_keys(out, &player->held, "held");
        describe_keys(out, &player->pressed, "pressed");
        describe_keys(out, &player->released, "released");
        for (int j = 0; j < TK_COUNT(points); j++) tk_leaf(out, names[j], "%.9g %.9g", points[j].x, points[j].y);
        tk_leaf_flag(out, "awaits a reset", player->wants_reset);
    }
}
