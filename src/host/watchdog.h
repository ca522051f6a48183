// A thread that notices when the game does not come back from a tick, a frame or its loading, and that listens for
// SIGINT and SIGTERM, so that they are heard even then.
#pragma once

#include <stdatomic.h>
#include <takt/sim.h>

#include "platform/thread.h"

typedef struct tk_watchdog {
    takt_sim *sim;
    void (*last_word)(void *context); // before it ends the process
    void *context;
    int32_t limit_seconds; // negative is none
    tk_thread *thread;

    atomic_uint turn;            // odd while the game's code may run; only the main thread writes it
    _Atomic(const char *) doing; // such as "a tick"
    atomic_bool owns_process;    // inside takt_app_run: it takes the signals, and may end the process
    atomic_bool stop_requested;

    // The thread's own. It counts its looks and not the clock, so time under a debugger or SIGSTOP does not count.
    unsigned seen_turn;
    int64_t looks_at_turn;
    int32_t looks_since_request;
} tk_watchdog;

takt_result tk_watchdog_start(tk_watchdog *dog, takt_sim *sim, int32_t limit_seconds);
void tk_watchdog_stop(tk_watchdog *dog);

static inline void tk_watchdog_turn(tk_watchdog *dog) {
    atomic_store_explicit(&dog->turn, atomic_load_explicit(&dog->turn, memory_order_relaxed) + 1, memory_order_release);
}

/// `doing` is a literal that completes "stuck in".
static inline void tk_watchdog_enter(tk_watchdog *dog, const char *doing) {
    atomic_store_explicit(&dog->doing, doing, memory_order_relaxed);
    tk_watchdog_turn(dog);
}

static inline void tk_watchdog_leave(tk_watchdog *dog) {
    tk_watchdog_turn(dog);
}

/// Whether the game's code is running, so that the caller is one of its hooks.
static inline bool tk_watchdog_inside(tk_watchdog *dog) {
    return atomic_load_explicit(&dog->turn, memory_order_relaxed) % 2;
}
