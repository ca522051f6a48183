// takt.math. Its C counterparts work in floats, which would round a script's numbers and turn its integers into floats.
#include "lua/bindings/errors.h"
#include "lua/bindings/objects.h"

static double check_number(lua_State *L, int index, const char *function, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER) tk_lua_refuse_argument(L, index, function, name, "a number");
    return lua_tonumber(L, index);
}

static int give(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static int clamp(lua_State *L) {
    const char *name = "takt.math.clamp";
    double x = check_number(L, 1, name, "x"), low = check_number(L, 2, name, "low");
    double high = check_number(L, 3, name, "high");
    lua_pushvalue(L, x > high || low > high ? 3 : x < low ? 2 : 1);
    return 1;
}

static int sign(lua_State *L) {
    double x = check_number(L, 1, "takt.math.sign", "x");
    lua_pushinteger(L, (x > 0) - (x < 0));
    return 1;
}

static int lerp(lua_State *L) {
    const char *name = "takt.math.lerp";
    double a = check_number(L, 1, name, "a"), b = check_number(L, 2, name, "b");
    double t = check_number(L, 3, name, "t");
    return give(L, t == 1 ? b : a + (b - a) * t);
}

static int smoothstep(lua_State *L) {
    const char *name = "takt.math.smoothstep";
    double low = check_number(L, 1, name, "low"), high = check_number(L, 2, name, "high");
    double x = check_number(L, 3, name, "x");
    if (x <= low || x >= high) return give(L, x > low);
    double t = (x - low) / (high - low);
    return give(L, t * t * (3 - 2 * t));
}

static int move_toward(lua_State *L) {
    const char *name = "takt.math.move_toward";
    double from = check_number(L, 1, name, "from"), to = check_number(L, 2, name, "to");
    double step = check_number(L, 3, name, "step");
    if (to - from > step) return give(L, from + step);
    return give(L, from - to > step ? from - step : to);
}

void tk_lua_open_scalars(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"clamp", clamp}, {"sign", sign}, {"lerp", lerp}, {"smoothstep", smoothstep}, {"move_toward", move_toward},
        {NULL, NULL},
    };
    tk_lua_add_functions(L, "takt.math", functions);
}
