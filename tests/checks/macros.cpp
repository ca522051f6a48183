// A cartridge in C++. `.ci/run headers` compiles it, to show that the macros of the public headers work there too.
#include <takt/takt.h>

TAKT_ENUM(mood, "calm", "angry")
TAKT_LIST_OF(path, takt_vec2)
TAKT_TAG(frozen)

#define WALKER_FIELDS(F)                                                                                               \
    F(float, speed, .initial = {2}, .min = 0, .max = 9) F(bool, tired) F(mood, temper) F(path, route)
TAKT_COMPONENT(walker, WALKER_FIELDS)

static void tire(takt_iter *it) {
    walker *walkers = TAKT_WRITE(it, walker);
    for (int32_t i = 0; i < it->count; i++) walkers[i].speed = takt_move_toward(walkers[i].speed, 0, it->dt);
}

static void register_types(takt_sim *sim) {
    TAKT_REGISTER(sim, walker);
    TAKT_REGISTER(sim, frozen);
    takt_system_add(sim, TAKT_DESC(takt_system_desc, .name = "tire", .run = tire, .query = {.with = {"walker"}}));
}

static void start(takt_sim *sim) {
    takt_entity entity = takt_entity_create_2d(sim, 1, 2);
    TAKT_ADD(sim, entity, walker, .speed = 3);
    TAKT_ADD_DEFAULT(sim, entity, frozen);
    walker copy = *TAKT_GET(sim, entity, walker);
    copy.tired = true;
    TAKT_SET(sim, entity, walker, &copy);
    takt_each(sim, TAKT_QUERY(.with = {"walker"}, .without = {"frozen"}), tire, nullptr);
}

TAKT_CARTRIDGE(.on_register = register_types, .on_start = start)
