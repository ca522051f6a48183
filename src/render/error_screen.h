// What the window shows once a game has failed.
#pragma once

#include "render/painter.h"

/// Covers a window of the given size.
void tk_paint_error(tk_painter *painter, tk_queue *queue, takt_vec2 window, const char *message);
