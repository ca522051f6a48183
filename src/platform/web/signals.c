// A page gets no signals: it is closed without being asked, and a crash reaches its script as an exception.
#include <stdio.h>
#include <stdlib.h>

#include "platform/crash_signal.h"
#include "platform/process.h"
#include "platform/stop_signal.h"

void tk_stop_signal_hold(void) {}

bool tk_stop_signal_take(void) {
    return false;
}

void tk_stop_signal_release(void) {}

void tk_crash_signal_hold(void (*last_word)(void *context, const char *cause), void *context) {
    (void)last_word, (void)context;
}

void tk_crash_signal_release(void) {}

void tk_crash_say(const char *text) {
    fputs(text, stderr);
}

void tk_crash_print(const char *bytes, size_t size) {
    fwrite(bytes, 1, size, stdout);
}

void tk_crash_say_stack(void) {}

void tk_process_abandon(int status) {
    _Exit(status);
}
