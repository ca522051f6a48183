#include "platform/child.h"

#include "base/error.h"
#include "platform/clock.h"
#include "platform/windows/spawn.h"

enum {
    KEPT_BYTES = 1 << 20,
    LOOK_MILLISECONDS = 5,
};

// False if the deadline came before the end of the output. A read from a pipe has no time limit, so it peeks first.
static bool collect(tk_spawned child, int64_t deadline, tk_text *output) {
    for (DWORD waiting; PeekNamedPipe(child.output, NULL, 0, NULL, &waiting, NULL);) {
        if (tk_clock_now() >= deadline) return false;
        char bytes[16384];
        DWORD count = 0;
        if (!waiting) WaitForSingleObject(child.process, LOOK_MILLISECONDS);
        if (!waiting || !ReadFile(child.output, bytes, sizeof bytes, &count, NULL)) continue;
        if (output->count > 2 * KEPT_BYTES) tk_array_remove(output, 0, output->count - KEPT_BYTES);
        tk_text_append(output, bytes, count);
    }
    return true;
}

takt_result tk_child_run(const char *const *arguments, int64_t nanoseconds, tk_text *output, tk_child_end *end) {
    tk_wide_path self;
    GetModuleFileNameW(NULL, self.text, TK_COUNT(self.text));
    tk_spawned child;
    DWORD error = tk_spawn(&child, self.text, ".", arguments);
    if (error) return tk_system_refused("a second process", "start it", error);
    bool timed_out = !collect(child, nanoseconds ? tk_clock_now() + nanoseconds : INT64_MAX, output);
    if (timed_out) TerminateProcess(child.process, 1);
    DWORD status = tk_spawn_finish(child);
    bool crashed = !timed_out && status > MAXLONG; // an exception's code
    *end = (tk_child_end){timed_out || crashed ? -1 : (int32_t)status, crashed, timed_out};
    return TAKT_OK;
}
