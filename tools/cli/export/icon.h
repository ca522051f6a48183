// Square icons of any size, from a game's picture or else Takt's own.
#pragma once

#include "content/image.h"

/// Fills `side * side` RGBA pixels. The picture is centered and keeps its shape; with no pixels, it is a metronome.
void tk_icon_draw(uint8_t *pixels, int32_t side, const tk_page *picture);
