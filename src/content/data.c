#include "content/data.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"
#include "base/hash.h"

enum {
    MAX_TEXT_MB = 64,
    MAX_TREE_MB = 1024,
    MAX_DEPTH = 128,
    SMALL_TABLE = 8, // searched in order
};

tk_document *tk_document_create(const char *name, size_t size) {
    if (!name) name = "text";
    if (size > (size_t)MAX_TEXT_MB << 20) {
        takt_error_set(TAKT_ERROR_LIMIT, "%s: the text is too large; the limit is %d MB", name, MAX_TEXT_MB);
        return NULL;
    }
    takt_heap *heap = tk_heap_create((size_t)MAX_TREE_MB << 20);
    tk_document *document = heap ? tk_alloc_zeroed(heap, sizeof *document) : NULL;
    if (!document) {
        if (heap) tk_heap_destroy(heap);
        tk_out_of_memory();
        return NULL;
    }
    document->heap = heap;
    document->name = name;
    return document;
}

void takt_data_destroy(takt_data *root) {
    if (root && root->depth == 0) tk_heap_destroy(((tk_document *)root)->heap);
}

takt_result tk_document_fail(const tk_document *document, int32_t line, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return takt_error_set(TAKT_ERROR_FORMAT, "%s:%d: %s", document->name, line, message);
}

static takt_result too_many_values(const tk_document *document) {
    return takt_error_set(TAKT_ERROR_LIMIT, "%s: there are too many values; the limit is %d MB of them", document->name,
                          MAX_TREE_MB);
}

static const char *copy_text(takt_heap *heap, const char *text, size_t length) {
    char *copy = tk_alloc(heap, length + 1);
    if (copy && length) memcpy(copy, text, length);
    if (copy) copy[length] = 0;
    return copy;
}

static uint64_t hash_key(const char *key, size_t length) {
    return tk_hash_bytes(0, key, length) | 1;
}

static bool index_keys(takt_heap *heap, takt_data *table) {
    int32_t count = table->children.count;
    if (count <= SMALL_TABLE) return true;
    for (int32_t i = table->by_key.count ? count - 1 : 0; i < count; i++) {
        const takt_data *child = table->children.items[i];
        if (!tk_map_put(heap, &table->by_key, hash_key(child->key, child->key_length), (uint64_t)i + 1)) return false;
    }
    return true;
}

takt_data *tk_data_add(tk_document *document, takt_data *parent, const char *key, size_t key_length, int32_t line) {
    if (parent->depth == MAX_DEPTH) {
        takt_error_set(TAKT_ERROR_LIMIT, "%s:%d: values are nested too deeply; the limit is %d levels", document->name,
                       line, MAX_DEPTH);
        return NULL;
    }
    takt_data *value = tk_alloc_zeroed(document->heap, sizeof *value);
    bool added = value && tk_array_push(document->heap, &parent->children, value);
    if (added && parent->kind == TAKT_DATA_TABLE) {
        value->key = copy_text(document->heap, key, key_length);
        value->key_length = (uint32_t)key_length;
        added = value->key && index_keys(document->heap, parent);
    }
    if (!added) {
        too_many_values(document);
        return NULL;
    }
    value->depth = parent->depth + 1;
    value->line = line;
    return value;
}

takt_result tk_data_set_text(tk_document *document, takt_data *value, takt_data_kind kind, const char *text,
                             size_t length) {
    value->kind = (uint8_t)kind;
    value->text = copy_text(document->heap, text, length);
    value->length = length;
    return value->text ? TAKT_OK : too_many_values(document);
}

static bool has_key(const takt_data *value, const char *key, size_t length) {
    return value->key_length == length && memcmp(value->key, key, length) == 0;
}

takt_data *tk_data_find(const takt_data *table, const char *key, size_t key_length) {
    if (table->by_key.count) {
        uint64_t place = tk_map_get(&table->by_key, hash_key(key, key_length));
        if (!place) return NULL;
        if (has_key(table->children.items[place - 1], key, key_length)) return table->children.items[place - 1];
    }
    for (int32_t i = 0; i < table->children.count; i++)
        if (has_key(table->children.items[i], key, key_length)) return table->children.items[i];
    return NULL;
}

takt_data_kind takt_data_get_kind(const takt_data *value) {
    return value ? (takt_data_kind)value->kind : TAKT_DATA_NULL;
}

const char *takt_data_kind_name(takt_data_kind kind) {
    static const char names[][16] = {"nothing",  "a boolean",      "an integer", "a number",
                                     "a string", "a date or time", "an array",   "a table"};
    return names[(uint32_t)kind < (uint32_t)TK_COUNT(names) ? kind : TAKT_DATA_NULL];
}

int32_t takt_data_line(const takt_data *value) {
    return value ? value->line : 0;
}

int32_t takt_data_count(const takt_data *value) {
    takt_data_kind kind = takt_data_get_kind(value);
    return kind == TAKT_DATA_ARRAY || kind == TAKT_DATA_TABLE ? value->children.count : 0;
}

const takt_data *takt_data_at(const takt_data *value, int32_t index) {
    return index >= 0 && index < takt_data_count(value) ? value->children.items[index] : NULL;
}

const takt_data *takt_data_get(const takt_data *table, const char *key) {
    return key && takt_data_get_kind(table) == TAKT_DATA_TABLE ? tk_data_find(table, key, strlen(key)) : NULL;
}

const char *takt_data_key(const takt_data *value, size_t *length) {
    if (length) *length = value ? value->key_length : 0;
    return value ? value->key : NULL;
}

const char *takt_data_string(const takt_data *value, size_t *length) {
    takt_data_kind kind = takt_data_get_kind(value);
    bool is_text = kind == TAKT_DATA_STRING || kind == TAKT_DATA_DATETIME;
    if (length) *length = is_text ? value->length : 0;
    return is_text ? value->text : NULL;
}

bool takt_data_boolean(const takt_data *value, bool fallback) {
    return takt_data_get_kind(value) == TAKT_DATA_BOOLEAN ? value->boolean : fallback;
}

int64_t takt_data_integer(const takt_data *value, int64_t fallback) {
    return takt_data_get_kind(value) == TAKT_DATA_INTEGER ? value->integer : fallback;
}

double takt_data_number(const takt_data *value, double fallback) {
    takt_data_kind kind = takt_data_get_kind(value);
    return kind == TAKT_DATA_NUMBER ? value->number : kind == TAKT_DATA_INTEGER ? (double)value->integer : fallback;
}
