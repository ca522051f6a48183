// Looking things up in a replay.
#include "sim/replay/replay.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"

tk_replay *tk_replay_new(void) {
    tk_replay *replay = calloc(1, sizeof *replay);
    if (replay) replay->heap = tk_heap_create((size_t)1 << 30);
    if (replay && replay->heap) return replay;
    free(replay);
    tk_out_of_memory();
    return NULL;
}

void tk_replay_destroy(tk_replay *replay) {
    if (!replay) return;
    tk_heap_destroy(replay->heap);
    tk_array_free(NULL, &replay->image);
    tk_array_free(NULL, &replay->record);
    free(replay);
}

static int32_t count_until(const void *items, int32_t count, size_t size, int64_t tick) {
    int32_t low = 0;
    while (low < count) {
        int32_t middle = low + (count - low) / 2;
        if (*(const int32_t *)((const char *)items + (size_t)middle * size) <= tick)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

// How many items of a sorted array have a tick up to this one.
#define COUNT_UNTIL(array, tick) count_until((array).items, (array).count, sizeof *(array).items, tick)

// Where the input of the busy tick at `index`, or else of the next to come, begins.
static tk_replay_tick start_of(const tk_replay *replay, int32_t index) {
    if (index < replay->busy_ticks.count) return replay->busy_ticks.items[index];
    return (tk_replay_tick){-1, replay->events.count, replay->messages.count};
}

takt_tick_input tk_replay_input(const tk_replay *replay, int64_t tick) {
    takt_tick_input input = {.struct_size = sizeof input};
    int32_t index = COUNT_UNTIL(replay->busy_ticks, tick - 1);
    tk_replay_tick from = start_of(replay, index), to = start_of(replay, index + 1);
    if (from.tick != tick) return input;
    input.event_count = to.first_event - from.first_event;
    input.message_count = to.first_message - from.first_message;
    if (input.event_count) input.events = replay->events.items + from.first_event;
    if (input.message_count) input.messages = replay->messages.items + from.first_message;
    return input;
}

const tk_replay_mark *tk_replay_mark_until(const tk_replay_marks *marks, int64_t tick) {
    int32_t count = COUNT_UNTIL(*marks, tick);
    return count ? &marks->items[count - 1] : NULL;
}

const tk_replay_answer *tk_replay_answer_at(const tk_replay *replay, int64_t tick, const char *question) {
    uint64_t number = tk_map_get(&replay->question_by_text, tk_hash_text(question));
    if (!number) return NULL;
    const tk_replay_question *asked = &replay->questions.items[number - 1];
    int32_t count = COUNT_UNTIL(asked->answers, tick);
    return &asked->answers.items[count ? count - 1 : 0];
}

const tk_replay_file *tk_replay_file_at(const tk_replay *replay, const char *path) {
    uint64_t number = tk_map_get(&replay->file_by_path, tk_hash_text(path));
    return number ? &replay->files.items[number - 1] : NULL;
}

void tk_replay_forget_after(tk_replay *replay, int32_t tick) {
    int32_t kept = COUNT_UNTIL(replay->busy_ticks, tick);
    tk_replay_tick end = start_of(replay, kept);
    replay->busy_ticks.count = kept;
    replay->events.count = end.first_event;
    replay->messages.count = end.first_message;
    replay->checks.count = COUNT_UNTIL(replay->checks, tick);
    replay->hashes.count = COUNT_UNTIL(replay->hashes, tick);
    for (int32_t i = 0; i < replay->questions.count; i++) {
        tk_replay_question *asked = &replay->questions.items[i];
        if (asked->answers.items[0].tick > tick) asked->answers.items[0].tick = tick;
        asked->answers.count = COUNT_UNTIL(asked->answers, tick);
    }
    if (replay->edit_tick > tick) replay->edit_tick = tick;
    replay->cursor = tick + 1;
}
