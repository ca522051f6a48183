// The names of a loaded library's functions and constants, static ones included, which tie one build to the next.
#pragma once

#include "base/text.h"
#include "platform/library.h"

typedef struct tk_symbol {
    const char *name;
    const char *source; // the file of a static one, or ""
    uintptr_t address;
    size_t size; // 0 on Windows, where it is not kept
    bool is_function;
} tk_symbol;

/// Zero is none.
typedef struct tk_symbols {
    TK_ARRAY(tk_symbol) list; // empty for a library that was stripped
    uintptr_t begin, end;     // of the library in memory
    tk_text file;             // holds the names
} tk_symbols;

/// `path` is the file that the library was loaded from. Free the symbols after a failure too.
takt_result tk_symbols_read(tk_symbols *symbols, tk_library *library, const char *path);
void tk_symbols_free(tk_symbols *symbols);

/// The one that has the name of another build's symbol: in the same source file, or else the only one. May be NULL.
const tk_symbol *tk_symbols_match(const tk_symbols *symbols, const tk_symbol *other);
