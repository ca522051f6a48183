#include "lua/vm/hash.h"

#include "base/hash.h"
#include "base/map.h"
#include "lua/vm/collector.h"

// A reference is hashed as its object's serial number, and each object's contents once, breadth first. An object is
// in `found` exactly while it has the spare TESTBIT of its mark.
typedef struct walk {
    uint64_t hash;
    TK_ARRAY(GCObject *) found;
    tk_map functions; // plain C functions have no serial number, so they are numbered as they are met
    const Table *buffer_metatable;
    bool skips_caches; // the first user value of a userdata
} walk;

static void add(walk *w, uint64_t value) {
    w->hash = tk_hash_u64(w->hash, value);
}

static void add_reference(walk *w, void *pointer) {
    GCObject *object = pointer;
    add(w, object ? object->serial : 0);
    if (object && !testbit(object->marked, TESTBIT) && tk_array_push(NULL, &w->found, object))
        l_setbit(object->marked, TESTBIT);
}

static void add_c_function(walk *w, lua_CFunction function) {
    uint64_t number = tk_map_get(&w->functions, (uintptr_t)function);
    if (!number) {
        number = w->functions.count + 1;
        tk_map_put(NULL, &w->functions, (uintptr_t)function, number);
    }
    add(w, number);
}

static void add_value(walk *w, const TValue *value) {
    add(w, ttypetag(value));
    switch (ttypetag(value)) {
    case LUA_VNUMINT: add(w, (uint64_t)ivalue(value)); break;
    case LUA_VNUMFLT: w->hash = tk_hash_double(w->hash, fltvalue(value)); break;
    case LUA_VSHRSTR: w->hash = tk_hash_bytes(w->hash, svalue(value), tsvalue(value)->shrlen); break;
    case LUA_VLCF: add_c_function(w, fvalue(value)); break;
    default:
        if (iscollectable(value)) add_reference(w, gcvalue(value));
    }
}

static void add_values(walk *w, const TValue *values, size_t count) {
    add(w, count);
    for (size_t i = 0; i < count; i++) add_value(w, &values[i]);
}

// Slots are taken in their order, which is that of `pairs`.
static void add_table(walk *w, const Table *table) {
    add_reference(w, table->metatable);
    add_values(w, table->array, luaH_realasize(table));
    for (int i = 0; i < allocsizenode(table); i++) {
        const Node *node = gnode(table, i);
        if (isempty(gval(node))) continue;
        add_value(w, &(TValue){keyval(node), keytt(node)});
        add_value(w, gval(node));
    }
}

static void add_userdata(walk *w, const Udata *userdata) {
    add_reference(w, userdata->metatable);
    for (int i = w->skips_caches; i < userdata->nuvalue; i++) add_value(w, &userdata->uv[i].uv);
    if (userdata->metatable && userdata->metatable != w->buffer_metatable)
        w->hash = tk_hash_bytes(w->hash, getudatamem(userdata), userdata->len);
}

static void add_prototype(walk *w, const Proto *prototype) {
    w->hash = tk_hash_bytes(w->hash, prototype->code, (size_t)prototype->sizecode * sizeof(Instruction));
    add_values(w, prototype->k, (size_t)prototype->sizek);
    for (int i = 0; i < prototype->sizep; i++) add_reference(w, prototype->p[i]);
}

static void add_thread(walk *w, const lua_State *thread) {
    add(w, thread->status);
    for (StkId slot = thread->stack; slot < thread->top; slot++) add_value(w, s2v(slot));
    for (const CallInfo *frame = thread->ci; frame; frame = frame->previous) {
        add(w, (uint64_t)(frame->func - thread->stack));
        if (isLua(frame)) add(w, (uint64_t)(frame->u.l.savedpc - ci_func(frame)->p->code));
    }
}

static void add_contents(walk *w, GCObject *object) {
    switch (object->tt) {
    case LUA_VTABLE: add_table(w, gco2t(object)); break;
    case LUA_VUSERDATA: add_userdata(w, gco2u(object)); break;
    case LUA_VPROTO: add_prototype(w, gco2p(object)); break;
    case LUA_VTHREAD: add_thread(w, gco2th(object)); break;
    case LUA_VUPVAL: add_value(w, gco2upv(object)->v); break;
    case LUA_VLNGSTR: w->hash = tk_hash_bytes(w->hash, getstr(gco2ts(object)), gco2ts(object)->u.lnglen); break;
    case LUA_VLCL:
        add_reference(w, gco2lcl(object)->p);
        for (int i = 0; i < gco2lcl(object)->nupvalues; i++) add_reference(w, gco2lcl(object)->upvals[i]);
        break;
    case LUA_VCCL:
        add_c_function(w, gco2ccl(object)->f);
        add_values(w, gco2ccl(object)->upvalue, gco2ccl(object)->nupvalues);
        break;
    default: break;
    }
}

// A coroutine that failed inside string.gsub still holds a luaL_Buffer, whose bytes are a pointer.
static const Table *find_buffer_metatable(const Table *registry) {
    for (int i = 0; i < allocsizenode(registry); i++) {
        const Node *node = gnode(registry, i);
        if (ttistable(gval(node)) && keyisshrstr(node) && strcmp(getstr(keystrval(node)), "_UBOX*") == 0)
            return hvalue(gval(node));
    }
    return NULL;
}

// Hashes the contents of the objects found from `first` on, and of all that they lead to.
static uint64_t finish(walk *w, int32_t first) {
    for (int32_t i = first; i < w->found.count; i++) add_contents(w, w->found.items[i]);

    for (int32_t i = 0; i < w->found.count; i++) resetbit(w->found.items[i]->marked, TESTBIT);
    tk_array_free(NULL, &w->found);
    tk_map_free(NULL, &w->functions);
    return w->hash;
}

uint64_t tk_lua_hash(lua_State *L) {
    walk w = {.buffer_metatable = find_buffer_metatable(hvalue(&G(L)->l_registry))};
    add(&w, tk_lua_ledger_of(L)->serial);
    add(&w, (uint64_t)tk_lua_ledger_of(L)->weight);
    add_value(&w, &G(L)->l_registry);
    add_reference(&w, G(L)->mt[LUA_TSTRING]);
    return finish(&w, 0);
}

uint64_t tk_lua_hash_observable(lua_State *L, const int *ignored_keys, int count) {
    Table *registry = hvalue(&G(L)->l_registry);
    walk w = {.buffer_metatable = find_buffer_metatable(registry), .skips_caches = true};
    add_reference(&w, G(L)->mainthread);
    for (int i = 0; i < count; i++) add_value(&w, luaH_getint(registry, ignored_keys[i]));
    int32_t first = w.found.count;
    add_reference(&w, registry);
    add_reference(&w, G(L)->mt[LUA_TSTRING]);
    return finish(&w, first);
}
