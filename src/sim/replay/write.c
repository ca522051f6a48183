// Encoding a replay's records. Fixed numbers are big-endian, and counts take 7 bits a byte, lowest first.
#include <math.h>

#include "base/error.h"
#include "base/input_kinds.h"
#include "sim/replay/replay.h"

static void put_raw(tk_replay *replay, const char *bytes, size_t size) {
    if (size > TK_REPLAY_MAX_BYTES || (size && !tk_text_append(&replay->record, bytes, size))) replay->is_full = true;
}

static void put_fixed(tk_replay *replay, uint64_t value, int size) {
    while (size--) put_raw(replay, &(char){(char)(value >> 8 * size)}, 1);
}

static void put_count(tk_replay *replay, int64_t count) {
    for (; count > 0x7f; count >>= 7) put_fixed(replay, (uint64_t)count | 0x80, 1);
    put_fixed(replay, (uint64_t)count, 1);
}

// Most are whole pixels, which go as a count. A zero count stands before the bits of any other.
static void put_float(tk_replay *replay, float value) {
    if (fabsf(value) < 0x1p20F && value == (float)(int32_t)value && (value != 0 || !signbit(value))) {
        put_count(replay, (int32_t)fabsf(value) * 2 + (value >= 0));
        return;
    }
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_count(replay, 0);
    put_fixed(replay, bits, 4);
}

static void put_point(tk_replay *replay, takt_vec2 point) {
    put_float(replay, point.x);
    put_float(replay, point.y);
}

static void put_bytes(tk_replay *replay, takt_bytes bytes) {
    put_count(replay, (int64_t)bytes.size);
    put_raw(replay, bytes.data, bytes.size);
}

static void put_text(tk_replay *replay, const char *text) {
    put_bytes(replay, (takt_bytes){text, strlen(text)});
}

static void put_tag_and_count(tk_replay *replay, int tag, int64_t count) {
    put_fixed(replay, (uint64_t)tag, 1);
    put_count(replay, count);
}

static void commit(tk_replay *replay, int64_t ticks) {
    size_t size = (size_t)replay->record.count;
    replay->record.count = 0;
    replay->is_full = replay->is_full || ticks >= INT32_MAX - 1 ||
                      (size && tk_replay_read_records(replay, replay->record.items, size) != TAKT_OK) ||
                      tk_replay_pages_append(&replay->image, replay->record.items, size, (int32_t)ticks) != TAKT_OK;
    if (!replay->is_full) replay->ticks = (int32_t)ticks;
}

tk_replay *tk_replay_create(const takt_sim_desc *start, const char *game_name) {
    tk_replay *replay = tk_replay_new();
    if (!replay) return NULL;
    put_fixed(replay, TK_REPLAY_START, 1);
    put_text(replay, takt_simulation_version());
    put_text(replay, game_name);
    put_fixed(replay, (uint64_t)start->seed, 8);
    put_count(replay, start->tick_rate);
    put_count(replay, start->view_width);
    put_count(replay, start->view_height);
    put_count(replay, start->argument_count);
    for (int32_t i = 0; i < start->argument_count; i++) put_text(replay, start->arguments[i]);
    commit(replay, 0);
    if (!replay->is_full) return replay;
    takt_error_set(TAKT_ERROR_LIMIT, "the game has too many arguments");
    tk_replay_destroy(replay);
    return NULL;
}

static void move_cursor(tk_replay *replay, int32_t tick) {
    if (replay->cursor < tick) put_tag_and_count(replay, TK_REPLAY_ADVANCE, tick - replay->cursor);
}

static void put_event(tk_replay *replay, const takt_input_event *event) {
    if (event->player > 1) put_tag_and_count(replay, TK_REPLAY_PLAYER, event->player);
    put_fixed(replay, event->kind, 1);
    if (tk_input_is_key(event->kind) || tk_input_is_finger(event->kind)) put_count(replay, event->key);
    if (!tk_input_is_key(event->kind) && event->kind != TAKT_INPUT_RESET) put_point(replay, event->position);
    if (tk_input_has_world(event->kind)) put_point(replay, event->world);
}

void tk_replay_add_tick(tk_replay *replay, const takt_tick_input *input) {
    if (input->event_count || input->message_count) move_cursor(replay, replay->ticks + 1);
    for (int32_t i = 0; i < input->event_count; i++) put_event(replay, &input->events[i]);
    for (int32_t i = 0; i < input->message_count; i++) {
        put_fixed(replay, TK_REPLAY_MESSAGE, 1);
        put_text(replay, input->messages[i].topic);
        put_bytes(replay, input->messages[i].bytes);
    }
    commit(replay, replay->ticks + 1);
}

void tk_replay_add_check(tk_replay *replay, uint64_t check) {
    move_cursor(replay, replay->ticks);
    put_fixed(replay, TK_REPLAY_CHECK << 8 | (check & TK_REPLAY_CHECK_MASK), 2);
    commit(replay, replay->ticks);
}

void tk_replay_add_hash(tk_replay *replay, uint64_t hash) {
    put_tag_and_count(replay, TK_REPLAY_HASH, replay->ticks);
    put_fixed(replay, hash, 8);
    commit(replay, replay->ticks);
}

void tk_replay_add_answer(tk_replay *replay, const char *question, takt_bytes answer) {
    put_tag_and_count(replay, TK_REPLAY_ANSWER, replay->ticks);
    put_text(replay, question);
    put_count(replay, answer.data != NULL);
    if (answer.data) put_bytes(replay, answer);
    commit(replay, replay->ticks);
}

void tk_replay_add_file(tk_replay *replay, const char *path, uint64_t hash) {
    put_fixed(replay, TK_REPLAY_FILE, 1);
    put_text(replay, path);
    put_fixed(replay, hash, 8);
    commit(replay, replay->ticks);
}

void tk_replay_add_edit(tk_replay *replay, const char *what) {
    if (replay->edit) return;
    put_tag_and_count(replay, TK_REPLAY_EDIT, replay->ticks);
    put_text(replay, what);
    commit(replay, replay->ticks);
}

void tk_replay_add_rewind(tk_replay *replay, int64_t tick) {
    put_tag_and_count(replay, TK_REPLAY_REWIND, tick);
    commit(replay, tick);
}
