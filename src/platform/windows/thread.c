#include "platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/error.h"
#include "platform/clock.h"
#include "platform/windows/system.h"

struct tk_thread {
    HANDLE handle, event; // the event is set after either flag
    SRWLOCK lock;
    atomic_bool stopping, woken;
    DWORD milliseconds;
    void (*job)(void *context);
    void (*served_job)(tk_thread *thread, void *context);
    void *context;
};

static DWORD WINAPI repeat(void *argument) {
    tk_thread *thread = argument;
    while (!thread->stopping)
        if (WaitForSingleObject(thread->event, thread->milliseconds) == WAIT_TIMEOUT) thread->job(thread->context);
    return 0;
}

static DWORD WINAPI serve(void *argument) {
    tk_thread *thread = argument;
    for (bool is_last = false; !is_last;) {
        WaitForSingleObject(thread->event, INFINITE);
        is_last = thread->stopping;
        if (atomic_exchange(&thread->woken, false)) thread->served_job(thread, thread->context);
    }
    return 0;
}

static tk_thread *start(const tk_thread *plan, LPTHREAD_START_ROUTINE body) {
    tk_thread *thread = malloc(sizeof *thread);
    if (!thread) {
        tk_out_of_memory();
        return NULL;
    }
    *thread = *plan;
    thread->event = CreateEventW(NULL, FALSE, FALSE, NULL);
    if (thread->event) thread->handle = CreateThread(NULL, 0, body, thread, 0, NULL);
    if (thread->handle) return thread;
    tk_system_refused("a thread", "start it", GetLastError());
    if (thread->event) CloseHandle(thread->event);
    free(thread);
    return NULL;
}

tk_thread *tk_thread_repeat(int64_t period, void (*job)(void *context), void *context) {
    return start(&(tk_thread){.milliseconds = (DWORD)(period * 1000 / TK_SECOND), .job = job, .context = context},
                 repeat);
}

tk_thread *tk_thread_serve(void (*job)(tk_thread *thread, void *context), void *context) {
    return start(&(tk_thread){.served_job = job, .context = context}, serve);
}

void tk_thread_wake(tk_thread *thread) {
    thread->woken = true;
    SetEvent(thread->event);
}

void tk_thread_lock(tk_thread *thread) {
    if (thread) AcquireSRWLockExclusive(&thread->lock);
}

void tk_thread_unlock(tk_thread *thread) {
    if (thread) ReleaseSRWLockExclusive(&thread->lock);
}

void tk_thread_stop(tk_thread *thread) {
    if (!thread) return;
    thread->stopping = true;
    SetEvent(thread->event);
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    CloseHandle(thread->event);
    free(thread);
}
