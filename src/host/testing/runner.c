// Running one test of a game: its start, the ticks and pictures that it asks for, and the replay of a failure.
#include <stdio.h>
#include <takt/testing.h>

#include "base/error.h"
#include "host/crash_report.h"
#include "host/outside.h"
#include "host/testing/screen.h"
#include "platform/clock.h"

enum {
    MAX_FILE_BYTES = 16 << 20,
    MAX_PRINTED_BYTES = 16 << 20,
};

typedef struct test_run {
    takt_test_desc desc;
    int32_t number;   // 0 to list the tests
    int64_t deadline; // or 0
    tk_text source;
    tk_test_script script;
    int32_t shown; // of the bytes that were printed

    takt_app *app;
    tk_crash_report crash_report;
    tk_os_path input_path;
    tk_text failure;
    bool tick_failed;
} test_run;

static void tell(const test_run *run, takt_test_news news, const char *text) {
    if (run->desc.tell) run->desc.tell(run->desc.context, news, text);
}

static takt_app_desc app_settings(const test_run *run) {
    takt_app_desc desc = {.struct_size = sizeof desc,
                          .game_dir = run->desc.game_dir,
                          .headless = true,
                          .isolated = true,
                          .ticks = INT64_MAX, // which makes the run repeatable
                          .watchdog_seconds = run->desc.watchdog_seconds};
    tk_read_desc(&desc.hooks, sizeof desc.hooks, run->desc.hooks);
    return desc;
}

static void close_app(test_run *run) {
    takt_app_destroy(run->app);
    tk_crash_report_disarm();
    run->app = NULL;
}

// Replaces the application with one that has not started.
static takt_result open_app(test_run *run, const takt_app_desc *desc) {
    close_app(run);
    run->script.printed.count = run->shown = 0;
    takt_app *app = run->app = takt_app_create(desc);
    if (!app) return takt_error_code();
    app->printed = &run->script.printed;
    tk_crash_report_arm(&run->crash_report, app);
    tk_crash_report_redirect(&run->crash_report, run->desc.replay);
    atomic_store(&app->watchdog.owns_process, true);
    return TAKT_OK;
}

static void show_output(test_run *run) {
    const tk_text *printed = &run->script.printed;
    if (printed->count == run->shown) return;
    fwrite(printed->items + run->shown, 1, (size_t)(printed->count - run->shown), stdout);
    fflush(stdout);
    run->shown = printed->count;
}

static takt_result load_file(test_run *run) {
    TK_TRY(takt_app_start(run->app));
    TK_TRY(tk_app_enter_game(run->app, "a test"));
    takt_bytes source = {run->source.count ? run->source.items : "", (size_t)run->source.count};
    tk_test_script_load(run->app->sim, &run->script, run->desc.file, source);
    TK_TRY(tk_app_leave_game(run->app, TAKT_OK));
    if (run->script.names.count == 0)
        return takt_error_set(TAKT_ERROR_NOT_FOUND,
                              "%s: this declares no test; write takt.test(\"name\", function(t) ... end), or move a "
                              "helper into a folder such as tests/support",
                              run->desc.file);
    if (run->number <= run->script.names.count) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_NOT_FOUND, "%s: there is no test number %d", run->desc.file, run->number);
}

// A file is read in a game that has started, so that it can require the game's modules. A game that fails to start
// may only lack a test's options, so then the file is read without it.
static takt_result read_declarations(test_run *run) {
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, run->desc.game_dir, run->desc.file));
    TK_TRY(tk_file_read(path.text, MAX_FILE_BYTES, &run->source));
    takt_app_desc desc = app_settings(run);
    TK_TRY(open_app(run, &desc));
    if (takt_app_start(run->app) == TAKT_OK) return load_file(run);

    if (!tk_text_format(&run->failure, "%s", takt_error_message())) return tk_out_of_memory();
    desc.files_only = true;
    desc.hooks = (takt_hooks){0};
    takt_result result = open_app(run, &desc);
    if (result == TAKT_OK) result = load_file(run);
    if (result != TAKT_OK) takt_error_set(result, "%s", run->failure.items);
    run->failure.count = 0;
    return result;
}

// Reads the test's options, and keeps the messages that write its saves.
static takt_result prepare(test_run *run, tk_messages *saves) {
    takt_app *app = run->app;
    TK_TRY(tk_app_enter_game(app, "a test"));
    tk_test_script_prepare(app->sim, run->number);
    takt_result result = TAKT_OK;
    for (takt_message save; result == TAKT_OK && (save = takt_sim_take_message(app->sim)).topic;)
        result = tk_messages_add(saves, save);
    return tk_app_leave_game(app, result);
}

static takt_result start_with_options(test_run *run, const tk_messages *saves) {
    const tk_test_script *script = &run->script;
    takt_app_desc desc = app_settings(run);
    desc.seed = script->seed;
    if (script->input.count) {
        TK_TRY(tk_os_path_join(&run->input_path, desc.game_dir, script->input.items));
        desc.input_script = run->input_path.text;
    }
    TK_ARRAY(char *) words = {0};
    bool ok = tk_array_push(NULL, &words, "takt") && tk_array_push(NULL, &words, "--");
    for (int32_t i = 0; ok && i < script->arguments.count; i++)
        ok = tk_array_push(NULL, &words, script->arguments.items[i]);
    desc.argc = words.count;
    desc.argv = words.items;
    takt_result result = ok ? open_app(run, &desc) : tk_out_of_memory();
    tk_array_free(NULL, &words);
    TK_TRY(result);
    for (int32_t i = 0; i < saves->count; i++) tk_outside_carry_out(run->app, saves->items[i]);
    run->tick_failed = takt_app_start(run->app) != TAKT_OK;
    return load_file(run);
}

static takt_result start(test_run *run) {
    TK_TRY(read_declarations(run));
    tk_messages saves = {0};
    takt_result result = prepare(run, &saves);
    if (result == TAKT_OK && (run->script.needs_own_start || run->app->settings.files_only))
        result = start_with_options(run, &saves);
    tk_messages_free(&saves);
    return result;
}

static int64_t present(takt_app *app) {
    return takt_current_frame(app->sim).number;
}

static takt_result check_limits(test_run *run) {
    show_output(run);
    if (run->script.printed.count > MAX_PRINTED_BYTES)
        return takt_error_set(TAKT_ERROR_LIMIT, "a test may print at most %d MB", MAX_PRINTED_BYTES >> 20);
    if (!run->deadline || tk_clock_now() < run->deadline) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_LIMIT,
                          "the test was stopped after %d s, at tick %lld; look for an endless loop, or allow more "
                          "time with --timeout SECONDS",
                          run->desc.timeout_seconds, (long long)present(run->app));
}

static takt_result run_ticks(test_run *run) {
    tk_test_script *script = &run->script;
    for (int32_t i = 0; i < script->events.count; i++) TK_TRY(takt_app_send_input(run->app, &script->events.items[i]));
    script->events.count = 0;
    for (int64_t i = 0; i < script->ticks; i++) {
        if (takt_sim_wants_quit(run->app->sim))
            return takt_error_set(TAKT_ERROR_STATE, "the game quit at tick %lld, so it runs no more ticks",
                                  (long long)present(run->app));
        run->tick_failed = takt_app_step(run->app) != TAKT_OK;
        if (run->tick_failed) return takt_error_code();
        TK_TRY(check_limits(run));
    }
    return TAKT_OK;
}

static takt_result check_screen(test_run *run) {
    const char *name = run->script.screen_name.items;
    bool wrote = false;
    TK_TRY(tk_screen_compare(run->app, name, run->script.screen, run->desc.update, &wrote));
    tk_text note = {0};
    if (wrote && tk_text_format(&note, "wrote tests/screens/%s.png", name)) tell(run, TAKT_TEST_NOTE, note.items);
    tk_array_free(NULL, &note);
    return TAKT_OK;
}

static takt_result resume(test_run *run, const char *refusal) {
    run->script.need = TK_TEST_NOTHING;
    run->script.has_quit = takt_sim_wants_quit(run->app->sim);
    TK_TRY(tk_app_enter_game(run->app, "a test"));
    tk_test_script_resume(run->app->sim, run->number, refusal);
    return tk_app_leave_game(run->app, TAKT_OK);
}

// For a failure that the test cannot hear of, since the game has failed or the time is up.
static takt_result blame_waiting_line(test_run *run, takt_result result) {
    const char *place = run->script.place.items, *failure = takt_sim_failure(run->app->sim);
    if (failure)
        tk_text_format(&run->failure, "%s: the game failed at tick %lld\n%s", place, (long long)present(run->app),
                       failure);
    else
        tk_text_format(&run->failure, "%s: %s", place, takt_error_message());
    return result;
}

static takt_result play(test_run *run) {
    tk_test_script *script = &run->script;
    TK_TRY(resume(run, NULL));
    while (script->need != TK_TEST_NOTHING) {
        takt_result result = check_limits(run);
        if (result == TAKT_OK) result = script->need == TK_TEST_TICKS ? run_ticks(run) : check_screen(run);
        if (result == TAKT_ERROR_LIMIT || takt_sim_failure(run->app->sim)) return blame_waiting_line(run, result);
        tk_text refusal = {0};
        if (result != TAKT_OK && !tk_text_format(&refusal, "%s", takt_error_message())) return tk_out_of_memory();
        result = resume(run, refusal.items);
        tk_array_free(NULL, &refusal);
        TK_TRY(result);
    }
    return takt_app_stop(run->app);
}

static uint64_t visible_state(takt_app *app) {
    app->history.printed = 0; // the test's own lines are no part of the replay
    return tk_history_check(app);
}

// A test can change the game by other means than input, which no replay holds. Only playing it tells.
static bool replay_is_faithful(test_run *run) {
    int64_t last_tick = present(run->app);
    uint64_t state = visible_state(run->app);
    takt_app_desc desc = app_settings(run);
    desc.replay = run->desc.replay;
    if (open_app(run, &desc) != TAKT_OK) return false;
    takt_result result = takt_app_start(run->app);
    while (result == TAKT_OK && present(run->app) < last_tick) result = takt_app_step(run->app);
    return present(run->app) == last_tick && (result != TAKT_OK) == run->tick_failed &&
           takt_app_timeline(run->app).diverged < 0 && visible_state(run->app) == state;
}

static void leave_replay(test_run *run) {
    const char *path = run->desc.replay;
    if (!path || !run->app || present(run->app) == 0) return;
    tk_os_path folder;
    tk_os_path_folder(&folder, path);
    tk_text note = {0};
    if (tk_folder_create(folder.text) != TAKT_OK || takt_app_write_replay(run->app, path) != TAKT_OK) {
        tk_text_format(&note, "no replay: %s", takt_error_message());
    } else if (replay_is_faithful(run)) {
        tk_text_format(&note, "`takt replay` plays this run again from %s", path);
    } else {
        tk_file_remove(path);
        tk_text_format(&note, "no replay: the input alone does not repeat this run, as when a test changes the game");
    }
    if (note.count) tell(run, TAKT_TEST_NOTE, note.items);
    tk_array_free(NULL, &note);
}

static test_run begin(const takt_test_desc *desc, int32_t number) {
    test_run run = {.number = number};
    tk_read_desc(&run.desc, sizeof run.desc, desc);
    if (!run.desc.game_dir) run.desc.game_dir = ".";
    if (run.desc.timeout_seconds > 0) run.deadline = tk_clock_now() + run.desc.timeout_seconds * TK_SECOND;
    return run;
}

static takt_result end(test_run *run, takt_result result) {
    if (result != TAKT_OK && !run->failure.count) {
        const char *failure = run->app ? takt_sim_failure(run->app->sim) : NULL;
        tk_text_format(&run->failure, "%s", failure ? failure : takt_error_message());
    }
    const char *failure = run->failure.count ? run->failure.items : "out of memory";
    if (run->number || result != TAKT_OK) show_output(run);
    if (result != TAKT_OK) {
        tell(run, TAKT_TEST_FAILURE, failure);
        leave_replay(run);
    }
    close_app(run);
    if (result != TAKT_OK) takt_error_set(result, "%s", failure);
    tk_test_script_free(&run->script);
    tk_array_free(NULL, &run->source);
    tk_array_free(NULL, &run->failure);
    return result;
}

takt_result takt_test_list(const takt_test_desc *desc) {
    test_run run = begin(desc, 0);
    if (!run.desc.file) return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_test_list needs a file");
    takt_result result = read_declarations(&run);
    for (int32_t i = 0; result == TAKT_OK && i < run.script.names.count; i++)
        tell(&run, TAKT_TEST_NAME, run.script.names.items[i]);
    return end(&run, result);
}

takt_result takt_test_run(const takt_test_desc *desc, int32_t number) {
    test_run run = begin(desc, number);
    if (!run.desc.file || number < 1)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "takt_test_run needs a file, and a number from 1");
    if (run.desc.replay) tk_file_remove(run.desc.replay);
    takt_result result = start(&run);
    return end(&run, result == TAKT_OK ? play(&run) : result);
}
