#include "platform/stop_signal.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

void tk_stop_signal_hold(void) {
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

bool tk_stop_signal_take(void) {
    sigset_t signals = stop_signals();
#ifdef __APPLE__
    sigset_t pending;
    return sigpending(&pending) == 0 && (sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM)) &&
           sigwait(&signals, &(int){0}) == 0;
#else
    return sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0;
#endif
}

void tk_stop_signal_release(void) {
    while (tk_stop_signal_take()) continue; // the run that they were meant to stop is over
    sigset_t signals = stop_signals();
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}
