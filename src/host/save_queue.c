#include "host/save_queue.h"

#include <stdio.h>

#include "base/hash.h"
#include "host/save_store.h"
#include "platform/clock.h"

enum {
    LAST_WAIT_SECONDS = 5
};

bool tk_slot_notes_add(tk_slot_notes *notes, const char *slot, takt_bytes rest) {
    tk_text note = {0};
    if (tk_text_append(&note, slot, strlen(slot) + 1) && (!rest.size || tk_text_append(&note, rest.data, rest.size)) &&
        tk_array_push(NULL, notes, note))
        return true;
    tk_array_free(NULL, &note);
    return false;
}

int32_t tk_slot_notes_find(const tk_slot_notes *notes, const char *slot) {
    int32_t index = notes->count - 1;
    while (index >= 0 && strcmp(notes->items[index].items, slot) != 0) index--;
    return index;
}

void tk_slot_notes_free(tk_slot_notes *notes) {
    for (int32_t i = 0; i < notes->count; i++) tk_array_free(NULL, &notes->items[i]);
    tk_array_free(NULL, notes);
}

takt_bytes tk_slot_note_rest(const tk_text *note) {
    size_t start = strlen(note->items) + 1;
    return (takt_bytes){note->items + start, (size_t)note->count - start};
}

static tk_text take_first(tk_slot_notes *notes) {
    if (!notes->count) return (tk_text){0};
    tk_text first = notes->items[0];
    tk_array_remove(notes, 0, 1);
    return first;
}

static void report(tk_save_queue *queue, tk_thread *thread, const char *slot, const char *cause) {
    if (queue->last_complaint != tk_hash_text(cause))
        fprintf(stderr, "warning: the save \"%s\" was not written: %s\n", slot, cause);
    queue->last_complaint = tk_hash_text(cause);
    tk_thread_lock(thread);
    tk_slot_notes_add(&queue->failures, slot, (takt_bytes){cause, strlen(cause) + 1});
    tk_thread_unlock(thread);
}

static void write_waiting(tk_thread *thread, void *context) {
    tk_save_queue *queue = context;
    for (;;) {
        tk_thread_lock(thread);
        tk_text note = take_first(&queue->waiting);
        tk_thread_unlock(thread);
        if (!note.items) return;
        if (tk_save_store_write(&queue->storage, note.items, tk_slot_note_rest(&note)) != TAKT_OK)
            report(queue, thread, note.items, takt_error_message());
        tk_array_free(NULL, &note);
        atomic_fetch_sub(&queue->unfinished, 1);
    }
}

// A deletion gives way only to another, since it also clears the way for a write over a newer save.
static void drop_superseded(tk_save_queue *queue, const char *slot, bool is_deletion) {
    for (int32_t index; (index = tk_slot_notes_find(&queue->waiting, slot)) >= 0;) {
        tk_text *note = &queue->waiting.items[index];
        if (!is_deletion && !tk_slot_note_rest(note).size) return;
        tk_array_free(NULL, note);
        tk_array_remove(&queue->waiting, index, 1);
        atomic_fetch_sub(&queue->unfinished, 1);
    }
}

void tk_save_queue_add(tk_save_queue *queue, const char *slot, takt_bytes file) {
    if (!queue->thread) queue->thread = tk_thread_serve(write_waiting, queue);
    tk_thread_lock(queue->thread);
    drop_superseded(queue, slot, !file.size);
    bool is_queued = tk_slot_notes_add(&queue->waiting, slot, file);
    atomic_fetch_add(&queue->unfinished, is_queued);
    if (!is_queued) tk_slot_notes_add(&queue->failures, slot, (takt_bytes){"out of memory", sizeof "out of memory"});
    tk_thread_unlock(queue->thread);
    if (queue->thread)
        tk_thread_wake(queue->thread);
    else
        write_waiting(NULL, queue);
}

tk_text tk_save_queue_take_failure(tk_save_queue *queue) {
    tk_thread_lock(queue->thread);
    tk_text failure = take_first(&queue->failures);
    tk_thread_unlock(queue->thread);
    return failure;
}

void tk_save_queue_finish(tk_save_queue *queue) {
    tk_thread_stop(queue->thread);
    queue->thread = NULL;
}

void tk_save_queue_await_briefly(tk_save_queue *queue) {
    int64_t end = tk_clock_now() + LAST_WAIT_SECONDS * TK_SECOND;
    while (atomic_load(&queue->unfinished) && tk_clock_now() < end)
        tk_clock_sleep_until(tk_clock_now() + TK_SECOND / 1000);
}

void tk_save_queue_free(tk_save_queue *queue) {
    tk_save_queue_finish(queue);
    tk_slot_notes_free(&queue->waiting);
    tk_slot_notes_free(&queue->failures);
}
