// An entity's methods that take or give a point: two plain numbers in 2D, and three in 3D.
#include <takt/transform.h>

#include "lua/bindings/errors.h"
#include "lua/bindings/objects.h"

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

// In 3D, a z that is left out is that of `current`, or else 0.
static int set_point(lua_State *L, const char *method, pose_setter *setter, pose_getter *current) {
    takt_entity entity = tk_lua_check_self(L, method);
    float x = check_part(L, 2, method, "x"), y = check_part(L, 3, method, "y"), z = 0;
    if (!lua_isnoneornil(L, 4))
        z = check_part(L, 4, method, "z");
    else if (current && !is_2d(L, entity))
        z = ask(L, current, entity).z;
    if (setter(tk_lua_sim(L), entity, x, y, z) != TAKT_OK) tk_lua_raise(L);
    return 0;
}

static int position(lua_State *L) {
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
    return set_point(L, "entity:set_position", takt_set_position, takt_position);
}

static int teleport(lua_State *L) {
    return set_point(L, "entity:teleport", takt_teleport, takt_position);
}

static int translate(lua_State *L) {
    return set_point(L, "entity:translate", takt_translate, NULL);
}

static int look_at(lua_State *L) {
    return set_point(L, "entity:look_at", takt_look_at, takt_world_position);
}

static int set_scale(lua_State *L) {
    if (lua_gettop(L) == 2) {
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
