// One run of `takt verify`, which has its process to itself.
#include <stdio.h>
#include <stdlib.h>
#include <takt/timeline.h>

#include "base/error.h"
#include "game.h"
#include "platform/process.h"
#include "verify.h"

enum {
    MAX_HASH_BYTES = 1 << 30,
    MAX_MISMATCH_BYTES = 4 << 20,
    SPACER_COUNT = 24,
};

typedef struct runner {
    const tk_verify_job *job;
    takt_app *app;
    takt_sim *sim;
    tk_text hashes;
    TK_ARRAY(int32_t) start_of_tick; // in words of `hashes`
    int32_t part;                    // that is visited next
    tk_text differing;               // the names of parts, a line each
    tk_text leaves;
    bool is_cut_short; // memory ran out
} runner;

static int64_t present(const runner *self) {
    return takt_current_frame(self->sim).number;
}

static takt_result write_text(const runner *self, const tk_os_path *path, const tk_text *text) {
    if (self->is_cut_short) return tk_out_of_memory();
    return tk_file_write(path->text, text->count ? text->items : "", (size_t)text->count);
}

// The straight run.

static void append_word(runner *self, uint64_t word) {
    self->is_cut_short |= !tk_text_append(&self->hashes, (const char *)&word, sizeof word);
}

static void note_part(void *context, const char *name, uint64_t hash) {
    (void)name;
    append_word(context, hash);
}

static takt_result note_tick(runner *self) {
    int32_t start = self->hashes.count;
    append_word(self, 0);
    takt_sim_hash_parts(self->sim, note_part, self);
    if (self->is_cut_short || self->hashes.count > MAX_HASH_BYTES)
        return takt_error_set(TAKT_ERROR_LIMIT, "there is no room for the hashes of so many ticks; ask for fewer");
    uint64_t count = (uint64_t)(self->hashes.count - start) / sizeof count - 1;
    memcpy(self->hashes.items + start, &count, sizeof count);
    return TAKT_OK;
}

// Generated input soon finds the key that quits, so it plays on, for as long as the game can bear that.
static takt_result play_straight(runner *self, int64_t *last) {
    const takt_app_desc *settings = takt_app_settings(self->app);
    bool is_generated = strcmp(settings->input_script, self->job->files.input.text) == 0;
    TK_TRY(takt_app_start(self->app));
    TK_TRY(note_tick(self));
    while (*last < settings->ticks) {
        bool has_quit = takt_sim_wants_quit(self->sim);
        if (has_quit && !is_generated) break;
        takt_result result = takt_app_step(self->app);
        if (result != TAKT_OK && has_quit) break;
        TK_TRY(result);
        TK_TRY(note_tick(self));
        ++*last;
    }
    TK_TRY(takt_app_write_replay(self->app, self->job->files.replay.text));
    return write_text(self, &self->job->files.hashes, &self->hashes);
}

// The runs that compare themselves with it.

static uint64_t word_at(const runner *self, int32_t index) {
    uint64_t word;
    memcpy(&word, self->hashes.items + (size_t)index * sizeof word, sizeof word);
    return word;
}

static takt_result load_hashes(runner *self) {
    TK_TRY(tk_file_read(self->job->files.hashes.text, MAX_HASH_BYTES, &self->hashes));
    for (int32_t at = 0; at < self->hashes.count / 8; at += 1 + (int32_t)word_at(self, at))
        if (!tk_array_push(NULL, &self->start_of_tick, at)) return tk_out_of_memory();
    return TAKT_OK;
}

static void compare_part(void *context, const char *name, uint64_t hash) {
    runner *self = context;
    int32_t start = self->start_of_tick.items[present(self)];
    if ((uint64_t)++self->part > word_at(self, start) || word_at(self, start + self->part) != hash)
        self->is_cut_short |= !tk_text_format(&self->differing, "%s\n", name);
}

static void compare(runner *self) {
    self->part = 0;
    takt_sim_hash_parts(self->sim, compare_part, self);
    if ((uint64_t)self->part < word_at(self, self->start_of_tick.items[present(self)]))
        self->is_cut_short |= !tk_text_format(&self->differing, "a part that only the straight run has\n");
}

static takt_result capture_nothing(void *data, takt_sim *sim, const takt_picture *picture, uint8_t *pixels) {
    (void)data, (void)sim, (void)picture;
    pixels[0] = 0;
    return TAKT_OK;
}

static const takt_renderer blind_renderer = {.struct_size = sizeof blind_renderer, .capture = capture_nothing};

// A capture calls every drawing hook but on_ui.
static takt_result draw(runner *self) {
    takt_vec2 view = takt_input_view_size(self->sim, 1);
    takt_screen screen = {(int32_t)view.x, (int32_t)view.y, (int32_t)view.x, (int32_t)view.y};
    if (!takt_app_capture(self->app).pixels) return takt_error_code();
    if (!takt_sim_has_render_hook(self->sim, TAKT_HOOK_UI)) return TAKT_OK;
    takt_result result = takt_render(&blind_renderer, self->sim, &screen, 0.5F, NULL);
    size_t length;
    takt_sim_take_output(self->sim, &length); // or it would count as the next tick's
    return result;
}

static takt_result advance(runner *self, tk_verify_run run) {
    int64_t before = present(self);
    TK_TRY(takt_app_step(self->app));
    if (run == TK_VERIFY_DRAWN) return draw(self);
    if (run != TK_VERIFY_ROLLBACK) return TAKT_OK;
    TK_TRY(takt_app_seek(self->app, before));
    return takt_app_step(self->app); // a seek would restore the tick, and not run it again
}

static takt_result follow(runner *self, tk_verify_run run) {
    for (compare(self); !self->differing.count && present(self) < self->start_of_tick.count - 1; compare(self))
        TK_TRY(advance(self, run));
    return TAKT_OK;
}

static void note_leaf(void *context, const char *path, const char *value) {
    runner *self = context;
    self->is_cut_short |= !tk_text_format(&self->leaves, "%s\t%s\n", path, value);
}

static takt_result describe_parts(runner *self, char *names, const tk_os_path *path) {
    for (const char *name; (name = tk_verify_take_line(&names));) takt_sim_describe(self->sim, name, note_leaf, self);
    return write_text(self, path, &self->leaves);
}

static takt_result report_mismatch(runner *self) {
    tk_text report = {0};
    self->is_cut_short |= !tk_text_format(&report, "%lld\n%s", (long long)present(self), self->differing.items);
    takt_result result = write_text(self, &self->job->files.mismatch, &report);
    tk_array_free(NULL, &report);
    TK_TRY(result);
    return describe_parts(self, self->differing.items, &self->job->files.found);
}

static takt_result play_compared(runner *self, tk_verify_run run) {
    TK_TRY(load_hashes(self));
    TK_TRY(takt_app_start(self->app));
    TK_TRY(follow(self, run));
    // A variable that is written in one tick and read in another gets past a rollback of a single tick.
    if (run == TK_VERIFY_ROLLBACK && !self->differing.count) {
        TK_TRY(takt_app_seek(self->app, 0));
        TK_TRY(follow(self, TK_VERIFY_SECOND));
    }
    return self->differing.count ? report_mismatch(self) : TAKT_OK;
}

static takt_result play_witness(runner *self) {
    TK_TRY(tk_file_read(self->job->files.mismatch.text, MAX_MISMATCH_BYTES, &self->differing));
    char *names = self->differing.items;
    const char *tick = tk_verify_take_line(&names);
    TK_TRY(takt_app_start(self->app));
    for (int64_t left = tick ? strtoll(tick, NULL, 10) : 0; left > 0; left--) TK_TRY(takt_app_step(self->app));
    return describe_parts(self, names, &self->job->files.expected);
}

// The witness takes the input script, so that the replay does not tell of the mismatch again.
static takt_app_desc desc_for(const tk_verify_job *job, tk_verify_run run) {
    if (run == TK_VERIFY_STRAIGHT || run == TK_VERIFY_WITNESS) return job->desc;
    return (takt_app_desc){.struct_size = sizeof job->desc,
                           .game_dir = job->desc.game_dir,
                           .headless = true,
                           .watchdog_seconds = job->desc.watchdog_seconds,
                           .replay = job->files.replay.text,
                           .snapshot_interval = run == TK_VERIFY_ROLLBACK,
                           .renderer = &blind_renderer};
}

static takt_result play(runner *self, tk_verify_run run) {
    int64_t last = 0;
    takt_result result = run == TK_VERIFY_STRAIGHT  ? play_straight(self, &last)
                         : run == TK_VERIFY_WITNESS ? play_witness(self)
                                                    : play_compared(self, run);
    const char *failure = takt_sim_failure(self->sim);
    if (result != TAKT_OK && failure)
        return takt_error_set(result, "%s\nThe game failed in tick %lld.", failure, (long long)present(self));
    TK_TRY(result);
    char text[24];
    return tk_file_write(self->job->files.ending.text, text,
                         (size_t)snprintf(text, sizeof text, "%lld", (long long)last));
}

typedef struct watched_run {
    runner *self;
    tk_verify_run run;
} watched_run;

static takt_result play_in_loop(takt_app *app, void *context) {
    (void)app;
    const watched_run *watched = context;
    return play(watched->self, watched->run);
}

// A crash or a hang in C is told as `takt run` tells it.
static takt_result play_watched(runner *self, tk_verify_run run) {
    return takt_app_run_loop(self->app, play_in_loop, &(watched_run){self, run});
}

takt_result tk_verify_play(const tk_verify_job *job, tk_verify_run run) {
    // Where the system does not shuffle addresses, these move the game's code and memory.
    void *volatile spacers[SPACER_COUNT] = {0};
    for (int i = 0; run == TK_VERIFY_SECOND && i < SPACER_COUNT; i++) spacers[i] = malloc((size_t)(i + 1) * 20011);
    if (run == TK_VERIFY_SECOND) tk_process_shift_libraries();

    tk_process_discard_output();
    tk_game game;
    takt_result result = tk_game_open(&game, desc_for(job, run));
    if (result == TAKT_OK) {
        runner self = {.job = job, .app = game.app, .sim = takt_app_sim(game.app)};
        result = play_watched(&self, run);
        if (result != TAKT_OK) fprintf(stderr, "%s\n", takt_error_message());
        tk_array_free(NULL, &self.hashes);
        tk_array_free(NULL, &self.start_of_tick);
        tk_array_free(NULL, &self.differing);
        tk_array_free(NULL, &self.leaves);
        tk_game_close(&game);
    } else {
        fprintf(stderr, "%s\n", takt_error_message());
    }
    for (int i = 0; i < SPACER_COUNT; i++) free(spacers[i]);
    return result;
}
