// Steer with WASD, the arrow keys, or a held mouse button or finger, and collect the gems. Escape quits.
#include <stdio.h>
#include <takt/takt.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    ACCELERATION = 3200,
    DRAG = 6,
    BRAKING = 150, // the player slows down this near to the pointer
    PLAYER_RADIUS = 22,
    GEM_COUNT = 7,
};

// A game keeps its state in components and resources, not in globals, so that the engine can save and hash it.
#define GAME_FIELDS(F) F(takt_entity, player) F(takt_vec2, velocity) F(takt_entity, score_label) F(int32_t, score)
TAKT_COMPONENT(game, GAME_FIELDS)

#define GEM_FIELDS(F) F(float, phase)
TAKT_COMPONENT(gem, GEM_FIELDS)

#define RIPPLE_FIELDS(F) F(float, age)
TAKT_COMPONENT(ripple, RIPPLE_FIELDS)

static takt_entity add_circle(takt_sim *sim, float radius, float x, float y, const char *color, int32_t layer) {
    takt_shape_desc circle = {.circle = radius, .x = x, .y = y, .fill = takt_color_parse(color), .layer = layer};
    return takt_shape_create(sim, &circle).entity;
}

static void add_gem(takt_sim *sim) {
    static const takt_vec2 corners[] = {{0, -18}, {13, 0}, {0, 18}, {-13, 0}};
    // One random number a statement: C leaves the order of arguments and initializers open.
    float x = takt_random_range(sim, 80, WIDTH - 80);
    float y = takt_random_range(sim, 130, HEIGHT - 110);
    takt_shape_entity shape =
        takt_shape_create(sim, TAKT_DESC(takt_shape_desc, .polygon = corners, .polygon_count = 4, .x = x, .y = y,
                                         .layer = 1, .fill = takt_color_parse("#ffd166"),
                                         .outline = takt_color_parse("#fff3cf"), .outline_width = 2));
    TAKT_ADD(sim, shape.entity, gem, .phase = takt_random_range(sim, 0, 6));
}

static void add_star(takt_sim *sim) {
    float x = takt_random_range(sim, 0, WIDTH);
    float y = takt_random_range(sim, 0, HEIGHT);
    takt_shape_entity star = {add_circle(sim, takt_random_range(sim, 0.8F, 2.2F), x, y, "#aab8ff", -1)};
    takt_shape_set_alpha(sim, star, takt_random_range(sim, 0.15F, 0.65F));
}

static takt_entity add_player(takt_sim *sim) {
    takt_entity player = add_circle(sim, PLAYER_RADIUS, WIDTH / 2.0F, HEIGHT / 2.0F, "#6ee7cc", 2);
    takt_shape_set_outline(sim, (takt_shape_entity){player}, takt_color_parse("#d9fff6"), 3);
    takt_entity_set_parent(sim, add_circle(sim, PLAYER_RADIUS + 12, 0, 0, "#6ee7cc26", 1), player);
    takt_entity_set_parent(sim, add_circle(sim, 3.5F, -7, -4, "#12162b", 3), player);
    takt_entity_set_parent(sim, add_circle(sim, 3.5F, 7, -4, "#12162b", 3), player);
    return player;
}

static void update_gem(takt_sim *sim, takt_self self, takt_frame frame) {
    const gem *own = self.data;
    takt_set_rotation(sim, self.entity, (float)takt_sin(frame.time * 3 + own->phase) * 0.3F);
    game *state = TAKT_EDIT_RESOURCE(sim, game);
    takt_vec3 at = takt_position(sim, self.entity);
    if (takt_vec3_distance(at, takt_position(sim, state->player)) > PLAYER_RADIUS + 16) return;

    char text[32];
    snprintf(text, sizeof text, "Gems  %d", ++state->score);
    takt_text_set_text(sim, (takt_text_entity){state->score_label}, text);
    takt_shape_entity ring =
        takt_shape_create(sim, TAKT_DESC(takt_shape_desc, .circle = 16, .x = at.x, .y = at.y,
                                         .outline = takt_color_parse("#ffd166"), .outline_width = 2));
    TAKT_ADD_DEFAULT(sim, ring.entity, ripple);
    takt_entity_destroy(sim, self.entity);
    add_gem(sim);
}

static void update_ripple(takt_sim *sim, takt_self self, takt_frame frame) {
    ripple *own = self.data;
    own->age = takt_min(own->age + frame.dt * 2.5F, 1);
    takt_shape_set_radius(sim, (takt_shape_entity){self.entity}, 16 + 60 * own->age);
    takt_shape_set_alpha(sim, (takt_shape_entity){self.entity}, 1 - own->age);
    if (own->age == 1) takt_entity_destroy(sim, self.entity);
}

static void register_types(takt_sim *sim) {
    TAKT_REGISTER_RESOURCE(sim, game);
    takt_behavior_register(sim, TAKT_DESC(takt_behavior_desc, .type = TAKT_TYPE(gem), .on_update = update_gem));
    takt_behavior_register(sim, TAKT_DESC(takt_behavior_desc, .type = TAKT_TYPE(ripple), .on_update = update_ripple));
}

static void start(takt_sim *sim) {
    takt_set_background(sim, takt_color_parse("#12162b"));
    for (int i = 0; i < 140; i++) add_star(sim);
    for (int i = 0; i < GEM_COUNT; i++) add_gem(sim);

    game *state = TAKT_EDIT_RESOURCE(sim, game);
    state->player = add_player(sim);
    takt_text_desc score = {
        .text = "Gems  0", .x = 40, .y = 52, .size = 36, .align = TAKT_ALIGN_LEFT, .pass = TAKT_PASS_SCREEN};
    state->score_label = takt_text_create(sim, &score).entity;
    takt_text_create(sim, TAKT_DESC(takt_text_desc, .x = WIDTH / 2.0F, .y = HEIGHT - 44, .size = 20,
                                    .text = "Steer with WASD or the arrows, or hold the mouse or a finger. "
                                            "Then open main.c and make it yours.",
                                    .color = takt_color_parse("#8f9bcc"), .pass = TAKT_PASS_SCREEN));
}

static float held(takt_sim *sim, const char *key, const char *other_key) {
    return takt_input_down(sim, 1, key) || takt_input_down(sim, 1, other_key) ? 1.0F : 0.0F;
}

static void update(takt_sim *sim, takt_frame frame) {
    if (takt_input_pressed(sim, 1, "Escape")) takt_quit(sim);

    game *state = TAKT_EDIT_RESOURCE(sim, game);
    takt_vec3 at = takt_position(sim, state->player);
    float right = held(sim, "KeyD", "ArrowRight") - held(sim, "KeyA", "ArrowLeft");
    float down = held(sim, "KeyS", "ArrowDown") - held(sim, "KeyW", "ArrowUp");
    if (takt_input_down(sim, 1, "MouseLeft")) { // a finger holds it too
        takt_vec2 to = takt_input_pointer_world(sim, 1);
        right = takt_clamp((to.x - at.x) / BRAKING, -1, 1);
        down = takt_clamp((to.y - at.y) / BRAKING, -1, 1);
    }
    state->velocity.x += (right * ACCELERATION - state->velocity.x * DRAG) * frame.dt;
    state->velocity.y += (down * ACCELERATION - state->velocity.y * DRAG) * frame.dt;

    float x = takt_clamp(at.x + state->velocity.x * frame.dt, PLAYER_RADIUS, WIDTH - PLAYER_RADIUS);
    float y = takt_clamp(at.y + state->velocity.y * frame.dt, PLAYER_RADIUS, HEIGHT - PLAYER_RADIUS);
    takt_set_position(sim, state->player, x, y, 0);
}

TAKT_CARTRIDGE(.on_register = register_types, .on_start = start, .on_update = update)
