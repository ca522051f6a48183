// From C values to Lua values.
#include <lauxlib.h>
#include <takt/content.h>

#include "lua/bindings/objects.h"
#include "lua/bindings/types.h"
#include "lua/bindings/vectors.h"

static uint64_t load_unsigned(const void *value, size_t size) {
    if (size == sizeof(uint8_t)) return *(const uint8_t *)value;
    if (size == sizeof(uint16_t)) return *(const uint16_t *)value;
    return size == sizeof(uint32_t) ? *(const uint32_t *)value : *(const uint64_t *)value;
}

static void push_choice(lua_State *L, const takt_type *type, int32_t choice) {
    lua_pushstring(L, choice >= 0 && choice < type->count ? type->choices[choice] : NULL);
}

static void push_vector(lua_State *L, int kind, const float *value) {
    double parts[TK_MAX_PARTS];
    for (int i = 0; i < tk_lua_part_count(kind); i++) parts[i] = value[i];
    tk_lua_push_parts(L, kind, parts);
}

static void push_items(lua_State *L, const takt_type *element, const char *items, int32_t count) {
    luaL_checkstack(L, LUA_MINSTACK, "a value is nested too deeply");
    lua_createtable(L, count, 0);
    for (int32_t i = 0; i < count; i++) {
        tk_lua_push_value(L, element, items + (size_t)i * element->size);
        lua_rawseti(L, -2, i + 1);
    }
}

static void push_span(lua_State *L, const takt_type *type, const char *value) {
    const char *items;
    int32_t count;
    memcpy(&items, value, sizeof items);
    memcpy(&count, value + type->count, sizeof count);
    push_items(L, type->element, items, count);
}

static void push_record(lua_State *L, const takt_type *type, const char *value) {
    luaL_checkstack(L, LUA_MINSTACK, "a value is nested too deeply");
    lua_createtable(L, 0, type->count);
    for (int32_t i = 0; i < type->count; i++) {
        tk_lua_push_value(L, type->fields[i].type, value + type->fields[i].offset);
        lua_setfield(L, -2, type->fields[i].name);
    }
}

static void push_component(lua_State *L, takt_component component) {
    lua_pushstring(L, component.id ? takt_component_type(tk_lua_sim(L), component)->name : NULL);
}

void tk_lua_push_value(lua_State *L, const takt_type *type, const void *value) {
    const takt_list *list = value;
    const takt_bytes *bytes = value;
    switch ((int)type->kind) {
    case TAKT_KIND_FLOAT: lua_pushnumber(L, *(const float *)value); break;
    case TAKT_KIND_DOUBLE: lua_pushnumber(L, *(const double *)value); break;
    case TAKT_KIND_INT32: lua_pushinteger(L, *(const int32_t *)value); break;
    case TAKT_KIND_INT64: lua_pushinteger(L, *(const int64_t *)value); break;
    case TAKT_KIND_BOOL: lua_pushboolean(L, *(const bool *)value); break;
    case TAKT_KIND_STRING: lua_pushstring(L, takt_string_text(*(const takt_string *)value)); break;
    case TAKT_KIND_ENUM: push_choice(L, type, *(const int32_t *)value); break;
    case TAKT_KIND_ASSET: tk_lua_push_handle(L, TK_LUA_ASSET, *(const uint64_t *)value); break;
    case TAKT_KIND_ENTITY: tk_lua_push_entity(L, *(const takt_entity *)value); break;
    case TAKT_KIND_LIST: push_items(L, type->element, list->items, list->count); break;
    case TAKT_KIND_RECORD: push_record(L, type, value); break;
    case TK_KIND_TEXT: lua_pushstring(L, *(const char *const *)value); break;
    case TK_KIND_BYTES: lua_pushlstring(L, bytes->data, bytes->size); break;
    case TK_KIND_UNSIGNED: lua_pushinteger(L, (lua_Integer)load_unsigned(value, type->size)); break;
    case TK_KIND_COMPONENT: push_component(L, *(const takt_component *)value); break;
    case TK_KIND_HANDLE: tk_lua_push_handle(L, (tk_lua_class)type->count, load_unsigned(value, type->size)); break;
    case TK_KIND_ARRAY: push_items(L, type->element, value, type->count); break;
    case TK_KIND_SPAN: push_span(L, type, value); break;
    case TK_KIND_EXACT: tk_lua_push_value(L, type->element, value); break;
    default: push_vector(L, type->kind, value); break;
    }
}
