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

// Its index, or 0.
static int find_option(int argc, char **argv, const char *name) {
    size_t length = strlen(name);
    for (int i = 1; i < argc; i++) {
        if (strncmp(argv[i], name, length) == 0 && (!argv[i][length] || argv[i][length] == '=')) return i;
        if (strcmp(argv[i], "--") == 0) break;
    }
    return 0;
}

bool tk_has_option(int argc, char **argv, const char *name) {
    return find_option(argc, argv, name) > 0;
}

void tk_remove_words(int *argc, char **argv, int index, int count) {
    *argc -= count;
    memmove(argv + index, argv + index + count, (size_t)(*argc - index) * sizeof *argv);
}

takt_result tk_take_option(int *argc, char **argv, const char *name, const char *example, const char **value) {
    for (int i; (i = find_option(*argc, argv, name));) {
        const char *equals = strchr(argv[i], '=');
        *value = equals ? equals + 1 : i + 1 < *argc && strncmp(argv[i + 1], "--", 2) != 0 ? argv[i + 1] : "";
        if (!**value) return takt_error_set(TAKT_ERROR_ARGUMENT, "%s needs a value, as in %s %s", name, name, example);
        tk_remove_words(argc, argv, i, equals ? 1 : 2);
    }
    return TAKT_OK;
}

bool tk_is_watched(int argc, char **argv) {
    return !tk_has_option(argc, argv, "--headless") && !tk_has_option(argc, argv, "--ticks");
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
