// From sprites to their instances. All that does not depend on where a sprite is makes up its look.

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

/// What follows from a sprite's blend mode and filter.
typedef struct manner {
    takt_blend blend;
    float pixel_area; // in the space of the pass; 0 for no mipmaps
    uint8_t style;
} manner;

/// Where a sprite or its instance is. The upper lanes of `origin` repeat the lower, or mean nothing.
typedef struct place {
    tk_float4 axes, origin;
} place;

#define HOT __attribute__((always_inline)) static inline

static uint16_t texel_at(float fraction, int32_t side) {
    return (uint16_t)(fraction * (float)side + 0.5f);
}

/// x, x, y, y.
HOT tk_float4 spread(const takt_vec2 *pair) {
    return TK_SHUFFLE(tk_load2(pair), 0, 0, 1, 1);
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
    takt_vec2 size = info->size;
    tk_float4 sides = {size.x, size.x, size.y, size.y};
    bool is_region = info->id.id != info->page.id;
    *stamp = (tk_stamp){.image = image,
                        .sides = sides,
                        .trim_corner = spread(&info->trim_offset) / sides,
                        .trim_size = spread(&info->trim_size) / sides,
                        .least_area = is_region ? 0 : size.x * size.y / 3,
                        .texels = {texel_at(info->uv_min.x, width), texel_at(info->uv_min.y, height),
                                   texel_at(info->uv_max.x, width), texel_at(info->uv_max.y, height)},
                        .texture = texture,
                        .is_rotated = info->rotated,
                        .style = is_region ? TK_STYLE_REGION : 0};
}

/// Looks past the image's own slot. When all that it may have are taken, it takes its own.
static __attribute__((noinline)) const tk_stamp *find_stamp(tk_painter *painter, takt_asset image) {
    tk_stamp *vacant = &painter->stamps[image.id % TK_STAMP_COUNT];
    for (uint32_t i = 0; i < TK_STAMP_PROBES; i++) {
        tk_stamp *stamp = &painter->stamps[(image.id + i) % TK_STAMP_COUNT];
        if (stamp->image.id == image.id) return stamp;
        if (stamp->image.id) continue;
        vacant = stamp;
        break;
    }
    load_stamp(painter, image, vacant);
    return vacant;
}

static manner manner_of(const tk_painter *painter, const tk_queue *queue, const takt_sprite *sprite) {
    bool is_nearest =
        sprite->filter == TAKT_FILTER_NEAREST || (sprite->filter == TAKT_FILTER_CANVAS && painter->is_pixel_canvas);
    return (manner){sprite->blend, is_nearest ? 0 : queue->pixel * queue->pixel,
                    tk_style(TK_FIGURE_IMAGE, is_nearest ? TK_SAMPLER_NEAREST : TK_SAMPLER_SMOOTH, sprite->blend)};
}

/// False for a sprite that shows nothing.
HOT bool find_look(tk_painter *painter, manner m, const takt_sprite *sprite, look *found) {
    static const tk_float4 flips[] = {{1, 1, 1, 1}, {-1, -1, 1, 1}, {1, 1, -1, -1}, {-1, -1, -1, -1}};
    const tk_stamp *stamp = &painter->stamps[sprite->image.id % TK_STAMP_COUNT];
    if (TK_UNLIKELY(stamp->image.id != sprite->image.id)) stamp = find_stamp(painter, sprite->image);
    if (TK_UNLIKELY(!stamp->texture || !(sprite->alpha * sprite->tint.a > 0))) return false;

    tk_float4 given = spread(&sprite->size);
    tk_float4 sides = given + (tk_float4)((given == 0) & (tk_int4)stamp->sides);
    sides *= flips[sprite->flip_x + 2 * sprite->flip_y];
    found->size = sides * stamp->trim_size;
    found->corner = sides * (stamp->trim_corner - spread(&sprite->origin));
    found->stamp = stamp;
    found->least_area = stamp->least_area * m.pixel_area;
    tk_pack_color(sprite->tint, sprite->alpha, m.blend, found->color);
    found->style = m.style | stamp->style;
    return true;
}

HOT place place_of(const takt_affine *matrix) {
    return (place){tk_load4(matrix), tk_load2(&matrix->origin)};
}

HOT place quad_of(const look *l, place at) {
    return (place){at.axes * l->size, TK_SHUFFLE(at.origin, 0, 1, 0, 1) + tk_add_halves(at.axes * l->corner)};
}

/// As tk_queue_sees. `seen` holds the queue's center and reach. Most quads that are seen have their first corner in
/// sight.
HOT bool is_seen(place quad, tk_float4 seen) {
    tk_float4 corner_distance = tk_abs4(quad.origin - TK_SHUFFLE(seen, 0, 1, 0, 1));
    if (TK_LIKELY(tk_all4(corner_distance <= TK_SHUFFLE(seen, 2, 3, 2, 3)))) return true;
    tk_float4 half = quad.axes * 0.5f;
    tk_float4 distance = tk_abs4(quad.origin + tk_add_halves(half) - TK_SHUFFLE(seen, 0, 1, 0, 1));
    return tk_all4(distance - tk_add_halves(tk_abs4(half)) <= TK_SHUFFLE(seen, 2, 3, 2, 3));
}

/// Well below its own size an image shimmers without mipmaps.
HOT uint8_t style_of(const look *l, place quad) {
    if (!(l->least_area > 0)) return l->style;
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

/// False if it adds no instance.
HOT bool paint(tk_queue *queue, tk_rank rank, const look *l, place at) {
    if (queue->sprite_grid != 0) at.origin = snapped(at.origin, at.axes * l->size, queue->sprite_grid);
    place quad = quad_of(l, at);
    if (!is_seen(quad, seen_by(queue))) return false;
    uint8_t style = style_of(l, quad);
    tk_instance *instance = tk_queue_claim(queue, rank, l->stamp->texture, style);
    if (instance) write_instance(instance, l, quad, style);
    return instance;
}

void tk_paint_sprite(tk_painter *painter, const tk_spot *spot, const takt_sprite *sprite) {
    look l;
    if (find_look(painter, manner_of(painter, spot->queue, sprite), sprite, &l))
        paint(spot->queue, spot->rank, &l, place_of(&spot->matrix));
}

/// As tk_pose2d_drawn, and quicker for what neither turns nor grows.
HOT place drawn_place(const tk_pose2d *pose, uint32_t tick, float alpha) {
    place now = place_of(&pose->world), before = place_of(&pose->previous);
    if (pose->marks.moved_tick != tick || alpha >= 1) return now;
    if (TK_LIKELY(tk_all4(now.axes == before.axes)))
        return (place){now.axes, before.origin + (now.origin - before.origin) * alpha};
    // Mixing the axes across a flip or a sharp turn would squash the picture.
    tk_float4 products = now.axes * before.axes;
    if (tk_all4(products + TK_SHUFFLE(products, 1, 0, 3, 2) > 0))
        now.axes = before.axes + (now.axes - before.axes) * alpha;
    return (place){now.axes, before.origin + (now.origin - before.origin) * alpha};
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

/// The layer, pass, blend mode and filter.
HOT tk_int4 settings_of(const takt_sprite *sprite) {
    _Static_assert(offsetof(takt_sprite, flip_x) - offsetof(takt_sprite, layer) == sizeof(tk_int4),
                   "they are adjacent");
    return (tk_int4)tk_load4((const char *)sprite + offsetof(takt_sprite, layer));
}

/// Adds to the queue's newest run, which ends with the sprite before `first`, for as long as the sprites fit it. They
/// may differ in pose, tint, size and region. Gives the row of the first that it leaves.
static __attribute__((noinline)) int32_t extend_run(tk_painter *painter, const tk_walk *w, const tk_table *table,
                                                    int32_t first, tk_queue *queue, manner m) {
    // Stores of bytes may alias anything, so all that the loop reads is held in locals.
    const takt_sprite *sprite = tk_table_data_at(table, first);
    const uint64_t *serials = (const uint64_t *)table->side;
    const uint32_t *indices = table->indices;
    const tk_table transforms = *w->transforms;
    const tk_int4 settings = settings_of(sprite - 1);
    const tk_float4 seen = seen_by(queue);
    const uint32_t tick = w->tick;
    const float alpha = w->picture->alpha;
    // It pauses now and then, so that a crowd of copies is noticed.
    const int32_t most = tk_queue_room(queue) < LEAST_COPIES ? tk_queue_room(queue) : LEAST_COPIES;
    const int32_t end = table->count - first < most ? table->count : first + most;
    tk_instance *next = &queue->instances.items[queue->instances.count];
    const uint16_t texture = next[-1].texture;
    const uint8_t style = next[-1].style;

    int32_t row = first, pose_row = 0;
    for (; row < end && serials[row] == serials[row - 1] + 1 && tk_all4(settings_of(sprite) == settings);
         row++, sprite++, pose_row++) {
        // Entities that were made in a row have their transforms in a row too, until some are destroyed.
        if (TK_UNLIKELY(pose_row >= transforms.count || transforms.indices[pose_row] != indices[row])) {
            pose_row = tk_table_row(&transforms, indices[row]);
            if (pose_row < 0) break;
        }
        const tk_pose2d *pose = (const tk_pose2d *)transforms.side + pose_row;
        TK_PREFETCH(pose);
        TK_PREFETCH(sprite);
        TK_PREFETCH(next);
        look l;
        if (TK_UNLIKELY(!find_look(painter, m, sprite, &l))) continue;
        place quad = quad_of(&l, drawn_place(pose, tick, alpha));
        if (!is_seen(quad, seen)) continue;
        if (TK_UNLIKELY(l.stamp->texture != texture || style_of(&l, quad) != style)) break;
        write_instance(next++, &l, quad, style);
    }
    queue->instances.count = (int32_t)(next - queue->instances.items);
    queue->last.serial = serials[row - 1];
    return row;
}

/// Paints the sprite in `row`, and any after it that can go with it. Gives the next row.
HOT int32_t paint_from(tk_painter *painter, const tk_walk *w, const tk_table *table, int32_t row, int32_t *next_try) {
    const takt_sprite *sprites = (const takt_sprite *)table->data, *sprite = &sprites[row];
    const uint64_t *serials = (const uint64_t *)table->side;
    tk_queue *queue = tk_walk_queue(w, sprite->pass);
    if (!queue) return row + 1;
    manner m = manner_of(painter, queue, sprite);
    look l;
    if (!find_look(painter, m, sprite, &l)) return row + 1;
    const tk_pose2d *pose = tk_walk_pose(w, table->indices[row]);
    TK_PREFETCH(pose);
    TK_PREFETCH(sprite);
    place at = drawn_place(pose, w->tick, w->picture->alpha);
    bool is_y_sorted = tk_walk_sorts_by_y(w, sprite->layer);
    tk_rank rank = {tk_depth_of(sprite->layer, is_y_sorted ? at.origin[1] : 0), serials[row]};
    bool leads = !is_y_sorted && queue->sprite_grid == 0 && row + 1 < table->count &&
                 serials[row + 1] == rank.serial + 1 && tk_all4(settings_of(sprite + 1) == settings_of(sprite));
    if (leads && row >= *next_try && row + LEAST_COPIES <= table->count &&
        continues_series(sprites, serials, row + 1)) {
        int32_t copies = paint_copies(w, table, row, queue, rank, &l);
        if (copies >= LEAST_COPIES) return row + copies;
        *next_try = row + LEAST_COPIES;
    }
    return paint(queue, rank, &l, at) && leads ? extend_run(painter, w, table, row + 1, queue, m) : row + 1;
}

void tk_paint_sprites(tk_painter *painter, const tk_walk *w, const tk_table *table) {
    int32_t next_try = 0; // the first row at which to look for copies
    for (int32_t row = 0; row < table->count;) row = paint_from(painter, w, table, row, &next_try);
}
