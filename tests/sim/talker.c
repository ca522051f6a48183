#include "talker.h"

#define SAY(what) takt_print(sim, "%s " what, takt_entity_name(sim, self.entity))

static void say_awake(takt_sim *sim, takt_self self) {
    SAY("awake");
}

static void say_start(takt_sim *sim, takt_self self) {
    SAY("start");
}

static void say_update(takt_sim *sim, takt_self self, takt_frame frame) {
    (void)frame;
    SAY("update");
}

static void say_render(takt_sim *sim, takt_self self, takt_frame frame) {
    (void)frame;
    SAY("render");
}

static void say_destroy(takt_sim *sim, takt_self self) {
    SAY("destroy");
}

takt_component register_talker(takt_sim *sim, takt_behavior_desc changes) {
    return takt_behavior_register(sim, TAKT_DESC(takt_behavior_desc, .type = TAKT_TYPE(talker), .on_awake = say_awake,
                                                 .on_start = changes.on_start ? changes.on_start : say_start,
                                                 .on_update = changes.on_update ? changes.on_update : say_update,
                                                 .on_render = say_render,
                                                 .on_destroy = changes.on_destroy ? changes.on_destroy : say_destroy));
}

takt_entity add_talker(takt_sim *sim, const char *name) {
    takt_entity entity = named_entity(sim, name);
    assert_ok(TAKT_ADD_DEFAULT(sim, entity, talker));
    return entity;
}

void say_tick(takt_sim *sim, takt_call *call) {
    if (call->event)
        takt_print(sim, "%s", call->event);
    else
        takt_print(sim, "%d", (int)takt_current_frame(sim).number);
}

static void say_enter(takt_sim *sim, const takt_scene *scene) {
    takt_print(sim, "%s enter", scene->name);
}

static void say_scene_update(takt_sim *sim, const takt_scene *scene, takt_frame frame) {
    (void)frame;
    takt_print(sim, "%s update", scene->name);
}

static void say_scene_render(takt_sim *sim, const takt_scene *scene, takt_frame frame) {
    (void)frame;
    takt_print(sim, "%s render", scene->name);
}

static void say_exit(takt_sim *sim, const takt_scene *scene) {
    takt_print(sim, "%s exit", scene->name);
}

void define_talking_scene(takt_sim *sim, takt_scene_desc changes) {
    assert_ok(takt_scene_define(sim, TAKT_DESC(takt_scene_desc, .name = changes.name,
                                               .on_enter = changes.on_enter ? changes.on_enter : say_enter,
                                               .on_update = say_scene_update, .on_render = say_scene_render,
                                               .on_exit = say_exit)));
}
