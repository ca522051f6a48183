// The tree that the JSON and TOML readers build. A document's values all live in its heap.
#pragma once

#include <takt/data.h>

#include "base/array.h"
#include "base/map.h"

struct takt_data {
    uint8_t kind;   // a takt_data_kind
    uint8_t depth;  // 0 for the root
    uint8_t origin; // for a reader's own use
    int32_t line;
    uint32_t key_length;
    const char *key;
    union {
        bool boolean;
        int64_t integer;
        double number;
        struct {
            const char *text;
            size_t length;
        };
        struct {
            TK_ARRAY(takt_data *) children;
            tk_map by_key; // to the index plus 1; only large tables have it
        };
    };
};

typedef struct tk_document {
    takt_data root; // first, so that the root leads to its document
    takt_heap *heap;
    const char *name;          // borrowed while the text is read
    int32_t repeated_key_line; // of the first key that JSON repeats, or 0
} tk_document;

/// Starts a document whose root is null, unless `size` bytes of text are too many. Gives NULL on failure.
tk_document *tk_document_create(const char *name, size_t size);

/// Sets the error to "name:line: " and the message.
takt_result tk_document_fail(const tk_document *document, int32_t line, const char *format, ...) TAKT_PRINTF(3);

/// Appends a null value to an array, or under a new key to a table. Gives NULL on failure.
takt_data *tk_data_add(tk_document *document, takt_data *parent, const char *key, size_t key_length, int32_t line);

/// Makes a value a string or a date, of a copy of the text.
takt_result tk_data_set_text(tk_document *document, takt_data *value, takt_data_kind kind, const char *text,
                             size_t length);

takt_data *tk_data_find(const takt_data *table, const char *key, size_t key_length);
