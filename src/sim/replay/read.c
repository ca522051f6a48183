// Decoding a replay's records. write.c shows each one's layout.
#include "base/hash.h"
#include "base/input_kinds.h"
#include "sim/replay/replay.h"
#include "sim/sim.h"

enum {
    MAX_TICK = INT32_MAX - 1,
    MAX_ARGUMENTS = 1 << 16,
    MAX_QUESTIONS = 1 << 14,
    MAX_REWIND_WORK = 1 << 28, // rewinds times questions, in one file
};

// After a fault, all that follows reads as zero.
typedef struct reader {
    tk_replay *replay;
    const uint8_t *at, *end;
    bool is_broken;
    int32_t player;
    int64_t rewind_work;
} reader;

static void require(reader *in, bool condition) {
    if (condition) return;
    in->is_broken = true;
    in->at = in->end;
}

static uint64_t read_fixed(reader *in, int size) {
    uint64_t value = 0;
    require(in, in->end - in->at >= size);
    while (!in->is_broken && size--) value = value << 8 | *in->at++;
    return value;
}

static int32_t read_count(reader *in, int32_t most) {
    uint64_t value = 0, byte = 0x80;
    for (int shift = 0; byte & 0x80 && shift < 35; shift += 7) {
        byte = read_fixed(in, 1);
        value |= (byte & 0x7f) << shift;
    }
    require(in, !(byte & 0x80) && value <= (uint64_t)most);
    return in->is_broken ? 0 : (int32_t)value;
}

static float read_float(reader *in) {
    int32_t code = read_count(in, INT32_MAX);
    if (code) return (float)(code % 2 ? code / 2 : -(code / 2));
    uint32_t bits = (uint32_t)read_fixed(in, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static takt_vec2 read_point(reader *in) {
    float x = read_float(in);
    return (takt_vec2){x, read_float(in)};
}

static takt_bytes read_bytes(reader *in) {
    size_t size = (size_t)read_count(in, TK_REPLAY_MAX_BYTES);
    char *copy = size <= (size_t)(in->end - in->at) ? tk_alloc(in->replay->heap, size + 1) : NULL;
    require(in, copy);
    if (!copy) return (takt_bytes){""};
    memcpy(copy, in->at, size);
    copy[size] = 0;
    in->at += size;
    return (takt_bytes){copy, size};
}

// Names end up on a terminal, which must not take them for commands.
static const char *read_name(reader *in) {
    char *name = (char *)read_bytes(in).data;
    for (char *c = name; *c; c++)
        if ((unsigned char)*c < ' ') *c = '?';
    return name;
}

static void read_start(reader *in) {
    tk_replay *replay = in->replay;
    replay->simulation_version = read_name(in);
    replay->game_name = read_name(in);
    takt_sim_desc *start = &replay->start;
    start->struct_size = sizeof *start;
    start->seed = (int64_t)read_fixed(in, 8);
    start->tick_rate = read_count(in, 1000);
    start->view_width = read_count(in, INT32_MAX);
    start->view_height = read_count(in, INT32_MAX);
    start->argument_count = read_count(in, MAX_ARGUMENTS);
    const char **arguments = tk_alloc(replay->heap, (size_t)start->argument_count * sizeof *arguments);
    require(in, arguments && start->tick_rate);
    for (int32_t i = 0; arguments && i < start->argument_count; i++) arguments[i] = read_bytes(in).data;
    start->arguments = arguments;
}

static void mark_tick_busy(reader *in) {
    tk_replay *replay = in->replay;
    int32_t count = replay->busy_ticks.count;
    if (count && replay->busy_ticks.items[count - 1].tick == replay->cursor) return;
    tk_replay_tick busy = {replay->cursor, replay->events.count, replay->messages.count};
    require(in, tk_array_push(replay->heap, &replay->busy_ticks, busy));
}

static void read_event(reader *in, takt_input_kind kind) {
    takt_input_event event = {kind, in->player};
    in->player = 1;
    if (tk_input_is_key(kind) || tk_input_is_finger(kind)) event.key = read_count(in, INT32_MAX);
    if (!tk_input_is_key(kind) && kind != TAKT_INPUT_RESET) event.position = read_point(in);
    if (tk_input_has_world(kind)) event.world = read_point(in);
    require(in, tk_input_check(&(takt_tick_input){.event_count = 1, .events = &event}) == TAKT_OK);
    mark_tick_busy(in);
    require(in, tk_array_push(in->replay->heap, &in->replay->events, event));
}

static void read_message(reader *in) {
    takt_message message = {.topic = read_bytes(in).data};
    message.bytes = read_bytes(in);
    mark_tick_busy(in);
    require(in, tk_array_push(in->replay->heap, &in->replay->messages, message));
}

static void read_answer(reader *in) {
    tk_replay *replay = in->replay;
    tk_replay_answer answer = {read_count(in, MAX_TICK)};
    const char *question = read_bytes(in).data;
    if (read_count(in, 1)) answer.bytes = read_bytes(in);
    uint64_t key = tk_hash_text(question), number = tk_map_get(&replay->question_by_text, key);
    tk_replay_question fresh = {question}, *asked = number ? &replay->questions.items[number - 1] : &fresh;
    require(in, number ? asked->answers.items[asked->answers.count - 1].tick <= answer.tick
                       : replay->questions.count < MAX_QUESTIONS);
    require(in, !in->is_broken && tk_array_push(replay->heap, &asked->answers, answer));
    if (number || in->is_broken) return;
    require(in, tk_array_push(replay->heap, &replay->questions, fresh) &&
                    tk_map_put(replay->heap, &replay->question_by_text, key, (uint64_t)replay->questions.count));
}

static void read_file(reader *in) {
    tk_replay *replay = in->replay;
    tk_replay_file file = {read_name(in)};
    file.hash = read_fixed(in, 8);
    uint64_t key = tk_hash_text(file.path), number = tk_map_get(&replay->file_by_path, key);
    if (number)
        replay->files.items[number - 1] = file;
    else
        require(in, tk_array_push(replay->heap, &replay->files, file) &&
                        tk_map_put(replay->heap, &replay->file_by_path, key, (uint64_t)replay->files.count));
}

static void add_mark(reader *in, tk_replay_marks *marks, int32_t tick, uint64_t value) {
    require(in, (!marks->count || marks->items[marks->count - 1].tick <= tick) &&
                    tk_array_push(in->replay->heap, marks, (tk_replay_mark){tick, value}));
}

static void read_hash(reader *in) {
    int32_t tick = read_count(in, MAX_TICK);
    add_mark(in, &in->replay->hashes, tick, read_fixed(in, 8));
}

static void read_check(reader *in, uint64_t tag) {
    add_mark(in, &in->replay->checks, in->replay->cursor, (tag << 8 | read_fixed(in, 1)) & TK_REPLAY_CHECK_MASK);
    require(in, in->replay->cursor < MAX_TICK);
    in->replay->cursor++;
}

static void read_edit(reader *in) {
    in->replay->edit_tick = read_count(in, MAX_TICK);
    in->replay->edit = read_name(in);
}

static void read_rewind(reader *in) {
    tk_replay_forget_after(in->replay, read_count(in, MAX_TICK - 1));
    require(in, (in->rewind_work += in->replay->questions.count) < MAX_REWIND_WORK);
}

static void read_record(reader *in) {
    tk_replay *replay = in->replay;
    uint64_t tag = read_fixed(in, 1);
    require(in, (tag == TK_REPLAY_START) == !replay->game_name);
    switch (tag) {
    case TK_REPLAY_START: read_start(in); break;
    case TK_REPLAY_ADVANCE: replay->cursor += read_count(in, MAX_TICK - replay->cursor); break;
    case TK_REPLAY_PLAYER: in->player = read_count(in, TAKT_MAX_PLAYERS); break;
    case TK_REPLAY_MESSAGE: read_message(in); break;
    case TK_REPLAY_ANSWER: read_answer(in); break;
    case TK_REPLAY_FILE: read_file(in); break;
    case TK_REPLAY_HASH: read_hash(in); break;
    case TK_REPLAY_EDIT: read_edit(in); break;
    case TK_REPLAY_REWIND: read_rewind(in); break;
    default: tag &TK_REPLAY_CHECK ? read_check(in, tag) : read_event(in, (takt_input_kind)tag);
    }
}

takt_result tk_replay_read_records(tk_replay *replay, const char *bytes, size_t size) {
    reader in = {replay, (const uint8_t *)bytes, (const uint8_t *)bytes + size, .player = 1};
    while (in.at < in.end) read_record(&in);
    if (!in.is_broken && replay->game_name) return TAKT_OK;
    if (tk_heap_ran_out(replay->heap)) return takt_error_set(TAKT_ERROR_LIMIT, "the replay does not fit in memory");
    return takt_error_set(TAKT_ERROR_FORMAT, "the replay holds an impossible record, so Takt did not write it");
}

tk_replay *tk_replay_parse(const char *bytes, size_t size, const char *name) {
    tk_replay *replay = tk_replay_new();
    if (!replay) return NULL;
    takt_result result = tk_replay_pages_read(bytes, size, &replay->record, &replay->ticks);
    if (result == TAKT_OK) result = tk_replay_read_records(replay, replay->record.items, (size_t)replay->record.count);
    tk_array_free(NULL, &replay->record);
    if (result == TAKT_OK) return replay;
    takt_error_set(result, "%s: %s", name, takt_error_message());
    tk_replay_destroy(replay);
    return NULL;
}
