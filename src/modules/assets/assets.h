// The assets module, as the other modules and the renderer see it.
#pragma once

#include <takt/assets.h>

/// Gives a simulation that has no content an empty one of its own.
void tk_assets_plugin(takt_sim *sim);

/// The content that holds the simulation's assets. Never NULL.
takt_content *tk_assets_content(takt_sim *sim);
