#include "lua/bindings/properties.h"

#include <math.h>

#include "base/array.h"
#include "lua/bindings/objects.h"
#include "lua/bindings/vectors.h"

enum {
    MOST_DEPTH = 8,
    MOST_PROPERTIES = 1024, // of one component, nested ones included
};

// Indexed by kind. "vector" comes after them all, and takes its length from its default.
enum {
    ANY_VECTOR = TAKT_KIND_RECORD + 1
};
static const char *const type_names[] = {
    [TAKT_KIND_FLOAT] = "float",   [TAKT_KIND_DOUBLE] = "number", [TAKT_KIND_INT32] = "int32",
    [TAKT_KIND_INT64] = "integer", [TAKT_KIND_BOOL] = "boolean",  [TAKT_KIND_STRING] = "string",
    [TAKT_KIND_ENUM] = "enum",     [TAKT_KIND_VEC2] = "vec2",     [TAKT_KIND_VEC3] = "vec3",
    [TAKT_KIND_QUAT] = "quat",     [TAKT_KIND_COLOR] = "color",   [TAKT_KIND_ASSET] = "asset",
    [TAKT_KIND_ENTITY] = "entity", [TAKT_KIND_LIST] = "list",     [TAKT_KIND_RECORD] = "record",
    [ANY_VECTOR] = "vector",
};

static const takt_type *const simple_types[] = {
    [TAKT_KIND_FLOAT] = &takt_type_float,      [TAKT_KIND_DOUBLE] = &takt_type_double,
    [TAKT_KIND_INT32] = &takt_type_int32_t,    [TAKT_KIND_INT64] = &takt_type_int64_t,
    [TAKT_KIND_BOOL] = &takt_type_bool,        [TAKT_KIND_STRING] = &takt_type_takt_string,
    [TAKT_KIND_VEC2] = &takt_type_takt_vec2,   [TAKT_KIND_VEC3] = &takt_type_takt_vec3,
    [TAKT_KIND_QUAT] = &takt_type_takt_quat,   [TAKT_KIND_COLOR] = &takt_type_takt_color,
    [TAKT_KIND_ASSET] = &takt_type_takt_asset, [TAKT_KIND_ENTITY] = &takt_type_takt_entity,
};

typedef struct builder {
    tk_lua_reader reader;
    int depth, list_depth, total;
} builder;

// A field and its default. The field can spell only simple defaults.
typedef struct property {
    takt_field field;
    void *initial;
} property;

static property build_property(builder *build, int index, const char *name, const tk_lua_place *place);

// Pushes a key's value and gives where it is, or 0 for nil.
static int push_key(lua_State *L, int table, const char *key) {
    lua_pushstring(L, key);
    return lua_rawget(L, table) == LUA_TNIL ? 0 : lua_gettop(L);
}

static takt_type *new_type(builder *build, const char *name, takt_kind kind, uint32_t size, uint32_t align) {
    takt_type *type = tk_lua_allocate(&build->reader, sizeof *type, 1);
    *type = (takt_type){name, kind, size, align};
    return type;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const property *)a)->field.name, ((const property *)b)->field.name);
}

static uint32_t round_up(uint32_t size, uint32_t align) {
    return (size + align - 1) / align * align;
}

// Fields are sorted by name, so that equal tables make equal types.
static property lay_out(builder *build, const char *name, property *members, int32_t count) {
    if (!tk_sort(members, count, sizeof *members, compare_names)) tk_lua_error(build->reader.L, "out of memory");
    takt_type *type = new_type(build, name, TAKT_KIND_RECORD, 0, 1);
    takt_field *fields = tk_lua_allocate(&build->reader, sizeof *fields, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        const takt_type *member = members[i].field.type;
        fields[i] = members[i].field;
        fields[i].offset = round_up(type->size, member->align);
        type->size = fields[i].offset + member->size;
        if (member->align > type->align) type->align = member->align;
    }
    type->size = round_up(type->size, type->align);
    type->fields = fields;
    type->count = count;
    char *initial = tk_lua_allocate(&build->reader, type->size, 1);
    for (int32_t i = 0; i < count; i++) memcpy(initial + fields[i].offset, members[i].initial, fields[i].type->size);
    return (property){{name, type}, initial};
}

static property build_record(builder *build, int table, const char *name, const tk_lua_place *place) {
    lua_State *L = build->reader.L;
    if (!lua_istable(L, table)) tk_lua_refuse(L, table, place, "a table of properties");
    int32_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), count++)
        if (++build->total > MOST_PROPERTIES)
            tk_lua_error(L, "%s: there can be at most %d properties", tk_lua_push_place(L, place), MOST_PROPERTIES);
    property *members = tk_lua_allocate(&build->reader, sizeof *members, (size_t)count), *next = members;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        int value = lua_gettop(L);
        const char *key = tk_lua_to_text(L, value - 1);
        if (!key) tk_lua_refuse(L, value - 1, &(tk_lua_place){place, "a property's name"}, "a string");
        *next++ = build_property(build, value, key, &(tk_lua_place){place, key});
    }
    return lay_out(build, name, members, count);
}

static const takt_type *build_enum(builder *build, int table, const char *name, const tk_lua_place *place) {
    static const takt_type texts = {"choices", TAKT_KIND_LIST, .element = &tk_lua_type_text};
    lua_State *L = build->reader.L;
    tk_lua_place where = {place, "choices"};
    takt_list choices;
    push_key(L, table, "choices");
    tk_lua_read(&build->reader, lua_gettop(L), &texts, &choices, &where);
    if (!choices.count) tk_lua_error(L, "%s must name at least one", tk_lua_push_place(L, &where));
    takt_type *type = new_type(build, name, TAKT_KIND_ENUM, sizeof(int32_t), _Alignof(int32_t));
    type->choices = choices.items;
    type->count = choices.count;
    return type;
}

static int read_kind(builder *build, int index, const tk_lua_place *place) {
    static const takt_type kinds = {"type", TAKT_KIND_ENUM, .count = TK_COUNT(type_names), .choices = type_names};
    int32_t kind;
    tk_lua_read(&build->reader, index, &kinds, &kind, place);
    return kind;
}

static const takt_type *build_list(builder *build, int table, const char *name, const tk_lua_place *place) {
    lua_State *L = build->reader.L;
    tk_lua_place where = {place, "of"};
    push_key(L, table, "of");
    int of = lua_gettop(L);
    if (lua_type(L, of) == LUA_TSTRING) {
        lua_createtable(L, 0, 1);
        lua_insert(L, of);
        lua_setfield(L, of, "type");
    }
    if (!lua_istable(L, of)) tk_lua_refuse(L, of, &where, "the type of the items");
    takt_type *type = new_type(build, name, TAKT_KIND_LIST, sizeof(takt_list), _Alignof(takt_list));
    build->list_depth++;
    takt_field item = build_property(build, of, name, &where).field;
    build->list_depth--;
    if (item.min < item.max)
        tk_lua_error(L, "%s cannot have a range; use a list of records", tk_lua_push_place(L, &where));
    type->element = item.type;
    return type;
}

static int vector_kind(lua_State *L, int index) {
    double parts[TK_MAX_PARTS];
    return index && tk_lua_to_parts(L, index, TAKT_KIND_VEC3, parts) ? TAKT_KIND_VEC3 : TAKT_KIND_VEC2;
}

// The kind that a bare default stands for.
static int infer_kind(lua_State *L, int index, const tk_lua_place *place) {
    double parts[TK_MAX_PARTS];
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: return TAKT_KIND_DOUBLE;
    case LUA_TBOOLEAN: return TAKT_KIND_BOOL;
    case LUA_TSTRING:
        return tk_lua_parse_color(tk_lua_to_text(L, index), &(takt_color){0}) ? TAKT_KIND_COLOR : TAKT_KIND_STRING;
    default:
        if (tk_lua_to_handle(L, index, TK_LUA_ASSET)) return TAKT_KIND_ASSET;
        if (tk_lua_to_parts(L, index, vector_kind(L, index), parts)) return vector_kind(L, index);
        tk_lua_refuse(L, index, place, "a number, boolean, string, color or vector, or a table with a type");
    }
}

static void read_range(builder *build, int table, takt_field *field, const tk_lua_place *place) {
    lua_State *L = build->reader.L;
    int min = push_key(L, table, "min"), max = push_key(L, table, "max");
    if (!min && !max) return;
    // Whole bounds keep a clamped integer whole.
    const takt_type *type = field->type;
    union {
        double real;
        int64_t whole;
    } bound;
    field->min = -INFINITY;
    field->max = INFINITY;
    if (min) {
        tk_lua_read(&build->reader, min, type, &bound, &(tk_lua_place){place, "min"});
        field->min = tk_lua_load_number(type->kind, &bound);
    }
    if (max) {
        tk_lua_read(&build->reader, max, type, &bound, &(tk_lua_place){place, "max"});
        field->max = tk_lua_load_number(type->kind, &bound);
    }
    if (!(field->min < field->max)) tk_lua_error(L, "%s: min must be less than max", tk_lua_push_place(L, place));
}

static void check_description(lua_State *L, int table, int kind, const tk_lua_place *place) {
    const char *keys[] = {"type", "default", NULL, NULL, NULL};
    if (tk_lua_is_number(kind)) keys[2] = "min", keys[3] = "max";
    if (kind == TAKT_KIND_ENUM) keys[2] = "choices";
    if (kind == TAKT_KIND_LIST) keys[2] = "of";
    if (kind == TAKT_KIND_RECORD) keys[2] = "fields";
    tk_lua_check_keys(L, table, keys, lua_pushfstring(L, "%s (%s)", tk_lua_push_place(L, place), type_names[kind]));
}

// All but the default of a property that a table describes.
static property build_described(builder *build, int table, int kind, const char *name, const tk_lua_place *place) {
    lua_State *L = build->reader.L;
    check_description(L, table, kind, place);
    if (kind == TAKT_KIND_RECORD) {
        if (!push_key(L, table, "fields")) tk_lua_refuse(L, -1, &(tk_lua_place){place, "fields"}, "a table");
        return build_record(build, lua_gettop(L), name, place);
    }
    property made = {{name}};
    if (kind == TAKT_KIND_ENUM)
        made.field.type = build_enum(build, table, name, place);
    else
        made.field.type = kind == TAKT_KIND_LIST ? build_list(build, table, name, place) : simple_types[kind];
    if (tk_lua_is_number(kind)) read_range(build, table, &made.field, place);
    return made;
}

static void *new_zero(builder *build, const takt_field *field) {
    int kind = field->type->kind;
    void *value = tk_lua_allocate(&build->reader, field->type->size, 1);
    if (kind == TAKT_KIND_QUAT) *(takt_quat *)value = (takt_quat){0, 0, 0, 1};
    if (kind == TAKT_KIND_COLOR) *(takt_color *)value = (takt_color){1, 1, 1, 1};
    if (field->min > 0 || field->max < 0) tk_lua_store_number(kind, value, field->min > 0 ? field->min : field->max);
    return value;
}

// Copies the default into the field. False if a field cannot spell a default of that kind.
static bool spell_default(takt_field *field, const void *value) {
    int kind = field->type->kind;
    if (tk_lua_is_number(kind)) field->initial[0] = tk_lua_load_number(kind, value);
    if (kind == TAKT_KIND_BOOL) field->initial[0] = *(const bool *)value;
    if (kind == TAKT_KIND_STRING) field->initial_text = ((const takt_string *)value)->text;
    if (kind == TAKT_KIND_ENUM) field->initial_text = field->type->choices[*(const int32_t *)value];
    for (int i = 0; i < tk_lua_part_count(kind); i++) field->initial[i] = ((const float *)value)[i];
    return kind <= TAKT_KIND_COLOR;
}

static property build_property(builder *build, int index, const char *name, const tk_lua_place *place) {
    lua_State *L = build->reader.L;
    if (++build->depth > MOST_DEPTH)
        tk_lua_error(L, "%s: properties nest at most %d deep", tk_lua_push_place(L, place), MOST_DEPTH);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int top = lua_gettop(L), initial = index;
    int type_name = lua_istable(L, index) ? push_key(L, index, "type") : 0;
    int given = lua_istable(L, index) ? push_key(L, index, "default") : 0;
    property made = {{name}};
    if (type_name || given) {
        initial = given;
        int kind =
            type_name ? read_kind(build, type_name, &(tk_lua_place){place, "type"}) : infer_kind(L, given, place);
        made = build_described(build, index, kind == ANY_VECTOR ? vector_kind(L, given) : kind, name, place);
    } else {
        made.field.type = simple_types[infer_kind(L, index, place)];
    }
    if (!made.initial) made.initial = new_zero(build, &made.field);
    if (initial)
        tk_lua_read_field(&build->reader, initial, &made.field, made.initial, &(tk_lua_place){place, "default"});
    if (!spell_default(&made.field, made.initial) && initial && build->list_depth)
        tk_lua_error(L, "%s: inside a list, a default of type %s is not possible", tk_lua_push_place(L, place),
                     type_names[made.field.type->kind]);
    lua_settop(L, top);
    build->depth--;
    return made;
}

const takt_type *tk_lua_check_properties(lua_State *L, int index, const char *name, const void **defaults) {
    index = lua_absindex(L, index);
    bool is_empty = lua_isnoneornil(L, index);
    builder build = {tk_lua_new_reader(L)};
    property record =
        is_empty ? lay_out(&build, name, NULL, 0) : build_record(&build, index, name, &(tk_lua_place){.name = name});
    *defaults = record.initial;
    return record.field.type;
}

static void set_bound(lua_State *L, const char *key, int kind, double bound) {
    if (isinf(bound)) return;
    lua_Integer whole;
    if ((kind == TAKT_KIND_INT32 || kind == TAKT_KIND_INT64) && lua_numbertointeger(bound, &whole))
        lua_pushinteger(L, whole);
    else
        lua_pushnumber(L, bound);
    lua_setfield(L, -2, key);
}

// Pushes a description with neither default nor range.
static void push_type(lua_State *L, const takt_type *type, const void *defaults) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    lua_pushstring(L, type_names[type->kind]);
    lua_setfield(L, -2, "type");
    if (type->kind == TAKT_KIND_ENUM) {
        const takt_type texts = {"choices", (takt_kind)TK_KIND_ARRAY, .count = type->count,
                                 .element = &tk_lua_type_text};
        tk_lua_push_value(L, &texts, type->choices);
        lua_setfield(L, -2, "choices");
    } else if (type->kind == TAKT_KIND_LIST) {
        push_type(L, type->element, tk_lua_push_scratch(L, type->element, NULL));
        lua_setfield(L, -3, "of");
        lua_pop(L, 1);
    } else if (type->kind == TAKT_KIND_RECORD) {
        tk_lua_push_properties(L, type, defaults);
        lua_setfield(L, -2, "fields");
    }
}

void tk_lua_push_properties(lua_State *L, const takt_type *record, const void *defaults) {
    lua_createtable(L, 0, record->count);
    for (int32_t i = 0; i < record->count; i++) {
        const takt_field *field = &record->fields[i];
        const char *value = (const char *)defaults + field->offset;
        push_type(L, field->type, value);
        bool is_empty = field->type->kind == TAKT_KIND_LIST && !((const takt_list *)value)->count;
        if (field->type->kind != TAKT_KIND_RECORD && !is_empty) {
            tk_lua_push_value(L, field->type, value);
            lua_setfield(L, -2, "default");
        }
        if (field->min < field->max) {
            set_bound(L, "min", field->type->kind, field->min);
            set_bound(L, "max", field->type->kind, field->max);
        }
        lua_setfield(L, -2, field->name);
    }
}
