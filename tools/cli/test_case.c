// A child tells its news amid whatever the game prints, each piece as MARK, a letter, the text and a zero.
#include "test_case.h"

#include <stdio.h>
#include <takt/testing.h>

#include "base/error.h"
#include "cartridge.h"
#include "command.h"
#include "platform/child.h"
#include "platform/clock.h"
#include "platform/files.h"

enum {
    PASSED = TAKT_TEST_NOTE + 1, // an exit status of 0 is not enough, since a game in C can call exit
    C_PATIENCE = 4,              // times the watchdog's limit, by when that has ended a hang by itself
};

static const char mark[] = "\0takt test ";

static void tell_parent(void *context, takt_test_news news, const char *text) {
    (void)context;
    fwrite(mark, 1, sizeof mark - 1, stdout);
    printf("%c%s%c", 'a' + (int)news, text, 0);
    fflush(stdout);
}

static void tell_user(void *context, takt_test_news news, const char *text) {
    (void)context;
    fprintf(news == TAKT_TEST_NAME ? stdout : stderr, "%s\n", text);
}

static takt_result name_replay(tk_os_path *path, const char *game, const char *file, int32_t number) {
    const char *name = tk_os_path_name(file);
    tk_os_path inside;
    snprintf(inside.text, sizeof inside.text, ".takt/test-%.*s-%d.replay", (int)(strlen(name) - strlen(".lua")), name,
             number);
    return tk_os_path_join(path, game, inside.text);
}

int tk_test_case_run_here(const tk_test_settings *settings, const char *file, int32_t number, bool for_parent) {
    tk_cartridge cartridge;
    tk_os_path replay;
    if (name_replay(&replay, settings->game, file, number) != TAKT_OK) return tk_report_failure();
    takt_result result = tk_cartridge_load(settings->game, &cartridge);
    takt_test_desc desc = {.struct_size = sizeof desc,
                           .game_dir = settings->game,
                           .hooks = cartridge.library ? &cartridge.hooks : NULL,
                           .file = file,
                           .replay = replay.text,
                           .watchdog_seconds = settings->watchdog ? settings->watchdog : -1,
                           .timeout_seconds = settings->timeout,
                           .update = settings->update,
                           .tell = for_parent ? tell_parent : tell_user};
    if (result != TAKT_OK)
        desc.tell(NULL, TAKT_TEST_FAILURE, takt_error_message());
    else
        result = number ? takt_test_run(&desc, number) : takt_test_list(&desc);
    tk_cartridge_close(&cartridge);
    if (result == TAKT_OK && for_parent) tell_parent(NULL, (takt_test_news)PASSED, "");
    return result == TAKT_OK ? TK_EXIT_OK : TK_EXIT_FAILED;
}

// Sorts what a child wrote into the case, and gives whether it said that it passed.
static bool read_news(tk_test_case *test, const tk_text *written) {
    tk_text *const places[] = {
        [TAKT_TEST_NAME] = &test->names, [TAKT_TEST_FAILURE] = &test->failure, [TAKT_TEST_NOTE] = &test->notes};
    bool passed = false;
    for (size_t at = 0, size = (size_t)written->count; at < size;) {
        const char *text = written->items + at;
        bool is_news = size - at > sizeof mark && memcmp(text, mark, sizeof mark - 1) == 0;
        int news = is_news ? text[sizeof mark - 1] - 'a' : -1;
        if (is_news) text += sizeof mark;
        size_t length = strlen(text);
        if (news == PASSED)
            passed = true;
        else if (news >= 0 && news < TK_COUNT(places))
            tk_text_format(places[news], "%s\n", text);
        else if (!test->failure.count) // after that, it is from checking the replay
            tk_text_append(&test->output, text, length);
        at = (size_t)(text - written->items) + length + (is_news || !length);
    }
    return passed;
}

static int64_t patience(const tk_test_settings *settings) {
    // The child stops itself at the timeout, and may then take as long again to check its replay.
    return settings->timeout ? (2 * (int64_t)settings->timeout + (int64_t)C_PATIENCE * settings->watchdog) * TK_SECOND
                             : 0;
}

// A child that died could not check the replay that it left.
static void check_crash_replay(const tk_test_settings *settings, tk_test_case *test, int32_t number) {
    tk_os_path path;
    if (name_replay(&path, settings->game, test->file, number) != TAKT_OK) return;
    if (tk_file_kind_of(path.text) != TK_FILE_PLAIN) return;
    const char *const arguments[] = {settings->program, "replay", path.text, "--headless", NULL};
    tk_text output = {0};
    tk_child_end end;
    if (tk_child_run(arguments, patience(settings), &output, &end) == TAKT_OK && end.status == TK_EXIT_OK) {
        tk_file_remove(path.text);
        tk_text_format(&test->notes, "no replay after all: the input alone does not repeat this failure\n");
    }
    tk_array_free(NULL, &output);
}

static void explain_death(tk_test_case *test, int32_t number, tk_child_end end) {
    tk_text_format(&test->failure, "%s: ", test->file);
    if (end.timed_out)
        tk_text_format(&test->failure, "the test was stuck and was killed; --timeout SECONDS allows more time\n");
    else if (end.crashed)
        tk_text_format(&test->failure, "the game crashed\n");
    else
        tk_text_format(&test->failure, "the game ended its process, with status %d\n", end.status);
    tk_text_format(&test->notes, "for a debugger, `takt test FILE --only %d` runs this in one process\n", number);
}

void tk_test_case_run(const tk_test_settings *settings, tk_test_case *test, int32_t number) {
    char only[32], timeout[32], watchdog[32];
    snprintf(only, sizeof only, "--only=%d", number);
    snprintf(timeout, sizeof timeout, "--timeout=%d", settings->timeout);
    snprintf(watchdog, sizeof watchdog, "--watchdog=%d", settings->watchdog);
    tk_os_path path;
    const char *arguments[10] = {settings->program, "test", "--as-child", only, timeout, watchdog};
    int count = 6;
    if (settings->update) arguments[count++] = "--update";
    arguments[count++] = "--";
    arguments[count] = path.text;

    int64_t began = tk_clock_now();
    tk_text written = {0};
    tk_child_end end;
    if (tk_os_path_join(&path, settings->game, test->file) != TAKT_OK ||
        tk_child_run(arguments, patience(settings), &written, &end) != TAKT_OK) {
        tk_text_format(&test->failure, "%s\n", takt_error_message());
    } else if (!(read_news(test, &written) && end.status == TK_EXIT_OK) && !test->failure.count) {
        explain_death(test, number, end);
        check_crash_replay(settings, test, number);
    }
    test->seconds = (double)(tk_clock_now() - began) / (double)TK_SECOND;
    tk_array_free(NULL, &written);
}

void tk_test_case_free(tk_test_case *test) {
    tk_text *const texts[] = {&test->failure, &test->notes, &test->output, &test->names};
    for (int i = 0; i < TK_COUNT(texts); i++) tk_array_free(NULL, texts[i]);
}
