// Runs each `function test.NAME()` of the files scripts/*_test.lua in a game of its own; see scripts/check.lua.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <takt/renderer.h>

#include "lua/fixture.h"

#define SCRIPTS TAKT_SOURCE_DIR "/tests/bindings/scripts/"

enum {
    MOST_CASES = 256,
    MOST_TICKS = 1000,
    MOST_FILE_SIZE = 1 << 20
};

typedef struct script_case {
    char path[512];
    char name[128];
} script_case;

static char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    char *text = calloc(MOST_FILE_SIZE, 1);
    assert_true(file && text);
    assert_in_range(fread(text, 1, MOST_FILE_SIZE, file), 1, MOST_FILE_SIZE - 1);
    fclose(file);
    return text;
}

static takt_sim *start_case(const script_case *script) {
    char *read[] = {read_file(SCRIPTS "check.lua"), read_file(script->path),
                    read_file(TAKT_SOURCE_DIR "/docs/reference/api.json")};
    const takt_memory_file files[] = {
        {"check.lua", read[0]},
        {"cases.lua", read[1]},
        {"data/api.json", read[2]},
        {"data/bytes.bin", "a\0b", 3},
        {"sheet.json", "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}, \"duration\": 50}},"
                       " \"meta\": {\"image\": \"a.png\", \"frameTags\":"
                       " [{\"name\": \"idle\", \"from\": 0, \"to\": 0, \"direction\": \"pingpong\"}]}}"},
    };
    const char *name = script->name;
    takt_sim *sim = create_lua_game(files, 5, TAKT_DESC(takt_sim_desc, .argument_count = 1, .arguments = &name));
    for (int i = 0; i < 3; i++) free(read[i]);
    run_lua(sim, "require('check').run(require('cases')[arg[1]])");
    return sim;
}

static void run_case(void **state) {
    takt_sim *sim = start_case(*state);
    const takt_screen screen = {.window_width = 64, .window_height = 64, .canvas_width = 64, .canvas_height = 64};
    const takt_input_event events[] = {
        {TAKT_INPUT_DOWN, 2, takt_key_find("Space")},
        {TAKT_INPUT_POINTER, 1, .position = {10, 20}, .world = {30, 40}},
    };
    assert_ok(takt_sim_tick(sim, TAKT_DESC(takt_tick_input, .event_count = 2, .events = events)));
    for (int tick = 0; tick < MOST_TICKS && !takt_sim_wants_quit(sim); tick++) {
        assert_ok(takt_render(TAKT_DESC(takt_renderer, .data = NULL), sim, &screen, 1, NULL));
        run_ticks(sim, 1);
    }
    assert_contains(output_of(sim), "finished\n");
    free_lua(sim);
}

static size_t find_cases(const char *path, script_case *cases, size_t count) {
    char *text = read_file(path);
    for (const char *at = text; (at = strstr(at, "\nfunction test.")); at++, count++) {
        assert_true(count < MOST_CASES);
        snprintf(cases[count].path, sizeof cases[count].path, "%s", path);
        assert_int_equal(sscanf(at, " function test.%127[^(]", cases[count].name), 1);
    }
    free(text);
    return count;
}

int main(void) {
    static script_case cases[MOST_CASES];
    static struct CMUnitTest tests[MOST_CASES];
    glob_t found;
    if (glob(SCRIPTS "*_test.lua", 0, NULL, &found) != 0) return 1;
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) count = find_cases(found.gl_pathv[i], cases, count);
    globfree(&found);
    for (size_t i = 0; i < count; i++)
        tests[i] = (struct CMUnitTest){cases[i].name, run_case, .initial_state = &cases[i]};
    return _cmocka_run_group_tests("scripts", tests, count, NULL, NULL);
}
