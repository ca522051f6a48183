// A C game that churns through every kind of state, for tests of snapshots and of the hash.
#pragma once

#include <takt/takt.h>

static const takt_entity NO_PARENT = {0};

#define FLY_FIELDS(F)                                                                                                  \
    F(bool, is_queen) F(double, age) F(takt_string, song) F(takt_strings, diary) F(takt_entity, friend)
TAKT_COMPONENT(fly, FLY_FIELDS)

static void fly_update(takt_sim *sim, takt_self self, takt_frame frame) {
    fly *f = self.data;
    f->age += frame.dt;
    takt_rotate(sim, self.entity, takt_random_range(sim, -0.3F, 0.3F));
    takt_vec3 ahead = takt_forward(sim, self.entity);
    takt_translate(sim, self.entity, ahead.x, ahead.y, 0);
    if (takt_random(sim) < 0.05) takt_list_push(sim, &f->diary, TAKT_TYPE(takt_string), &f->song);
    if (takt_random(sim) < 0.01) takt_entity_destroy(sim, self.entity);
}

static void hatch(takt_sim *sim, takt_call *call) {
    (void)call;
    takt_entity queen = takt_entity_find(sim, "queen"), egg = takt_entity_create_2d(sim, 3, 4);
    TAKT_ADD(sim, egg, fly, .is_queen = !queen.id, .song = takt_string_borrow("bzz"), .friend = queen);
    takt_entity_set_parent(sim, egg, takt_random(sim) < 0.3 ? queen : NO_PARENT);
    if (!queen.id) takt_entity_set_name(sim, egg, "queen");
}

static void direct(takt_sim *sim, takt_call *call) {
    TAKT_COROUTINE_BEGIN(call)
    for (;;) {
        takt_scene_load(sim, "hive", NULL);
        TAKT_WAIT_SECONDS(sim, call, 1.3);
        takt_scene_push(sim, "hive", TAKT_DESC(takt_scene_options, .overlay = true));
        takt_set_time_scale(sim, takt_random_range(sim, 0.7F, 1.2F));
        TAKT_WAIT_TICKS(sim, call, 40);
        takt_scene_pop(sim);
        TAKT_WAIT_TICKS(sim, call, 30);
        takt_emit(sim, "spring", NULL);
    }
    TAKT_COROUTINE_END()
}

static void enter_hive(takt_sim *sim, const takt_scene *scene) {
    (void)scene;
    takt_every(sim, TAKT_DESC(takt_task_desc, .callback = "hatch", .seconds = 0.02));
    takt_subscribe(sim, "spring", TAKT_DESC(takt_task_desc, .callback = "hatch"));
}

static void swarm_plugin(takt_sim *sim) {
    takt_behavior_register(sim, TAKT_DESC(takt_behavior_desc, .type = TAKT_TYPE(fly), .on_update = fly_update));
    takt_scene_define(sim, TAKT_DESC(takt_scene_desc, .name = "hive", .on_enter = enter_hive));
    TAKT_REGISTER_CALLBACK(sim, hatch);
    TAKT_REGISTER_CALLBACK(sim, direct);
    takt_coroutine_start(sim, TAKT_DESC(takt_task_desc, .callback = "direct"));
}
