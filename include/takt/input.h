/// Input by player. It is the same for the whole of a tick.
#pragma once

#include "core.h"

TAKT_BEGIN_DECLS

/// Players are counted from 1 to this.
#define TAKT_MAX_PLAYERS 16

/// Fingers on a touch screen are numbered from 1 to this.
#define TAKT_MAX_FINGERS 10

/// What happened to a player's devices.
typedef enum takt_input_kind {
    TAKT_INPUT_DOWN = 1,  ///< A key or mouse button went down. A repeat of a held key is ignored.
    TAKT_INPUT_UP,        ///< A key or mouse button went up.
    TAKT_INPUT_POINTER,   ///< The pointer moved to `position`, which is `world` in the world.
    TAKT_INPUT_WHEEL,     ///< The wheel turned by `position` notches; +y is away from the user.
    TAKT_INPUT_RESET,     ///< Focus was lost: all that is held is released.
    TAKT_INPUT_VIEW_SIZE, ///< The player's canvas is now `position` pixels large.
    TAKT_INPUT_TOUCH,     ///< The finger numbered `key` came down at `position`, which is `world` in the world.
    TAKT_INPUT_DRAG,      ///< It moved there.
    TAKT_INPUT_LIFT,      ///< It left the screen there.
} takt_input_kind;

/// One piece of a tick's input, as the host hands it over.
typedef struct takt_input_event {
    takt_input_kind kind;
    int32_t player; ///< From 1. Default: 1.
    int32_t key;    ///< From takt_key_find, or a finger's number.
    takt_vec2 position;
    takt_vec2 world;
} takt_input_event;

/// What a pointer did.
typedef enum takt_pointer_kind {
    TAKT_POINTER_MOVE,
    TAKT_POINTER_DOWN,
    TAKT_POINTER_UP,
    TAKT_POINTER_WHEEL,
} takt_pointer_kind;

/// What on_pointer receives.
typedef struct takt_pointer_event {
    takt_pointer_kind kind;
    int32_t player;
    int32_t id;         ///< 0 for the mouse; from 1 for a finger, which keeps its number until it lifts.
    float x, y;         ///< In canvas pixels.
    takt_vec2 world;    ///< The same point in the world.
    takt_vec2 wheel;    ///< Notches, for TAKT_POINTER_WHEEL.
    const char *button; ///< Such as "MouseLeft" when one went down or up; otherwise, and for a finger, NULL.
} takt_pointer_event;

/// The number of a key, by the web's `code` name, or of MouseLeft, MouseRight, MouseMiddle, MouseBack or
/// MouseForward. A keyboard key's number is its USB usage. Fails with 0, suggesting a near name, if there is none.
TAKT_API int32_t takt_key_find(const char *name);

/// The name of a key's number, or NULL.
TAKT_API const char *takt_key_name(int32_t key);

/// Whether a key or button is held. An unknown name ends a C game with a message, as it would a script.
TAKT_API bool takt_input_down(takt_sim *sim, int32_t player, const char *name);

/// Whether it went down since the previous tick.
TAKT_API bool takt_input_pressed(takt_sim *sim, int32_t player, const char *name);

/// Whether it went up since the previous tick.
TAKT_API bool takt_input_released(takt_sim *sim, int32_t player, const char *name);

/// The pointer in canvas pixels. Over a letterbox bar it lies outside the canvas.
TAKT_API takt_vec2 takt_input_pointer(takt_sim *sim, int32_t player);

/// The pointer in the world: when it moves, through the view that the player was shown, and while it rests, through the
/// cameras as the last tick left them.
TAKT_API takt_vec2 takt_input_pointer_world(takt_sim *sim, int32_t player);

/// How far the pointer moved since the previous tick, in canvas pixels.
TAKT_API takt_vec2 takt_input_pointer_delta(takt_sim *sim, int32_t player);

/// How many notches the wheel turned since the previous tick; +y is away from the user.
TAKT_API takt_vec2 takt_input_wheel(takt_sim *sim, int32_t player);

/// Lets go of all that a player holds, at the start of the next tick and with on_input_reset, as when a menu takes the
/// input. A key counts again once it is pressed anew.
TAKT_API takt_result takt_input_reset(takt_sim *sim, int32_t player);

/// The size of the player's canvas in pixels.
TAKT_API takt_vec2 takt_input_view_size(takt_sim *sim, int32_t player);

TAKT_END_DECLS
