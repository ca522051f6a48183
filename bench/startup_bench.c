// `takt run` on an empty Lua game against a bare SDL2 and GL program, each in a new process: the time from its launch
// until it says that its first frame is shown, and the most memory that it ever had resident.
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness.h"

enum {
    RUNS = 41
};

typedef struct side {
    char *const *command;
    double milliseconds[RUNS], megabytes[RUNS];
} side;

// Gives the end of a pipe from which the child's standard output can be read.
static int spawn(char *const *command, pid_t *child) {
    int ends[2];
    bench_expect(pipe2(ends, O_CLOEXEC) == 0, "cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    bench_expect(posix_spawn(child, command[0], &actions, NULL, command, environ) == 0, "cannot run %s", command[0]);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return ends[0];
}

static void launch(side *program, int run) {
    double start = bench_seconds();
    pid_t child = 0;
    int output = spawn(program->command, &child);
    char line[64] = "";
    ssize_t length = read(output, line, sizeof line - 1);
    program->milliseconds[run] = (bench_seconds() - start) * 1e3;

    int status = 0;
    struct rusage usage = {0};
    bench_expect(wait4(child, &status, 0, &usage) == child && status == 0, "%s failed", program->command[0]);
    bench_expect(length > 0 && strcmp(line, "shown 1280x720\n") == 0, "%s said \"%s\"", program->command[0], line);
    program->megabytes[run] = (double)usage.ru_maxrss / 1024;
    close(output);
}

int main(int argc, char **argv) {
    bench_begin(argc, argv);
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    char program[] = TAKT_BINARY_DIR "/bin/takt", game[] = TAKT_SOURCE_DIR "/bench/startup/empty";
    side takt = {(char *[]){program, "run", game, "--ticks", "1", NULL}};
    side bare = {(char *[]){TAKT_BINARY_DIR "/bench/startup_bare", NULL}};

    launch(&bare, 0); // brings both programs and the driver into the file cache
    launch(&takt, 0);
    for (int run = 0; run < RUNS; run++) {
        launch(&bare, run);
        launch(&takt, run);
    }
    bench_report(&(bench_figure){.name = "startup.time", .must = 1.25, .unit = "ms"},
                 bench_median(takt.milliseconds, RUNS), bench_median(bare.milliseconds, RUNS));
    bench_report(&(bench_figure){.name = "startup.memory", .must = 1.25, .unit = "MB"},
                 bench_median(takt.megabytes, RUNS), bench_median(bare.megabytes, RUNS));
    return bench_end();
}
