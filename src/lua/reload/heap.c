// Objects are visited in the order of the collector's list, which depends on no address. No function here lets the
// collector run while it walks that list.
#include "lua/reload/heap.h"

#include "lua/vm/collector.h"

#include <lfunc.h>
#include <lvm.h>
#include <math.h>

static TValue *argument(lua_State *L, int index) {
    return s2v(L->ci->func + index);
}

static LClosure *closure_at(lua_State *L, int index) {
    luaL_argcheck(L, index <= lua_gettop(L) && ttisLclosure(argument(L, index)), index, "not a Lua function");
    return clLvalue(argument(L, index));
}

static void push_object(lua_State *L, void *object) {
    setgcovalue(L, s2v(L->top), (GCObject *)object);
    L->top++;
}

static void append(lua_State *L, int list) {
    lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
}

static void push_closure(lua_State *L, Proto *code) {
    LClosure *closure = luaF_newLclosure(L, code->sizeupvalues);
    closure->p = code;
    push_object(L, closure);
    luaF_initupvals(L, closure);
}

// A variable is handed out as a cell: a closure of `model`, whose one upvalue is that variable.
static void push_cell(lua_State *L, const LClosure *model, UpVal *variable) {
    LClosure *cell = luaF_newLclosure(L, 1);
    cell->p = model->p;
    cell->upvals[0] = variable;
    push_object(L, cell);
}

// now(): the serial number of the newest object.
static int now(lua_State *L) {
    lua_pushinteger(L, tk_lua_ledger_of(L)->serial);
    return 1;
}

// serial(value): when the object was made; 0 for what is none.
static int serial(lua_State *L) {
    lua_pushinteger(L, iscollectable(argument(L, 1)) ? gcvalue(argument(L, 1))->serial : 0);
    return 1;
}

// code(value): the serial number of a Lua function's code; nil for anything else.
static int code(lua_State *L) {
    if (!ttisLclosure(argument(L, 1))) return lua_pushnil(L), 1;
    lua_pushinteger(L, closure_at(L, 1)->p->serial);
    return 1;
}

// describe(f): its first and last line, and a blank closure of each function that is written directly in it.
static int describe(lua_State *L) {
    const Proto *outer = closure_at(L, 1)->p;
    lua_pushinteger(L, outer->linedefined);
    lua_pushinteger(L, outer->lastlinedefined);
    lua_createtable(L, outer->sizep, 0);
    for (int i = 0; i < outer->sizep; i++) {
        push_closure(L, outer->p[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 3;
}

// blank(f): a closure of the same code, with upvalues of its own.
static int blank(lua_State *L) {
    push_closure(L, closure_at(L, 1)->p);
    return 1;
}

// upvalue(f, index): its name, value and serial number; whether it is a local of the enclosing function, and its
// register or index there. Nothing past the last.
static int upvalue(lua_State *L) {
    const LClosure *closure = closure_at(L, 1);
    int index = (int)lua_tointeger(L, 2);
    if (index > closure->nupvalues) return 0;
    const Upvaldesc *origin = &closure->p->upvalues[index - 1];
    push_object(L, origin->name);
    lua_getupvalue(L, 1, index);
    lua_pushinteger(L, closure->upvals[index - 1]->serial);
    lua_pushboolean(L, origin->instack);
    lua_pushinteger(L, origin->idx + 1);
    return 5;
}

// set_upvalue(f, index, value)
static int set_upvalue(lua_State *L) {
    lua_settop(L, 3);
    lua_setupvalue(L, 1, (int)lua_tointeger(L, 2));
    return 0;
}

// join(f, index, other, other_index): makes an upvalue of `f` the very one of `other`.
static int join(lua_State *L) {
    lua_upvaluejoin(L, 1, (int)lua_tointeger(L, 2), 3, (int)lua_tointeger(L, 4));
    return 0;
}

// metatable(t), whatever its __metatable says.
static int metatable(lua_State *L) {
    if (!lua_getmetatable(L, 1)) lua_pushnil(L);
    return 1;
}

// set_metatable(t, metatable)
static int set_metatable(lua_State *L) {
    lua_settop(L, 2);
    lua_setmetatable(L, 1);
    return 0;
}

// closures(codes): every closure whose code is a key of the table.
static int closures(lua_State *L) {
    lua_newtable(L);
    for (GCObject *object = G(L)->allgc; object; object = object->next) {
        if (object->tt != LUA_VLCL || isdead(G(L), object) || !gco2lcl(object)->p) continue;
        if (isempty(luaH_getint(hvalue(argument(L, 1)), gco2lcl(object)->p->serial))) continue;
        push_object(L, object);
        append(L, 2);
    }
    return 1;
}

static const TValue *replacement_of(Table *map, const TValue *value) {
    const TValue *found = ttistable(value) || ttisfunction(value) ? luaH_get(map, value) : NULL;
    return found && !isempty(found) ? found : NULL;
}

static void replace_values(lua_State *L, Table *map, GCObject *holder, TValue *values, size_t count) {
    for (TValue *value = values; value < values + count; value++) {
        const TValue *found = replacement_of(map, value);
        if (!found) continue;
        setobj(L, value, found);
        if (holder->tt == LUA_VTABLE)
            luaC_barrierback(L, holder, value);
        else
            luaC_barrier(L, holder, value);
    }
}

// Tells whether the table has a key to replace.
static bool replace_in_table(lua_State *L, Table *map, Table *table) {
    bool has_key = false;
    replace_values(L, map, obj2gco(table), table->array, luaH_realasize(table));
    for (int i = 0; i < allocsizenode(table); i++) {
        Node *node = gnode(table, i);
        if (isempty(gval(node))) continue;
        replace_values(L, map, obj2gco(table), gval(node), 1);
        has_key = has_key || replacement_of(map, &(TValue){keyval(node), keytt(node)});
    }
    if (!table->metatable) return has_key;
    TValue meta;
    sethvalue(L, &meta, table->metatable);
    replace_values(L, map, obj2gco(table), &meta, 1);
    table->metatable = hvalue(&meta);
    return has_key;
}

// replace(map, spared): wherever a table, an upvalue or a metatable is a key of `map`, puts its value. Leaves alone
// the two tables given and the stacks of coroutines. Gives the tables that have such keys, which it cannot change.
static int replace(lua_State *L) {
    lua_settop(L, 2);
    lua_newtable(L);
    Table *map = hvalue(argument(L, 1));
    const Table *spared = lua_istable(L, 2) ? hvalue(argument(L, 2)) : NULL;
    for (GCObject *object = G(L)->allgc; object; object = object->next) {
        if (isdead(G(L), object)) continue;
        if (object->tt == LUA_VUPVAL && !upisopen(gco2upv(object)))
            replace_values(L, map, object, gco2upv(object)->v, 1);
        if (object->tt != LUA_VTABLE || gco2t(object) == map || gco2t(object) == spared) continue;
        if (!replace_in_table(L, map, gco2t(object))) continue;
        push_object(L, object);
        append(L, 3);
    }
    return 1;
}

static void push_copy(lua_State *L, const Table *table) {
    Table *copy = luaH_new(L);
    push_object(L, copy);
    unsigned length = luaH_realasize(table);
    luaH_resize(L, copy, length, (unsigned)allocsizenode(table));
    if (length) memcpy(copy->array, table->array, length * sizeof(TValue));
    if (!isdummy(table)) {
        memcpy(copy->node, table->node, (size_t)sizenode(table) * sizeof(Node));
        copy->lastfree = copy->node + (table->lastfree - table->node);
    }
    copy->alimit = table->alimit;
    copy->flags = table->flags;
    copy->metatable = table->metatable;
}

// checkpoint(model): a list with two items for each table and variable in the heap: the table and a copy that is equal
// slot by slot, or a cell and a list of its value.
static int checkpoint(lua_State *L) {
    const LClosure *model = closure_at(L, 1);
    lua_gc(L, LUA_GCCOLLECT);
    GCObject *object = G(L)->allgc;
    Table *list = luaH_new(L);
    push_object(L, list);
    for (lua_Integer count = 0; object; object = object->next) {
        if (object->tt == LUA_VTABLE) {
            push_object(L, object);
            push_copy(L, gco2t(object));
        } else if (object->tt == LUA_VUPVAL) {
            push_cell(L, model, gco2upv(object));
            push_object(L, luaH_new(L));
            lua_getupvalue(L, -2, 1);
            lua_rawseti(L, -2, 1);
        } else {
            continue;
        }
        count += 2;
        lua_rawseti(L, 2, count);
        lua_rawseti(L, 2, count - 1);
    }
    return 1;
}

static bool is_same_value(const TValue *a, const TValue *b) {
    if (ttisnil(a) || ttisnil(b)) return ttisnil(a) && ttisnil(b);
    if (ttypetag(a) != ttypetag(b)) return false;
    return luaV_rawequalobj(a, b) || (ttisfloat(a) && isnan(fltvalue(a)) && isnan(fltvalue(b)));
}

static bool is_unchanged(const Table *table, const Table *copy) {
    unsigned length = luaH_realasize(table);
    if (table->metatable != copy->metatable || length != luaH_realasize(copy)) return false;
    if (allocsizenode(table) != allocsizenode(copy)) return false;
    for (unsigned i = 0; i < length; i++)
        if (!is_same_value(&table->array[i], &copy->array[i])) return false;
    for (int i = 0; i < allocsizenode(table); i++) {
        const Node *node = gnode(table, i), *was = gnode(copy, i);
        if (!is_same_value(gval(node), gval(was))) return false;
        if (isempty(gval(node))) continue;
        if (!is_same_value(&(TValue){keyval(node), keytt(node)}, &(TValue){keyval(was), keytt(was)})) return false;
    }
    return true;
}

static void take_contents(lua_State *L, Table *table, const Table *from) {
    table->flags = from->flags;
    table->lsizenode = from->lsizenode;
    table->alimit = from->alimit;
    table->array = from->array;
    table->node = from->node;
    table->lastfree = from->lastfree;
    table->metatable = from->metatable;
    if (isblack(table)) luaC_barrierback_(L, obj2gco(table));
}

// Each exchanges the item at index 3 with its copy at index 4 if they differ, and tells whether they did.

static bool exchange_table(lua_State *L) {
    Table *table = hvalue(argument(L, 3)), *copy = hvalue(argument(L, 4)), changed = *table;
    if (is_unchanged(table, copy)) return false;
    take_contents(L, table, copy);
    take_contents(L, copy, &changed);
    return true;
}

static bool exchange_variable(lua_State *L) {
    lua_getupvalue(L, 3, 1);
    lua_rawgeti(L, 4, 1);
    if (is_same_value(argument(L, 5), argument(L, 6))) return false;
    lua_setupvalue(L, 3, 1);
    lua_rawseti(L, 4, 1);
    return true;
}

// roll_back(checkpoint): puts all back as it was, down to the order of `pairs`. Gives a list like the checkpoint of
// those that had changed, each with what it had become.
static int roll_back(lua_State *L) {
    lua_newtable(L);
    for (lua_Integer i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i += 2, lua_settop(L, 2)) {
        lua_rawgeti(L, 1, i + 1);
        if (!(lua_istable(L, 3) ? exchange_table(L) : exchange_variable(L))) continue;
        lua_pushvalue(L, 3);
        append(L, 2);
        lua_pushvalue(L, 4);
        append(L, 2);
    }
    lua_settop(L, 2);
    return 1;
}

void tk_lua_push_heap_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"now", now},
        {"serial", serial},
        {"code", code},
        {"describe", describe},
        {"blank", blank},
        {"upvalue", upvalue},
        {"set_upvalue", set_upvalue},
        {"join", join},
        {"metatable", metatable},
        {"set_metatable", set_metatable},
        {"closures", closures},
        {"replace", replace},
        {"checkpoint", checkpoint},
        {"roll_back", roll_back},
        {0},
    };
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
}
