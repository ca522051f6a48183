// `takt test`: finds a game's tests, runs each in a child, and reports.
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/suggest.h"
#include "command.h"
#include "editor_files.h"
#include "game.h"
#include "junit.h"
#include "platform/files.h"
#include "test_case.h"

enum {
    DEFAULT_TIMEOUT = 60,
    DEFAULT_WATCHDOG = 5,
    MAX_NUMBER = 86400,
    SHOWN_LINES = 40, // of a failed test's output
};

typedef struct session {
    tk_test_settings settings;
    const char *operand, *filter, *junit;
    int32_t only; // or -1
    bool verbose, is_child;

    tk_os_path game, file; // the file is empty unless one was named
    TK_ARRAY(tk_test_case) cases;
    int32_t failed, filtered;
} session;

// The command line

static takt_result read_number(const char *option, const char *text, int32_t *number) {
    char *end;
    long value = strtol(text, &end, 10);
    if (*end || value < 0 || value > MAX_NUMBER)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s takes a whole number from 0 to %d, not \"%s\"", option,
                              MAX_NUMBER, text);
    *number = (int32_t)value;
    return TAKT_OK;
}

static takt_result read_option(session *s, int argc, char **argv, int *index) {
    const struct {
        const char *name, *example;
        const char **text;
        int32_t *number;
        bool *flag;
    } options[] = {
        {"--filter", "menu", .text = &s->filter},
        {"--junit", "results.xml", .text = &s->junit},
        {"--timeout", "300", .number = &s->settings.timeout},
        {"--watchdog", "30", .number = &s->settings.watchdog},
        {"--only", "1", .number = &s->only},
        {"--update", .flag = &s->settings.update},
        {"--verbose", .flag = &s->verbose},
        {"--as-child", .flag = &s->is_child},
    };
    const char *word = argv[*index];
    size_t length = strcspn(word, "=");
    tk_suggestion near = {.wanted = word};
    for (int i = 0; i < TK_COUNT(options); i++) {
        const char *name = options[i].name;
        tk_suggest(&near, name);
        if (strlen(name) != length || strncmp(name, word, length) != 0) continue;
        if (options[i].flag) {
            *options[i].flag = true;
            return word[length] ? takt_error_set(TAKT_ERROR_ARGUMENT, "%s takes no value", name) : TAKT_OK;
        }
        bool has_next = *index + 1 < argc && strncmp(argv[*index + 1], "--", 2) != 0;
        const char *value = word[length] ? word + length + 1 : has_next ? argv[++*index] : "";
        if (!*value)
            return takt_error_set(TAKT_ERROR_ARGUMENT, "%s needs a value, as in %s %s", name, name, options[i].example);
        if (options[i].number) return read_number(name, value, options[i].number);
        *options[i].text = value;
        return TAKT_OK;
    }
    return takt_error_set(TAKT_ERROR_ARGUMENT, "there is no option \"%s\"%s", word, near.hint);
}

static takt_result read_command_line(session *s, int argc, char **argv) {
    bool past_dashes = false;
    for (int i = 1; i < argc; i++) {
        if (!past_dashes && strcmp(argv[i], "--") == 0)
            past_dashes = true;
        else if (!past_dashes && argv[i][0] == '-')
            TK_TRY(read_option(s, argc, argv, &i));
        else if (!s->operand && argv[i][0])
            s->operand = argv[i];
        else
            return takt_error_set(TAKT_ERROR_ARGUMENT, "it takes one GAME, and not \"%s\"; --filter TEXT picks tests",
                                  argv[i]);
    }
    if (!s->operand) s->operand = ".";
    if (s->only < 0 || tk_os_path_ends_with(s->operand, ".lua")) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "--only needs a test file in place of GAME, as in tests/menu.lua");
}

// The operand is a game's folder, or a file GAME/tests/NAME.lua.
static takt_result find_game(session *s) {
    s->settings.game = s->operand;
    if (!tk_os_path_ends_with(s->operand, ".lua") || tk_file_kind_of(s->operand) == TK_FILE_FOLDER)
        return tk_game_check_folder(s->operand);
    if (tk_file_kind_of(s->operand) == TK_FILE_MISSING)
        return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no such file", s->operand);
    tk_os_path given, folder;
    tk_os_path_folder(&given, s->operand);
    folder = given;
    if (strcmp(tk_os_path_name(given.text), "tests") != 0) TK_TRY(tk_os_path_resolve(&folder, given.text));
    if (strcmp(tk_os_path_name(folder.text), "tests") != 0)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "%s: give a game's folder, or a file in its tests folder",
                              s->operand);
    tk_os_path_folder(&s->game, folder.text);
    s->settings.game = s->game.text;
    return tk_os_path_join(&s->file, "tests", tk_os_path_name(s->operand));
}

// Reporting

static int32_t count_lines(const tk_text *text) {
    int32_t count = 0;
    for (int32_t i = 0; i < text->count; i++) count += text->items[i] == '\n' || i == text->count - 1;
    return count;
}

static void print_lines(const tk_text *text, const char *margin, int32_t skipped) {
    if (skipped > 0) printf("%s(%d earlier lines; --verbose shows them)\n", margin, skipped);
    for (int32_t at = 0, length; at < text->count; at += length + 1) {
        length = (int32_t)strcspn(text->items + at, "\n");
        if (skipped-- <= 0) printf("%s%.*s\n", margin, length, text->items + at);
    }
}

// Takes the case over.
static takt_result report(session *s, tk_test_case *test) {
    bool failed = test->failure.count > 0;
    s->failed += failed;
    printf("%s %s: %s\n", failed ? "FAIL" : "ok  ", test->file, test->name);
    if (failed || s->verbose)
        print_lines(&test->output, "     | ", s->verbose ? 0 : count_lines(&test->output) - SHOWN_LINES);
    print_lines(&test->failure, "     ", 0);
    print_lines(&test->notes, "     ", 0);
    fflush(stdout);
    if (tk_array_push(NULL, &s->cases, *test)) return TAKT_OK;
    tk_test_case_free(test);
    return tk_out_of_memory();
}

// Running

static void lower(char *text) {
    for (; *text; text++)
        if (*text >= 'A' && *text <= 'Z') *text |= ' ';
}

static bool is_wanted(const session *s, const tk_test_case *test) {
    if (!s->filter) return true;
    char title[sizeof test->file + sizeof test->name + 2], filter[sizeof title + 1];
    snprintf(title, sizeof title, "%s: %s", test->file, test->name);
    snprintf(filter, sizeof filter, "%s", s->filter);
    lower(title);
    lower(filter);
    return strstr(title, filter);
}

static takt_result run_file(session *s, const char *name) {
    tk_test_case listing = {.name = "(loading the file)"};
    snprintf(listing.file, sizeof listing.file, "tests/%s", name);
    tk_test_case_run(&s->settings, &listing, 0);
    if (listing.failure.count) return report(s, &listing);
    takt_result result = TAKT_OK;
    for (int32_t at = 0, number = 1, length; result == TAKT_OK && at < listing.names.count;
         at += length + 1, number++) {
        length = (int32_t)strcspn(listing.names.items + at, "\n");
        tk_test_case test = {0};
        memcpy(test.file, listing.file, sizeof test.file);
        snprintf(test.name, sizeof test.name, "%.*s", length, listing.names.items + at);
        if (is_wanted(s, &test)) {
            tk_test_case_run(&s->settings, &test, number);
            result = report(s, &test);
        } else {
            s->filtered++;
        }
    }
    tk_test_case_free(&listing);
    return result;
}

static takt_result visit(void *context, const char *name, tk_file_kind kind) {
    bool is_test = kind == TK_FILE_PLAIN && name[0] != '.' && tk_os_path_ends_with(name, ".lua");
    return is_test ? run_file(context, name) : TAKT_OK;
}

static takt_result run_all(session *s) {
    const char *game = s->settings.game;
    if (s->junit) TK_TRY(tk_junit_check_path(s->junit));
    TK_TRY(tk_game_check_folder(game)); // a cartridge has no tests
    // C code is built here, so that a compiler's error is told once.
    tk_game opened;
    TK_TRY(tk_game_open(&opened, (takt_app_desc){sizeof(takt_app_desc), .game_dir = game, .isolated = true}));
    tk_game_close(&opened);
    tk_refresh_lua_stubs(game);

    tk_os_path folder;
    TK_TRY(tk_os_path_join(&folder, game, "tests"));
    if (s->file.text[0])
        TK_TRY(run_file(s, tk_os_path_name(s->file.text)));
    else if (tk_file_kind_of(folder.text) == TK_FILE_FOLDER)
        TK_TRY(tk_folder_list(folder.text, visit, s));
    printf("%d passed, %d failed\n", s->cases.count - s->failed, s->failed);
    fflush(stdout);
    if (s->junit) TK_TRY(tk_junit_write(s->junit, s->cases.items, s->cases.count));
    if (s->cases.count > 0) return TAKT_OK;
    if (s->filtered) return takt_error_set(TAKT_ERROR_NOT_FOUND, "no test has \"%s\" in its file or name", s->filter);
    return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no .lua file here; `takt test --help` shows a first test",
                          folder.text);
}

int tk_command_test(int argc, char **argv) {
    session s = {.settings = {.program = argv[0], .timeout = DEFAULT_TIMEOUT, .watchdog = DEFAULT_WATCHDOG},
                 .only = -1};
    if (read_command_line(&s, argc, argv) != TAKT_OK) return tk_report_usage("test");
    if (find_game(&s) != TAKT_OK) return tk_report_failure();
    if (s.only >= 0 && s.file.text[0]) return tk_test_case_run_here(&s.settings, s.file.text, s.only, s.is_child);
    takt_result result = run_all(&s);
    for (int32_t i = 0; i < s.cases.count; i++) tk_test_case_free(&s.cases.items[i]);
    tk_array_free(NULL, &s.cases);
    return result != TAKT_OK ? tk_report_failure() : s.failed ? TK_EXIT_FAILED : TK_EXIT_OK;
}
