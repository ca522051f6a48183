#include "lua/bindings/views.h"

#include <lauxlib.h>

#include "ecs/value.h"
#include "lua/bindings/objects.h"
#include "lua/bindings/vectors.h"
#include "lua/bindings/view.h"

static const char *resource_name(lua_State *L, int index) {
    lua_getiuservalue(L, index, RESOURCE_NAME);
    const char *name = lua_tostring(L, -1);
    lua_pop(L, 1);
    return name;
}

static const takt_type *root_type(lua_State *L, int index, const view *self) {
    if (!self->head.component) return takt_resource_type(tk_lua_sim(L), resource_name(L, index));
    return tk_ecs_table(tk_lua_ecs(L), (takt_component){self->head.component})->type;
}

// Pushes and gives the first `depth` steps in words: "inventory.items[2]".
static const char *push_path(lua_State *L, int index, const view *self, int depth) {
    const takt_type *type = root_type(L, index, self);
    lua_pushstring(L, type->name);
    for (int i = 0; i < depth; i++) {
        int32_t step = self->steps[i];
        if (type->kind == TAKT_KIND_LIST)
            lua_pushfstring(L, "[%d]", step + 1);
        else
            lua_pushfstring(L, ".%s", type->fields[step].name);
        lua_concat(L, 2);
        type = type->kind == TAKT_KIND_LIST ? type->element : type->fields[step].type;
    }
    return lua_tostring(L, -1);
}

static _Noreturn TK_COLD void refuse_lost_component(lua_State *L, int index, const view *self) {
    takt_entity entity = {self->head.id};
    const char *name = root_type(L, index, self)->name;
    if (tk_ecs_exists(tk_lua_ecs(L), entity))
        tk_lua_error(L, "this \"%s\" was removed from its entity; check entity:has(\"%s\") first", name, name);
    tk_lua_error(L, "the entity of this \"%s\" was destroyed; check entity:alive() first", name);
}

static target find_root(lua_State *L, int index, const view *self, bool writes) {
    takt_sim *sim = tk_lua_sim(L);
    if (!self->head.component) {
        const char *name = resource_name(L, index);
        void *value = writes ? takt_resource_edit(sim, name) : (void *)takt_resource_get(sim, name);
        if (!value) tk_lua_raise(L);
        return (target){takt_resource_type(sim, name), value};
    }
    takt_ecs *ecs = tk_lua_ecs(L);
    takt_entity entity = {self->head.id};
    takt_component component = {self->head.component};
    const tk_table *table = tk_ecs_table(ecs, component);
    void *value = tk_ecs_exists(ecs, entity) ? tk_table_data(table, tk_entity_index(entity)) : NULL;
    if (TK_UNLIKELY(!value)) refuse_lost_component(L, index, self);
    if (writes && TK_UNLIKELY(!takt_edit(sim, entity, component))) tk_lua_raise(L);
    return (target){table->type, value};
}

static int32_t length_of(target list) {
    return ((const takt_list *)list.value)->count;
}

target tk_lua_follow_view(lua_State *L, int index, const view *self, bool writes) {
    target at = find_root(L, index, self, writes);
    for (int i = 0; i < self->head.depth; i++) {
        if (at.type->kind == TAKT_KIND_LIST && self->steps[i] >= length_of(at))
            tk_lua_error(L, "%s is gone, as its list has shrunk", push_path(L, index, self, i + 1));
        at = step_into(at, self->steps[i]);
    }
    return at;
}

static view *new_view(lua_State *L, uint32_t component, uint64_t id, int depth) {
    size_t size = VIEW_HEAD_SIZE + (size_t)depth * sizeof(int32_t);
    view *made = tk_lua_new_object(L, TK_TAG_VIEW, size, component ? COPY : RESOURCE_NAME);
    made->head = (tk_lua_object){TK_TAG_VIEW, (uint16_t)depth, component, id};
    return made;
}

void tk_lua_push_component(lua_State *L, int entity_index, takt_entity entity, takt_component component) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_COMPONENTS);
    int found = lua_rawgeti(L, -1, component.id);
    if (found == LUA_TFUNCTION) {
        lua_pushvalue(L, entity_index);
        lua_call(L, 1, 1);
        lua_replace(L, -2);
        return;
    }
    if (found == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, component.id);
    }
    lua_Integer slot = (lua_Integer)tk_entity_index(entity) + 1;
    lua_rawgeti(L, -1, slot);
    const view *cached = lua_touserdata(L, -1);
    if (!cached || cached->head.id != entity.id) {
        lua_pop(L, 1);
        new_view(L, component.id, entity.id, 0);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, slot);
    }
    lua_copy(L, -1, -3);
    lua_pop(L, 2);
}

void tk_lua_push_resource(lua_State *L, const char *name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_RESOURCES);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pop(L, 1);
        new_view(L, 0, 0, 0);
        lua_pushstring(L, name);
        lua_setiuservalue(L, -2, RESOURCE_NAME);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    lua_replace(L, -2);
}

const void *tk_lua_to_viewed(lua_State *L, int index, const takt_type **type) {
    const view *self = (const view *)tk_lua_to_object(L, index, TK_TAG_VIEW);
    if (!self || self->is_detached) return NULL;
    target at = tk_lua_follow_view(L, lua_absindex(L, index), self, false);
    *type = at.type;
    return at.value;
}

const takt_type *tk_lua_view_type(lua_State *L, int index, const view *self) {
    const takt_type *type = root_type(L, index, self);
    for (int i = 0; i < self->head.depth; i++)
        type = type->kind == TAKT_KIND_LIST ? type->element : type->fields[self->steps[i]].type;
    return type;
}

// From here on the view is the first argument, and the key the second.

static const view *check_self(lua_State *L) {
    const view *self = (const view *)tk_lua_to_object(L, 1, TK_TAG_VIEW);
    if (!self) luaL_typeerror(L, 1, "live handle");
    return self;
}

static void push_child(lua_State *L, const view *self, int32_t step) {
    if (lua_getiuservalue(L, 1, CHILDREN) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, 1, CHILDREN);
    }
    if (lua_rawgeti(L, -1, step + 1) == LUA_TNIL) {
        lua_pop(L, 1);
        view *child = new_view(L, self->head.component, self->head.id, self->head.depth + 1);
        memcpy(child->steps, self->steps, self->head.depth * sizeof(int32_t));
        child->steps[self->head.depth] = step;
        if (!self->head.component) {
            lua_getiuservalue(L, 1, RESOURCE_NAME);
            lua_setiuservalue(L, -2, RESOURCE_NAME);
        }
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, step + 1);
    }
    lua_replace(L, -2);
}

static bool is_container(const takt_type *type) {
    return type->kind == TAKT_KIND_RECORD || type->kind == TAKT_KIND_LIST;
}

static void push_member(lua_State *L, const view *self, target at, int32_t step) {
    if (!is_container(at.type)) {
        lua_pushnumber(L, ((const float *)at.value)[step]);
        return;
    }
    target member = step_into(at, step);
    if (member.type->kind == TAKT_KIND_DOUBLE)
        lua_pushnumber(L, *(const double *)member.value);
    else if (is_container(member.type) || tk_lua_part_count(member.type->kind))
        push_child(L, self, step);
    else
        tk_lua_push_value(L, member.type, member.value);
}

static int32_t member_count(target at) {
    if (at.type->kind == TAKT_KIND_RECORD) return at.type->count;
    return at.type->kind == TAKT_KIND_LIST ? length_of(at) : tk_lua_part_count(at.type->kind);
}

// The step that the key stands for, or -1. In a list it may be the one past the end.
static int32_t find_step(lua_State *L, target at) {
    if (at.type->kind == TAKT_KIND_RECORD) return tk_lua_find_field(L, 2, at.type);
    if (at.type->kind != TAKT_KIND_LIST) return tk_lua_find_part(L, 2, at.type->kind);
    lua_Integer item = lua_type(L, 2) == LUA_TNUMBER ? lua_tointeger(L, 2) : 0;
    return item >= 1 && item <= (lua_Integer)length_of(at) + 1 ? (int32_t)item - 1 : -1;
}

static _Noreturn TK_COLD void refuse_member(lua_State *L, const view *self, target at) {
    const char *path = push_path(L, 1, self, self->head.depth);
    if (at.type->kind == TAKT_KIND_RECORD) tk_lua_refuse_field(L, 2, &(tk_lua_place){.name = path}, at.type);
    if (at.type->kind != TAKT_KIND_LIST) tk_lua_refuse_key(L, 2, path, "part", "");
    tk_lua_refuse_key(L, 2, path, "item", lua_pushfstring(L, "; it is a list of %d", length_of(at)));
}

static int get_member(lua_State *L) {
    const view *self = check_self(L);
    if (TK_UNLIKELY(self->is_detached)) {
        tk_lua_push_detached(L, 1);
        lua_pushvalue(L, 2);
        lua_gettable(L, -2);
        return 1;
    }
    target at = tk_lua_follow_view(L, 1, self, false);
    int32_t step = find_step(L, at);
    if (TK_LIKELY(step >= 0 && step < member_count(at)))
        push_member(L, self, at, step);
    else if (at.type->kind != TAKT_KIND_RECORD && lua_type(L, 2) == LUA_TNUMBER)
        lua_pushnil(L);
    else if (is_container(at.type))
        refuse_member(L, self, at);
    else
        tk_lua_push_vector_method(L, 2, at.type->kind);
    return 1;
}

static bool may_be_nil(const takt_type *type) {
    return type->kind == TAKT_KIND_ENTITY || type->kind == TAKT_KIND_ASSET;
}

// Reads the third argument as a whole new value, in which what a table leaves out has its default.
static void *read_member(lua_State *L, const view *self, const takt_type *type, tk_lua_place place, void *small) {
    void *value = type->kind == TAKT_KIND_RECORD ? tk_lua_push_scratch(L, type, NULL) : small;
    if (lua_isnil(L, 3) && may_be_nil(type)) return value;
    tk_lua_place outer = {.name =
                              self->head.depth ? push_path(L, 1, self, self->head.depth) : root_type(L, 1, self)->name};
    tk_lua_reader reader = tk_lua_new_reader(L);
    reader.ignores_ranges = true;
    place.outer = &outer;
    tk_lua_read(&reader, 3, type, value, &place);
    return value;
}

// Room for any value but a record.
typedef union small_value {
    takt_string string;
    takt_list list;
    takt_color color;
    double number;
} small_value;

// The third argument, if it is or was a member of the view.
static const view *to_own_member(lua_State *L, const view *self) {
    const view *value = (const view *)tk_lua_to_object(L, 3, TK_TAG_VIEW);
    if (!value || value->head.component != self->head.component || value->head.id != self->head.id) return NULL;
    if (value->head.depth != self->head.depth + 1 || root_type(L, 3, value) != root_type(L, 1, self)) return NULL;
    return memcmp(value->steps, self->steps, self->head.depth * sizeof(int32_t)) == 0 ? value : NULL;
}

// Stores `value`, which was read from the third argument.
static void assign(lua_State *L, const view *self, target at, int32_t step, const void *value) {
    const view *own = to_own_member(L, self);
    int level = self->head.depth;
    if (own && !own->is_detached && own->steps[level] == step) return;
    target member = step_into(at, step);
    tk_lua_detach_member(L, 1, at, step);
    if (tk_value_assign(tk_lua_ecs(L)->heap, member.type, member.value, value) != TAKT_OK) tk_lua_raise(L);
    if (!own || tk_lua_view_type(L, 3, own) != member.type || (!own->is_detached && at.type->kind != TAKT_KIND_LIST))
        return;
    if (lua_getiuservalue(L, 1, CHILDREN) != LUA_TTABLE) return;
    if (!own->is_detached) {
        lua_pushnil(L);
        lua_rawseti(L, -2, own->steps[level] + 1);
    }
    lua_pushvalue(L, 3);
    tk_lua_attach_view(L, level, step);
    lua_rawseti(L, -2, step + 1);
}

static void set_field(lua_State *L, const view *self, target at, int32_t step) {
    const takt_field *field = &at.type->fields[step];
    void *to = at.value + field->offset;
    int kind = field->type->kind;
    double number = lua_tonumber(L, 3);
    bool is_real = kind == TAKT_KIND_DOUBLE || kind == TAKT_KIND_FLOAT;
    if (TK_LIKELY(is_real && lua_type(L, 3) == LUA_TNUMBER && __builtin_isfinite((float)number))) {
        tk_lua_store_number(kind, to, number);
    } else {
        const void *value = read_member(L, self, field->type, (tk_lua_place){.name = field->name}, &(small_value){0});
        assign(L, self, at, step, value);
    }
    tk_lua_clamp_to_range(field, to);
}

// Writing one past the end appends and writing nil to the last item drops it, so table.insert and table.remove work.
static void set_item(lua_State *L, const view *self, target at, int32_t step) {
    takt_sim *sim = tk_lua_sim(L);
    takt_list *list = (takt_list *)at.value;
    const takt_type *type = at.type->element;
    if (lua_isnil(L, 3) && step >= list->count - 1) {
        if (step < list->count) tk_lua_detach_member(L, 1, at, step);
        if (takt_list_resize(sim, list, type, step) != TAKT_OK) tk_lua_raise(L);
        return;
    }
    const void *value = read_member(L, self, type, (tk_lua_place){.index = step + 1}, &(small_value){0});
    if (step == list->count && takt_list_resize(sim, list, type, step + 1) != TAKT_OK) tk_lua_raise(L);
    assign(L, self, at, step, value);
}

static void set_part(lua_State *L, const view *self, float *parts, int32_t step) {
    float part = (float)lua_tonumber(L, 3);
    if (lua_type(L, 3) != LUA_TNUMBER || !__builtin_isfinite(part)) {
        tk_lua_place vector = {.name = push_path(L, 1, self, self->head.depth)};
        tk_lua_refuse(L, 3, &(tk_lua_place){&vector, NULL, step + 1}, "a finite number");
    }
    parts[step] = part;
}

static int set_member(lua_State *L) {
    const view *self = check_self(L);
    if (TK_UNLIKELY(self->is_detached)) {
        tk_lua_push_detached(L, 1);
        lua_replace(L, 1);
        lua_settable(L, 1);
        return 0;
    }
    target at = tk_lua_follow_view(L, 1, self, true);
    int32_t step = find_step(L, at);
    if (TK_UNLIKELY(step < 0)) refuse_member(L, self, at);
    if (at.type->kind == TAKT_KIND_RECORD)
        set_field(L, self, at, step);
    else if (at.type->kind == TAKT_KIND_LIST)
        set_item(L, self, at, step);
    else
        set_part(L, self, (float *)at.value, step);
    return 0;
}

static int length(lua_State *L) {
    if (tk_lua_push_detached(L, 1)) {
        lua_len(L, -1);
        return 1;
    }
    target at = tk_lua_follow_view(L, 1, check_self(L), false);
    lua_pushinteger(L, at.type->kind == TAKT_KIND_RECORD ? 0 : member_count(at));
    return 1;
}

static int next_member(lua_State *L) {
    const view *self = check_self(L);
    lua_settop(L, 2);
    if (tk_lua_push_detached(L, 1)) {
        lua_insert(L, 2);
        return lua_next(L, 2) ? 2 : 0;
    }
    target at = tk_lua_follow_view(L, 1, self, false);
    int32_t step = lua_isnil(L, 2) ? 0 : find_step(L, at) + 1;
    if ((!step && !lua_isnil(L, 2)) || step >= member_count(at)) return 0;
    if (at.type->kind == TAKT_KIND_RECORD)
        lua_pushstring(L, at.type->fields[step].name);
    else
        lua_pushinteger(L, step + 1);
    push_member(L, self, at, step);
    return 2;
}

static int pairs(lua_State *L) {
    lua_pushcfunction(L, next_member);
    lua_pushvalue(L, 1);
    return 2;
}

static int to_text(lua_State *L) {
    const view *self = check_self(L);
    const takt_type *type = tk_lua_view_type(L, 1, self);
    if (!is_container(type)) {
        tk_lua_push_vector_text(L, 1, type->kind);
        return 1;
    }
    const char *path = push_path(L, 1, self, self->head.depth);
    if (!self->head.component) return 1;
    tk_lua_push_entity(L, (takt_entity){self->head.id});
    lua_pushfstring(L, "%s of %s", path, luaL_tolstring(L, -1, NULL));
    return 1;
}

static int copy(lua_State *L) {
    if (!tk_lua_push_view_copy(L, 1)) tk_lua_refuse_argument(L, 1, "takt.copy", "handle", "a live handle");
    return 1;
}

void tk_lua_adopt_component(lua_State *L, takt_component component) {
    const int keys[] = {TK_KEY_COMPONENTS, TK_KEY_ADDERS};
    for (int i = 0; i < TK_COUNT(keys); i++) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, keys[i]);
        lua_insert(L, -2);
        lua_rawseti(L, -2, component.id);
        lua_pop(L, 1);
    }
}

void tk_lua_open_views(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", get_member}, {"__newindex", set_member}, {"__len", length},
        {"__pairs", pairs},      {"__tostring", to_text},    {NULL, NULL},
    };
    tk_lua_new_metatable(L, TK_TAG_VIEW, "live handle");
    luaL_setfuncs(L, metamethods, 0);
    tk_lua_add_operators(L);
    tk_lua_push_module(L, "takt");
    lua_pushcfunction(L, copy);
    lua_setfield(L, -2, "copy");
    lua_pop(L, 2);
}
