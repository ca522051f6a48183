// The parts of state_hash.c, leaf by leaf.
#pragma once

#include "base/leaves.h"
#include "sim/sim.h"

void tk_describe_component(takt_sim *sim, int32_t index, tk_leaves *out);
void tk_describe_resource(takt_sim *sim, int32_t index, tk_leaves *out);
void tk_describe_random(takt_sim *sim, tk_leaves *out);
void tk_describe_entities(takt_sim *sim, tk_leaves *out);
void tk_describe_tasks(takt_sim *sim, tk_leaves *out);
void tk_describe_scenes(takt_sim *sim, tk_leaves *out);
void tk_describe_systems(takt_sim *sim, tk_leaves *out);
void tk_describe_clock(takt_sim *sim, tk_leaves *out);
void tk_describe_input(takt_sim *sim, tk_leaves *out);
