// Saves, as the simulation sees them: what a slot held when the run first asked, under what the game has written since.
#pragma once

#include <takt/save.h>

#include "base/text.h"

/// With a slot's name. As a question, the answer is nothing, or TK_SAVE_HELD and the file, or TK_SAVE_REFUSED and the
/// cause. As a message to the host, it has the file, or no bytes for a deletion.
#define TK_SAVE_TOPIC "save/"
/// A question. The answer has each slot's name and a zero.
#define TK_SAVE_LIST_QUESTION "saves"
/// A message from the host, with a slot's name and a cause, each ended by a zero.
#define TK_SAVE_FAILED_TOPIC "save_failed"

enum {
    TK_SAVE_HELD = '=',
    TK_SAVE_REFUSED = '!',
    TK_SAVE_MAX_NAME = 64,
};

typedef struct tk_written_slot {
    const char *name;
    char *file; // NULL after a deletion
    size_t size;
    uint64_t hash; // of the name and the file
} tk_written_slot;

/// In the state heap.
typedef struct tk_save_state {
    TK_ARRAY(tk_written_slot) written;
    int32_t version;
    bool is_version_used; // by a read or a write; not hashed, so that looking at a save changes no game
} tk_save_state;

/// Outside state.
typedef struct tk_saves {
    tk_save_state *state;
    takt_save_migrate migrate;
    bool is_migrating;
    takt_heap *values; // the records that were read in this tick; NULL until there is one
    tk_text table;     // being packed
    TK_ARRAY(const char *) names;
    tk_text name_bytes;
} tk_saves;

void tk_save_plugin(takt_sim *sim);
tk_saves *tk_saves_of(takt_sim *sim);
