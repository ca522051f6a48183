// Reloading a whole game in the middle of a round.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lua/editing.h"

static const char *const paths[] = {
    "main.lua",         "art.lua",          "crowd.lua",       "effects.lua",
    "enemies.lua",      "field.lua",        "hud.lua",         "pickups.lua",
    "ship.lua",         "ui.lua",           "waves.lua",       "scenes/game_over.lua",
    "scenes/leave.lua", "scenes/pause.lua", "scenes/play.lua", "scenes/title.lua",
    "touch.lua",
};

enum {
    FILE_COUNT = sizeof paths / sizeof *paths,
    MOST_BYTES = 16384,
};

static takt_sim *start_round(void) {
    static char texts[FILE_COUNT][MOST_BYTES];
    takt_memory_file files[FILE_COUNT + 1] = {0};
    for (int i = 0; i < FILE_COUNT; i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/samples/arena/%s", TAKT_SOURCE_DIR, paths[i]);
        FILE *file = fopen(path, "rb");
        assert_non_null(file);
        assert_in_range(fread(texts[i], 1, MOST_BYTES, file), 1, MOST_BYTES - 1);
        fclose(file);
        files[i] = (takt_memory_file){paths[i], texts[i]};
    }
    takt_sim *sim = start_editable(files);
    run_lua(sim, "takt.scene.load('play', { data = 4 })");
    run_ticks(sim, 100);
    run_lua(sim, "assert(takt.count('enemy') > 5)");
    return sim;
}

// Every entity's place, and the next random number, some seconds later.
static const char *future_of(takt_sim *sim) {
    run_lua(sim, "for _, enemy in takt.each('enemy') do require('enemies').hit(enemy) end");
    run_ticks(sim, 150);
    run_lua(sim, "for entity in takt.each('transform2d') do print(entity, entity:position()) end\n"
                 "print(math.random(0))");
    return output_of(sim);
}

TEST(reloading_every_file_unchanged_leaves_the_future_the_same) {
    takt_sim *straight = start_round(), *reloaded = start_round();
    for (int i = 0; i < FILE_COUNT; i++) edit(reloaded, paths[i], "", "");
    const char *expected = future_of(straight);
    assert_true(strlen(expected) > 2000);
    assert_string_equal(future_of(reloaded), expected);
    free_lua(straight);
    free_lua(reloaded);
}

TEST(edits_of_code_tables_and_art_apply) {
    takt_sim *sim = start_round();
    run_lua(sim, "pixels = takt.image('neon'):pixels()\n"
                 "takt.subscribe('enemy_shot', function(_, _, points) earned = points end)");
    edit(sim, "hud.lua", "WAVE %d", "ROUND %d");
    edit(sim, "enemies.lua", "radius = 15, points = 25", "radius = 15, points = 777");
    edit(sim, "art.lua", "#a55cff", "#ff0000");
    run_ticks(sim, 1);
    run_lua(sim, "local shown\n"
                 "for _, label in takt.each('text') do shown = shown or label.text:find('^ROUND 4') end\n"
                 "assert(shown and takt.image('neon'):pixels() ~= pixels and require('art').colors.drifter[3] == 0)\n"
                 "for _, enemy in takt.each('enemy') do\n"
                 "  if enemy.kind == 'drifter' then require('enemies').hit(enemy) end\n"
                 "end\n"
                 "assert(earned == 777)");
    free_lua(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reloading_every_file_unchanged_leaves_the_future_the_same),
        cmocka_unit_test(edits_of_code_tables_and_art_apply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
