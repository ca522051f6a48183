#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"

static char folder[64];
static takt_app *opened;
static tk_text notes;

int set_up_folder(void **state) {
    (void)state;
    notes.count = 0;
    snprintf(folder, sizeof folder, "/tmp/takt-XXXXXX");
    return !mkdtemp(folder) || chdir(folder) || tk_folder_create("my game é") != TAKT_OK || chdir("my game é");
}

static takt_result remove_entry(void *parent, const char *name, tk_file_kind kind) {
    tk_os_path path;
    TK_TRY(tk_os_path_join(&path, parent, name));
    if (kind == TK_FILE_FOLDER) TK_TRY(tk_folder_list(path.text, remove_entry, path.text));
    return remove(path.text) == 0 ? TAKT_OK : TAKT_ERROR_SYSTEM;
}

int tear_down_folder(void **state) {
    (void)state;
    close_app();
    tk_array_free(NULL, &notes);
    return chdir("/") || remove_entry(folder, "", TK_FILE_FOLDER) != TAKT_OK;
}

void write_file(const char *path, const char *text) {
    assert_ok(tk_file_write(path, text, strlen(text)));
}

takt_app *open_app(const takt_app_desc *desc) {
    close_app();
    opened = takt_app_create(desc);
    if (!opened) fail_msg("%s", takt_error_message());
    return opened;
}

void close_app(void) {
    takt_app_destroy(opened);
    opened = NULL;
}

void run_frames(takt_app *app, int count, double seconds) {
    for (int i = 0; i < count; i++) assert_ok(takt_app_frame(app, seconds));
}

int64_t tick_of(takt_app *app) {
    return takt_current_frame(takt_app_sim(app)).number;
}

void send_key(takt_app *app, const char *key, bool down) {
    takt_input_event event = {.kind = down ? TAKT_INPUT_DOWN : TAKT_INPUT_UP, .key = takt_key_find(key)};
    assert_ok(takt_app_send_input(app, &event));
}

void send_pointer(takt_app *app, float x, float y) {
    assert_ok(takt_app_send_input(app, &(takt_input_event){.kind = TAKT_INPUT_POINTER, .position = {x, y}}));
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    assert_true((notes.count == 0 || tk_text_append(&notes, " ", 1)) && tk_text_format_list(&notes, format, arguments));
    va_end(arguments);
}

const char *take_notes(void) {
    const char *text = notes.count ? notes.items : "";
    notes.count = 0;
    return text;
}
