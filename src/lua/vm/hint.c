#include "lua/vm/hint.h"

#include <lopcodes.h>

enum {
    MAX_LOOK_BACK = 32, // instructions
    MAX_CLASSES = 8,    // along a chain of __index
};

// Whether the message ends as Lua's do, with "(field 'name')" or the like.
static bool blames(const char *message, const TValue *name) {
    const char *quote = strstr(message, "a nil value (");
    if (quote) quote = strchr(quote, '\'');
    return quote && ttisshrstring(name) && strncmp(quote + 1, svalue(name), vslen(name)) == 0 &&
           strcmp(quote + 1 + vslen(name), "')") == 0;
}

static const TValue *field_of(const Table *table, const char *name) {
    for (int i = 0; table && i < allocsizenode(table); i++) {
        const Node *node = gnode(table, i);
        if (!isempty(gval(node)) && keyisshrstr(node) && strcmp(getstr(keystrval(node)), name) == 0) return gval(node);
    }
    return NULL;
}

static void suggest_keys(tk_suggestion *near, const TValue *value) {
    for (int depth = 0; depth < MAX_CLASSES && value && ttistable(value); depth++) {
        const Table *table = hvalue(value);
        for (int i = 0; i < allocsizenode(table); i++) {
            const Node *node = gnode(table, i);
            if (isempty(gval(node)) || !keyisshrstr(node)) continue;
            if (strcmp(getstr(keystrval(node)), near->wanted) != 0) tk_suggest(near, getstr(keystrval(node)));
        }
        value = field_of(table->metatable, "__index");
    }
}

static const TValue *inherited_field_of(const TValue *value, const TValue *name) {
    for (int depth = 0; depth < MAX_CLASSES && value && ttistable(value) && ttisshrstring(name); depth++) {
        const Table *table = hvalue(value), *metatable = table->metatable;
        const TValue *field = field_of(table, svalue(name));
        if (field) return field;
        value = field_of(metatable, "__index");
    }
    return NULL;
}

// The table that the instruction at `at` read a named field of, or NULL.
static const TValue *table_read_by(const CallInfo *frame, int at, int depth) {
    const LClosure *closure = ci_func(frame);
    Instruction instruction = closure->p->code[at];
    StkId registers = frame->func + 1;
    OpCode code = GET_OPCODE(instruction);
    if (code == OP_GETTABUP) return closure->upvals[GETARG_B(instruction)]->v;
    if (code == OP_SELF) return GETARG_k(instruction) ? s2v(registers + GETARG_A(instruction) + 1) : NULL;
    if (code != OP_GETFIELD) return NULL;
    if (GETARG_A(instruction) != GETARG_B(instruction)) return s2v(registers + GETARG_B(instruction));
    // In `a.b.c` each field takes the register of its table, which must be found again.
    if (!at || depth == MAX_LOOK_BACK) return NULL;
    Instruction before = closure->p->code[at - 1];
    if (GETARG_A(before) != GETARG_A(instruction)) return NULL;
    if (GET_OPCODE(before) == OP_GETUPVAL) return closure->upvals[GETARG_B(before)]->v;
    const TValue *outer = table_read_by(frame, at - 1, depth + 1);
    return outer ? inherited_field_of(outer, &closure->p->k[GETARG_C(before)]) : NULL;
}

// For a function of the engine that refused a nil: the nearest name to an absent field among its arguments.
static tk_suggestion hint_for_argument(const CallInfo *frame) {
    tk_suggestion near = {0};
    if (!frame || !isLua(frame)) return near;
    const Proto *function = ci_func(frame)->p;
    int call = pcRel(frame->u.l.savedpc, function), callee = GETARG_A(function->code[call]);
    for (int at = call - 1; at >= 0 && at >= call - MAX_LOOK_BACK && !near.score; at--) {
        if (GETARG_A(function->code[at]) == callee) break;
        const TValue *table = table_read_by(frame, at, 0);
        const TValue *name = table ? &function->k[GETARG_C(function->code[at])] : NULL;
        if (!name || !ttisshrstring(name) || inherited_field_of(table, name)) continue;
        near.wanted = svalue(name);
        suggest_keys(&near, table);
    }
    return near;
}

tk_suggestion tk_lua_hint(const CallInfo *frame, const char *message) {
    tk_suggestion near = {0};
    if (frame && !isLua(frame) && strstr(message, ", not nil")) return hint_for_argument(frame->previous);
    if (!frame || !isLua(frame)) return near;
    const Proto *function = ci_func(frame)->p;
    int failed = pcRel(frame->u.l.savedpc, function);
    for (int at = failed - 1; at >= 0 && at >= failed - MAX_LOOK_BACK && !near.wanted; at--) {
        const TValue *table = table_read_by(frame, at, 0);
        const TValue *name = table ? &function->k[GETARG_C(function->code[at])] : NULL;
        if (!name || !blames(message, name)) continue;
        near.wanted = svalue(name);
        suggest_keys(&near, table);
    }
    return near;
}
