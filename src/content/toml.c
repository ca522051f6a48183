// TOML 1.0: keys, tables and arrays.

#include "content/toml.h"

#include "base/error.h"
#include "content/utf8.h"

// How a table or array came to be, which decides what may add to it.
enum origin {
    SEALED,  // written as a value: nothing
    IMPLIED, // on the way to a header: a header of its own, deeper headers, and dotted keys
    DOTTED,  // by a dotted key: deeper headers, and dotted keys
    HEADED,  // by [header] or [[header]]: deeper headers, and for an array further [[header]]s
};

static takt_result check_characters(tk_toml *toml) {
    int32_t line = 1;
    for (const char *at = toml->at; at < toml->end;) {
        int32_t code = tk_utf8_read(&at, toml->end);
        if (code < 0) return tk_document_fail(toml->document, line, "the text is not UTF-8; save it as UTF-8");
        line += code == '\n';
        if (code == '\n' || code == '\t' || (code == '\r' && at < toml->end && *at == '\n')) continue;
        if (code == '\r') return tk_document_fail(toml->document, line, "a line ends with CR alone; use LF or CRLF");
        if (code < 0x20 || code == 0x7F)
            return tk_document_fail(toml->document, line, "the control character U+%04X is not allowed", code);
    }
    return TAKT_OK;
}

static takt_result expected(tk_toml *toml, const char *what) {
    char next = tk_toml_peek(toml, 0);
    if (next == 0 || next == '\n' || next == '\r')
        return tk_toml_fail(toml, "expected %s before the end of the %s", what, next ? "line" : "file");
    const char *after = toml->at;
    int32_t code = tk_utf8_read(&after, toml->end);
    if (code < 0x80) return tk_toml_fail(toml, "expected %s, but found '%c'", what, next);
    // A no-break space or a curly quote looks like the right character.
    return tk_toml_fail(toml, "expected %s, but found '%.*s' (U+%04X); outside quotes, use only ASCII", what,
                        (int)(after - toml->at), toml->at, code);
}

static void skip_spaces_and_comment(tk_toml *toml) {
    tk_toml_skip_spaces(toml);
    if (tk_toml_accept(toml, '#'))
        while (toml->at < toml->end && *toml->at != '\n') toml->at++;
}

static void skip_blank_lines(tk_toml *toml) {
    skip_spaces_and_comment(toml);
    while (tk_toml_accept_newline(toml)) skip_spaces_and_comment(toml);
}

static bool is_bare(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

// Reads one part of a dotted key into `token`, and the spaces around it.
static takt_result read_key_part(tk_toml *toml) {
    tk_toml_skip_spaces(toml);
    if (tk_toml_peek(toml, 0) == '"' || tk_toml_peek(toml, 0) == '\'') {
        TK_TRY(tk_toml_read_string(toml, true));
    } else {
        const char *start = toml->at;
        while (is_bare(tk_toml_peek(toml, 0))) toml->at++;
        if (toml->at == start) return expected(toml, "a key");
        toml->token.count = 0;
        if (!tk_text_append(&toml->token, start, (size_t)(toml->at - start))) return tk_out_of_memory();
    }
    tk_toml_skip_spaces(toml);
    return TAKT_OK;
}

static takt_data *find_token(const tk_toml *toml, const takt_data *table) {
    return tk_data_find(table, toml->token.items, (size_t)toml->token.count);
}

static takt_data *add(tk_toml *toml, takt_data *parent, takt_data_kind kind, enum origin origin) {
    takt_data *value = tk_data_add(toml->document, parent, toml->token.items, (size_t)toml->token.count, toml->line);
    if (!value) return NULL;
    value->kind = (uint8_t)kind;
    value->origin = (uint8_t)origin;
    return value;
}

static takt_result already_defined(tk_toml *toml, const takt_data *value) {
    return tk_toml_fail(toml, "\"%.80s\" is already defined, as %s on line %d", value->key,
                        takt_data_kind_name(value->kind), value->line);
}

// Follows all parts of a key but the last, which it leaves in `token`. New tables on the way get `origin`.
static takt_result follow_key(tk_toml *toml, takt_data **table, enum origin origin) {
    TK_TRY(read_key_part(toml));
    while (tk_toml_accept(toml, '.')) {
        takt_data *next = find_token(toml, *table);
        if (!next) next = add(toml, *table, TAKT_DATA_TABLE, origin);
        if (!next) return TAKT_ERROR_LIMIT;
        if (next->origin == SEALED || (origin == DOTTED && next->origin == HEADED)) return already_defined(toml, next);
        if (origin == DOTTED) next->origin = DOTTED;
        *table = next->kind == TAKT_DATA_ARRAY ? next->children.items[next->children.count - 1] : next;
        TK_TRY(read_key_part(toml));
    }
    return TAKT_OK;
}

static takt_result read_value(tk_toml *toml, takt_data *value);

static takt_result read_pair(tk_toml *toml, takt_data *table) {
    TK_TRY(follow_key(toml, &table, DOTTED));
    if (!tk_toml_accept(toml, '=')) return expected(toml, "'=' after the key");
    takt_data *value = find_token(toml, table);
    if (value) return already_defined(toml, value);
    value = add(toml, table, TAKT_DATA_NULL, SEALED);
    tk_toml_skip_spaces(toml);
    return value ? read_value(toml, value) : TAKT_ERROR_LIMIT;
}

static takt_result read_array(tk_toml *toml, takt_data *array) {
    array->kind = TAKT_DATA_ARRAY;
    for (;;) {
        skip_blank_lines(toml);
        if (tk_toml_accept(toml, ']')) return TAKT_OK;
        if (toml->at == toml->end) break;
        takt_data *item = add(toml, array, TAKT_DATA_NULL, SEALED);
        TK_TRY(item ? read_value(toml, item) : TAKT_ERROR_LIMIT);
        skip_blank_lines(toml);
        if (tk_toml_accept(toml, ']')) return TAKT_OK;
        if (toml->at == toml->end) break;
        if (!tk_toml_accept(toml, ',')) return expected(toml, "',' or ']' in the array");
    }
    return tk_document_fail(toml->document, array->line, "the array is never closed; add ']'");
}

static takt_result read_inline_table(tk_toml *toml, takt_data *table) {
    table->kind = TAKT_DATA_TABLE;
    tk_toml_skip_spaces(toml);
    if (tk_toml_accept(toml, '}')) return TAKT_OK;
    do {
        TK_TRY(read_pair(toml, table));
        tk_toml_skip_spaces(toml);
    } while (tk_toml_accept(toml, ','));
    return tk_toml_accept(toml, '}') ? TAKT_OK : expected(toml, "',' or '}' in the inline table");
}

static takt_result read_value(tk_toml *toml, takt_data *value) {
    char first = tk_toml_peek(toml, 0);
    if (tk_toml_accept(toml, '[')) return read_array(toml, value);
    if (tk_toml_accept(toml, '{')) return read_inline_table(toml, value);
    if (is_bare(first) || first == '+' || first == '.') return tk_toml_read_scalar(toml, value);
    if (first != '"' && first != '\'') return expected(toml, "a value");
    TK_TRY(tk_toml_read_string(toml, false));
    return tk_data_set_text(toml->document, value, TAKT_DATA_STRING, toml->token.items, (size_t)toml->token.count);
}

// Reads what follows a header's first bracket, and gives the table that the next pairs go into.
static takt_result read_header(tk_toml *toml, takt_data **section) {
    bool is_array = tk_toml_accept(toml, '[');
    takt_data *parent = &toml->document->root;
    TK_TRY(follow_key(toml, &parent, IMPLIED));
    if (!tk_toml_accept(toml, ']') || (is_array && !tk_toml_accept(toml, ']')))
        return expected(toml, is_array ? "']]' after the table's name" : "']' after the table's name");
    takt_data *named = find_token(toml, parent);
    if (named && !(is_array ? named->kind == TAKT_DATA_ARRAY && named->origin == HEADED : named->origin == IMPLIED))
        return already_defined(toml, named);
    if (!named) named = add(toml, parent, is_array ? TAKT_DATA_ARRAY : TAKT_DATA_TABLE, HEADED);
    if (!named) return TAKT_ERROR_LIMIT;
    named->origin = HEADED;
    if (!is_array) named->line = toml->line;
    *section = is_array ? add(toml, named, TAKT_DATA_TABLE, HEADED) : named;
    return *section ? TAKT_OK : TAKT_ERROR_LIMIT;
}

static takt_result read_document(tk_toml *toml) {
    takt_data *section = &toml->document->root;
    section->kind = TAKT_DATA_TABLE;
    section->line = 1;
    if (!tk_text_append(&toml->token, "", 0)) return tk_out_of_memory();
    TK_TRY(check_characters(toml));
    for (skip_blank_lines(toml); toml->at < toml->end; skip_blank_lines(toml)) {
        TK_TRY(tk_toml_accept(toml, '[') ? read_header(toml, &section) : read_pair(toml, section));
        skip_spaces_and_comment(toml);
        if (toml->at < toml->end && !tk_toml_accept_newline(toml)) return expected(toml, "the end of the line");
    }
    return TAKT_OK;
}

takt_data *takt_data_parse_toml(const char *text, size_t size, const char *name) {
    if (!text) text = "", size = 0;
    tk_document *document = tk_document_create(name, size);
    if (!document) return NULL;
    tk_toml toml = {document, text + tk_utf8_bom_length(text, size), text + size, .line = 1};
    takt_result result = read_document(&toml);
    tk_array_free(NULL, &toml.token);
    if (result == TAKT_OK) return &document->root;
    takt_data_destroy(&document->root);
    return NULL;
}
