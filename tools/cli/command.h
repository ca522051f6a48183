// The commands of `takt`. Each takes the command line without its own name, and gives the exit status.
#pragma once

#include <takt/core.h>

enum {
    TK_EXIT_OK,
    TK_EXIT_FAILED, // the game or a file
    TK_EXIT_USAGE,  // the command line
};

int tk_command_export(int argc, char **argv);
int tk_command_new(int argc, char **argv);
int tk_command_replay(int argc, char **argv);
int tk_command_run(int argc, char **argv);
int tk_command_run_web(int argc, char **argv);
int tk_command_test(int argc, char **argv);
int tk_command_verify(int argc, char **argv);
int tk_command_view(int argc, char **argv);

/// Prints the last error, and gives TK_EXIT_FAILED.
int tk_report_failure(void);

/// Prints the last error and where to find help, and gives TK_EXIT_USAGE. `command` may be NULL.
int tk_report_usage(const char *command);

/// Whether the option, with or without a value, comes before any `--`.
bool tk_has_option(int argc, char **argv, const char *name);

/// Takes an option and its value out of a command line, if it comes before any `--`.
takt_result tk_take_option(int *argc, char **argv, const char *name, const char *example, const char **value);

void tk_remove_words(int *argc, char **argv, int index, int count);

/// Whether somebody may watch the run, as neither --headless nor --ticks is given.
bool tk_is_watched(int argc, char **argv);

/// A command line of the form `COMMAND OPERAND [OPTION VALUE]`, in either order.
typedef struct tk_simple_line {
    const char *operand_name, *option, *example; // such as "DIR", "--template" and "2d"
    const char *operand, *value;                 // what was read; the value stays as it was without the option
} tk_simple_line;

takt_result tk_simple_line_read(tk_simple_line *line, int argc, char **argv);
