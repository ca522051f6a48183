// The table of the game's functions, which lets state name code without pointing at it.
#include "base/suggest.h"
#include "sim/sim.h"

tk_code_id tk_sim_add_code(takt_sim *sim, const void *code, size_t size) {
    tk_code entry;
    memset(&entry, 0, sizeof entry);
    memcpy(&entry, code, size);
    const unsigned char *bytes = (const unsigned char *)&entry;
    for (int32_t i = 0; i < sim->code.count; i++)
        if (!memcmp((const unsigned char *)&sim->code.items[i], bytes, sizeof entry)) return (tk_code_id)i + 1;
    if (tk_array_push(NULL, &sim->code, entry)) return (tk_code_id)sim->code.count;
    tk_out_of_memory();
    return 0;
}

static int32_t index_of(const tk_named_codes *names, const char *name) {
    for (int32_t i = 0; i < names->count; i++)
        if (!strcmp(names->items[i].name, name)) return i;
    return -1;
}

takt_result tk_sim_name_code(takt_sim *sim, tk_named_codes *names, const char *name, const void *code, size_t size) {
    TK_TRY(tk_sim_writable(sim));
    if (!name || !*name) return takt_error_set(TAKT_ERROR_ARGUMENT, "the name is missing");
    tk_named_code named = {.code = tk_sim_add_code(sim, code, size)};
    if (!named.code) return TAKT_ERROR_LIMIT;
    int32_t index = index_of(names, name);
    if (index >= 0) {
        names->items[index].code = named.code;
        return TAKT_OK;
    }
    named.name = tk_copy_text(sim->heap, name);
    return named.name && tk_array_push(sim->heap, names, named) ? TAKT_OK : tk_out_of_memory();
}

int32_t tk_find_named_code(const tk_named_codes *names, const char *name, const char *noun) {
    tk_suggestion near = {.wanted = name ? name : ""};
    int32_t index = index_of(names, near.wanted);
    if (index >= 0) return index;
    for (int32_t i = 0; i < names->count; i++) tk_suggest(&near, names->items[i].name);
    takt_error_set(TAKT_ERROR_NOT_FOUND, "there is no %s \"%s\"%s", noun, near.wanted,
                   near.score ? near.hint : "; define it first");
    return -1;
}
