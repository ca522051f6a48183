// The userdata that scripts hold, and where the bindings keep their tables.
#pragma once

#include "ecs/ecs.h"
#include "lua/bindings/values.h"
#include "lua/vm/runtime.h"

/// How every userdata that a script can reach starts. Reading the tag is much quicker than comparing metatables.
typedef struct tk_lua_object {
    uint16_t tag;       // a tk_lua_class, or one of those below
    uint16_t depth;     // of a view
    uint32_t component; // of a view
    uint64_t id;
} tk_lua_object;

enum {
    TK_TAG_VIEW = TK_LUA_CLASS_COUNT,
    TK_TAG_CURSOR,
};

/// Keys of the registry.
enum {
    TK_KEY_ENTITIES = -1,   // entity index + 1 -> its userdata
    TK_KEY_COMPONENTS = -2, // component id -> its views by entity index + 1, or the get of whoever adopted it
    TK_KEY_ADDERS = -3,     // component id -> the add of whoever adopted it
    TK_KEY_RESOURCES = -4,  // name -> view
    TK_KEY_CURSORS = -5,    // the idle cursors of takt.each
    TK_KEY_MODULES = -6,    // path -> table
    TK_KEY_PLAYERS = -7,    // number -> what takt.player gives
    TK_KEY_LAST_TABLE = TK_KEY_PLAYERS,
    TK_KEY_JSON_NULL = -8,
    TK_KEY_JSON_OBJECT = -9, // the metatable that marks an empty object
    TK_KEY_VECTORS = -100,   // minus a kind -> the metatable of such tables
    TK_KEY_METATABLES = -200 // minus a tag -> the metatable of such userdata
};

static inline tk_lua_object *tk_lua_to_object(lua_State *L, int index, int tag) {
    tk_lua_object *object = lua_touserdata(L, index);
    return object && object->tag == tag ? object : NULL;
}

/// For messages: "an entity".
extern const char *const tk_lua_class_words[TK_LUA_CLASS_COUNT];

/// Pushes a zeroed userdata with the tag's metatable.
void *tk_lua_new_object(lua_State *L, int tag, size_t size, int user_values);

/// Pushes a new metatable for the tag, which scripts cannot reach.
void tk_lua_new_metatable(lua_State *L, int tag, const char *name);

/// The entity that a method was called on, which must be alive or destroyed in this tick.
takt_entity tk_lua_check_self(lua_State *L, const char *method);

/// The component that the string at `index` names.
takt_component tk_lua_check_component(lua_State *L, int index, const char *what);

/// Adds methods to a class.
void tk_lua_add_methods(lua_State *L, tk_lua_class class, const luaL_Reg *methods);

/// Makes reading a name that the table on top lacks an error, with a suggestion.
void tk_lua_make_strict(lua_State *L, const char *name, const char *noun);

// Each adds one part of the API.
void tk_lua_open_handles(lua_State *L);
void tk_lua_open_vectors(lua_State *L);
void tk_lua_open_scalars(lua_State *L);
void tk_lua_open_views(lua_State *L);
void tk_lua_open_entity(lua_State *L);
void tk_lua_open_pose(lua_State *L);
void tk_lua_open_queries(lua_State *L);
void tk_lua_open_registry(lua_State *L);
void tk_lua_open_documents(lua_State *L);
void tk_lua_open_generated(lua_State *L);
