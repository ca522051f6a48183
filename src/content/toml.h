// What the parts of the TOML reader share. The text has been checked to be UTF-8 with no control characters but tabs,
// LF and CRLF, so a zero can stand for its end.
#pragma once

#include "base/text.h"
#include "content/data.h"

typedef struct tk_toml {
    tk_document *document;
    const char *at, *end;
    int32_t line;
    tk_text token; // the last string or key, decoded; never NULL
} tk_toml;

#define tk_toml_fail(toml, ...) tk_document_fail((toml)->document, (toml)->line, __VA_ARGS__)

static inline char tk_toml_peek(const tk_toml *toml, size_t ahead) {
    return (char)((size_t)(toml->end - toml->at) > ahead ? toml->at[ahead] : 0);
}

static inline bool tk_toml_accept(tk_toml *toml, char wanted) {
    if (tk_toml_peek(toml, 0) != wanted) return false;
    toml->at++;
    return true;
}

static inline bool tk_toml_accept_newline(tk_toml *toml) {
    tk_toml_accept(toml, '\r');
    if (!tk_toml_accept(toml, '\n')) return false;
    toml->line++;
    return true;
}

static inline void tk_toml_skip_spaces(tk_toml *toml) {
    while (tk_toml_accept(toml, ' ') || tk_toml_accept(toml, '\t')) continue;
}

/// The value of a digit in any base up to 16, or else 16.
static inline int tk_toml_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : 16;
}

/// Decodes the string that starts here into `token`. A key cannot span lines.
takt_result tk_toml_read_string(tk_toml *toml, bool is_key);

/// Reads a boolean, number, date or time.
takt_result tk_toml_read_scalar(tk_toml *toml, takt_data *value);
