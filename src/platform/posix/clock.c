#include "platform/clock.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"

static int64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * TK_SECOND + now.tv_nsec;
}

int64_t tk_clock_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

void tk_clock_sleep_until(int64_t moment) {
#ifdef __APPLE__
    for (int64_t left; (left = moment - tk_clock_now()) > 0;)
        nanosleep(&(struct timespec){.tv_sec = left / TK_SECOND, .tv_nsec = left % TK_SECOND}, NULL);
#else
    struct timespec until = {.tv_sec = (time_t)(moment / TK_SECOND), .tv_nsec = (long)(moment % TK_SECOND)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) continue;
#endif
}

uint64_t tk_clock_entropy(void) {
    return tk_hash_u64(tk_hash_u64(0, (uint64_t)read_clock(CLOCK_REALTIME)), (uint64_t)getpid());
}
