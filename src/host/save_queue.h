// Writes on their way to storage, which a thread carries out in order so that no tick waits for the disk.
#pragma once

#include <stdatomic.h>

#include "platform/storage.h"
#include "platform/thread.h"

/// A slot's name and a zero, followed by a file, by nothing for a deletion, or by a failure's cause and a zero.
typedef TK_ARRAY(tk_text) tk_slot_notes;

typedef struct tk_save_queue {
    tk_storage storage;
    tk_thread *thread;               // NULL until there is work
    tk_slot_notes waiting, failures; // under the thread's lock
    atomic_int unfinished;           // the waiting writes, and the one under way
    uint64_t last_complaint;         // the thread's own: a hash of what it last warned of
} tk_save_queue;

/// Copies a write, or with no bytes a deletion. It takes the place of a write to that slot which still waits.
void tk_save_queue_add(tk_save_queue *queue, const char *slot, takt_bytes file);

/// Takes the oldest failure, for the caller to free. It is empty if there is none.
tk_text tk_save_queue_take_failure(tk_save_queue *queue);

/// Waits for all writes, and ends the thread.
void tk_save_queue_finish(tk_save_queue *queue);

/// Gives the writes a few seconds to finish, with calls that are safe in a signal handler.
void tk_save_queue_await_briefly(tk_save_queue *queue);

void tk_save_queue_free(tk_save_queue *queue);

/// False when memory has run out.
bool tk_slot_notes_add(tk_slot_notes *notes, const char *slot, takt_bytes rest);
/// The index of the slot's last note, or -1.
int32_t tk_slot_notes_find(const tk_slot_notes *notes, const char *slot);
void tk_slot_notes_free(tk_slot_notes *notes);
/// What follows the name.
takt_bytes tk_slot_note_rest(const tk_text *note);
