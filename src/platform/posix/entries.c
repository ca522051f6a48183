#include "platform/entries.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

bool tk_file_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

takt_result tk_file_make_executable(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2) == 0)
        return TAKT_OK;
    return takt_error_set(TAKT_ERROR_SYSTEM, "%s: cannot make it executable: %s", path, strerror(errno));
}

void tk_folder_remove(const char *path) {
    rmdir(path);
}
