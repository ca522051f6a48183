// The scene file module, as the list of plugins sees it.
#pragma once

#include <takt/scene_file.h>

void tk_scene_file_plugin(takt_sim *sim);
