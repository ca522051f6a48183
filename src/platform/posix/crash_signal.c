#include "platform/crash_signal.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

#ifdef __GLIBC__
#include <execinfo.h>
#endif

enum {
    STACK_SIZE = 256 << 10
};

static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

// A handler is told nothing but its signal.
static struct {
    void (*last_word)(void *context, const char *cause);
    void *context;
    struct sigaction previous[TK_COUNT(signals)];
    stack_t stack, previous_stack; // of its own, since the crash may be an overflow of the usual one
} crash_watch;

static void restore_handlers(void) {
    for (int i = 0; i < TK_COUNT(signals); i++) sigaction(signals[i], &crash_watch.previous[i], NULL);
}

static const char *cause_of(int signal) {
    if (signal == SIGSEGV || signal == SIGBUS) return "a NULL or stale pointer, or a stack overflow";
    if (signal == SIGFPE) return "an integer divided by zero";
    return signal == SIGABRT ? "abort, or a failed assertion" : "a trap, as a compiler sets on undefined behavior";
}

static void on_crash(int signal, siginfo_t *info, void *unused) {
    (void)unused;
    restore_handlers();
    crash_watch.last_word(crash_watch.context, cause_of(signal));
    // A fault happens again on return, which shows a debugger or a sanitizer the real place.
    if (info->si_code <= 0 || signal == SIGTRAP) raise(signal);
}

void tk_crash_signal_hold(void (*last_word)(void *context, const char *cause), void *context) {
    if (crash_watch.last_word) return;
    crash_watch.last_word = last_word;
    crash_watch.context = context;
    crash_watch.stack = (stack_t){.ss_sp = malloc(STACK_SIZE), .ss_size = STACK_SIZE};
    if (crash_watch.stack.ss_sp) sigaltstack(&crash_watch.stack, &crash_watch.previous_stack);
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (int i = 0; i < TK_COUNT(signals); i++) sigaction(signals[i], &action, &crash_watch.previous[i]);
}

void tk_crash_signal_release(void) {
    if (!crash_watch.last_word) return;
    restore_handlers();
    if (crash_watch.stack.ss_sp) sigaltstack(&crash_watch.previous_stack, NULL);
    free(crash_watch.stack.ss_sp);
    crash_watch.last_word = NULL;
}

static void write_to(int file, const char *bytes, size_t size) {
    for (ssize_t written; size && (written = write(file, bytes, size)) > 0; size -= (size_t)written) bytes += written;
}

void tk_crash_say(const char *text) {
    write_to(STDERR_FILENO, text, strlen(text));
}

void tk_crash_print(const char *bytes, size_t size) {
    write_to(STDOUT_FILENO, bytes, size);
}

void tk_crash_say_stack(void) {
#ifdef __GLIBC__
    void *calls[16];
    int count = backtrace(calls, TK_COUNT(calls)), own = 4; // this, the last word, the handler and the system's frame
    if (count > own) backtrace_symbols_fd(calls + own, count - own, STDERR_FILENO);
#endif
}
