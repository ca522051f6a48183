#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    ALIGN = 16,
    MAX_BLOCKS = 32,
    SMALL_MAX = 512,
    SLAB_SIZE = 16 << 10,
    FIRST_BLOCK_SIZE = 1 << 20,
    LARGEST_DOUBLED_BLOCK = 256 << 20,
    LARGEST_PIECE = 1 << 30,
    BIN_COUNT = 128, // four to each power of two
};

// A large piece follows its chunk's header. Chunks tile a block up to its top; two free chunks are never neighbors,
// and the last one is never free.
typedef struct chunk {
    uint32_t size, previous_size; // with headers; previous_size is 0 for a block's first chunk
    uint32_t block, is_free;
    struct chunk *next, *previous; // in the bin, while free
} chunk;

enum {
    HEADER = offsetof(chunk, next)
};

// The part of the allocator that a restore rewinds.
typedef struct books {
    uint32_t top[MAX_BLOCKS], last_size[MAX_BLOCKS];
    void *free_small[SMALL_MAX / ALIGN + 1];
    char *slab, *slab_end;
    chunk *bins[BIN_COUNT];
    size_t allocated;
    bool ran_out;
} books;

// Blocks outlive restores, since a newer snapshot may still describe them.
struct takt_heap {
    books *books;
    size_t limit;
    uint32_t block_count;
    struct {
        char *base;
        void *allocation;
        size_t size;
    } blocks[MAX_BLOCKS];
};

static size_t aligned(size_t size) {
    return (size + ALIGN - 1) & ~(size_t)(ALIGN - 1);
}

static bool add_block(takt_heap *heap, size_t needed) {
    if (heap->block_count == MAX_BLOCKS) return false;
    size_t size = heap->block_count ? heap->blocks[heap->block_count - 1].size : FIRST_BLOCK_SIZE / 2;
    size = size < LARGEST_DOUBLED_BLOCK ? size * 2 : LARGEST_DOUBLED_BLOCK;
    if (size < needed) size = needed;
    char *allocation = malloc(size + ALIGN);
    if (!allocation) return false;
    heap->blocks[heap->block_count].allocation = allocation;
    heap->blocks[heap->block_count].base = allocation + (-(uintptr_t)allocation & (ALIGN - 1));
    heap->blocks[heap->block_count++].size = size;
    return true;
}

takt_heap *tk_heap_create(size_t limit) {
    takt_heap *heap = calloc(1, sizeof *heap);
    if (!heap || !add_block(heap, 0)) {
        free(heap);
        return NULL;
    }
    heap->limit = limit;
    heap->books = memset(heap->blocks[0].base, 0, sizeof(books));
    heap->books->top[0] = (uint32_t)aligned(sizeof(books));
    return heap;
}

void tk_heap_destroy(takt_heap *heap) {
    if (!heap) return;
    for (uint32_t i = 0; i < heap->block_count; i++) free(heap->blocks[i].allocation);
    free(heap);
}

static int bin_of(uint32_t size) {
    int power = 31 - __builtin_clz(size);
    return power * 4 + (int)((size >> (power - 2)) & 3);
}

static void unbin(books *b, chunk *c) {
    *(c->previous ? &c->previous->next : &b->bins[bin_of(c->size)]) = c->next;
    if (c->next) c->next->previous = c->previous;
    c->is_free = false;
}

static chunk *next_chunk(const takt_heap *heap, const chunk *c) {
    char *end = (char *)c + c->size;
    return end == heap->blocks[c->block].base + heap->books->top[c->block] ? NULL : (chunk *)end;
}

static void set_size(takt_heap *heap, chunk *c, uint32_t size) {
    c->size = size;
    chunk *next = next_chunk(heap, c);
    *(next ? &next->previous_size : &heap->books->last_size[c->block]) = size;
}

static void release_chunk(takt_heap *heap, chunk *c) {
    books *b = heap->books;
    chunk *next = next_chunk(heap, c);
    if (next && next->is_free) {
        unbin(b, next);
        set_size(heap, c, c->size + next->size);
    }
    chunk *previous = (chunk *)((char *)c - c->previous_size);
    if (c->previous_size && previous->is_free) {
        unbin(b, previous);
        set_size(heap, previous, previous->size + c->size);
        c = previous;
    }
    if (!next_chunk(heap, c)) {
        b->top[c->block] -= c->size;
        b->last_size[c->block] = c->previous_size;
        return;
    }
    chunk **bin = &b->bins[bin_of(c->size)];
    c->is_free = true;
    c->previous = NULL;
    c->next = *bin;
    if (*bin) (*bin)->previous = c;
    *bin = c;
}

static void trim_chunk(takt_heap *heap, chunk *c, uint32_t size) {
    uint32_t spare = c->size - size;
    if (spare < SMALL_MAX) return;
    chunk *rest = (chunk *)((char *)c + size);
    c->size = rest->previous_size = size;
    rest->block = c->block;
    rest->is_free = false;
    set_size(heap, rest, spare);
    release_chunk(heap, rest);
}

static chunk *take_free_chunk(takt_heap *heap, uint32_t size) {
    for (int bin = bin_of(size); bin < BIN_COUNT; bin++) {
        chunk *c = heap->books->bins[bin];
        if (!c || c->size < size) continue;
        unbin(heap->books, c);
        trim_chunk(heap, c, size);
        return c;
    }
    return NULL;
}

static chunk *take_top_chunk(takt_heap *heap, uint32_t size) {
    books *b = heap->books;
    uint32_t block = 0;
    while (block < heap->block_count && heap->blocks[block].size - b->top[block] < size) block++;
    if (block == heap->block_count && !add_block(heap, size)) return NULL;
    chunk *c = (chunk *)(heap->blocks[block].base + b->top[block]);
    c->size = size;
    c->previous_size = b->last_size[block];
    c->block = block;
    c->is_free = false;
    b->top[block] += size;
    b->last_size[block] = size;
    return c;
}

static void *alloc_large(takt_heap *heap, size_t size) {
    if (size > LARGEST_PIECE) return NULL;
    uint32_t whole = (uint32_t)aligned(size) + HEADER;
    chunk *c = take_free_chunk(heap, whole);
    if (!c) c = take_top_chunk(heap, whole);
    return c ? (char *)c + HEADER : NULL;
}

static bool resize_in_place(takt_heap *heap, chunk *c, size_t size) {
    if (size > LARGEST_PIECE) return false;
    books *b = heap->books;
    uint32_t whole = (uint32_t)aligned(size) + HEADER;
    if (whole > c->size) {
        uint32_t more = whole - c->size;
        chunk *next = next_chunk(heap, c);
        if (!next && heap->blocks[c->block].size - b->top[c->block] >= more) {
            b->top[c->block] += more;
        } else if (next && next->is_free && next->size >= more) {
            unbin(b, next);
            more = next->size;
        } else {
            return false;
        }
        set_size(heap, c, c->size + more);
    }
    trim_chunk(heap, c, whole);
    return true;
}

static void push_small(books *b, void *piece, size_t size) {
    void **list = &b->free_small[size / ALIGN];
    memcpy(piece, list, sizeof *list);
    *list = piece;
}

static void *carve_small(takt_heap *heap, size_t size) {
    books *b = heap->books;
    size_t left = b->slab ? (size_t)(b->slab_end - b->slab) : 0;
    if (left < size) {
        char *slab = alloc_large(heap, SLAB_SIZE);
        if (!slab) return NULL;
        if (left) push_small(b, b->slab, left);
        b->slab = slab;
        b->slab_end = slab + SLAB_SIZE;
    }
    b->slab += size;
    return b->slab - size;
}

static TK_COLD void *refuse(books *b) {
    b->ran_out = true;
    return NULL;
}

void *tk_alloc(takt_heap *heap, size_t size) {
    if (size == 0) size = 1;
    if (!heap) return malloc(size);
    books *b = heap->books;
    if (TK_UNLIKELY(size > heap->limit - b->allocated)) return refuse(b);
    void *piece;
    if (TK_LIKELY(size <= SMALL_MAX)) {
        void **list = &b->free_small[aligned(size) / ALIGN];
        piece = *list;
        if (piece)
            memcpy(list, piece, sizeof *list);
        else
            piece = carve_small(heap, aligned(size));
    } else {
        piece = alloc_large(heap, size);
    }
    if (!piece) return refuse(b);
    b->allocated += size;
    return piece;
}

void *tk_alloc_zeroed(takt_heap *heap, size_t size) {
    void *piece = tk_alloc(heap, size);
    return piece ? memset(piece, 0, size) : NULL;
}

void tk_free(takt_heap *heap, void *piece, size_t size) {
    if (!piece) return;
    if (!heap) {
        free(piece);
        return;
    }
    if (size == 0) size = 1;
    heap->books->allocated -= size;
    if (size <= SMALL_MAX)
        push_small(heap->books, piece, aligned(size));
    else
        release_chunk(heap, (chunk *)((char *)piece - HEADER));
}

void *tk_resize(takt_heap *heap, void *piece, size_t old_size, size_t new_size) {
    if (!piece) return tk_alloc(heap, new_size);
    if (new_size == 0) new_size = 1;
    if (!heap) return realloc(piece, new_size);
    if (old_size == 0) old_size = 1;
    books *b = heap->books;
    if (new_size > old_size && new_size - old_size > heap->limit - b->allocated) return refuse(b);
    bool kept = old_size <= SMALL_MAX
                    ? aligned(old_size) == aligned(new_size)
                    : new_size > SMALL_MAX && resize_in_place(heap, (chunk *)((char *)piece - HEADER), new_size);
    if (kept) {
        b->allocated += new_size - old_size;
        return piece;
    }
    void *moved = tk_alloc(heap, new_size);
    if (!moved) return NULL;
    memcpy(moved, piece, old_size < new_size ? old_size : new_size);
    tk_free(heap, piece, old_size);
    return moved;
}

char *tk_copy_text(takt_heap *heap, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = tk_alloc(heap, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void tk_free_text(takt_heap *heap, const char *text) {
    if (text) tk_free(heap, (char *)text, strlen(text) + 1);
}

size_t tk_heap_allocated(const takt_heap *heap) {
    return heap->books->allocated;
}

size_t tk_heap_limit(const takt_heap *heap) {
    return heap->limit;
}

bool tk_heap_ran_out(const takt_heap *heap) {
    return heap->books->ran_out;
}

bool tk_heap_image_reserve(tk_heap_image *image, const takt_heap *heap) {
    size_t size = 0;
    for (uint32_t i = 0; i < heap->block_count; i++) size += heap->books->top[i];
    if (size <= image->capacity) return true;
    size += size / 8;
    char *bytes = realloc(image->bytes, size);
    if (!bytes) return false;
    image->bytes = bytes;
    image->capacity = size;
    return true;
}

bool tk_heap_save(const takt_heap *heap, tk_heap_image *image) {
    if (!tk_heap_image_reserve(image, heap)) return false;
    image->size = 0;
    for (uint32_t i = 0; i < heap->block_count; i++) {
        memcpy(image->bytes + image->size, heap->blocks[i].base, heap->books->top[i]);
        image->size += heap->books->top[i];
    }
    return true;
}

void tk_heap_restore(takt_heap *heap, const tk_heap_image *image) {
    const books *saved = (const books *)image->bytes;
    const char *from = image->bytes;
    for (uint32_t i = 0; i < heap->block_count; i++) {
        memcpy(heap->blocks[i].base, from, saved->top[i]);
        from += saved->top[i];
    }
}

void tk_heap_image_free(tk_heap_image *image) {
    free(image->bytes);
    *image = (tk_heap_image){0};
}
