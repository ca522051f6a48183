// The application's memory of its run. A tick takes its input from the log if it has run before, else from the source
// if that reaches so far, and else from the devices. Only in the last two cases does it join the log.
#pragma once

#include <takt/app.h>

#include "platform/files.h"
#include "sim/replay/replay.h"

typedef TK_ARRAY(takt_message) tk_messages;

/// Appends a copy.
takt_result tk_messages_add(tk_messages *messages, takt_message message);
void tk_messages_free(tk_messages *messages);

typedef struct tk_unlogged_answer {
    const char *question;
    tk_text bytes; // with no items, "nothing"
} tk_unlogged_answer;

typedef struct tk_history {
    tk_replay *log;
    tk_replay *source; // a replay that is played, or after a restart the log of the run before; may be NULL
    TK_ARRAY(tk_replay_file) files;        // the game's, as they were last read
    tk_map file_by_path;                   // to the index + 1
    tk_messages waiting, sent;             // for the next tick, and of the last; each owns its bytes
    uint64_t printed;                      // a hash of what the last tick printed
    int64_t answered_tick;                 // one past the tick whose changing answers are settled
    int64_t owed_tick;                     // one past a tick that failed, so that its messages were never carried out
    TK_ARRAY(tk_unlogged_answer) unlogged; // those for which the log had no room
    bool is_logged;                        // the last tick had run before
    bool is_repeating;                     // the game's code runs as it has before, so it has no effect outside

    tk_open_file recording;
    size_t last_written_page;
    takt_result recording_result;

    takt_snapshot *first; // of the start, or of the last edit; NULL until it is needed
    takt_snapshot_ring *ring;
    bool is_seeking;

    bool same_code;   // as the replay that is played was recorded with
    int64_t matched;  // the last tick that was seen to match it
    int64_t diverged; // or -1
    bool is_aside;    // a console asks, whose answers stay out of the log
    tk_text aside;
} tk_history;

// history.c

/// Makes the log. With a replay to play, that says how the simulation starts, in place of `start`.
takt_result tk_history_open(takt_app *app, const takt_sim_desc *start);
void tk_history_close(tk_history *history);
/// A log with no ticks, which knows the files that were read so far. NULL on failure.
tk_replay *tk_history_new_log(takt_app *app, const takt_sim_desc *start);

void tk_history_note_file(void *context, const char *path, uint64_t hash);

/// Gives the next tick's input, if it is known.
bool tk_history_recall(takt_app *app, takt_tick_input *input);
void tk_history_attach_messages(tk_history *history, takt_tick_input *input);
void tk_history_before_tick(takt_app *app, const takt_tick_input *input);
/// Also after the start, which is tick 0.
takt_result tk_history_after_tick(takt_app *app);
/// Prints what the game printed and carries out its messages, or drops them.
void tk_history_carry_out(takt_app *app);
/// Before on_stop.
void tk_history_finish(takt_app *app);

// answers.c

takt_bytes tk_history_answer(void *context, const char *question);
void tk_history_free_answers(tk_history *history);

// recording.c

/// Replaces the file that the settings name, if any, with the log.
takt_result tk_history_begin_recording(takt_app *app);
/// Brings that file up to date. A failure is reported once, and ends the recording but not the game.
void tk_history_flush(takt_app *app);

// playback.c

/// Reads the replay that the settings name, and says how this game or engine differs from the recorded one.
takt_result tk_history_load_replay(takt_app *app);
void tk_history_compare(takt_app *app);
/// The 64 bits from which a tick's check is cut: what can be seen of the game, whatever its code looks like.
uint64_t tk_history_check(takt_app *app);
/// Fails if a replay diverged or the recording broke off.
takt_result tk_history_verdict(takt_app *app);

// timeline.c

void tk_history_keep_snapshot(takt_app *app);
void tk_history_drop_snapshots(tk_history *history);
void tk_history_edit(takt_app *app, const char *what);
void tk_history_restored(takt_app *app);
