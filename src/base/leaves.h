// Describing state as leaves, each a path and a value of one line. It allocates nothing; a long path is cut.
#pragma once

#include <takt/extension.h>

enum {
    TK_LEAF_PATH_SIZE = 512
};

typedef struct tk_leaves {
    takt_leaf_fn visit;
    void *context;
    size_t length; // of the path; setting it back leaves the steps that were added since
    char path[TK_LEAF_PATH_SIZE];
} tk_leaves;

/// Text in quotes, with escapes. Of a long one it has the start, the length and a hash.
typedef struct tk_quoted {
    char text[256];
} tk_quoted;

tk_quoted tk_quote(const char *bytes, size_t length);

/// Starts a path.
void tk_leaves_at(tk_leaves *out, const char *format, ...) TAKT_PRINTF(2);
/// Adds to the path, and gives the length that it had.
size_t tk_leaves_step(tk_leaves *out, const char *format, ...) TAKT_PRINTF(2);

// Each gives one leaf, whose path ends with `name`.
void tk_leaf(tk_leaves *out, const char *name, const char *format, ...) TAKT_PRINTF(3);
void tk_leaf_integer(tk_leaves *out, const char *name, int64_t value);
void tk_leaf_flag(tk_leaves *out, const char *name, bool value);
void tk_leaf_float(tk_leaves *out, const char *name, float value);
void tk_leaf_double(tk_leaves *out, const char *name, double value);
/// For what has no better form than its hash.
void tk_leaf_digest(tk_leaves *out, const char *name, uint64_t hash);
