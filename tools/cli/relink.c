#include "relink.h"

#include <stdio.h>
#include <takt/sim.h>

#include "base/error.h"

typedef struct builds {
    const tk_symbols *from, *to;
} builds;

static uintptr_t moved(void *context, uintptr_t address) {
    const builds *both = context;
    if (address < both->from->begin || address >= both->from->end) return address;
    const char *name = "a function";
    for (int32_t i = 0; i < both->from->list.count; i++) {
        const tk_symbol *old = &both->from->list.items[i];
        if (!old->is_function || old->address != address) continue;
        const tk_symbol *next = tk_symbols_match(both->to, old);
        if (next) return next->address;
        name = old->name;
    }
    fprintf(stderr, "note: %s is not in the new code, and is no longer called\n", name);
    return 0;
}

// What TAKT_RECORD and its kin declare.
static const takt_type *as_type(const tk_symbol *symbol) {
    bool is_type = symbol && !symbol->is_function && (!symbol->size || symbol->size == sizeof(takt_type)) &&
                   strncmp(symbol->name, "takt_type_", strlen("takt_type_")) == 0;
    return is_type ? (const takt_type *)symbol->address : NULL; // NOLINT(performance-no-int-to-ptr)
}

// A type from a header has a copy in each file that uses it, and any of them will do.
static const takt_type *successor_of(const tk_symbols *symbols, const tk_symbol *old) {
    const takt_type *type = as_type(tk_symbols_match(symbols, old));
    for (int32_t i = 0; !type && i < symbols->list.count; i++)
        if (strcmp(symbols->list.items[i].name, old->name) == 0) type = as_type(&symbols->list.items[i]);
    return type;
}

takt_result tk_relink(takt_sim *sim, const tk_cartridge *from, const tk_cartridge *to) {
    if (!from->symbols.list.count || !to->symbols.list.count)
        return takt_error_set(
            TAKT_ERROR_STATE,
            "C code without its symbols cannot be reloaded; take -s out of CC. On macOS it never can");
    TK_TRY(takt_sim_relink(sim, moved, &(builds){&from->symbols, &to->symbols}));
    for (int32_t i = 0; i < from->symbols.list.count; i++) {
        const tk_symbol *old = &from->symbols.list.items[i];
        if (as_type(old)) TK_TRY(takt_sim_migrate(sim, as_type(old), successor_of(&to->symbols, old), NULL));
    }
    return takt_add_hooks(sim, "cartridge", &to->hooks);
}
