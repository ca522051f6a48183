#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    ALIGN = 16,
    MAX_BLOCKS = 32,
    SMALL_MAX = 512,
    SLAB_SIZE = 16 << 10,
    FIRST_BLOCK_SIZE = 1 << 20,
    HUGE_PAGE = 2 << 20,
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

// A large game spends less on page faults and address translation with huge pages. A small one never has such a block.
static void ask_for_huge_pages(char *base, size_t size) {
#ifdef __linux__
    madvise(base, size & ~(size_t)(HUGE_PAGE - 1), MADV_HUGEPAGE);
#else
    (void)base, (void)size;
#endif
}

static bool add_block(takt_heap *heap, size_t needed) {
    if (heap->block_count == MAX_BLOCKS) return false;
    size_t size = heap->block_count ? heap->blocks[heap->block_count - 1].size : FIRST_BLOCK_SIZE / 2;
    size = size < LARGEST_DOUBLED_BLOCK ? size * 2 : LARGEST_DOUBLED_BLOCK;
    if (size < needed) size = needed;
    size_t align = size >= 2 * (size_t)HUGE_PAGE ? HUGE_PAGE : ALIGN;
    char *allocation = malloc(size + align);
    if (!allocation) return false;
    char *base = allocation + (-(uintptr_t)allocation & (align - 1));
    if (align == HUGE_PAGE) ask_for_huge_pages(base, size);
    heap->blocks[heap->block_count].allocation = allocation;
    heap->blocks[heap->block_count].base = base;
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

typedef struct slab_use {
    char *start;
    size_t free_bytes;
} slab_use;

typedef TK_ARRAY(slab_use) slab_uses;

static int compare_slabs(const void *a, const void *b) {
    uintptr_t left = (uintptr_t)((const slab_use *)a)->start, right = (uintptr_t)((const slab_use *)b)->start;
    return (left > right) - (left < right);
}

// By address. Any chunk as large as a slab is listed too, which does no harm: no small piece lies in it.
static bool list_slabs(const takt_heap *heap, slab_uses *slabs) {
    for (uint32_t i = 0; i < heap->block_count; i++) {
        char *base = heap->blocks[i].base;
        for (size_t at = i ? 0 : aligned(sizeof(books)); at < heap->books->top[i];) {
            const chunk *c = (const chunk *)(base + at);
            if (c->size > SLAB_SIZE && !tk_array_push(NULL, slabs, (slab_use){base + at + HEADER})) return false;
            at += c->size;
        }
    }
    return tk_sort(slabs->items, slabs->count, sizeof(slab_use), compare_slabs);
}

static slab_use *slab_of(const slab_uses *slabs, const void *piece) {
    slab_use *first = slabs->items;
    for (int32_t count = slabs->count; count > 1; count -= count / 2)
        if ((uintptr_t)first[count / 2].start <= (uintptr_t)piece) first += count / 2;
    return first;
}

static void *next_small(const void *piece) {
    void *next;
    memcpy(&next, piece, sizeof next);
    return next;
}

void tk_heap_trim(takt_heap *heap) {
    books *b = heap->books;
    slab_uses slabs = {0};
    if (list_slabs(heap, &slabs) && slabs.count > 0) {
        for (size_t size = ALIGN; size <= SMALL_MAX; size += ALIGN) {
            void **list = &b->free_small[size / ALIGN];
            for (void *piece = *list; piece; piece = next_small(piece)) slab_of(&slabs, piece)->free_bytes += size;
        }
        for (size_t size = ALIGN; size <= SMALL_MAX; size += ALIGN) {
            void *piece = b->free_small[size / ALIGN];
            b->free_small[size / ALIGN] = NULL;
            for (void *next; piece; piece = next) {
                next = next_small(piece);
                if (slab_of(&slabs, piece)->free_bytes < SLAB_SIZE) push_small(b, piece, size);
            }
        }
        for (int32_t i = 0; i < slabs.count; i++)
            if (slabs.items[i].free_bytes == SLAB_SIZE) release_chunk(heap, (chunk *)(slabs.items[i].start - HEADER));
    }
    tk_array_free(NULL, &slabs);
}

// Splits the span that holds a free chunk around all of the chunk but its links.
static void leave_out(tk_heap_spans *spans, chunk *c) {
    for (int i = 0; i < spans->count; i++) {
        char *start = spans->items[i].start, *resumes = (char *)c + c->size;
        if ((uintptr_t)c - (uintptr_t)start >= spans->items[i].size) continue;
        spans->items[spans->count].start = resumes;
        spans->items[spans->count++].size = (size_t)(start + spans->items[i].size - resumes);
        spans->items[i].size = (size_t)((char *)(c + 1) - start);
        return;
    }
}

// Gives their size in all.
static size_t find_spans(const takt_heap *heap, tk_heap_spans *spans) {
    spans->count = (int)heap->block_count;
    for (uint32_t i = 0; i < heap->block_count; i++) {
        spans->items[i].start = heap->blocks[i].base;
        spans->items[i].size = heap->books->top[i];
    }
    for (int bin = BIN_COUNT - 1; bin >= bin_of(SLAB_SIZE); bin--)
        for (chunk *c = heap->books->bins[bin]; c && spans->count < TK_HEAP_MAX_SPANS; c = c->next) leave_out(spans, c);
    size_t size = 0;
    for (int i = 0; i < spans->count; i++) size += spans->items[i].size;
    return size;
}

bool tk_heap_image_reserve(tk_heap_image *image, const takt_heap *heap) {
    tk_heap_spans spans;
    size_t size = find_spans(heap, &spans);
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
    image->size = find_spans(heap, &image->spans);
    char *to = image->bytes;
    for (int i = 0; i < image->spans.count; i++) {
        memcpy(to, image->spans.items[i].start, image->spans.items[i].size);
        to += image->spans.items[i].size;
    }
    return true;
}

void tk_heap_restore(const tk_heap_image *image) {
    const char *from = image->bytes;
    for (int i = 0; i < image->spans.count; i++) {
        memcpy(image->spans.items[i].start, from, image->spans.items[i].size);
        from += image->spans.items[i].size;
    }
}

void tk_heap_image_free(tk_heap_image *image) {
    free(image->bytes);
    *image = (tk_heap_image){0};
}
