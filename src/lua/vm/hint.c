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

// Where the table still is that an instruction read a named field of, or NULL.
static const TValue *table_read_by(const CallInfo *frame, Instruction instruction) {
    StkId registers = frame->func + 1;
    switch (GET_OPCODE(instruction)) {
    case OP_GETTABUP: return ci_func(frame)->upvals[GETARG_B(instruction)]->v;
    case OP_GETFIELD: return s2v(registers + GETARG_B(instruction));
    case OP_SELF: return GETARG_k(instruction) ? s2v(registers + GETARG_A(instruction) + 1) : NULL;
    default: return NULL;
    }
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

tk_suggestion tk_lua_hint(const CallInfo *frame, const char *message) {
    tk_suggestion near = {0};
    if (!frame || !isLua(frame)) return near;
    const Proto *function = ci_func(frame)->p;
    int failed = pcRel(frame->u.l.savedpc, function);
    for (int at = failed - 1; at >= 0 && at >= failed - MAX_LOOK_BACK && !near.wanted; at--) {
        const TValue *table = table_read_by(frame, function->code[at]);
        const TValue *name = table ? &function->k[GETARG_C(function->code[at])] : NULL;
        if (!name || !blames(message, name)) continue;
        near.wanted = svalue(name);
        suggest_keys(&near, table);
    }
    return near;
}
