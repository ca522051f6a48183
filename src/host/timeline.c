// Moving along a run: stepping, seeking through snapshots, and starting again on new code.
#include <stdio.h>

#include "base/error.h"
#include "host/app.h"

enum {
    RECENT_SECONDS = 10, // that a live run can go back quickly; a replay can go anywhere
    RING_BUDGET = 512 << 20,
    MAX_SNAPSHOTS = 256,
};

static int64_t present(takt_app *app) {
    return takt_current_frame(app->sim).number;
}

static int64_t ticks_to_cover(const takt_app *app) {
    const tk_replay *played = app->settings.replay ? app->history.source : NULL;
    return played ? played->ticks : RECENT_SECONDS * app->settings.tick_rate;
}

// Stretched until the ring spans what it should, within its count and its budget.
static int64_t interval_for(const takt_app *app, size_t snapshot_size) {
    int64_t room = (int64_t)(RING_BUDGET / snapshot_size) - 2;
    room = room < 1 ? 1 : room < MAX_SNAPSHOTS - 2 ? room : MAX_SNAPSHOTS - 2;
    int64_t needed = (ticks_to_cover(app) + room - 1) / room;
    // A run that asks for every tick wants that more than the span.
    if (app->settings.snapshot_interval == 1) return 1;
    return needed > app->settings.snapshot_interval ? needed : app->settings.snapshot_interval;
}

// A game too large for snapshots goes on without them.
void tk_history_keep_snapshot(takt_app *app) {
    tk_history *history = &app->history;
    if (!app->settings.snapshot_interval || history->log->is_full) return;
    if (!history->first) {
        history->first = takt_snapshot_create(app->sim);
        int64_t count = ticks_to_cover(app) / app->settings.snapshot_interval + 2;
        takt_snapshot_ring_destroy(history->ring);
        history->ring = takt_snapshot_ring_create(
            app->sim, TAKT_DESC(takt_snapshot_ring_desc, .budget = RING_BUDGET,
                                .count = count < MAX_SNAPSHOTS ? (int32_t)count : MAX_SNAPSHOTS));
    }
    if (!history->first || !history->ring || takt_sim_memory(app->sim) > RING_BUDGET / 2) return;
    const takt_snapshot *newest = takt_snapshot_ring_find(history->ring, INT64_MAX);
    if (!newest) newest = history->first;
    if (present(app) - takt_snapshot_tick(newest) >= interval_for(app, takt_snapshot_memory(newest)))
        takt_snapshot_ring_save(history->ring);
}

void tk_history_drop_snapshots(tk_history *history) {
    takt_snapshot_destroy(history->first);
    takt_snapshot_ring_destroy(history->ring);
    history->first = NULL;
    history->ring = NULL;
}

takt_timeline takt_app_timeline(takt_app *app) {
    const tk_history *history = &app->history;
    takt_timeline line = {present(app), present(app), history->log->ticks, history->diverged};
    if (history->source && history->source->ticks > line.last) line.last = history->source->ticks;
    if (line.last < line.first) line.last = line.first;
    if (!history->first || !history->ring || history->log->is_full) return line;
    const takt_snapshot *oldest = takt_snapshot_ring_oldest(history->ring);
    line.recent = line.first = takt_snapshot_tick(history->first);
    if (oldest && takt_snapshot_tick(oldest) - line.first > interval_for(app, takt_snapshot_memory(oldest)))
        line.recent = takt_snapshot_tick(oldest);
    line.memory = takt_snapshot_memory(history->first) + takt_snapshot_ring_memory(history->ring);
    return line;
}

static takt_result check_outside_game(takt_app *app, const char *doing) {
    return tk_watchdog_inside(&app->watchdog) ? tk_app_enter_game(app, doing) : TAKT_OK;
}

takt_result takt_app_step(takt_app *app) {
    TK_TRY(check_outside_game(app, "a step"));
    TK_TRY(takt_app_start(app));
    if (app->settings.replay && present(app) >= takt_app_timeline(app).last)
        return takt_error_set(TAKT_ERROR_STATE, "the replay ends at tick %lld", (long long)present(app));
    return tk_app_tick(app);
}

static takt_result restore_before(takt_app *app, int64_t tick) {
    tk_history *history = &app->history;
    const takt_snapshot *nearest = history->ring ? takt_snapshot_ring_find(history->ring, tick) : NULL;
    if (!nearest) nearest = history->first;
    bool can_go_on = tick >= present(app) && !takt_sim_failure(app->sim);
    if (can_go_on && (!nearest || takt_snapshot_tick(nearest) <= present(app))) return TAKT_OK;
    if (!nearest)
        return takt_error_set(TAKT_ERROR_STATE, "the game has failed, and there is no snapshot to go back to");
    history->is_seeking = true;
    takt_result result = takt_snapshot_restore(app->sim, nearest);
    history->is_seeking = history->is_repeating = false;
    history->answered_tick = present(app) + 1;
    return result;
}

static takt_result run_until(takt_app *app, int64_t tick) {
    while (present(app) < tick && !atomic_load(&app->watchdog.stop_requested)) TK_TRY(tk_app_tick(app));
    return TAKT_OK;
}

takt_result takt_app_seek(takt_app *app, int64_t tick) {
    TK_TRY(check_outside_game(app, "a seek"));
    if (!app->started) TK_TRY(takt_app_start(app));
    takt_timeline line = takt_app_timeline(app);
    if (tick < line.first || tick > line.last)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "tick %lld is outside the timeline, which runs from %lld to %lld",
                              (long long)tick, (long long)line.first, (long long)line.last);
    TK_TRY(restore_before(app, tick));
    return run_until(app, tick);
}

static void forget_the_future(takt_app *app) {
    tk_history *history = &app->history;
    if (history->log->ticks != present(app)) tk_replay_add_rewind(history->log, present(app));
    if (history->ring) takt_snapshot_ring_trim(history->ring, present(app));
    // The source stays, for what the saves held before this run changed them.
    if (history->source && !app->settings.replay && history->source->ticks > present(app))
        history->source->ticks = (int32_t)present(app);
    tk_history_flush(app);
}

takt_result takt_app_take_over(takt_app *app) {
    TK_TRY(check_outside_game(app, "a change of course"));
    if (app->settings.replay) return takt_error_set(TAKT_ERROR_STATE, "a replay cannot be steered");
    if (present(app) == takt_app_timeline(app).last) return TAKT_OK;
    forget_the_future(app);
    // What was held back then is not what is held now.
    return tk_input_queue_add(&app->input, (takt_input_event){.kind = TAKT_INPUT_RESET});
}

void tk_history_edit(takt_app *app, const char *what) {
    forget_the_future(app);
    tk_replay_add_edit(app->history.log, what);
    tk_history_flush(app);
    tk_history_drop_snapshots(&app->history);
}

void takt_app_note_edit(takt_app *app, const char *what) {
    if (!app->settings.replay) takt_app_take_over(app);
    tk_history_edit(app, what ? what : "a tool changed the game");
}

takt_result takt_app_reload(takt_app *app, const char *what, takt_result (*change)(takt_sim *sim, void *data),
                            void *data) {
    TK_TRY(check_outside_game(app, "a reload"));
    if (!change) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_app_reload needs a function that makes the change");
    TK_TRY(takt_sim_begin_reload(app->sim));
    tk_app_enter_game(app, "a reload");
    takt_result result = change(app->sim, data);
    result = tk_app_leave_game(app, result == TAKT_OK ? takt_sim_finish_edit(app->sim) : result);
    TK_TRY(takt_sim_end_reload(app->sim, result == TAKT_OK));
    TK_TRY(result);
    takt_app_note_edit(app, what);
    tk_history_keep_snapshot(app); // the new code may fail in drawing, before another tick
    return TAKT_OK;
}

void tk_history_restored(takt_app *app) {
    if (!app->history.is_seeking && !takt_sim_reloading(app->sim)) tk_history_edit(app, "a snapshot was restored");
}

static takt_result switch_sim(takt_app *app, takt_sim *sim) {
    tk_watchdog_stop(&app->watchdog);
    app->sim = sim;
    return tk_watchdog_start(&app->watchdog, sim, app->settings.watchdog_seconds);
}

static takt_result start_new_game(takt_app *app, takt_sim *sim, const takt_hooks *hooks) {
    TK_TRY(switch_sim(app, sim));
    for (int32_t i = 0; i < app->plugins.count; i++) {
        TK_TRY(tk_app_enter_game(app, "a plugin"));
        TK_TRY(tk_app_leave_game(app, takt_sim_add_plugin(sim, app->plugins.items[i])));
    }
    return tk_app_load_game(app, hooks);
}

static takt_result repeat_input(takt_app *app, int64_t last) {
    TK_TRY(tk_history_after_tick(app));
    takt_result result = run_until(app, last);
    if (result != TAKT_OK)
        return takt_error_set(result, "the new code fails in tick %lld of %lld, so the run stays as it was:\n%s",
                              (long long)present(app), (long long)last, takt_error_message());
    return present(app) < last ? takt_error_set(TAKT_ERROR_STATE, "the restart was interrupted") : TAKT_OK;
}

// Gives back to the history all that belongs to one simulation.
static void return_to_run(tk_history *history, const tk_history *old) {
    tk_history_drop_snapshots(history);
    tk_replay_destroy(history->log);
    history->log = old->log;
    history->source = old->source;
    history->first = old->first;
    history->ring = old->ring;
    history->answered_tick = old->answered_tick;
    history->owed_tick = old->owed_tick;
    history->same_code = old->same_code;
    history->matched = old->matched;
    history->diverged = old->diverged;
}

// The old run and its recording are left alone until the new game has reached `last`. Meanwhile the longer of the old
// run's two records is the source. On success this frees the old simulation and the other record, else the new ones.
static takt_result replace_game(takt_app *app, const takt_hooks *hooks, int64_t last) {
    tk_history *history = &app->history, old = *history;
    takt_sim *old_sim = app->sim, *sim = tk_app_create_sim(app);
    bool keeps_source = old.source && (app->settings.replay || old.source->ticks > old.log->ticks);
    history->recording.handle = 0;
    history->first = NULL;
    history->ring = NULL;
    history->log = sim ? tk_history_new_log(app, &old.log->start) : NULL;
    history->source = keeps_source ? old.source : old.log;
    history->is_repeating = old.log->ticks > 0 || !takt_sim_failure(old_sim); // else it starts for the first time
    history->answered_tick = 0;
    history->is_logged = history->same_code = false;
    history->diverged = history->matched = -1;
    takt_result result = history->log ? start_new_game(app, sim, hooks) : takt_error_code();
    if (result == TAKT_OK) result = repeat_input(app, last);
    history->is_repeating = history->is_logged = false;
    history->recording = old.recording;
    if (result == TAKT_OK) {
        tk_history_drop_snapshots(&old);
        tk_replay_destroy(keeps_source ? old.log : old.source);
        takt_sim_destroy(old_sim);
        return TAKT_OK;
    }
    return_to_run(history, &old);
    switch_sim(app, old_sim);
    takt_sim_destroy(sim);
    return result;
}

takt_result takt_app_restart(takt_app *app, const takt_hooks *hooks) {
    TK_TRY(check_outside_game(app, "a restart"));
    if (!app->started || app->stopped || app->history.log->is_full)
        return takt_error_set(TAKT_ERROR_STATE, "only a game that runs, and whose whole input is known, can restart");
    int64_t last = takt_app_timeline(app).last, tick = takt_sim_failure(app->sim) ? last : present(app);
    if (app->settings.replay) last = tick; // its input is safe in its file
    takt_hooks copy;
    tk_read_desc(&copy, sizeof copy, hooks ? hooks : &app->settings.hooks);
    TK_TRY(replace_game(app, &copy, last));
    app->settings.hooks = copy;
    app->history.recording_result = tk_history_begin_recording(app);
    return tick < last ? takt_app_seek(app, tick) : TAKT_OK;
}
