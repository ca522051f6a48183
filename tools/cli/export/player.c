// A target's player: finding it, and linking a game in C with it.
#include <stdio.h>

#include "base/error.h"
#include "editor_files.h"
#include "export/job.h"
#include "platform/entries.h"
#include "platform/launch.h"
#include "platform/process.h"

enum {
    MAX_LINK_BYTES = 1 << 16
};

takt_result tk_export_find_player(tk_export *job, const char *name) {
#ifdef _WIN32
    if (job->sources.count && strcmp(job->target, "windows") != 0)
        return takt_error_set(TAKT_ERROR_ARGUMENT,
                              "exporting a game in C for %s needs Linux; run Takt for Linux there, or in WSL",
                              job->target);
#endif
    tk_os_path program, folder, prefix, players, file;
    const char *place = tk_process_variable("TAKT_PLAYERS");
    if (!place) {
        TK_TRY(tk_launch_program(&program));
        tk_os_path_folder(&folder, program.text);
        tk_os_path_folder(&prefix, folder.text);
        TK_TRY(tk_os_path_join(&players, prefix.text, "share/takt/players"));
        place = players.text;
    }
    TK_TRY(tk_os_path_join(&folder, place, job->target));
    TK_TRY(tk_os_path_join(&file, folder.text, name));
    if (tk_file_kind_of(file.text) == TK_FILE_PLAIN) return tk_os_path_resolve(&job->player, folder.text);
    return takt_error_set(
        TAKT_ERROR_NOT_FOUND,
        "there is no player for %s in %s\nThe players come with Takt's package: unpack all of it and keep bin beside "
        "share, or set TAKT_PLAYERS to its share/takt/players.\n"
        "In a checkout of Takt, `./dev players %s` builds the player into build/release/share/takt/players.",
        job->target, place, job->target);
}

static takt_result read_from(const tk_os_path *folder, const char *name, size_t limit, tk_text *bytes) {
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, folder->text, name));
    return tk_file_read(path.text, limit, bytes);
}

takt_result tk_export_read_player(const tk_export *job, const char *name, tk_text *bytes) {
    if (read_from(&job->player, name, TK_ZIP_MAX_FILE_BYTES, bytes) == TAKT_OK) return TAKT_OK;
    return takt_error_set(
        takt_error_code(),
        "%s\nUnpack Takt's package again. In a checkout of Takt, `./dev players %s` builds the player again.",
        takt_error_message(), job->target);
}

takt_result tk_export_read_product(const tk_export *job, const char *name, tk_text *bytes) {
    return read_from(&job->scratch, name, TK_ZIP_MAX_FILE_BYTES, bytes);
}

takt_result tk_export_add_player(tk_export *job, const char *name, const char *path, bool executable) {
    tk_text bytes = {0};
    takt_result result = tk_export_read_player(job, name, &bytes);
    if (result == TAKT_OK) result = tk_export_add(job, path, bytes.items, (size_t)bytes.count, executable);
    tk_array_free(NULL, &bytes);
    return result;
}

static takt_result make_scratch(tk_export *job) {
    if (job->scratch.text[0]) return TAKT_OK;
    char name[32];
    tk_os_path folder;
    snprintf(name, sizeof name, ".takt/export-%d", (int)tk_process_id());
    TK_TRY(tk_os_path_join(&folder, job->folder, name));
    TK_TRY(tk_folder_create(folder.text));
    return tk_os_path_resolve(&job->scratch, folder.text);
}

static takt_result remove_product(void *context, const char *name, tk_file_kind kind) {
    tk_os_path path;
    if (kind == TK_FILE_PLAIN && tk_os_path_join(&path, context, name) == TAKT_OK) tk_file_remove(path.text);
    return TAKT_OK;
}

void tk_export_remove_scratch(const tk_export *job) {
    if (!job->scratch.text[0]) return;
    tk_folder_list(job->scratch.text, remove_product, (void *)job->scratch.text);
    tk_folder_remove(job->scratch.text);
}

// A command is its words, each ended by a zero.
static bool add_word(tk_text *command, const char *start, const char *rest) {
    return tk_text_format(command, "%s%s%c", start, rest, 0);
}

static bool add_line(const tk_export *job, tk_text *command, const char *line) {
    static const char sdk[] = "@SDK@";
    if (strcmp(line, "@SOURCES@") == 0) {
        bool added = add_word(command, "-I", ".takt/include") && add_word(command, "-I", ".");
        // With ./ so that no file's name is taken for an option.
        for (int32_t i = 0; added && i < job->sources.count; i++)
            added = add_word(command, "./", job->sources.items[i]);
        return added;
    }
    for (const char *at; (at = strstr(line, sdk)); line = at + strlen(sdk))
        if (!tk_text_format(command, "%.*s%s/sdk", (int)(at - line), line, job->player.text)) return false;
    return add_word(command, line, "");
}

static takt_result compose(tk_export *job, tk_text *command, const char *product, const char *const *extra) {
    tk_text link = {0};
    takt_result result = read_from(&job->player, "sdk/link", MAX_LINK_BYTES, &link);
    bool added = true;
    for (char *line = link.items; result == TAKT_OK && added && *(line += strspn(line, "\r\n"));) {
        char *next = line + strcspn(line, "\r\n");
        if (*next) *next++ = 0;
        added = add_line(job, command, line);
        line = next;
    }
    tk_array_free(NULL, &link);
    if (result != TAKT_OK)
        return takt_error_set(result,
                              "%s\nA game in C needs the player's sdk, which comes with Takt's package. In a checkout, "
                              "`./dev players %s` builds it.",
                              takt_error_message(), job->target);
    for (; added && extra && *extra; extra++) added = add_word(command, *extra, "");
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, job->scratch.text, product));
    return added && add_word(command, "-o", "") && add_word(command, path.text, "") ? TAKT_OK : tk_out_of_memory();
}

#ifndef _WIN32
static const char *toolchain_of(const char *target) {
    if (strcmp(target, "windows") == 0) return "gcc-mingw-w64-x86-64-win32";
    return strcmp(target, "web") == 0 ? "emscripten" : "gcc libc6-dev";
}
#endif

// A command may start with `env NAME=value`, which starts whether or not the compiler is there. Changes `words`.
static takt_result check_compiler(const tk_export *job, const char **words) {
    if (strcmp(words[0], "env") != 0) return TAKT_OK;
    int at = 1;
    while (words[at + 3] && strchr(words[at], '=')) at++;
    words[at + 1] = "--version";
    words[at + 2] = NULL;
    tk_text output = {0};
    bool succeeded = false;
    tk_process_run(job->folder, words, &output, &succeeded);
    tk_array_free(NULL, &output);
    return succeeded ? TAKT_OK : takt_error_set(TAKT_ERROR_SYSTEM, "cannot run \"%s\"", words[at]);
}

static takt_result run(const tk_export *job, const tk_text *command) {
    TK_ARRAY(const char *) words = {0};
    bool listed = true, succeeded = false;
    for (int32_t at = 0; listed && at < command->count; at += (int32_t)strlen(command->items + at) + 1)
        listed = tk_array_push(NULL, &words, command->items + at);
    listed = listed && tk_array_push(NULL, &words, NULL);
    fprintf(stderr, "compiling for %s\n", job->target);
    takt_result result = listed ? tk_process_run(job->folder, words.items, NULL, &succeeded) : tk_out_of_memory();
    if (result == TAKT_OK && !succeeded && words.count > 4) result = check_compiler(job, words.items);
    tk_array_free(NULL, &words);
    if (succeeded) return TAKT_OK;
    if (result == TAKT_OK)
        return takt_error_set(TAKT_ERROR_GAME, "the game's C files do not build for %s; the errors are above",
                              job->target);
#ifdef _WIN32
    return takt_error_set(result, "%s; a game in C needs a C compiler: " TK_COMPILER_ADVICE, takt_error_message());
#else
    return takt_error_set(result,
                          "%s\nA game in C needs the toolchain for %s: `./dev players %s` in a checkout of Takt "
                          "installs it, as does `sudo apt-get install %s`.",
                          takt_error_message(), job->target, job->target, toolchain_of(job->target));
#endif
}

takt_result tk_export_link(tk_export *job, const char *product, const char *const *extra) {
    TK_TRY(make_scratch(job));
    TK_TRY(tk_write_c_headers(job->folder));
    tk_text command = {0};
    takt_result result = compose(job, &command, product, extra);
    if (result == TAKT_OK) result = run(job, &command);
    tk_array_free(NULL, &command);
    return result;
}

takt_result tk_export_program(tk_export *job, const char *name, tk_text *bytes) {
    if (!job->sources.count) return tk_export_read_player(job, name, bytes);
    TK_TRY(tk_export_link(job, name, NULL));
    return tk_export_read_product(job, name, bytes);
}
