#include "platform/symbols.h"

void tk_symbols_free(tk_symbols *symbols) {
    tk_array_free(NULL, &symbols->list);
    tk_array_free(NULL, &symbols->file);
}

const tk_symbol *tk_symbols_match(const tk_symbols *symbols, const tk_symbol *other) {
    const tk_symbol *found[2] = {0}; // anywhere, and in the same file
    int32_t counts[2] = {0};
    for (int32_t i = 0; i < symbols->list.count; i++) {
        const tk_symbol *symbol = &symbols->list.items[i];
        if (symbol->is_function != other->is_function || strcmp(symbol->name, other->name) != 0) continue;
        for (int near = 0; near <= (strcmp(symbol->source, other->source) == 0); near++) {
            found[near] = symbol;
            counts[near]++;
        }
    }
    return counts[1] == 1 ? found[1] : counts[0] == 1 ? found[0] : NULL;
}
