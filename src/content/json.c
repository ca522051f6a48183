// JSON through jansson. It keeps the order of keys but not their lines, so the text is skimmed in step with its tree.

#include <jansson.h>

#include "base/error.h"
#include "content/data.h"
#include "content/utf8.h"

// A place in valid JSON, between tokens. Its line is 0 when the tree does not follow the text.
typedef struct skimmer {
    const char *at, *end;
    int32_t line;
} skimmer;

static bool is_filler(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == ',' || c == ':' || c == ']' || c == '}';
}

// Moves past the next key, scalar or opening bracket, and gives its line.
static int32_t skim(skimmer *text) {
    if (text->line == 0) return 0;
    for (; text->at < text->end && is_filler(*text->at); text->at++) text->line += *text->at == '\n';
    char first = *text->at++;
    if (first == '"') {
        while (*text->at != '"') text->at += *text->at == '\\' ? 2 : 1;
        text->at++;
    } else if (first != '[' && first != '{') {
        while (text->at < text->end && !is_filler(*text->at)) text->at++;
    }
    return text->line;
}

static takt_result convert(tk_document *document, skimmer *text, json_t *json, takt_data *value);

static takt_result convert_array(tk_document *document, skimmer *text, json_t *json, takt_data *array) {
    array->kind = TAKT_DATA_ARRAY;
    for (size_t i = 0; i < json_array_size(json); i++) {
        takt_data *child = tk_data_add(document, array, NULL, 0, skim(text));
        TK_TRY(child ? convert(document, text, json_array_get(json, i), child) : TAKT_ERROR_LIMIT);
    }
    return TAKT_OK;
}

static takt_result convert_object(tk_document *document, skimmer *text, json_t *json, takt_data *table) {
    table->kind = TAKT_DATA_TABLE;
    for (void *member = json_object_iter(json); member; member = json_object_iter_next(json, member)) {
        const char *key = json_object_iter_key(member);
        skim(text);
        takt_data *child = tk_data_add(document, table, key, strlen(key), skim(text));
        TK_TRY(child ? convert(document, text, json_object_iter_value(member), child) : TAKT_ERROR_LIMIT);
    }
    return TAKT_OK;
}

static takt_result convert(tk_document *document, skimmer *text, json_t *json, takt_data *value) {
    switch (json_typeof(json)) {
    case JSON_OBJECT: return convert_object(document, text, json, value);
    case JSON_ARRAY: return convert_array(document, text, json, value);
    case JSON_STRING:
        return tk_data_set_text(document, value, TAKT_DATA_STRING, json_string_value(json), json_string_length(json));
    case JSON_INTEGER:
        value->kind = TAKT_DATA_INTEGER;
        value->integer = json_integer_value(json);
        break;
    case JSON_REAL:
        value->kind = TAKT_DATA_NUMBER;
        value->number = json_real_value(json);
        break;
    case JSON_TRUE:
    case JSON_FALSE:
        value->kind = TAKT_DATA_BOOLEAN;
        value->boolean = json_is_true(json);
        break;
    case JSON_NULL: break;
    }
    return TAKT_OK;
}

// Names the slips that people make most. jansson stops just past the token that it refuses.
static const char *advice(const char *start, const json_error_t *error) {
    const char *at = start + error->position;
    if (at == start) return "";
    char last = *--at;
    if (last == '/' || last == '#') return "; JSON has no comments";
    if (last == '\'') return "; put text in double quotes";
    if (last != ']' && last != '}') return "";
    while (at > start && (unsigned char)at[-1] <= ' ') at--;
    return at > start && at[-1] == ',' ? "; remove the comma before it" : "";
}

static takt_result read_json(tk_document *document, const char *start, size_t size) {
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    skimmer text = {start, start + size, 1};
    if (size == 0) return tk_document_fail(document, 1, "invalid JSON: the text is empty");
    if (size >= 2 && (memcmp(start, "\xFF\xFE", 2) == 0 || memcmp(start, "\xFE\xFF", 2) == 0))
        return tk_document_fail(document, 1, "the text is UTF-16; save it as UTF-8");
    json_error_t error;
    json_t *json = json_loadb(start, size, flags | JSON_REJECT_DUPLICATES, &error);
    if (!json && json_error_code(&error) == json_error_duplicate_key) {
        document->repeated_key_line = error.line;
        json = json_loadb(start, size, flags, &error); // the last one wins, as in most readers
        text.line = 0;
    }
    if (!json) {
        bool is_syntax = json_error_code(&error) == json_error_invalid_syntax;
        return tk_document_fail(document, error.line, "invalid JSON: %s%s", error.text,
                                is_syntax ? advice(start, &error) : "");
    }
    document->root.line = skim(&text);
    takt_result result = convert(document, &text, json, &document->root);
    json_decref(json);
    return result;
}

takt_data *takt_data_parse_json(const char *text, size_t size, const char *name) {
    tk_document *document = tk_document_create(name, size);
    if (!document) return NULL;
    size_t mark = text ? tk_utf8_bom_length(text, size) : 0;
    if (read_json(document, text ? text + mark : "", text ? size - mark : 0) == TAKT_OK) return &document->root;
    takt_data_destroy(&document->root);
    return NULL;
}
