// The hash map, against an array with a place for every key.
#include "base/map.h"

#include "support/random.h"
#include "support/test.h"

enum {
    KEYS = 300
};

static void change_at_random(takt_heap *heap, uint64_t stride) {
    tk_map map = {0};
    uint64_t seed = stride, values[KEYS] = {0};
    for (int step = 0; step < 3000; step++) {
        uint32_t index = random_below(&seed, KEYS), count = 0;
        bool filling = step / 500 % 2 == 0;
        values[index] = random_below(&seed, 10) < (filling ? 8 : 2) ? random_bits(&seed) | 1 : 0;
        if (values[index]) {
            assert_true(tk_map_put(heap, &map, (index + 1) * stride, values[index]));
        } else {
            tk_map_remove(&map, (index + 1) * stride);
        }
        for (uint32_t i = 0; i < KEYS; i++) {
            assert_int_equal(tk_map_get(&map, (i + 1) * stride), values[i]);
            count += values[i] != 0;
        }
        assert_int_equal(map.count, count);
    }
    tk_map_free(heap, &map);
}

TEST(a_map_holds_what_was_last_put_however_its_keys_are_spaced) {
    takt_heap *heap = tk_heap_create(1 << 20);
    change_at_random(NULL, 1);
    change_at_random(heap, UINT64_C(1) << 32);
    change_at_random(heap, UINT64_C(1) << 54);
    change_at_random(heap, 0x2545f4914f6cdd1dU);
    assert_int_equal(tk_heap_allocated(heap), 0);
    tk_heap_destroy(heap);
}

TEST(a_map_that_cannot_grow_keeps_its_entries) {
    takt_heap *heap = tk_heap_create(4096);
    tk_map map = {0};
    uint64_t refused = 1;
    while (tk_map_put(heap, &map, refused, refused * 2)) refused++;
    assert_int_equal(tk_map_get(&map, refused), 0);
    for (uint64_t key = 1; key < refused; key++) assert_int_equal(tk_map_get(&map, key), key * 2);
    tk_heap_destroy(heap);
}

TEST(a_cleared_map_is_empty_and_can_be_filled_again) {
    tk_map map = {0};
    tk_map_clear(&map);
    assert_true(tk_map_put(NULL, &map, 1, 10));
    tk_map_clear(&map);
    assert_true(tk_map_put(NULL, &map, 2, 20));
    assert_int_equal(tk_map_get(&map, 1), 0);
    assert_int_equal(map.count, 1);
    tk_map_free(NULL, &map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_holds_what_was_last_put_however_its_keys_are_spaced),
        cmocka_unit_test(a_map_that_cannot_grow_keeps_its_entries),
        cmocka_unit_test(a_cleared_map_is_empty_and_can_be_filled_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
