#include "platform/thread.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "platform/clock.h"

struct tk_thread {
    pthread_t id;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool stopping, woken; // under the lock
    int64_t period;
    void (*job)(void *context);
    void (*served_job)(tk_thread *thread, void *context);
    void *context;
};

// False if the thread was woken before its period was over.
static bool wait_a_period(tk_thread *thread) {
#ifdef __APPLE__
    struct timespec span = {.tv_sec = thread->period / TK_SECOND, .tv_nsec = thread->period % TK_SECOND};
    return pthread_cond_timedwait_relative_np(&thread->wake, &thread->lock, &span) == ETIMEDOUT;
#else
    int64_t moment = tk_clock_now() + thread->period;
    struct timespec until = {.tv_sec = (time_t)(moment / TK_SECOND), .tv_nsec = (long)(moment % TK_SECOND)};
    return pthread_cond_timedwait(&thread->wake, &thread->lock, &until) == ETIMEDOUT;
#endif
}

static void *repeat(void *argument) {
    tk_thread *thread = argument;
    pthread_mutex_lock(&thread->lock);
    while (!thread->stopping)
        if (wait_a_period(thread)) thread->job(thread->context);
    pthread_mutex_unlock(&thread->lock);
    return NULL;
}

static void *serve(void *argument) {
    tk_thread *thread = argument;
    for (;;) {
        pthread_mutex_lock(&thread->lock);
        while (!thread->woken && !thread->stopping) pthread_cond_wait(&thread->wake, &thread->lock);
        bool has_work = thread->woken;
        thread->woken = false;
        pthread_mutex_unlock(&thread->lock);
        if (!has_work) return NULL;
        thread->served_job(thread, thread->context);
    }
}

static void free_thread(tk_thread *thread) {
    pthread_cond_destroy(&thread->wake);
    pthread_mutex_destroy(&thread->lock);
    free(thread);
}

// A new thread inherits its creator's signal mask.
static int start_with_signals_blocked(tk_thread *thread) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(&thread->id, NULL, thread->job ? repeat : serve, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

static tk_thread *start(const tk_thread *plan) {
    tk_thread *thread = malloc(sizeof *thread);
    if (!thread) {
        tk_out_of_memory();
        return NULL;
    }
    *thread = *plan;
    pthread_mutex_init(&thread->lock, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    pthread_cond_init(&thread->wake, &attributes);
    pthread_condattr_destroy(&attributes);

    int error = start_with_signals_blocked(thread);
    if (!error) return thread;
    free_thread(thread);
    takt_error_set(TAKT_ERROR_SYSTEM, "cannot start a thread: %s", strerror(error));
    return NULL;
}

tk_thread *tk_thread_repeat(int64_t period, void (*job)(void *context), void *context) {
    return start(&(tk_thread){.period = period, .job = job, .context = context});
}

tk_thread *tk_thread_serve(void (*job)(tk_thread *thread, void *context), void *context) {
    return start(&(tk_thread){.served_job = job, .context = context});
}

void tk_thread_wake(tk_thread *thread) {
    pthread_mutex_lock(&thread->lock);
    thread->woken = true;
    pthread_cond_signal(&thread->wake);
    pthread_mutex_unlock(&thread->lock);
}

void tk_thread_lock(tk_thread *thread) {
    if (thread) pthread_mutex_lock(&thread->lock);
}

void tk_thread_unlock(tk_thread *thread) {
    if (thread) pthread_mutex_unlock(&thread->lock);
}

void tk_thread_stop(tk_thread *thread) {
    if (!thread) return;
    pthread_mutex_lock(&thread->lock);
    thread->stopping = true;
    pthread_cond_signal(&thread->wake);
    pthread_mutex_unlock(&thread->lock);
    pthread_join(thread->id, NULL);
    free_thread(thread);
}
