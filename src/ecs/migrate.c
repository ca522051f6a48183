// Carrying values from one version of a type to the next, by the names of fields and choices.
#include "ecs/value.h"

static int32_t field_named(const takt_type *record, const char *name) {
    for (int32_t i = 0; i < record->count; i++)
        if (!strcmp(record->fields[i].name, name)) return i;
    return -1;
}

static bool is_vector(takt_kind kind) {
    return kind == TAKT_KIND_VEC2 || kind == TAKT_KIND_VEC3;
}

bool tk_type_carries_over(const takt_type *from, const takt_type *to) {
    if (from->kind == TAKT_KIND_LIST && to->kind == TAKT_KIND_LIST)
        return tk_type_carries_over(from->element, to->element);
    return from->kind == to->kind || (from->kind <= TAKT_KIND_INT64 && to->kind <= TAKT_KIND_INT64) ||
           (is_vector(from->kind) && is_vector(to->kind));
}

int32_t tk_type_find_successor(const takt_type *from, int32_t field, const takt_type *to) {
    int32_t found = field_named(to, from->fields[field].name);
    return found >= 0 && tk_type_carries_over(from->fields[field].type, to->fields[found].type) ? found : -1;
}

bool tk_type_same_layout(const takt_type *a, const takt_type *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == TAKT_KIND_LIST) return tk_type_same_layout(a->element, b->element);
    if (a->kind != TAKT_KIND_RECORD) return true;
    for (int32_t i = 0; a->count == b->count && i < a->count; i++)
        if (strcmp(a->fields[i].name, b->fields[i].name) != 0 ||
            !tk_type_same_layout(a->fields[i].type, b->fields[i].type))
            return false;
    return a->count == b->count;
}

static takt_result carry(takt_heap *heap, const takt_type *from, const char *old, const takt_type *to, char *value);

static takt_result carry_items(takt_heap *heap, const takt_type *from, const takt_list *old, const takt_type *to,
                               takt_list *list) {
    TK_TRY(tk_list_resize(heap, list, to, 0));
    TK_TRY(tk_list_resize(heap, list, to, old->count));
    for (size_t i = 0; i < (size_t)old->count; i++)
        TK_TRY(carry(heap, from, (const char *)old->items + i * from->size, to, (char *)list->items + i * to->size));
    return TAKT_OK;
}

static takt_result carry_fields(takt_heap *heap, const takt_type *from, const char *old, const takt_type *to,
                                char *value) {
    for (int32_t i = 0; i < from->count; i++) {
        int32_t j = tk_type_find_successor(from, i, to);
        if (j < 0) continue;
        const takt_field *before = &from->fields[i], *after = &to->fields[j];
        TK_TRY(carry(heap, before->type, old + before->offset, after->type, value + after->offset));
    }
    return TAKT_OK;
}

static void carry_choice(const takt_type *from, int32_t old, const takt_type *to, int32_t *choice) {
    for (int32_t i = 0; old >= 0 && old < from->count && i < to->count; i++)
        if (!strcmp(to->choices[i], from->choices[old])) *choice = i;
}

// `value` holds its defaults, which stay where `old` has nothing to give.
static takt_result carry(takt_heap *heap, const takt_type *from, const char *old, const takt_type *to, char *value) {
    const takt_string *string = (const void *)old;
    if (to->kind == TAKT_KIND_RECORD) return carry_fields(heap, from, old, to, value);
    if (to->kind == TAKT_KIND_LIST)
        return carry_items(heap, from->element, (const void *)old, to->element, (void *)value);
    if (to->kind == TAKT_KIND_STRING)
        return tk_string_assign(heap, (void *)value, string->text, (size_t)string->length);
    if (to->kind == TAKT_KIND_ENUM)
        carry_choice(from, *(const int32_t *)old, to, (int32_t *)value);
    else if (to->kind <= TAKT_KIND_INT64 && to->kind != from->kind)
        tk_number_convert(from->kind, old, to->kind, value);
    else
        memcpy(value, old, from->size < to->size ? from->size : to->size);
    return TAKT_OK;
}

static takt_result migrate(takt_heap *heap, const tk_migration *change, void *old, void *value) {
    TK_TRY(change->defaults ? tk_value_copy(heap, change->to, value, change->defaults)
                            : tk_value_init(heap, change->to, value));
    TK_TRY(carry(heap, change->from, old, change->to, value));
    tk_value_clamp(change->to, value);
    tk_value_release(heap, change->from, old);
    return TAKT_OK;
}

takt_result tk_value_migrate(takt_heap *heap, const tk_migration *change, void **value) {
    void *made = tk_alloc(heap, change->to->size);
    if (!made) return tk_out_of_memory();
    TK_TRY(migrate(heap, change, *value, made));
    tk_free(heap, *value, change->from->size);
    *value = made;
    return TAKT_OK;
}

// Rows keep their places, so the sparse side, the hidden column and the group stay right.
takt_result tk_table_migrate(takt_heap *heap, const tk_migration *change, tk_table *table) {
    size_t size = change->to->size;
    char *data = table->capacity ? tk_alloc(heap, (size_t)table->capacity * size) : NULL;
    void *defaults = tk_value_new(heap, change->to, change->defaults);
    if ((table->capacity && !data) || !defaults) return tk_out_of_memory();
    for (int32_t row = 0; data && row < table->count; row++)
        TK_TRY(migrate(heap, change, tk_table_data_at(table, row), data + (size_t)row * size));
    tk_free(heap, table->data, (size_t)table->capacity * table->size);
    tk_value_delete(heap, table->type, table->defaults);
    table->data = data;
    table->defaults = defaults;
    table->type = change->to;
    table->size = change->to->size;
    table->is_plain = tk_type_is_plain(change->to);
    return TAKT_OK;
}
