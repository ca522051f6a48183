#include "host/watchdog.h"

#include <stdio.h>

#include "platform/clock.h"
#include "platform/process.h"
#include "platform/stop_signal.h"

enum {
    LOOKS_PER_SECOND = 10,
    LOOKS_TO_OBEY = 10, // after a stop was requested
    C_PATIENCE = 3,     // times the limit, since C code cannot be interrupted but only abandoned
};

static void give_up(tk_watchdog *dog, int64_t looks) {
    fprintf(stderr,
            "the game has been stuck in %s for %d seconds, in C code that cannot be interrupted; look for an endless "
            "loop or a slow string pattern, or allow more time with --watchdog SECONDS\n",
            atomic_load(&dog->doing), (int)(looks / LOOKS_PER_SECOND));
    if (!atomic_load(&dog->owns_process)) return;
    dog->last_word(dog->context);
    tk_process_abandon(1);
}

static void look(void *context) {
    tk_watchdog *dog = context;
    if (atomic_load(&dog->owns_process) && tk_stop_signal_take()) atomic_store(&dog->stop_requested, true);

    unsigned turn = atomic_load(&dog->turn);
    bool stuck = turn % 2 && turn == dog->seen_turn;
    dog->seen_turn = turn;
    dog->looks_at_turn = stuck ? dog->looks_at_turn + 1 : 0;
    dog->looks_since_request = stuck && atomic_load(&dog->stop_requested) ? dog->looks_since_request + 1 : 0;

    int64_t limit = dog->limit_seconds < 0 ? INT64_MAX / C_PATIENCE : (int64_t)dog->limit_seconds * LOOKS_PER_SECOND;
    // An interrupt only reaches a script that is running at that moment, so it is repeated.
    if (dog->looks_at_turn >= limit || dog->looks_since_request >= LOOKS_TO_OBEY) takt_sim_interrupt(dog->sim);
    if (dog->looks_at_turn == C_PATIENCE * limit || dog->looks_since_request == C_PATIENCE * LOOKS_TO_OBEY)
        give_up(dog, dog->looks_at_turn);
}

takt_result tk_watchdog_start(tk_watchdog *dog, takt_sim *sim, int32_t limit_seconds) {
    dog->sim = sim;
    dog->limit_seconds = limit_seconds;
    dog->thread = tk_thread_repeat(TK_SECOND / LOOKS_PER_SECOND, look, dog);
    return dog->thread ? TAKT_OK : takt_error_code();
}

void tk_watchdog_stop(tk_watchdog *dog) {
    tk_thread_stop(dog->thread);
    dog->thread = NULL;
}
