#include "ecs/value.h"

#include "base/hash.h"

enum {
    MAX_STRING = 1 << 28
};

// The parts of a value are a record's fields or a list's items.
static int32_t part_count(const takt_type *type, const void *value) {
    if (type->kind == TAKT_KIND_LIST) return ((const takt_list *)value)->count;
    return type->kind == TAKT_KIND_RECORD ? type->count : 0;
}

static const takt_type *part_type(const takt_type *type, int32_t i) {
    return type->kind == TAKT_KIND_LIST ? type->element : type->fields[i].type;
}

static void *part_at(const takt_type *type, const void *value, int32_t i) {
    if (type->kind == TAKT_KIND_RECORD) return (char *)value + type->fields[i].offset;
    return (char *)((const takt_list *)value)->items + (size_t)i * type->element->size;
}

// As part_count, but 0 for a list whose items need no visit.
static int32_t busy_part_count(const takt_type *type, const void *value) {
    return type->kind == TAKT_KIND_LIST && tk_type_is_plain(type->element) ? 0 : part_count(type, value);
}

static bool is_number(takt_kind kind) {
    return kind <= TAKT_KIND_INT64;
}

static double read_number(takt_kind kind, const void *value) {
    switch (kind) {
    case TAKT_KIND_FLOAT: return *(const float *)value;
    case TAKT_KIND_INT32: return *(const int32_t *)value;
    case TAKT_KIND_INT64: return (double)*(const int64_t *)value;
    default: return *(const double *)value;
    }
}

// Converting past an integer's range differs between processors.
static double bounded(double number, double low, double high) {
    return number >= low ? (number <= high ? number : high) : low;
}

static void write_number(takt_kind kind, void *value, double number) {
    switch (kind) {
    case TAKT_KIND_FLOAT: *(float *)value = (float)number; break;
    case TAKT_KIND_INT32: *(int32_t *)value = (int32_t)bounded(number, INT32_MIN, INT32_MAX); break;
    case TAKT_KIND_INT64: *(int64_t *)value = (int64_t)bounded(number, -0x1p63, 0x1p63 - 1024); break;
    default: *(double *)value = number;
    }
}

void tk_number_convert(takt_kind from, const void *number, takt_kind to, void *value) {
    write_number(to, value, read_number(from, number));
}

static bool is_in_range(const takt_field *field, const void *value) {
    takt_kind kind = field->type->kind;
    if (!is_number(kind) || !(field->min < field->max)) return true;
    double number = read_number(kind, value);
    if (kind == TAKT_KIND_FLOAT) return number >= (float)field->min && number <= (float)field->max;
    return number >= field->min && number <= field->max;
}

static void clamp_field(const takt_field *field, void *value) {
    takt_kind kind = field->type->kind;
    if (!is_in_range(field, value))
        write_number(kind, value, bounded(read_number(kind, value), field->min, field->max));
}

void tk_value_clamp(const takt_type *type, void *value) {
    for (int32_t i = 0, count = busy_part_count(type, value); i < count; i++) {
        if (type->kind == TAKT_KIND_RECORD) clamp_field(&type->fields[i], part_at(type, value, i));
        tk_value_clamp(part_type(type, i), part_at(type, value, i));
    }
}

static int32_t initial_choice(const takt_field *field) {
    for (int32_t i = 0; field->initial_text && i < field->type->count; i++)
        if (!strcmp(field->type->choices[i], field->initial_text)) return i;
    return (int32_t)field->initial[0];
}

// Into zeroed memory; strings borrow the registry's text.
static void write_defaults(const takt_field *field, void *value) {
    const takt_type *type = field->type;
    float *floats = value;
    switch (type->kind) {
    case TAKT_KIND_BOOL: *(bool *)value = field->initial[0] != 0; break;
    case TAKT_KIND_ENUM: *(int32_t *)value = initial_choice(field); break;
    case TAKT_KIND_STRING: *(takt_string *)value = takt_string_borrow(field->initial_text); break;
    case TAKT_KIND_VEC2:
    case TAKT_KIND_VEC3:
    case TAKT_KIND_QUAT:
    case TAKT_KIND_COLOR:
        for (size_t i = 0; i < type->size / sizeof(float); i++) floats[i] = (float)field->initial[i];
        if (type->kind == TAKT_KIND_QUAT && floats[0] == 0 && floats[1] == 0 && floats[2] == 0) floats[3] = 1;
        break;
    case TAKT_KIND_RECORD:
        for (int32_t i = 0; i < type->count; i++) write_defaults(&type->fields[i], part_at(type, value, i));
        break;
    default:
        if (!is_number(type->kind)) break;
        write_number(type->kind, value, field->initial[0]);
        clamp_field(field, value);
    }
}

// Replaces each string and list with a copy. One that cannot be copied is left empty, so the value can be released.
static bool take_ownership(takt_heap *heap, const takt_type *type, void *value) {
    if (type->kind == TAKT_KIND_STRING) {
        takt_string given = *(takt_string *)value;
        *(takt_string *)value = (takt_string){0};
        return tk_string_assign(heap, value, given.text, (size_t)given.length) == TAKT_OK;
    }
    if (type->kind == TAKT_KIND_LIST) {
        takt_list *list = value, given = *list;
        *list = (takt_list){0};
        if (given.count == 0) return true;
        if (!tk_array_grow(heap, &list->items, &list->capacity, given.count, type->element->size)) return false;
        memcpy(list->items, given.items, (size_t)given.count * type->element->size);
        list->count = given.count;
    }
    bool whole = true;
    for (int32_t i = 0, count = busy_part_count(type, value); i < count; i++)
        whole &= take_ownership(heap, part_type(type, i), part_at(type, value, i));
    return whole;
}

static takt_result own_or_release(takt_heap *heap, const takt_type *type, void *value) {
    if (take_ownership(heap, type, value)) return TAKT_OK;
    tk_value_release(heap, type, value);
    return tk_out_of_memory();
}

takt_result tk_value_init(takt_heap *heap, const takt_type *type, void *value) {
    memset(value, 0, type->size);
    write_defaults(&(takt_field){.type = type}, value);
    return own_or_release(heap, type, value);
}

takt_result tk_value_copy(takt_heap *heap, const takt_type *type, void *to, const void *from) {
    memcpy(to, from, type->size);
    return own_or_release(heap, type, to);
}

void tk_value_release(takt_heap *heap, const takt_type *type, void *value) {
    if (type->kind == TAKT_KIND_STRING) {
        takt_string *string = value;
        if (string->capacity) tk_free(heap, (char *)string->text, (size_t)string->capacity);
        *string = (takt_string){0};
        return;
    }
    bool is_list = type->kind == TAKT_KIND_LIST;
    takt_list *list = value;
    if (is_list && !list->capacity) *list = (takt_list){0};
    for (int32_t i = 0, count = busy_part_count(type, value); i < count; i++)
        tk_value_release(heap, part_type(type, i), part_at(type, value, i));
    if (!is_list) return;
    tk_free(heap, list->items, (size_t)list->capacity * type->element->size);
    *list = (takt_list){0};
}

void *tk_value_new(takt_heap *heap, const takt_type *type, const void *from) {
    void *value = tk_alloc(heap, type->size);
    if (!value) {
        tk_out_of_memory();
        return NULL;
    }
    if ((from ? tk_value_copy(heap, type, value, from) : tk_value_init(heap, type, value)) == TAKT_OK) return value;
    tk_free(heap, value, type->size);
    return NULL;
}

void tk_value_delete(takt_heap *heap, const takt_type *type, void *value) {
    if (!value) return;
    tk_value_release(heap, type, value);
    tk_free(heap, value, type->size);
}

takt_result tk_value_assign(takt_heap *heap, const takt_type *type, void *to, const void *from) {
    TK_TRY(tk_value_check(type, from, false));
    void *copy = tk_value_new(heap, type, from);
    if (!copy) return TAKT_ERROR_LIMIT;
    tk_value_clamp(type, copy);
    tk_value_release(heap, type, to);
    memcpy(to, copy, type->size);
    tk_free(heap, copy, type->size);
    return TAKT_OK;
}

static takt_result check_shape(const takt_type *type, const void *value) {
    const takt_string *string = value;
    const takt_list *list = value;
    const int32_t *choice = value;
    if (type->kind == TAKT_KIND_STRING && (string->length < 0 || (string->length && !string->text)))
        return takt_error_set(TAKT_ERROR_ARGUMENT, " is not a string; make one with takt_string_borrow");
    if (type->kind == TAKT_KIND_LIST && (list->count < 0 || (list->count && !list->items)))
        return takt_error_set(TAKT_ERROR_ARGUMENT, " has a count of %d but not that many items", list->count);
    if (type->kind == TAKT_KIND_ENUM && (*choice < 0 || *choice >= type->count))
        return takt_error_set(TAKT_ERROR_ARGUMENT, " is %d, but its choices run from 0 to %d", *choice,
                              type->count - 1);
    return TAKT_OK;
}

// Each level of a failure puts its own step of the path before the message.
static takt_result check(const takt_type *type, const void *value, bool ranges) {
    TK_TRY(check_shape(type, value));
    for (int32_t i = 0, count = busy_part_count(type, value); i < count; i++) {
        const void *part = part_at(type, value, i);
        const takt_field *field = type->kind == TAKT_KIND_RECORD ? &type->fields[i] : NULL;
        if (field && ranges && !is_in_range(field, part))
            return takt_error_set(TAKT_ERROR_ARGUMENT, ".%s is %g, outside its range of %g to %g", field->name,
                                  read_number(field->type->kind, part), field->min, field->max);
        if (check(part_type(type, i), part, ranges) == TAKT_OK) continue;
        if (field) return takt_error_set(TAKT_ERROR_ARGUMENT, ".%s%s", field->name, takt_error_message());
        return takt_error_set(TAKT_ERROR_ARGUMENT, "[%d]%s", i, takt_error_message());
    }
    return TAKT_OK;
}

takt_result tk_value_check(const takt_type *type, const void *value, bool ranges) {
    if (check(type, value, ranges) == TAKT_OK) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s%s", type->name, takt_error_message());
}

uint64_t tk_value_hash(uint64_t hash, const takt_type *type, const void *value) {
    const takt_string *string = value;
    switch (type->kind) {
    case TAKT_KIND_DOUBLE: return tk_hash_double(hash, *(const double *)value);
    case TAKT_KIND_BOOL: return tk_hash_u64(hash, *(const bool *)value);
    case TAKT_KIND_INT32:
    case TAKT_KIND_ENUM: return tk_hash_u64(hash, *(const uint32_t *)value);
    case TAKT_KIND_INT64:
    case TAKT_KIND_ASSET:
    case TAKT_KIND_ENTITY: return tk_hash_u64(hash, *(const uint64_t *)value);
    case TAKT_KIND_STRING: return tk_hash_bytes(hash, string->text, (size_t)string->length);
    case TAKT_KIND_LIST:
    case TAKT_KIND_RECORD: break;
    default: return tk_hash_floats(hash, value, (int)(type->size / sizeof(float)));
    }
    int32_t count = part_count(type, value);
    for (int32_t i = 0; i < count; i++) hash = tk_value_hash(hash, part_type(type, i), part_at(type, value, i));
    return tk_hash_u64(hash, (uint64_t)count);
}

takt_string takt_string_borrow(const char *text) {
    size_t length = text ? strlen(text) : 0;
    return (takt_string){text, length <= MAX_STRING ? (int32_t)length : -1, 0};
}

const char *takt_string_text(takt_string string) {
    return string.text ? string.text : "";
}

takt_result tk_string_assign(takt_heap *heap, takt_string *string, const char *text, size_t length) {
    if (length > MAX_STRING) return takt_error_set(TAKT_ERROR_LIMIT, "a string holds at most %d bytes", MAX_STRING);
    takt_string copy = {0};
    if (length) {
        char *bytes = tk_alloc(heap, length + 1);
        if (!bytes) return tk_out_of_memory();
        memcpy(bytes, text, length);
        bytes[length] = 0;
        copy = (takt_string){bytes, (int32_t)length, (int32_t)length + 1};
    }
    if (string->capacity) tk_free(heap, (char *)string->text, (size_t)string->capacity);
    *string = copy;
    return TAKT_OK;
}

takt_result tk_list_resize(takt_heap *heap, takt_list *list, const takt_type *item_type, int32_t count) {
    if (count < 0) return takt_error_set(TAKT_ERROR_ARGUMENT, "a list cannot have %d items", count);
    const takt_type type = {.kind = TAKT_KIND_LIST, .element = item_type};
    if (!list->capacity) TK_TRY(own_or_release(heap, &type, list));
    if (count > list->capacity && !tk_array_grow(heap, &list->items, &list->capacity, count, item_type->size))
        return tk_out_of_memory();
    int32_t before = list->count;
    while (list->count > count) tk_value_release(heap, item_type, part_at(&type, list, --list->count));
    for (; list->count < count; list->count++) {
        if (tk_value_init(heap, item_type, part_at(&type, list, list->count)) == TAKT_OK) continue;
        tk_list_resize(heap, list, item_type, before);
        return TAKT_ERROR_LIMIT;
    }
    return TAKT_OK;
}
