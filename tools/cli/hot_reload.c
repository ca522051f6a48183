#include "hot_reload.h"

#include <stdio.h>
#include <stdlib.h>
#include <takt/content.h>
#include <takt/lua.h>
#include <takt/scene_file.h>
#include <takt/timeline.h>

#include "base/error.h"
#include "platform/files.h"
#include "relink.h"
#include "watcher.h"

enum {
    NAMES_SHOWN = 4
};

// An edit that fails stays in `waiting`, and is tried again with the next, since the fix may lie in another file.
typedef struct reloader {
    tk_game *game;
    tk_watcher *watcher;
    tk_sources waiting; // saved, but not in the game yet
    tk_cartridge next;  // built, but not in the game yet
    tk_text build_error;
    bool wants_restart;
} reloader;

static takt_content *content_of(const reloader *self) {
    return takt_sim_content(takt_app_sim(self->game->app));
}

static void tell(const reloader *self, takt_notice_kind kind, const char *text) {
    fprintf(stderr, "%s\n", text);
    takt_app_set_notice(self->game->app, kind, text);
}

static void tell_failure(const reloader *self, const char *verb, const char *cause) {
    tk_text text = {0};
    if (tk_text_format(&text, "not %s:\n%s", verb, cause)) tell(self, TAKT_NOTICE_ERROR, text.items);
    tk_array_free(NULL, &text);
}

static bool concerns_game(const reloader *self, const char *path) {
    if (tk_is_c_file(path)) return self->game->cartridge.library;
    bool is_broken = self->waiting.count || takt_sim_failure(takt_app_sim(self->game->app));
    if (is_broken && tk_os_path_ends_with(path, ".lua")) return true; // it may be a module that was missing
    return takt_content_uses(content_of(self), path) && !tk_os_path_ends_with(path, ".replay");
}

static bool is_waiting(const reloader *self, const char *path) {
    for (int32_t i = 0; i < self->waiting.count; i++)
        if (strcmp(self->waiting.items[i], path) == 0) return true;
    return false;
}

// False if the game has no use for the file.
static bool take_path(reloader *self, const char *path) {
    if (strcmp(path, "game.toml") == 0) {
        tell(self, TAKT_NOTICE_NEWS, "game.toml takes effect in the next run");
        return false;
    }
    if (!concerns_game(self, path)) {
        takt_content_forget(content_of(self), path); // for its folder's list
        return false;
    }
    char *copy = is_waiting(self, path) ? NULL : tk_copy_text(NULL, path);
    if (copy && !tk_array_push(NULL, &self->waiting, copy)) tk_free_text(NULL, copy);
    return true;
}

static bool take_saves(reloader *self, tk_saves *saves) {
    bool matters = false;
    for (int32_t i = 0; i < saves->paths.count; i++) matters |= take_path(self, saves->paths.items[i]);
    if (!saves->has_build) return matters;
    tk_cartridge_close(&self->next);
    tk_array_free(NULL, &self->build_error);
    self->next = saves->cartridge;
    self->build_error = saves->build_error;
    saves->cartridge = (tk_cartridge){0};
    saves->build_error = (tk_text){0};
    return true;
}

// Atlases come last, since they are checked against their images.
static takt_result read_again(reloader *self) {
    for (int pass = 0; pass < 2; pass++)
        for (int32_t i = 0; i < self->waiting.count; i++)
            if (tk_os_path_ends_with(self->waiting.items[i], ".json") == pass)
                TK_TRY(takt_content_forget(content_of(self), self->waiting.items[i]));
    // A replay names the files that were read, and so the C files that are new too.
    for (int32_t i = 0; i < self->next.files.count; i++) takt_content_read(content_of(self), self->next.files.items[i]);
    return tk_array_reserve(NULL, &self->game->retired, self->game->retired.count + 1) ? TAKT_OK : tk_out_of_memory();
}

static void accept_edits(reloader *self) {
    tk_sources_free(&self->waiting);
    takt_app_set_notice(self->game->app, TAKT_NOTICE_ERROR, NULL);
    if (!self->next.library) return;
    tk_cartridge *running = &self->game->cartridge;
    self->game->retired.items[self->game->retired.count++] = running->library;
    running->library = NULL;
    tk_cartridge_close(running);
    *running = self->next;
    self->next = (tk_cartridge){0};
}

static takt_result change_game(takt_sim *sim, void *data) {
    const reloader *self = data;
    if (self->next.library) TK_TRY(tk_relink(sim, &self->game->cartridge, &self->next));
    TK_TRY(takt_lua_reload(sim, (const char *const *)self->waiting.items, self->waiting.count));
    for (int32_t i = 0; i < self->waiting.count; i++)
        if (takt_content_exists(content_of(self), self->waiting.items[i]))
            TK_TRY(takt_scene_file_recheck(sim, self->waiting.items[i]));
    for (int32_t i = 0; i < self->waiting.count; i++) TK_TRY(takt_sim_call_reload_hook(sim, self->waiting.items[i]));
    return TAKT_OK;
}

// New code waits for a reload that succeeds, but the game can read any other file as soon as it is forgotten.
static void note_leftovers(const reloader *self) {
    for (int32_t i = 0; i < self->waiting.count; i++) {
        const char *path = self->waiting.items[i];
        if (tk_is_c_file(path) || tk_os_path_ends_with(path, ".lua")) continue;
        takt_app_note_edit(self->game->app, "a file was changed");
        return;
    }
}

// Whether the game had an asset or entities from a file that is gone. That holds up no reload, as it may be a rename.
static bool is_lost(const reloader *self, const char *path) {
    if (takt_content_exists(content_of(self), path)) return false;
    return takt_content_has_asset_from(content_of(self), path) ||
           takt_scene_file_recheck(takt_app_sim(self->game->app), path) != TAKT_OK;
}

// Names the waiting files that are lost, or the others, and gives their count.
static int32_t name_files(const reloader *self, bool lost, tk_text *names) {
    int32_t count = 0;
    for (int32_t i = 0; i < self->waiting.count; i++) {
        if (is_lost(self, self->waiting.items[i]) != lost) continue;
        if (count < NAMES_SHOWN) tk_text_format(names, "%s%s", count ? ", " : "", self->waiting.items[i]);
        count++;
    }
    if (count > NAMES_SHOWN) tk_text_format(names, " and %d more", count - NAMES_SHOWN);
    return count;
}

static takt_result apply_edits(reloader *self) {
    tk_text note = {0}, loss = {0};
    int32_t found = name_files(self, false, &note), lost = name_files(self, true, &loss);
    if (found) tk_text_format(&note, " %s reloaded", found == 1 ? "was" : "were");
    if (lost)
        tk_text_format(&loss, " %s gone; what was loaded stays, but the next run will not find it",
                       lost == 1 ? "is" : "are");
    takt_result result = takt_app_reload(self->game->app, found ? note.items : "a file was removed", change_game, self);
    if (result == TAKT_OK) {
        accept_edits(self);
        if (note.items) tell(self, TAKT_NOTICE_NEWS, note.items);
        if (loss.items) tell(self, TAKT_NOTICE_ERROR, loss.items);
    }
    tk_array_free(NULL, &note);
    tk_array_free(NULL, &loss);
    return result;
}

static void reload(reloader *self) {
    if (read_again(self) == TAKT_OK && apply_edits(self) == TAKT_OK) return;
    tell_failure(self, "reloaded", takt_error_message());
    note_leftovers(self);
}

static void restart(reloader *self) {
    takt_app *app = self->game->app;
    const takt_sim *old = takt_app_sim(app);
    bool had_failed = takt_sim_failure(takt_app_sim(app));
    const tk_cartridge *code = self->next.library ? &self->next : &self->game->cartridge;
    if (read_again(self) == TAKT_OK) takt_app_restart(app, &code->hooks);
    if (takt_app_sim(app) == old) {
        tell_failure(self, "restarted", takt_error_message());
        if (!had_failed) note_leftovers(self);
        return;
    }
    accept_edits(self);
    char text[64];
    snprintf(text, sizeof text, "replayed to tick %lld on the new code",
             (long long)takt_current_frame(takt_app_sim(app)).number);
    tell(self, TAKT_NOTICE_NEWS, text);
}

// Goes back before the files are read again, so that the ticks on the way repeat.
static bool leave_failure(takt_app *app) {
    takt_sim *sim = takt_app_sim(app);
    if (!takt_sim_failure(sim)) return true;
    int64_t tick = takt_current_frame(sim).number, first = takt_app_timeline(app).first;
    return tick > 0 && takt_app_seek(app, tick > first ? tick - 1 : first) == TAKT_OK;
}

static void on_frame(takt_app *app, void *data) {
    reloader *self = data;
    tk_saves *saves = tk_watcher_take(self->watcher);
    bool has_edits = saves && take_saves(self, saves);
    if (saves) tk_watcher_release(self->watcher);
    bool restarts = self->wants_restart && !tk_watcher_busy(self->watcher); // F5 waits for saves and builds
    if (!has_edits && !restarts) return;
    if (self->build_error.count)
        tell_failure(self, restarts ? "restarted" : "reloaded", self->build_error.items);
    else if (!restarts && leave_failure(app))
        reload(self);
    else
        restart(self);
    if (restarts) self->wants_restart = false;
}

static bool on_input(takt_app *app, void *data, const takt_tool_input *input) {
    (void)app;
    if (input->kind != TAKT_TOOL_PRESS || input->key != takt_key_find("F5")) return false;
    ((reloader *)data)->wants_restart = true;
    return true;
}

static void destroy(void *data) {
    reloader *self = data;
    tk_watcher_stop(self->watcher);
    tk_sources_free(&self->waiting);
    tk_cartridge_close(&self->next);
    tk_array_free(NULL, &self->build_error);
    free(self);
}

void tk_hot_reload_add(tk_game *game) {
    const takt_app_desc *settings = takt_app_settings(game->app);
    bool is_fixed = settings->ticks || settings->replay || tk_file_kind_of(settings->game_dir) != TK_FILE_FOLDER;
    reloader *self = is_fixed ? NULL : calloc(1, sizeof *self);
    if (!self) return;
    self->game = game;
    self->watcher = tk_watcher_start(settings->game_dir, game->cartridge.library);
    takt_tool_desc tool = {sizeof tool, .data = self, .on_frame = on_frame, .on_input = on_input, .destroy = destroy};
    if (self->watcher && takt_app_add_tool(game->app, &tool) == TAKT_OK) return;
    fprintf(stderr, "warning: %s; saved files will not be reloaded\n", takt_error_message());
    destroy(self);
}
