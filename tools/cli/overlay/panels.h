// The overlay's two panels of figures. Each is as high as its rows, within `room`, and gives the box that it took.
#pragma once

#include "paint.h"
#include "profile.h"

#define TK_TIMES_WIDTH (TK_PROFILE_FRAMES * 2 + TK_PADDING * 2)
#define TK_COUNTS_WIDTH 210.0F

tk_box tk_draw_times(const tk_paint *paint, tk_box room, const tk_profile *profile);
tk_box tk_draw_counts(const tk_paint *paint, tk_box room, takt_app *app);
