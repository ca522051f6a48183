// From values of reflected types to JSON.
#include <math.h>
#include <stdio.h>
#include <takt/assets.h>
#include <takt/draw.h>

#include "modules/scene_file/writing.h"

takt_data *tk_put(const tk_writing *writing, takt_data *parent, const char *key, takt_data_kind kind) {
    takt_data *value = tk_data_add(writing->document, parent, key, key ? strlen(key) : 0, 0);
    if (value) value->kind = (uint8_t)kind;
    return value;
}

static takt_result set_text(const tk_writing *writing, takt_data *data, const char *text) {
    return text ? tk_data_set_text(writing->document, data, TAKT_DATA_STRING, text, strlen(text)) : TAKT_OK;
}

takt_result tk_put_text(const tk_writing *writing, takt_data *parent, const char *key, const char *text) {
    takt_data *value = tk_put(writing, parent, key, TAKT_DATA_NULL);
    return value ? set_text(writing, value, text) : takt_error_code();
}

// The item's unknown members, or NULL. Those that its prefab holds are among them.
static const takt_list *unknown_of(const tk_writing *writing) {
    const scene_origin *origin = tk_origin_of(writing->sim, writing->item->entity);
    return origin && origin->unknown.count ? &origin->unknown : NULL;
}

static bool is_written(const tk_writing *writing, const tk_unknown *unknown) {
    return !unknown->inherited || !writing->item->node;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp((*(takt_data *const *)a)->key, (*(takt_data *const *)b)->key);
}

takt_result tk_close_object(const tk_writing *writing, takt_data *object, const tk_place *place) {
    const takt_list *list = unknown_of(writing);
    tk_place_text here;
    if (list) tk_place_spell(place, &here);
    // Backward, since an override comes after what it overrides.
    for (int32_t i = list ? list->count : 0; i--;) {
        const tk_unknown *unknown = (const tk_unknown *)list->items + i;
        const char *key = takt_string_text(unknown->key);
        if (!is_written(writing, unknown) || strcmp(takt_string_text(unknown->place), here.text) != 0 ||
            takt_data_get(object, key))
            continue;
        TK_TRY(tk_put_text(writing, object, key, takt_string_text(unknown->json)));
        object->children.items[object->children.count - 1]->origin = TK_RAW_JSON;
    }
    bool sorted = tk_sort(object->children.items, object->children.count, sizeof(takt_data *), compare_keys);
    return sorted ? TAKT_OK : tk_out_of_memory();
}

static bool holds_unknown(const tk_writing *writing, const tk_place *place) {
    const takt_list *list = unknown_of(writing);
    if (!list) return false;
    tk_place_text here;
    size_t length = strlen(tk_place_spell(place, &here));
    for (int32_t i = 0; i < list->count; i++) {
        const tk_unknown *unknown = (const tk_unknown *)list->items + i;
        const char *where = takt_string_text(unknown->place);
        if (is_written(writing, unknown) && !strncmp(where, here.text, length) && strchr(".[", where[length]))
            return true;
    }
    return false;
}

static bool is_same_entity(const tk_writing *writing, takt_entity entity, takt_entity base) {
    const tk_item *item = tk_item_of(writing, entity);
    if (base.id >> 32 || !base.id) return item ? entity.id == base.id : !base.id;
    int32_t member = writing->items.items[writing->item->instance].members[base.id - 1];
    return member == (item ? item - writing->items.items + 1 : 0);
}

static bool is_same(const tk_writing *writing, const takt_type *type, const void *value, const void *base) {
    const takt_string *text = value, *base_text = base;
    const takt_list *list = value, *base_list = base;
    switch (type->kind) {
    case TAKT_KIND_ENTITY: return is_same_entity(writing, *(const takt_entity *)value, *(const takt_entity *)base);
    case TAKT_KIND_STRING:
        return text->length == base_text->length &&
               (!text->length || !memcmp(text->text, base_text->text, (size_t)text->length));
    case TAKT_KIND_LIST:
        for (int32_t i = 0; i < list->count && list->count == base_list->count; i++) {
            size_t at = (size_t)i * type->element->size;
            if (!is_same(writing, type->element, (char *)list->items + at, (char *)base_list->items + at)) return false;
        }
        return list->count == base_list->count;
    case TAKT_KIND_RECORD:
        for (const takt_field *field = type->fields; field < type->fields + type->count; field++)
            if (!is_same(writing, field->type, (const char *)value + field->offset, (const char *)base + field->offset))
                return false;
        return true;
    default: return tk_value_hash(0, type, value) == tk_value_hash(0, type, base); // by bits, but all NaNs are alike
    }
}

// A reference that leads out of the file is lost, even where it is not written.
static void warn_of_strays(const tk_writing *writing, const takt_type *type, const void *value, const tk_place *place) {
    if (type->kind != TAKT_KIND_ENTITY) return;
    takt_entity entity = *(const takt_entity *)value;
    tk_place_text where;
    if (!tk_item_of(writing, entity) && takt_entity_alive(writing->sim, entity))
        tk_scene_warn(writing->sim, "entity \"%s\": %s refers to an entity that is not written, so it is saved as none",
                      writing->item->id, tk_place_spell(place, &where));
}

bool tk_value_needs_writing(const tk_writing *writing, const takt_type *type, const void *value, const void *base,
                            const tk_place *place) {
    if (type->kind != TAKT_KIND_RECORD) warn_of_strays(writing, type, value, place);
    bool differs = false;
    for (int32_t i = 0; type->kind == TAKT_KIND_RECORD && i < type->count; i++) {
        const takt_field *field = &type->fields[i];
        differs |= tk_value_needs_writing(writing, field->type, (const char *)value + field->offset,
                                          (const char *)base + field->offset, &(tk_place){place, field->name});
    }
    if (type->kind != TAKT_KIND_RECORD) differs = !is_same(writing, type, value, base);
    return differs || (type->kind >= TAKT_KIND_LIST && holds_unknown(writing, place));
}

static takt_result refuse(const tk_place *place, const char *reason) {
    tk_place_text where;
    return takt_error_set(TAKT_ERROR_ARGUMENT, "%s %s", tk_place_spell(place, &where), reason);
}

static takt_result set_number(const tk_writing *writing, takt_data *data, double number, const tk_place *place) {
    if (isfinite(number)) {
        data->kind = TAKT_DATA_NUMBER;
        data->number = number;
        return TAKT_OK;
    }
    if (writing->wants_finite) return refuse(place, "is NaN or infinite; look for a division by zero");
    if (isnan(number)) return set_text(writing, data, "nan");
    return set_text(writing, data, number > 0 ? "inf" : "-inf");
}

static takt_result set_string(const tk_writing *writing, takt_data *data, takt_string string) {
    size_t length = (size_t)string.length;
    if (tk_is_utf8(string.text, length))
        return tk_data_set_text(writing->document, data, TAKT_DATA_STRING, string.text, length);
    char *hex = tk_alloc(writing->document->heap, length * 2 + 1);
    if (!hex) return tk_out_of_memory();
    for (size_t i = 0; i < length; i++) snprintf(hex + i * 2, 3, "%02x", (unsigned char)string.text[i]);
    data->kind = TAKT_DATA_TABLE;
    return tk_put_text(writing, data, "hex", hex);
}

// False unless the text reads back as the very same color.
static bool spell_color(const float parts[4], char text[10]) {
    text[0] = '#';
    for (size_t i = 0; i < 4; i++) {
        if (!(parts[i] >= 0 && parts[i] <= 1)) return false;
        snprintf(text + 1 + i * 2, 3, "%02x", (unsigned)roundf(parts[i] * 255) & 255);
    }
    if (parts[3] == 1) text[7] = 0;
    takt_color again = takt_color_parse(text);
    return tk_hash_floats(0, (float[]){again.r, again.g, again.b, again.a}, 4) == tk_hash_floats(0, parts, 4);
}

static takt_result set_items(const tk_writing *writing, takt_data *data, const takt_type *element, takt_list list,
                             const tk_place *place) {
    data->kind = TAKT_DATA_ARRAY;
    bool has_fields = element->kind == TAKT_KIND_RECORD;
    const void *defaults = has_fields ? tk_value_new(writing->document->heap, element, NULL) : NULL;
    if (has_fields && !defaults) return takt_error_code();
    for (int32_t i = 0; i < list.count; i++)
        TK_TRY(tk_put_value(writing, data, element, (const char *)list.items + (size_t)i * element->size, defaults,
                            &(tk_place){place, NULL, i}));
    return TAKT_OK;
}

static takt_result set_fields(const tk_writing *writing, takt_data *data, const takt_type *type, const char *value,
                              const char *base, const tk_place *place) {
    data->kind = TAKT_DATA_TABLE;
    for (const takt_field *field = type->fields; field < type->fields + type->count; field++) {
        const tk_place inner = {place, field->name};
        if (tk_value_needs_writing(writing, field->type, value + field->offset, base + field->offset, &inner))
            TK_TRY(tk_put_value(writing, data, field->type, value + field->offset, base + field->offset, &inner));
    }
    return tk_close_object(writing, data, place);
}

static takt_result set_asset(const tk_writing *writing, takt_data *data, takt_asset asset, const tk_place *place) {
    const char *path = asset.id ? takt_asset_path(writing->sim, asset) : NULL;
    return asset.id && !path ? refuse(place, "is not a loaded asset; load one") : set_text(writing, data, path);
}

takt_result tk_put_value(const tk_writing *writing, takt_data *parent, const takt_type *type, const void *value,
                         const void *base, const tk_place *place) {
    takt_data *data = tk_put(writing, parent, place->name, TAKT_DATA_NULL);
    if (!data) return takt_error_code();
    const float *floats = value;
    char color[10];
    switch (type->kind) {
    case TAKT_KIND_FLOAT:
        return set_number(writing, data, isfinite(*floats) ? tk_shortest_float(*floats) : *floats, place);
    case TAKT_KIND_DOUBLE: return set_number(writing, data, *(const double *)value, place);
    case TAKT_KIND_INT32:
    case TAKT_KIND_INT64:
        data->kind = TAKT_DATA_INTEGER;
        data->integer = type->kind == TAKT_KIND_INT32 ? *(const int32_t *)value : *(const int64_t *)value;
        return TAKT_OK;
    case TAKT_KIND_BOOL:
        data->kind = TAKT_DATA_BOOLEAN;
        data->boolean = *(const bool *)value;
        return TAKT_OK;
    case TAKT_KIND_STRING: return set_string(writing, data, *(const takt_string *)value);
    case TAKT_KIND_ENUM: return set_text(writing, data, type->choices[*(const int32_t *)value]);
    case TAKT_KIND_ASSET: return set_asset(writing, data, *(const takt_asset *)value, place);
    case TAKT_KIND_ENTITY: {
        const tk_item *item = tk_item_of(writing, *(const takt_entity *)value);
        warn_of_strays(writing, type, value, place);
        return set_text(writing, data, item ? item->id : NULL);
    }
    case TAKT_KIND_LIST: return set_items(writing, data, type->element, *(const takt_list *)value, place);
    case TAKT_KIND_RECORD: return set_fields(writing, data, type, value, base, place);
    default:
        if (type->kind == TAKT_KIND_COLOR && spell_color(floats, color)) return set_text(writing, data, color);
        return set_items(writing, data, TAKT_TYPE(float),
                         (takt_list){(void *)value, (int32_t)(type->size / sizeof(float))}, place);
    }
}
