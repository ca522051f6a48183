#include "sim/replay/replay.h"
#include "support/random.h"
#include "support/test.h"

enum {
    TICKS = 3000
};

static float random_coordinate(uint64_t *seed) {
    const float kinds[] = {0, -0.0F, 1e30F, (float)random_below(seed, 4000) - 2000, (float)random_between(seed, -9, 9)};
    return kinds[random_below(seed, 5)];
}

static takt_input_event random_event(uint64_t *seed) {
    takt_input_event event = {TAKT_INPUT_DOWN + random_below(seed, 5), 1 + (int32_t)random_below(seed, 3)};
    if (event.kind <= TAKT_INPUT_UP) event.key = takt_key_find(random_below(seed, 2) ? "KeyQ" : "MouseBack");
    if (event.kind == TAKT_INPUT_POINTER || event.kind == TAKT_INPUT_WHEEL) event.position.x = random_coordinate(seed);
    if (event.kind == TAKT_INPUT_POINTER) event.world.y = random_coordinate(seed);
    return event;
}

static takt_tick_input input_of_tick(uint64_t tick, takt_input_event *events) {
    takt_tick_input input = {.event_count = tick % 3 ? 0 : (int32_t)random_below(&tick, 4), .events = events};
    for (int32_t i = 0; i < input.event_count; i++) events[i] = random_event(&tick);
    return input;
}

static tk_replay *record(void) {
    tk_replay *replay = tk_replay_create(&(takt_sim_desc){.tick_rate = 60}, "test");
    takt_input_event events[4];
    for (uint64_t tick = 1; tick <= TICKS; tick++) {
        takt_tick_input input = input_of_tick(tick, events);
        tk_replay_add_tick(replay, &input);
        if (tick % 5 < 2) tk_replay_add_check(replay, tick);
    }
    return replay;
}

static tk_replay *parse(const tk_text *file) {
    return tk_replay_parse(file->items, (size_t)file->count, "test.replay");
}

TEST(any_input_comes_back_bit_for_bit) {
    tk_replay *written = record(), *read = parse(&written->image);
    assert_int_equal(read->ticks, TICKS);
    takt_input_event events[4];
    for (uint64_t tick = 1; tick <= TICKS; tick++) {
        takt_tick_input expected = input_of_tick(tick, events), found = tk_replay_input(read, (int64_t)tick);
        assert_int_equal(found.event_count, expected.event_count);
        if (found.event_count) assert_memory_equal(found.events, events, (size_t)found.event_count * sizeof *events);
        if (tick % 5 < 2) assert_int_equal(tk_replay_mark_until(&read->checks, (int64_t)tick)->value, tick);
    }
    tk_replay_destroy(written);
    tk_replay_destroy(read);
}

TEST(no_changed_byte_and_no_cut_goes_unnoticed) {
    tk_replay *written = record();
    tk_text *file = &written->image;
    assert_true(file->count > 2 * TK_REPLAY_PAGE);
    for (int32_t at = 0; at < file->count; at += at % TK_REPLAY_PAGE < 32 ? 1 : 8) {
        assert_null(tk_replay_parse(file->items, (size_t)at, "test.replay"));
        assert_contains(takt_error_message(), "cut short");
        file->items[at] ^= 0x10;
        assert_null(parse(file));
        file->items[at] ^= 0x10;
    }
    tk_replay_destroy(written);
}

TEST(a_writer_that_was_killed_between_two_pages_leaves_the_earlier_state) {
    tk_replay *written = record();
    size_t last = tk_replay_pages_last(&written->image);
    char page[TK_REPLAY_PAGE] = {0}, large[3 * TK_REPLAY_PAGE] = {0};
    memcpy(page, written->image.items + last, (size_t)written->image.count - last);
    tk_replay_add_answer(written, "save/large", (takt_bytes){large, sizeof large});
    memcpy(written->image.items + last, page, sizeof page);
    tk_replay *read = parse(&written->image);
    assert_true(read && read->ticks == TICKS && read->questions.count == 0);
    tk_replay_destroy(written);
    tk_replay_destroy(read);
}

TEST(a_rewind_drops_later_answers_but_for_the_first) {
    tk_replay *replay = tk_replay_create(&(takt_sim_desc){.tick_rate = 60}, "test");
    for (int tick = 1; tick <= 9; tick++) {
        tk_replay_add_tick(replay, &(takt_tick_input){0});
        if (tick % 3 == 0) tk_replay_add_answer(replay, "date", (takt_bytes){&"0123456789"[tick], 1});
    }
    assert_string_equal(tk_replay_answer_at(replay, 8, "date")->bytes.data, "6");
    tk_replay_add_rewind(replay, 1);
    assert_string_equal(tk_replay_answer_at(replay, 8, "date")->bytes.data, "3");
    assert_null(tk_replay_answer_at(replay, 8, "weather"));
    tk_replay_destroy(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_input_comes_back_bit_for_bit),
        cmocka_unit_test(no_changed_byte_and_no_cut_goes_unnoticed),
        cmocka_unit_test(a_writer_that_was_killed_between_two_pages_leaves_the_earlier_state),
        cmocka_unit_test(a_rewind_drops_later_answers_but_for_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
