// Bricks, a brick breaker. The arrows, A and D, the mouse or a finger steer; Space, a click or a tap serves.
// All of its state is in components and one resource, so the engine can hash it and take snapshots.
#include <stdio.h>
#include <takt/takt.h>

enum {
    CENTER = 640,
    LEFT = 160,
    RIGHT = 1120,
    TOP = 72,
    BOTTOM = 720,
    COLUMNS = 13,
    ROWS = 8,
    BRICK_WIDTH = 64,
    BRICK_HEIGHT = 24,
    BRICK_GAP = 6,
    PADDLE_Y = 664,
    PADDLE_WIDTH = 140,
    PADDLE_SPEED = 900,
    BALL_RADIUS = 8,
    LEVEL_COUNT = 3,
};

// A digit is the number of hits that a brick takes, and a brick marked * drops two more balls.
static const char *const levels[LEVEL_COUNT][ROWS] = {
    {"2222222222222", "1111111111111", "111*11111*111", "1111111111111", "1*111111111*1", "1111111111111",
     ".1111*1*1111.", "..111111111.."},
    {"...2.....2...", "....1...1....", "...2222222...", "..11*111*11..", ".11111111111.", ".1.1111111.1.",
     ".*.2.....2.*.", "....22.22...."},
    {"3.3.3.3.3.3.3", "2222222222222", "1*1.......1*1", "111.22*22.111", "111.22222.111", "1*1.......1*1",
     "2222222222222", "3.3.3.3.3.3.3"},
};

static const char *const row_colors[ROWS] = {"#ff5c8a", "#ff7a59", "#ffa94d", "#ffd84d",
                                             "#7be07b", "#3dd6d0", "#4da3ff", "#9b7bff"};

#define GAME_FIELDS(F)                                                                                                 \
    F(int32_t, score) F(int32_t, lives) F(int32_t, level) F(takt_entity, paddle) F(takt_entity, status)
TAKT_COMPONENT(game, GAME_FIELDS)

#define BRICK_FIELDS(F) F(int32_t, health) F(bool, has_prize) F(takt_color, color)
TAKT_COMPONENT(brick, BRICK_FIELDS)

#define MOTION_FIELDS(F) F(takt_vec2, velocity) F(float, gravity)
TAKT_COMPONENT(motion, MOTION_FIELDS)

#define FADE_FIELDS(F) F(float, seconds)
TAKT_COMPONENT(fade, FADE_FIELDS)

TAKT_TAG(ball)
TAKT_TAG(paddle)
TAKT_TAG(prize)

// Making things

static takt_entity add_label(takt_sim *sim, const char *text, float y, float size, const char *color) {
    takt_text_desc label = {
        .text = text, .x = CENTER, .y = y, .size = size, .color = takt_color_parse(color), .layer = 9};
    return takt_text_create(sim, &label).entity;
}

static takt_entity add_box(takt_sim *sim, takt_vec2 at, takt_vec2 size, takt_color fill, int32_t layer) {
    takt_shape_desc box = {.rect = size, .corner_radius = 6, .x = at.x, .y = at.y, .fill = fill, .layer = layer};
    return takt_shape_create(sim, &box).entity;
}

static void add_glow(takt_sim *sim, takt_entity parent, takt_vec2 size, takt_color tint) {
    takt_sprite_desc glow = {
        .image = takt_image_load(sim, "glow"), .size = size, .tint = tint, .blend = TAKT_BLEND_ADD, .layer = -1};
    takt_entity_set_parent(sim, takt_sprite_create(sim, &glow).entity, parent);
}

static void add_brick(takt_sim *sim, takt_vec2 at, char kind, takt_color color) {
    takt_entity entity = add_box(sim, at, (takt_vec2){BRICK_WIDTH, BRICK_HEIGHT}, color, 0);
    int32_t health = kind == '*' ? 1 : kind - '0';
    TAKT_ADD(sim, entity, brick, .health = health, .has_prize = kind == '*', .color = color);
    if (health > 1) takt_shape_set_outline(sim, (takt_shape_entity){entity}, (takt_color){1, 1, 1, 1}, (float)health);
    takt_entity shine = kind == '*'
                            ? add_box(sim, (takt_vec2){0, 0}, (takt_vec2){12, 12}, (takt_color){1, 1, 1, 1}, 1)
                            : add_box(sim, (takt_vec2){0, -6}, (takt_vec2){54, 5}, (takt_color){1, 1, 1, 0.3F}, 1);
    takt_entity_set_parent(sim, shine, entity);
    color.a = 0.3F;
    add_glow(sim, entity, (takt_vec2){170, 100}, color);
}

static void add_wall(takt_sim *sim, int32_t level) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            int from_middle = column - COLUMNS / 2;
            takt_vec2 at = {(float)(CENTER + from_middle * (BRICK_WIDTH + BRICK_GAP)),
                            (float)(TOP + 70 + row * (BRICK_HEIGHT + BRICK_GAP))};
            char kind = levels[level][row][column];
            if (kind != '.') add_brick(sim, at, kind, takt_color_parse(row_colors[row]));
        }
    }
}

static takt_vec2 place_of(takt_sim *sim, takt_entity entity) {
    return TAKT_GET(sim, entity, takt_transform2d)->position;
}

static takt_vec2 launch_velocity(takt_sim *sim, float radians_from_up) {
    float speed = 520 + 60 * (float)TAKT_RESOURCE(sim, game)->level;
    return takt_vec2_rotate((takt_vec2){0, -speed}, radians_from_up);
}

static void serve(takt_sim *sim, float radians_from_up) {
    float x = place_of(sim, TAKT_RESOURCE(sim, game)->paddle).x;
    takt_shape_desc circle = {.circle = BALL_RADIUS, .x = x, .y = PADDLE_Y - 20, .layer = 3};
    takt_entity entity = takt_shape_create(sim, &circle).entity;
    TAKT_ADD(sim, entity, motion, .velocity = launch_velocity(sim, radians_from_up));
    TAKT_ADD_DEFAULT(sim, entity, ball);
    add_glow(sim, entity, (takt_vec2){120, 120}, takt_color_parse("#7fc8ff"));
}

static void scatter(takt_sim *sim, takt_vec2 at, takt_color color, int count) {
    for (int i = 0; i < count; i++) {
        // One random number a statement: C leaves the order of arguments and initializers open.
        float size = takt_random_range(sim, 3, 9);
        takt_vec2 direction = takt_vec2_from_angle(takt_random_range(sim, 0, 6.283F));
        takt_vec2 velocity = takt_vec2_scale(direction, takt_random_range(sim, 60, 340));
        takt_entity chip = add_box(sim, at, (takt_vec2){size, size}, color, 2);
        TAKT_ADD(sim, chip, motion, .velocity = velocity, .gravity = 900);
        TAKT_ADD(sim, chip, fade, .seconds = 0.9F);
    }
}

// Systems, which get plain arrays

static void move(takt_iter *it) {
    takt_transform2d *transforms = TAKT_WRITE(it, takt_transform2d);
    motion *motions = TAKT_WRITE(it, motion);
    for (int32_t i = 0; i < it->count; i++) {
        motions[i].velocity.y += motions[i].gravity * it->dt;
        transforms[i].position = takt_vec2_add(transforms[i].position, takt_vec2_scale(motions[i].velocity, it->dt));
    }
}

static void fade_out(takt_iter *it) {
    takt_shape *shapes = TAKT_WRITE(it, takt_shape);
    fade *fades = TAKT_WRITE(it, fade);
    for (int32_t i = 0; i < it->count; i++) {
        fades[i].seconds -= it->dt;
        shapes[i].alpha = takt_clamp(fades[i].seconds * 2, 0, 1);
        if (fades[i].seconds <= 0) takt_entity_destroy(it->sim, takt_iter_entity(it, i));
    }
}

// Behaviors, which get one entity

static void hit_brick(takt_sim *sim, takt_entity entity) {
    brick *own = TAKT_EDIT(sim, entity, brick);
    takt_vec2 at = place_of(sim, entity);
    own->health--;
    TAKT_EDIT_RESOURCE(sim, game)->score += own->health > 0 ? 10 : 50;
    TAKT_EDIT(sim, entity, takt_shape)->outline_width = own->health > 1 ? (float)own->health : 0;
    scatter(sim, at, own->color, own->health > 0 ? 5 : 22);
    if (own->health > 0) return;
    takt_entity_destroy(sim, entity);
    if (!own->has_prize) return;
    takt_entity capsule = add_box(sim, at, (takt_vec2){34, 14}, takt_color_parse("#fff3b0"), 2);
    add_glow(sim, capsule, (takt_vec2){130, 100}, takt_color_parse("#ffc83d"));
    TAKT_ADD(sim, capsule, motion, .velocity = {0, 120}, .gravity = 120);
    TAKT_ADD_DEFAULT(sim, capsule, prize);
}

/// Turns a ball away from the first brick that it has flown into.
static void bounce_off_bricks(takt_sim *sim, takt_vec2 at, takt_vec2 *velocity, takt_entity *hit) {
    takt_entity bricks[ROWS * COLUMNS];
    int32_t count = takt_query_entities(sim, TAKT_QUERY(.with = {"brick"}), bricks, ROWS * COLUMNS);
    for (int32_t i = 0; i < count; i++) {
        takt_vec2 away = takt_vec2_sub(at, place_of(sim, bricks[i]));
        float depth_x = BRICK_WIDTH / 2.0F + BALL_RADIUS - takt_abs(away.x);
        float depth_y = BRICK_HEIGHT / 2.0F + BALL_RADIUS - takt_abs(away.y);
        if (depth_x <= 0 || depth_y <= 0) continue;
        bool into_side = away.x * velocity->x < 0, into_face = away.y * velocity->y < 0;
        if (into_side && (depth_x < depth_y || !into_face)) {
            velocity->x = -velocity->x;
        } else if (into_face) {
            velocity->y = -velocity->y;
        } else {
            continue;
        }
        *hit = bricks[i];
        return;
    }
}

/// Where on the paddle a point is, from -1 to 1; beyond that it misses.
static float paddle_offset(takt_sim *sim, takt_vec2 at) {
    if (takt_abs(at.y - PADDLE_Y) > 2 * BALL_RADIUS) return 2;
    return (at.x - place_of(sim, TAKT_RESOURCE(sim, game)->paddle).x) / (PADDLE_WIDTH / 2.0F + BALL_RADIUS);
}

static int32_t count_of(takt_sim *sim, const char *component) {
    return takt_query_entities(sim, TAKT_QUERY(.with = {component}), NULL, 0);
}

static void update_ball(takt_sim *sim, takt_self self, takt_frame frame) {
    (void)frame;
    takt_vec2 at = place_of(sim, self.entity);
    takt_vec2 *velocity = &TAKT_EDIT(sim, self.entity, motion)->velocity;
    if (at.x < LEFT + BALL_RADIUS) velocity->x = takt_abs(velocity->x);
    if (at.x > RIGHT - BALL_RADIUS) velocity->x = -takt_abs(velocity->x);
    if (at.y < TOP + BALL_RADIUS) velocity->y = takt_abs(velocity->y);
    float offset = paddle_offset(sim, at);
    if (velocity->y > 0 && takt_abs(offset) <= 1) *velocity = launch_velocity(sim, offset * 1.1F);
    takt_entity hit = {0};
    bounce_off_bricks(sim, at, velocity, &hit);
    if (takt_entity_alive(sim, hit)) hit_brick(sim, hit); // last, as it adds motions and so moves `velocity`

    takt_entity trail = add_box(sim, at, (takt_vec2){11, 11}, takt_color_parse("#7fc8ff"), 2);
    TAKT_ADD(sim, trail, fade, .seconds = 0.25F);
    if (at.y < BOTTOM + BALL_RADIUS) return;
    takt_entity_destroy(sim, self.entity);
    if (count_of(sim, "ball") == 0) TAKT_EDIT_RESOURCE(sim, game)->lives--;
}

static void update_prize(takt_sim *sim, takt_self self, takt_frame frame) {
    takt_vec2 at = place_of(sim, self.entity);
    takt_rotate(sim, self.entity, 3 * frame.dt);
    bool caught = takt_abs(paddle_offset(sim, at)) <= 1;
    if (caught || at.y > BOTTOM + 50) takt_entity_destroy(sim, self.entity);
    if (!caught) return;
    serve(sim, -0.4F);
    serve(sim, 0.4F);
}

static void update_paddle(takt_sim *sim, takt_self self, takt_frame frame) {
    float x = place_of(sim, self.entity).x;
    if (takt_input_down(sim, 1, "ArrowLeft") || takt_input_down(sim, 1, "KeyA")) x -= PADDLE_SPEED * frame.dt;
    if (takt_input_down(sim, 1, "ArrowRight") || takt_input_down(sim, 1, "KeyD")) x += PADDLE_SPEED * frame.dt;
    if (takt_input_pointer_delta(sim, 1).x != 0) x = takt_input_pointer(sim, 1).x;
    x = takt_clamp(x, LEFT + PADDLE_WIDTH / 2.0F, RIGHT - PADDLE_WIDTH / 2.0F);
    takt_set_position(sim, self.entity, x, PADDLE_Y, 0);
}

// Scenes, which own what they make

static bool confirmed(takt_sim *sim) {
    return takt_input_pressed(sim, 1, "Space") || takt_input_pressed(sim, 1, "MouseLeft");
}

static void enter_title(takt_sim *sim, const takt_scene *scene) {
    (void)scene;
    const game *last = TAKT_RESOURCE(sim, game);
    char line[64] = "Move with the mouse, a finger or the arrows";
    if (last->score > 0) snprintf(line, sizeof line, "You scored %d", last->score);
    add_wall(sim, 1);
    add_label(sim, last->level == LEVEL_COUNT ? "YOU WIN" : last->score > 0 ? "GAME OVER" : "BRICKS", 480, 96, "#fff");
    add_label(sim, line, 570, 24, "#ffd84d");
    add_label(sim, "Space, a click or a tap starts", 615, 20, "#8f9bcc");
}

static void update_title(takt_sim *sim, const takt_scene *scene, takt_frame frame) {
    (void)scene, (void)frame;
    if (takt_input_pressed(sim, 1, "Escape")) takt_quit(sim);
    if (!confirmed(sim)) return;
    *TAKT_EDIT_RESOURCE(sim, game) = (game){.lives = 3};
    takt_scene_load(sim, "level", NULL);
}

static void enter_level(takt_sim *sim, const takt_scene *scene) {
    (void)scene;
    game *state = TAKT_EDIT_RESOURCE(sim, game);
    add_wall(sim, state->level);
    state->status = add_label(sim, "", TOP / 2.0F, 24, "#dfe6ff");
    state->paddle =
        add_box(sim, (takt_vec2){CENTER, PADDLE_Y}, (takt_vec2){PADDLE_WIDTH, 14}, (takt_color){1, 1, 1, 1}, 3);
    TAKT_ADD_DEFAULT(sim, state->paddle, paddle);
    add_glow(sim, state->paddle, (takt_vec2){320, 100}, takt_color_parse("#4da3ff"));
}

static void update_level(takt_sim *sim, const takt_scene *scene, takt_frame frame) {
    (void)scene, (void)frame;
    game *state = TAKT_EDIT_RESOURCE(sim, game);
    bool waiting = count_of(sim, "ball") == 0;
    char line[128];
    snprintf(line, sizeof line, "Level %d      ·      %d points      ·      Lives %d%s", state->level + 1, state->score,
             state->lives, waiting ? "      ·      Space or a tap serves" : "");
    takt_text_set_text(sim, (takt_text_entity){state->status}, line);

    if (count_of(sim, "brick") == 0) {
        takt_scene_load(sim, ++state->level < LEVEL_COUNT ? "level" : "title", NULL);
    } else if (state->lives == 0 || takt_input_pressed(sim, 1, "Escape")) {
        takt_scene_load(sim, "title", NULL);
    } else if (waiting && confirmed(sim)) {
        serve(sim, takt_random_range(sim, -0.5F, 0.5F));
    }
}

static void register_game(takt_sim *sim) {
    TAKT_REGISTER_RESOURCE(sim, game);
    TAKT_REGISTER(sim, brick);
    TAKT_REGISTER(sim, motion);
    TAKT_REGISTER(sim, fade);
    takt_system_add(sim,
                    TAKT_DESC(takt_system_desc, .name = "move", .run = move, .query.with = {"transform2d", "motion"}));
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "fade", .run = fade_out, .query.with = {"shape", "fade"}));
    takt_behavior_register(sim, TAKT_DESC(takt_behavior_desc, .type = TAKT_TYPE(paddle), .on_update = update_paddle));
    takt_behavior_register(sim, TAKT_DESC(takt_behavior_desc, .type = TAKT_TYPE(ball), .on_update = update_ball));
    takt_behavior_register(sim, TAKT_DESC(takt_behavior_desc, .type = TAKT_TYPE(prize), .on_update = update_prize));
    takt_scene_define(sim,
                      TAKT_DESC(takt_scene_desc, .name = "title", .on_enter = enter_title, .on_update = update_title));
    takt_scene_define(sim,
                      TAKT_DESC(takt_scene_desc, .name = "level", .on_enter = enter_level, .on_update = update_level));
}

static void paint_glow(takt_sim *sim) {
    enum {
        SIZE = 64
    };
    uint8_t pixels[SIZE][SIZE][4];
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            float distance = takt_vec2_distance((takt_vec2){(float)x, (float)y}, (takt_vec2){31.5F, 31.5F});
            float light = takt_max(0, 1 - distance / 32);
            pixels[y][x][0] = pixels[y][x][1] = pixels[y][x][2] = 255;
            pixels[y][x][3] = (uint8_t)(light * light * 255);
        }
    }
    takt_image_create(sim, "glow", SIZE, SIZE, pixels, sizeof pixels);
}

static void start(takt_sim *sim) {
    paint_glow(sim);
    takt_set_background(sim, takt_color_parse("#090b1a"));
    takt_entity court =
        add_box(sim, (takt_vec2){CENTER, TOP + 350}, (takt_vec2){RIGHT - LEFT, 700}, takt_color_parse("#11152e"), -2);
    takt_shape_set_outline(sim, (takt_shape_entity){court}, takt_color_parse("#39428a"), 3);
    takt_scene_load(sim, "title", NULL);
}

TAKT_CARTRIDGE(.on_register = register_game, .on_start = start)
