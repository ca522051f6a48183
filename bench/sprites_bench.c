// sprites.cpu and sprites.frame: a whole frame of 100,000 moving 8x8 sprites at 1280x720, over SDL2's batching
// renderer. sprites.varied is sprites.cpu with a tint and one of 16 regions for each sprite.
// Mesa reads GALLIUM_NOOP once, so each figure has a process of its own, in which the two sides take turns.
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <takt/takt.h>
#include <unistd.h>

#include "harness.h"

enum {
    COUNT = 100000,
    WIDTH = 1280,
    HEIGHT = 720,
    SIDE = 8,
    REGIONS = 16,
};

static const float tick_seconds = 1.0f / 60;
static const uint32_t background = 0xff000000;

#define VELOCITY_FIELDS(F) F(takt_vec2, value)
TAKT_COMPONENT(velocity, VELOCITY_FIELDS)

typedef struct mover {
    takt_vec2 position, velocity;
} mover;

typedef struct variety {
    uint8_t red, green, blue, region;
} variety;

typedef struct scene {
    bool is_rasterized, is_varied;
    int frames; // in one run
    uint32_t image[SIDE * SIDE];
    uint32_t sheet[REGIONS][SIDE * SIDE]; // the regions, one below the other
    variety varieties[COUNT];
    uint32_t expected[WIDTH * HEIGHT], drawn[WIDTH * HEIGHT];
    void (*finish)(void);
    void (*read_pixels)(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *);

    takt_app *app;
    SDL_Window *takt_window;
    SDL_GLContext takt_context;
    takt_entity entities[COUNT];

    SDL_Renderer *renderer;
    SDL_Texture *texture;
    mover movers[COUNT];
    takt_vec2 shown[COUNT]; // where the sprites were before the last step, which is where both sides draw them
} scene;

static inline void step(takt_vec2 *position, takt_vec2 *speed, float dt) {
    *position = takt_vec2_add(*position, takt_vec2_scale(*speed, dt));
    if (position->x < 0 || position->x > WIDTH) speed->x = -speed->x;
    if (position->y < 0 || position->y > HEIGHT) speed->y = -speed->y;
}

static void move(takt_iter *it) {
    takt_transform2d *transforms = TAKT_WRITE(it, takt_transform2d);
    velocity *velocities = TAKT_WRITE(it, velocity);
    float dt = it->dt;
    for (int32_t i = 0; i < it->count; i++) step(&transforms[i].position, &velocities[i].value, dt);
}

static float random_below(uint32_t *seed, uint32_t count) {
    *seed = *seed * 1664525 + 1013904223;
    return (float)((*seed >> 8) % count);
}

/// Sprites start on odd eighths of a pixel and move by quarters, so no pixel's center ever lies on an edge.
static void fill_scene(scene *s) {
    uint32_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        s->movers[i].position.x = random_below(&seed, WIDTH * 4) / 4 + 0.125f;
        s->movers[i].position.y = random_below(&seed, HEIGHT * 4) / 4 + 0.125f;
        s->movers[i].velocity.x = (random_below(&seed, 16) * 2 - 15) * 15;
        s->movers[i].velocity.y = (random_below(&seed, 16) * 2 - 15) * 15;
    }
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            bool is_corner = x % (SIDE - 1) == 0 && y % (SIDE - 1) == 0;
            s->image[y * SIDE + x] = is_corner ? 0 : 0xff800000 | (y * 32) << 8 | x * 32;
        }
    }
    for (int i = 0; i < REGIONS; i++) memcpy(s->sheet[i], s->image, sizeof s->image);
    for (variety *v = s->varieties; v < s->varieties + COUNT; v++) {
        v->red = (uint8_t)random_below(&seed, 256);
        v->green = (uint8_t)random_below(&seed, 256);
        v->blue = (uint8_t)random_below(&seed, 256);
        v->region = (uint8_t)random_below(&seed, REGIONS);
    }
}

/// Paints the picture by hand, and compares what a side drew with it.
static void check_pixels(scene *s, const char *side, bool is_bottom_up) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) s->expected[i] = background;
    for (int i = 0; i < COUNT; i++) {
        int left = (int)SDL_floorf(s->shown[i].x + 0.5f) - SIDE / 2;
        int top = (int)SDL_floorf(s->shown[i].y + 0.5f) - SIDE / 2;
        for (int texel = 0; texel < SIDE * SIDE; texel++) {
            int x = left + texel % SIDE, y = top + texel / SIDE;
            if (s->image[texel] && x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT)
                s->expected[(is_bottom_up ? HEIGHT - 1 - y : y) * WIDTH + x] = s->image[texel];
        }
    }
    int wrong = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) wrong += (s->drawn[i] | background) != s->expected[i];
    bench_expect(!wrong, "%s drew %d pixels wrong", side, wrong);
}

static void open_takt(scene *s) {
    s->app = takt_app_create(TAKT_DESC(takt_app_desc, .window_width = WIDTH, .window_height = HEIGHT, .offscreen = true,
                                       .files_only = true));
    bench_expect(s->app != NULL, "%s", takt_error_message());
    takt_sim *sim = takt_app_sim(s->app);
    TAKT_REGISTER(sim, velocity);
    takt_asset image = takt_image_create(sim, "dot", SIDE, SIDE, s->image, sizeof s->image);
    takt_asset sheet = takt_image_create(sim, "sheet", SIDE, SIDE * REGIONS, s->sheet, sizeof s->sheet);
    takt_asset atlas = takt_atlas_grid(sim, sheet, TAKT_DESC(takt_grid_desc, .cell_width = SIDE));
    for (int i = 0; i < COUNT; i++) {
        const mover *m = &s->movers[i];
        takt_sprite_desc sprite = {
            .image = image, .x = m->position.x, .y = m->position.y, .filter = TAKT_FILTER_NEAREST};
        if (s->is_varied) {
            variety v = s->varieties[i];
            sprite.image = takt_atlas_region_at(sim, atlas, v.region);
            sprite.tint = (takt_color){(float)v.red / 255, (float)v.green / 255, (float)v.blue / 255, 1};
        }
        s->entities[i] = takt_sprite_create(sim, &sprite).entity;
        TAKT_ADD(sim, s->entities[i], velocity, m->velocity);
    }
    takt_component_group(sim, (takt_component[]){TAKT_ID(sim, takt_transform2d), TAKT_ID(sim, velocity)}, 2);
    takt_system_add(
        sim, TAKT_DESC(takt_system_desc, .name = "move", .run = move, .query.with = {"transform2d", "velocity"}));
    bench_expect(takt_app_start(s->app) == TAKT_OK, "%s", takt_error_message());
    s->takt_window = SDL_GL_GetCurrentWindow();
    s->takt_context = SDL_GL_GetCurrentContext();
    *(void **)&s->finish = takt_app_gl_function("glFinish");
    *(void **)&s->read_pixels = takt_app_gl_function("glReadPixels");
}

static void open_baseline(scene *s) {
    SDL_GL_ResetAttributes();
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window = SDL_CreateWindow("baseline", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    s->renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    bench_expect(s->renderer != NULL, "%s", SDL_GetError());
    s->texture = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE,
                                   s->is_varied ? SIDE * REGIONS : SIDE);
    SDL_UpdateTexture(s->texture, NULL, s->sheet, SIDE * 4);
    SDL_SetTextureBlendMode(s->texture, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(s->renderer, 0, 0, 0, 255);
}

static double baseline_frame(scene *s) {
    double start = bench_seconds();
    int failures = SDL_RenderClear(s->renderer);
    for (mover *m = s->movers; m < s->movers + COUNT; m++) {
        SDL_FRect rect = {m->position.x - SIDE / 2.0f, m->position.y - SIDE / 2.0f, SIDE, SIDE};
        if (s->is_varied) {
            variety v = s->varieties[m - s->movers];
            failures |= SDL_SetTextureColorMod(s->texture, v.red, v.green, v.blue);
            failures |= SDL_RenderCopyF(s->renderer, s->texture, &(SDL_Rect){0, v.region * SIDE, SIDE, SIDE}, &rect);
        } else {
            failures |= SDL_RenderCopyF(s->renderer, s->texture, NULL, &rect);
        }
        step(&m->position, &m->velocity, tick_seconds);
    }
    SDL_RenderPresent(s->renderer);
    s->finish();
    bench_expect(!failures, "%s", SDL_GetError());
    return bench_seconds() - start;
}

static double baseline_side(void *context) {
    scene *s = context;
    double seconds = 0;
    for (int frame = 1; frame < s->frames; frame++) seconds += baseline_frame(s);
    for (int i = 0; i < COUNT; i++) s->shown[i] = s->movers[i].position;
    seconds += baseline_frame(s);
    if (s->is_rasterized) {
        SDL_RenderReadPixels(s->renderer, NULL, SDL_PIXELFORMAT_RGBA32, s->drawn, WIDTH * 4);
        check_pixels(s, "SDL", false);
    }
    return seconds / s->frames * 1e3;
}

/// It follows a run of the baseline, and must end in the same place.
static double takt_side(void *context) {
    scene *s = context;
    SDL_GL_MakeCurrent(s->takt_window, s->takt_context);
    double start = bench_seconds();
    for (int frame = 0; frame < s->frames; frame++) {
        bench_expect(takt_app_frame(s->app, 1.0 / 60) == TAKT_OK, "%s", takt_error_message());
        s->finish();
    }
    double seconds = bench_seconds() - start;

    int32_t instances = takt_app_render_stats(s->app).instances;
    bench_expect(instances == COUNT, "Takt drew %d sprites", instances);
    for (int i = 0; i < COUNT; i++) {
        takt_vec3 position = takt_position(takt_app_sim(s->app), s->entities[i]);
        takt_vec2 expected = s->movers[i].position;
        bench_expect(position.x == expected.x && position.y == expected.y, "sprite %d has strayed", i);
    }
    if (s->is_rasterized) {
        s->read_pixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, s->drawn);
        check_pixels(s, "Takt", true);
    }
    return seconds / s->frames * 1e3;
}

static int measure(const bench_figure *figure, bool is_rasterized, bool is_varied, int frames) {
    setenv("GALLIUM_NOOP", is_rasterized ? "false" : "true", 1);
    scene *s = calloc(1, sizeof *s);
    if (!s) return 1;
    s->is_rasterized = is_rasterized;
    s->is_varied = is_varied;
    s->frames = frames;
    fill_scene(s);
    open_takt(s);
    open_baseline(s);
    bench_compare(figure, takt_side, baseline_side, s);
    SDL_DestroyRenderer(s->renderer);
    SDL_GL_MakeCurrent(s->takt_window, s->takt_context);
    takt_app_destroy(s->app);
    free(s);
    return bench_end();
}

static bool passes_apart(const bench_figure *figure, bool is_rasterized, bool is_varied, int frames) {
    pid_t child = fork();
    if (child == 0) exit(measure(figure, is_rasterized, is_varied, frames));
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv) {
    bench_begin(argc, argv);
    bool cpu =
        passes_apart(&(bench_figure){.name = "sprites.cpu", .must = 0.25, .unit = "ms", .runs = 21}, false, false, 10);
    bool varied = passes_apart(&(bench_figure){.name = "sprites.varied", .must = 0.25, .unit = "ms", .runs = 21}, false,
                               true, 10);
    bool frame = passes_apart(&(bench_figure){.name = "sprites.frame", .must = 1.1, .unit = "ms"}, true, false, 2);
    return !(cpu && varied && frame);
}
