#include "platform/stop_signal.h"

#include <stdatomic.h>

#include "platform/windows/system.h"

static atomic_bool stop_requested; // a handler is given no context

static BOOL WINAPI on_console_event(DWORD event) {
    stop_requested = true;
    // When the console closes, the process ends as this returns, or else some seconds later.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

void tk_stop_signal_hold(void) {
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool tk_stop_signal_take(void) {
    return atomic_exchange(&stop_requested, false);
}

void tk_stop_signal_release(void) {
    SetConsoleCtrlHandler(on_console_event, FALSE);
    stop_requested = false;
}
