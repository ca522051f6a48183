/// JSON and TOML, decoded into one read-only tree. Every reader takes NULL for a missing value, so calls can be nested.
#pragma once

#include "core.h"

TAKT_BEGIN_DECLS

/// A value in a decoded document. It lasts until the document's root is destroyed.
typedef struct takt_data takt_data;

/// What a value is.
typedef enum takt_data_kind {
    TAKT_DATA_NULL, ///< JSON's null, or a missing value.
    TAKT_DATA_BOOLEAN,
    TAKT_DATA_INTEGER,
    TAKT_DATA_NUMBER,
    TAKT_DATA_STRING,
    TAKT_DATA_DATETIME, ///< A TOML date, time or both, read with takt_data_string as RFC 3339 text.
    TAKT_DATA_ARRAY,
    TAKT_DATA_TABLE, ///< Its keys keep the order of the file.
} takt_data_kind;

/// Decodes JSON of at most 64 MB, nested at most 128 deep. Gives NULL on failure, with a message that starts with
/// `name` and the line.
TAKT_API takt_data *takt_data_parse_json(const char *text, size_t size, const char *name);

/// Decodes TOML 1.0, with the limits and the messages of takt_data_parse_json.
TAKT_API takt_data *takt_data_parse_toml(const char *text, size_t size, const char *name);

/// Frees a document by its root. NULL is ignored.
TAKT_API void takt_data_destroy(takt_data *root);

/// What the value is.
TAKT_API takt_data_kind takt_data_get_kind(const takt_data *value);

/// The kind in words, for messages: "a string", "an integer".
TAKT_API const char *takt_data_kind_name(takt_data_kind kind);

/// The line on which the value starts, from 1. It is 0 throughout a JSON document that repeats a key.
TAKT_API int32_t takt_data_line(const takt_data *value);

/// The number of values in an array or table; 0 for other kinds.
TAKT_API int32_t takt_data_count(const takt_data *value);

/// The value at an index of an array or table, from 0, or NULL.
TAKT_API const takt_data *takt_data_at(const takt_data *value, int32_t index);

/// A table's value for a key, or NULL.
TAKT_API const takt_data *takt_data_get(const takt_data *table, const char *key);

/// The key that a value has in its table, or NULL. `length` may be NULL; TOML's keys can hold zeros.
TAKT_API const char *takt_data_key(const takt_data *value, size_t *length);

/// The text of a string or a date, or NULL. `length` may be NULL; strings can hold zeros.
TAKT_API const char *takt_data_string(const takt_data *value, size_t *length);

/// A boolean, or `fallback` for other kinds.
TAKT_API bool takt_data_boolean(const takt_data *value, bool fallback);

/// An integer, or `fallback` for other kinds.
TAKT_API int64_t takt_data_integer(const takt_data *value, int64_t fallback);

/// A number or an integer, or `fallback` for other kinds.
TAKT_API double takt_data_number(const takt_data *value, double fallback);

TAKT_END_DECLS
