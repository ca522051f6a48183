#include "platform/child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "platform/clock.h"
#include "platform/launch.h"
#include "platform/posix/spawning.h"

enum {
    KEPT_BYTES = 1 << 20,
    LOOK_MILLISECONDS = 100,
};

static int spawn(const char *const *arguments, int output, pid_t *child) {
    tk_os_path program = {"/proc/self/exe"}; // which is this program even after a build has replaced its file
#ifndef __linux__
    if (tk_launch_program(&program) != TAKT_OK) return ENOENT;
#endif
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    int error = posix_spawn(child, program.text, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// False if the deadline came before the end of the output.
static bool collect(int pipe_end, int64_t deadline, tk_text *output) {
    while (tk_clock_now() < deadline) {
        if (poll(&(struct pollfd){.fd = pipe_end, .events = POLLIN}, 1, LOOK_MILLISECONDS) <= 0) continue;
        char bytes[16384];
        ssize_t count = read(pipe_end, bytes, sizeof bytes);
        if (count == 0 || (count < 0 && errno != EINTR)) return true;
        if (output->count > 2 * KEPT_BYTES) tk_array_remove(output, 0, output->count - KEPT_BYTES);
        if (count > 0) tk_text_append(output, bytes, (size_t)count);
    }
    return false;
}

takt_result tk_child_run(const char *const *arguments, int64_t nanoseconds, tk_text *output, tk_child_end *end) {
    int ends[2], status = 0;
    if (!tk_pipe_open(ends)) return takt_error_set(TAKT_ERROR_SYSTEM, "cannot make a pipe: %s", strerror(errno));
    pid_t child;
    int error = spawn(arguments, ends[1], &child);
    close(ends[1]);
    bool timed_out = !error && !collect(ends[0], nanoseconds ? tk_clock_now() + nanoseconds : INT64_MAX, output);
    if (timed_out) kill(child, SIGKILL);
    close(ends[0]);
    while (!error && waitpid(child, &status, 0) < 0) error = errno == EINTR ? 0 : errno;
    if (error) return takt_error_set(TAKT_ERROR_SYSTEM, "cannot start a second process: %s", strerror(error));
    *end = (tk_child_end){WIFEXITED(status) ? WEXITSTATUS(status) : -1, WIFSIGNALED(status) && !timed_out, timed_out};
    return TAKT_OK;
}
