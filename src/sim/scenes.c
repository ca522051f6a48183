// The stack of scenes. The top scene is entered, and so is each below it for as long as the one above is an overlay;
// all of those but the top are frozen. Every change ends by making that true again.
#include "sim/sim.h"

enum {
    POP = -1,
    MAX_CHANGES = 1024
}; // in one tick, so that scenes which load one another cannot hang it

takt_result takt_scene_define(takt_sim *sim, const takt_scene_desc *given) {
    takt_scene_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    const char *name = desc.name;
    desc.name = NULL;
    if (desc.file) {
        TK_TRY(sim->check_scene_file(sim, desc.file));
        // The copy is in state, so a snapshot that names this code has the path too.
        TK_TRY(tk_sim_writable(sim));
        desc.file = tk_copy_text(sim->heap, desc.file);
        if (!desc.file) return tk_out_of_memory();
    }
    return tk_sim_name_code(sim, &sim->state->scene_definitions, name, &desc, sizeof desc);
}

static takt_result request(takt_sim *sim, tk_scene change, const takt_scene_options *given) {
    tk_state *state = sim->state;
    takt_scene_options options;
    tk_read_desc(&options, sizeof options, given);
    bool is_pop = change.definition == POP;
    int32_t depth = state->coming_scene_depth;
    if (is_pop && depth == 0) return takt_error_set(TAKT_ERROR_STATE, "there is no scene to pop");
    change.replaces_top &= depth > 0;
    change.is_overlay = options.overlay;
    depth += !is_pop - change.replaces_top;
    if (depth > TK_MAX_SCENES)
        return takt_error_set(TAKT_ERROR_LIMIT, "the stack holds at most %d scenes; pop one, or use load",
                              TK_MAX_SCENES);
    if (state->scene_changes.count == MAX_CHANGES) {
        takt_error_set(TAKT_ERROR_LIMIT, "more than %d scene changes in one tick; do two scenes load each other?",
                       MAX_CHANGES);
        tk_sim_misuse(sim);
        return TAKT_ERROR_LIMIT;
    }
    if (!tk_array_reserve(sim->heap, &state->scene_changes, state->scene_changes.count + 1)) return tk_out_of_memory();
    if (!tk_array_reserve(sim->heap, &state->scenes, depth)) return tk_out_of_memory();
    TK_TRY(tk_box(sim, &change.data, options.data_type, options.data));
    state->scene_changes.items[state->scene_changes.count++] = change;
    state->coming_scene_depth = depth;
    return TAKT_OK;
}

static takt_result request_scene(takt_sim *sim, const char *name, bool replaces_top,
                                 const takt_scene_options *options) {
    TK_TRY(tk_sim_writable(sim));
    int32_t definition = tk_find_named_code(&sim->state->scene_definitions, name, "scene");
    if (definition < 0) return TAKT_ERROR_NOT_FOUND;
    return request(sim, (tk_scene){.definition = definition, .replaces_top = replaces_top}, options);
}

takt_result takt_scene_load(takt_sim *sim, const char *name, const takt_scene_options *options) {
    return request_scene(sim, name, true, options);
}

takt_result takt_scene_push(takt_sim *sim, const char *name, const takt_scene_options *options) {
    return request_scene(sim, name, false, options);
}

takt_result takt_scene_pop(takt_sim *sim) {
    TK_TRY(tk_sim_writable(sim));
    return request(sim, (tk_scene){.definition = POP, .replaces_top = true}, NULL);
}

int32_t takt_scene_depth(takt_sim *sim) {
    return sim->state->scenes.count;
}

takt_scene takt_scene_at(takt_sim *sim, int32_t index) {
    const tk_state *state = sim->state;
    if (index < 0 || index >= state->scenes.count) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "a stack of %d scenes has no index %d", state->scenes.count, index);
        return (takt_scene){0};
    }
    const tk_scene *scene = &state->scenes.items[index];
    return (takt_scene){.name = state->scene_definitions.items[scene->definition].name,
                        .owner = scene->owner_slot ? tk_owner_at(sim, scene->owner_slot) : (takt_owner){0},
                        .data_type = scene->data.type,
                        .data = scene->data.value,
                        .overlay = scene->is_overlay};
}

const char *takt_scene_peek(takt_sim *sim) {
    int32_t depth = takt_scene_depth(sim);
    return depth ? takt_scene_at(sim, depth - 1).name : NULL;
}

// Makes the scene the owner of the running code, and gives its hooks; none once the game has failed.
static takt_scene_desc run_as(takt_sim *sim, int32_t index, takt_scene *view) {
    const tk_scene *scene = &sim->state->scenes.items[index];
    *view = takt_scene_at(sim, index);
    sim->owner_slot = scene->owner_slot;
    if (sim->has_failed) return (takt_scene_desc){0};
    return tk_sim_code(sim, sim->state->scene_definitions.items[scene->definition].code)->scene;
}

static void enter_scene(takt_sim *sim, int32_t index) {
    tk_scene *scene = &sim->state->scenes.items[index];
    if (scene->owner_slot) return;
    if (tk_owner_create(sim, &scene->owner_slot) != TAKT_OK) takt_fail(sim, "%s", takt_error_message());
    takt_scene view;
    takt_scene_desc hooks = run_as(sim, index, &view);
    if (hooks.file && sim->load_scene_file(sim, hooks.file) != TAKT_OK)
        takt_fail(sim, "scene \"%s\": %s", view.name, takt_error_message());
    else if (hooks.on_enter)
        hooks.on_enter(sim, &view);
}

static void exit_scene(takt_sim *sim, int32_t index) {
    uint16_t slot = sim->state->scenes.items[index].owner_slot;
    if (!slot) return;
    takt_scene view;
    takt_scene_desc hooks = run_as(sim, index, &view);
    if (hooks.on_exit) hooks.on_exit(sim, &view);
    tk_owner_release(sim, slot);
    sim->state->scenes.items[index].owner_slot = 0;
}

static void apply(takt_sim *sim, tk_scene change) {
    tk_state *state = sim->state;
    if (change.replaces_top) {
        exit_scene(sim, state->scenes.count - 1);
        tk_unbox(sim, &state->scenes.items[--state->scenes.count].data);
    }
    if (change.definition != POP) {
        for (int32_t i = state->scenes.count; !change.is_overlay && i--;) exit_scene(sim, i);
        state->scenes.items[state->scenes.count++] = change;
    }
    int32_t top = state->scenes.count - 1, lowest = top;
    while (lowest > 0 && state->scenes.items[lowest].is_overlay) lowest--;
    for (int32_t i = lowest; i >= 0 && i <= top; i++) {
        enter_scene(sim, i);
        if (!sim->has_failed) tk_ecs_set_frozen(sim->ecs, state->scenes.items[i].owner_slot, i < top);
    }
    tk_finish_destruction(sim);
}

void tk_scenes_apply_changes(takt_sim *sim) {
    tk_state *state = sim->state;
    int32_t done = 0;
    while (done < state->scene_changes.count && !sim->has_failed) apply(sim, state->scene_changes.items[done++]);
    tk_array_remove(&state->scene_changes, 0, done);
}

void tk_scenes_update(takt_sim *sim) {
    if (sim->state->scenes.count == 0) return;
    takt_scene view;
    takt_scene_desc hooks = run_as(sim, sim->state->scenes.count - 1, &view);
    if (hooks.on_update) hooks.on_update(sim, &view, takt_current_frame(sim));
}

void tk_scenes_render(takt_sim *sim) {
    for (int32_t i = 0; i < sim->state->scenes.count; i++) {
        takt_scene view;
        takt_scene_desc hooks = run_as(sim, i, &view);
        if (view.owner.id && hooks.on_render) hooks.on_render(sim, &view, takt_current_frame(sim));
    }
}
