// Reflected records as saves. A record is a table of its fields' names, and an enum is its choice's name.
#include <math.h>

#include "base/packed.h"
#include "ecs/value.h"
#include "modules/save/save.h"
#include "sim/sim.h"

static int32_t float_count(const takt_type *type) {
    return (int32_t)(type->size / sizeof(float));
}

static tk_packed packed_text(const char *text, size_t size) {
    return (tk_packed){TK_PACKED_STRING, .string = {text, size}};
}

static takt_result pack_value(tk_text *out, const takt_type *type, const void *value);

// Each level of a refusal puts its own step of the path before the message.
static takt_result pack_record(tk_text *out, const takt_type *type, const char *value) {
    TK_TRY(tk_pack(out, (tk_packed){TK_PACKED_TABLE, .pairs = type->count}));
    for (int32_t i = 0; i < type->count; i++) {
        const takt_field *field = &type->fields[i];
        TK_TRY(tk_pack(out, packed_text(field->name, strlen(field->name))));
        takt_result result = pack_value(out, field->type, value + field->offset);
        if (result == TAKT_ERROR_ARGUMENT) takt_error_set(result, ".%s%s", field->name, takt_error_message());
        TK_TRY(result);
    }
    return TAKT_OK;
}

static takt_result pack_list(tk_text *out, const takt_type *element, const takt_list *list) {
    TK_TRY(tk_pack(out, (tk_packed){TK_PACKED_TABLE, .items = list->count}));
    for (int32_t i = 0; i < list->count; i++) {
        takt_result result = pack_value(out, element, (const char *)list->items + (size_t)i * element->size);
        if (result == TAKT_ERROR_ARGUMENT) takt_error_set(result, "[%d]%s", i, takt_error_message());
        TK_TRY(result);
    }
    return TAKT_OK;
}

static takt_result pack_vector(tk_text *out, const takt_type *type, const float *parts) {
    tk_packed_shape shape = (tk_packed_shape)(TK_SHAPE_VEC2 + (type->kind - TAKT_KIND_VEC2));
    TK_TRY(tk_pack(out, (tk_packed){TK_PACKED_TABLE, shape, .items = float_count(type)}));
    for (int32_t i = 0; i < float_count(type); i++) TK_TRY(pack_value(out, TAKT_TYPE(float), &parts[i]));
    return TAKT_OK;
}

static takt_result pack_handle(tk_text *out, const void *id, const char *noun, const char *instead) {
    if (!*(const uint64_t *)id) return tk_pack(out, (tk_packed){TK_PACKED_FALSE});
    return takt_error_set(TAKT_ERROR_ARGUMENT, " is %s, which a save cannot hold; save %s", noun, instead);
}

static takt_result pack_choice(tk_text *out, const char *choice) {
    return tk_pack(out, packed_text(choice, strlen(choice)));
}

static takt_result pack_value(tk_text *out, const takt_type *type, const void *value) {
    const takt_string *string = value;
    switch (type->kind) {
    case TAKT_KIND_FLOAT: return tk_pack(out, (tk_packed){TK_PACKED_FLOAT, .number = *(const float *)value});
    case TAKT_KIND_DOUBLE: return tk_pack(out, (tk_packed){TK_PACKED_FLOAT, .number = *(const double *)value});
    case TAKT_KIND_INT32: return tk_pack(out, (tk_packed){TK_PACKED_INTEGER, .integer = *(const int32_t *)value});
    case TAKT_KIND_INT64: return tk_pack(out, (tk_packed){TK_PACKED_INTEGER, .integer = *(const int64_t *)value});
    case TAKT_KIND_BOOL: return tk_pack(out, (tk_packed){*(const bool *)value ? TK_PACKED_TRUE : TK_PACKED_FALSE});
    case TAKT_KIND_STRING: return tk_pack(out, packed_text(string->text, (size_t)string->length));
    case TAKT_KIND_ENUM: return pack_choice(out, type->choices[*(const int32_t *)value]);
    case TAKT_KIND_ASSET: return pack_handle(out, value, "an asset", "its path");
    case TAKT_KIND_ENTITY: return pack_handle(out, value, "an entity", "its name, or what it takes to make it again");
    case TAKT_KIND_LIST: return pack_list(out, type->element, value);
    case TAKT_KIND_RECORD: return pack_record(out, type, value);
    default: return pack_vector(out, type, value);
    }
}

// Swaps the type for the registry's.
static takt_result prepare(takt_sim *sim, const takt_type **type) {
    TK_TRY(tk_sim_writable(sim));
    *type = tk_type_register(sim->ecs, *type);
    if (!*type) return takt_error_code();
    if ((*type)->kind == TAKT_KIND_RECORD) return TAKT_OK;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "a save's type must be a record; declare one with TAKT_RECORD");
}

takt_result takt_save_write(takt_sim *sim, const char *slot, const takt_type *type, const void *value) {
    TK_TRY(prepare(sim, &type));
    if (!value) return takt_error_set(TAKT_ERROR_ARGUMENT, "the value to save is NULL; to empty a slot, delete it");
    TK_TRY(tk_value_check(type, value, false));
    tk_text *table = &tk_saves_of(sim)->table;
    table->count = 0;
    takt_result result = pack_value(table, type, value);
    if (result == TAKT_ERROR_ARGUMENT) takt_error_set(result, "%s%s", type->name, takt_error_message());
    TK_TRY(result);
    takt_packed_save save = {{table->items, (size_t)table->count}, takt_save_version(sim)};
    return takt_save_write_packed(sim, slot, save);
}

// Reading leaves a value as it is where the save has something of another kind.
typedef struct reader {
    tk_unpacker in;
    takt_heap *heap;
} reader;

static bool is_text(tk_packed found, const char *text, size_t size) {
    return found.tag == TK_PACKED_STRING && found.string.size == size && memcmp(found.string.data, text, size) == 0;
}

static void store_number(tk_packed found, takt_kind kind, void *value) {
    bool is_integer = found.tag == TK_PACKED_INTEGER;
    double number = is_integer ? (double)found.integer : found.number;
    if (kind == TAKT_KIND_FLOAT) *(float *)value = (float)number;
    if (kind == TAKT_KIND_DOUBLE) *(double *)value = number;
    if (!is_integer && !(fabs(number) < 0x1p63)) return;
    int64_t whole = is_integer ? found.integer : (int64_t)(fabs(number) < 0x1p52 ? floor(number + 0.5) : number);
    if (kind == TAKT_KIND_INT64) *(int64_t *)value = whole;
    if (kind == TAKT_KIND_INT32)
        *(int32_t *)value = (int32_t)(whole < INT32_MIN ? INT32_MIN : whole > INT32_MAX ? INT32_MAX : whole);
}

static takt_result store_string(takt_heap *heap, tk_packed found, const takt_type *type, void *value) {
    if (type->kind == TAKT_KIND_STRING) return tk_string_assign(heap, value, found.string.data, found.string.size);
    for (int32_t i = 0; type->kind == TAKT_KIND_ENUM && i < type->count; i++)
        if (is_text(found, type->choices[i], strlen(type->choices[i]))) *(int32_t *)value = i;
    return TAKT_OK;
}

// A place to read into. With no type, the save's value is skipped.
typedef struct member {
    const takt_type *type;
    void *value;
} member;

static bool is_vector(const takt_type *type) {
    return type->kind >= TAKT_KIND_VEC2 && type->kind <= TAKT_KIND_COLOR;
}

static member item_of(member whole, int32_t index) {
    const takt_type *type = whole.type;
    if (type->kind == TAKT_KIND_LIST)
        return (member){type->element, (char *)((takt_list *)whole.value)->items + (size_t)index * type->element->size};
    if (is_vector(type) && index < float_count(type)) return (member){TAKT_TYPE(float), (float *)whole.value + index};
    return (member){0};
}

static member field_of(member whole, tk_packed key) {
    const takt_type *type = whole.type;
    for (int32_t i = 0; type->kind == TAKT_KIND_RECORD && i < type->count; i++) {
        const takt_field *field = &type->fields[i];
        if (is_text(key, field->name, strlen(field->name)))
            return (member){field->type, (char *)whole.value + field->offset};
    }
    const char *letters = type->kind == TAKT_KIND_COLOR ? "rgba" : "xyzw";
    for (int32_t i = 0; is_vector(type) && i < float_count(type); i++)
        if (is_text(key, &letters[i], 1)) return item_of(whole, i);
    return (member){0};
}

static takt_result read_value(reader *from, member into) {
    tk_packed found = tk_unpack(&from->in);
    if (!into.type) {
        tk_unpack_skip(&from->in, found);
        return TAKT_OK;
    }
    takt_kind kind = into.type->kind;
    if (found.tag == TK_PACKED_STRING) return store_string(from->heap, found, into.type, into.value);
    if (found.tag == TK_PACKED_INTEGER || found.tag == TK_PACKED_FLOAT) store_number(found, kind, into.value);
    if (found.tag <= TK_PACKED_TRUE && kind == TAKT_KIND_BOOL) *(bool *)into.value = found.tag == TK_PACKED_TRUE;
    if (found.items && kind == TAKT_KIND_LIST)
        TK_TRY(tk_list_resize(from->heap, into.value, into.type->element, found.items));
    for (int32_t i = 0; i < found.items; i++) TK_TRY(read_value(from, item_of(into, i)));
    for (int32_t i = 0; i < found.pairs; i++) TK_TRY(read_value(from, field_of(into, tk_unpack(&from->in))));
    return TAKT_OK;
}

static takt_result read_record(takt_sim *sim, const char *slot, const takt_type **type, void **value) {
    takt_packed_save save;
    TK_TRY(prepare(sim, type));
    TK_TRY(takt_save_read_packed(sim, slot, &save));
    if (!save.table.data) return TAKT_OK;
    tk_saves *saves = tk_saves_of(sim);
    if (!saves->values) saves->values = tk_heap_create(tk_heap_limit(sim->heap));
    *value = saves->values ? tk_value_new(saves->values, *type, NULL) : NULL;
    if (!*value) return tk_out_of_memory();
    reader from = {{save.table.data, save.table.data + save.table.size}, saves->values};
    TK_TRY(read_value(&from, (member){*type, *value}));
    if (save.version < saves->state->version && saves->migrate && !saves->is_migrating) {
        saves->is_migrating = true;
        saves->migrate(sim, &(takt_save_migration){slot, *type, *value, save.version});
        saves->is_migrating = false;
    }
    // A second copy, since the hook may have shared or borrowed; assigning brings numbers into their ranges.
    const void *loose = *value;
    *value = tk_value_new(saves->values, *type, NULL);
    return *value ? tk_value_assign(saves->values, *type, *value, loose) : TAKT_ERROR_LIMIT;
}

const void *takt_save_read(takt_sim *sim, const char *slot, const takt_type *type) {
    void *value = NULL;
    return read_record(sim, slot, &type, &value) == TAKT_OK ? value : NULL;
}

takt_result takt_save_read_into(takt_sim *sim, const char *slot, const takt_type *type, void *value) {
    if (!value) return takt_error_set(TAKT_ERROR_ARGUMENT, "the value to read into is NULL");
    void *found = NULL;
    TK_TRY(read_record(sim, slot, &type, &found));
    return found ? tk_value_assign(sim->heap, type, value, found) : TAKT_OK;
}
