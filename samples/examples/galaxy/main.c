// 100,000 sprites in C: one system moves them all over plain arrays, and they are drawn as instances.
#include <takt/takt.h>

enum {
    STAR_COUNT = 100000
};

// Each star keeps to an ellipse. Larger ellipses are turned further, and the arms appear where they crowd together.
#define ORBIT_FIELDS(F) F(takt_vec2, long_axis) F(takt_vec2, short_axis) F(float, angle) F(float, speed)
TAKT_COMPONENT(orbit, ORBIT_FIELDS)

static void revolve(takt_iter *it) {
    takt_transform2d *transforms = TAKT_WRITE(it, takt_transform2d);
    orbit *orbits = TAKT_WRITE(it, orbit);
    for (int32_t i = 0; i < it->count; i++) {
        orbit *own = &orbits[i];
        own->angle += own->speed * it->dt;
        if (own->angle > 6.2831853F) own->angle -= 6.2831853F;
        takt_vec2 turn = takt_vec2_from_angle(own->angle);
        transforms[i].position =
            takt_vec2_add(takt_vec2_scale(own->long_axis, turn.x), takt_vec2_scale(own->short_axis, turn.y));
    }
}

static void register_types(takt_sim *sim) {
    takt_component together[] = {TAKT_ID(sim, takt_transform2d), TAKT_REGISTER(sim, orbit)};
    takt_component_group(sim, together, 2);
    takt_system_add(
        sim, TAKT_DESC(takt_system_desc, .name = "revolve", .run = revolve, .query.with = {"transform2d", "orbit"}));
}

static void add_star(takt_sim *sim, takt_asset image) {
    float share = takt_random_range(sim, 0, 1);
    float radius = 640 * share * (0.3F + 0.7F * share);
    takt_vec2 along = takt_vec2_scale(takt_vec2_from_angle(radius / 85 + takt_random_range(sim, 0, 0.9F)), radius);
    takt_vec2 across = takt_vec2_scale(takt_vec2_perpendicular(along), 0.72F);
    along.y *= 0.56F; // seen at a slant
    across.y *= 0.56F;

    takt_color tint = {1 - 0.7F * share, 0.55F, 0.3F + 0.7F * share,
                       takt_random_range(sim, 0.3F, 1) * (0.1F + 0.5F * share)};
    takt_sprite_desc star = {.image = image, .size = {2, 2}, .tint = tint, .blend = TAKT_BLEND_ADD};
    takt_entity entity = takt_sprite_create(sim, &star).entity;
    TAKT_ADD(sim, entity, orbit, .long_axis = along, .short_axis = across, .angle = takt_random_range(sim, 0, 6.283F),
             .speed = 60 / (radius + 80));
}

static void start(takt_sim *sim) {
    const uint8_t white[] = {255, 255, 255, 255};
    takt_asset image = takt_image_create(sim, "star", 1, 1, white, sizeof white);
    for (int i = 0; i < STAR_COUNT; i++) add_star(sim, image);
    takt_set_background(sim, takt_color_parse("#04040f"));
    takt_camera_create(sim, NULL);
    takt_text_create(sim, TAKT_DESC(takt_text_desc, .text = "100,000 sprites", .x = 32, .y = 40, .size = 24,
                                    .align = TAKT_ALIGN_LEFT, .pass = TAKT_PASS_SCREEN));
}

TAKT_CARTRIDGE(.on_register = register_types, .on_start = start)
