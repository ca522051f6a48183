#include "platform/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "base/error.h"

enum {
    MAX_LOG_BYTES = 8 << 20
};

takt_result tk_launch_program(tk_os_path *path) {
    tk_os_path link = {"/proc/self/exe"};
#ifdef __APPLE__
    _NSGetExecutablePath(link.text, &(uint32_t){sizeof link.text});
#endif
    return tk_os_path_resolve(path, link.text);
}

bool tk_launch_has_terminal(void) {
    return isatty(STDERR_FILENO);
}

static void write_all(int file, const char *bytes, ssize_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, (size_t)size);
        if (written < 0 && errno != EINTR) return;
        if (written > 0) bytes += written, size -= written;
    }
}

// A process of its own, so that the last words of a game that crashes still arrive. It ends when the game has.
static _Noreturn void copy_to_the_end(int file, int output, int errors) {
    static const int ignored[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (int i = 0; i < TK_COUNT(ignored); i++) signal(ignored[i], SIG_IGN);
    struct pollfd pipes[] = {{output, POLLIN}, {errors, POLLIN}};
    for (ssize_t total = 0; pipes[0].fd >= 0 || pipes[1].fd >= 0;) {
        if (poll(pipes, 2, -1) < 0) continue;
        int i = pipes[0].revents ? 0 : 1; // output first, so that an error follows what was printed before it
        char bytes[1 << 16];
        ssize_t size = read(pipes[i].fd, bytes, sizeof bytes);
        if (size == 0 || (size < 0 && errno != EINTR)) pipes[i].fd = -1;
        if (size <= 0) continue;
        if ((total += size) > MAX_LOG_BYTES && ftruncate(file, 0) == 0) total = size;
        write_all(file, bytes, size);
        write_all(i ? STDERR_FILENO : STDOUT_FILENO, bytes, size);
    }
    _exit(0);
}

// Gives a copy of what the stream was.
static int redirect(int stream, int to) {
    int before = fcntl(stream, F_DUPFD_CLOEXEC, 0);
    dup2(to, stream);
    return before;
}

void tk_log_open(tk_log *log, const char *path) {
    // A launcher may have closed the standard streams, whose numbers the next files would then take.
    int spare = open("/dev/null", O_RDWR);
    while (spare >= 0 && spare <= STDERR_FILENO) spare = open("/dev/null", O_RDWR);
    if (spare >= 0) close(spare);

    *log = (tk_log){0};
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0) return;
    int ends[4] = {-1, -1, -1, -1};
    pid_t copier = pipe(ends) == 0 && pipe(ends + 2) == 0 ? fork() : -1;
    if (copier == 0) {
        close(ends[1]);
        close(ends[3]);
        copy_to_the_end(file, ends[0], ends[2]);
    }
    if (copier > 0) {
        *log = (tk_log){copier, redirect(STDOUT_FILENO, ends[1]), redirect(STDERR_FILENO, ends[3])};
        setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    }
    close(file);
    for (int i = 0; i < TK_COUNT(ends); i++)
        if (ends[i] >= 0) close(ends[i]);
}

void tk_log_close(tk_log *log) {
    if (!log->copier) return;
    fflush(stdout);
    dup2((int)log->output, STDOUT_FILENO);
    dup2((int)log->errors, STDERR_FILENO);
    close((int)log->output);
    close((int)log->errors);
    while (waitpid((pid_t)log->copier, NULL, 0) < 0 && errno == EINTR) continue;
    *log = (tk_log){0};
}
