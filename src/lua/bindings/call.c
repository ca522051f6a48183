#include "lua/bindings/call.h"

#include <string.h>
#include <takt/draw.h>
#include <takt/entity.h>

#include "lua/bindings/vectors.h"

tk_lua_call tk_lua_begin(lua_State *L, const char *function, int count) {
    lua_settop(L, count);
    takt_error_clear();
    return (tk_lua_call){tk_lua_new_reader(L), tk_lua_sim(L), {.name = function}, .next = 1};
}

// Where x and y are wanted and a vector is given, its parts take their places and the later arguments move up.
static void spread_point(const tk_lua_call *call, int index, const char *name) {
    lua_State *L = call->reader.L;
    int last = call->reader.anchor - 1;
    double parts[2];
    bool is_x = name[0] == 'x' && (!name[1] || (name[1] >= '0' && name[1] <= '9'));
    if (!is_x || index >= last || !lua_isnil(L, last) || !tk_lua_to_parts(L, index, TAKT_KIND_VEC2, parts)) return;
    for (int i = last; i > index + 1; i--) lua_copy(L, i - 1, i);
    for (int i = 0; i < 2; i++) {
        lua_pushnumber(L, parts[i]);
        lua_replace(L, index + i);
    }
}

void tk_lua_argument(tk_lua_call *call, const char *name, const takt_type *type, void *value, bool is_optional) {
    int index = call->next++;
    if (is_optional && lua_isnil(call->reader.L, index)) return;
    if (type == &takt_type_float && lua_type(call->reader.L, index) != LUA_TNUMBER) spread_point(call, index, name);
    tk_lua_read(&call->reader, index, type, value, &(tk_lua_place){&call->function, name, .is_argument = true});
}

void tk_lua_self(tk_lua_call *call, const takt_type *type, void *value) {
    lua_State *L = call->reader.L;
    tk_lua_class class = (tk_lua_class)type->count;
    if (type->kind == TAKT_KIND_ENTITY) class = TK_LUA_ENTITY;
    if (type->kind == TAKT_KIND_ASSET) class = TK_LUA_ASSET;
    if (!tk_lua_to_object(L, 1, class))
        tk_lua_refuse_argument(L, 1, call->function.name, "self", tk_lua_class_words[class]);
    tk_lua_argument(call, "self", type, value, false);
}

int tk_lua_finish(tk_lua_call *call, const takt_type *type, const void *result) {
    tk_lua_check_error(call->reader.L);
    if (type) tk_lua_push_value(call->reader.L, type, result);
    return type != NULL;
}

int tk_lua_finish_numbers(tk_lua_call *call, const takt_type *type, const void *result) {
    tk_lua_check_error(call->reader.L);
    int count = tk_lua_part_count(type->kind);
    for (int i = 0; i < count; i++) lua_pushnumber(call->reader.L, ((const float *)result)[i]);
    return count;
}

takt_list tk_lua_reserve(tk_lua_call *call, const takt_type *list_type, int32_t count) {
    tk_lua_check_error(call->reader.L);
    return (takt_list){tk_lua_allocate(&call->reader, list_type->element->size, (size_t)count), count};
}

static takt_result place(takt_sim *sim, takt_entity entity, const tk_lua_placement *placement) {
    if (placement->name) TK_TRY(takt_entity_set_name(sim, entity, placement->name));
    if (placement->parent.id) TK_TRY(takt_entity_set_parent(sim, entity, placement->parent));
    return placement->owner.id ? takt_entity_set_owner(sim, entity, placement->owner) : TAKT_OK;
}

/// Where a kind of drawable keeps its place in the order.
typedef struct drawable {
    const takt_type *type;
    size_t layer, pass;
} drawable;

static const drawable *drawable_of(takt_sim *sim, takt_entity entity) {
    static const drawable kinds[] = {
        {&takt_type_takt_sprite, offsetof(takt_sprite, layer), offsetof(takt_sprite, pass)},
        {&takt_type_takt_shape, offsetof(takt_shape, layer), offsetof(takt_shape, pass)},
        {&takt_type_takt_text, offsetof(takt_text, layer), offsetof(takt_text, pass)},
    };
    for (int32_t i = 0; i < TK_COUNT(kinds); i++) {
        if (takt_has(sim, entity, takt_component_of(sim, kinds[i].type))) return &kinds[i];
    }
    return NULL;
}

static bool omits(lua_State *L, const char *field) {
    bool is_nil = lua_getfield(L, 1, field) == LUA_TNIL;
    lua_pop(L, 1);
    return is_nil;
}

/// A new drawable takes the layer and pass that its constructor left out from its nearest drawable ancestor.
static void inherit_order(tk_lua_call *call, takt_entity entity, takt_entity ancestor) {
    takt_sim *sim = call->sim;
    const drawable *own = drawable_of(sim, entity), *above = NULL;
    while (own && ancestor.id && !(above = drawable_of(sim, ancestor))) ancestor = takt_entity_parent(sim, ancestor);
    if (!above) return;
    bool takes_layer = omits(call->reader.L, "layer"), takes_pass = omits(call->reader.L, "pass");
    const char *from = takt_get(sim, ancestor, takt_component_of(sim, above->type));
    char *to = takt_edit(sim, entity, takt_component_of(sim, own->type));
    if (!from || !to) return;
    if (takes_layer) memcpy(to + own->layer, from + above->layer, sizeof(int32_t));
    if (takes_pass) memcpy(to + own->pass, from + above->pass, sizeof(takt_pass));
}

int tk_lua_finish_entity(tk_lua_call *call, takt_entity entity, const tk_lua_placement *placement) {
    if (takt_error_code() != TAKT_OK || place(call->sim, entity, placement) != TAKT_OK) {
        if (entity.id) takt_entity_destroy(call->sim, entity);
        tk_lua_raise(call->reader.L);
    }
    if (placement->parent.id) inherit_order(call, entity, placement->parent);
    tk_lua_push_entity(call->reader.L, entity);
    return 1;
}

bool tk_lua_self_has(lua_State *L, const char *method, const takt_type *component) {
    takt_sim *sim = tk_lua_sim(L);
    return takt_has(sim, tk_lua_check_self(L, method), takt_component_of(sim, component));
}

void tk_lua_refuse_method(lua_State *L, const char *method, const char *kinds) {
    tk_lua_error(L, "%s is a method of a %s, which %s is not", method, kinds, tk_lua_push_found(L, 1));
}
