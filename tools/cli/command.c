#include "command.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/suggest.h"

int tk_report_failure(void) {
    fprintf(stderr, "%s\n", takt_error_message());
    return TK_EXIT_FAILED;
}

int tk_report_usage(const char *command) {
    const char *space = command ? " " : "";
    if (!command) command = "";
    fprintf(stderr, "takt%s%s: %s\nSee `takt%s%s --help`.\n", space, command, takt_error_message(), space, command);
    return TK_EXIT_USAGE;
}

static takt_result read_option(tk_simple_line *line, int argc, char **argv, int *index) {
    const char *word = argv[*index];
    size_t length = strlen(line->option);
    if (strncmp(word, line->option, length) != 0 || (word[length] && word[length] != '=')) {
        tk_suggestion near = {.wanted = word};
        tk_suggest(&near, line->option);
        return takt_error_set(TAKT_ERROR_ARGUMENT, "there is no option \"%s\"%s", word, near.hint);
    }
    if (word[length])
        line->value = word + length + 1;
    else
        line->value = *index + 1 < argc ? argv[++*index] : "";
    if (line->value[0]) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s needs a value, as in %s %s", line->option, line->option,
                          line->example);
}

takt_result tk_simple_line_read(tk_simple_line *line, int argc, char **argv) {
    bool past_dashes = false;
    for (int i = 1; i < argc; i++) {
        if (!past_dashes && strcmp(argv[i], "--") == 0)
            past_dashes = true;
        else if (!past_dashes && argv[i][0] == '-')
            TK_TRY(read_option(line, argc, argv, &i));
        else if (!line->operand)
            line->operand = argv[i];
        else
            return takt_error_set(TAKT_ERROR_ARGUMENT, "it takes one %s, but \"%s\" follows \"%s\"", line->operand_name,
                                  argv[i], line->operand);
    }
    if (line->operand && line->operand[0]) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s is missing", line->operand_name);
}
