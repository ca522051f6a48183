#include "lua/fixture.h"

takt_sim *create_lua_game(const takt_memory_file *files, int32_t count, const takt_sim_desc *desc) {
    takt_sim_desc settings = desc ? *desc : (takt_sim_desc){.struct_size = sizeof settings};
    settings.content = takt_content_create_from_memory(files, count);
    assert_non_null(settings.content);
    takt_sim *sim = takt_sim_create(&settings);
    assert_non_null(sim);
    return sim;
}

takt_sim *start_lua_game(const takt_memory_file *files, int32_t count) {
    takt_sim *sim = create_lua_game(files, count, NULL);
    assert_ok(takt_lua_run_file(sim, "main.lua"));
    assert_ok(takt_sim_start(sim));
    return sim;
}

takt_sim *start_lua(const char *source) {
    return start_lua_game(&(takt_memory_file){"main.lua", source}, 1);
}

void free_lua(takt_sim *sim) {
    takt_content *content = takt_sim_content(sim);
    takt_sim_destroy(sim);
    takt_content_destroy(content);
}

void run_lua(takt_sim *sim, const char *source) {
    assert_ok(takt_lua_run_source(sim, "test.lua", source));
}

void run_ticks(takt_sim *sim, int count) {
    for (int i = 0; i < count; i++) assert_ok(takt_sim_tick(sim, NULL));
}

takt_result draw_frame(takt_sim *sim) {
    takt_result result = takt_sim_begin_frame(sim, 0.5F);
    if (result != TAKT_OK) return result;
    for (takt_render_hook hook = TAKT_HOOK_RENDER; hook <= TAKT_HOOK_UI && result == TAKT_OK; hook++)
        if (takt_sim_has_render_hook(sim, hook)) result = takt_sim_call_render_hook(sim, hook);
    takt_sim_end_frame(sim);
    return result;
}

const char *output_of(takt_sim *sim) {
    size_t length;
    const char *output = takt_sim_take_output(sim, &length);
    return length ? output : "";
}

void assert_lua(const char *source) {
    free_lua(start_lua(source));
}

void assert_lua_prints(const char *source, int ticks, const char *expected) {
    takt_sim *sim = start_lua(source);
    run_ticks(sim, ticks);
    assert_string_equal(output_of(sim), expected);
    free_lua(sim);
}

void assert_lua_fails(const char *source, const char *part) {
    takt_sim *sim = create_lua_game(&(takt_memory_file){"main.lua", source}, 1, NULL);
    takt_result result = takt_lua_run_file(sim, "main.lua");
    for (int tick = 0; tick < 5 && result == TAKT_OK; tick++) result = takt_sim_tick(sim, NULL);
    if (result == TAKT_OK) draw_frame(sim);
    if (!takt_sim_failure(sim)) fail_msg("this did not fail with \"%s\":\n%s", part, source);
    assert_contains(takt_sim_failure(sim), part);
    free_lua(sim);
}
