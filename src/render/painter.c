// Walks the entities and the commands of a picture.

#include <takt/game.h>

#include "content/content.h"
#include "modules/draw/draw.h"
#include "render/walk.h"

void tk_painter_begin(tk_painter *painter, takt_content *content, bool is_pixel_canvas) {
    if (painter->content != content || painter->picture_version != content->picture_version) {
        tk_textures_clear(&painter->textures);
        memset(painter->stamps, 0, sizeof painter->stamps);
    }
    tk_glyphs_trim(&painter->textures);
    painter->content = content;
    painter->picture_version = content->picture_version;
    painter->is_pixel_canvas = is_pixel_canvas;
    painter->failure = TAKT_OK;
}

void tk_painter_free(tk_painter *painter) {
    tk_textures_clear(&painter->textures);
    tk_target_destroy(painter->textures.gpu, &painter->textures.canvas);
    tk_array_free(NULL, &painter->placed);
    tk_array_free(NULL, &painter->corners);
}

static tk_rank rank_of(const tk_walk *w, int32_t layer, float y, uint64_t serial) {
    return (tk_rank){tk_depth_of(layer, tk_walk_sorts_by_y(w, layer) ? y : 0), serial};
}

/// False where the pass is not wanted.
static bool locate_row(const tk_walk *w, const tk_table *table, int32_t row, takt_pass pass, int32_t layer,
                       tk_spot *spot) {
    spot->queue = tk_walk_queue(w, pass);
    if (!spot->queue) return false;
    spot->matrix = tk_pose2d_drawn(tk_walk_pose(w, table->indices[row]), w->tick, w->picture->alpha);
    spot->rank = rank_of(w, layer, spot->matrix.origin.y, ((const uint64_t *)table->side)[row]);
    return true;
}

static void paint_shapes(tk_painter *painter, const tk_walk *w, const tk_table *table) {
    const takt_shape *shapes = (const takt_shape *)table->data;
    for (int32_t row = 0; row < table->count; row++) {
        tk_spot spot;
        if (locate_row(w, table, row, shapes[row].pass, shapes[row].layer, &spot))
            tk_paint_shape(painter, &spot, &shapes[row]);
    }
}

static void paint_texts(tk_painter *painter, const tk_walk *w, const tk_table *table) {
    const takt_text *texts = (const takt_text *)table->data;
    for (int32_t row = 0; row < table->count; row++) {
        tk_spot spot;
        if (locate_row(w, table, row, texts[row].pass, texts[row].layer, &spot))
            tk_paint_text(painter, &spot, &texts[row]);
    }
}

static bool locate_command(const tk_walk *w, takt_affine matrix, uint64_t serial, takt_pass pass, int32_t layer,
                           tk_spot *spot) {
    *spot = (tk_spot){tk_walk_queue(w, pass), rank_of(w, layer, matrix.origin.y, serial), matrix};
    return spot->queue;
}

static void paint_command(tk_painter *painter, const tk_walk *w, const takt_draw_command *command, uint64_t serial) {
    tk_spot spot;
    switch (command->kind) {
    case TAKT_COMMAND_SPRITE:
        if (locate_command(w, command->transform, serial, command->as.sprite.pass, command->as.sprite.layer, &spot))
            tk_paint_sprite(painter, &spot, &command->as.sprite);
        break;
    case TAKT_COMMAND_SHAPE:
        if (locate_command(w, command->transform, serial, command->as.shape.pass, command->as.shape.layer, &spot))
            tk_paint_shape(painter, &spot, &command->as.shape);
        break;
    case TAKT_COMMAND_TEXT:
        if (locate_command(w, command->transform, serial, command->as.text.pass, command->as.text.layer, &spot))
            tk_paint_text(painter, &spot, &command->as.text);
        break;
    }
}

takt_result tk_paint_picture(tk_painter *painter, takt_sim *sim, const takt_picture *picture, tk_queue *world,
                             tk_queue *screen) {
    const takt_ecs *ecs = takt_extension_ecs(sim);
    const tk_walk w = {picture, world, screen, tk_ecs_table(ecs, TK_TRANSFORM2D),
                       (uint32_t)takt_current_frame(sim).number};
    if (picture->entities) {
        tk_drawables components = tk_draw_components(sim);
        tk_paint_sprites(painter, &w, tk_ecs_table(ecs, components.sprite));
        paint_shapes(painter, &w, tk_ecs_table(ecs, components.shape));
        paint_texts(painter, &w, tk_ecs_table(ecs, components.text));
    }
    // Commands are newer than any entity.
    for (int32_t i = 0; i < picture->command_count; i++)
        paint_command(painter, &w, &picture->commands[i], ecs->order_serial + 1);
    return painter->failure;
}
