// The registry of types: checked copies of descriptions, laid out and kept in the state heap.
#include "base/hash.h"
#include "base/suggest.h"
#include "ecs/value.h"

enum {
    MAX_DEPTH = 16,
    MAX_MEMBERS = 1024,
    MAX_PARTS = 1 << 16,
    MAX_SIZE = 1 << 16,
    MAX_NAME = 127
};

#define SIMPLE(type, label, kind) const takt_type takt_type_##type = {label, kind, sizeof(type), _Alignof(type)}
SIMPLE(float, "float", TAKT_KIND_FLOAT);
SIMPLE(double, "number", TAKT_KIND_DOUBLE);
SIMPLE(int32_t, "int32", TAKT_KIND_INT32);
SIMPLE(int64_t, "integer", TAKT_KIND_INT64);
SIMPLE(_Bool, "boolean", TAKT_KIND_BOOL);
SIMPLE(takt_string, "string", TAKT_KIND_STRING);
SIMPLE(takt_vec2, "vec2", TAKT_KIND_VEC2);
SIMPLE(takt_vec3, "vec3", TAKT_KIND_VEC3);
SIMPLE(takt_quat, "quat", TAKT_KIND_QUAT);
SIMPLE(takt_color, "color", TAKT_KIND_COLOR);
SIMPLE(takt_asset, "asset", TAKT_KIND_ASSET);
SIMPLE(takt_entity, "entity", TAKT_KIND_ENTITY);
const takt_type takt_type_takt_strings = {"strings", TAKT_KIND_LIST, sizeof(takt_list), _Alignof(takt_list),
                                          .element = TAKT_TYPE(takt_string)};

// The one description of a kind that needs no more than its kind, or NULL.
static const takt_type *simple_type(takt_kind kind) {
    switch (kind) {
    case TAKT_KIND_FLOAT: return TAKT_TYPE(float);
    case TAKT_KIND_DOUBLE: return TAKT_TYPE(double);
    case TAKT_KIND_INT32: return TAKT_TYPE(int32_t);
    case TAKT_KIND_INT64: return TAKT_TYPE(int64_t);
    case TAKT_KIND_BOOL: return TAKT_TYPE(bool);
    case TAKT_KIND_STRING: return TAKT_TYPE(takt_string);
    case TAKT_KIND_VEC2: return TAKT_TYPE(takt_vec2);
    case TAKT_KIND_VEC3: return TAKT_TYPE(takt_vec3);
    case TAKT_KIND_QUAT: return TAKT_TYPE(takt_quat);
    case TAKT_KIND_COLOR: return TAKT_TYPE(takt_color);
    case TAKT_KIND_ASSET: return TAKT_TYPE(takt_asset);
    case TAKT_KIND_ENTITY: return TAKT_TYPE(takt_entity);
    default: return NULL;
    }
}

static const char *name_of(const takt_type *type) {
    return type->name ? type->name : "";
}

static const char *member_name(const takt_type *type, int32_t index) {
    return type->kind == TAKT_KIND_ENUM ? type->choices[index] : type->fields[index].name;
}

static takt_result check_member_names(const takt_type *type) {
    bool is_enum = type->kind == TAKT_KIND_ENUM;
    const char *noun = is_enum ? "choice" : "field";
    if (type->count < is_enum || type->count > MAX_MEMBERS ||
        (type->count && (is_enum ? !type->choices : !type->fields)))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "needs from %d to %d %ss", is_enum, MAX_MEMBERS, noun);
    for (int32_t i = 0; i < type->count; i++) {
        const char *name = member_name(type, i);
        if (!name || !*name || strlen(name) > MAX_NAME)
            return takt_error_set(TAKT_ERROR_ARGUMENT, "%s %d needs a name of 1 to %d bytes", noun, i + 1, MAX_NAME);
        for (int32_t j = 0; j < i; j++)
            if (!strcmp(name, member_name(type, j)))
                return takt_error_set(TAKT_ERROR_ARGUMENT, "has the %s \"%s\" twice", noun, name);
    }
    return TAKT_OK;
}

static takt_result check_default_choice(const takt_field *field) {
    const takt_type *type = field->type;
    if (!field->initial_text) {
        if (field->initial[0] >= 0 && field->initial[0] < type->count) return TAKT_OK;
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the default %g is not one of the choices", field->initial[0]);
    }
    tk_suggestion near = {.wanted = field->initial_text};
    for (int32_t i = 0; i < type->count; i++) {
        if (!strcmp(type->choices[i], field->initial_text)) return TAKT_OK;
        tk_suggest(&near, type->choices[i]);
    }
    return takt_error_set(TAKT_ERROR_ARGUMENT, "the default \"%s\" is not one of the choices%s", near.wanted,
                          near.hint);
}

static takt_result check_default(const takt_field *field) {
    if (field->type->kind == TAKT_KIND_ENUM) return check_default_choice(field);
    double initial = field->initial[0];
    if (field->type->kind > TAKT_KIND_INT64) return TAKT_OK;
    // A zero may just have been left out; it starts at the nearer end of the range.
    if (field->min < field->max && initial != 0 && !(initial >= field->min && initial <= field->max))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "the default %g is outside the range %g to %g", initial, field->min,
                              field->max);
    return TAKT_OK;
}

static takt_result check_type(const takt_type *type, int depth, int32_t *parts) {
    if (!type) return takt_error_set(TAKT_ERROR_ARGUMENT, "has no type");
    if (depth > MAX_DEPTH || ++*parts > MAX_PARTS)
        return takt_error_set(TAKT_ERROR_LIMIT, "a type nests at most %d deep, with %d parts", MAX_DEPTH, MAX_PARTS);
    if (simple_type(type->kind)) return TAKT_OK;
    if (type->kind == TAKT_KIND_LIST) return check_type(type->element, depth + 1, parts);
    if (type->kind != TAKT_KIND_ENUM && type->kind != TAKT_KIND_RECORD)
        return takt_error_set(TAKT_ERROR_ARGUMENT, "has the unknown kind %d", (int)type->kind);
    TK_TRY(check_member_names(type));
    for (int32_t i = 0; type->kind == TAKT_KIND_RECORD && i < type->count; i++) {
        const takt_field *field = &type->fields[i];
        takt_result result = check_type(field->type, depth + 1, parts);
        if (result == TAKT_OK) result = check_default(field);
        if (result != TAKT_OK) return takt_error_set(result, "field \"%s\": %s", field->name, takt_error_message());
    }
    return TAKT_OK;
}

uint64_t tk_type_fingerprint(const takt_type *type) {
    uint64_t hash = tk_hash_u64(0, type->kind);
    if (simple_type(type->kind)) return hash;
    hash = tk_hash_u64(hash, tk_hash_text(name_of(type)));
    if (type->kind == TAKT_KIND_LIST) return tk_hash_u64(hash, tk_type_fingerprint(type->element)) | 1;
    for (int32_t i = 0; i < type->count; i++) {
        hash = tk_hash_u64(hash, tk_hash_text(member_name(type, i)));
        if (type->kind == TAKT_KIND_ENUM) continue;
        const takt_field *field = &type->fields[i];
        hash = tk_hash_u64(hash, tk_type_fingerprint(field->type));
        hash = tk_hash_u64(hash, field->initial_text ? tk_hash_text(field->initial_text) : 0);
        hash = tk_hash_double(tk_hash_double(hash, field->min), field->max);
        for (int part = 0; part < 4; part++) hash = tk_hash_double(hash, field->initial[part]);
    }
    return hash | 1;
}

static const takt_type *intern(takt_ecs *ecs, const takt_type *type);

static takt_result copy_choices(takt_heap *heap, takt_type *copy, const takt_type *type) {
    const char **choices = tk_alloc(heap, (size_t)type->count * sizeof *choices);
    if (!choices) return tk_out_of_memory();
    for (int32_t i = 0; i < type->count; i++) {
        choices[i] = tk_copy_text(heap, type->choices[i]);
        if (!choices[i]) return tk_out_of_memory();
    }
    copy->choices = choices;
    copy->count = type->count;
    copy->size = copy->align = sizeof(int32_t);
    return TAKT_OK;
}

static uint32_t round_up(uint32_t offset, uint32_t align) {
    return (offset + align - 1) / align * align;
}

static takt_result lay_out_fields(takt_ecs *ecs, takt_type *copy, const takt_type *type) {
    takt_field *fields = tk_alloc(ecs->heap, (size_t)type->count * sizeof *fields);
    if (!fields) return tk_out_of_memory();
    copy->fields = fields;
    copy->count = type->count;
    copy->align = 1;
    for (int32_t i = 0; i < type->count; i++) {
        const takt_field *given = &type->fields[i];
        takt_field *field = memcpy(&fields[i], given, sizeof *field);
        field->type = intern(ecs, given->type);
        if (!field->type) return takt_error_code();
        field->name = tk_copy_text(ecs->heap, given->name);
        if (given->initial_text) field->initial_text = tk_copy_text(ecs->heap, given->initial_text);
        if (!field->name || (given->initial_text && !field->initial_text)) return tk_out_of_memory();
        field->offset = round_up(copy->size, field->type->align);
        copy->size = field->offset + field->type->size;
        if (copy->align < field->type->align) copy->align = field->type->align;
    }
    copy->size = round_up(copy->size, copy->align);
    if (copy->size > MAX_SIZE)
        return takt_error_set(TAKT_ERROR_LIMIT, "a record holds at most %d bytes; put the bulk in a list", MAX_SIZE);
    return TAKT_OK;
}

static takt_result copy_members(takt_ecs *ecs, takt_type *copy, const takt_type *type) {
    if (type->kind == TAKT_KIND_ENUM) return copy_choices(ecs->heap, copy, type);
    if (type->kind == TAKT_KIND_RECORD) return lay_out_fields(ecs, copy, type);
    copy->size = sizeof(takt_list);
    copy->align = _Alignof(takt_list);
    copy->element = intern(ecs, type->element);
    return copy->element ? TAKT_OK : takt_error_code();
}

static const takt_type *copy_type(takt_ecs *ecs, const takt_type *type, uint64_t fingerprint) {
    takt_type *copy = tk_alloc(ecs->heap, sizeof *copy);
    const char *name = tk_copy_text(ecs->heap, name_of(type));
    if (copy && name) {
        *copy = (takt_type){.name = name, .kind = type->kind};
        if (copy_members(ecs, copy, type) != TAKT_OK) return NULL;
        if (tk_map_put(ecs->heap, &ecs->type_by_fingerprint, fingerprint, (uintptr_t)copy)) return copy;
    }
    tk_out_of_memory();
    return NULL;
}

static const takt_type *intern(takt_ecs *ecs, const takt_type *type) {
    if (simple_type(type->kind)) return simple_type(type->kind);
    uint64_t fingerprint = tk_type_fingerprint(type);
    const takt_type *known = (const takt_type *)(uintptr_t)tk_map_get(&ecs->type_by_fingerprint, fingerprint);
    if (!known) known = copy_type(ecs, type, fingerprint);
    if (!known || !type->size || type->size == known->size) return known;
    takt_error_set(TAKT_ERROR_ARGUMENT, "its fields take %u bytes but its struct takes %u; list every member, in order",
                   known->size, type->size);
    return NULL;
}

const takt_type *tk_type_register(takt_ecs *ecs, const takt_type *type) {
    if (!type) {
        takt_error_set(TAKT_ERROR_ARGUMENT, "the type is NULL; pass TAKT_TYPE(name)");
        return NULL;
    }
    int32_t parts = 0;
    const takt_type *known = check_type(type, 0, &parts) == TAKT_OK ? intern(ecs, type) : NULL;
    if (!known) takt_error_set(takt_error_code(), "\"%s\": %s", name_of(type), takt_error_message());
    return known;
}

bool tk_type_is_plain(const takt_type *type) {
    if (type->kind == TAKT_KIND_STRING || type->kind == TAKT_KIND_LIST || type->kind == TAKT_KIND_ENUM) return false;
    for (int32_t i = 0; i < type->count; i++)
        if (type->fields[i].min < type->fields[i].max || !tk_type_is_plain(type->fields[i].type)) return false;
    return true;
}
