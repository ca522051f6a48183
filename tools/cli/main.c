// The `takt` executable: finds the command, or the help that was asked for.
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/suggest.h"
#include "command.h"
#include "embedded.h"
#include "platform/files.h"

static const struct command {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"new", tk_command_new},   {"run", tk_command_run},   {"replay", tk_command_replay}, {"verify", tk_command_verify},
    {"test", tk_command_test}, {"view", tk_command_view}, {"export", tk_command_export},
};

static void print_help(const char *topic, FILE *stream) {
    char name[32];
    snprintf(name, sizeof name, "%s.txt", topic);
    for (const tk_embedded_file *page = tk_help_pages; page->path; page++)
        if (strcmp(tk_os_path_name(page->path), name) == 0) fputs((const char *)page->bytes, stream);
}

static bool is_help_option(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (is_help_option(argv[i])) return true;
    return false;
}

static const struct command *find_command(const char *word) {
    tk_suggestion near = {.wanted = word};
    for (int i = 0; i < TK_COUNT(commands); i++) {
        if (strcmp(commands[i].name, word) == 0) return &commands[i];
        tk_suggest(&near, commands[i].name);
    }
    tk_suggest(&near, "--help");
    tk_suggest(&near, "--version");
    if (!near.hint[0] && tk_file_kind_of(word) == TK_FILE_FOLDER)
        takt_error_set(TAKT_ERROR_ARGUMENT, "there is no command \"%s\"; `takt run` plays a game's folder", word);
    else
        takt_error_set(TAKT_ERROR_ARGUMENT, "there is no %s \"%s\"%s", word[0] == '-' ? "option" : "command", word,
                       near.hint);
    return NULL;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help("takt", stderr);
        return TK_EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("takt " TAKT_VERSION);
        return TK_EXIT_OK;
    }
    bool help = strcmp(argv[1], "help") == 0 || is_help_option(argv[1]);
    if (help && argc == 2) {
        print_help("takt", stdout);
        return TK_EXIT_OK;
    }
    const struct command *command = find_command(argv[help ? 2 : 1]);
    if (!command) return tk_report_usage(NULL);
    if (help || asks_for_help(argc, argv)) {
        print_help(command->name, stdout);
        return TK_EXIT_OK;
    }
    argv[1] = argv[0];
    return command->run(argc - 1, argv + 1);
}
