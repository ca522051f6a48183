// `takt new`: copies a template into a folder.
#include <stdio.h>
#include <takt/data.h>

#include "base/error.h"
#include "command.h"
#include "editor_files.h"
#include "embedded.h"
#include "platform/clock.h"
#include "platform/files.h"

enum {
    MAX_SLUG = 40
};

typedef struct project {
    const char *folder;
    const struct game_template *from;
    tk_text name, id; // as they stand between the quotes of a TOML string
} project;

static const struct game_template {
    const char *name, *prefix, *main_file;
    bool is_c;
} templates[] = {
    {"2d", "templates/2d/", "main.lua", false},
    {"c", "templates/c/", "main.c", true},
};

static const struct game_template *find_template(const char *name) {
    for (int i = 0; i < TK_COUNT(templates); i++)
        if (strcmp(templates[i].name, name) == 0) return &templates[i];
    takt_error_set(TAKT_ERROR_ARGUMENT, "there is no template \"%s\"; the templates are 2d and c", name);
    return NULL;
}

// Its name in the new game, or NULL if the file is another template's.
static const char *name_in(const project *game, const tk_embedded_file *file) {
    size_t length = strlen(game->from->prefix);
    return strncmp(file->path, game->from->prefix, length) == 0 ? file->path + length : NULL;
}

// A repository that was just made may have one, and the game runs without ours.
static bool is_optional(const char *name) {
    return strcmp(name, ".gitignore") == 0;
}

static takt_result check_absent(const char *folder, const char *name) {
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, folder, name));
    if (tk_file_kind_of(path.text) == TK_FILE_MISSING) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_STATE, "%s exists already, so nothing was written; choose another folder",
                          path.text);
}

static takt_result check_room(const project *game) {
    // Another template's main file too, or `takt run` would play two games at once.
    for (int i = 0; i < TK_COUNT(templates); i++) TK_TRY(check_absent(game->folder, templates[i].main_file));
    for (const tk_embedded_file *file = tk_templates; file->path; file++) {
        const char *name = name_in(game, file);
        if (name && !is_optional(name)) TK_TRY(check_absent(game->folder, name));
    }
    return TAKT_OK;
}

static bool is_letter_or_digit(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

// A folder's name can be any bytes, and TOML must be UTF-8; so the reader has the last word.
static bool append_toml_text(tk_text *to, const char *text) {
    tk_text line = {0};
    bool ok = tk_text_format(&line, "a=\"");
    for (; ok && *text; text++) {
        if ((unsigned char)*text < ' ' || *text == 0x7f)
            ok = tk_text_format(&line, " ");
        else
            ok = tk_text_format(&line, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    ok = ok && tk_text_format(&line, "\"");
    takt_data *parsed = ok ? takt_data_parse_toml(line.items, (size_t)line.count, "name") : NULL;
    if (ok) ok = parsed ? tk_text_append(to, line.items + 3, (size_t)line.count - 4) : tk_text_format(to, "Game");
    takt_data_destroy(parsed);
    tk_array_free(NULL, &line);
    return ok;
}

// "Hop & Skip" becomes "hop-skip-5c1e".
static bool append_id(tk_text *to, const char *name) {
    char slug[MAX_SLUG + 1];
    int length = 0;
    for (; *name && length < MAX_SLUG; name++) {
        if (is_letter_or_digit(*name))
            slug[length++] = (char)(*name | ' ');
        else if (length > 0 && slug[length - 1] != '-')
            slug[length++] = '-';
    }
    if (length > 0 && slug[length - 1] == '-') length--;
    slug[length] = 0;
    return tk_text_format(to, "%s-%04x", length ? slug : "game", (unsigned)(tk_clock_entropy() >> 48));
}

static bool fill_in(tk_text *to, const char *text, const project *game) {
    const struct {
        const char *mark;
        const tk_text *value;
    } blanks[] = {{"@NAME@", &game->name}, {"@ID@", &game->id}};
    bool ok = true;
    while (ok && *text) {
        int i = 0;
        while (i < TK_COUNT(blanks) && strncmp(text, blanks[i].mark, strlen(blanks[i].mark)) != 0) i++;
        if (i == TK_COUNT(blanks)) {
            ok = tk_text_append(to, text++, 1);
        } else {
            ok = tk_text_append(to, blanks[i].value->items, (size_t)blanks[i].value->count);
            text += strlen(blanks[i].mark);
        }
    }
    return ok;
}

static takt_result write_file(const project *game, const tk_embedded_file *file, const char *name) {
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, game->folder, name));
    if (tk_file_kind_of(path.text) != TK_FILE_MISSING) return TAKT_OK;
    tk_os_path folder;
    tk_os_path_folder(&folder, path.text);
    TK_TRY(tk_folder_create(folder.text));
    if (strcmp(name, "game.toml") != 0) return tk_file_write(path.text, file->bytes, *file->size);
    tk_text text = {0};
    takt_result result = fill_in(&text, (const char *)file->bytes, game)
                             ? tk_file_write(path.text, text.items, (size_t)text.count)
                             : tk_out_of_memory();
    tk_array_free(NULL, &text);
    return result;
}

static takt_result create(project *game) {
    TK_TRY(check_room(game));
    TK_TRY(tk_folder_create(game->folder));
    tk_os_path full;
    TK_TRY(tk_os_path_resolve(&full, game->folder));
    const char *name = tk_os_path_name(full.text);
    if (!append_toml_text(&game->name, name) || !append_id(&game->id, name)) return tk_out_of_memory();
    for (const tk_embedded_file *file = tk_templates; file->path; file++)
        if (name_in(game, file)) TK_TRY(write_file(game, file, name_in(game, file)));
    TK_TRY(tk_write_lua_stubs(game->folder)); // a game in C has its tests in Lua
    return game->from->is_c ? tk_write_c_headers(game->folder) : TAKT_OK;
}

#ifdef _WIN32
#define PLAIN_SIGNS "_./+-:\\"
#else
#define PLAIN_SIGNS "_./+-"
#endif

// So that the printed command can be pasted into a shell.
static void print_word(const char *word) {
    bool plain = true;
    for (const char *c = word; *c; c++) plain = plain && (is_letter_or_digit(*c) || strchr(PLAIN_SIGNS, *c));
#ifdef _WIN32
    // No path holds a double quote. Backslashes before the closing one count only in pairs.
    const char *end = word + strlen(word);
    while (end > word && end[-1] == '\\') end--;
    printf(plain ? "%s" : "\"%s%s\"", word, end);
#else
    fputs(plain ? "" : "'", stdout);
    for (; *word; word++) printf(*word == '\'' ? "'\\'%c" : "%c", *word);
    fputs(plain ? "" : "'", stdout);
#endif
}

static void print_next_step(const project *game, const char *program) {
    printf("Created %s; its code is in %s. Play it with:\n\n    ", game->folder, game->from->main_file);
    print_word(program);
    fputs(game->folder[0] == '-' ? " run ./" : " run ", stdout);
    print_word(game->folder);
    putchar('\n');
}

int tk_command_new(int argc, char **argv) {
    tk_simple_line line = {.operand_name = "DIR", .option = "--template", .example = "c", .value = "2d"};
    if (tk_simple_line_read(&line, argc, argv) != TAKT_OK) return tk_report_usage("new");
    project game = {.folder = line.operand, .from = find_template(line.value)};
    if (!game.from) return tk_report_usage("new");
    takt_result result = create(&game);
    tk_array_free(NULL, &game.name);
    tk_array_free(NULL, &game.id);
    if (result != TAKT_OK) return tk_report_failure();
    print_next_step(&game, argv[0]);
    return TK_EXIT_OK;
}
