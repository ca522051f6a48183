#include "lua/bindings/types.h"

#include <string.h>
#include <takt/content.h>

#include "lua/bindings/vectors.h"

#define DESCRIBE(name, kind, type) const takt_type tk_lua_type_##name = {#name, (takt_kind)(kind), sizeof(type)}

DESCRIBE(text, TK_KIND_TEXT, const char *);
DESCRIBE(takt_bytes, TK_KIND_BYTES, takt_bytes);
DESCRIBE(takt_component, TK_KIND_COMPONENT, takt_component);
DESCRIBE(takt_affine, TK_KIND_AFFINE, takt_affine);
DESCRIBE(takt_mat4, TK_KIND_MAT4, takt_mat4);

double tk_lua_load_number(int kind, const void *value) {
    switch (kind) {
    case TAKT_KIND_FLOAT: return *(const float *)value;
    case TAKT_KIND_DOUBLE: return *(const double *)value;
    case TAKT_KIND_INT64: return (double)*(const int64_t *)value;
    default: return *(const int32_t *)value;
    }
}

void tk_lua_store_number(int kind, void *value, double number) {
    switch (kind) {
    case TAKT_KIND_FLOAT: *(float *)value = (float)number; break;
    case TAKT_KIND_DOUBLE: *(double *)value = number; break;
    case TAKT_KIND_INT64: *(int64_t *)value = number >= 0x1p63 ? INT64_MAX : (int64_t)number; break;
    default: *(int32_t *)value = (int32_t)number; break;
    }
}

static void fill_field(const takt_field *field, void *value) {
    const takt_type *type = field->type;
    const char *text = field->initial_text;
    if (tk_lua_is_number(type->kind)) {
        tk_lua_store_number(type->kind, value, field->initial[0]);
    } else if (type->kind == TAKT_KIND_BOOL) {
        *(bool *)value = field->initial[0] != 0;
    } else if (type->kind == TAKT_KIND_STRING) {
        *(takt_string *)value = takt_string_borrow(text);
    } else if (type->kind == TAKT_KIND_ENUM) {
        *(int32_t *)value = (int32_t)field->initial[0];
        for (int32_t i = 0; text && i < type->count; i++)
            if (strcmp(text, type->choices[i]) == 0) *(int32_t *)value = i;
    } else if (type->kind == TAKT_KIND_RECORD) {
        tk_lua_fill_defaults(type, value);
    } else if (type->kind < TAKT_KIND_RECORD) {
        for (int i = 0; i < tk_lua_part_count(type->kind); i++) ((float *)value)[i] = (float)field->initial[i];
    }
}

void tk_lua_fill_defaults(const takt_type *type, void *value) {
    if (type->kind != TAKT_KIND_RECORD) return;
    for (int32_t i = 0; i < type->count; i++) fill_field(&type->fields[i], (char *)value + type->fields[i].offset);
}

int32_t tk_lua_find_field(lua_State *L, int index, const takt_type *record) {
    if (lua_type(L, index) != LUA_TSTRING) return -1;
    size_t length;
    const char *key = lua_tolstring(L, index, &length);
    for (int32_t i = 0; i < record->count; i++) {
        // Names are short and few, so this beats both strcmp and a table.
        const char *name = record->fields[i].name;
        size_t same = 0;
        while (name[same] && name[same] == key[same]) same++;
        if (same == length && !name[same]) return i;
    }
    return -1;
}

void *tk_lua_push_scratch(lua_State *L, const takt_type *type, const void *value) {
    void *scratch = lua_newuserdatauv(L, type->size, 0);
    if (value) return memcpy(scratch, value, type->size);
    tk_lua_fill_defaults(type, memset(scratch, 0, type->size));
    return scratch;
}
