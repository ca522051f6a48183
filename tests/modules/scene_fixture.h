// Games whose files a test can change, and a component with every kind of property.
#pragma once

#include "support/sim.h"

TAKT_ENUM(mood, "calm", "angry")
#define ITEM_FIELDS(F) F(takt_string, label) F(takt_entity, holder) F(int32_t, count, .initial = {1})
TAKT_RECORD(item, ITEM_FIELDS)
TAKT_LIST_OF(item_list, item)
// clang-format off
#define EVERYTHING_FIELDS(F) \
    F(float, single) F(double, number) F(int32_t, small) F(int64_t, large) F(bool, flag) F(takt_string, text) \
    F(mood, feeling) F(takt_vec2, flat) F(takt_vec3, point) F(takt_quat, turn) F(takt_color, tint) \
    F(takt_asset, image) F(takt_entity, other) F(item, best) F(item_list, items) F(float, share, .max = 1)
// clang-format on
TAKT_COMPONENT(everything, EVERYTHING_FIELDS)
#define CHASER_FIELDS(F) F(takt_entity, target)
TAKT_COMPONENT(chaser, CHASER_FIELDS)

/// In a test's JSON, ' stands for ".
#define SCENE(entities) "{'takt_scene': 1, 'entities': [" entities "]}"

/// Forgets every file. For main's list, as the teardown of the group.
int forget_files(void **state);
/// Adds or replaces a file of all games.
void put_file(const char *path, const char *text);
/// A game with those files and the image "dot.png". `knows_types` registers the types above.
takt_sim *open_game(bool knows_types);
void close_game(takt_sim *sim);
takt_result decode(takt_sim *sim, const char *json);
/// All that the project owns.
const char *encode(takt_sim *sim);
/// Loads Takt's own text into a new game, and proves that saving it changes no byte.
takt_sim *reopen(const char *text, bool knows_types);
