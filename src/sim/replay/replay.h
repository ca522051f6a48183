// All that reached a run from outside, both as a file's bytes and in a form that is quick to look up.
// Writing encodes a record and then reads it back as a file's would be, so the two forms cannot disagree.
#pragma once

#include <takt/sim.h>

#include "base/map.h"
#include "sim/replay/pages.h"

/// The first byte of each record. Input belongs to the tick at the cursor, which starts at 0.
typedef enum tk_replay_tag {
    // Up to TK_REPLAY_START, an input event of that takt_input_kind.
    TK_REPLAY_START = 0x40, // the simulation's version, the game's name, seed, tick rate, view size and arguments
    TK_REPLAY_ADVANCE,      // a number to add to the cursor
    TK_REPLAY_PLAYER,       // whose the next event is, if not player 1's
    TK_REPLAY_MESSAGE,      // topic, bytes
    TK_REPLAY_ANSWER,       // tick, question, whether there is an answer, bytes
    TK_REPLAY_FILE,         // path, hash
    TK_REPLAY_HASH,         // tick, the hash of the whole state
    TK_REPLAY_EDIT,         // tick, what changed the game after it
    TK_REPLAY_REWIND,       // the last tick that stands
    TK_REPLAY_CHECK = 0x80, // with the next byte, 15 bits of the tick's check; then the cursor moves on by one
} tk_replay_tag;

enum {
    TK_REPLAY_CHECK_MASK = 0x7fff
};

// Each of the three below starts with its tick, by which its array is sorted.

typedef struct tk_replay_tick {
    int32_t tick, first_event, first_message;
} tk_replay_tick;

typedef struct tk_replay_mark {
    int32_t tick;
    uint64_t value;
} tk_replay_mark;

typedef struct tk_replay_answer {
    int32_t tick;
    takt_bytes bytes;
} tk_replay_answer;

typedef TK_ARRAY(tk_replay_mark) tk_replay_marks;

typedef struct tk_replay_question {
    const char *text;
    TK_ARRAY(tk_replay_answer) answers; // never empty
} tk_replay_question;

typedef struct tk_replay_file {
    const char *path;
    uint64_t hash;
} tk_replay_file;

typedef struct tk_replay {
    takt_heap *heap; // holds all but `image` and `record`
    tk_text image;   // the file; empty for a replay that was parsed
    tk_text record;  // being encoded
    bool is_full;    // a record could not be kept, so no later one is

    const char *simulation_version, *game_name;
    takt_sim_desc start; // without content or host
    int32_t ticks;       // that have begun
    int32_t cursor;
    const char *edit;                    // the first change that was not input, or NULL
    int32_t edit_tick;                   // the last tick before it
    TK_ARRAY(tk_replay_tick) busy_ticks; // those with input
    TK_ARRAY(takt_input_event) events;
    TK_ARRAY(takt_message) messages;
    tk_replay_marks checks, hashes;
    TK_ARRAY(tk_replay_question) questions;
    TK_ARRAY(tk_replay_file) files;
    tk_map question_by_text, file_by_path; // to the index + 1
} tk_replay;

// replay.c

/// An empty one, with no start. NULL when memory has run out.
tk_replay *tk_replay_new(void);
void tk_replay_destroy(tk_replay *replay);

/// A tick's input, which lasts until the replay next changes.
takt_tick_input tk_replay_input(const tk_replay *replay, int64_t tick);
/// The last mark up to `tick`, or NULL.
const tk_replay_mark *tk_replay_mark_until(const tk_replay_marks *marks, int64_t tick);
/// The last answer up to `tick`; for code that asks sooner than the recorded run did, the first. NULL if there is none.
const tk_replay_answer *tk_replay_answer_at(const tk_replay *replay, int64_t tick, const char *question);
const tk_replay_file *tk_replay_file_at(const tk_replay *replay, const char *path);
/// Forgets what follows `tick`, but for each question's first answer, which the world outside may no longer give.
void tk_replay_forget_after(tk_replay *replay, int32_t tick);

// read.c

/// Gives NULL on failure, with a message that starts with `name`.
tk_replay *tk_replay_parse(const char *bytes, size_t size, const char *name);
takt_result tk_replay_read_records(tk_replay *replay, const char *bytes, size_t size);

// write.c. These set `is_full` in place of failing.

/// Gives NULL on failure.
tk_replay *tk_replay_create(const takt_sim_desc *start, const char *game_name);
void tk_replay_add_tick(tk_replay *replay, const takt_tick_input *input);
/// For the last tick, once it has run, and at most once.
void tk_replay_add_check(tk_replay *replay, uint64_t check);
void tk_replay_add_hash(tk_replay *replay, uint64_t hash);
/// Bytes with NULL data say that there was no answer.
void tk_replay_add_answer(tk_replay *replay, const char *question, takt_bytes answer);
void tk_replay_add_file(tk_replay *replay, const char *path, uint64_t hash);
void tk_replay_add_edit(tk_replay *replay, const char *what);
/// Makes `tick` the last.
void tk_replay_add_rewind(tk_replay *replay, int64_t tick);
