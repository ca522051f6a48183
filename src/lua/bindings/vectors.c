#include "lua/bindings/vectors.h"

#include <lauxlib.h>

#include "lua/bindings/objects.h"
#include "lua/bindings/views.h"

static const struct vector_kind {
    int count;
    const char *letters;
    const char *module; // of its methods
    const char *shape;
} kinds[TK_KIND_MAT4 + 1] = {
    [TAKT_KIND_VEC2] = {2, "xy", "takt.vec2", "{ x, y }"},
    [TAKT_KIND_VEC3] = {3, "xyz", "takt.vec3", "{ x, y, z }"},
    [TAKT_KIND_QUAT] = {4, "xyzw", "takt.quat", "{ x, y, z, w }"},
    [TAKT_KIND_COLOR] = {4, "rgba", "takt.color", "\"#rrggbb\", \"#rrggbbaa\" or { r, g, b, a }"},
    [TK_KIND_AFFINE] = {6, "", "takt.affine", "a matrix of 6 numbers"},
    [TK_KIND_MAT4] = {16, "", "takt.mat4", "a matrix of 16 numbers"},
};

// In a metatable, the key of its kind.
enum {
    KIND_SLOT = 1
};

int tk_lua_part_count(int kind) {
    return kinds[kind].count;
}

const char *tk_lua_vector_shape(int kind) {
    return kinds[kind].shape;
}

int tk_lua_find_part(lua_State *L, int index, int kind) {
    if (lua_type(L, index) == LUA_TNUMBER) {
        lua_Integer part = lua_tointeger(L, index);
        return part >= 1 && part <= kinds[kind].count ? (int)part - 1 : -1;
    }
    if (lua_type(L, index) != LUA_TSTRING || lua_rawlen(L, index) != 1) return -1;
    char letter = *lua_tostring(L, index);
    for (int part = 0; kinds[kind].letters[part]; part++)
        if (kinds[kind].letters[part] == letter) return part;
    return -1;
}

void tk_lua_push_vector_method(lua_State *L, int index, int kind) {
    tk_lua_push_module(L, kinds[kind].module);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL) tk_lua_refuse_name(L, index, kinds[kind].module, "part or method", -2);
}

static bool read_table(lua_State *L, int index, int kind, double *parts) {
    int count = kinds[kind].count;
    lua_Unsigned length = lua_rawlen(L, index);
    if (length > (lua_Unsigned)count || (!length && !*kinds[kind].letters)) return false;
    for (int i = 0; i < count; i++) {
        if (!length) lua_pushlstring(L, &kinds[kind].letters[i], 1);
        int type = length ? lua_rawgeti(L, index, i + 1) : lua_rawget(L, index);
        bool is_opaque = type == LUA_TNIL && kind == TAKT_KIND_COLOR && i == 3;
        parts[i] = is_opaque ? 1 : lua_tonumber(L, -1);
        lua_pop(L, 1);
        if (type != LUA_TNUMBER && !is_opaque) return false;
    }
    return true;
}

bool tk_lua_to_parts(lua_State *L, int index, int kind, double *parts) {
    if (lua_istable(L, index)) return read_table(L, lua_absindex(L, index), kind, parts);
    if (tk_lua_push_detached(L, index)) {
        bool is_read = read_table(L, lua_gettop(L), kind, parts);
        lua_pop(L, 1);
        return is_read;
    }
    const takt_type *type;
    const float *value = tk_lua_to_viewed(L, index, &type);
    if (!value || (int)type->kind != kind) return false;
    for (int i = 0; i < kinds[kind].count; i++) parts[i] = value[i];
    return true;
}

void tk_lua_push_parts(lua_State *L, int kind, const double *parts) {
    lua_createtable(L, kinds[kind].count, 0);
    for (int i = 0; i < kinds[kind].count; i++) {
        lua_pushnumber(L, parts[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_VECTORS - kind);
    lua_setmetatable(L, -2);
}

// The kind of a value that has operators, or else 0.
static int kind_of(lua_State *L, int index) {
    const takt_type *type;
    lua_Integer kind = 0;
    if (tk_lua_to_viewed(L, index, &type)) {
        kind = type->kind;
    } else if (tk_lua_push_detached(L, index)) {
        kind = kind_of(L, -1);
        lua_pop(L, 1);
    } else if (lua_istable(L, index) && lua_getmetatable(L, index)) {
        lua_rawgeti(L, -1, KIND_SLOT);
        kind = lua_tointeger(L, -1);
        lua_pop(L, 2);
    }
    return kind > 0 && kind < TK_COUNT(kinds) && kinds[kind].count ? (int)kind : 0;
}

static _Noreturn void refuse_operands(lua_State *L, char symbol) {
    lua_settop(L, 2);
    const char *words[2];
    for (int i = 0; i < 2; i++) {
        int kind = kind_of(L, i + 1);
        words[i] = kind ? lua_pushfstring(L, "a %s", kinds[kind].module) : tk_lua_push_found(L, i + 1);
    }
    tk_lua_error(L, "cannot work out %s %c %s", words[0], symbol, words[1]);
}

// A number stands for a value with that number in every part.
static bool to_operand(lua_State *L, int index, int kind, bool takes_number, double *parts) {
    if (!takes_number || lua_type(L, index) != LUA_TNUMBER) return tk_lua_to_parts(L, index, kind, parts);
    for (int i = 0; i < kinds[kind].count; i++) parts[i] = lua_tonumber(L, index);
    return true;
}

static int combine_parts(lua_State *L, char symbol) {
    int kind = kind_of(L, 1);
    if (!kind) kind = kind_of(L, 2);
    bool scales = symbol == '*' || symbol == '/';
    double a[TK_MAX_PARTS] = {0}, b[TK_MAX_PARTS] = {0};
    if (!kind || !to_operand(L, 1, kind, scales, a) || !to_operand(L, 2, kind, scales, b)) refuse_operands(L, symbol);
    for (int i = 0; i < kinds[kind].count; i++) {
        if (scales)
            a[i] = symbol == '*' ? a[i] * b[i] : a[i] / b[i];
        else
            a[i] = symbol == '+' ? a[i] + b[i] : a[i] - b[i];
    }
    tk_lua_push_parts(L, kind, a);
    return 1;
}

static int add(lua_State *L) {
    return combine_parts(L, '+');
}

static int subtract(lua_State *L) {
    return combine_parts(L, '-');
}

static int divide(lua_State *L) {
    return combine_parts(L, '/');
}

static bool is_transform(int kind) {
    return kind == TAKT_KIND_QUAT || kind == TK_KIND_AFFINE || kind == TK_KIND_MAT4;
}

// A rotation or a matrix times its like composes the two, and times a vector transforms it.
static int multiply(lua_State *L) {
    lua_settop(L, 2);
    int kind = kind_of(L, 1);
    bool scales = lua_type(L, 1) == LUA_TNUMBER || lua_type(L, 2) == LUA_TNUMBER;
    if (scales || (!is_transform(kind) && !is_transform(kind_of(L, 2)))) return combine_parts(L, '*');
    if (!is_transform(kind)) refuse_operands(L, '*');
    double parts[TK_MAX_PARTS] = {0};
    const char *apply = kind == TAKT_KIND_QUAT ? "rotate" : "point";
    tk_lua_push_module(L, kinds[kind].module);
    lua_getfield(L, -1, tk_lua_to_parts(L, 2, kind, parts) ? "mul" : apply);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    lua_call(L, 2, 1);
    return 1;
}

static int negate(lua_State *L) {
    lua_settop(L, 1);
    lua_pushnumber(L, -1);
    return combine_parts(L, '*');
}

static int equals(lua_State *L) {
    int kind = kind_of(L, 1);
    if (!kind) kind = kind_of(L, 2);
    double a[TK_MAX_PARTS] = {0}, b[TK_MAX_PARTS] = {0};
    bool is_equal = kind && tk_lua_to_parts(L, 1, kind, a) && tk_lua_to_parts(L, 2, kind, b);
    for (int i = 0; is_equal && i < kinds[kind].count; i++) is_equal = a[i] == b[i];
    lua_pushboolean(L, is_equal);
    return 1;
}

void tk_lua_add_operators(lua_State *L) {
    static const luaL_Reg operators[] = {
        {"__add", add},    {"__sub", subtract}, {"__mul", multiply}, {"__div", divide},
        {"__unm", negate}, {"__eq", equals},    {NULL, NULL},
    };
    luaL_setfuncs(L, operators, 0);
}

void tk_lua_push_vector_text(lua_State *L, int index, int kind) {
    double parts[TK_MAX_PARTS] = {0};
    if (!tk_lua_to_parts(L, index, kind, parts))
        tk_lua_refuse_argument(L, index, "tostring", kinds[kind].module, kinds[kind].shape);
    lua_pushliteral(L, "{");
    for (int i = 0; i < kinds[kind].count; i++) {
        lua_pushfstring(L, " %f%s", parts[i], i + 1 < kinds[kind].count ? "," : " }");
        lua_concat(L, 2);
    }
}

// The functions below have their kind as an upvalue.
static int own_kind(lua_State *L) {
    return (int)lua_tointeger(L, lua_upvalueindex(1));
}

static int to_text(lua_State *L) {
    tk_lua_push_vector_text(L, 1, own_kind(L));
    return 1;
}

static int get_part(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (lua_type(L, 2) == LUA_TNUMBER) return 0; // ends ipairs
    int part = tk_lua_find_part(L, 2, own_kind(L));
    if (part < 0)
        tk_lua_push_vector_method(L, 2, own_kind(L));
    else
        lua_rawgeti(L, 1, part + 1);
    return 1;
}

static int set_part(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    const char *name = kinds[own_kind(L)].module;
    int part = tk_lua_find_part(L, 2, own_kind(L));
    if (part < 0) tk_lua_refuse_key(L, 2, name, "part", "");
    if (lua_type(L, 3) != LUA_TNUMBER) tk_lua_refuse_argument(L, 3, name, "a part", "a number");
    lua_rawseti(L, 1, part + 1);
    return 0;
}

// takt.vec2(x, y), or takt.vec2(other) for a copy. The first argument is the module.
static int construct(lua_State *L) {
    int kind = own_kind(L);
    const struct vector_kind *vector = &kinds[kind];
    double parts[TK_MAX_PARTS] = {0};
    takt_color color;
    if (lua_type(L, 2) == LUA_TNUMBER && *vector->letters) {
        for (int i = 0; i < vector->count; i++) {
            bool is_opaque = kind == TAKT_KIND_COLOR && i == 3 && lua_isnoneornil(L, i + 2);
            if (lua_type(L, i + 2) != LUA_TNUMBER && !is_opaque)
                tk_lua_refuse_argument(L, i + 2, vector->module, (char[]){vector->letters[i], 0}, "a number");
            parts[i] = is_opaque ? 1 : lua_tonumber(L, i + 2);
        }
    } else if (kind == TAKT_KIND_COLOR && tk_lua_parse_color(tk_lua_to_text(L, 2), &color)) {
        tk_lua_push_value(L, &takt_type_takt_color, &color);
        return 1;
    } else if (!tk_lua_to_parts(L, 2, kind, parts)) {
        tk_lua_refuse_argument(L, 2, vector->module, "value", vector->shape);
    }
    tk_lua_push_parts(L, kind, parts);
    return 1;
}

static void open_kind(lua_State *L, int kind) {
    static const luaL_Reg metamethods[] = {
        {"__index", get_part},
        {"__newindex", set_part},
        {"__tostring", to_text},
        {NULL, NULL},
    };
    lua_createtable(L, 1, 9);
    tk_lua_add_operators(L);
    lua_pushinteger(L, kind);
    lua_rawseti(L, -2, KIND_SLOT);
    lua_pushinteger(L, kind);
    luaL_setfuncs(L, metamethods, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TK_KEY_VECTORS - kind);

    tk_lua_push_module(L, kinds[kind].module);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -3);
    lua_pushinteger(L, kind);
    lua_pushcclosure(L, construct, 1);
    lua_setfield(L, -2, "__call");
    lua_pop(L, 2);
}

void tk_lua_open_vectors(lua_State *L) {
    for (int kind = 0; kind < TK_COUNT(kinds); kind++)
        if (kinds[kind].count) open_kind(L, kind);
}
