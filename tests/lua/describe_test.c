// The parts of the hash, and the state leaf by leaf.
#include "base/text.h"
#include "lua/fixture.h"

static void add_leaf(void *text, const char *path, const char *value) {
    assert_null(strpbrk(path, "\t\n"));
    assert_null(strpbrk(value, "\t\n"));
    assert_true(tk_text_format(text, "%s = %s\n", path, value));
}

static void add_part(void *text, const char *name, uint64_t hash) {
    assert_true(tk_text_format(text, "%s %llx\n", name, (unsigned long long)hash));
}

// The game has the leaf in that part, and describing it changes nothing.
static void assert_leaf(const char *source, const char *part, const char *leaf) {
    takt_sim *sim = start_lua(source);
    run_ticks(sim, 2);
    uint64_t hash = takt_sim_hash(sim);
    size_t memory = takt_sim_memory(sim);
    tk_text text = {0};
    takt_sim_describe(sim, part, add_leaf, &text);
    if (!text.items || !strstr(text.items, leaf)) fail_msg("there is no leaf \"%s\" in:\n%s", leaf, text.items);
    assert_int_equal(takt_sim_hash(sim), hash);
    assert_int_equal(takt_sim_memory(sim), memory);
    tk_array_free(NULL, &text);
    free_lua(sim);
}

TEST(value_in_lua_goes_by_the_name_that_a_script_has_for_it) {
    assert_leaf("score = { best = { 3, 4.5 } }", "lua", "global score.best[2] = 4.5\n");
    assert_leaf("t = { ['a\\tb'] = 'c\\n' }", "lua", "global t[\"a\\x09b\"] = \"c\\x0a\"\n");
    assert_leaf("t = {}; t.me = t", "lua", "global t.me = the same as global t\n");
    assert_leaf("package.loaded.bat = { speed = 2 }", "lua", "module bat.speed = 2\n");
    assert_leaf("local wave = { count = 7 }; takt.after(9, function() print(wave) end)", "lua",
                "main.lua: upvalue wave.count = 7\n");
    assert_leaf("local function f(n) return function() return n end end; t = { f(5), f(6) }", "lua",
                "main.lua: upvalue n#2 = 6\n");
    assert_leaf("takt.coroutine(function() for lap = 1, 9 do takt.wait() end end)", "lua",
                "main.lua: a coroutine's local lap = ");
    assert_leaf("chain = { last = true }; for _ = 1, 5000 do chain = { chain } end", "lua", ".last = true\n");
}

TEST(value_in_the_engine_goes_by_its_table_entity_and_field) {
    assert_leaf("takt.entity { x = 3, y = 0.5, name = 'hero' }", "component transform2d",
                "\"hero\": position.y = 0.5\n");
    assert_leaf("takt.resource('match', { level = 4 })", "resource match", "resource match: level = 4\n");
    assert_leaf("takt.after({ ticks = 9 }, print)", "tasks", "): ticks left = 7\n");
    assert_leaf("takt.scene.define('menu', {}); takt.scene.load('menu')", "scenes", "scene 1 of the stack = menu\n");
    assert_leaf("", NULL, "clock: tick = 2\n");
}

TEST(change_shows_in_its_own_part_of_the_hash_and_in_no_other) {
    takt_sim *sim = start_lua("takt.entity { x = 0, y = 0 }");
    tk_text before = {0}, after = {0};
    takt_sim_hash_parts(sim, add_part, &before);
    takt_random(sim);
    takt_sim_hash_parts(sim, add_part, &after);
    const char *old = strstr(before.items, "\nrandom "), *new = strstr(after.items, "\nrandom ");
    assert_memory_equal(before.items, after.items, (size_t)(old - before.items));
    assert_string_not_equal(old, new);
    assert_string_equal(strchr(old + 1, '\n'), strchr(new + 1, '\n'));
    tk_array_free(NULL, &before);
    tk_array_free(NULL, &after);
    free_lua(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(value_in_lua_goes_by_the_name_that_a_script_has_for_it),
        cmocka_unit_test(value_in_the_engine_goes_by_its_table_entity_and_field),
        cmocka_unit_test(change_shows_in_its_own_part_of_the_hash_and_in_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
