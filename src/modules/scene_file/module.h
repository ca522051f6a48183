// What the files of the scene file module share. Reading goes from a parsed source to a blueprint, in which every
// prefab is expanded and every value checked, and only then to entities.
#pragma once

#include "base/hash.h"
#include "base/suggest.h"
#include "content/data.h"
#include "ecs/value.h"
#include "modules/scene_file/scene_file.h"
#include "sim/sim.h"

enum {
    TK_SCENE_VERSION = 1,
    TK_SCENE_MAX_ENTITIES = 1 << 18,
    TK_SCENE_MAX_DEPTH = 1024, // of parents
    TK_SCENE_MAX_MB = 64,
    TK_SCENE_MAX_ID = 128,
    TK_RAW_JSON = 1, // the `origin` of a takt_data string that is printed as it is
};

/// A member that the game does not know: the place of its object within the entity, its key, and its value as JSON.
/// It is inherited if a prefab holds it, and not the file that was loaded.
#define TK_UNKNOWN_FIELDS(F) F(takt_string, place) F(takt_string, key) F(takt_string, json) F(bool, inherited)
TAKT_RECORD(tk_unknown, TK_UNKNOWN_FIELDS)
TAKT_LIST_OF(tk_unknowns, tk_unknown)

/// The component of every entity that came from a file. The root of an instance has `prefab`. The other entities of
/// the outermost instance have its root as `instance`, and their id within it. `rank` orders roots.
#define TK_ORIGIN_FIELDS(F)                                                                                            \
    F(takt_string, id) F(takt_string, prefab) F(takt_entity, instance) F(int64_t, rank) F(tk_unknowns, unknown)
TAKT_RECORD(scene_origin, TK_ORIGIN_FIELDS)

/// A parsed file. `entities` and `bytes` are what it expands to, as measured in the operation `measured_in`.
typedef struct tk_source {
    const char *path;
    takt_bytes text;
    takt_data *root;
    uint64_t measured_in;
    int64_t entities, bytes;
    int32_t nesting;
    bool is_open; // while the prefabs in it are measured
} tk_source;

/// Outside state. What a call does to the game never depends on what is here.
typedef struct tk_scene_files {
    TK_ARRAY(tk_source *) sources;
    tk_map source_by_path;
    uint64_t operation;
    takt_heap *scratch;  // of one load or spawn
    tk_heap_image empty; // of `scratch`
    tk_text text, warnings;
    tk_map shown_warnings;
} tk_scene_files;

/// Where a value sits within an entity.
typedef struct tk_place {
    const struct tk_place *outer;
    const char *name; // NULL for an item of a list
    int32_t index;
} tk_place;

typedef struct tk_place_text {
    char text[2400]; // enough for the deepest type
} tk_place_text;

/// A component of a node. Its value borrows strings and lists. An entity in it whose high half is zero is a node + 1.
typedef struct tk_part {
    takt_component component;
    bool is_disabled, has_references;
    int64_t order; // of drawing
    void *value;
} tk_part;

typedef struct tk_node {
    const char *id, *name; // the id is relative to the outermost file that has been expanded so far
    const char *prefab;    // on the root of an outermost instance
    int32_t instance;      // that root's index + 1, on its other nodes
    int32_t parent;        // index + 1
    int64_t order;         // among siblings
    int32_t depth, settled_in;
    bool is_removed;
    TK_ARRAY(tk_part) parts;
    TK_ARRAY(tk_unknown) unknown;
} tk_node;

typedef struct tk_blueprint {
    takt_sim *sim;
    takt_heap *heap;
    TK_ARRAY(tk_node) nodes;
    tk_map node_by_id; // keyed with the scope
    int32_t scope_count;
    bool is_quiet; // gives no warnings
} tk_blueprint;

/// One file on its way into a blueprint.
typedef struct tk_reading {
    tk_blueprint *blueprint;
    const tk_source *source;
    int32_t scope, first_node;
    int32_t node;  // being read, or -1
    tk_part *part; // being read
} tk_reading;

static inline int64_t tk_natural_order(int64_t node, takt_component component) {
    return node * TK_MAX_COMPONENTS * 2 + component.id;
}

static inline uint64_t tk_scoped_key(uint64_t scope, const char *id) {
    return tk_hash_u64(tk_hash_text(id), scope) | 1;
}

/// Sets no error.
static inline takt_component tk_component_named(const takt_sim *sim, const char *name) {
    return (takt_component){(uint32_t)tk_map_get(&sim->ecs->component_by_name, tk_hash_text(name))};
}

/// Poses and drawing take no NaN or infinity.
static inline bool tk_wants_finite(const tk_table *table) {
    return table->is_ordered || table->tracks_changes;
}

// plugin.c

tk_scene_files *tk_scene_files_of(takt_sim *sim);
/// Starts a public call.
tk_scene_files *tk_scene_files_begin(takt_sim *sim);
void tk_scene_warn(takt_sim *sim, const char *format, ...) TAKT_PRINTF(2);
const char *tk_place_spell(const tk_place *place, tk_place_text *text);
/// The component "scene_origin", registered when it is first wanted. Null on failure.
takt_component tk_origin_register(takt_sim *sim);
const scene_origin *tk_origin_of(const takt_sim *sim, takt_entity entity);

// sources.c

/// One of the game's files, parsed once for as long as the content gives the same bytes. NULL on failure.
tk_source *tk_source_open(takt_sim *sim, const char *path);
/// Parses `text` into `root`, and checks the outline.
takt_result tk_source_parse(tk_source *source);
/// Refuses a source that holds itself or expands past the limits, in time that grows only with the files' sizes.
takt_result tk_source_measure(takt_sim *sim, tk_source *source);
void tk_source_free(tk_source *source);
/// Sets the error to "path:line: " and the message.
takt_result tk_source_fail(const tk_source *source, const takt_data *at, const char *format, ...) TAKT_PRINTF(3);
/// Refuses what is not an object with only those keys, which end with NULL.
takt_result tk_source_check_keys(const tk_source *source, const takt_data *object, const char *what,
                                 const char *const *keys);
/// A string without zeros, or NULL.
const char *tk_plain_text(const takt_data *value);

// blueprint.c

/// Appends a measured source's nodes. With `root` they get a single one, whose index is written there.
takt_result tk_blueprint_expand(tk_blueprint *blueprint, const tk_source *source, int32_t *root);
/// The node with an id in the file being read. Fails with -1.
int32_t tk_reading_find(const tk_reading *reading, const takt_data *at, const char *id, const tk_place *place);
tk_part *tk_node_find_part(const tk_node *node, takt_component component);
/// Finds the part, or adds it with its defaults. NULL on failure.
tk_part *tk_node_part(tk_blueprint *blueprint, int32_t index, takt_component component);

// read_entity.c

/// Reads the name, components and switches of an entry or an override into `reading->node`.
takt_result tk_read_entity(tk_reading *reading, const takt_data *entry);

// read_value.c

takt_result tk_reading_fail(const tk_reading *reading, const takt_data *at, const tk_place *place, const char *format,
                            ...) TAKT_PRINTF(4);
takt_result tk_reading_refuse(const tk_reading *reading, const takt_data *at, const tk_place *place,
                              const char *wanted);
/// Has the node keep a member of the object at `place`, with a warning.
takt_result tk_reading_keep(tk_reading *reading, const takt_data *member, const tk_place *place, const char *noun,
                            const char *hint);
/// Reads over `value`; what an object leaves out stays as it was.
takt_result tk_read_value(tk_reading *reading, const takt_data *data, const takt_type *type, void *value,
                          const tk_place *place);

// json_text.c

/// Appends a value. Its layout depends on no type, so that what the game does not know is written alike.
takt_result tk_json_print(tk_text *text, const takt_data *value);
/// The double with the fewest digits that reads back as this finite float.
double tk_shortest_float(float number);
bool tk_is_utf8(const char *text, size_t length);
