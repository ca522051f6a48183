#include "lua/bindings/save_pack.h"

#include "lua/bindings/objects.h"
#include "lua/bindings/views.h"

// Where the registry keeps each shape's metatable, or for a null the value itself.
static const int shape_keys[TK_SHAPE_COUNT] = {
    [TK_SHAPE_VEC2] = TK_KEY_VECTORS - TAKT_KIND_VEC2,   [TK_SHAPE_VEC3] = TK_KEY_VECTORS - TAKT_KIND_VEC3,
    [TK_SHAPE_QUAT] = TK_KEY_VECTORS - TAKT_KIND_QUAT,   [TK_SHAPE_COLOR] = TK_KEY_VECTORS - TAKT_KIND_COLOR,
    [TK_SHAPE_AFFINE] = TK_KEY_VECTORS - TK_KIND_AFFINE, [TK_SHAPE_MAT4] = TK_KEY_VECTORS - TK_KIND_MAT4,
    [TK_SHAPE_JSON_OBJECT] = TK_KEY_JSON_OBJECT,         [TK_SHAPE_JSON_NULL] = TK_KEY_JSON_NULL,
};

// The way from the root to a value.
typedef struct step {
    const struct step *outer;
    tk_packed key;
    int index; // of the value, on the stack
    int depth;
} step;

static void push_scalar(lua_State *L, tk_packed value) {
    switch (value.tag) {
    case TK_PACKED_INTEGER: lua_pushinteger(L, value.integer); break;
    case TK_PACKED_FLOAT: lua_pushnumber(L, value.number); break;
    case TK_PACKED_STRING: lua_pushlstring(L, value.string.data, value.string.size); break;
    default: lua_pushboolean(L, value.tag == TK_PACKED_TRUE);
    }
}

static bool to_scalar(lua_State *L, int index, tk_packed *value) {
    int type = lua_type(L, index);
    if (type == LUA_TBOOLEAN) *value = (tk_packed){lua_toboolean(L, index) ? TK_PACKED_TRUE : TK_PACKED_FALSE};
    if (type == LUA_TSTRING)
        *value = (tk_packed){TK_PACKED_STRING, .string = {lua_tostring(L, index), (size_t)lua_rawlen(L, index)}};
    if (type == LUA_TNUMBER)
        *value = lua_isinteger(L, index) ? (tk_packed){TK_PACKED_INTEGER, .integer = lua_tointeger(L, index)}
                                         : (tk_packed){TK_PACKED_FLOAT, .number = lua_tonumber(L, index)};
    return type == LUA_TBOOLEAN || type == LUA_TSTRING || type == LUA_TNUMBER;
}

static bool is_name(takt_bytes text) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return text.size && (text.data[0] < '0' || text.data[0] > '9') && strspn(text.data, letters) == text.size;
}

static const char *push_path(lua_State *L, const step *at) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (!at->outer) return lua_pushliteral(L, "the table");
    const char *outer = at->outer->outer ? push_path(L, at->outer) : "";
    if (is_name(at->key.string)) return lua_pushfstring(L, "%s%s%s", outer, *outer ? "." : "", at->key.string.data);
    push_scalar(L, at->key);
    return lua_pushfstring(L, "%s[%s]", outer, tk_lua_push_found(L, lua_gettop(L)));
}

static const char *push_kind(lua_State *L, int index) {
    const tk_lua_object *object = lua_touserdata(L, index);
    if (object && object->tag < TK_LUA_CLASS_COUNT && tk_lua_class_words[object->tag])
        return lua_pushstring(L, tk_lua_class_words[object->tag]);
    return lua_pushfstring(L, "a %s", lua_isthread(L, index) ? "coroutine" : luaL_typename(L, index));
}

static _Noreturn void refuse(lua_State *L, const step *at, const char *verb, int index) {
    const char *kind = push_kind(L, index);
    tk_lua_error(L, "takt.save.write: %s %s %s, which a save cannot hold; save a name or number that stands for it",
                 push_path(L, at), verb, kind);
}

static void put(lua_State *L, tk_packed value) {
    if (tk_pack(&tk_lua_runtime(L)->packed, value) != TAKT_OK)
        tk_lua_error(L, "takt.save.write: %s", takt_error_message());
}

static int compare_keys(const void *a, const void *b) {
    const tk_packed *left = a, *right = b;
    if (left->tag != right->tag) return left->tag < right->tag ? -1 : 1;
    if (left->integer != right->integer) return left->integer < right->integer ? -1 : 1;
    if (left->tag != TK_PACKED_STRING) return (left->number > right->number) - (left->number < right->number);
    size_t size = left->string.size, other_size = right->string.size;
    int order = memcmp(left->string.data, right->string.data, size < other_size ? size : other_size);
    return order ? order : (size > other_size) - (size < other_size);
}

static tk_packed_shape shape_of(lua_State *L, int table) {
    int top = lua_gettop(L), shape = lua_getmetatable(L, table) ? TK_SHAPE_COUNT - 1 : TK_SHAPE_PLAIN;
    for (; shape != TK_SHAPE_PLAIN; shape--, lua_pop(L, 1)) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, shape_keys[shape]);
        if (lua_rawequal(L, -1, shape == TK_SHAPE_JSON_NULL ? table : top + 1)) break;
    }
    lua_settop(L, top);
    return (tk_packed_shape)shape;
}

// The items are those before the first gap, whichever border Lua's length would find.
static tk_packed head_of(lua_State *L, int table) {
    tk_packed head = {TK_PACKED_TABLE, shape_of(L, table)};
    for (; lua_rawgeti(L, table, head.items + 1) != LUA_TNIL; lua_pop(L, 1)) head.items++;
    while (lua_next(L, table)) {
        head.pairs++;
        lua_pop(L, 1);
    }
    head.pairs -= head.items;
    return head;
}

// Pushes a table that holds the keys of the pairs against the collector, which might clear them from a weak table.
// Then pushes and gives those keys, sorted.
static const tk_packed *push_sorted_keys(lua_State *L, const step *at, tk_packed *head) {
    lua_createtable(L, head->pairs, 0);
    int anchor = lua_gettop(L), count = 0;
    tk_packed *keys = lua_newuserdatauv(L, (size_t)head->pairs * sizeof *keys, 0);
    for (lua_pushnil(L); count < head->pairs && lua_next(L, at->index);) {
        tk_packed key;
        lua_pop(L, 1);
        if (!to_scalar(L, -1, &key)) refuse(L, at, "has a key that is", lua_gettop(L));
        if (key.integer >= 1 && key.integer <= head->items) continue;
        keys[count++] = key;
        lua_pushvalue(L, -1);
        lua_rawseti(L, anchor, count);
    }
    head->pairs = count;
    if (!tk_sort(keys, count, sizeof *keys, compare_keys)) tk_lua_error(L, "out of memory");
    return keys;
}

static void check_nesting(lua_State *L, const step *at) {
    for (const step *outer = at->outer; outer; outer = outer->outer) {
        if (!lua_rawequal(L, outer->index, at->index)) continue;
        const char *first = push_path(L, outer);
        tk_lua_error(L, "takt.save.write: %s leads back to %s, and a save cannot hold a cycle", push_path(L, at),
                     first);
    }
    if (at->depth >= TK_PACKED_MAX_DEPTH)
        tk_lua_error(L, "takt.save.write: tables nest more than %d deep, at %s", TK_PACKED_MAX_DEPTH, push_path(L, at));
}

static void pack_value(lua_State *L, step at);

static void pack_table(lua_State *L, const step *at) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    check_nesting(L, at);
    tk_packed head = head_of(L, at->index);
    const tk_packed *keys = head.pairs ? push_sorted_keys(L, at, &head) : NULL;
    put(L, head);
    for (int32_t i = 0; i < head.items + head.pairs; i++) {
        bool is_pair = keys && i >= head.items;
        tk_packed key = is_pair ? keys[i - head.items] : (tk_packed){TK_PACKED_INTEGER, .integer = i + 1};
        if (is_pair) put(L, key);
        push_scalar(L, key);
        lua_rawget(L, at->index);
        pack_value(L, (step){at, key, lua_gettop(L), at->depth + 1});
    }
}

// Pops the value, which is on top.
static void pack_value(lua_State *L, step at) {
    tk_packed scalar;
    int below = at.index - 1;
    if (to_scalar(L, at.index, &scalar)) {
        put(L, scalar);
    } else {
        if (!lua_istable(L, at.index) && !tk_lua_push_view_copy(L, at.index)) refuse(L, &at, "is", at.index);
        at.index = lua_gettop(L);
        pack_table(L, &at);
    }
    lua_settop(L, below);
}

takt_bytes tk_lua_pack(lua_State *L, int index) {
    tk_text *packed = &tk_lua_runtime(L)->packed;
    packed->count = 0;
    lua_pushvalue(L, index);
    pack_value(L, (step){.index = lua_gettop(L)});
    return (takt_bytes){packed->items, (size_t)packed->count};
}

void tk_lua_unpack(lua_State *L, tk_unpacker *in) {
    tk_packed value = tk_unpack(in);
    if (value.tag != TK_PACKED_TABLE) {
        push_scalar(L, value);
        return;
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_createtable(L, value.items, value.pairs);
    for (int32_t i = 0; i < value.items + value.pairs; i++) {
        if (i < value.items)
            lua_pushinteger(L, i + 1);
        else
            tk_lua_unpack(L, in);
        tk_lua_unpack(L, in);
        lua_rawset(L, -3);
    }
    if (value.shape == TK_SHAPE_PLAIN) return;
    lua_rawgeti(L, LUA_REGISTRYINDEX, shape_keys[value.shape]);
    if (value.shape == TK_SHAPE_JSON_NULL)
        lua_replace(L, -2);
    else
        lua_setmetatable(L, -2);
}
