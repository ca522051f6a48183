/// The game as a whole: its hooks, plugins, time, random numbers and output.
#pragma once

#include "input.h"
#include "reflect.h"

TAKT_BEGIN_DECLS

/// A game's or a plugin's hooks. All are optional, and run as the project.
typedef struct takt_hooks {
    uint32_t struct_size; ///< Set by TAKT_DESC and TAKT_CARTRIDGE; zero means this header's size.
    uint32_t reserved;    ///< Zero.
    /// First of all: register components, behaviors, systems, scenes and callbacks here.
    void (*on_register)(takt_sim *sim);
    /// Once, before tick 1.
    void (*on_start)(takt_sim *sim);
    /// In every tick, after the systems and before the top scene and the behaviors.
    void (*on_update)(takt_sim *sim, takt_frame frame);
    /// In every drawn frame. It may draw, and cannot change the game.
    void (*on_render)(takt_sim *sim, takt_frame frame);
    /// As on_render, after the canvas is shown: it draws on the window, in window pixels.
    void (*on_ui)(takt_sim *sim, takt_frame frame);
    /// As on_render, in place of all the default drawing.
    void (*custom_render)(takt_sim *sim, takt_frame frame);
    /// A keyboard key went down. It never repeats.
    void (*on_key_down)(takt_sim *sim, const char *key, int32_t player);
    /// A keyboard key went up.
    void (*on_key_up)(takt_sim *sim, const char *key, int32_t player);
    /// The pointer moved, or its button or wheel did.
    void (*on_pointer)(takt_sim *sim, const takt_pointer_event *event);
    /// Focus was lost. What was held reads as released in this tick, with no on_key_up.
    void (*on_input_reset)(takt_sim *sim, int32_t player);
    /// Once, at shutdown, while the game's entities still exist.
    void (*on_stop)(takt_sim *sim);
    /// Between two ticks, for each file that `takt run` has reloaded.
    void (*on_reload)(takt_sim *sim, const char *path);
    /// A write or deletion did not reach the disk, and the slot there is as it was.
    void (*on_save_failed)(takt_sim *sim, const char *slot, const char *cause);
} takt_hooks;

/// Makes a C file a cartridge that `takt run` can load: `TAKT_CARTRIDGE(.on_start = start)`.
#define TAKT_CARTRIDGE(...)                                                                                            \
    TAKT_BEGIN_DECLS                                                                                                   \
    TAKT_API const takt_hooks *takt_cartridge(void);                                                                   \
    const takt_hooks *takt_cartridge(void) {                                                                           \
        static const takt_hooks hooks = {.struct_size = sizeof(takt_hooks), __VA_ARGS__};                              \
        return &hooks;                                                                                                 \
    }                                                                                                                  \
    TAKT_END_DECLS

/// Registers a feature's components, systems, resources and hooks. It reports failure with takt_fail.
typedef void (*takt_plugin)(takt_sim *sim);

/// The resource "launch_options": how the game was started.
typedef struct takt_launch_options {
    int64_t seed;
    takt_strings arguments; ///< What followed `--` on the command line.
} takt_launch_options;

TAKT_API extern const takt_type takt_type_takt_launch_options;

/// Adds a named set of hooks, which run after the sets added before it, and calls its on_register.
/// A name that is added again gets the new functions and keeps its place.
TAKT_API takt_result takt_add_hooks(takt_sim *sim, const char *name, const takt_hooks *hooks);

/// Replaces what runs as the physics step of each tick; NULL for nothing. It keeps its state in components and
/// resources.
TAKT_API void takt_set_physics_stepper(takt_sim *sim, void (*step)(takt_sim *sim, takt_frame frame));

/// The current tick, as on_update receives it.
TAKT_API takt_frame takt_current_frame(takt_sim *sim);

/// Ticks in a second of real time.
TAKT_API int32_t takt_tick_rate(takt_sim *sim);

/// Game seconds in this tick, in double precision.
TAKT_API double takt_tick_seconds(takt_sim *sim);

/// Game seconds for each second of real time.
TAKT_API double takt_time_scale(takt_sim *sim);

/// From the next tick, stretches dt, time and timers in seconds by 0 to 100. Ticks keep their rate.
TAKT_API takt_result takt_set_time_scale(takt_sim *sim, double scale);

/// 64 random bits from the game's seeded generator. While drawing, a separate generator answers, so that the picture
/// cannot change the game.
TAKT_API uint64_t takt_random_bits(takt_sim *sim);

/// A random number from 0 up to, but not including, 1.
TAKT_API double takt_random(takt_sim *sim);

/// A random number between two others.
TAKT_API float takt_random_range(takt_sim *sim, float low, float high);

/// A random integer from `low` to `high`, both included. Fails with `low` if `high` is lower.
TAKT_API int64_t takt_random_integer(takt_sim *sim, int64_t low, int64_t high);

/// Restarts the generator from a seed.
TAKT_API void takt_random_seed(takt_sim *sim, int64_t seed);

/// Prints a line, which the host writes to standard output after the tick.
TAKT_API void takt_print(takt_sim *sim, const char *format, ...) TAKT_PRINTF(2);

/// Ends the game once this tick or frame is over. It works from every hook, also while drawing.
TAKT_API void takt_quit(takt_sim *sim);

/// Ends the game as failed: no more of its code runs, and the host shows the message. The first failure stands.
TAKT_API void takt_fail(takt_sim *sim, const char *format, ...) TAKT_PRINTF(2);

TAKT_END_DECLS
