// Turns SIGINT and SIGTERM into a request that can be polled. They are held pending rather than handled, so there is
// no handler to install and no global to write.
#pragma once

#include <stdbool.h>

/// Holds the signals back on this thread, and on those that it starts.
void tk_stop_signal_hold(void);

/// From any thread: whether one has come since the last call.
bool tk_stop_signal_take(void);

/// Lets the signals end the process again.
void tk_stop_signal_release(void);
