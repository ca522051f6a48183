#include "platform/crash_signal.h"

#include <io.h>
#include <signal.h>
#include <stdio.h>

#include "base/error.h"
#include "platform/windows/system.h"

enum {
    STACK_RESERVE = 64 << 10 // for handling an overflow of the stack
};

// A handler is told nothing but its exception.
static struct {
    void (*last_word)(void *context, const char *cause);
    void *context;
    LPTOP_LEVEL_EXCEPTION_FILTER previous_filter;
    void *overflow_handler;
    void (*previous_abort)(int signal);
} crash_watch;

static const char *cause_of(DWORD code) {
    switch (code) {
    case EXCEPTION_ACCESS_VIOLATION: return "a NULL or stale pointer";
    case EXCEPTION_STACK_OVERFLOW: return "a stack overflow";
    case EXCEPTION_INT_DIVIDE_BY_ZERO: return "an integer divided by zero";
    default: return "a trap, as a compiler sets on undefined behavior";
    }
}

static void say_last_word(const char *cause) {
    void (*last_word)(void *, const char *) = crash_watch.last_word;
    tk_crash_signal_release();
    if (last_word) last_word(crash_watch.context, cause);
    tk_system_flush_log();
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *crash) {
    say_last_word(cause_of(crash->ExceptionRecord->ExceptionCode));
    return EXCEPTION_EXECUTE_HANDLER; // which ends the process with the exception's code
}

static DWORD WINAPI tell_of_overflow(void *unused) {
    (void)unused;
    say_last_word(cause_of(EXCEPTION_STACK_OVERFLOW));
    return TerminateProcess(GetCurrentProcess(), EXCEPTION_STACK_OVERFLOW);
}

// Too little of the stack is left for the search for a handler, or for the last word, which gets a new thread's.
static LONG WINAPI on_any_exception(EXCEPTION_POINTERS *crash) {
    if (crash->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW)
        WaitForSingleObject(CreateThread(NULL, 0, tell_of_overflow, NULL, 0, NULL), INFINITE);
    return EXCEPTION_CONTINUE_SEARCH;
}

// The C library would exit with a status that looks like any other.
static void on_abort(int signal) {
    (void)signal;
    say_last_word("abort, or a failed assertion");
    TerminateProcess(GetCurrentProcess(), STATUS_STACK_BUFFER_OVERRUN); // what Windows gives for failing fast
}

void tk_crash_signal_hold(void (*last_word)(void *context, const char *cause), void *context) {
    if (crash_watch.last_word) return;
    SetThreadStackGuarantee(&(ULONG){STACK_RESERVE});
    crash_watch.context = context;
    crash_watch.last_word = last_word;
    crash_watch.previous_filter = SetUnhandledExceptionFilter(on_exception);
    crash_watch.overflow_handler = AddVectoredExceptionHandler(TRUE, on_any_exception);
    crash_watch.previous_abort = signal(SIGABRT, on_abort);
}

void tk_crash_signal_release(void) {
    if (!crash_watch.last_word) return;
    SetUnhandledExceptionFilter(crash_watch.previous_filter);
    RemoveVectoredExceptionHandler(crash_watch.overflow_handler);
    signal(SIGABRT, crash_watch.previous_abort);
    crash_watch.last_word = NULL;
}

void tk_crash_say(const char *text) {
    tk_system_write((HANDLE)_get_osfhandle(_fileno(stderr)), text, strlen(text));
}

void tk_crash_print(const char *bytes, size_t size) {
    tk_system_write((HANDLE)_get_osfhandle(_fileno(stdout)), bytes, size);
}

void tk_crash_say_stack(void) {
    void *calls[24];
    int count = CaptureStackBackTrace(3, TK_COUNT(calls), calls, NULL);
    for (int i = 0; i < count; i++) {
        void *module = NULL;
        wchar_t wide[MAX_PATH] = L"";
        tk_os_path path;
        char line[MAX_PATH + 32];
        if (RtlPcToFileHeader(calls[i], &module)) GetModuleFileNameW(module, wide, MAX_PATH);
        if (!tk_narrow_path(&path, wide)) continue;
        snprintf(line, sizeof line, "%s(+0x%zx)\n", tk_os_path_name(path.text),
                 (uintptr_t)calls[i] - (uintptr_t)module);
        tk_crash_say(line);
    }
}
