// Which fields each kind of input event has.
#pragma once

#include <takt/input.h>

static inline bool tk_input_is_finger(takt_input_kind kind) {
    return kind >= TAKT_INPUT_TOUCH && kind <= TAKT_INPUT_LIFT;
}

static inline bool tk_input_is_key(takt_input_kind kind) {
    return kind == TAKT_INPUT_DOWN || kind == TAKT_INPUT_UP;
}

static inline bool tk_input_has_world(takt_input_kind kind) {
    return kind == TAKT_INPUT_POINTER || tk_input_is_finger(kind);
}
