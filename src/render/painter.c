// Walks the entities and the commands of a picture.

#include <takt/game.h>

#include "modules/draw/draw.h"
#include "modules/transform/transform.h"
#include "render/sprites.h"

/// What stays the same during a walk.
typedef struct walk {
    const takt_picture *picture;
    tk_queue *world, *screen;
    const tk_table *transforms;
    uint32_t tick;
} walk;

void tk_painter_begin(tk_painter *painter, takt_content *content, bool is_pixel_canvas) {
    if (painter->content != content) {
        tk_textures_clear(&painter->textures);
        memset(painter->stamps, 0, sizeof painter->stamps);
    }
    tk_glyphs_trim(&painter->textures);
    painter->content = content;
    painter->is_pixel_canvas = is_pixel_canvas;
    painter->failure = TAKT_OK;
}

void tk_painter_free(tk_painter *painter) {
    tk_textures_clear(&painter->textures);
    tk_target_destroy(painter->textures.gpu, &painter->textures.canvas);
    tk_array_free(NULL, &painter->placed);
    tk_array_free(NULL, &painter->corners);
}

static inline tk_queue *queue_of(const walk *w, takt_pass pass) {
    return pass == TAKT_PASS_SCREEN ? w->screen : w->world;
}

static inline tk_rank rank_of(const walk *w, int32_t layer, float y, uint64_t serial) {
    for (int32_t i = 0; i < w->picture->y_sorted_count; i++) {
        if (w->picture->y_sorted[i] == layer) return tk_rank_of(layer, y, serial);
    }
    return tk_rank_of(layer, 0, serial);
}

/// False where the pass is not wanted. An entity without a transform2d is drawn at the origin.
__attribute__((always_inline)) static inline bool locate_row(const walk *w, const tk_table *table, int32_t row,
                                                             takt_pass pass, int32_t layer, tk_spot *spot) {
    spot->queue = queue_of(w, pass);
    if (!spot->queue) return false;
    int32_t pose_row = tk_table_row(w->transforms, table->indices[row]);
    const tk_pose2d *poses = (const tk_pose2d *)w->transforms->side;
    spot->matrix =
        pose_row < 0 ? takt_affine_identity() : tk_pose2d_drawn(&poses[pose_row], w->tick, w->picture->alpha);
    spot->rank = rank_of(w, layer, spot->matrix.origin.y, ((const uint64_t *)table->side)[row]);
    return true;
}

static void paint_sprites(tk_painter *painter, const walk *w, const tk_table *table) {
    const takt_sprite *sprites = (const takt_sprite *)table->data;
    for (int32_t row = 0; row < table->count; row++) {
        tk_spot spot;
        if (locate_row(w, table, row, sprites[row].pass, sprites[row].layer, &spot))
            tk_paint_sprite(painter, &spot, &sprites[row]);
    }
}

static void paint_shapes(tk_painter *painter, const walk *w, const tk_table *table) {
    const takt_shape *shapes = (const takt_shape *)table->data;
    for (int32_t row = 0; row < table->count; row++) {
        tk_spot spot;
        if (locate_row(w, table, row, shapes[row].pass, shapes[row].layer, &spot))
            tk_paint_shape(painter, &spot, &shapes[row]);
    }
}

static void paint_texts(tk_painter *painter, const walk *w, const tk_table *table) {
    const takt_text *texts = (const takt_text *)table->data;
    for (int32_t row = 0; row < table->count; row++) {
        tk_spot spot;
        if (locate_row(w, table, row, texts[row].pass, texts[row].layer, &spot))
            tk_paint_text(painter, &spot, &texts[row]);
    }
}

static bool locate_command(const walk *w, takt_affine matrix, uint64_t serial, takt_pass pass, int32_t layer,
                           tk_spot *spot) {
    *spot = (tk_spot){queue_of(w, pass), rank_of(w, layer, matrix.origin.y, serial), matrix};
    return spot->queue;
}

static void paint_command(tk_painter *painter, const walk *w, const takt_draw_command *command, uint64_t serial) {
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
    const walk w = {picture, world, screen, tk_ecs_table(ecs, TK_TRANSFORM2D),
                    (uint32_t)takt_current_frame(sim).number};
    if (picture->entities) {
        tk_drawables components = tk_draw_components(sim);
        paint_sprites(painter, &w, tk_ecs_table(ecs, components.sprite));
        paint_shapes(painter, &w, tk_ecs_table(ecs, components.shape));
        paint_texts(painter, &w, tk_ecs_table(ecs, components.text));
    }
    // Commands are newer than any entity.
    for (int32_t i = 0; i < picture->command_count; i++)
        paint_command(painter, &w, &picture->commands[i], ecs->order_serial + 1);
    return painter->failure;
}
