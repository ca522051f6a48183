#include "lua/bindings/json_encode.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "lua/bindings/objects.h"
#include "lua/bindings/views.h"
#include "lua/vm/numbers.h"

// The limits are the decoder's, so that what is written can be read.
enum {
    MOST_DEPTH = 128,
    MOST_BYTES = 64 << 20,
    FIRST_CAPACITY = 256
};

// The text grows in a userdata at a fixed slot of the stack: a luaL_Buffer would not let tables be walked above it.
typedef struct writer {
    lua_State *L;
    int slot;
    char *bytes;
    size_t size, capacity;
    int32_t indent;
    int depth;
} writer;

typedef struct key {
    const char *text;
    size_t length;
} key;

static void write_value(writer *out, int index, const tk_lua_place *place);

static void write_bytes(writer *out, const char *bytes, size_t length) {
    if (length > MOST_BYTES - out->size) tk_lua_error(out->L, "takt.json.encode: the text is larger than 64 MB");
    if (out->size + length > out->capacity) {
        while (out->size + length > out->capacity) out->capacity *= 2;
        out->bytes = memcpy(lua_newuserdatauv(out->L, out->capacity, 0), out->bytes, out->size);
        lua_replace(out->L, out->slot);
    }
    memcpy(out->bytes + out->size, bytes, length);
    out->size += length;
}

static void write_text(writer *out, const char *text) {
    write_bytes(out, text, strlen(text));
}

static void break_line(writer *out) {
    if (out->indent) write_text(out, "\n");
    for (int i = 0; i < out->depth * out->indent; i++) write_text(out, " ");
}

// The length of the UTF-8 character at the start, or 0 if it is broken. The text ends with a zero.
static size_t character_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80) return 1;
    if (text[0] < 0xc0 || text[0] > 0xf4) return 0;
    size_t length = 2 + (size_t)(text[0] >= 0xe0) + (size_t)(text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    return code < least[length] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : length;
}

static void write_string(writer *out, key string, const tk_lua_place *place) {
    static const char specials[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    write_text(out, "\"");
    for (size_t at = 0, length; at < string.length; at += length) {
        const char *next = string.text + at, *special = *next ? strchr(specials, *next) : NULL;
        length = character_length((const unsigned char *)next);
        if (!length) tk_lua_error(out->L, "%s holds text that is not UTF-8", tk_lua_push_place(out->L, place));
        char escape[8];
        if (special)
            write_bytes(out, (char[]){'\\', letters[special - specials]}, 2);
        else if ((unsigned char)*next < ' ')
            write_bytes(out, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", *next));
        else
            write_bytes(out, next, length);
    }
    write_text(out, "\"");
}

// The fewest digits, from 15, that read back as the same number.
static void write_real(writer *out, double number) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[32];
    double again = NAN;
    for (int i = 0; i < TK_COUNT(formats) && again != number; i++) {
        tk_lua_format_float(text, sizeof text, formats[i], number);
        tk_parse_number(text, strlen(text), &again);
    }
    write_text(out, text);
    if (!strpbrk(text, ".e")) write_text(out, ".0");
}

static void write_number(writer *out, int index, const tk_lua_place *place) {
    lua_State *L = out->L;
    char text[32];
    if (lua_isinteger(L, index))
        write_bytes(out, text, (size_t)snprintf(text, sizeof text, LUA_INTEGER_FMT, lua_tointeger(L, index)));
    else if (isfinite(lua_tonumber(L, index)))
        write_real(out, lua_tonumber(L, index));
    else
        tk_lua_refuse(L, index, place, "a finite number");
}

static void begin_member(writer *out, lua_Integer number) {
    if (number > 0) write_text(out, ",");
    break_line(out);
}

static void write_items(writer *out, int table, lua_Integer count, const tk_lua_place *place) {
    for (lua_Integer i = 0; i < count; i++) {
        begin_member(out, i);
        lua_rawgeti(out->L, table, i + 1);
        write_value(out, lua_gettop(out->L), &(tk_lua_place){place, NULL, i + 1});
        lua_pop(out->L, 1);
    }
}

static int compare_keys(const void *a, const void *b) {
    const key *left = a, *right = b;
    int order = memcmp(left->text, right->text, left->length < right->length ? left->length : right->length);
    return order ? order : (left->length > right->length) - (left->length < right->length);
}

static void write_fields(writer *out, int table, lua_Integer count, const tk_lua_place *place) {
    lua_State *L = out->L;
    key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0), *next = keys;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), next++) next->text = lua_tolstring(L, -2, &next->length);
    if (!tk_sort(keys, (int32_t)count, sizeof *keys, compare_keys)) tk_lua_error(L, "out of memory");
    for (lua_Integer i = 0; i < count; i++) {
        begin_member(out, i);
        write_string(out, keys[i], place);
        write_text(out, out->indent ? ": " : ":");
        lua_pushlstring(L, keys[i].text, keys[i].length);
        lua_rawget(L, table);
        write_value(out, lua_gettop(L), &(tk_lua_place){place, keys[i].text});
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static bool equals_registered(lua_State *L, int index, int registry_key) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, registry_key);
    bool is_equal = lua_rawequal(L, index, -1);
    lua_pop(L, 1);
    return is_equal;
}

static bool was_object(lua_State *L, int table) {
    if (!lua_getmetatable(L, table)) return false;
    bool is_marked = equals_registered(L, lua_gettop(L), TK_KEY_JSON_OBJECT);
    lua_pop(L, 1);
    return is_marked;
}

static void write_table(writer *out, int table, const tk_lua_place *place) {
    lua_State *L = out->L;
    if (++out->depth > MOST_DEPTH)
        tk_lua_error(L, "takt.json.encode: a table holds itself, or tables nest more than %d deep", MOST_DEPTH);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_Integer count = 0, names = 0, items = 0, length = (lua_Integer)lua_rawlen(L, table);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), count++) {
        names += lua_type(L, -2) == LUA_TSTRING;
        items += lua_isinteger(L, -2) && lua_tointeger(L, -2) >= 1 && lua_tointeger(L, -2) <= length;
    }
    bool is_list = items == count && count == length && (count || !was_object(L, table));
    if (!is_list && names != count)
        tk_lua_error(L, "%s must be a list without gaps, or have only strings as keys", tk_lua_push_place(L, place));
    write_text(out, is_list ? "[" : "{");
    (is_list ? write_items : write_fields)(out, table, count, place);
    out->depth--;
    if (count) break_line(out);
    write_text(out, is_list ? "]" : "}");
}

static void write_value(writer *out, int index, const tk_lua_place *place) {
    lua_State *L = out->L;
    int type = lua_type(L, index);
    if (type == LUA_TNIL || equals_registered(L, index, TK_KEY_JSON_NULL)) {
        write_text(out, "null");
    } else if (type == LUA_TBOOLEAN) {
        write_text(out, lua_toboolean(L, index) ? "true" : "false");
    } else if (type == LUA_TNUMBER) {
        write_number(out, index, place);
    } else if (type == LUA_TSTRING) {
        write_string(out, (key){lua_tostring(L, index), (size_t)lua_rawlen(L, index)}, place);
    } else if (type == LUA_TTABLE) {
        write_table(out, index, place);
    } else if (tk_lua_push_view_copy(L, index)) {
        write_table(out, lua_gettop(L), place);
        lua_pop(L, 1);
    } else {
        tk_lua_refuse(L, index, place, "a table, string, number, boolean or takt.json.null");
    }
}

int tk_lua_json_encode(lua_State *L) {
    static const takt_field indent = {"indent", &takt_type_int32_t, .max = 16};
    static const takt_type options = {"options", TAKT_KIND_RECORD, .count = 1, .fields = &indent};
    lua_settop(L, 2);
    writer out = {L, .capacity = FIRST_CAPACITY};
    if (!lua_isnil(L, 2)) tk_lua_read_value(L, 2, &options, &out.indent, "takt.json.encode's options");
    out.bytes = lua_newuserdatauv(L, out.capacity, 0);
    out.slot = lua_gettop(L);
    write_value(&out, 1, &(tk_lua_place){&(tk_lua_place){.name = "takt.json.encode"}, "value"});
    lua_pushlstring(L, out.bytes, out.size);
    return 1;
}
