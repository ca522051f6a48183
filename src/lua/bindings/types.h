// Moving C values to and from Lua by their descriptions. Components describe themselves with takt_type; the
// descriptors, parameters and results of the API are described the same way, with a few more kinds.
#pragma once

#include "lua/bindings/errors.h"

enum {
    TK_KIND_TEXT = TAKT_KIND_RECORD + 1, // const char *
    TK_KIND_BYTES,                       // takt_bytes, as a string that may hold zeros
    TK_KIND_UNSIGNED,                    // of the type's size
    TK_KIND_COMPONENT,                   // takt_component, by its name
    TK_KIND_HANDLE,                      // a struct of one id; the type's count is its tk_lua_class
    TK_KIND_ARRAY,                       // count elements, in place
    TK_KIND_SPAN,                        // a pointer to elements, whose int32_t length lies count bytes further on
    TK_KIND_EXACT,                       // an element of floats, where a script's zero must not ask for a default
    TK_KIND_AFFINE,
    TK_KIND_MAT4,
};

enum {
    TK_MAX_PARTS = 16,      // of a vector or matrix
    TK_MAX_ITEMS = 1 << 24, // of a list that is read from Lua
};

extern const takt_type tk_lua_type_text, tk_lua_type_takt_bytes, tk_lua_type_takt_component, tk_lua_type_takt_affine,
    tk_lua_type_takt_mat4;

/// One reading of Lua values. What it borrows or allocates lasts while the stack's slot `anchor` does.
typedef struct tk_lua_reader {
    lua_State *L;
    int anchor;
    bool ignores_ranges;
} tk_lua_reader;

/// Pushes the anchor.
static inline tk_lua_reader tk_lua_new_reader(lua_State *L) {
    lua_pushnil(L);
    return (tk_lua_reader){L, lua_gettop(L)};
}

/// Zeroed memory that lasts as long as the reader's anchor.
void *tk_lua_allocate(const tk_lua_reader *reader, size_t size, size_t count);

/// Reads the value at an absolute `index` over `value`.
void tk_lua_read(const tk_lua_reader *reader, int index, const takt_type *type, void *value, const tk_lua_place *place);

/// As tk_lua_read, into the field's own memory, refusing a number outside its range.
void tk_lua_read_field(const tk_lua_reader *reader, int index, const takt_field *field, void *value,
                       const tk_lua_place *place);

/// As takt_color_parse, but false for text that is NULL or no color, with no error set.
bool tk_lua_parse_color(const char *text, takt_color *color);

/// Writes a type's defaults over zeros. Strings are borrowed from the type.
void tk_lua_fill_defaults(const takt_type *type, void *value);

/// The index of the record's field that the key at `index` names, or -1.
int32_t tk_lua_find_field(lua_State *L, int index, const takt_type *record);

/// Whether the kind is one number.
static inline bool tk_lua_is_number(int kind) {
    return kind >= TAKT_KIND_FLOAT && kind <= TAKT_KIND_INT64;
}

/// The value of a number of any kind.
double tk_lua_load_number(int kind, const void *value);

/// Stores a number that the kind can hold.
void tk_lua_store_number(int kind, void *value, double number);

/// Brings a number into its field's range. Other values stay as they are.
void tk_lua_clamp_to_range(const takt_field *field, void *value);
