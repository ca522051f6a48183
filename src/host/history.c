// Keeping the log as the game runs.
#include <stdio.h>
#include <takt/content.h>

#include "base/error.h"
#include "base/hash.h"
#include "host/app.h"
#include "host/outside.h"

enum {
    TICKS_PER_HASH = 60,
    BYTES_PER_CHECK = 16 << 20,     // a larger state is checked less often, in proportion
    MAX_UNRECORDED_BYTES = 8 << 20, // a larger one is checked only on request, since it would stall a frame
};

tk_replay *tk_history_new_log(takt_app *app, const takt_sim_desc *start) {
    const tk_history *history = &app->history;
    tk_replay *log = tk_replay_create(start, app->settings.window_title);
    for (int32_t i = 0; log && i < history->files.count; i++)
        if (takt_content_exists(app->content, history->files.items[i].path)) // it may have been removed since
            tk_replay_add_file(log, history->files.items[i].path, history->files.items[i].hash);
    return log;
}

takt_result tk_history_open(takt_app *app, const takt_sim_desc *start) {
    tk_history *history = &app->history;
    history->diverged = history->matched = -1;
    if (app->settings.replay) {
        TK_TRY(tk_history_load_replay(app));
        start = &history->source->start;
        app->settings.seed = start->seed;
        app->settings.tick_rate = start->tick_rate;
    }
    history->log = tk_history_new_log(app, start);
    return history->log ? TAKT_OK : takt_error_code();
}

void tk_messages_free(tk_messages *messages) {
    for (int32_t i = 0; i < messages->count; i++) tk_free_text(NULL, messages->items[i].topic);
    tk_array_free(NULL, messages);
}

void tk_history_close(tk_history *history) {
    tk_history_drop_snapshots(history);
    tk_file_close(&history->recording);
    tk_replay_destroy(history->log);
    tk_replay_destroy(history->source);
    for (int32_t i = 0; i < history->files.count; i++) tk_free_text(NULL, history->files.items[i].path);
    tk_array_free(NULL, &history->files);
    tk_map_free(NULL, &history->file_by_path);
    tk_history_free_answers(history);
    tk_messages_free(&history->waiting);
    tk_messages_free(&history->sent);
    tk_array_free(NULL, &history->aside);
}

void tk_history_note_file(void *context, const char *path, uint64_t hash) {
    takt_app *app = context;
    tk_history *history = &app->history;
    tk_replay_file file = {path, hash};
    uint64_t key = tk_hash_text(path), number = tk_map_get(&history->file_by_path, key);
    if (number)
        history->files.items[number - 1].hash = file.hash;
    else if ((file.path = tk_copy_text(NULL, path)) && tk_array_push(NULL, &history->files, file))
        tk_map_put(NULL, &history->file_by_path, key, (uint64_t)history->files.count);

    // A log keeps the files that its first ticks ran on. A new log has none of those yet.
    tk_replay *log = history->log;
    const tk_replay_file *known = log ? tk_replay_file_at(log, path) : NULL;
    if (!log || (known && (known->hash == file.hash || log->ticks > 0 || log->edit))) return;
    tk_replay_add_file(log, path, file.hash);
    tk_history_flush(app);
}

takt_result tk_messages_add(tk_messages *messages, takt_message message) {
    tk_text copy = {0};
    size_t topic_size = strlen(message.topic) + 1, size = message.bytes.size;
    if (tk_text_append(&copy, message.topic, topic_size) &&
        tk_text_append(&copy, size ? message.bytes.data : "", size) &&
        tk_array_push(NULL, messages, (takt_message){copy.items, {copy.items + topic_size, size}}))
        return TAKT_OK;
    tk_array_free(NULL, &copy);
    return tk_out_of_memory();
}

takt_result takt_app_send_message(takt_app *app, takt_message message) {
    if (!message.topic || (message.bytes.size && !message.bytes.data))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a message needs a topic, and the bytes that its size promises");
    return tk_messages_add(&app->history.waiting, message);
}

void tk_history_attach_messages(tk_history *history, takt_tick_input *input) {
    tk_messages_free(&history->sent);
    history->sent = history->waiting;
    history->waiting = (tk_messages){0};
    input->messages = history->sent.items;
    input->message_count = history->sent.count;
}

bool tk_history_recall(takt_app *app, takt_tick_input *input) {
    const tk_history *history = &app->history;
    int64_t tick = takt_current_frame(app->sim).number + 1;
    const tk_replay *known = tick <= history->log->ticks ? history->log : history->source;
    if (!known || tick > known->ticks) return false;
    *input = tk_replay_input(known, tick);
    return true;
}

void tk_history_before_tick(takt_app *app, const takt_tick_input *input) {
    tk_history *history = &app->history;
    if (!history->first) tk_history_keep_snapshot(app);
    int64_t tick = takt_current_frame(app->sim).number + 1;
    history->is_logged = tick <= history->log->ticks;
    history->is_repeating =
        history->is_logged || (!app->settings.replay && history->source && tick <= history->source->ticks);
    if (history->is_logged) {
        history->answered_tick = tick + 1;
        return;
    }
    tk_replay_add_tick(history->log, input);
    tk_history_flush(app);
}

static void add_checks(takt_app *app, int64_t tick) {
    tk_replay *log = app->history.log;
    bool is_recorded = app->settings.record;
    size_t memory = takt_sim_memory(app->sim);
    int64_t stride = is_recorded ? 1 + (int64_t)(memory / BYTES_PER_CHECK) : TICKS_PER_HASH;
    if (log->edit || tick % stride || (!is_recorded && (tick == 0 || memory > MAX_UNRECORDED_BYTES))) return;
    tk_replay_add_check(log, tk_history_check(app));
    if (is_recorded && tick % (stride * TICKS_PER_HASH) == 0) tk_replay_add_hash(log, takt_sim_hash(app->sim));
}

takt_result tk_history_after_tick(takt_app *app) {
    tk_history *history = &app->history;
    history->is_repeating = false;
    if (!history->is_logged) add_checks(app, takt_current_frame(app->sim).number);
    if (!history->is_logged && app->settings.replay) tk_history_compare(app);
    tk_history_flush(app);
    tk_history_keep_snapshot(app);
    return TAKT_OK;
}

// A tick that failed has sent nothing, so it does once it is repeated on mended code.
static void carry_out_messages(takt_app *app) {
    tk_history *history = &app->history;
    int64_t mark = takt_current_frame(app->sim).number + 1;
    bool is_due = !history->is_repeating || history->owed_tick == mark;
    bool has_failed = takt_sim_failure(app->sim);
    for (takt_message message; (message = takt_sim_take_message(app->sim)).topic;) {
        if (is_due) history->owed_tick = has_failed ? mark : 0;
        if (is_due && !has_failed) tk_outside_carry_out(app, message);
    }
}

void tk_history_carry_out(takt_app *app) {
    tk_history *history = &app->history;
    size_t length = 0;
    const char *output = takt_sim_take_output(app->sim, &length);
    history->printed = length ? tk_hash_bytes(0, output, length) : 0;
    if (length && app->printed) {
        tk_text_append(app->printed, output, length);
    } else if (length && !history->is_repeating) {
        fwrite(output, 1, length, stdout);
        fflush(stdout);
    }
    carry_out_messages(app);
}

void tk_history_finish(takt_app *app) {
    tk_replay *log = app->history.log;
    if (!app->settings.record || log->edit || log->ticks != takt_current_frame(app->sim).number) return;
    tk_replay_add_hash(log, takt_sim_hash(app->sim));
    tk_history_flush(app);
}
