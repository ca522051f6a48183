/// Types that describe themselves, so that one description serves C, Lua and the state hash.
#pragma once

#include "core.h"

TAKT_BEGIN_DECLS

/// What a value is, and the C type that holds it.
typedef enum takt_kind {
    TAKT_KIND_FLOAT = 1, ///< float
    TAKT_KIND_DOUBLE,    ///< double, Lua's "number"
    TAKT_KIND_INT32,     ///< int32_t
    TAKT_KIND_INT64,     ///< int64_t, Lua's "integer"
    TAKT_KIND_BOOL,      ///< bool
    TAKT_KIND_STRING,    ///< takt_string
    TAKT_KIND_ENUM,      ///< int32_t, an index into the choices
    TAKT_KIND_VEC2,      ///< takt_vec2
    TAKT_KIND_VEC3,      ///< takt_vec3
    TAKT_KIND_QUAT,      ///< takt_quat
    TAKT_KIND_COLOR,     ///< takt_color
    TAKT_KIND_ASSET,     ///< takt_asset
    TAKT_KIND_ENTITY,    ///< takt_entity
    TAKT_KIND_LIST,      ///< takt_list
    TAKT_KIND_RECORD,    ///< a struct
} takt_kind;

/// UTF-8 text. Inside state it owns its bytes: change it with takt_string_set, never by assignment.
typedef struct takt_string {
    const char *text; ///< Ends with a zero; NULL is the empty text.
    int32_t length;   ///< In bytes.
    int32_t capacity; ///< Zero where the bytes are borrowed.
} takt_string;

/// A growable array. Inside state it owns its items: change its length with the takt_list functions.
typedef struct takt_list {
    void *items;
    int32_t count;
    int32_t capacity; ///< Zero where the items are borrowed.
} takt_list;

/// One property of a record.
typedef struct takt_field {
    const char *name;
    const struct takt_type *type;
    double initial[4];        ///< The default: a number, or the parts of a vector or color.
    const char *initial_text; ///< The default of a string, or of an enum by its choice's name.
    double min, max;          ///< The range of a number; there is none unless min < max.
    uint32_t offset;          ///< In bytes. Filled in on the types that takt_component_type returns.
} takt_field;

/// A type. Records are laid out as C lays out a struct with those members in that order.
typedef struct takt_type {
    const char *name;
    takt_kind kind;
    uint32_t size, align;            ///< Zero for a record that has no C struct: registering works them out.
    int32_t count;                   ///< Of fields or choices.
    const takt_field *fields;        ///< Of a record.
    const char *const *choices;      ///< Of an enum.
    const struct takt_type *element; ///< Of a list.
} takt_type;

/// The description of a C type: a built-in one, or one declared with the macros below.
#define TAKT_TYPE(type) (&takt_type_##type)

TAKT_API extern const takt_type takt_type_float, takt_type_double, takt_type_int32_t, takt_type_int64_t,
    takt_type__Bool, takt_type_takt_string, takt_type_takt_vec2, takt_type_takt_vec3, takt_type_takt_quat,
    takt_type_takt_color, takt_type_takt_asset, takt_type_takt_entity, takt_type_takt_strings;
#define takt_type_bool takt_type__Bool
#define takt_type_int takt_type_int32_t

/// A list of takt_string.
typedef takt_list takt_strings;

/// Declares a struct and its description from one list: `#define HEALTH_FIELDS(F) F(float, value, .max = 100)`.
/// After a field's name come any of .initial, .initial_text, .min and .max.
#define TAKT_RECORD(type, FIELDS)                                                                                      \
    typedef struct type {                                                                                              \
        FIELDS(TAKT_MEMBER_)                                                                                           \
    } type; /* NOLINT(bugprone-macro-parentheses): a name */                                                           \
    static const takt_field takt_fields_##type[] = {FIELDS(TAKT_FIELD_)};                                              \
    TAKT_DESCRIBE_(type, TAKT_KIND_RECORD, TAKT_COUNT_(takt_fields_##type), takt_fields_##type, NULL, NULL)

/// A record that is meant to be a component, behavior or resource. Register it with TAKT_REGISTER.
#define TAKT_COMPONENT(type, FIELDS) TAKT_RECORD(type, FIELDS)

/// Declares a component or behavior with no fields.
#define TAKT_TAG(type)                                                                                                 \
    typedef struct type type;                                                                                          \
    static const takt_type takt_type_##type                                                                            \
        __attribute__((unused)) = {#type, TAKT_KIND_RECORD, 0, 0, 0, NULL, NULL, NULL};

/// Declares an int32_t type whose values 0, 1, 2 and so on have the given names.
#define TAKT_ENUM(type, ...)                                                                                           \
    typedef int32_t type;                                                                                              \
    static const char *const takt_choices_##type[] = {__VA_ARGS__};                                                    \
    TAKT_DESCRIBE_(type, TAKT_KIND_ENUM, TAKT_COUNT_(takt_choices_##type), NULL, takt_choices_##type, NULL)

/// Declares a takt_list type whose items are of type `item`.
#define TAKT_LIST_OF(type, item)                                                                                       \
    typedef takt_list type;                                                                                            \
    TAKT_DESCRIBE_(type, TAKT_KIND_LIST, 0, NULL, NULL, TAKT_TYPE(item))

// clang-format off
#define TAKT_COUNT_(array) ((int32_t)(sizeof(array) / sizeof(array)[0]))
#define TAKT_DESCRIBE_(type, kind, ...) \
    static const takt_type takt_type_##type __attribute__((unused)) = \
        {#type, kind, sizeof(type), TAKT_ALIGNOF(type), __VA_ARGS__};
#define TAKT_MEMBER_(...) TAKT_MEMBER_WITH_(__VA_ARGS__, )
#define TAKT_MEMBER_WITH_(of, member, ...) of member;
#define TAKT_FIELD_(...) TAKT_FIELD_WITH_(__VA_ARGS__, )
#define TAKT_FIELD_WITH_(of, member, ...) {.name = #member, .type = &takt_type_##of, __VA_ARGS__},
// clang-format on

/// Borrows text, for a value that takt_add or takt_set is about to copy.
TAKT_API takt_string takt_string_borrow(const char *text);

/// The string's text, never NULL.
TAKT_API const char *takt_string_text(takt_string string);

/// Replaces a string that lives in state with a copy of `text`.
TAKT_API takt_result takt_string_set(takt_sim *sim, takt_string *string, const char *text);

/// Changes the length of a list that lives in state. New items have their type's defaults.
TAKT_API takt_result takt_list_resize(takt_sim *sim, takt_list *list, const takt_type *item_type, int32_t count);

/// Appends a copy of `item` to a list that lives in state.
TAKT_API takt_result takt_list_push(takt_sim *sim, takt_list *list, const takt_type *item_type, const void *item);

/// Removes one item, counted from 0, and keeps the order of the others.
TAKT_API takt_result takt_list_remove(takt_sim *sim, takt_list *list, const takt_type *item_type, int32_t index);

TAKT_END_DECLS
