// The state heap, against a model that knows every piece and what it holds.
#include "base/heap.h"

#include "support/random.h"
#include "support/test.h"

enum {
    PIECES = 200,
    LIMIT = 64 << 20
};

// A piece is filled with bytes that count up from `first`, so that an overlap or a bad copy shows.
typedef struct piece {
    unsigned char *bytes;
    size_t size;
    unsigned char first;
} piece;

typedef struct model {
    piece pieces[PIECES];
    uint64_t seed;
} model;

static void fill(const piece *p) {
    for (size_t i = 0; i < p->size; i++) p->bytes[i] = (unsigned char)(p->first + i);
}

static void check_bytes(const piece *p, size_t count) {
    size_t same = 0;
    while (same < count && p->bytes[same] == (unsigned char)(p->first + same)) same++;
    assert_int_equal(same, count);
}

static void check_model(const takt_heap *heap, const model *m) {
    size_t total = 0;
    for (const piece *p = m->pieces; p < m->pieces + PIECES; p++) {
        check_bytes(p, p->size);
        total += p->size;
    }
    assert_int_equal(tk_heap_allocated(heap), total);
}

// Mostly small, often on the border between small and large, and now and then more than a whole block.
static size_t random_size(uint64_t *seed) {
    uint32_t kind = random_below(seed, 1000);
    if (kind < 500) return 1 + random_below(seed, 128);
    if (kind < 700) return 480 + random_below(seed, 64);
    return 1 + random_below(seed, kind < 998 ? 1U << (kind % 6 + 10) : 3U << 20);
}

static void change_at_random(takt_heap *heap, model *m, int steps) {
    for (int step = 0; step < steps; step++) {
        piece *p = &m->pieces[random_below(&m->seed, PIECES)];
        if (p->bytes && random_below(&m->seed, 2)) {
            check_bytes(p, p->size);
            tk_free(heap, p->bytes, p->size);
            *p = (piece){0};
            continue;
        }
        size_t size = random_size(&m->seed);
        p->bytes = p->bytes ? tk_resize(heap, p->bytes, p->size, size) : tk_alloc(heap, size);
        assert_true(p->bytes && (uintptr_t)p->bytes % 16 == 0);
        check_bytes(p, size < p->size ? size : p->size);
        p->size = size;
        p->first = (unsigned char)random_bits(&m->seed);
        fill(p);
    }
    check_model(heap, m);
}

TEST(pieces_keep_their_bytes_through_any_allocs_resizes_and_frees) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        takt_heap *heap = tk_heap_create(LIMIT);
        change_at_random(heap, &(model){.seed = seed}, 10000);
        tk_heap_destroy(heap);
    }
}

TEST(images_restore_in_any_order) {
    enum {
        IMAGES = 4
    };
    takt_heap *heap = tk_heap_create(LIMIT);
    tk_heap_image images[IMAGES] = {0};
    model now = {.seed = 1}, saved[IMAGES];
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        uint32_t slot = random_below(&seed, IMAGES);
        if (images[slot].size && random_below(&seed, 2)) {
            tk_heap_restore(&images[slot]);
            now = saved[slot];
            now.seed = random_bits(&seed);
            check_model(heap, &now);
        } else {
            assert_true(tk_heap_save(heap, &images[slot]));
            saved[slot] = now;
        }
        change_at_random(heap, &now, 200);
        if (round % 3 == 0) tk_heap_trim(heap);
    }
    for (int i = 0; i < IMAGES; i++) tk_heap_image_free(&images[i]);
    tk_heap_destroy(heap);
}

TEST(after_a_restore_the_same_calls_give_the_same_addresses) {
    takt_heap *heap = tk_heap_create(LIMIT);
    tk_heap_image image = {0};
    model first = {.seed = 3};
    change_at_random(heap, &first, 300);
    assert_true(tk_heap_save(heap, &image));
    model second = first;
    change_at_random(heap, &first, 3000);
    tk_heap_restore(&image);
    change_at_random(heap, &second, 3000);
    for (int i = 0; i < PIECES; i++) assert_ptr_equal(first.pieces[i].bytes, second.pieces[i].bytes);
    tk_heap_image_free(&image);
    tk_heap_destroy(heap);
}

TEST(freeing_every_large_piece_shrinks_an_image_to_that_of_a_new_heap) {
    takt_heap *heap = tk_heap_create(LIMIT);
    tk_heap_image image = {0};
    assert_true(tk_heap_save(heap, &image));
    size_t empty = image.size;
    model m = {.seed = 4};
    for (piece *p = m.pieces; p < m.pieces + PIECES; p++) {
        p->size = 1000 + random_below(&m.seed, 50000);
        p->bytes = tk_alloc(heap, p->size);
    }
    for (int i = 0; i < PIECES; i++) {
        const piece *p = &m.pieces[i * 37 % PIECES];
        tk_free(heap, p->bytes, p->size);
    }
    assert_true(tk_heap_save(heap, &image));
    assert_int_equal(image.size, empty);
    tk_heap_image_free(&image);
    tk_heap_destroy(heap);
}

TEST(after_a_peak_of_small_pieces_an_image_holds_little_but_those_that_are_left) {
    enum {
        COUNT = 100000,
        KEPT = 10
    };
    static piece pieces[COUNT];
    takt_heap *heap = tk_heap_create(LIMIT);
    uint64_t seed = 5;
    for (int i = 0; i < COUNT; i++) {
        size_t size = 1 + random_below(&seed, 200);
        pieces[i] = (piece){tk_alloc(heap, size), size, (unsigned char)i};
        fill(&pieces[i]);
    }
    for (int i = 0; i < COUNT; i++)
        if ((i + 1) % (COUNT / KEPT)) tk_free(heap, pieces[i].bytes, pieces[i].size);
    tk_heap_trim(heap);
    tk_heap_image image = {0};
    assert_true(tk_heap_save(heap, &image));
    assert_in_range(image.size, 1, KEPT * (20 << 10));

    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT; i++) memset(tk_alloc(heap, 1 + (size_t)i % 200), 0, 1 + (size_t)i % 200);
        for (int i = COUNT - 1; i >= 0; i -= COUNT / KEPT) check_bytes(&pieces[i], pieces[i].size);
        tk_heap_restore(&image);
    }
    tk_heap_image_free(&image);
    tk_heap_destroy(heap);
}

TEST(a_request_past_the_limit_fails_and_changes_nothing) {
    takt_heap *heap = tk_heap_create(4096);
    piece p = {.bytes = tk_alloc(heap, 1000), .size = 1000};
    fill(&p);
    assert_null(tk_alloc(heap, 3097));
    assert_null(tk_alloc(heap, SIZE_MAX));
    assert_null(tk_resize(heap, p.bytes, p.size, 4097));
    assert_null(tk_resize(heap, p.bytes, p.size, SIZE_MAX));
    check_bytes(&p, p.size);
    assert_non_null(tk_alloc(heap, 3096));
    assert_int_equal(tk_heap_allocated(heap), 4096);
    tk_heap_destroy(heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_keep_their_bytes_through_any_allocs_resizes_and_frees),
        cmocka_unit_test(images_restore_in_any_order),
        cmocka_unit_test(after_a_restore_the_same_calls_give_the_same_addresses),
        cmocka_unit_test(freeing_every_large_piece_shrinks_an_image_to_that_of_a_new_heap),
        cmocka_unit_test(after_a_peak_of_small_pieces_an_image_holds_little_but_those_that_are_left),
        cmocka_unit_test(a_request_past_the_limit_fails_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
