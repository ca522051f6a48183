// The window of `takt view`: a small game that pans and zooms over a sheet.
#pragma once

#include <takt/game.h>

#include "sheet.h"

/// The application's context. It lies outside the simulation's state, which a viewer never saves.
typedef struct tk_viewer {
    const char *name;
    tk_sheet sheet;
    takt_vec2 corner; // where the sheet's top left is on the canvas
    float zoom;
    bool placed_by_hand; // until then it is fitted to the window
} tk_viewer;

takt_hooks tk_viewer_hooks(void);
