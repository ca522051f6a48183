// From Lua values to C values.
#include <lauxlib.h>
#include <math.h>
#include <takt/assets.h>
#include <takt/draw.h>

#include "base/suggest.h"
#include "lua/bindings/objects.h"
#include "lua/bindings/types.h"
#include "lua/bindings/vectors.h"
#include "lua/bindings/views.h"

// Pops a value, and keeps it from the collector.
static void keep(const tk_lua_reader *reader) {
    lua_State *L = reader->L;
    if (lua_isnil(L, reader->anchor)) {
        lua_newtable(L);
        lua_replace(L, reader->anchor);
    }
    lua_rawseti(L, reader->anchor, (lua_Integer)lua_rawlen(L, reader->anchor) + 1);
}

void *tk_lua_allocate(const tk_lua_reader *reader, size_t size, size_t count) {
    if (size && count > INT32_MAX / size) tk_lua_error(reader->L, "a value is larger than 2 GB; split it");
    void *memory = memset(lua_newuserdatauv(reader->L, size * count, 0), 0, size * count);
    keep(reader);
    return memory;
}

static double read_number(lua_State *L, int index, const tk_lua_place *place) {
    double number = lua_tonumber(L, index);
    if (lua_type(L, index) != LUA_TNUMBER || isnan(number)) tk_lua_refuse(L, index, place, "a number");
    return number;
}

static float read_float(lua_State *L, int index, const tk_lua_place *place) {
    float number = (float)read_number(L, index, place);
    // math.huge is a fair bound to pass, but not a position or size to keep.
    if (isinf(number) && !place->is_argument) tk_lua_refuse(L, index, place, "a finite number");
    return number;
}

static lua_Integer read_integer(lua_State *L, int index, lua_Integer low, lua_Integer high, const tk_lua_place *place) {
    int is_whole;
    lua_Integer integer = lua_tointegerx(L, index, &is_whole);
    if (!is_whole || lua_type(L, index) != LUA_TNUMBER) tk_lua_refuse(L, index, place, "a whole number");
    if (integer < low || integer > high) tk_lua_refuse(L, index, place, lua_pushfstring(L, "from %I to %I", low, high));
    return integer;
}

static void read_unsigned(lua_State *L, int index, size_t size, void *value, const tk_lua_place *place) {
    if (size == sizeof(uint8_t))
        *(uint8_t *)value = (uint8_t)read_integer(L, index, 0, UINT8_MAX, place);
    else if (size == sizeof(uint16_t))
        *(uint16_t *)value = (uint16_t)read_integer(L, index, 0, UINT16_MAX, place);
    else if (size == sizeof(uint32_t))
        *(uint32_t *)value = (uint32_t)read_integer(L, index, 0, UINT32_MAX, place);
    else
        *(uint64_t *)value = (uint64_t)read_integer(L, index, INT64_MIN, INT64_MAX, place);
}

static const char *read_text(lua_State *L, int index, const tk_lua_place *place) {
    const char *text = tk_lua_to_text(L, index);
    if (!text) tk_lua_refuse(L, index, place, "a string");
    return text;
}

// What is shown or stored as text may be a number.
static const char *read_words(const tk_lua_reader *reader, int index, const tk_lua_place *place) {
    lua_State *L = reader->L;
    if (lua_type(L, index) != LUA_TNUMBER) return read_text(L, index, place);
    const char *text = luaL_tolstring(L, index, NULL);
    keep(reader);
    return text;
}

static int32_t read_choice(lua_State *L, int index, const takt_type *type, const tk_lua_place *place) {
    const char *text = tk_lua_to_text(L, index);
    for (int32_t i = 0; text && i < type->count; i++)
        if (type->choices[i] && strcmp(text, type->choices[i]) == 0) return i;

    tk_suggestion near = {.wanted = text ? text : ""};
    const char *separator = "";
    lua_pushliteral(L, "one of ");
    for (int32_t i = 0; i < type->count; i++) {
        if (!type->choices[i]) continue;
        tk_suggest(&near, type->choices[i]);
        lua_pushfstring(L, "%s\"%s\"", separator, type->choices[i]);
        lua_concat(L, 2);
        separator = ", ";
    }
    const char *wanted = lua_tostring(L, -1), *found = tk_lua_push_found(L, index);
    tk_lua_error(L, "%s must be %s, not %s%s", tk_lua_push_place(L, place), wanted, found, near.hint);
}

bool tk_lua_parse_color(const char *text, takt_color *color) {
    if (!text) return false;
    takt_error_clear();
    *color = takt_color_parse(text);
    bool is_color = takt_error_code() == TAKT_OK;
    takt_error_clear();
    return is_color;
}

// A color may overshoot, as in a tween, but a part past this was meant to be out of 255.
#define MAX_COLOR_PART 2

static _Noreturn void refuse_vector(lua_State *L, int index, int kind, const tk_lua_place *place) {
    bool is_size = kind == TAKT_KIND_VEC2 && place->name && strcmp(place->name, "rect") == 0;
    const char *shape = is_size ? "{ width, height }" : tk_lua_vector_shape(kind);
    if (!lua_istable(L, index)) tk_lua_refuse(L, index, place, shape);
    const char *name = tk_lua_push_place(L, place);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING && tk_lua_find_part(L, -2, kind) < 0)
            tk_lua_error(L, "%s must be %s, not a table with \"%s\"; list the numbers without names", name, shape,
                         lua_tostring(L, -2));
    }
    tk_lua_error(L, "%s must be %s, not a table without exactly those numbers", name, shape);
}

static void read_vector(lua_State *L, int index, int kind, float *value, const tk_lua_place *place) {
    if (kind == TAKT_KIND_COLOR && tk_lua_parse_color(tk_lua_to_text(L, index), (takt_color *)value)) return;
    double parts[TK_MAX_PARTS] = {0};
    if (lua_type(L, index) == LUA_TNUMBER && place->name && strcmp(place->name, "scale") == 0) {
        for (int i = 0; i < tk_lua_part_count(kind); i++) parts[i] = lua_tonumber(L, index);
    } else if (!tk_lua_to_parts(L, index, kind, parts)) {
        refuse_vector(L, index, kind, place);
    }
    for (int i = 0; i < tk_lua_part_count(kind); i++) {
        value[i] = (float)parts[i];
        if (kind == TAKT_KIND_COLOR && parts[i] > MAX_COLOR_PART)
            tk_lua_error(L,
                         "%s has the part %g, but a color's parts run from 0 to 1; divide by 255, or write \"#rrggbb\"",
                         tk_lua_push_place(L, place), parts[i]);
        if (isfinite(value[i])) continue;
        lua_pushnumber(L, parts[i]);
        tk_lua_refuse(L, lua_gettop(L), &(tk_lua_place){place, NULL, i + 1}, "a finite number");
    }
}

static takt_asset read_asset(lua_State *L, int index, const tk_lua_place *place) {
    const char *path = tk_lua_to_text(L, index);
    takt_asset asset = {tk_lua_to_handle(L, index, TK_LUA_ASSET)};
    if (path) {
        asset = takt_asset_load(tk_lua_sim(L), path);
        if (!asset.id) tk_lua_raise(L);
    }
    if (!asset.id) tk_lua_refuse(L, index, place, "an asset or its path");
    return asset;
}

static void read_handle(lua_State *L, int index, tk_lua_class class, size_t size, void *value,
                        const tk_lua_place *place) {
    uint64_t id = tk_lua_to_handle(L, index, class);
    if (!id) tk_lua_refuse(L, index, place, tk_lua_class_words[class]);
    if (size == sizeof(uint32_t))
        *(uint32_t *)value = (uint32_t)id;
    else
        *(uint64_t *)value = id;
}

// Pushes the table at `index`, or a copy of what the live handle there shows.
static int push_table(const tk_lua_reader *reader, int index, const char *wanted, const tk_lua_place *place) {
    lua_State *L = reader->L;
    luaL_checkstack(L, LUA_MINSTACK, "a value is nested too deeply");
    if (tk_lua_push_detached(L, index) || tk_lua_push_view_copy(L, index)) {
        lua_pushvalue(L, -1);
        keep(reader);
    } else if (lua_istable(L, index)) {
        lua_pushvalue(L, index);
    } else {
        tk_lua_refuse(L, index, place, wanted);
    }
    return lua_gettop(L);
}

static void read_record(const tk_lua_reader *reader, int index, const takt_type *type, char *value,
                        const tk_lua_place *place) {
    lua_State *L = reader->L;
    int table = push_table(reader, index, "a table", place);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        int32_t found = tk_lua_find_field(L, table + 1, type);
        if (found < 0) tk_lua_refuse_field(L, table + 1, place, type);
        const takt_field *field = &type->fields[found];
        tk_lua_read_field(reader, table + 2, field, value + field->offset, &(tk_lua_place){place, field->name});
    }
    lua_pop(L, 1);
}

static int32_t check_length(lua_State *L, int table, int32_t most, const tk_lua_place *place) {
    lua_Unsigned length = lua_rawlen(L, table), keys = 0;
    if (length > (lua_Unsigned)most) tk_lua_error(L, "%s has more than %d items", tk_lua_push_place(L, place), most);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) keys++;
    if (keys > length) tk_lua_error(L, "%s must be a list, with no names or gaps", tk_lua_push_place(L, place));
    return (int32_t)length;
}

// Reads into `items`, which has room for type->count, or into new memory if that is NULL.
static takt_list read_list(const tk_lua_reader *reader, int index, const takt_type *type, char *items,
                           const tk_lua_place *place) {
    lua_State *L = reader->L;
    const takt_type *element = type->element;
    int table = push_table(reader, index, "a list", place);
    int32_t count = check_length(L, table, items ? type->count : TK_MAX_ITEMS, place);
    if (!items && count) items = tk_lua_allocate(reader, element->size, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        char *item = items + (size_t)i * element->size;
        lua_rawgeti(L, table, i + 1);
        tk_lua_fill_defaults(element, item);
        tk_lua_read(reader, table + 1, element, item, &(tk_lua_place){place, NULL, i + 1});
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return (takt_list){items, count};
}

static void read_span(const tk_lua_reader *reader, int index, const takt_type *type, char *value,
                      const tk_lua_place *place) {
    takt_list list = read_list(reader, index, type, NULL, place);
    memcpy(value, &list.items, sizeof list.items);
    memcpy(value + type->count, &list.count, sizeof list.count);
}

static takt_bytes read_bytes(lua_State *L, int index, const tk_lua_place *place) {
    if (lua_type(L, index) != LUA_TSTRING) tk_lua_refuse(L, index, place, "a string");
    return (takt_bytes){lua_tostring(L, index), (size_t)lua_rawlen(L, index)};
}

static takt_component read_component(lua_State *L, int index, const tk_lua_place *place) {
    takt_component component = takt_component_find(tk_lua_sim(L), read_text(L, index, place));
    if (!component.id) tk_lua_raise(L);
    return component;
}

static bool read_boolean(lua_State *L, int index, const tk_lua_place *place) {
    if (!lua_isboolean(L, index)) tk_lua_refuse(L, index, place, "true or false");
    return lua_toboolean(L, index);
}

static void read_exact(const tk_lua_reader *reader, int index, const takt_type *type, float *value,
                       const tk_lua_place *place) {
    tk_lua_read(reader, index, type->element, value, place);
    size_t count = type->size / sizeof(float), zeros = 0;
    while (zeros < count && value[zeros] == 0) zeros++;
    if (zeros == count) value[0] = TAKT_EXACT(0);
}

void tk_lua_read(const tk_lua_reader *reader, int index, const takt_type *type, void *value,
                 const tk_lua_place *place) {
    lua_State *L = reader->L;
    switch ((int)type->kind) {
    case TAKT_KIND_FLOAT: *(float *)value = read_float(L, index, place); break;
    case TAKT_KIND_DOUBLE: *(double *)value = read_number(L, index, place); break;
    case TAKT_KIND_INT32: *(int32_t *)value = (int32_t)read_integer(L, index, INT32_MIN, INT32_MAX, place); break;
    case TAKT_KIND_INT64: *(int64_t *)value = read_integer(L, index, INT64_MIN, INT64_MAX, place); break;
    case TAKT_KIND_BOOL: *(bool *)value = read_boolean(L, index, place); break;
    case TAKT_KIND_STRING: *(takt_string *)value = takt_string_borrow(read_words(reader, index, place)); break;
    case TAKT_KIND_ENUM: *(int32_t *)value = read_choice(L, index, type, place); break;
    case TAKT_KIND_ASSET: *(takt_asset *)value = read_asset(L, index, place); break;
    case TAKT_KIND_ENTITY: read_handle(L, index, TK_LUA_ENTITY, type->size, value, place); break;
    case TAKT_KIND_LIST: *(takt_list *)value = read_list(reader, index, type, NULL, place); break;
    case TAKT_KIND_RECORD: read_record(reader, index, type, value, place); break;
    case TK_KIND_TEXT: *(const char **)value = read_words(reader, index, place); break;
    case TK_KIND_BYTES: *(takt_bytes *)value = read_bytes(L, index, place); break;
    case TK_KIND_UNSIGNED: read_unsigned(L, index, type->size, value, place); break;
    case TK_KIND_COMPONENT: *(takt_component *)value = read_component(L, index, place); break;
    case TK_KIND_HANDLE: read_handle(L, index, (tk_lua_class)type->count, type->size, value, place); break;
    case TK_KIND_ARRAY: read_list(reader, index, type, value, place); break;
    case TK_KIND_SPAN: read_span(reader, index, type, value, place); break;
    case TK_KIND_EXACT: read_exact(reader, index, type, value, place); break;
    default: read_vector(L, index, type->kind, value, place); break;
    }
}

static const char *push_bound(lua_State *L, double bound) {
    lua_Integer whole;
    if (bound == floor(bound) && lua_numbertointeger(bound, &whole)) return lua_pushfstring(L, "%I", whole);
    return lua_pushfstring(L, "%f", bound);
}

void tk_lua_clamp_to_range(const takt_field *field, void *value) {
    int kind = field->type->kind;
    if (!(field->min < field->max) || !tk_lua_is_number(kind)) return;
    double number = tk_lua_load_number(kind, value);
    if (number < field->min || number > field->max)
        tk_lua_store_number(kind, value, number < field->min ? field->min : field->max);
}

void tk_lua_read_field(const tk_lua_reader *reader, int index, const takt_field *field, void *value,
                       const tk_lua_place *place) {
    lua_State *L = reader->L;
    tk_lua_read(reader, index, field->type, value, place);
    if (reader->ignores_ranges) tk_lua_clamp_to_range(field, value);
    if (reader->ignores_ranges || !(field->min < field->max) || !tk_lua_is_number(field->type->kind)) return;
    double number = lua_tonumber(L, index);
    if (number < field->min)
        tk_lua_refuse(L, index, place, lua_pushfstring(L, "at least %s", push_bound(L, field->min)));
    if (number > field->max)
        tk_lua_refuse(L, index, place, lua_pushfstring(L, "at most %s", push_bound(L, field->max)));
}

void tk_lua_read_value(lua_State *L, int index, const takt_type *type, void *value, const char *what) {
    index = lua_absindex(L, index);
    tk_lua_reader reader = tk_lua_new_reader(L);
    tk_lua_read(&reader, index, type, value, &(tk_lua_place){.name = what});
}
