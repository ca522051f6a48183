// Timers and coroutines, and what they share with subscriptions.
#include "sim/sim.h"

// Sixty sixtieths need not add up to exactly one.
static const double ROUNDING = 1e-9;

takt_result takt_callback_register(takt_sim *sim, const takt_callback_desc *given) {
    takt_callback_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    if (!desc.run) return takt_error_set(TAKT_ERROR_ARGUMENT, "a callback needs a function to run");
    const char *name = desc.name;
    desc.name = NULL;
    return tk_sim_name_code(sim, &sim->state->callbacks, name, &desc, sizeof desc);
}

static const takt_callback_desc *code_of(const takt_sim *sim, const tk_task *task) {
    return &tk_sim_code(sim, sim->state->callbacks.items[task->callback].code)->callback;
}

static uint16_t owner_slot_of(const takt_sim *sim, const tk_task *task) {
    return task->follows_entity ? tk_ecs_owner_slot(sim->ecs, tk_entity_index(task->entity)) : task->owner_slot;
}

static bool is_active(const takt_sim *sim, const tk_task *task) {
    return task && task->kind != TK_TASK_ENDED && (!task->entity.id || tk_ecs_alive(sim->ecs, task->entity));
}

// The pointer does not survive a callback.
static tk_task *find(const takt_sim *sim, takt_task task) {
    tk_task *tasks = sim->state->tasks.items;
    for (int32_t low = 0, high = sim->state->tasks.count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (tasks[middle].id == task.id) return &tasks[middle];
        if (tasks[middle].id < task.id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

// The payload stays until the sweep, since the task's own callback may be running.
static void end(takt_sim *sim, tk_task *task) {
    if (task->kind == TK_TASK_ENDED) return;
    sim->state->ended_tasks++;
    sim->state->has_ended_subscriptions |= task->kind == TK_TASK_SUBSCRIPTION;
    task->kind = TK_TASK_ENDED;
    task->is_waiting = false;
    const takt_callback_desc *code = code_of(sim, task);
    if (code->on_end && !sim->has_failed) code->on_end(sim, (takt_task){task->id});
}

static takt_result arm(const takt_sim *sim, tk_task *task, int32_t ticks, double seconds) {
    if (ticks < 0 || !(seconds >= 0))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the delay is %g; it must be zero or more", ticks ? ticks : seconds);
    task->counts_ticks = ticks > 0;
    task->left = task->period = ticks ? ticks : seconds;
    task->armed_tick = sim->state->tick;
    task->is_waiting = true;
    return TAKT_OK;
}

static takt_result create(takt_sim *sim, tk_task *task, const takt_task_desc *desc) {
    tk_state *state = sim->state;
    TK_TRY(tk_sim_writable(sim));
    if (desc->entity.id) TK_TRY(tk_sim_check_alive(sim, desc->entity));
    TK_TRY(tk_owner_slot(sim, desc->owner, &task->owner_slot));
    task->entity = desc->entity;
    task->follows_entity = desc->entity.id && !desc->owner.id;
    task->callback = tk_find_named_code(&state->callbacks, desc->callback, "callback");
    if (task->callback < 0) return TAKT_ERROR_NOT_FOUND;
    if (task->kind == TK_TASK_AFTER || task->kind == TK_TASK_EVERY) TK_TRY(arm(sim, task, desc->ticks, desc->seconds));
    if (!tk_array_reserve(sim->heap, &state->tasks, state->tasks.count + 1)) return tk_out_of_memory();
    TK_TRY(tk_box(sim, &task->payload, desc->payload_type, desc->payload));
    task->id = ++state->last_id;
    state->tasks.items[state->tasks.count++] = *task;
    return TAKT_OK;
}

takt_task tk_task_create(takt_sim *sim, tk_task_kind kind, const takt_task_desc *given) {
    takt_task_desc desc;
    tk_read_desc(&desc, sizeof desc, given);
    tk_task task = {.kind = kind};
    return (takt_task){create(sim, &task, &desc) == TAKT_OK ? task.id : 0};
}

void tk_task_call(takt_sim *sim, takt_call call) {
    takt_task handle = call.task;
    tk_task *task = find(sim, handle);
    if (!is_active(sim, task) || sim->has_failed) return;
    call.entity = task->entity;
    call.payload = task->payload.value;
    call.step = task->step;
    uint16_t caller = sim->owner_slot;
    sim->owner_slot = owner_slot_of(sim, task);
    if (code_of(sim, task)->run) code_of(sim, task)->run(sim, &call); // a reload may have taken it away
    sim->owner_slot = caller;
    task = find(sim, handle);
    if (task && task->kind != TK_TASK_SUBSCRIPTION && !task->is_waiting) end(sim, task);
}

takt_task takt_after(takt_sim *sim, const takt_task_desc *desc) {
    return tk_task_create(sim, TK_TASK_AFTER, desc);
}

takt_task takt_every(takt_sim *sim, const takt_task_desc *desc) {
    return tk_task_create(sim, TK_TASK_EVERY, desc);
}

takt_task takt_coroutine_start(takt_sim *sim, const takt_task_desc *desc) {
    takt_task task = tk_task_create(sim, TK_TASK_COROUTINE, desc);
    if (task.id) tk_task_call(sim, (takt_call){.task = task});
    return task;
}

static takt_result wait_for(takt_sim *sim, takt_task handle, int32_t ticks, double seconds, int32_t step) {
    TK_TRY(tk_sim_writable(sim));
    tk_task *task = find(sim, handle);
    if (task && task->kind == TK_TASK_ENDED) return TAKT_OK; // it cancelled itself, and now returns for good
    if (!task || task->kind != TK_TASK_COROUTINE)
        return takt_error_set(TAKT_ERROR_STATE, "only a coroutine can wait; start one first");
    TK_TRY(arm(sim, task, ticks, seconds));
    task->step = step;
    return TAKT_OK;
}

takt_result takt_wait_ticks(takt_sim *sim, takt_task task, int32_t ticks, int32_t step) {
    return wait_for(sim, task, ticks, 0, step);
}

takt_result takt_wait_seconds(takt_sim *sim, takt_task task, double seconds, int32_t step) {
    return wait_for(sim, task, 0, seconds, step);
}

takt_result takt_task_cancel(takt_sim *sim, takt_task task) {
    TK_TRY(tk_sim_writable(sim));
    tk_task *found = find(sim, task);
    if (found) end(sim, found);
    return TAKT_OK;
}

bool takt_task_active(takt_sim *sim, takt_task task) {
    return is_active(sim, find(sim, task));
}

void tk_tasks_run_due(takt_sim *sim) {
    const tk_state *state = sim->state;
    for (int32_t i = 0, count = state->tasks.count; i < count; i++) {
        tk_task *task = &state->tasks.items[i];
        if (!task->is_waiting || task->armed_tick == state->tick) continue;
        if (sim->ecs->frozen_count && tk_ecs_slot_frozen(sim->ecs, owner_slot_of(sim, task))) continue;
        task->left -= task->counts_ticks ? 1 : state->tick_seconds;
        if (task->left > ROUNDING) continue;
        task->is_waiting = task->kind == TK_TASK_EVERY;
        task->left += task->period;
        if (task->left < 0) task->left = 0; // a period shorter than a tick builds up no debt
        tk_task_call(sim, (takt_call){.task = {task->id}});
    }
}

void tk_tasks_end_owned(takt_sim *sim, uint16_t owner_slot) {
    for (int32_t i = 0; i < sim->state->tasks.count; i++) {
        tk_task *task = &sim->state->tasks.items[i];
        if (!task->follows_entity && task->owner_slot == owner_slot) end(sim, task);
    }
}

void tk_tasks_sweep(takt_sim *sim) {
    tk_state *state = sim->state;
    for (int32_t i = 0; sim->ecs->dying.count && i < state->tasks.count; i++)
        if (!is_active(sim, &state->tasks.items[i])) end(sim, &state->tasks.items[i]);
    if (state->ended_tasks == 0) return;
    int32_t kept = 0;
    for (int32_t i = 0; i < state->tasks.count; i++) {
        if (state->tasks.items[i].kind == TK_TASK_ENDED)
            tk_unbox(sim, &state->tasks.items[i].payload);
        else
            state->tasks.items[kept++] = state->tasks.items[i];
    }
    state->tasks.count = kept;
    state->ended_tasks = 0;
    if (state->has_ended_subscriptions) tk_events_drop_ended(sim);
    state->has_ended_subscriptions = false;
}
