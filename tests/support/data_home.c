// Gives every test program a folder of its own for saves, so that no test can touch those of whoever runs it.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for nftw
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[] = "/tmp/takt-data-XXXXXX";
static pid_t owner;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

__attribute__((constructor)) static void make_data_home(void) {
    owner = getpid();
    if (!mkdtemp(folder) || setenv("XDG_DATA_HOME", folder, 1) != 0) abort();
}

__attribute__((destructor)) static void remove_data_home(void) {
    if (getpid() == owner) nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
