// TOML 1.0: the four kinds of string.

#include "base/error.h"
#include "content/toml.h"
#include "content/utf8.h"

static takt_result append(tk_toml *toml, const char *bytes, size_t length) {
    return tk_text_append(&toml->token, bytes, length) ? TAKT_OK : tk_out_of_memory();
}

static takt_result read_code_point(tk_toml *toml, int digits) {
    uint32_t code = 0;
    for (int i = 0; i < digits; i++, toml->at++) {
        int digit = tk_toml_digit(tk_toml_peek(toml, 0));
        if (digit == 16)
            return tk_toml_fail(toml, "the escape needs %d hexadecimal digits; for a backslash, write \\\\", digits);
        code = code << 4 | (uint32_t)digit;
    }
    if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return tk_toml_fail(toml, "U+%04X is not a Unicode character", code);
    char bytes[4];
    return append(toml, bytes, (size_t)tk_utf8_write(code, bytes));
}

// Reads what follows a backslash.
static takt_result read_escape(tk_toml *toml, bool multiline) {
    static const char letters[] = "btnfr\"\\", meanings[] = "\b\t\n\f\r\"\\";
    for (int i = 0; letters[i]; i++)
        if (tk_toml_accept(toml, letters[i])) return append(toml, &meanings[i], 1);
    if (tk_toml_accept(toml, 'u')) return read_code_point(toml, 4);
    if (tk_toml_accept(toml, 'U')) return read_code_point(toml, 8);
    tk_toml_skip_spaces(toml);
    if (!multiline || !tk_toml_accept_newline(toml))
        return tk_toml_fail(toml,
                            "the string has an unknown escape; for a backslash, write \\\\ or use 'single quotes'");
    tk_toml_skip_spaces(toml);
    while (tk_toml_accept_newline(toml)) tk_toml_skip_spaces(toml);
    return TAKT_OK;
}

static size_t count_quotes(const tk_toml *toml, char quote) {
    size_t count = 0;
    while (count < 5 && tk_toml_peek(toml, count) == quote) count++; // two may stand just inside the closing three
    return count;
}

static bool is_plain(char c, char quote) {
    return c != 0 && c != quote && c != '\n' && c != '\r' && (c != '\\' || quote == '\'');
}

takt_result tk_toml_read_string(tk_toml *toml, bool is_key) {
    const char quote = *toml->at;
    const int32_t first_line = toml->line;
    const bool multiline = !is_key && count_quotes(toml, quote) >= 3;
    const size_t delimiter = multiline ? 3 : 1;
    toml->at += delimiter;
    toml->token.count = 0;
    if (multiline) tk_toml_accept_newline(toml);
    for (;;) {
        const char *run = toml->at;
        while (is_plain(tk_toml_peek(toml, 0), quote)) toml->at++;
        TK_TRY(append(toml, run, (size_t)(toml->at - run)));
        if (tk_toml_peek(toml, 0) == quote) {
            size_t quotes = multiline ? count_quotes(toml, quote) : 1;
            bool closes = quotes >= delimiter;
            TK_TRY(append(toml, toml->at, closes ? quotes - delimiter : quotes));
            toml->at += quotes;
            if (closes) return TAKT_OK;
        } else if (tk_toml_accept(toml, '\\')) {
            TK_TRY(read_escape(toml, multiline));
        } else if (multiline && tk_toml_accept_newline(toml)) {
            TK_TRY(append(toml, "\n", 1));
        } else {
            return tk_document_fail(toml->document, first_line, "the string is never closed; add %.*s", (int)delimiter,
                                    quote == '"' ? "\"\"\"" : "'''");
        }
    }
}
