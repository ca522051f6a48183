// A walk over the entities of one picture, through one view.
#pragma once

#include "modules/transform/transform.h"
#include "render/painter.h"

typedef struct tk_walk {
    const takt_picture *picture;
    tk_queue *world, *screen; // NULL where the pass is not wanted
    const tk_table *transforms;
    uint32_t tick;
} tk_walk;

static inline tk_queue *tk_walk_queue(const tk_walk *w, takt_pass pass) {
    return pass == TAKT_PASS_SCREEN ? w->screen : w->world;
}

static inline bool tk_walk_sorts_by_y(const tk_walk *w, int32_t layer) {
    for (int32_t i = 0; i < w->picture->y_sorted_count; i++) {
        if (w->picture->y_sorted[i] == layer) return true;
    }
    return false;
}

/// An entity without a transform2d is drawn at the origin.
static inline const tk_pose2d *tk_walk_pose(const tk_walk *w, uint32_t index) {
    static const tk_pose2d at_origin = {.world = {{1, 0}, {0, 1}}, .previous = {{1, 0}, {0, 1}}};
    int32_t row = tk_table_row(w->transforms, index);
    return row < 0 ? &at_origin : (const tk_pose2d *)w->transforms->side + row;
}

// sprites.c
void tk_paint_sprites(tk_painter *painter, const tk_walk *w, const tk_table *table);
