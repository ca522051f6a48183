// The simulation's side of drawing: the components, the cameras, and the list of immediate drawing. It needs no GL.
#pragma once

#include <takt/renderer.h>

/// Needs the transform and assets plugins before it.
void tk_draw_plugin(takt_sim *sim);
