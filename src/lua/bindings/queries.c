// takt.each, takt.entities and takt.count.
#include <takt/entity.h>

#include "ecs/walk.h"
#include "lua/bindings/errors.h"
#include "lua/bindings/objects.h"
#include "lua/bindings/views.h"

// The entities that matched when a loop began. Each is checked again when its turn comes, so the body may change
// anything. A cursor is in Lua's heap, where a suspended coroutine can keep it, and closing the loop returns it to a
// pool.
typedef struct cursor {
    tk_lua_object head;
    takt_component with[TAKT_MAX_TERMS], without[TAKT_MAX_TERMS];
    int32_t with_count, without_count;
    int32_t next, count, capacity;
    int32_t is_open;
    takt_entity entities[];
} cursor;

enum {
    LEAST_CAPACITY = 32,
    MOST_IDLE = 16
};

// Reads the arguments as terms. False if there are none.
static bool read_query(lua_State *L, const char *function, takt_query *query) {
    int with = 0, without = 0;
    for (int i = 1; i <= lua_gettop(L); i++) {
        const char *name = tk_lua_check_text(L, i, function, "a component's name");
        bool excludes = name[0] == '!';
        if ((excludes ? without : with) == TAKT_MAX_TERMS)
            tk_lua_error(L, "%s can %s at most %d components", function, excludes ? "exclude" : "require",
                         TAKT_MAX_TERMS);
        if (excludes)
            query->without[without++] = name + 1;
        else
            query->with[with++] = name;
    }
    if (without && !with) tk_lua_error(L, "%s needs a component to require, besides those to exclude", function);
    return with > 0;
}

// A NULL query matches every entity.
static int32_t collect(lua_State *L, const takt_query *query, takt_entity *entities, int32_t capacity) {
    takt_sim *sim = tk_lua_sim(L);
    int32_t count =
        query ? takt_query_entities(sim, query, entities, capacity) : takt_entity_list(sim, entities, capacity);
    if (count < 0) tk_lua_raise(L);
    return count;
}

static cursor *push_new_cursor(lua_State *L, int32_t needed) {
    int32_t capacity = LEAST_CAPACITY;
    while (capacity < needed) capacity *= 2;
    cursor *made = tk_lua_new_object(L, TK_TAG_CURSOR, sizeof *made + (size_t)capacity * sizeof(takt_entity), 0);
    made->capacity = capacity;
    return made;
}

static cursor *push_idle_cursor(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_CURSORS);
    lua_Integer idle = (lua_Integer)lua_rawlen(L, -1);
    if (!idle) {
        lua_pop(L, 1);
        return push_new_cursor(L, 0);
    }
    lua_rawgeti(L, -1, idle);
    lua_pushnil(L);
    lua_rawseti(L, -3, idle);
    lua_replace(L, -2);
    return lua_touserdata(L, -1);
}

static cursor *push_matches(lua_State *L, const takt_query *query) {
    cursor *matches = push_idle_cursor(L);
    int32_t count = collect(L, query, matches->entities, matches->capacity);
    if (count > matches->capacity) {
        lua_pop(L, 1);
        matches = push_new_cursor(L, count);
        collect(L, query, matches->entities, matches->capacity);
    }
    matches->next = matches->with_count = matches->without_count = 0;
    matches->count = count;
    matches->is_open = true;
    return matches;
}

static void release(lua_State *L, int index) {
    cursor *done = (cursor *)tk_lua_to_object(L, index, TK_TAG_CURSOR);
    if (!done || !done->is_open) return;
    done->is_open = false;
    done->count = 0;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TK_KEY_CURSORS);
    lua_Integer idle = (lua_Integer)lua_rawlen(L, -1);
    if (idle < MOST_IDLE) {
        lua_pushvalue(L, index);
        lua_rawseti(L, -2, idle + 1);
    }
    lua_pop(L, 1);
}

static int close_cursor(lua_State *L) {
    release(L, 1);
    return 0;
}

static bool still_matches(const takt_ecs *ecs, const cursor *loop, takt_entity entity) {
    if (!tk_ecs_alive(ecs, entity)) return false;
    uint32_t index = tk_entity_index(entity);
    for (int32_t i = 0; i < loop->with_count; i++)
        if (!tk_table_entry(tk_ecs_table(ecs, loop->with[i]), index)) return false;
    for (int32_t i = 0; i < loop->without_count; i++)
        if (tk_table_entry(tk_ecs_table(ecs, loop->without[i]), index)) return false;
    return true;
}

static int step(lua_State *L) {
    cursor *loop = (cursor *)tk_lua_to_object(L, 1, TK_TAG_CURSOR);
    if (!loop) tk_lua_error(L, "takt.each belongs in a for loop; takt.entities gives a list");
    const takt_ecs *ecs = tk_lua_ecs(L);
    while (loop->next < loop->count) {
        takt_entity entity = loop->entities[loop->next++];
        if (!still_matches(ecs, loop, entity)) continue;
        tk_lua_push_entity(L, entity);
        int entity_index = lua_gettop(L);
        for (int32_t i = 0; i < loop->with_count; i++) tk_lua_push_component(L, entity_index, entity, loop->with[i]);
        return 1 + loop->with_count;
    }
    return 0;
}

static int each(lua_State *L) {
    takt_query query = {0};
    tk_walk terms = {0};
    bool has_terms = read_query(L, "takt.each", &query);
    if (has_terms && tk_walk_resolve(tk_lua_ecs(L), &query, &terms) != TAKT_OK) tk_lua_raise(L);
    lua_pushcfunction(L, step);
    cursor *loop = push_matches(L, has_terms ? &query : NULL);
    loop->with_count = terms.with_count;
    loop->without_count = terms.without_count;
    memcpy(loop->with, terms.with, sizeof loop->with);
    memcpy(loop->without, terms.without, sizeof loop->without);
    lua_pushnil(L);
    lua_pushvalue(L, -2);
    return 4;
}

static int entities(lua_State *L) {
    takt_query query = {0};
    const cursor *matches = push_matches(L, read_query(L, "takt.entities", &query) ? &query : NULL);
    lua_createtable(L, matches->count, 0);
    for (int32_t i = 0; i < matches->count; i++) {
        tk_lua_push_entity(L, matches->entities[i]);
        lua_rawseti(L, -2, i + 1);
    }
    release(L, lua_gettop(L) - 1);
    return 1;
}

static int count(lua_State *L) {
    takt_query query = {0};
    bool has_terms = read_query(L, "takt.count", &query);
    lua_pushinteger(L, has_terms ? collect(L, &query, NULL, 0) : takt_entity_count(tk_lua_sim(L)));
    return 1;
}

void tk_lua_open_queries(lua_State *L) {
    static const luaL_Reg functions[] = {{"each", each}, {"entities", entities}, {"count", count}, {NULL, NULL}};
    tk_lua_add_functions(L, "takt", functions);
    tk_lua_new_metatable(L, TK_TAG_CURSOR, "cursor");
    lua_pushcfunction(L, close_cursor);
    lua_setfield(L, -2, "__close");
    lua_pop(L, 1);
}
