// The state heap: a short list of blocks that never move, with the allocator's books inside the first. Copying the
// used part of each block therefore saves everything, pointers included, and copying it back restores it.
//
// Callers give a piece's size back when they free it, so small pieces need no header. Pieces are aligned to 16.
// A NULL heap stands for the C library's, for data outside state.
#pragma once

#include <takt/extension.h>

enum {
    TK_HEAP_MAX_SPANS = 96
};

/// Where a heap's used bytes are: in its blocks, around the largest of their free stretches.
typedef struct tk_heap_spans {
    struct {
        char *start;
        size_t size;
    } items[TK_HEAP_MAX_SPANS];
    int count;
} tk_heap_spans;

/// A copy of a heap's used bytes. Zero is an empty one.
typedef struct tk_heap_image {
    char *bytes;
    size_t size, capacity;
    tk_heap_spans spans;
} tk_heap_image;

/// `limit` bounds the allocated bytes. Gives NULL when memory has run out.
takt_heap *tk_heap_create(size_t limit);
void tk_heap_destroy(takt_heap *heap);

// These give NULL past the limit and set no error; a failed resize leaves the piece as it was.
void *tk_alloc(takt_heap *heap, size_t size);
void *tk_alloc_zeroed(takt_heap *heap, size_t size);
void *tk_resize(takt_heap *heap, void *piece, size_t old_size, size_t new_size);
void tk_free(takt_heap *heap, void *piece, size_t size);

char *tk_copy_text(takt_heap *heap, const char *text);
void tk_free_text(takt_heap *heap, const char *text);

size_t tk_heap_allocated(const takt_heap *heap);
size_t tk_heap_limit(const takt_heap *heap);
/// Whether an allocation has failed since the heap was made or last restored.
bool tk_heap_ran_out(const takt_heap *heap);

/// Lets images leave out the room of small pieces that were freed. It visits each of them, so call it after a peak.
void tk_heap_trim(takt_heap *heap);

/// Makes room in the image, so that tk_heap_save cannot fail.
bool tk_heap_image_reserve(tk_heap_image *image, const takt_heap *heap);
bool tk_heap_save(const takt_heap *heap, tk_heap_image *image);
/// Puts the image back into the heap that it was saved from.
void tk_heap_restore(const tk_heap_image *image);
void tk_heap_image_free(tk_heap_image *image);
