// A behavior, a callback and scene hooks that print what happens to them.
#pragma once

#include "support/sim.h"

TAKT_TAG(talker)

/// Each line starts with the name of the entity. `changes` may replace hooks.
takt_component register_talker(takt_sim *sim, takt_behavior_desc changes);
takt_entity add_talker(takt_sim *sim, const char *name);

/// A callback that prints the tick, or an event's name.
void say_tick(takt_sim *sim, takt_call *call);

/// Each line starts with the name of the scene. `changes` may replace hooks.
void define_talking_scene(takt_sim *sim, takt_scene_desc changes);
