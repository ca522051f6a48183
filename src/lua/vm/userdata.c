// Finding every userdata, which Lua's own API cannot do.
#include "lua/vm/internals.h"

// The collector may run whenever the list grows, but by then the walk stands on an object that the stack keeps alive.
void tk_lua_push_all_userdata(lua_State *L) {
    lua_newtable(L);
    lua_Integer count = 0;
    for (GCObject *object = G(L)->allgc; object; object = object->next) {
        if (object->tt != LUA_VUSERDATA || isdead(G(L), object)) continue;
        lua_pushnil(L);
        setuvalue(L, s2v(L->top - 1), gco2u(object));
        lua_rawseti(L, -2, ++count);
    }
}
