// `takt run --web`: exports a game into memory whenever its page is loaded, and serves it to this machine.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "command.h"
#include "export/job.h"
#include "platform/server.h"

#define DEFAULT_PORT "8060" // a browser keeps saves by the port, so it is the same in every run

typedef struct site {
    const char *folder;
    tk_export job;
    bool is_fresh; // no page has been loaded from it yet
} site;

static const char *type_of(const char *path) {
    static const char *const types[][2] = {
        {".html", "text/html"},
        {".css", "text/css"},
        {".js", "text/javascript"},
        {".wasm", "application/wasm"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".txt", "text/plain; charset=utf-8"},
    };
    for (int i = 0; i < TK_COUNT(types); i++)
        if (tk_os_path_ends_with(path, types[i][0])) return types[i][1];
    return "application/octet-stream";
}

// Ctrl+C leaves no time to tidy up, so a C game's products go at once.
static takt_result gather(site *self) {
    takt_result result = tk_export_gather(&self->job, self->folder, "web");
    tk_export_remove_scratch(&self->job);
    return result;
}

static tk_reply answer(void *context, const char *path) {
    site *self = context;
    if (!path[0]) path = "index.html";
    if (strcmp(path, "index.html") == 0) {
        if (!self->is_fresh) tk_export_free(&self->job);
        bool is_whole = self->is_fresh || gather(self) == TAKT_OK;
        self->is_fresh = false;
        if (!is_whole) {
            tk_report_failure();
            const char *cause = takt_error_message();
            return (tk_reply){"500 Internal Server Error", type_of(".txt"), {cause, strlen(cause)}};
        }
    }
    for (int32_t i = 0; i < self->job.files.count; i++) {
        const tk_zip_file *file = &self->job.files.items[i];
        if (strcmp(file->path, path) == 0) return (tk_reply){"200 OK", type_of(path), file->bytes};
    }
    return (tk_reply){"404 Not Found", "text/plain"};
}

// The page takes its command line from the address.
static void print_address(int32_t port, int argc, char **argv) {
    printf("http://127.0.0.1:%d/", port);
    for (int i = 1; i < argc; i++) {
        printf("%carg=", i == 1 ? '?' : '&');
        for (const unsigned char *at = (const unsigned char *)argv[i]; *at; at++)
            printf((*at < 128 && isalnum(*at)) || *at == '-' ? "%c" : "%%%02X", *at);
    }
    printf("\n");
    fflush(stdout);
}

static takt_result read_line(int *argc, char **argv, int32_t *port, const char **folder) {
    static const char *const with_files[] = {"--input", "--screenshot", "--record", "--trace"};
    for (int i = 1; i < *argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--web") == 0) tk_remove_words(argc, argv, i--, 1);
    for (int i = 0; i < TK_COUNT(with_files); i++)
        if (tk_has_option(*argc, argv, with_files[i]))
            return takt_error_set(TAKT_ERROR_ARGUMENT, "%s does not go with --web, since a page has no files",
                                  with_files[i]);
    const char *text = DEFAULT_PORT;
    TK_TRY(tk_take_option(argc, argv, "--port", DEFAULT_PORT, &text));
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < 0 || number > UINT16_MAX)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "--port takes a number from 0 to 65535, not \"%s\"", text);
    *port = (int32_t)number;
    int32_t index;
    TK_TRY(takt_app_check_command_line(*argc, argv, &index));
    *folder = index ? argv[index] : ".";
    if (index) tk_remove_words(argc, argv, index, 1);
    return TAKT_OK;
}

int tk_command_run_web(int argc, char **argv) {
    site self = {.is_fresh = true};
    int32_t port = 0;
    if (read_line(&argc, argv, &port, &self.folder) != TAKT_OK) return tk_report_usage("run");
    tk_server server;
    if (gather(&self) == TAKT_OK && tk_server_open(&server, port) == TAKT_OK) {
        fprintf(stderr, "Open this in a browser. Reload the page after a change; Ctrl+C ends the server.\n");
        print_address(server.port, argc, argv);
        tk_server_run(&server, answer, &self);
    }
    int status = tk_report_failure();
    tk_export_free(&self.job);
    return status;
}
