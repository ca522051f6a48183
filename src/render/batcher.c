#include "render/batcher.h"

#include <stdio.h>

extern const unsigned char tk_quad_vertex_shader[], tk_quad_fragment_shader[];

enum {
    MAX_BATCH = 2048, // instances; drivers recycle the memory for uploads of this size
    MAX_COPIES = MAX_BATCH * sizeof(tk_instance) / sizeof(takt_vec2),
    LONG_STRETCH = 128, // instances that are worth a draw call, to have the leanest shader
    VIEW_UNIFORMS = 3,  // then one for each texture
};

/// A shader has only the features that its batch uses, since software GL pays for every branch in every pixel. The
/// bits above these choose among 0, 1, 3 and 8 textures.
enum {
    FEATURE_SHAPES = 1,
    FEATURE_GLYPHS = 2,
    FEATURE_REGIONS = 4,
    FEATURE_SLOT_SHIFT = 3,
};

static const int32_t slot_counts[] = {0, 1, 3, TK_GPU_SLOTS};

static const tk_attribute attributes[] = {
    {TK_ATTRIBUTE_FLOAT, 4, offsetof(tk_instance, x)},       {TK_ATTRIBUTE_FLOAT, 2, offsetof(tk_instance, origin)},
    {TK_ATTRIBUTE_UINT16, 4, offsetof(tk_instance, params)}, {TK_ATTRIBUTE_UNORM8, 4, offsetof(tk_instance, color)},
    {TK_ATTRIBUTE_UINT8, 4, offsetof(tk_instance, slot)},
};

const tk_layout tk_instance_layout = {attributes, TK_COUNT(attributes), sizeof(tk_instance), .origin = 1};

typedef struct batch {
    tk_binding bindings[TK_GPU_SLOTS];
    int32_t binding_count, count;
    const takt_vec2 *copies; // if any, `count` origins of one instance
    tk_blend blend;
    unsigned features;
} batch;

void tk_batcher_begin_window(tk_batcher *batcher, int32_t width, int32_t height) {
    batcher->surface = (tk_surface){width, height, .is_window = true};
    tk_gpu_begin(batcher->textures->gpu, &(tk_target){0}, width, height);
}

takt_result tk_batcher_begin_canvas(tk_batcher *batcher, int32_t width, int32_t height) {
    TK_TRY(tk_textures_size_canvas(batcher->textures, width, height));
    batcher->surface = (tk_surface){width, height, .is_window = false};
    tk_gpu_begin(batcher->textures->gpu, &batcher->textures->canvas, width, height);
    return TAKT_OK;
}

static void clip(const tk_batcher *batcher, tk_rect area) {
    if (batcher->surface.is_window) area.y = batcher->surface.height - area.y - area.height;
    tk_gpu_clip(batcher->textures->gpu, area);
}

void tk_batcher_clear(tk_batcher *batcher, tk_rect area, takt_color premultiplied) {
    clip(batcher, area);
    tk_gpu_clear(batcher->textures->gpu, premultiplied);
}

static tk_blend blend_of(const tk_instance *instance) {
    return instance->style >> TK_STYLE_BLEND_SHIFT & 3;
}

/// Makes a batch ready for an instance, and gives its slot; -1 if it cannot join.
static int32_t admit(tk_textures *textures, batch *b, const tk_instance *instance) {
    if (blend_of(instance) != b->blend) return -1;
    if (!instance->texture) {
        b->features |= FEATURE_SHAPES;
        return 0;
    }
    tk_binding wanted = {tk_textures_at(textures, instance->texture), instance->style >> TK_STYLE_SAMPLER_SHIFT & 3};
    int32_t slot = 0;
    while (slot < b->binding_count &&
           (b->bindings[slot].texture != wanted.texture || b->bindings[slot].sampler != wanted.sampler))
        slot++;
    if (slot == TK_GPU_SLOTS) return -1;
    if (slot == b->binding_count) b->bindings[b->binding_count++] = wanted;
    if (instance->style & TK_STYLE_REGION) b->features |= FEATURE_REGIONS;
    if ((instance->style & TK_STYLE_FIGURE_MASK) == TK_FIGURE_GLYPH) b->features |= FEATURE_GLYPHS | FEATURE_REGIONS;
    return slot;
}

/// Whether two instances need the same of a shader.
static bool are_alike(const tk_instance *a, const tk_instance *b) {
    return a->texture == b->texture && (!a->texture || a->style == b->style);
}

static bool starts_long_stretch(const tk_queue *queue, int32_t first) {
    if (queue->instances.count - first < LONG_STRETCH) return false;
    const tk_instance *instances = &queue->instances.items[first];
    int32_t length = 1;
    while (length < LONG_STRETCH && are_alike(instances, &instances[length])) length++;
    return length == LONG_STRETCH;
}

/// Takes as many instances as one call can draw, from `first` on, and gives them their slots. `*run` holds `first`, and
/// is moved on to the run that holds the next instance. A long stretch of like instances shares its call with no
/// others.
static batch fill_batch(tk_textures *textures, tk_queue *queue, int32_t first, const tk_run **run) {
    tk_instance *instances = queue->instances.items;
    batch b = {.blend = blend_of(&instances[first])};
    int32_t limit = queue->instances.count - first < MAX_BATCH ? queue->instances.count : first + MAX_BATCH;
    int32_t next = first;
    bool is_stretch = starts_long_stretch(queue, first);
    while (next < limit && !(*run)->copy_count) {
        bool changes = next > first && !are_alike(&instances[next - 1], &instances[next]);
        if (changes && (is_stretch || starts_long_stretch(queue, next))) break;
        int32_t slot = admit(textures, &b, &instances[next]), end = (*run)->first + (*run)->count;
        if (slot < 0) break;
        if (end <= limit)
            ++*run;
        else
            end = limit;
        for (; slot && next < end; next++) instances[next].slot = (uint8_t)slot;
        next = end;
    }
    b.count = next - first;
    return b;
}

static takt_result find_program(tk_batcher *batcher, unsigned features, unsigned tier, tk_program *program) {
    tk_program *cached = &batcher->programs[features | tier << FEATURE_SLOT_SHIFT];
    if (!cached->id) {
        char prelude[160];
        snprintf(prelude, sizeof prelude,
                 "#define SLOTS %d\n#define SHAPES %d\n#define GLYPHS %d\n#define REGIONS %d\n#define SPREAD %d.0\n",
                 slot_counts[tier], !!(features & FEATURE_SHAPES), !!(features & FEATURE_GLYPHS),
                 !!(features & FEATURE_REGIONS), TK_GLYPH_SPREAD);
        TK_TRY(tk_program_create(batcher->textures->gpu, prelude, (const char *)tk_quad_vertex_shader,
                                 (const char *)tk_quad_fragment_shader, cached));
    }
    *program = *cached;
    return TAKT_OK;
}

static takt_result draw_batch(tk_batcher *batcher, const tk_queue *queue, batch *b, const tk_instance *instances) {
    unsigned tier = 0;
    while (slot_counts[tier] < b->binding_count) tier++;
    // A slot that still held the canvas would be read while it is drawn on.
    for (; b->binding_count < slot_counts[tier]; b->binding_count++) b->bindings[b->binding_count] = b->bindings[0];

    const takt_affine *view = &queue->to_pixels;
    float down = batcher->surface.is_window ? -1 : 1;
    float uniforms[VIEW_UNIFORMS + TK_GPU_SLOTS][4] = {
        {view->x.x, view->x.y, view->y.x, view->y.y},
        {view->origin.x, view->origin.y},
        {2 / (float)batcher->surface.width, 2 * down / (float)batcher->surface.height, -1, -down},
    };
    for (int32_t i = 0; i < b->binding_count; i++) {
        uniforms[VIEW_UNIFORMS + i][0] = 1 / (float)b->bindings[i].texture->width;
        uniforms[VIEW_UNIFORMS + i][1] = 1 / (float)b->bindings[i].texture->height;
    }
    tk_quads quads = {.blend = b->blend,
                      .bindings = b->bindings,
                      .uniforms = (const float *)uniforms,
                      .instances = instances,
                      .copies = b->copies,
                      .binding_count = b->binding_count,
                      .uniform_count = VIEW_UNIFORMS + b->binding_count,
                      .instance_count = b->count};
    TK_TRY(find_program(batcher, b->features, tier, &quads.program));
    tk_gpu_draw(batcher->textures->gpu, &quads);
    batcher->stats.draw_calls++;
    batcher->stats.instances += b->count;
    return TAKT_OK;
}

static takt_result draw_copies(tk_batcher *batcher, const tk_queue *queue, const tk_run *run) {
    const tk_instance *instance = &queue->instances.items[run->first];
    batch b = {.blend = blend_of(instance)};
    admit(batcher->textures, &b, instance);
    for (int32_t done = 0; done < run->copy_count; done += b.count) {
        b.copies = &queue->copies.items[run->first_copy + done];
        b.count = run->copy_count - done < MAX_COPIES ? run->copy_count - done : MAX_COPIES;
        TK_TRY(draw_batch(batcher, queue, &b, instance));
    }
    return TAKT_OK;
}

takt_result tk_batcher_draw(tk_batcher *batcher, tk_queue *queue, tk_rect area) {
    TK_TRY(tk_queue_sort(queue));
    clip(batcher, area);
    const tk_run *run = queue->runs.items;
    for (int32_t first = 0; first < queue->instances.count;) {
        if (run->copy_count) {
            TK_TRY(draw_copies(batcher, queue, run++));
            first++;
            continue;
        }
        batch b = fill_batch(batcher->textures, queue, first, &run);
        TK_TRY(draw_batch(batcher, queue, &b, &queue->instances.items[first]));
        first += b.count;
    }
    return TAKT_OK;
}

void tk_batcher_free(tk_batcher *batcher) {
    for (int32_t i = 0; i < TK_PROGRAM_COUNT; i++) tk_program_destroy(batcher->textures->gpu, &batcher->programs[i]);
}
