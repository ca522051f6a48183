// The growable array and the stable sort.
#include "base/array.h"

#include "support/random.h"
#include "support/test.h"

typedef struct item {
    int32_t key, arrival;
} item;

static int compare_keys(const void *a, const void *b) {
    return ((const item *)a)->key - ((const item *)b)->key;
}

TEST(sorting_orders_by_key_and_keeps_equal_items_as_they_came) {
    enum {
        MOST = 5000
    };
    item items[MOST], unsorted[MOST];
    uint64_t seed = 1;
    for (int32_t count = 0; count < MOST; count += 1 + count / 8) {
        uint32_t keys = 1 + random_below(&seed, (uint32_t)count + 1);
        for (int32_t i = 0; i < count; i++) items[i] = unsorted[i] = (item){(int32_t)random_below(&seed, keys), i};
        assert_true(tk_sort(items, count, sizeof *items, compare_keys));
        for (int32_t i = 0; i < count; i++) assert_int_equal(items[i].key, unsorted[items[i].arrival].key);
        for (int32_t i = 1; i < count; i++) {
            item a = items[i - 1], b = items[i];
            assert_true(a.key < b.key || (a.key == b.key && a.arrival < b.arrival));
        }
    }
}

TEST(removing_a_range_keeps_the_order_of_the_rest) {
    TK_ARRAY(int) numbers = {0};
    for (int i = 0; i < 7; i++) assert_true(tk_array_push(NULL, &numbers, i));
    tk_array_remove(&numbers, 1, 2);
    tk_array_remove(&numbers, 4, 1);
    const int expected[] = {0, 3, 4, 5};
    assert_int_equal(numbers.count, 4);
    assert_memory_equal(numbers.items, expected, sizeof expected);
    tk_array_free(NULL, &numbers);
}

TEST(an_array_that_cannot_grow_keeps_its_items) {
    takt_heap *heap = tk_heap_create(4096);
    TK_ARRAY(int) numbers = {0};
    int pushed = 0;
    while (tk_array_push(heap, &numbers, pushed)) pushed++;
    assert_false(tk_array_reserve(heap, &numbers, INT32_MAX));
    assert_int_equal(numbers.count, pushed);
    for (int i = 0; i < pushed; i++) assert_int_equal(numbers.items[i], i);
    tk_array_free(heap, &numbers);
    assert_int_equal(tk_heap_allocated(heap), 0);
    tk_heap_destroy(heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorting_orders_by_key_and_keeps_equal_items_as_they_came),
        cmocka_unit_test(removing_a_range_keeps_the_order_of_the_rest),
        cmocka_unit_test(an_array_that_cannot_grow_keeps_its_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
