// Snapshots, the hash and the collector.
#include <stdio.h>
#include <stdlib.h>

#include "lua/fixture.h"

static takt_sim *start_key_order_game(void) {
    char source[1 << 14];
    FILE *file = fopen(TAKT_SOURCE_DIR "/tests/determinism/key_order.lua", "rb");
    assert_non_null(file);
    source[fread(source, 1, sizeof source - 1, file)] = 0;
    fclose(file);
    return start_lua(source);
}

// Both games have the same code, and differ only in the value of `x` that it was given.
static void assert_hash_tells_apart(const char *source) {
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        takt_sim *sim = start_lua("x = 0");
        run_lua(sim, i == 1 ? "x = 1" : "x = 2");
        run_lua(sim, source);
        run_lua(sim, "x = nil");
        hashes[i] = takt_sim_hash(sim);
        free_lua(sim);
    }
    assert_true(hashes[0] != hashes[1]);
    assert_true(hashes[0] == hashes[2]);
}

static size_t peak_memory(takt_sim *sim, int ticks) {
    size_t peak = 0;
    for (int i = 0; i < ticks; i++) {
        run_ticks(sim, 1);
        if (takt_sim_memory(sim) > peak) peak = takt_sim_memory(sim);
    }
    return peak;
}

TEST(restoring_tick_100_and_running_to_300_gives_the_same_hash) {
    takt_sim *sim = start_key_order_game();
    run_ticks(sim, 100);
    output_of(sim);
    takt_snapshot *snapshot = takt_snapshot_create(sim);
    uint64_t at_100 = takt_sim_hash(sim);
    run_ticks(sim, 200);
    uint64_t at_300 = takt_sim_hash(sim);
    char *printed = strdup(output_of(sim));

    assert_ok(takt_snapshot_restore(sim, snapshot));
    assert_true(takt_sim_hash(sim) == at_100);
    run_ticks(sim, 200);
    assert_true(takt_sim_hash(sim) == at_300 && at_300 != at_100);
    assert_string_equal(output_of(sim), printed);
    free(printed);
    takt_snapshot_destroy(snapshot);
    free_lua(sim);
}

TEST(pairs_order_is_the_same_at_other_addresses_and_when_frames_are_drawn_and_hashed) {
    takt_sim *plain = start_key_order_game(), *drawn = start_key_order_game();
    for (int tick = 1; tick <= 100; tick++) {
        run_ticks(plain, 1);
        run_ticks(drawn, 1);
        uint64_t before = takt_sim_hash(drawn);
        for (int frame = 0; frame < tick % 3; frame++) assert_ok(draw_frame(drawn));
        assert_true(takt_sim_hash(drawn) == before);
    }
    assert_true(takt_sim_hash(plain) == takt_sim_hash(drawn));
    assert_string_equal(output_of(plain), output_of(drawn));
    free_lua(plain);
    free_lua(drawn);
}

TEST(render_hooks_share_their_changes_until_the_frame_ends) {
    takt_sim *sim = start_lua("local n = 0\n"
                              "takt.run { on_render = function() n = n + 1 end, on_ui = function() print(n) end }");
    assert_ok(draw_frame(sim));
    assert_ok(draw_frame(sim));
    assert_string_equal(output_of(sim), "1\n1\n");
    free_lua(sim);
}

TEST(hash_sees_a_value_wherever_a_script_keeps_it) {
    assert_hash_tells_apart("t = { { { value = x } } }");
    assert_hash_tells_apart("t = { [x + 0.5] = true }");
    assert_hash_tells_apart("local y = x; f = function() return y end");
    assert_hash_tells_apart("c = coroutine.wrap(function(y) coroutine.yield() return y end); c(x)");
    assert_hash_tells_apart("s = string.rep('a', 100) .. x");
    assert_hash_tells_apart("t = setmetatable({}, { x })");
    assert_hash_tells_apart("f = x == 1 and math.sin or math.cos");
    assert_hash_tells_apart("local a, b = {}, {}; t = { a, b, x == 1 and a or b }");
    assert_hash_tells_apart("local y = x; takt.after(1, function() print(y) end)");
}

TEST(hash_walks_a_chain_of_any_length) {
    takt_sim *sim = start_lua("for i = 1, 300000 do chain = { chain } end");
    size_t memory = takt_sim_memory(sim);
    assert_true(takt_sim_hash(sim) == takt_sim_hash(sim));
    assert_int_equal(takt_sim_memory(sim), memory);
    free_lua(sim);
}

TEST(restore_revives_a_game_whose_script_failed) {
    takt_sim *sim = start_lua("takt.run { on_update = function() for _ = 1, 2 do assert(not broken) end end }");
    takt_snapshot *snapshot = takt_snapshot_create(sim);
    run_lua(sim, "broken = true");
    assert_refused(takt_sim_tick(sim, NULL), "main.lua:1: assertion failed!");
    assert_ok(takt_snapshot_restore(sim, snapshot));
    run_ticks(sim, 3);
    takt_snapshot_destroy(snapshot);
    free_lua(sim);
}

TEST(steady_game_has_flat_memory_with_a_small_heap_and_a_large_one) {
    for (int large = 0; large < 2; large++) {
        takt_sim *sim = start_lua("ring, size, n = {}, 2000, 0\n"
                                  "takt.run { on_update = function()\n"
                                  "  for _ = 1, size // 100 do n = n + 1; ring[n % size] = { n, 'text' .. n } end\n"
                                  "end }");
        if (large) run_lua(sim, "size = 50000");
        size_t early = peak_memory(sim, 500);
        assert_in_range(peak_memory(sim, 1000), 1, early + early / 4);
        free_lua(sim);
    }
}

TEST(one_tick_may_make_far_more_garbage_than_the_heap_holds) {
    takt_sim *sim = create_lua_game(NULL, 0, TAKT_DESC(takt_sim_desc, .memory_limit_mb = 16));
    run_lua(sim, "for i = 1, 1000000 do local _ = { i } end");
    run_lua(sim, "local text = string.rep('x', 100000); for i = 1, 1000 do local _ = text .. i end");
    run_lua(sim, "for _ = 1, 300 do table.move({}, 1, 1, 1, { table.unpack({}, 1, 20000) }) end");
    run_lua(sim, "for _ = 1, 100000 do coroutine.create(print) end");
    assert_in_range(takt_sim_memory(sim), 1, 8 << 20);
    free_lua(sim);
}

TEST(idle_game_gives_back_what_it_has_dropped) {
    takt_sim *sim = start_lua("big = {}; for i = 1, 100000 do big[i] = { i } end");
    run_ticks(sim, 100);
    size_t held = takt_sim_memory(sim);
    run_lua(sim, "weak = setmetatable({ big }, { __mode = 'v' }); big = nil");
    run_ticks(sim, 1000);
    run_lua(sim, "assert(weak[1] == nil)");
    assert_in_range(takt_sim_memory(sim), 1, held / 4);
    free_lua(sim);
}

TEST(what_loading_built_and_dropped_is_gone_before_the_first_tick) {
    takt_sim *sim = start_lua("local big = {}; for i = 1, 200000 do big[i] = { i } end");
    assert_in_range(takt_sim_memory(sim), 1, 1 << 20);
    free_lua(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_tick_100_and_running_to_300_gives_the_same_hash),
        cmocka_unit_test(pairs_order_is_the_same_at_other_addresses_and_when_frames_are_drawn_and_hashed),
        cmocka_unit_test(render_hooks_share_their_changes_until_the_frame_ends),
        cmocka_unit_test(hash_sees_a_value_wherever_a_script_keeps_it),
        cmocka_unit_test(hash_walks_a_chain_of_any_length),
        cmocka_unit_test(restore_revives_a_game_whose_script_failed),
        cmocka_unit_test(steady_game_has_flat_memory_with_a_small_heap_and_a_large_one),
        cmocka_unit_test(one_tick_may_make_far_more_garbage_than_the_heap_holds),
        cmocka_unit_test(idle_game_gives_back_what_it_has_dropped),
        cmocka_unit_test(what_loading_built_and_dropped_is_gone_before_the_first_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
