// An entity's methods that take or give a point: two plain numbers in 2D, and three in 3D.
#include <takt/transform.h>

#include "lua/bindings/errors.h"
#include "lua/bindings/objects.h"
#include "lua/bindings/vectors.h"
#include "lua/vm/internals.h"

typedef takt_vec3 pose_getter(takt_sim *sim, takt_entity entity);
typedef takt_result pose_setter(takt_sim *sim, takt_entity entity, float x, float y, float z);

static bool is_2d(lua_State *L, takt_entity entity) {
    return tk_table_entry(tk_ecs_table(tk_lua_ecs(L), TK_TRANSFORM2D), tk_entity_index(entity));
}

static takt_vec3 ask(lua_State *L, pose_getter *getter, takt_entity entity) {
    takt_error_clear();
    takt_vec3 point = getter(tk_lua_sim(L), entity);
    tk_lua_check_error(L);
    return point;
}

static int get_point(lua_State *L, const char *method, pose_getter *getter) {
    takt_entity entity = tk_lua_check_self(L, method);
    takt_vec3 point = ask(L, getter, entity);
    lua_pushnumber(L, point.x);
    lua_pushnumber(L, point.y);
    if (is_2d(L, entity)) return 2;
    lua_pushnumber(L, point.z);
    return 3;
}

static float check_part(lua_State *L, int index, const char *method, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER) tk_lua_refuse_argument(L, index, method, name, "a number");
    return (float)lua_tonumber(L, index);
}

// Replaces a vector that is the only argument with its parts.
static void spread_point(lua_State *L) {
    double parts[3];
    int count = tk_lua_to_parts(L, 2, TAKT_KIND_VEC3, parts) ? 3 : 2;
    if (count == 2 && !tk_lua_to_parts(L, 2, TAKT_KIND_VEC2, parts)) return;
    lua_settop(L, 1);
    for (int i = 0; i < count; i++) lua_pushnumber(L, parts[i]);
}

// In 3D, a z that is left out is that of `current`, or else 0.
static int set_point(lua_State *L, const char *method, pose_setter *setter, pose_getter *current) {
    takt_entity entity = tk_lua_check_self(L, method);
    if (lua_gettop(L) == 2) spread_point(L);
    float x = check_part(L, 2, method, "x"), y = check_part(L, 3, method, "y"), z = 0;
    if (!lua_isnoneornil(L, 4))
        z = check_part(L, 4, method, "z");
    else if (current && !is_2d(L, entity))
        z = ask(L, current, entity).z;
    if (setter(tk_lua_sim(L), entity, x, y, z) != TAKT_OK) tk_lua_raise(L);
    return 0;
}

// Behaviors read and move 2D entities thousands of times a tick, so the usual case takes its arguments straight from
// Lua's stack and works on the table in place. Anything else, every mistake included, takes the general path.

static inline const TValue *argument(lua_State *L, int index) {
    return s2v(L->ci->func + index);
}

// The row of self's transform2d, or -1, also unless there are exactly `count` arguments.
static inline int32_t usual_row(lua_State *L, int count, uint32_t *index) {
    if (L->top != L->ci->func + 1 + count || !ttisfulluserdata(argument(L, 1))) return -1;
    const tk_lua_object *self = (const tk_lua_object *)getudatamem(uvalue(argument(L, 1)));
    const takt_ecs *ecs = tk_lua_ecs(L);
    if (self->tag != TK_LUA_ENTITY || !tk_ecs_exists(ecs, (takt_entity){self->id})) return -1;
    *index = tk_entity_index((takt_entity){self->id});
    return tk_table_row(tk_ecs_table(ecs, TK_TRANSFORM2D), *index);
}

// NaN for what is not a number.
static inline float usual_part(const TValue *value) {
    if (TK_LIKELY(ttisfloat(value))) return (float)fltvalue(value);
    return ttisinteger(value) ? (float)(double)ivalue(value) : __builtin_nanf("");
}

static inline __attribute__((always_inline)) bool move_in_place(lua_State *L, bool is_relative) {
    uint32_t index = 0;
    int32_t row = usual_row(L, 3, &index);
    const tk_lua *lua = tk_lua_runtime(L);
    if (TK_UNLIKELY(row < 0 || lua->has_copy)) return false; // Lua's heap has a copy whenever it runs in a frame
    float x = usual_part(argument(L, 2)), y = usual_part(argument(L, 3));
    if (TK_UNLIKELY(!(x * 0 + y * 0 == 0))) return false;
    tk_table *table = tk_ecs_table(lua->ecs, TK_TRANSFORM2D);
    takt_vec2 *at = &((takt_transform2d *)table->data)[row].position;
    *at = is_relative ? (takt_vec2){at->x + x, at->y + y} : (takt_vec2){x, y};
    tk_table_touch(lua->ecs->heap, table, index, tk_table_side_at(table, row));
    return true;
}

static int position(lua_State *L) {
    uint32_t index;
    int32_t row = usual_row(L, 1, &index);
    if (TK_LIKELY(row >= 0)) {
        const takt_transform2d *pose = tk_table_data_at(tk_ecs_table(tk_lua_ecs(L), TK_TRANSFORM2D), row);
        lua_pushnumber(L, pose->position.x);
        lua_pushnumber(L, pose->position.y);
        return 2;
    }
    return get_point(L, "entity:position", takt_position);
}

static int world_position(lua_State *L) {
    return get_point(L, "entity:world_position", takt_world_position);
}

static int drawn_position(lua_State *L) {
    return get_point(L, "entity:drawn_position", takt_drawn_position);
}

static int forward(lua_State *L) {
    return get_point(L, "entity:forward", takt_forward);
}

static int scale(lua_State *L) {
    return get_point(L, "entity:scale", takt_scale);
}

static int set_position(lua_State *L) {
    if (move_in_place(L, false)) return 0;
    return set_point(L, "entity:set_position", takt_set_position, takt_position);
}

static int teleport(lua_State *L) {
    return set_point(L, "entity:teleport", takt_teleport, takt_position);
}

static int translate(lua_State *L) {
    if (move_in_place(L, true)) return 0;
    return set_point(L, "entity:translate", takt_translate, NULL);
}

static int look_at(lua_State *L) {
    return set_point(L, "entity:look_at", takt_look_at, takt_world_position);
}

static int set_scale(lua_State *L) {
    if (lua_gettop(L) == 2 && lua_type(L, 2) == LUA_TNUMBER) {
        lua_pushvalue(L, 2);
        lua_pushvalue(L, 2);
    }
    return set_point(L, "entity:set_scale", takt_set_scale, takt_scale);
}

void tk_lua_open_pose(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"position", position},
        {"world_position", world_position},
        {"drawn_position", drawn_position},
        {"forward", forward},
        {"scale", scale},
        {"set_position", set_position},
        {"teleport", teleport},
        {"translate", translate},
        {"look_at", look_at},
        {"set_scale", set_scale},
        {NULL, NULL},
    };
    tk_lua_add_methods(L, TK_LUA_ENTITY, methods);
}
