#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/posix/spawning.h"

enum {
    MAX_OUTPUT = 1 << 16
};

// Reads to the end, so that the writer never waits.
static void drain(int from, tk_text *output) {
    char bytes[4096];
    for (ssize_t size; (size = read(from, bytes, sizeof bytes)) > 0 || (size < 0 && errno == EINTR);)
        if (size > 0 && output->count < MAX_OUTPUT) tk_text_append(output, bytes, (size_t)size);
}

static int spawn(const char *folder, const char *const *arguments, int output, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (output != STDERR_FILENO) posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawnattr_t attributes; // a background thread's blocked signals must not keep Ctrl+C from the child
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawnp(child, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

takt_result tk_process_run(const char *folder, const char *const *arguments, tk_text *output, bool *succeeded) {
    int ends[2] = {-1, STDERR_FILENO};
    if (output && !tk_pipe_open(ends))
        return takt_error_set(TAKT_ERROR_SYSTEM, "cannot make a pipe: %s", strerror(errno));
    pid_t child;
    int error = spawn(folder, arguments, ends[1], &child);
    if (output) {
        close(ends[1]);
        drain(ends[0], output);
        close(ends[0]);
    }
    int status = 0;
    while (!error && waitpid(child, &status, 0) < 0) error = errno == EINTR ? 0 : errno;
    if (error) return takt_error_set(TAKT_ERROR_SYSTEM, "cannot run \"%s\": %s", arguments[0], strerror(error));
    *succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    return TAKT_OK;
}

void tk_process_discard_output(void) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0) return;
    dup2(nowhere, STDOUT_FILENO);
    close(nowhere);
}

// Single pages, so that they also fill the small gaps between the libraries that are there.
void tk_process_shift_libraries(void) {
    for (int i = 0; i < 1024; i++)
        if (mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED) return;
}

const char *tk_process_variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

int32_t tk_process_id(void) {
    return getpid();
}

void tk_process_abandon(int status) {
    _exit(status);
}
