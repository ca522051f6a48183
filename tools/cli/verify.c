// `takt verify`: starts the runs, and says how they differ.
#include "verify.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "command.h"
#include "game.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "work_folder.h"

enum {
    DEFAULT_TICKS = 600,
    MAX_TICKS = 1000000,
    MAX_TEXT_BYTES = 1 << 30,
    WITNESSES = 3, // since one may by chance agree with the run that differs
};

static const struct {
    const char *name, *advice;
} runs[] = {
    [TK_VERIFY_STRAIGHT] = {"the straight run"},
    [TK_VERIFY_SECOND] = {"a second process",
                          "Look for C code that reads a clock, a file, an address or memory that was never set."},
    [TK_VERIFY_ROLLBACK] = {"the run with rollbacks",
                            "Look for C code that keeps state in a static variable or in memory from malloc, or calls "
                            "rand."},
    [TK_VERIFY_DRAWN] = {"the run that draws",
                         "Look for a drawing hook in C that writes to state, or to a variable that a tick reads."},
};

typedef struct session {
    tk_verify_job job;
    tk_os_path stem, given_input;
    int argc; // the command line as it was given
    char **argv;
    int64_t seed, last_tick;
    bool has_c, is_generated;
} session;

static takt_result name_file(tk_os_path *path, const char *stem, const char *ending) {
    if (snprintf(path->text, sizeof path->text, "%s.%s", stem, ending) < (int)sizeof path->text) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_LIMIT, "%s: the path is too long", stem);
}

static takt_result name_files(tk_verify_files *files, const char *stem) {
    TK_TRY(name_file(&files->input, stem, "input"));
    TK_TRY(name_file(&files->replay, stem, "replay"));
    TK_TRY(name_file(&files->hashes, stem, "hashes"));
    TK_TRY(name_file(&files->mismatch, stem, "mismatch"));
    TK_TRY(name_file(&files->found, stem, "found"));
    TK_TRY(name_file(&files->expected, stem, "expected"));
    return name_file(&files->ending, stem, "ending");
}

static void remove_files(const tk_verify_files *files) {
    const tk_os_path *paths[] = {&files->input, &files->replay,   &files->hashes, &files->mismatch,
                                 &files->found, &files->expected, &files->ending};
    for (int i = 0; i < TK_COUNT(paths); i++) tk_file_remove(paths[i]->text);
}

// Opens the game without starting it, which builds its C code and checks its settings and its input.
static takt_result prepare(session *self) {
    tk_game game;
    TK_TRY(tk_game_open(&game, self->job.desc));
    const takt_app_desc *settings = takt_app_settings(game.app);
    int64_t ticks = settings->ticks;
    takt_vec2 view = takt_input_view_size(takt_app_sim(game.app), 1);
    self->seed = settings->seed;
    self->has_c = game.cartridge.library;
    self->is_generated = !settings->input_script;
    if (!self->is_generated)
        snprintf(self->given_input.text, sizeof self->given_input.text, "%s", settings->input_script);
    tk_game_close(&game);
    if (ticks > MAX_TICKS) return takt_error_set(TAKT_ERROR_LIMIT, "takt verify plays at most %d ticks", MAX_TICKS);

    const char *folder = self->job.desc.game_dir;
    tk_os_path scratch;
    char name[32];
    snprintf(name, sizeof name, "verify-%d", tk_process_id());
    TK_TRY(tk_game_work_folder(folder, &scratch));
    TK_TRY(tk_os_path_join(&self->stem, scratch.text, name));
    TK_TRY(name_files(&self->job.files, self->stem.text));
    remove_files(&self->job.files);
    if (!self->is_generated) return TAKT_OK;
    return tk_verify_generate_input(self->job.files.input.text, folder, self->seed, ticks, view);
}

static takt_result start_run(const session *self, tk_verify_run run, bool *succeeded) {
    const char digit[] = {(char)('0' + run), 0};
    const char *first[] = {self->argv[0], "verify", TK_VERIFY_RUN_OPTION, digit, self->stem.text};
    const char **words = calloc(TK_COUNT(first) + (size_t)self->argc, sizeof *words);
    if (!words) return tk_out_of_memory();
    memcpy(words, first, sizeof first);
    memcpy(words + TK_COUNT(first), self->argv + 1, (size_t)(self->argc - 1) * sizeof *words);
    tk_file_remove(self->job.files.ending.text);
    takt_result result = tk_process_run(".", words, NULL, succeeded);
    free(words);
    // C code that calls exit(0) has verified nothing.
    *succeeded = *succeeded && tk_file_kind_of(self->job.files.ending.text) == TK_FILE_PLAIN;
    return result;
}

// Only C code can read the clock, and it may look at whole seconds alone.
static void let_the_clock_move_on(const session *self) {
    if (self->has_c) tk_clock_sleep_until(tk_clock_now() + TK_SECOND + TK_SECOND / 50);
}

static bool show_leaves(const session *self) {
    tk_text expected = {0}, found = {0};
    bool succeeded = false;
    let_the_clock_move_on(self);
    bool differs = start_run(self, TK_VERIFY_WITNESS, &succeeded) == TAKT_OK && succeeded &&
                   tk_file_read(self->job.files.expected.text, MAX_TEXT_BYTES, &expected) == TAKT_OK &&
                   tk_file_read(self->job.files.found.text, MAX_TEXT_BYTES, &found) == TAKT_OK &&
                   tk_verify_print_differences(&expected, &found) > 0;
    tk_array_free(NULL, &expected);
    tk_array_free(NULL, &found);
    return differs;
}

static takt_result explain_mismatch(const session *self, tk_verify_run run) {
    tk_text report = {0};
    TK_TRY(tk_file_read(self->job.files.mismatch.text, MAX_TEXT_BYTES, &report));
    char *rest = report.items;
    const char *tick = tk_verify_take_line(&rest), *separator = ", in ";
    fprintf(stderr, "%s: %s differs at tick %s", self->job.desc.game_dir, runs[run].name, tick ? tick : "0");
    for (const char *part; (part = tk_verify_take_line(&rest)); separator = ", ")
        fprintf(stderr, "%s%s", separator, part);
    fputc('\n', stderr);
    tk_array_free(NULL, &report);
    for (int i = 0; i < WITNESSES && !show_leaves(self);) i++;
    return takt_error_set(TAKT_ERROR_GAME, "%s", runs[run].advice);
}

static takt_result check_run(const session *self, tk_verify_run run) {
    bool succeeded = false;
    TK_TRY(start_run(self, run, &succeeded));
    if (!succeeded)
        return takt_error_set(TAKT_ERROR_GAME, "%s: the game failed or crashed in %s%s", self->job.desc.game_dir,
                              runs[run].name, run == TK_VERIFY_STRAIGHT ? "" : ", and not in the straight run");
    return tk_file_kind_of(self->job.files.mismatch.text) == TK_FILE_MISSING ? TAKT_OK : explain_mismatch(self, run);
}

static takt_result check_all(session *self) {
    TK_TRY(check_run(self, TK_VERIFY_STRAIGHT));
    tk_text ending = {0};
    TK_TRY(tk_file_read(self->job.files.ending.text, MAX_TEXT_BYTES, &ending));
    self->last_tick = strtoll(ending.items, NULL, 10);
    tk_array_free(NULL, &ending);
    let_the_clock_move_on(self);
    for (tk_verify_run run = TK_VERIFY_SECOND; run <= TK_VERIFY_DRAWN; run++) TK_TRY(check_run(self, run));
    return TAKT_OK;
}

static void keep_input(const session *self) {
    tk_os_path folder, kept;
    tk_os_path_folder(&folder, self->stem.text);
    if (!self->is_generated)
        fprintf(stderr, "The input was %s, with --seed %lld.\n", self->given_input.text, (long long)self->seed);
    if (self->is_generated && tk_os_path_join(&kept, folder.text, "verify.input") == TAKT_OK &&
        tk_file_move(self->job.files.input.text, kept.text) == TAKT_OK)
        fprintf(stderr, "The generated input is in %s, for --input with --seed %lld.\n", kept.text,
                (long long)self->seed);
}

static int verify(session *self) {
    if (prepare(self) != TAKT_OK) return tk_report_failure();
    int status = check_all(self) == TAKT_OK ? TK_EXIT_OK : tk_report_failure();
    if (status == TK_EXIT_OK)
        printf("%s: %lld ticks are alike in a second process, with rollbacks and with drawing\n",
               self->job.desc.game_dir, (long long)self->last_tick);
    else
        keep_input(self);
    remove_files(&self->job.files);
    return status;
}

static takt_result check_options(int argc, char **argv, int32_t *game) {
    static const char *const others[] = {"--record", "--screenshot", "--hash"};
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        for (int j = 0; j < TK_COUNT(others); j++)
            if (strncmp(argv[i], others[j], strlen(others[j])) == 0)
                return takt_error_set(TAKT_ERROR_ARGUMENT, "%s is for `takt run`", others[j]);
    return takt_app_check_command_line(argc, argv, game);
}

static int play_one_run(session *self, const char *digit, const char *stem) {
    if (name_files(&self->job.files, stem) != TAKT_OK) return tk_report_failure();
    // A run from the replay takes nothing else from the command line.
    takt_app *app = takt_app_create(&self->job.desc);
    if (!app) return tk_report_failure();
    self->job.desc.watchdog_seconds = takt_app_settings(app)->watchdog_seconds;
    takt_app_destroy(app);
    self->job.desc.input_script = self->job.files.input.text; // unless the command line names one
    return tk_verify_play(&self->job, (tk_verify_run)(digit[0] - '0')) == TAKT_OK ? TK_EXIT_OK : TK_EXIT_FAILED;
}

int tk_command_verify(int argc, char **argv) {
    const char *digit = NULL, *stem = NULL;
    if (argc > 3 && strcmp(argv[1], TK_VERIFY_RUN_OPTION) == 0) {
        digit = argv[2];
        stem = argv[3];
        argv[3] = argv[0];
        argv += 3;
        argc -= 3;
    }
    int32_t index = 0;
    if (check_options(argc, argv, &index) != TAKT_OK) return tk_report_usage("verify");
    char **options = calloc((size_t)argc, sizeof *options);
    if (!options) return tk_out_of_memory(), tk_report_failure();
    session self = {.argc = argc, .argv = argv};
    self.job.desc = (takt_app_desc){.struct_size = sizeof self.job.desc,
                                    .game_dir = index ? argv[index] : ".",
                                    .headless = true,
                                    .ticks = DEFAULT_TICKS,
                                    .argv = options};
    for (int i = 0; i < argc; i++)
        if (!index || i != index) options[self.job.desc.argc++] = argv[i];
    int status = digit ? play_one_run(&self, digit, stem) : verify(&self);
    free(options);
    return status;
}
