// Playing a replay: how the game differs from the recorded one, and where the run parts from it.
#include <stdio.h>
#include <takt/content.h>

#include "base/error.h"
#include "base/hash.h"
#include "host/app.h"
#include "host/game_files.h"
#include "sim/sim.h"

enum {
    MAX_NAMED_FILES = 5
};

static takt_result read_replay(takt_app *app) {
    const char *path = app->settings.replay;
    tk_text bytes = {0};
    if (tk_file_read(path, TK_REPLAY_MAX_BYTES, &bytes) == TAKT_OK)
        app->history.source = tk_replay_parse(bytes.items, (size_t)bytes.count, path);
    tk_array_free(NULL, &bytes);
    return app->history.source ? TAKT_OK : takt_error_code();
}

// How a file differs from the recorded one, or NULL.
static const char *difference(takt_content *content, const tk_replay_file *file) {
    uint64_t hash;
    if (!tk_game_files_hash(content, file->path, &hash)) return "is missing";
    return hash == file->hash ? NULL : "has changed";
}

static bool report_changed_files(takt_app *app) {
    const tk_replay *replay = app->history.source;
    int32_t changed = 0;
    for (int32_t i = 0; i < replay->files.count; i++) {
        const char *how = difference(app->content, &replay->files.items[i]);
        if (!how || ++changed > MAX_NAMED_FILES) continue;
        if (changed == 1)
            fprintf(stderr, "%s: the game differs from the one that was recorded, \"%s\"", app->settings.replay,
                    replay->game_name);
        fprintf(stderr, "%s %s %s", changed == 1 ? ":" : ",", replay->files.items[i].path, how);
    }
    if (changed > MAX_NAMED_FILES) fprintf(stderr, ", and so do %d more", changed - MAX_NAMED_FILES);
    if (changed) fputc('\n', stderr);
    return changed;
}

takt_result tk_history_load_replay(takt_app *app) {
    const char *path = app->settings.replay;
    if (app->settings.record || app->settings.input_script)
        return takt_error_set(TAKT_ERROR_ARGUMENT,
                              "a run that plays a replay cannot also record or play an input script");
    TK_TRY(read_replay(app));
    const tk_replay *replay = app->history.source;
    bool same_version = strcmp(replay->simulation_version, takt_simulation_version()) == 0;
    if (!same_version)
        fprintf(stderr, "%s: the simulation version differs: it was recorded with %s, and this is %s\n", path,
                replay->simulation_version, takt_simulation_version());
    app->history.same_code = !report_changed_files(app) && same_version;
    if (replay->edit)
        fprintf(stderr, "%s: reproducible only up to tick %d of %d, after which %s\n", path, replay->edit_tick,
                replay->ticks, replay->edit);
    return TAKT_OK;
}

uint64_t tk_history_check(takt_app *app) {
    return tk_hash_u64(tk_sim_world_hash(app->sim), app->history.printed);
}

static void report_divergence(takt_app *app, int64_t tick, int64_t matched) {
    app->history.diverged = tick;
    fprintf(stderr, "%s: the run diverges from the recording at tick %lld", app->settings.replay, (long long)tick);
    if (matched < tick - 1) fprintf(stderr, ", or as early as tick %lld", (long long)matched + 1);
    fputc('\n', stderr);
}

// Lua's code is part of the whole hash, so with other code only the checks mean anything.
void tk_history_compare(takt_app *app) {
    tk_history *history = &app->history;
    const tk_replay *replay = history->source;
    int64_t tick = takt_current_frame(app->sim).number;
    if (history->diverged >= 0 || (replay->edit && tick > replay->edit_tick)) return;
    const tk_replay_mark *check = tk_replay_mark_until(&replay->checks, tick);
    const tk_replay_mark *hash = tk_replay_mark_until(&replay->hashes, tick);
    bool is_checked = check && check->tick == tick;
    if (is_checked && check->value != (tk_history_check(app) & TK_REPLAY_CHECK_MASK)) {
        report_divergence(app, tick, history->matched);
    } else if (history->same_code && hash && hash->tick == tick && hash->value != takt_sim_hash(app->sim)) {
        const tk_replay_mark *before = tk_replay_mark_until(&replay->hashes, tick - 1);
        report_divergence(app, tick, before ? before->tick : -1);
    }
    if (is_checked) history->matched = tick;
}

takt_result tk_history_verdict(takt_app *app) {
    const tk_history *history = &app->history;
    const char *path = app->settings.replay;
    if (history->recording_result != TAKT_OK)
        return takt_error_set(history->recording_result, "%s: the recording is incomplete", app->settings.record);
    if (history->diverged >= 0)
        return takt_error_set(TAKT_ERROR_GAME, "%s: played to tick %lld, but not as it was recorded", path,
                              (long long)takt_current_frame(app->sim).number);
    if (path && takt_sim_wants_quit(app->sim) && history->log->ticks < history->source->ticks)
        return takt_error_set(TAKT_ERROR_GAME,
                              "%s: the run diverges at tick %d, where the game quit; the recording has %d", path,
                              history->log->ticks, history->source->ticks);
    if (path && history->matched >= 0)
        fprintf(stderr, "%s: %s the recording up to tick %lld\n", path,
                history->same_code ? "the run matches" : "entities, resources and output match",
                (long long)history->matched);
    return TAKT_OK;
}
