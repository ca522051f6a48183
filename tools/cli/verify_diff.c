// Comparing two descriptions of a state.
#include <stdio.h>

#include "base/hash.h"
#include "base/map.h"
#include "verify.h"

enum {
    MAX_SHOWN = 8
};

typedef struct leaf {
    const char *path, *value;
    uint64_t key;
} leaf;

typedef struct description {
    TK_ARRAY(leaf) leaves;
    tk_map number_by_key; // to the index + 1
} description;

char *tk_verify_take_line(char **rest) {
    char *line = *rest, *end = line ? strchr(line, '\n') : NULL;
    if (!end) return NULL;
    *end = 0;
    *rest = end + 1;
    return line;
}

static description parse(tk_text *text) {
    description parsed = {0};
    for (char *rest = text->items, *line; (line = tk_verify_take_line(&rest));) {
        char *tab = strchr(line, '\t');
        if (!tab) continue;
        *tab = 0;
        uint64_t key = tk_hash_text(line);
        while (tk_map_get(&parsed.number_by_key, key)) key = tk_hash_u64(key, 1) | 1; // a path that came before
        if (tk_array_push(NULL, &parsed.leaves, (leaf){line, tab + 1, key}))
            tk_map_put(NULL, &parsed.number_by_key, key, (uint64_t)parsed.leaves.count);
    }
    return parsed;
}

static const char *value_in(const description *other, const leaf *wanted) {
    uint64_t number = tk_map_get(&other->number_by_key, wanted->key);
    return number && other->leaves.items ? other->leaves.items[number - 1].value : NULL;
}

static void show(int32_t *count, const char *path, const char *expected, const char *found) {
    if (++*count <= MAX_SHOWN) fprintf(stderr, "  %s is %s, but %s in a straight run\n", path, found, expected);
}

int32_t tk_verify_print_differences(tk_text *expected, tk_text *found) {
    description sides[] = {parse(expected), parse(found)};
    int32_t count = 0;
    for (int32_t i = 0; i < sides[0].leaves.count; i++) {
        const leaf *each = &sides[0].leaves.items[i];
        const char *other = value_in(&sides[1], each);
        if (!other || strcmp(other, each->value) != 0) show(&count, each->path, each->value, other ? other : "absent");
    }
    for (int32_t i = 0; i < sides[1].leaves.count; i++) {
        const leaf *each = &sides[1].leaves.items[i];
        if (!value_in(&sides[0], each)) show(&count, each->path, "absent", each->value);
    }
    if (count > MAX_SHOWN) fprintf(stderr, "  and %d more\n", count - MAX_SHOWN);
    for (int i = 0; i < 2; i++) {
        tk_array_free(NULL, &sides[i].leaves);
        tk_map_free(NULL, &sides[i].number_by_key);
    }
    return count;
}
