// `takt verify` plays a game several times, each in a process of its own, since a C game's static variables would
// outlast a run. The processes talk through files in GAME/.takt.
#pragma once

#include <takt/app.h>

#include "platform/files.h"

/// Makes `takt verify` play one run: it is followed by the run's digit and the stem of the files.
#define TK_VERIFY_RUN_OPTION "--one-run"

typedef enum tk_verify_run {
    TK_VERIFY_STRAIGHT, // writes the replay and the hashes; the next three compare themselves with those
    TK_VERIFY_SECOND,
    TK_VERIFY_ROLLBACK,
    TK_VERIFY_DRAWN,
    TK_VERIFY_WITNESS, // a straight run to the tick of a mismatch, to give the other side of it
} tk_verify_run;

typedef struct tk_verify_files {
    tk_os_path input;    // generated
    tk_os_path replay;   // of the straight run
    tk_os_path hashes;   // uint64_t: for each tick from 0, the number of parts and the hash of each
    tk_os_path mismatch; // lines: the tick, and the name of each part that differs
    tk_os_path found;    // lines of a path, a tab and a value: those parts in the run that differs
    tk_os_path expected; // the same, of the witness
    tk_os_path ending;   // the last tick, written once a run has done its work
} tk_verify_files;

typedef struct tk_verify_job {
    takt_app_desc desc; // for the straight run
    tk_verify_files files;
} tk_verify_job;

// verify_run.c

takt_result tk_verify_play(const tk_verify_job *job, tk_verify_run run);

// verify_input.c

/// Writes an input script that plays the game in `folder`, mostly with the keys that its files name.
takt_result tk_verify_generate_input(const char *path, const char *folder, int64_t seed, int64_t ticks, takt_vec2 view);

// verify_diff.c

/// Prints the first leaves in which two descriptions differ, and gives how many do. It cuts both texts into pieces.
int32_t tk_verify_print_differences(tk_text *expected, tk_text *found);

/// Cuts the next line off a text, which may be NULL. Gives NULL at the end.
char *tk_verify_take_line(char **rest);
