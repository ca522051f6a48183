// Answering a module's question alike whenever its tick is run: from the log, else from the source, else from outside.
#include "host/app.h"

static bool same_bytes(takt_bytes a, takt_bytes b) {
    return a.data && b.data ? a.size == b.size && !memcmp(a.data, b.data, a.size) : a.data == b.data;
}

static takt_bytes bytes_of(const tk_text *text) {
    return (takt_bytes){text->items, (size_t)text->count};
}

static tk_unlogged_answer *find_unlogged(const tk_history *history, const char *question) {
    for (int32_t i = 0; i < history->unlogged.count; i++)
        if (strcmp(history->unlogged.items[i].question, question) == 0) return &history->unlogged.items[i];
    return NULL;
}

// A game whose log is full must still see its saves, or it would write over them.
static takt_bytes keep_unlogged(tk_history *history, const char *question, tk_text bytes) {
    tk_unlogged_answer *kept = find_unlogged(history, question);
    if (!kept && tk_array_reserve(NULL, &history->unlogged, history->unlogged.count + 1) &&
        (question = tk_copy_text(NULL, question))) {
        kept = &history->unlogged.items[history->unlogged.count++];
        *kept = (tk_unlogged_answer){question};
    }
    tk_text *replaced = kept ? &kept->bytes : &bytes;
    tk_array_free(NULL, replaced);
    if (kept) kept->bytes = bytes;
    return bytes_of(&bytes);
}

// Has no items if there is no answer.
static tk_text fetch(takt_app *app, int64_t tick, const char *question) {
    const tk_replay *source = app->history.source;
    const tk_replay_answer *given = source ? tk_replay_answer_at(source, tick, question) : NULL;
    if (given && tick > source->ticks && tk_outside_may_change(question)) given = NULL;
    tk_text answer = {0};
    if (given && given->bytes.data) tk_text_append(&answer, given->bytes.data, given->bytes.size);
    if (given) return answer;
    if (!tk_outside_answer(app, question, &answer) || !tk_text_append(&answer, "", 0)) tk_array_free(NULL, &answer);
    return answer;
}

// The log takes an answer only when it differs from the one before.
takt_bytes tk_history_answer(void *context, const char *question) {
    takt_app *app = context;
    tk_history *history = &app->history;
    tk_replay *log = history->log;
    int64_t tick = takt_current_frame(app->sim).number;
    bool may_change = tk_outside_may_change(question);
    bool is_settled = !may_change || tick < log->ticks || history->answered_tick == tick + 1;
    const tk_unlogged_answer *unlogged = find_unlogged(history, question);
    const tk_replay_answer *logged = tk_replay_answer_at(log, tick, question);
    if (is_settled && (unlogged || logged)) return unlogged ? bytes_of(&unlogged->bytes) : logged->bytes;

    tk_text answer = fetch(app, tick, question);
    if (history->is_aside) {
        tk_array_free(NULL, &history->aside);
        history->aside = answer;
        return bytes_of(&answer);
    }
    if (may_change) history->answered_tick = tick + 1;
    if (!log->is_full && (!logged || !same_bytes(logged->bytes, bytes_of(&answer)))) {
        tk_replay_add_answer(log, question, bytes_of(&answer));
        tk_history_flush(app);
        logged = tk_replay_answer_at(log, tick, question);
    }
    if (log->is_full || !logged) return keep_unlogged(history, question, answer);
    tk_array_free(NULL, &answer);
    return logged->bytes;
}

void tk_history_free_answers(tk_history *history) {
    for (int32_t i = 0; i < history->unlogged.count; i++) {
        tk_free_text(NULL, history->unlogged.items[i].question);
        tk_array_free(NULL, &history->unlogged.items[i].bytes);
    }
    tk_array_free(NULL, &history->unlogged);
}
