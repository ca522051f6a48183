// A page has one thread. Repeated jobs run in time that other work lends, and the rest is left to its callers.
#include "platform/thread.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/lend_time.h"
#include "platform/clock.h"

struct tk_thread {
    void (*job)(void *context);
    void *context;
    int64_t period, due;
    tk_thread *next;
};

static tk_thread *repeating; // stands for the system's list of threads

tk_thread *tk_thread_repeat(int64_t period, void (*job)(void *context), void *context) {
    tk_thread *thread = malloc(sizeof *thread);
    if (!thread) {
        tk_out_of_memory();
        return NULL;
    }
    *thread = (tk_thread){job, context, period, tk_clock_now() + period, repeating};
    return repeating = thread;
}

void tk_lend_time(void) {
    int64_t now = tk_clock_now();
    for (tk_thread *thread = repeating; thread; thread = thread->next) {
        if (now < thread->due) continue;
        thread->due = now + thread->period;
        thread->job(thread->context);
    }
}

tk_thread *tk_thread_serve(void (*job)(tk_thread *thread, void *context), void *context) {
    (void)job, (void)context;
    return NULL;
}

void tk_thread_wake(tk_thread *thread) {
    (void)thread;
}

void tk_thread_lock(tk_thread *thread) {
    (void)thread;
}

void tk_thread_unlock(tk_thread *thread) {
    (void)thread;
}

void tk_thread_stop(tk_thread *thread) {
    if (!thread) return;
    tk_thread **link = &repeating;
    while (*link != thread) link = &(*link)->next;
    *link = thread->next;
    free(thread);
}
