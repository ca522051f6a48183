// The order of a tick and of a drawn frame, and the game's time.
#include "sim/sim.h"

takt_result takt_add_hooks(takt_sim *sim, const char *name, const takt_hooks *given) {
    takt_hooks hooks;
    tk_read_desc(&hooks, sizeof hooks, given);
    TK_TRY(tk_sim_name_code(sim, &sim->state->hook_sets, name, &hooks, sizeof hooks));
    uint16_t caller = sim->owner_slot;
    sim->owner_slot = TK_PROJECT_SLOT;
    uint16_t outer = sim->registering;
    sim->registering = (uint16_t)(tk_find_named_code(&sim->state->hook_sets, name, "set of hooks") + 1);
    tk_systems_begin_registering(sim);
    if (hooks.on_register && !sim->has_failed) hooks.on_register(sim);
    tk_systems_end_registering(sim);
    sim->registering = outer;
    sim->owner_slot = caller;
    return tk_sim_outcome(sim);
}

takt_result takt_sim_add_plugin(takt_sim *sim, takt_plugin plugin) {
    TK_TRY(tk_sim_writable(sim));
    if (!plugin) return takt_error_set(TAKT_ERROR_ARGUMENT, "the plugin is NULL");
    uint16_t caller = sim->owner_slot;
    if (!sim->has_failed) plugin(sim);
    sim->owner_slot = caller;
    return tk_sim_outcome(sim);
}

void takt_set_physics_stepper(takt_sim *sim, void (*step)(takt_sim *sim, takt_frame frame)) {
    if (tk_sim_writable(sim) == TAKT_OK) sim->physics_stepper = step;
}

takt_result takt_sim_set_profiler(takt_sim *sim, const takt_profiler *given) {
    takt_profiler profiler;
    tk_read_desc(&profiler, sizeof profiler, given);
    if (sim->is_running || sim->is_drawing)
        return takt_error_set(TAKT_ERROR_STATE, "a profiler is set between ticks and frames, not from game code");
    if (!profiler.begin != !profiler.end)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a profiler needs both begin and end");
    sim->profiler = profiler;
    return TAKT_OK;
}

takt_frame takt_current_frame(takt_sim *sim) {
    const tk_state *state = sim->state;
    return (takt_frame){state->tick, state->time, (float)state->tick_seconds, sim->alpha};
}

int32_t takt_tick_rate(takt_sim *sim) {
    return sim->state->tick_rate;
}

double takt_tick_seconds(takt_sim *sim) {
    return sim->state->tick_seconds;
}

double takt_time_scale(takt_sim *sim) {
    return sim->state->time_scale;
}

takt_result takt_set_time_scale(takt_sim *sim, double scale) {
    TK_TRY(tk_sim_writable(sim));
    if (!(scale >= 0 && scale <= 100))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the time scale is %g; use 0 to 100", scale);
    tk_state *state = sim->state;
    if (scale == state->time_scale) return TAKT_OK;
    state->time_scale = scale;
    state->scaled_since_tick = state->tick;
    state->scaled_since_time = state->time;
    return TAKT_OK;
}

// Time is worked out from the last change of scale, not summed, so that tick 60 is at exactly one second.
static void advance_time(tk_state *state) {
    state->tick++;
    state->tick_seconds = state->time_scale / state->tick_rate;
    double ticks = (double)(state->tick - state->scaled_since_tick);
    state->time = state->scaled_since_time + ticks * state->time_scale / state->tick_rate;
}

static takt_result enter(takt_sim *sim) {
    if (sim->is_running || sim->is_drawing)
        return takt_error_set(TAKT_ERROR_STATE, "a simulation cannot be run from inside its own tick or frame");
    TK_TRY(tk_sim_outcome(sim));
    sim->is_running = true;
    return TAKT_OK;
}

static takt_result leave(takt_sim *sim) {
    sim->is_running = false;
    sim->owner_slot = TK_PROJECT_SLOT;
    return tk_sim_outcome(sim);
}

static void apply_deferred(takt_sim *sim) {
    TK_SPAN(sim, TAKT_SPAN_PHASE, "destruction", tk_finish_destruction(sim));
    TK_SPAN(sim, TAKT_SPAN_PHASE, "scene changes", tk_scenes_apply_changes(sim));
    sim->owner_slot = TK_PROJECT_SLOT;
}

takt_result takt_sim_finish_edit(takt_sim *sim) {
    TK_TRY(enter(sim));
    if (!sim->state->is_started) return leave(sim);
    apply_deferred(sim);
    for (int32_t i = 0; i < sim->extension_count; i++)
        if (sim->extensions[i].on_edit_end) sim->extensions[i].on_edit_end(sim, sim->extensions[i].data);
    return leave(sim);
}

static void finish_tick(takt_sim *sim) {
    apply_deferred(sim);
    for (int32_t i = 0; i < sim->extension_count; i++)
        if (sim->extensions[i].on_tick_end)
            TK_SPAN(sim, TAKT_SPAN_PHASE, sim->extensions[i].name,
                    sim->extensions[i].on_tick_end(sim, sim->extensions[i].data));
}

takt_result takt_sim_start(takt_sim *sim) {
    TK_TRY(enter(sim));
    if (!sim->state->is_started) {
        sim->state->is_started = true;
        TK_CALL_HOOKS(sim, on_start, sim)
        finish_tick(sim);
    }
    return leave(sim);
}

static void step_physics(takt_sim *sim) {
    sim->owner_slot = TK_PROJECT_SLOT;
    if (sim->physics_stepper && !sim->has_failed)
        TK_SPAN(sim, TAKT_SPAN_PHASE, "physics", sim->physics_stepper(sim, takt_current_frame(sim)));
}

takt_result takt_sim_tick(takt_sim *sim, const takt_tick_input *given) {
    takt_tick_input input;
    tk_read_desc(&input, sizeof input, given);
    TK_TRY(tk_input_check(&input));
    TK_TRY(takt_sim_start(sim));
    TK_TRY(enter(sim));
    advance_time(sim->state);
    for (int32_t i = 0; i < sim->extension_count; i++)
        if (sim->extensions[i].on_tick_begin) sim->extensions[i].on_tick_begin(sim, sim->extensions[i].data);
    TK_SPAN(sim, TAKT_SPAN_PHASE, "input", tk_input_apply(sim, &input));
    tk_messages_deliver(sim, &input);
    TK_SPAN(sim, TAKT_SPAN_PHASE, "timers and coroutines", tk_tasks_run_due(sim));
    step_physics(sim);
    TK_SPAN(sim, TAKT_SPAN_PHASE, "new behaviors", tk_behaviors_start_new(sim));
    TK_SPAN(sim, TAKT_SPAN_PHASE, "systems", tk_systems_run(sim));
    TK_SPAN(sim, TAKT_SPAN_HOOK, "on_update", TK_CALL_HOOKS(sim, on_update, sim, takt_current_frame(sim)));
    TK_SPAN(sim, TAKT_SPAN_HOOK, "scene on_update", tk_scenes_update(sim));
    TK_SPAN(sim, TAKT_SPAN_PHASE, "behaviors", tk_behaviors_update(sim));
    finish_tick(sim);
    return leave(sim);
}

takt_result takt_sim_stop(takt_sim *sim) {
    TK_TRY(enter(sim));
    if (sim->state->is_started && !sim->is_stopped) {
        sim->is_stopped = true;
        TK_CALL_HOOKS(sim, on_stop, sim)
    }
    return leave(sim);
}

takt_result takt_sim_begin_frame(takt_sim *sim, float alpha) {
    if (sim->is_running || sim->is_drawing)
        return takt_error_set(TAKT_ERROR_STATE, "a frame cannot begin inside a tick or another frame");
    sim->is_drawing = true;
    sim->alpha = alpha >= 0 ? (alpha < 1 ? alpha : 1) : 0;
    for (int32_t i = 0; i < sim->extension_count; i++)
        if (sim->extensions[i].on_frame_begin) sim->extensions[i].on_frame_begin(sim, sim->extensions[i].data);
    return TAKT_OK;
}

bool takt_sim_has_render_hook(takt_sim *sim, takt_render_hook hook) {
    for (int32_t i = 0; i < sim->state->hook_sets.count; i++) {
        const takt_hooks *hooks = &tk_sim_code(sim, sim->state->hook_sets.items[i].code)->hooks;
        if (hook == TAKT_HOOK_UI ? hooks->on_ui : hooks->custom_render) return true;
    }
    return hook == TAKT_HOOK_RENDER;
}

takt_result takt_sim_call_render_hook(takt_sim *sim, takt_render_hook hook) {
    if (!sim->is_drawing) return takt_error_set(TAKT_ERROR_STATE, "call takt_sim_begin_frame before a drawing hook");
    takt_frame frame = takt_current_frame(sim);
    if (hook == TAKT_HOOK_UI) {
        TK_SPAN(sim, TAKT_SPAN_HOOK, "on_ui", TK_CALL_HOOKS(sim, on_ui, sim, frame));
    } else if (hook == TAKT_HOOK_CUSTOM_RENDER) {
        TK_SPAN(sim, TAKT_SPAN_HOOK, "custom_render", TK_CALL_HOOKS(sim, custom_render, sim, frame));
    } else {
        TK_SPAN(sim, TAKT_SPAN_HOOK, "on_render", TK_CALL_HOOKS(sim, on_render, sim, frame));
        TK_SPAN(sim, TAKT_SPAN_HOOK, "scene on_render", tk_scenes_render(sim));
        tk_behaviors_render(sim);
    }
    sim->owner_slot = TK_PROJECT_SLOT;
    return tk_sim_outcome(sim);
}

void takt_sim_end_frame(takt_sim *sim) {
    if (!sim->is_drawing) return;
    for (int32_t i = 0; i < sim->extension_count; i++)
        if (sim->extensions[i].on_frame_end) sim->extensions[i].on_frame_end(sim, sim->extensions[i].data);
    sim->is_drawing = false;
    sim->alpha = 1;
}
