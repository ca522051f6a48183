#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

takt_result tk_process_run(const char *folder, const char *const *arguments, bool *succeeded) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child;
    int error = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);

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
