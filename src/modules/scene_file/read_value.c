// From JSON to values of reflected types.
#include <math.h>
#include <stdio.h>
#include <takt/draw.h>

#include "content/content.h"
#include "modules/assets/assets.h"
#include "modules/scene_file/module.h"

enum {
    MAX_UNKNOWN = 1024 // on one entity
};

takt_result tk_reading_fail(const tk_reading *reading, const takt_data *at, const tk_place *place, const char *format,
                            ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tk_place_text where;
    tk_place_spell(place, &where);
    if (reading->node < 0) return tk_source_fail(reading->source, at, "%s%s", where.text, message);
    return tk_source_fail(reading->source, at, "entity \"%s\": %s%s", reading->blueprint->nodes.items[reading->node].id,
                          where.text, message);
}

takt_result tk_reading_refuse(const tk_reading *reading, const takt_data *at, const tk_place *place,
                              const char *wanted) {
    if (at->kind == TAKT_DATA_STRING)
        return tk_reading_fail(reading, at, place, " must be %s, not \"%.60s\"", wanted, at->text);
    if (at->kind == TAKT_DATA_ARRAY)
        return tk_reading_fail(reading, at, place, " must be %s, not a list of %d", wanted, at->children.count);
    const char *found = at->kind == TAKT_DATA_TABLE ? "an object" : takt_data_kind_name(at->kind);
    return tk_reading_fail(reading, at, place, " must be %s, not %s", wanted, at->kind ? found : "null");
}

takt_result tk_reading_keep(tk_reading *reading, const takt_data *member, const tk_place *place, const char *noun,
                            const char *hint) {
    tk_blueprint *blueprint = reading->blueprint;
    tk_node *node = &blueprint->nodes.items[reading->node];
    if (node->unknown.count == MAX_UNKNOWN)
        return tk_reading_fail(reading, member, place, ": more than %d things are unknown; declare them", MAX_UNKNOWN);
    tk_text json = {0};
    tk_place_text where;
    takt_result printed = tk_json_print(&json, member);
    tk_unknown unknown = {takt_string_borrow(tk_copy_text(blueprint->heap, tk_place_spell(place, &where))),
                          takt_string_borrow(member->key),
                          takt_string_borrow(printed == TAKT_OK ? tk_copy_text(blueprint->heap, json.items) : NULL)};
    tk_array_free(NULL, &json);
    TK_TRY(printed);
    if (!blueprint->is_quiet)
        tk_scene_warn(blueprint->sim, "%s:%d: the game has no %s \"%s\", so it is only kept for saving%s",
                      reading->source->path, member->line, noun, member->key, hint);
    if (!unknown.place.text || !unknown.json.text || !tk_array_push(blueprint->heap, &node->unknown, unknown))
        return tk_out_of_memory();
    return TAKT_OK;
}

static takt_result read_double(const tk_reading *reading, const takt_data *data, double *number,
                               const tk_place *place) {
    *number = takt_data_number(data, NAN);
    if (!isnan(*number)) return TAKT_OK;
    const char *word = tk_plain_text(data);
    if (word && !tk_wants_finite(tk_ecs_table(reading->blueprint->sim->ecs, reading->part->component))) {
        if (!strcmp(word, "inf")) *number = INFINITY;
        if (!strcmp(word, "-inf")) *number = -INFINITY;
        if (!isnan(*number) || !strcmp(word, "nan")) return TAKT_OK;
    }
    return tk_reading_refuse(reading, data, place, "a number");
}

static takt_result read_float(const tk_reading *reading, const takt_data *data, float *value, const tk_place *place) {
    double number;
    TK_TRY(read_double(reading, data, &number, place));
    if (isfinite(number) && fabs(number) >= 0x1.ffffffp127)
        return tk_reading_fail(reading, data, place, " is too large for a float; keep it within 3.4e38");
    *value = (float)number;
    return TAKT_OK;
}

static takt_result read_integer(const tk_reading *reading, const takt_data *data, takt_kind kind, void *value,
                                const tk_place *place) {
    bool is_whole =
        data->kind == TAKT_DATA_NUMBER && fabs(data->number) < 0x1p53 && floor(data->number) == data->number;
    if (!is_whole && data->kind != TAKT_DATA_INTEGER) return tk_reading_refuse(reading, data, place, "a whole number");
    int64_t integer = is_whole ? (int64_t)data->number : data->integer;
    if (kind == TAKT_KIND_INT64)
        *(int64_t *)value = integer;
    else if (integer >= INT32_MIN && integer <= INT32_MAX)
        *(int32_t *)value = (int32_t)integer;
    else
        return tk_reading_fail(reading, data, place, " must be from %d to %d", INT32_MIN, INT32_MAX);
    return TAKT_OK;
}

static takt_result read_string(const tk_reading *reading, const takt_data *data, takt_string *string,
                               const tk_place *place) {
    if (data->kind == TAKT_DATA_STRING) {
        *string = (takt_string){data->text, (int32_t)data->length};
        return TAKT_OK;
    }
    const char *hex = takt_data_count(data) == 1 ? tk_plain_text(takt_data_get(data, "hex")) : NULL;
    size_t digits = hex ? strlen(hex) : 0;
    if (!hex || digits % 2 || strspn(hex, "0123456789abcdef") != digits)
        return tk_reading_refuse(reading, data, place, "a string");
    unsigned char *bytes = tk_alloc_zeroed(reading->blueprint->heap, digits / 2 + 1);
    if (!bytes) return tk_out_of_memory();
    for (size_t i = 0; i < digits; i++)
        bytes[i / 2] = (unsigned char)(bytes[i / 2] * 16 + (hex[i] <= '9' ? hex[i] - '0' : hex[i] - 'a' + 10));
    *string = (takt_string){(const char *)bytes, (int32_t)(digits / 2)};
    return TAKT_OK;
}

static takt_result read_choice(const tk_reading *reading, const takt_data *data, const takt_type *type, int32_t *choice,
                               const tk_place *place) {
    const char *text = tk_plain_text(data);
    for (*choice = 0; text && *choice < type->count; ++*choice)
        if (!strcmp(text, type->choices[*choice])) return TAKT_OK;
    char wanted[512] = "one of";
    for (int32_t i = 0; i < type->count; i++)
        snprintf(wanted + strlen(wanted), sizeof wanted - strlen(wanted), "%s \"%s\"", i ? "," : "", type->choices[i]);
    return tk_reading_refuse(reading, data, place, wanted);
}

static takt_result read_vector(const tk_reading *reading, const takt_data *data, const takt_type *type, float *parts,
                               const tk_place *place) {
    static const char *const shapes[] = {"[x, y]", "[x, y, z]", "[x, y, z, w]", "\"#rrggbb\" or [r, g, b, a]"};
    const char *text = type->kind == TAKT_KIND_COLOR ? tk_plain_text(data) : NULL;
    size_t digits = text && *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits == 3 || digits == 4 || digits == 6 || digits == 8) && !text[digits + 1]) {
        *(takt_color *)parts = takt_color_parse(text);
        return TAKT_OK;
    }
    int32_t count = (int32_t)(type->size / sizeof(float));
    if (data->kind != TAKT_DATA_ARRAY || data->children.count != count)
        return tk_reading_refuse(reading, data, place, shapes[type->kind - TAKT_KIND_VEC2]);
    for (int32_t i = 0; i < count; i++)
        TK_TRY(read_float(reading, data->children.items[i], &parts[i], &(tk_place){place, NULL, i}));
    return TAKT_OK;
}

static takt_result read_asset(const tk_reading *reading, const takt_data *data, takt_asset *asset,
                              const tk_place *place) {
    *asset = (takt_asset){0};
    if (data->kind == TAKT_DATA_NULL) return TAKT_OK;
    if (!tk_plain_text(data)) return tk_reading_refuse(reading, data, place, "the path of an asset, or null");
    const tk_asset *found = tk_content_load(tk_assets_content(reading->blueprint->sim), data->text, TAKT_ASSET_NONE);
    if (!found) return tk_reading_fail(reading, data, place, ": %s", takt_error_message());
    *asset = found->id;
    return TAKT_OK;
}

static takt_result read_reference(tk_reading *reading, const takt_data *data, takt_entity *entity,
                                  const tk_place *place) {
    *entity = (takt_entity){0};
    if (data->kind == TAKT_DATA_NULL) return TAKT_OK;
    int32_t index = tk_reading_find(reading, data, tk_plain_text(data), place);
    if (index < 0) return takt_error_code();
    entity->id = (uint64_t)index + 1;
    reading->part->has_references = true;
    return TAKT_OK;
}

static takt_result read_list(tk_reading *reading, const takt_data *data, const takt_type *element, takt_list *list,
                             const tk_place *place) {
    if (data->kind != TAKT_DATA_ARRAY) return tk_reading_refuse(reading, data, place, "a list");
    *list = (takt_list){0};
    TK_TRY(tk_list_resize(reading->blueprint->heap, list, element, data->children.count));
    for (int32_t i = 0; i < list->count; i++)
        TK_TRY(tk_read_value(reading, data->children.items[i], element, (char *)list->items + (size_t)i * element->size,
                             &(tk_place){place, NULL, i}));
    return TAKT_OK;
}

static takt_result read_member(tk_reading *reading, const takt_data *member, const takt_type *type, char *record,
                               const tk_place *place) {
    for (const takt_field *field = type->fields; field < type->fields + type->count; field++) {
        if (strcmp(field->name, member->key) != 0) continue;
        TK_TRY(tk_read_value(reading, member, field->type, record + field->offset, &(tk_place){place, field->name}));
        const takt_type alone = {"", TAKT_KIND_RECORD, .count = 1, .fields = field};
        if (!(field->min < field->max) || tk_value_check(&alone, record, true) == TAKT_OK) return TAKT_OK;
        return tk_reading_fail(reading, member, place, "%s", takt_error_message());
    }
    tk_suggestion near = {.wanted = member->key};
    for (int32_t i = 0; i < type->count; i++) tk_suggest(&near, type->fields[i].name);
    char noun[160];
    snprintf(noun, sizeof noun, "%s field", type->name);
    return tk_reading_keep(reading, member, place, noun, near.hint);
}

takt_result tk_read_value(tk_reading *reading, const takt_data *data, const takt_type *type, void *value,
                          const tk_place *place) {
    switch (type->kind) {
    case TAKT_KIND_FLOAT: return read_float(reading, data, value, place);
    case TAKT_KIND_DOUBLE: return read_double(reading, data, value, place);
    case TAKT_KIND_INT32:
    case TAKT_KIND_INT64: return read_integer(reading, data, type->kind, value, place);
    case TAKT_KIND_BOOL:
        *(bool *)value = takt_data_boolean(data, false);
        return data->kind == TAKT_DATA_BOOLEAN ? TAKT_OK : tk_reading_refuse(reading, data, place, "true or false");
    case TAKT_KIND_STRING: return read_string(reading, data, value, place);
    case TAKT_KIND_ENUM: return read_choice(reading, data, type, value, place);
    case TAKT_KIND_ASSET: return read_asset(reading, data, value, place);
    case TAKT_KIND_ENTITY: return read_reference(reading, data, value, place);
    case TAKT_KIND_LIST: return read_list(reading, data, type->element, value, place);
    case TAKT_KIND_RECORD:
        if (data->kind != TAKT_DATA_TABLE) return tk_reading_refuse(reading, data, place, "an object");
        for (int32_t i = 0; i < data->children.count; i++)
            TK_TRY(read_member(reading, data->children.items[i], type, value, place));
        return TAKT_OK;
    default: return read_vector(reading, data, type, value, place);
    }
}
