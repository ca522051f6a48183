// From sprites to their instances. All that does not depend on where a sprite is makes up its look, which sprites that
// are alike and lie side by side in their table share.

#include <math.h>

#include "render/walk.h"

enum {
    LEAST_COPIES = 256 // fewer are not worth a draw call of their own
};

/// A sprite in its own space. The lanes are those of a matrix's axes: x.x, x.y, y.x and y.y.
typedef struct look {
    tk_float4 size, corner; // of the stored pixels: x, x, y, y
    const tk_stamp *stamp;
    uint8_t color[4], style;
    float least_area; // below this it wants mipmaps
} look;

/// Where a sprite or its instance is. The upper lanes of `origin` repeat the lower, or mean nothing.
typedef struct place {
    tk_float4 axes, origin;
} place;

#define HOT __attribute__((always_inline)) static inline

static uint16_t texel_at(float fraction, int32_t side) {
    return (uint16_t)(fraction * (float)side + 0.5f);
}

static TK_COLD void load_stamp(tk_painter *painter, takt_asset image, tk_stamp *stamp) {
    // An image that is missing now may be loaded later, so its absence is not remembered.
    *stamp = (tk_stamp){0};
    const tk_region *region = image.id ? tk_content_region(painter->content, image) : NULL;
    if (!region || painter->failure != TAKT_OK) return;
    uint16_t texture;
    painter->failure = tk_textures_add_page(&painter->textures, region->page, &texture);
    if (painter->failure != TAKT_OK) return;

    const takt_image_info *info = &region->info;
    int32_t width = region->page->width, height = region->page->height;
    *stamp = (tk_stamp){.image = image,
                        .size = info->size,
                        .trim_corner = {info->trim_offset.x / info->size.x, info->trim_offset.y / info->size.y},
                        .trim_size = {info->trim_size.x / info->size.x, info->trim_size.y / info->size.y},
                        .texels = {texel_at(info->uv_min.x, width), texel_at(info->uv_min.y, height),
                                   texel_at(info->uv_max.x, width), texel_at(info->uv_max.y, height)},
                        .texture = texture,
                        .is_rotated = info->rotated,
                        .is_region = info->id.id != info->page.id};
}

/// False for a sprite that shows nothing.
HOT bool find_look(tk_painter *painter, const tk_queue *queue, const takt_sprite *sprite, look *found) {
    tk_stamp *stamp = &painter->stamps[sprite->image.id % TK_STAMP_COUNT];
    if (TK_UNLIKELY(stamp->image.id != sprite->image.id)) load_stamp(painter, sprite->image, stamp);
    if (!stamp->texture || !(sprite->alpha * sprite->tint.a > 0)) return false;

    takt_vec2 size = {sprite->size.x != 0 ? sprite->size.x : stamp->size.x,
                      sprite->size.y != 0 ? sprite->size.y : stamp->size.y};
    if (sprite->flip_x) size.x = -size.x;
    if (sprite->flip_y) size.y = -size.y;
    tk_float4 sides = {size.x, size.x, size.y, size.y};
    found->size = sides * TK_SHUFFLE(tk_load2(&stamp->trim_size), 0, 0, 1, 1);
    found->corner = sides * TK_SHUFFLE(tk_load2(&stamp->trim_corner) - tk_load2(&sprite->origin), 0, 0, 1, 1);
    found->stamp = stamp;

    // Well below its own size an image shimmers without mipmaps. Those of an atlas would mix its regions.
    bool is_nearest =
        sprite->filter == TAKT_FILTER_NEAREST || (sprite->filter == TAKT_FILTER_CANVAS && painter->is_pixel_canvas);
    float own_area = stamp->size.x * stamp->size.y * queue->pixel * queue->pixel;
    found->least_area = is_nearest || stamp->is_region ? 0 : own_area / 3;

    tk_pack_color(sprite->tint, sprite->alpha, sprite->blend, found->color);
    found->style = tk_style(TK_FIGURE_IMAGE, is_nearest ? TK_SAMPLER_NEAREST : TK_SAMPLER_SMOOTH, sprite->blend) |
                   (stamp->is_region ? TK_STYLE_REGION : 0);
    return true;
}

HOT place place_of(const takt_affine *matrix) {
    return (place){tk_load4(matrix), tk_load2(&matrix->origin)};
}

HOT place quad_of(const look *l, place at) {
    return (place){at.axes * l->size, TK_SHUFFLE(at.origin, 0, 1, 0, 1) + tk_add_halves(at.axes * l->corner)};
}

/// As tk_queue_sees. `seen` holds the queue's center and reach.
HOT bool is_seen(place quad, tk_float4 seen) {
    tk_float4 half = quad.axes * 0.5f;
    tk_float4 distance = tk_abs4(quad.origin + tk_add_halves(half) - TK_SHUFFLE(seen, 0, 1, 0, 1));
    return tk_all4(distance - tk_add_halves(tk_abs4(half)) <= TK_SHUFFLE(seen, 2, 3, 2, 3));
}

HOT uint8_t style_of(const look *l, place quad) {
    tk_float4 products = quad.axes * TK_SHUFFLE(quad.axes, 3, 2, 1, 0);
    bool wants_mipmaps = takt_abs(products[0] - products[1]) < l->least_area;
    return wants_mipmaps ? l->style | TK_SAMPLER_MIPMAPPED << TK_STYLE_SAMPLER_SHIFT : l->style;
}

/// In place, since copying a record that has just been written in pieces stalls the processor.
HOT void write_instance(tk_instance *instance, const look *l, place quad, uint8_t style) {
    if (TK_UNLIKELY(l->stamp->is_rotated)) {
        quad.origin += TK_SHUFFLE(quad.axes, 2, 3, 2, 3);
        quad.axes = TK_SHUFFLE(quad.axes, 2, 3, 0, 1) * (tk_float4){-1, -1, 1, 1};
    }
    memcpy(instance, &quad.axes, sizeof quad.axes);
    instance->origin = (takt_vec2){quad.origin[0], quad.origin[1]};
    memcpy(instance->params, l->stamp->texels, sizeof instance->params);
    memcpy(instance->color, l->color, sizeof instance->color);
    instance->slot = 0;
    instance->style = style;
    instance->texture = l->stamp->texture;
}

/// Only a sprite of whole pixels moves onto the grid: tiles of any other size would part.
static tk_float4 snapped(tk_float4 origin, tk_float4 axes, float grid) {
    for (int i = 0; i < 4; i++) {
        if (axes[i] * grid != floorf(axes[i] * grid)) return origin;
    }
    return (tk_float4){floorf(origin[0] * grid + 0.5f), floorf(origin[1] * grid + 0.5f)} / grid;
}

HOT tk_float4 seen_by(const tk_queue *queue) {
    return (tk_float4){queue->seen_center.x, queue->seen_center.y, queue->seen_reach.x, queue->seen_reach.y};
}

HOT void paint(tk_queue *queue, tk_rank rank, const look *l, place at) {
    if (queue->sprite_grid != 0) at.origin = snapped(at.origin, at.axes * l->size, queue->sprite_grid);
    place quad = quad_of(l, at);
    if (!is_seen(quad, seen_by(queue))) return;
    uint8_t style = style_of(l, quad);
    tk_instance *instance = tk_queue_claim(queue, rank, l->stamp->texture, style);
    if (instance) write_instance(instance, l, quad, style);
}

void tk_paint_sprite(tk_painter *painter, const tk_spot *spot, const takt_sprite *sprite) {
    look l;
    if (find_look(painter, spot->queue, sprite, &l)) paint(spot->queue, spot->rank, &l, place_of(&spot->matrix));
}

/// As tk_pose2d_drawn, and quicker for what neither turns nor grows.
HOT place drawn_place(const tk_pose2d *pose, uint32_t tick, float alpha) {
    place now = place_of(&pose->world), before = place_of(&pose->previous);
    if (pose->marks.moved_tick != tick || alpha >= 1) return now;
    if (tk_all4(now.axes == before.axes))
        return (place){now.axes, before.origin + (now.origin - before.origin) * alpha};
    takt_affine matrix = tk_pose2d_drawn(pose, tick, alpha);
    return (place){{matrix.x.x, matrix.x.y, matrix.y.x, matrix.y.y}, {matrix.origin.x, matrix.origin.y}};
}

/// Whether the sprite in `row` is like the one before it, and was made straight after it.
HOT bool continues_series(const takt_sprite *sprites, const uint64_t *serials, int32_t row) {
    _Static_assert(sizeof(takt_sprite) == 4 * sizeof(tk_int4), "every byte is compared");
    const char *own = (const char *)&sprites[row], *before = own - sizeof *sprites;
    tk_int4 differing = {0};
#pragma GCC unroll 4
    for (size_t at = 0; at < sizeof *sprites; at += sizeof differing)
        differing |= (tk_int4)tk_load4(own + at) ^ (tk_int4)tk_load4(before + at);
    return serials[row] == serials[row - 1] + 1 && tk_all4(differing == 0);
}

/// Keeps the origins at which an instance may be seen, and gives their number. Until one is dropped, none moves.
static int32_t cull_copies(const tk_queue *queue, const tk_instance *instance, takt_vec2 *origins, int32_t count) {
    const tk_float4 seen = seen_by(queue), half = tk_load4(instance) * 0.5f;
    const tk_float4 center = TK_SHUFFLE(seen, 0, 1, 0, 1) - tk_add_halves(half);
    const tk_float4 reach = TK_SHUFFLE(seen, 2, 3, 2, 3) + tk_add_halves(tk_abs4(half));
    int32_t kept = 0;
    while (kept + 2 <= count && tk_all4(tk_abs4(tk_load4(&origins[kept]) - center) <= reach)) kept += 2;
    for (int32_t i = kept; i < count; i++) {
        tk_float4 origin = TK_SHUFFLE(tk_load2(&origins[i]), 0, 1, 0, 1);
        origins[kept] = origins[i];
        kept += tk_all4(tk_abs4(origin - center) <= reach);
    }
    return kept;
}

/// Paints sprites that differ from the one in `first` only in their positions as copies of one instance, unless they
/// are too few. Gives how many there are.
static __attribute__((noinline)) int32_t paint_copies(const tk_walk *w, const tk_table *table, int32_t first,
                                                      tk_queue *queue, tk_rank rank, const look *l) {
    int32_t pose_row = tk_table_row(w->transforms, table->indices[first]), most = table->count - first;
    if (pose_row < 0 || !tk_array_reserve(NULL, &queue->copies, queue->copies.count + most)) return 0;
    const tk_pose2d *pose = tk_table_side_at(w->transforms, pose_row);
    const tk_float4 axes = place_of(&pose->world).axes;
    const place quad = quad_of(l, (place){axes});
    tk_instance instance;
    write_instance(&instance, l, quad, style_of(l, quad));
    const tk_float4 offset = tk_load2(&instance.origin);

    // Entities that were made in a row have their transforms in a row too, until some are destroyed.
    const uint32_t *indices = &table->indices[first], *pose_indices = &w->transforms->indices[pose_row];
    if (most > w->transforms->count - pose_row) most = w->transforms->count - pose_row;
    const takt_sprite *sprites = tk_table_data_at(table, first);
    const uint64_t *serials = tk_table_side_at(table, first);
    const float alpha = w->picture->alpha;
    const uint64_t gliding_tick = alpha < 1 ? w->tick : UINT64_MAX;
    takt_vec2 *origins = &queue->copies.items[queue->copies.count];
    int32_t taken = 0;
    do {
        TK_PREFETCH(pose);
        TK_PREFETCH(&sprites[taken]);
        place now = place_of(&pose->world), before = place_of(&pose->previous);
        tk_int4 is_same = now.axes == axes;
        if (TK_LIKELY(pose->marks.moved_tick == gliding_tick)) {
            is_same &= before.axes == axes;
            now.origin = before.origin + (now.origin - before.origin) * alpha;
        }
        if (!tk_all4(is_same)) break;
        tk_float4 origin = now.origin + offset;
        memcpy(&origins[taken], &origin, sizeof *origins);
        pose++;
    } while (++taken < most && indices[taken] == pose_indices[taken] && continues_series(sprites, serials, taken));
    if (taken >= LEAST_COPIES) {
        int32_t seen = cull_copies(queue, &instance, origins, taken);
        queue->copies.count += seen;
        tk_queue_push_copies(queue, rank, &instance, seen);
    }
    return taken;
}

/// Paints the series that starts at `row`, and gives the row after it.
HOT int32_t paint_series(const tk_walk *w, const tk_table *table, int32_t row, tk_queue *queue, const look *l) {
    const takt_sprite *sprites = (const takt_sprite *)table->data;
    const uint64_t *serials = (const uint64_t *)table->side;
    int32_t layer = sprites[row].layer;
    bool is_y_sorted = tk_walk_sorts_by_y(w, layer);
    uint64_t depth = tk_depth_of(layer, 0);
    // Most series are one sprite long, so the first try for copies is at the second.
    int32_t next_try = is_y_sorted || queue->sprite_grid != 0 ? INT32_MAX : row + 1;
    do {
        if (TK_UNLIKELY(row >= next_try) && row + LEAST_COPIES <= table->count &&
            serials[row + LEAST_COPIES - 1] - serials[row] == LEAST_COPIES - 1) {
            int32_t copies = paint_copies(w, table, row, queue, (tk_rank){depth, serials[row]}, l);
            next_try = row + LEAST_COPIES;
            if (copies >= LEAST_COPIES) {
                row += copies;
                continue;
            }
        }
        const tk_pose2d *pose = tk_walk_pose(w, table->indices[row]);
        TK_PREFETCH(pose);
        TK_PREFETCH(&sprites[row]);
        place at = drawn_place(pose, w->tick, w->picture->alpha);
        paint(queue, (tk_rank){is_y_sorted ? tk_depth_of(layer, at.origin[1]) : depth, serials[row]}, l, at);
        row++;
    } while (row < table->count && continues_series(sprites, serials, row));
    return row;
}

void tk_paint_sprites(tk_painter *painter, const tk_walk *w, const tk_table *table) {
    for (int32_t row = 0; row < table->count;) {
        const takt_sprite *sprite = (const takt_sprite *)table->data + row;
        tk_queue *queue = tk_walk_queue(w, sprite->pass);
        look l;
        row = queue && find_look(painter, queue, sprite, &l) ? paint_series(w, table, row, queue, &l) : row + 1;
    }
}
