// Bringing saved files into the running game, and F5.
#pragma once

#include "game.h"

/// Adds the tool, unless the run must repeat. If the folder cannot be watched, it says so and the game runs without.
/// `game` must stay where it is.
void tk_hot_reload_add(tk_game *game);
