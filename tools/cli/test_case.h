// One test of a game, in a process of its own: both the child's side and the parent's.
#pragma once

#include "base/text.h"

typedef struct tk_test_settings {
    const char *program, *game;
    int32_t timeout, watchdog; // in seconds; 0 is none
    bool update;
} tk_test_settings;

/// What became of a test, or of listing a file's tests. It passed if `failure` is empty.
typedef struct tk_test_case {
    char file[272]; // such as "tests/menu.lua"
    char name[208];
    double seconds;
    tk_text failure, notes, output;
    tk_text names; // that a listing gave, a line each
} tk_test_case;

/// Runs the test of that number in this process, or with 0 lists the file's, and gives the exit status.
/// `for_parent` marks the news in the output, for tk_test_case_run to find.
int tk_test_case_run_here(const tk_test_settings *settings, const char *file, int32_t number, bool for_parent);

/// Does the same in a child, for a case that has its `file`.
void tk_test_case_run(const tk_test_settings *settings, tk_test_case *test, int32_t number);
void tk_test_case_free(tk_test_case *test);
