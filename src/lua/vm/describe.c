#include "lua/vm/describe.h"

#include "base/hash.h"
#include "base/leaves.h"
#include "base/map.h"
#include "lua/vm/collector.h"

enum {
    LONGEST_PATH = 200 // of an object; one that lies deeper goes by its serial number
};

typedef struct found_object {
    const GCObject *object;
    int32_t path; // in `paths`
} found_object;

// Breadth first, so that each object goes by a shortest path. An upvalue or a local starts a path of its own, as
// that is how a script names it.
typedef struct walk {
    tk_leaves out;
    TK_ARRAY(found_object) found;
    tk_map number_by_address; // to the index in `found` + 1
    tk_map uses_of_name;
    tk_text paths; // each with its zero
} walk;

// False if it is known already, or memory has run out.
static bool add_object(walk *w, const GCObject *object) {
    if (tk_map_get(&w->number_by_address, (uintptr_t)object)) return false;
    int32_t path = w->paths.count;
    bool is_named = w->out.length <= LONGEST_PATH
                        ? tk_text_append(&w->paths, w->out.path, w->out.length)
                        : tk_text_format(&w->paths, "object 0x%08x", (unsigned)object->serial);
    return is_named && tk_text_append(&w->paths, "", 1) &&
           tk_array_push(NULL, &w->found, (found_object){object, path}) &&
           tk_map_put(NULL, &w->number_by_address, (uintptr_t)object, (uint64_t)w->found.count);
}

static const char *kind_of(const GCObject *object) {
    switch (novariant(object->tt)) {
    case LUA_TTABLE: return "a table";
    case LUA_TFUNCTION: return "a function";
    case LUA_TTHREAD: return "a coroutine";
    default: return "a userdata";
    }
}

static void describe_reference(walk *w, const GCObject *object) {
    uint64_t number = tk_map_get(&w->number_by_address, (uintptr_t)object);
    if (number)
        tk_leaf(&w->out, "", "the same as %s", w->paths.items + w->found.items[number - 1].path);
    else if (add_object(w, object))
        tk_leaf(&w->out, "", "%s", kind_of(object));
}

static tk_quoted quote(const TString *string) {
    return tk_quote(getstr(string), tsslen(string));
}

static void describe_value(walk *w, const TValue *value) {
    tk_leaves *out = &w->out;
    if (ttisinteger(value))
        tk_leaf_integer(out, "", ivalue(value));
    else if (ttisfloat(value))
        tk_leaf_double(out, "", fltvalue(value));
    else if (ttisstring(value))
        tk_leaf(out, "", "%s", quote(tsvalue(value)).text);
    else if (ttisboolean(value))
        tk_leaf_flag(out, "", ttistrue(value));
    else if (iscollectable(value))
        describe_reference(w, gcvalue(value));
    else
        tk_leaf(out, "", "%s", ttisnil(value) ? "nil" : ttislcf(value) ? "a built-in function" : "a pointer");
}

// Describes a value at the step that was just added to the path, and takes that step back.
static void describe_step(walk *w, size_t before, const TValue *value) {
    describe_value(w, value);
    w->out.length = before;
}

static bool is_identifier(const TString *string) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    const char *text = getstr(string);
    return string->tt == LUA_VSHRSTR && text[0] > '9' && strspn(text, letters) == string->shrlen;
}

// A path that ends with a space is a root, such as "global ".
static size_t step_to_key(tk_leaves *out, const TValue *key) {
    if (ttisstring(key) && is_identifier(tsvalue(key)))
        return tk_leaves_step(out, "%s%s", out->path[out->length - 1] == ' ' ? "" : ".", svalue(key));
    if (ttisstring(key)) return tk_leaves_step(out, "[%s]", quote(tsvalue(key)).text);
    if (ttisinteger(key)) return tk_leaves_step(out, "[%lld]", (long long)ivalue(key));
    if (ttisfloat(key)) return tk_leaves_step(out, "[%.17g]", fltvalue(key));
    if (ttisboolean(key)) return tk_leaves_step(out, "[%s]", ttistrue(key) ? "true" : "false");
    if (!iscollectable(key)) return tk_leaves_step(out, "[a built-in function]");
    return tk_leaves_step(out, "[%s 0x%08x]", kind_of(gcvalue(key)), (unsigned)gcvalue(key)->serial);
}

static void describe_metatable(walk *w, const Table *metatable) {
    size_t before = tk_leaves_step(&w->out, " (metatable)");
    if (metatable) describe_reference(w, (const GCObject *)metatable);
    w->out.length = before;
}

static void describe_table(walk *w, const Table *table) {
    for (unsigned i = 0, size = luaH_realasize(table); i < size; i++)
        if (!isempty(&table->array[i])) describe_step(w, tk_leaves_step(&w->out, "[%u]", i + 1), &table->array[i]);
    for (int i = 0; i < allocsizenode(table); i++) {
        const Node *node = gnode(table, i);
        if (isempty(gval(node))) continue;
        const TValue key = {keyval(node), keytt(node)};
        size_t before = step_to_key(&w->out, &key);
        describe_value(w, gval(node));
        tk_leaves_step(&w->out, " (the key)");
        if (iscollectable(&key) && !ttisstring(&key)) add_object(w, gcvalue(&key));
        w->out.length = before;
    }
    describe_metatable(w, table->metatable);
}

// Only a string buffer has a finalizer. Its bytes are a pointer, which the hash leaves out too.
static void describe_userdata(walk *w, const Udata *userdata) {
    if (userdata->metatable && !tofinalize(userdata))
        tk_leaf_digest(&w->out, " (contents)", tk_hash_bytes(0, getudatamem(userdata), userdata->len));
    for (int i = 0; i < userdata->nuvalue; i++)
        describe_step(w, tk_leaves_step(&w->out, " (value %d)", i + 1), &userdata->uv[i].uv);
    describe_metatable(w, userdata->metatable);
}

static const char *file_of(const Proto *prototype) {
    const char *source = prototype->source ? getstr(prototype->source) : "";
    return source[0] == '@' || source[0] == '=' ? source + 1 : "a loaded chunk";
}

// Variables that share a name and a file are numbered as they are met.
static void start_at_variable(walk *w, const Proto *prototype, const char *kind, const TString *name) {
    tk_leaves_at(&w->out, "%s: %s %s", file_of(prototype), kind, name ? getstr(name) : "?");
    uint64_t key = tk_hash_text(w->out.path), uses = tk_map_get(&w->uses_of_name, key) + 1;
    tk_map_put(NULL, &w->uses_of_name, key, uses);
    if (uses > 1) tk_leaves_step(&w->out, "#%llu", (unsigned long long)uses);
}

static void describe_closure(walk *w, const LClosure *closure) {
    tk_leaf(&w->out, " (code)", "%s:%d", file_of(closure->p), closure->p->linedefined);
    for (int i = 0; i < closure->nupvalues; i++) {
        const UpVal *upvalue = closure->upvals[i];
        if (!upvalue || !add_object(w, (const GCObject *)upvalue)) continue;
        start_at_variable(w, closure->p, "upvalue", closure->p->upvalues[i].name);
        describe_value(w, upvalue->v);
    }
}

// The locals that are in scope fill a frame's first slots, in the order of their declarations.
static void describe_locals(walk *w, const CallInfo *frame, int pc, StkId end) {
    const Proto *prototype = ci_func(frame)->p;
    StkId slot = frame->func + 1;
    for (int i = 0; i < prototype->sizelocvars && slot < end; i++) {
        const LocVar *local = &prototype->locvars[i];
        if (pc < local->startpc || pc >= local->endpc) continue;
        start_at_variable(w, prototype, "a coroutine's local", local->varname);
        describe_value(w, s2v(slot++));
    }
}

static void describe_thread(walk *w, const lua_State *thread) {
    const tk_leaves own = w->out;
    int depth = 0;
    for (const CallInfo *frame = thread->ci; frame; frame = frame->previous) {
        if (!isLua(frame)) continue;
        const Proto *prototype = ci_func(frame)->p;
        int pc = pcRel(frame->u.l.savedpc, prototype);
        tk_leaves_step(&w->out, " (frame %d)", ++depth);
        tk_leaf(&w->out, "", "%s:%d", file_of(prototype), luaG_getfuncline(prototype, pc < 0 ? 0 : pc));
        describe_locals(w, frame, pc, thread->top);
        w->out = own;
    }
    for (StkId slot = thread->stack; slot < thread->top; slot++)
        describe_step(w, tk_leaves_step(&w->out, " (slot %d)", (int)(slot - thread->stack)), s2v(slot));
}

static void describe_contents(walk *w, const GCObject *object) {
    switch (object->tt) {
    case LUA_VTABLE: describe_table(w, gco2t(object)); break;
    case LUA_VUSERDATA: describe_userdata(w, gco2u(object)); break;
    case LUA_VTHREAD: describe_thread(w, gco2th(object)); break;
    case LUA_VLCL: describe_closure(w, gco2lcl(object)); break;
    case LUA_VCCL:
        for (int i = 0; i < gco2ccl(object)->nupvalues; i++)
            describe_step(w, tk_leaves_step(&w->out, " (value %d)", i + 1), &gco2ccl(object)->upvalue[i]);
        break;
    default: break;
    }
}

static void add_root(walk *w, const char *name, const TValue *table) {
    tk_leaves_at(&w->out, "%s ", name);
    if (ttistable(table)) add_object(w, gcvalue(table));
}

static void add_roots(walk *w, const TValue *registry) {
    Table *table = hvalue(registry);
    add_root(w, "global", luaH_getint(table, LUA_RIDX_GLOBALS));
    for (int i = 0; i < allocsizenode(table); i++) {
        const Node *node = gnode(table, i);
        if (!isempty(gval(node)) && keyisshrstr(node) && strcmp(getstr(keystrval(node)), LUA_LOADED_TABLE) == 0)
            add_root(w, "module", gval(node));
    }
    add_root(w, "Lua's registry", registry);
}

void tk_lua_describe(lua_State *L, takt_leaf_fn visit, void *context) {
    walk w = {.out = {.visit = visit, .context = context}};
    add_roots(&w, &G(L)->l_registry);
    for (int32_t i = 0; i < w.found.count; i++) {
        tk_leaves_at(&w.out, "%s", w.paths.items + w.found.items[i].path);
        describe_contents(&w, w.found.items[i].object);
    }
    tk_leaves_at(&w.out, "Lua: ");
    tk_leaf_integer(&w.out, "objects made so far", tk_lua_ledger_of(L)->serial);
    tk_leaf_integer(&w.out, "weight of the heap", tk_lua_ledger_of(L)->weight);

    tk_array_free(NULL, &w.found);
    tk_array_free(NULL, &w.paths);
    tk_map_free(NULL, &w.number_by_address);
    tk_map_free(NULL, &w.uses_of_name);
}
