// World matrices. Writes list the transforms that changed; the end of the tick recomputes those and all below them.
#include <takt/game.h>
#include <takt/math.h>

#include "base/simd.h"
#include "modules/transform/transform.h"

#define SPECIALIZED static inline __attribute__((always_inline)) // once for each value of is_3d

enum {
    NEARBY_DEPTH = 64
};

// In place, since a returned matrix takes a slow way through the stack.
static inline void write_local_affine(const takt_transform2d *t, takt_affine *matrix) {
    if (t->rotation != 0) {
        *matrix = takt_affine_compose(t->position, t->rotation, t->scale);
        return;
    }
    matrix->x = (takt_vec2){t->scale.x, 0};
    matrix->y = (takt_vec2){0, t->scale.y};
    matrix->origin = t->position;
}

static inline takt_affine local_affine(const takt_transform2d *t) {
    takt_affine matrix;
    write_local_affine(t, &matrix);
    return matrix;
}

static takt_mat4 local_mat4(const takt_transform3d *t) {
    return takt_mat4_compose(t->position, t->rotation, t->scale);
}

// The parent's link (index + 1) if it has a transform in this table, else 0.
static inline uint32_t parent_in(const takt_ecs *ecs, const tk_table *table, uint32_t index) {
    const tk_family *family = tk_ecs_family(ecs, index);
    return family && family->parent && tk_table_entry(table, family->parent - 1) ? family->parent : 0;
}

// A pose may be placed twice in a tick, the first time under a parent that was not yet up to date.
SPECIALIZED void place(const void *local, const void *parent, void *pose, uint32_t tick, bool is_3d) {
    tk_pose_marks *marks = pose;
    const tk_pose_marks *above = parent;
    bool again = marks->moved_tick == tick;
    bool jumps = !marks->glides || (again && marks->jumped) || (above && above->moved_tick == tick && above->jumped);
    *marks = (tk_pose_marks){.glides = true, .jumped = jumps, .moved_tick = tick};
    if (is_3d) {
        tk_pose3d *own = pose;
        takt_mat4 world = local_mat4(local);
        if (parent) world = takt_mat4_mul(((const tk_pose3d *)parent)->world, world);
        if (jumps || !again) own->previous = jumps ? world : own->world;
        own->world = world;
    } else {
        tk_pose2d *own = pose;
        if (!again) own->previous = own->world;
        write_local_affine(local, &own->world);
        if (parent) own->world = takt_affine_mul(((const tk_pose2d *)parent)->world, own->world);
        if (jumps) own->previous = own->world;
    }
}

// An entity without a transform breaks the chain: its children are roots of their own.
SPECIALIZED void place_subtree(const takt_ecs *ecs, const tk_table *table, uint32_t root, uint32_t tick, bool is_3d) {
    for (uint32_t link = root + 1; link;) {
        int32_t row = tk_table_row(table, link - 1);
        if (row >= 0) {
            uint32_t parent = parent_in(ecs, table, link - 1);
            place(tk_table_data_at(table, row), parent ? tk_table_side(table, parent - 1) : NULL,
                  tk_table_side_at(table, row), tick, is_3d);
        }
        link = tk_ecs_next_in_subtree(ecs, root, link - 1, row >= 0 || link == root + 1);
    }
}

static bool is_listed(const tk_table *table, uint32_t index) {
    const tk_pose_marks *marks = tk_table_side(table, index);
    return marks && marks->is_listed;
}

// Whether an ancestor's turn is still to come, and will take in this subtree.
static bool has_listed_ancestor(const takt_ecs *ecs, const tk_table *table, uint32_t index) {
    for (uint32_t link = parent_in(ecs, table, index); link; link = parent_in(ecs, table, link - 1))
        if (is_listed(table, link - 1)) return true;
    return false;
}

SPECIALIZED void place_listed(const takt_ecs *ecs, const tk_table *table, uint32_t tick, bool is_3d) {
    for (int32_t i = 0; i < table->changed.count; i++) {
        uint32_t index = table->changed.items[i];
        int32_t row = tk_table_row(table, index);
        if (row >= 0 && !((const tk_pose_marks *)tk_table_side_at(table, row))->is_listed) continue;
        const tk_family *family = tk_ecs_family(ecs, index);
        if (!family) {
            if (row >= 0) place(tk_table_data_at(table, row), NULL, tk_table_side_at(table, row), tick, is_3d);
        } else if (row < 0 || !family->first_child || !has_listed_ancestor(ecs, table, index)) {
            place_subtree(ecs, table, index, tick, is_3d);
        }
    }
}

// The commonest case by far, in a loop without calls. Gives the first row that is not like that.
static __attribute__((noinline)) int32_t place_upright_roots(const tk_table *table, int32_t row, uint32_t tick) {
    const takt_transform2d *local = tk_table_data_at(table, row);
    tk_pose2d *pose = tk_table_side_at(table, row);
    const tk_pose_marks marks = {.glides = true, .moved_tick = tick};
    for (int32_t count = table->count; row < count; row++, local++, pose++) {
        TK_PREFETCH(pose);
        TK_PREFETCH(local);
        if (local->rotation != 0 || !pose->marks.glides || pose->marks.moved_tick == tick) break;
        pose->marks = marks;
        pose->previous = pose->world;
        pose->world = (takt_affine){{local->scale.x, 0}, {0, local->scale.y}, local->position};
    }
    return row;
}

SPECIALIZED void place_all(const takt_ecs *ecs, const tk_table *table, uint32_t tick, bool is_3d) {
    bool has_trees = ecs->family.count;
    for (int32_t row = 0, count = table->count; row < count; row++) {
        const void *local = tk_table_data_at(table, row);
        if (!is_3d && !has_trees && ((const takt_transform2d *)local)->rotation == 0) {
            row = place_upright_roots(table, row, tick);
            if (row == count) break;
            local = tk_table_data_at(table, row);
        }
        void *pose = tk_table_side_at(table, row);
        TK_PREFETCH(pose);
        if (!has_trees || !tk_table_entry(&ecs->family, table->indices[row]))
            place(local, NULL, pose, tick, is_3d);
        else if (!parent_in(ecs, table, table->indices[row]))
            place_subtree(ecs, table, table->indices[row], tick, is_3d);
    }
}

SPECIALIZED void refresh_table(const takt_ecs *ecs, uint32_t tick, bool is_3d) {
    tk_table *table = tk_ecs_table(ecs, is_3d ? TK_TRANSFORM3D : TK_TRANSFORM2D);
    if (table->all_changed)
        place_all(ecs, table, tick, is_3d);
    else
        place_listed(ecs, table, tick, is_3d);
    table->all_changed = false;
    table->changed.count = 0;
}

static void refresh(takt_sim *sim, void *data) {
    (void)data;
    uint32_t tick = (uint32_t)takt_current_frame(sim).number;
    refresh_table(takt_extension_ecs(sim), tick, false);
    refresh_table(takt_extension_ecs(sim), tick, true);
}

static void stop_gliding(tk_table *table) {
    for (int32_t row = 0; row < table->count; row++) ((tk_pose_marks *)tk_table_side_at(table, row))->glides = false;
    table->all_changed = true;
}

static void settle(takt_sim *sim, void *data) {
    stop_gliding(tk_ecs_table(takt_extension_ecs(sim), TK_TRANSFORM2D));
    stop_gliding(tk_ecs_table(takt_extension_ecs(sim), TK_TRANSFORM3D));
    refresh(sim, data);
}

void tk_world_matrix_plugin(takt_sim *sim) {
    if (takt_extension_add(sim, TAKT_DESC(takt_extension_desc, .name = "world matrices", .on_tick_end = refresh,
                                          .on_edit_end = settle)))
        takt_fail(sim, "%s", takt_error_message());
}

// An entity and its nearest ancestors. Matrices are multiplied from the root down, as the refresh does, so that
// both ways give the same bits.
typedef struct lineage {
    uint32_t indices[NEARBY_DEPTH];
    int32_t count;
    uint32_t rest; // the link above the last
} lineage;

static void trace(const takt_ecs *ecs, const tk_table *table, uint32_t index, lineage *line) {
    line->count = 0;
    line->rest = index + 1;
    do {
        line->indices[line->count++] = line->rest - 1;
        line->rest = parent_in(ecs, table, line->rest - 1);
    } while (line->rest && line->count < NEARBY_DEPTH);
}

static bool is_fresh(const tk_table *table) {
    return !table->all_changed && table->changed.count == 0;
}

takt_affine tk_world_affine_now(const takt_ecs *ecs, uint32_t index) {
    const tk_table *table = tk_ecs_table(ecs, TK_TRANSFORM2D);
    if (is_fresh(table)) return ((const tk_pose2d *)tk_table_side(table, index))->world;
    lineage line;
    trace(ecs, table, index, &line);
    takt_affine world = local_affine(tk_table_data(table, line.indices[--line.count]));
    if (line.rest) world = takt_affine_mul(tk_world_affine_now(ecs, line.rest - 1), world);
    while (line.count) world = takt_affine_mul(world, local_affine(tk_table_data(table, line.indices[--line.count])));
    return world;
}

takt_mat4 tk_world_mat4_now(const takt_ecs *ecs, uint32_t index) {
    const tk_table *table = tk_ecs_table(ecs, TK_TRANSFORM3D);
    if (is_fresh(table)) return ((const tk_pose3d *)tk_table_side(table, index))->world;
    lineage line;
    trace(ecs, table, index, &line);
    takt_mat4 world = local_mat4(tk_table_data(table, line.indices[--line.count]));
    if (line.rest) world = takt_mat4_mul(tk_world_mat4_now(ecs, line.rest - 1), world);
    while (line.count) world = takt_mat4_mul(world, local_mat4(tk_table_data(table, line.indices[--line.count])));
    return world;
}
