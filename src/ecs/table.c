#include "base/hash.h"
#include "base/suggest.h"
#include "ecs/quick.h"
#include "ecs/value.h"

takt_component tk_ecs_register(takt_ecs *ecs, const takt_type *type) {
    const takt_component none = {0};
    if (!type || type->kind != TAKT_KIND_RECORD || !type->name || !*type->name) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "a component's type must be a record with a name");
        return none;
    }
    type = tk_type_register(ecs, type);
    if (!type) return none;
    uint64_t key = tk_hash_text(type->name);
    takt_component component = {(uint32_t)tk_map_get(&ecs->component_by_name, key)};
    if (component.id) {
        if (tk_ecs_table(ecs, component)->type == type) return component;
        takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is registered already, with other fields; rename one", type->name);
        return none;
    }
    if (ecs->tables.count == TK_MAX_COMPONENTS) {
        takt_error_set(TAKT_ERROR_LIMIT, "a game has at most %d kinds of component", TK_MAX_COMPONENTS);
        return none;
    }
    tk_table table = {.type = type, .size = type->size, .is_plain = tk_type_is_plain(type)};
    table.defaults = tk_value_new(ecs->heap, type, NULL);
    component.id = (uint32_t)ecs->tables.count + 1;
    if (!table.defaults || !tk_array_reserve(ecs->heap, &ecs->tables, ecs->tables.count + 1) ||
        !tk_map_put(ecs->heap, &ecs->component_by_name, key, component.id)) {
        tk_out_of_memory();
        return none;
    }
    ecs->tables.items[ecs->tables.count++] = table;
    return component;
}

takt_component tk_ecs_find_component(const takt_ecs *ecs, const char *name) {
    if (!name) name = "";
    takt_component component = {(uint32_t)tk_map_get(&ecs->component_by_name, tk_hash_text(name))};
    if (component.id) return component;
    tk_suggestion near = {.wanted = name};
    for (int32_t i = 0; i < ecs->tables.count; i++) tk_suggest(&near, ecs->tables.items[i].type->name);
    takt_error_set(TAKT_ERROR_NOT_FOUND, "there is no component or behavior \"%s\"%s", name,
                   near.score ? near.hint : "; register it first");
    return component;
}

static uint32_t *entry_of(tk_table *table, uint32_t index) {
    return &table->pages[index >> TK_PAGE_SHIFT][index & (TK_PAGE_SIZE - 1)];
}

static inline void copy_bytes(void *to, const void *from, uint32_t size) {
    if (!tk_copy_small(to, from, size)) memcpy(to, from, size);
}

static void swap_bytes(char *a, char *b, uint32_t size) {
    char held[64];
    for (uint32_t at = 0; at < size; at += sizeof held) {
        uint32_t piece = size - at < sizeof held ? size - at : sizeof held;
        copy_bytes(held, a + at, piece);
        copy_bytes(a + at, b + at, piece);
        copy_bytes(b + at, held, piece);
    }
}

static void swap_rows(tk_table *table, int32_t a, int32_t b) {
    uint32_t first = table->indices[a], second = table->indices[b];
    table->indices[a] = second;
    table->indices[b] = first;
    *entry_of(table, second) = (uint32_t)a + 1;
    *entry_of(table, first) = (uint32_t)b + 1;
    swap_bytes(tk_table_data_at(table, a), tk_table_data_at(table, b), table->size);
    if (table->side_size) swap_bytes(tk_table_side_at(table, a), tk_table_side_at(table, b), table->side_size);
}

static tk_table *member_of(takt_ecs *ecs, const tk_group *group, int32_t i) {
    return tk_ecs_table(ecs, (takt_component){group->tables[i]});
}

static TK_APART takt_result join_group(takt_ecs *ecs, tk_group *group, uint32_t index) {
    int32_t rows[TK_MAX_GROUP], table_count = group->table_count;
    for (int32_t i = 0; i < table_count; i++) {
        rows[i] = tk_table_row(member_of(ecs, group, i), index);
        if (rows[i] < 0) return TAKT_OK;
    }
    for (int32_t i = 0; i < table_count; i++)
        if (rows[i] != group->count) swap_rows(member_of(ecs, group, i), rows[i], group->count);
    group->count++;
    return TAKT_OK;
}

// Entities that get their components one after another wait just behind the group, so nothing has to move.
takt_result tk_ecs_join_group(takt_ecs *ecs, const tk_table *table, uint32_t index) {
    tk_group *group = &ecs->groups.items[table->group - 1];
    int32_t row = group->count;
    for (int32_t i = group->table_count; i--;) {
        const tk_table *member = member_of(ecs, group, i);
        if (member->count == row) return TAKT_OK;
        if (member->indices[row] != index) return join_group(ecs, group, index);
    }
    group->count = row + 1;
    return TAKT_OK;
}

static void leave_group(takt_ecs *ecs, tk_group *group, int32_t row) {
    if (row == --group->count) return;
    for (int32_t i = 0; i < group->table_count; i++) swap_rows(member_of(ecs, group, i), row, group->count);
}

static takt_result check_group(takt_ecs *ecs, const takt_component *components, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!tk_ecs_has_table(ecs, components[i]))
            return takt_error_set(TAKT_ERROR_ARGUMENT, "component %d of the group is not registered", i + 1);
        const tk_table *table = tk_ecs_table(ecs, components[i]);
        bool taken = table->group;
        for (int32_t j = 0; j < i; j++) taken |= components[j].id == components[i].id;
        if (taken) return takt_error_set(TAKT_ERROR_ARGUMENT, "\"%s\" is in a group already", table->type->name);
        if (table->locks)
            return takt_error_set(TAKT_ERROR_STATE, "\"%s\" cannot be grouped while it is walked", table->type->name);
    }
    return TAKT_OK;
}

takt_result tk_ecs_group(takt_ecs *ecs, const takt_component *components, int32_t count) {
    if (!components || count < 2 || count > TK_MAX_GROUP)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a group has from 2 to %d components", TK_MAX_GROUP);
    tk_group made = {.table_count = count};
    for (int32_t i = 0; i < count; i++) made.tables[i] = components[i].id;
    for (int32_t i = 0; i < ecs->groups.count; i++)
        if (!memcmp(ecs->groups.items[i].tables, made.tables, sizeof made.tables)) return TAKT_OK;
    TK_TRY(check_group(ecs, components, count));
    if (!tk_array_push(ecs->heap, &ecs->groups, made)) return tk_out_of_memory();
    tk_group *group = &ecs->groups.items[ecs->groups.count - 1];
    for (int32_t i = 0; i < count; i++) member_of(ecs, group, i)->group = (uint16_t)ecs->groups.count;
    const tk_table *first = member_of(ecs, group, 0);
    for (int32_t row = 0; row < first->count; row++) join_group(ecs, group, first->indices[row]);
    return TAKT_OK;
}

static bool reserve_entry(takt_heap *heap, tk_table *table, uint32_t index) {
    int32_t page = (int32_t)(index >> TK_PAGE_SHIFT), before = table->page_count;
    if (page >= before) {
        if (!tk_array_grow(heap, &table->pages, &table->page_count, page + 1, sizeof *table->pages)) return false;
        memset(table->pages + before, 0, (size_t)(table->page_count - before) * sizeof *table->pages);
    }
    if (!table->pages[page]) table->pages[page] = tk_alloc_zeroed(heap, TK_PAGE_SIZE * sizeof **table->pages);
    return table->pages[page];
}

static bool reserve_row(takt_heap *heap, tk_table *table) {
    if (table->count < table->capacity) return true;
    void *columns[] = {&table->data, &table->indices, &table->side};
    const size_t sizes[] = {table->size, sizeof *table->indices, table->side_size};
    int32_t grown = 0;
    for (int i = 0; i < TK_COUNT(columns); i++) {
        int32_t capacity = table->capacity;
        if (tk_array_grow(heap, columns[i], &capacity, table->count + 1, sizes[i])) {
            grown = capacity;
            continue;
        }
        while (i--) { // a column's size must stay what `capacity` says, or it would be freed wrongly
            void *column;
            memcpy(&column, columns[i], sizeof column);
            column = tk_resize(heap, column, (size_t)grown * sizes[i], (size_t)table->capacity * sizes[i]);
            if (column) memcpy(columns[i], &column, sizeof column);
        }
        return false;
    }
    table->capacity = grown;
    return true;
}

static inline void start_side(takt_ecs *ecs, tk_table *table, uint32_t index, void *side) {
    memset(side, 0, table->side_size);
    if (table->is_ordered) *(uint64_t *)side = ecs->order_serial++;
    if (table->tracks_changes) tk_table_touch(ecs->heap, table, index, side);
}

// Moves a value's bytes, and so what it owns, into a reserved row. Without `side` it gets a fresh one.
static inline void append_row(takt_ecs *ecs, tk_table *table, uint32_t index, const void *value, const void *side) {
    int32_t row = table->count++;
    *entry_of(table, index) = (uint32_t)row + 1;
    table->indices[row] = index;
    copy_bytes(tk_table_data_at(table, row), value, table->size);
    if (table->side_size && side) memcpy(tk_table_side_at(table, row), side, table->side_size);
    if (table->side_size && !side) start_side(ecs, table, index, tk_table_side_at(table, row));
    if (table->group) tk_ecs_join_group(ecs, table, index);
}

static size_t staged_size(const tk_table *table) {
    return tk_table_staged_offset(table) + table->side_size;
}

// The value is copied before anything grows, since it may lie in this very table.
static TK_COLD takt_result add_with_care(takt_ecs *ecs, tk_table *table, uint32_t index, const void *value) {
    char *copy = tk_alloc(ecs->heap, staged_size(table));
    if (!copy) return tk_out_of_memory();
    bool ready =
        tk_value_copy(ecs->heap, table->type, copy, value) == TAKT_OK && reserve_entry(ecs->heap, table, index);
    if (ready && table->locks && tk_array_push(ecs->heap, &table->staged, (tk_staged){index, copy})) {
        *entry_of(table, index) = TK_STAGED + (uint32_t)table->staged.count - 1;
        start_side(ecs, table, index, copy + tk_table_staged_offset(table));
        return TAKT_OK;
    }
    ready = ready && !table->locks && reserve_row(ecs->heap, table);
    if (ready)
        append_row(ecs, table, index, copy, NULL);
    else
        tk_value_release(ecs->heap, table->type, copy);
    tk_free(ecs->heap, copy, staged_size(table));
    return ready ? TAKT_OK : tk_out_of_memory();
}

takt_result tk_ecs_add(takt_ecs *ecs, tk_table *table, uint32_t index, const void *value) {
    int32_t page = (int32_t)(index >> TK_PAGE_SHIFT);
    if (TK_UNLIKELY(!table->is_plain || table->locks || table->count == table->capacity || page >= table->page_count ||
                    !table->pages[page]))
        return add_with_care(ecs, table, index, value);
    append_row(ecs, table, index, value, NULL);
    return TAKT_OK;
}

// A module that tracks changes hears of removals too, for the sake of what depended on the row.
static void note_removal(takt_ecs *ecs, tk_table *table, uint32_t index) {
    if (table->tracks_changes && tk_ecs_family(ecs, index) && !tk_array_push(ecs->heap, &table->changed, index))
        table->all_changed = true;
}

static inline void remove_row(takt_ecs *ecs, tk_table *table, int32_t row) {
    if (table->group) {
        tk_group *group = &ecs->groups.items[table->group - 1];
        if (row < group->count) {
            leave_group(ecs, group, row);
            row = group->count;
        }
    }
    if (!table->is_plain) tk_value_release(ecs->heap, table->type, tk_table_data_at(table, row));
    int32_t last = --table->count;
    *entry_of(table, table->indices[row]) = 0;
    if (row == last) return;
    table->indices[row] = table->indices[last];
    *entry_of(table, table->indices[row]) = (uint32_t)row + 1;
    copy_bytes(tk_table_data_at(table, row), tk_table_data_at(table, last), table->size);
    if (table->side_size) copy_bytes(tk_table_side_at(table, row), tk_table_side_at(table, last), table->side_size);
}

static TK_COLD takt_result remove_later(takt_ecs *ecs, tk_table *table, uint32_t index, uint32_t entry) {
    if (entry & TK_STAGED) {
        tk_staged *staged = &table->staged.items[entry - TK_STAGED];
        tk_value_release(ecs->heap, table->type, staged->value);
        tk_free(ecs->heap, staged->value, staged_size(table));
        staged->value = NULL;
    } else if (!tk_array_push(ecs->heap, &table->vacated, (int32_t)entry - 1)) {
        return tk_out_of_memory();
    }
    *entry_of(table, index) = 0;
    return TAKT_OK;
}

takt_result tk_ecs_remove(takt_ecs *ecs, tk_table *table, uint32_t index) {
    uint32_t entry = tk_table_entry(table, index);
    if (!entry) return TAKT_OK;
    note_removal(ecs, table, index);
    if (TK_UNLIKELY(table->locks)) return remove_later(ecs, table, index, entry);
    remove_row(ecs, table, (int32_t)entry - 1);
    return TAKT_OK;
}

// When a scene ends, most of what dies lies at the end of its tables, where it can go without moving anything.
static void drop_dying_tail(takt_ecs *ecs, tk_table *table) {
    const uint16_t *marks = ecs->marks.items;
    const uint32_t *indices = table->indices;
    int32_t count = table->count;
    for (; count && marks[indices[count - 1]] & TK_DYING; count--) *entry_of(table, indices[count - 1]) = 0;
    for (int32_t row = count; !table->is_plain && row < table->count; row++)
        tk_value_release(ecs->heap, table->type, tk_table_data_at(table, row));
    table->count = count;
    if (table->group && ecs->groups.items[table->group - 1].count > count)
        ecs->groups.items[table->group - 1].count = count;
}

void tk_ecs_remove_dying(takt_ecs *ecs, tk_table *table) {
    drop_dying_tail(ecs, table);
    if (table->count > ecs->dying.count) {
        for (int32_t i = ecs->dying.count; i--;) {
            int32_t row = tk_table_row(table, ecs->dying.items[i]);
            if (row >= 0) remove_row(ecs, table, row);
        }
        return;
    }
    // From the end, so that whatever fills a hole has been looked at.
    for (int32_t row = table->count; row--;)
        if (tk_ecs_is_dying(ecs, table->indices[row])) remove_row(ecs, table, row);
}

// The tables that a lock on `component` covers.
static tk_group locked_with(const takt_ecs *ecs, takt_component component) {
    uint16_t group = tk_ecs_table(ecs, component)->group;
    return group ? ecs->groups.items[group - 1] : (tk_group){.tables = {component.id}, .table_count = 1};
}

void tk_ecs_lock(takt_ecs *ecs, takt_component component) {
    tk_group tables = locked_with(ecs, component);
    for (int32_t i = 0; i < tables.table_count; i++) member_of(ecs, &tables, i)->locks++;
}

// Points the sparse entries back at the vacated rows, and lists those by entity, so that rows may move again.
static void reclaim_vacated(tk_table *table) {
    for (int32_t i = 0; i < table->vacated.count; i++) {
        int32_t row = table->vacated.items[i];
        *entry_of(table, table->indices[row]) = (uint32_t)row + 1;
        table->vacated.items[i] = (int32_t)table->indices[row];
    }
}

static void remove_vacated(takt_ecs *ecs, tk_table *table) {
    for (int32_t i = 0; i < table->vacated.count; i++)
        remove_row(ecs, table, tk_table_row(table, (uint32_t)table->vacated.items[i]));
    table->vacated.count = 0;
}

static bool append_staged(takt_ecs *ecs, tk_table *table) {
    bool whole = true;
    for (int32_t i = 0; i < table->staged.count; i++) {
        tk_staged staged = table->staged.items[i];
        if (!staged.value) continue;
        if (reserve_row(ecs->heap, table)) {
            append_row(ecs, table, staged.index, staged.value, staged.value + tk_table_staged_offset(table));
        } else {
            tk_value_release(ecs->heap, table->type, staged.value);
            *entry_of(table, staged.index) = 0;
            whole = false;
        }
        tk_free(ecs->heap, staged.value, staged_size(table));
    }
    table->staged.count = 0;
    return whole;
}

takt_result tk_ecs_unlock(takt_ecs *ecs, takt_component component) {
    tk_group tables = locked_with(ecs, component);
    for (int32_t i = 0; i < tables.table_count; i++) member_of(ecs, &tables, i)->locks--;
    if (tk_ecs_table(ecs, component)->locks) return TAKT_OK;
    bool whole = true;
    for (int32_t i = 0; i < tables.table_count; i++) reclaim_vacated(member_of(ecs, &tables, i));
    for (int32_t i = 0; i < tables.table_count; i++) remove_vacated(ecs, member_of(ecs, &tables, i));
    for (int32_t i = 0; i < tables.table_count; i++) whole &= append_staged(ecs, member_of(ecs, &tables, i));
    return whole ? TAKT_OK : tk_out_of_memory();
}
