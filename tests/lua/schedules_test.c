// Any schedule of snapshots and restores gives the straight run.
#include <takt/takt.h>

#include "base/hash.h"
#include "lua/fixture.h"
#include "support/random.h"

enum {
    TICKS = 120,
    SLOTS = 5,
    MOVES = 300,
    SEEDS = 6,
};

// What it prints shows the ids of entities, the order of `pairs`, and when the collector has run.
static const char game[] =
    "local crowd, weak, keyed = {}, setmetatable({}, { __mode = 'v' }), {}\n"
    "local function counter(n) return function() n = n + math.random(3); return n end end\n"
    "local numbers = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield({ i }) end end)\n"
    "takt.behavior('mayfly', {\n"
    "  on_start = function(self) self.age = counter(0) end,\n"
    "  on_update = function(self) if self.age() > 30 then self.entity:destroy() end end,\n"
    "  on_destroy = function(self) crowd[self.entity] = nil end })\n"
    "takt.run { on_update = function(frame)\n"
    "  for _ = 1, takt.input.down('Space') and 6 or 1 do\n"
    "    local entity = takt.entity { x = math.random(99), y = 0 }:add('mayfly')\n"
    "    crowd[entity] = counter(numbers()[1])\n"
    "    takt.coroutine(function()\n"
    "      local text = ('x'):rep(math.random(2000))\n"
    "      for i = 1, 3 do takt.wait { ticks = math.random(5) }; keyed['key ' .. #text % 40 + i] = { text } end\n"
    "    end, { entity = entity })\n"
    "  end\n"
    "  for i = 1, math.random(300) do weak[i] = { i, tostring(i * frame.number) } end\n"
    "  keyed[{}] = true\n"
    "  for _ = 1, 2 do keyed[next(keyed) or 1] = nil end\n"
    "  for entity, count in pairs(crowd) do print(entity, count()) end\n"
    "  for key in pairs(keyed) do print(key) end\n"
    "  print(next(weak) == nil)\n"
    "end }";

typedef struct record {
    bool is_down[TICKS + 1];
    uint64_t hash[TICKS + 1], printed[TICKS + 1];
} record;

static int64_t present(takt_sim *sim) {
    return takt_current_frame(sim).number;
}

// Gives a hash of what the tick printed.
static uint64_t tick_with(takt_sim *sim, bool is_down) {
    takt_input_event event = {is_down ? TAKT_INPUT_DOWN : TAKT_INPUT_UP, 1, takt_key_find("Space")};
    assert_ok(takt_sim_tick(sim, TAKT_DESC(takt_tick_input, .events = &event, .event_count = 1)));
    return tk_hash_text(output_of(sim));
}

static record run_straight(uint64_t *seed) {
    takt_sim *sim = start_lua(game);
    record straight = {.hash = {takt_sim_hash(sim)}};
    for (int tick = 1; tick <= TICKS; tick++) {
        straight.is_down[tick] = random_below(seed, 3) == 0;
        straight.printed[tick] = tick_with(sim, straight.is_down[tick]);
        straight.hash[tick] = takt_sim_hash(sim);
    }
    assert_true(takt_entity_count(sim) > 10);
    free_lua(sim);
    return straight;
}

static void follow(takt_sim *sim, const record *straight, int64_t count) {
    for (int64_t tick = present(sim) + 1; count-- && tick <= TICKS; tick++)
        assert_int_equal(tick_with(sim, straight->is_down[tick]), straight->printed[tick]);
}

// Ticks with the wrong input, as after a misprediction, and at times a heap that grows by whole blocks.
static void take_detour(takt_sim *sim, takt_snapshot *way_back, uint64_t *seed) {
    assert_ok(takt_snapshot_save(sim, way_back));
    if (random_below(seed, 8) == 0) run_lua(sim, "hoard = {}; for i = 1, 40 do hoard[i] = ('y'):rep(i * 9000) end");
    for (uint32_t i = random_below(seed, 4); i < 4; i++) tick_with(sim, random_below(seed, 2));
    assert_ok(takt_snapshot_restore(sim, way_back));
}

TEST(any_schedule_of_snapshots_and_restores_gives_the_straight_runs_hash_ids_and_order) {
    for (uint64_t first_seed = 1; first_seed <= SEEDS; first_seed++) {
        uint64_t seed = first_seed;
        const record straight = run_straight(&seed);
        takt_sim *sim = start_lua(game);
        takt_snapshot *slots[SLOTS];
        for (int i = 0; i < SLOTS; i++) slots[i] = takt_snapshot_create(sim);
        for (int move = 0; move < MOVES; move++) {
            takt_snapshot *slot = slots[random_below(&seed, SLOTS)];
            switch (random_below(&seed, 8)) {
            case 0: assert_ok(takt_snapshot_restore(sim, slot)); break; // to the future too
            case 1: take_detour(sim, slot, &seed); break;
            case 2:
            case 3: assert_ok(takt_snapshot_save(sim, slot)); break;
            default: follow(sim, &straight, 1 + random_below(&seed, 3));
            }
            assert_int_equal(takt_sim_hash(sim), straight.hash[present(sim)]);
        }
        follow(sim, &straight, TICKS);
        assert_int_equal(takt_sim_hash(sim), straight.hash[TICKS]);
        for (int i = 0; i < SLOTS; i++) takt_snapshot_destroy(slots[i]);
        free_lua(sim);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_schedule_of_snapshots_and_restores_gives_the_straight_runs_hash_ids_and_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
