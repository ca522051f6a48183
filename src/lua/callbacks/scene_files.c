// takt.scene_file and takt.spawn.
#include <takt/scene_file.h>

#include "lua/bindings/call.h"
#include "lua/callbacks/callbacks.h"

enum {
    OPTIONS = 2, // the index of a call's options
    MOST_OVERRIDES = 256,
};

typedef struct override_list {
    tk_lua_reader reader;
    takt_override items[MOST_OVERRIDES];
    int32_t count;
} override_list;

// Leaves the option on the stack, and tells whether it is there.
static bool read_option(const tk_lua_reader *reader, const char *function, const char *name, const takt_type *type,
                        void *value) {
    if (lua_getfield(reader->L, OPTIONS, name) == LUA_TNIL) return false;
    tk_lua_read(reader, lua_gettop(reader->L), type, value, &(tk_lua_place){&(tk_lua_place){.name = function}, name});
    return true;
}

// The result is on top, and the warnings follow it if there are any.
static int finish(lua_State *L) {
    const char *warnings = takt_scene_file_warnings(tk_lua_sim(L));
    if (*warnings) lua_pushstring(L, warnings);
    return *warnings ? 2 : 1;
}

static int encode(lua_State *L) {
    const char *function = "takt.scene_file.encode";
    tk_lua_check_options(L, 1, (const char *const[]){"root", "owner", "flatten", "pin_ids", NULL}, function);
    lua_settop(L, 1);
    lua_pushvalue(L, 1);
    tk_lua_reader reader = tk_lua_new_reader(L);
    takt_scene_write_desc desc = {sizeof desc, .owner = tk_lua_option_owner(L, OPTIONS)};
    read_option(&reader, function, "root", TAKT_TYPE(takt_entity), &desc.root);
    read_option(&reader, function, "flatten", TAKT_TYPE(bool), &desc.flatten);
    read_option(&reader, function, "pin_ids", TAKT_TYPE(bool), &desc.pin_ids);
    takt_bytes text = takt_scene_file_encode(tk_lua_sim(L), &desc);
    if (!text.data) tk_lua_raise(L);
    lua_pushlstring(L, text.data, text.size);
    return finish(L);
}

static takt_scene_read_desc read_placement(lua_State *L, const char *function) {
    tk_lua_check_options(L, OPTIONS, (const char *const[]){"parent", "owner", NULL}, function);
    tk_lua_reader reader = tk_lua_new_reader(L);
    takt_scene_read_desc desc = {sizeof desc, .owner = tk_lua_option_owner(L, OPTIONS)};
    read_option(&reader, function, "parent", TAKT_TYPE(takt_entity), &desc.parent);
    return desc;
}

static int finish_with_roots(lua_State *L, takt_scene_roots roots) {
    lua_createtable(L, roots.count, 0);
    for (int32_t i = 0; i < roots.count; i++) {
        tk_lua_push_entity(L, roots.entities[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return finish(L);
}

static int decode(lua_State *L) {
    takt_scene_read_desc desc = read_placement(L, "takt.scene_file.decode");
    if (lua_type(L, 1) != LUA_TSTRING) tk_lua_refuse_argument(L, 1, "takt.scene_file.decode", "text", "a string");
    takt_bytes text = {lua_tostring(L, 1), (size_t)lua_rawlen(L, 1)};
    takt_scene_roots roots;
    if (takt_scene_file_decode(tk_lua_sim(L), text, &desc, &roots) != TAKT_OK) tk_lua_raise(L);
    return finish_with_roots(L, roots);
}

static int load(lua_State *L) {
    takt_scene_read_desc desc = read_placement(L, "takt.scene_file.load");
    const char *path = tk_lua_check_text(L, 1, "takt.scene_file.load", "path");
    takt_scene_roots roots;
    if (takt_scene_file_load(tk_lua_sim(L), path, &desc, &roots) != TAKT_OK) tk_lua_raise(L);
    return finish_with_roots(L, roots);
}

static void add_override(override_list *list, takt_override change) {
    if (list->count == MOST_OVERRIDES)
        tk_lua_error(list->reader.L, "takt.spawn takes at most %d overrides; put them in a file", MOST_OVERRIDES);
    list->items[list->count++] = change;
}

// The table of fields is on top.
static void read_fields(override_list *list, const char *id, const takt_type *type, const tk_lua_place *place) {
    lua_State *L = list->reader.L;
    int table = lua_gettop(L);
    if (!lua_istable(L, table)) tk_lua_refuse(L, table, place, "a table of fields");
    char *value = tk_lua_allocate(&list->reader, type->size, 1);
    tk_lua_fill_defaults(type, value);
    tk_lua_read(&list->reader, table, type, value, place);
    add_override(list, (takt_override){id, type->name});
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const takt_field *field = &type->fields[tk_lua_find_field(L, table + 1, type)];
        add_override(list, (takt_override){id, type->name, field->name, value + field->offset});
    }
}

// The table of components is on top.
static void read_components(override_list *list, const char *id, const tk_lua_place *place) {
    lua_State *L = list->reader.L;
    int table = lua_gettop(L);
    if (!lua_istable(L, table)) tk_lua_refuse(L, table, place, "a table of components");
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const takt_type *type = takt_component_type(tk_lua_sim(L), tk_lua_check_component(L, table + 1, "takt.spawn"));
        read_fields(list, id, type, &(tk_lua_place){place, type->name});
    }
}

static void read_overrides(override_list *list) {
    lua_State *L = list->reader.L;
    const tk_lua_place function = {.name = "takt.spawn"}, place = {&function, "overrides"};
    if (lua_getfield(L, OPTIONS, "components") != LUA_TNIL)
        read_components(list, NULL, &(tk_lua_place){&function, "components"});
    if (lua_getfield(L, OPTIONS, "overrides") == LUA_TNIL) return;
    int table = lua_gettop(L);
    if (!lua_istable(L, table)) tk_lua_refuse(L, table, &place, "a table of ids");
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const char *id = tk_lua_to_text(L, table + 1);
        if (!id) tk_lua_refuse(L, table + 1, &place, "keyed by ids");
        read_components(list, id, &(tk_lua_place){&place, id});
    }
}

static int spawn(lua_State *L) {
    static const char *const keys[] = {"x", "y", "z", "name", "parent", "owner", "components", "overrides", NULL};
    const char *function = "takt.spawn";
    tk_lua_check_options(L, OPTIONS, keys, function);
    const char *path = tk_lua_check_text(L, 1, function, "path");
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    override_list list;
    list.reader = tk_lua_new_reader(L);
    list.count = 0;
    takt_vec3 at = {0};
    takt_spawn_desc desc = {sizeof desc, .owner = tk_lua_option_owner(L, OPTIONS), .overrides = list.items};
    if (read_option(&list.reader, function, "x", TAKT_TYPE(float), &at.x)) desc.position = &at;
    if (read_option(&list.reader, function, "y", TAKT_TYPE(float), &at.y)) desc.position = &at;
    if (read_option(&list.reader, function, "z", TAKT_TYPE(float), &at.z)) desc.position = &at;
    read_option(&list.reader, function, "name", &tk_lua_type_text, &desc.name);
    read_option(&list.reader, function, "parent", TAKT_TYPE(takt_entity), &desc.parent);
    read_overrides(&list);
    desc.override_count = list.count;
    takt_entity root = takt_spawn(tk_lua_sim(L), path, &desc);
    if (!root.id) tk_lua_raise(L);
    tk_lua_push_entity(L, root);
    return 1;
}

void tk_lua_open_scene_files(lua_State *L) {
    tk_lua_add_functions(L, "takt", (const luaL_Reg[]){{"spawn", spawn}, {0}});
    tk_lua_add_functions(L, "takt.scene_file",
                         (const luaL_Reg[]){{"encode", encode}, {"decode", decode}, {"load", load}, {0}});
}
