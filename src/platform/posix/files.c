#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

enum {
    READ_SIZE = 1 << 16
};

static takt_result refused(const char *path, const char *action, int error) {
    takt_result code = error == ENOENT || error == ENOTDIR ? TAKT_ERROR_NOT_FOUND : TAKT_ERROR_SYSTEM;
    return takt_error_set(code, "%s: cannot %s: %s", path, action, strerror(error));
}

takt_result tk_os_path_resolve(tk_os_path *path, const char *relative) {
    char *full = realpath(relative, NULL);
    if (!full) return refused(relative, "find it", errno);
    takt_result result = tk_os_path_join(path, full, "");
    free(full);
    return result;
}

static tk_file_kind kind_at(int folder, const char *path) {
    struct stat status;
    if (fstatat(folder, path, &status, 0) != 0) return TK_FILE_MISSING;
    if (S_ISDIR(status.st_mode)) return TK_FILE_FOLDER;
    return S_ISREG(status.st_mode) ? TK_FILE_PLAIN : TK_FILE_SPECIAL;
}

tk_file_kind tk_file_kind_of(const char *path) {
    return kind_at(AT_FDCWD, path);
}

static takt_result read_all(int file, const char *path, size_t limit, tk_text *bytes) {
    struct stat status;
    size_t expected = fstat(file, &status) == 0 ? (size_t)status.st_size : 0; // a pipe has no size
    size_t start = (size_t)bytes->count;
    for (size_t size = 0; size <= limit && expected <= limit; size = (size_t)bytes->count - start) {
        size_t wanted = size < expected ? expected - size + 1 : size == expected ? 1 : READ_SIZE;
        if (!tk_array_reserve(NULL, bytes, (int64_t)bytes->count + (int64_t)wanted + 1)) return tk_out_of_memory();
        ssize_t got = read(file, bytes->items + bytes->count, wanted);
        if (got < 0 && errno != EINTR) return refused(path, "read it", errno);
        if (got > 0) bytes->count += (int32_t)got;
        bytes->items[bytes->count] = 0;
        if (got == 0) return TAKT_OK;
    }
    return takt_error_set(TAKT_ERROR_LIMIT, "%s: the file is larger than the limit of %zu MB", path, limit >> 20);
}

bool tk_file_is_blank(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0);
}

takt_result tk_file_read(const char *path, size_t limit, tk_text *bytes) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return refused(path, "read it", errno);
    takt_result result = read_all(file, path, limit, bytes);
    close(file);
    return result;
}

// Gives errno's value, or 0.
static int write_whole(const char *path, const char *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) return errno;
    int error = 0;
    while (size > 0 && !error) {
        ssize_t written = write(file, bytes, size);
        if (written < 0) {
            error = errno == EINTR ? 0 : errno;
            continue;
        }
        bytes += written;
        size -= (size_t)written;
    }
    if (close(file) != 0 && !error) error = errno;
    return error;
}

static int replace_whole(const char *path, const void *bytes, size_t size) {
    char draft[TK_OS_PATH_SIZE];
    if (snprintf(draft, sizeof draft, "%s.%d.tmp", path, (int)getpid()) >= TK_OS_PATH_SIZE) return ENAMETOOLONG;
    int error = write_whole(draft, bytes, size);
    if (!error && rename(draft, path) != 0) error = errno;
    if (error) unlink(draft);
    return error;
}

takt_result tk_file_write(const char *path, const void *bytes, size_t size) {
    int error;
    if (tk_file_kind_of(path) == TK_FILE_SPECIAL) {
        error = write_whole(path, bytes, size); // a rename would replace the device itself
    } else {
        char *target = realpath(path, NULL); // and so it would a link
        error = replace_whole(target ? target : path, bytes, size);
        free(target);
    }
    return error ? refused(path, "write it", error) : TAKT_OK;
}

bool tk_file_write_plainly(const char *path, const void *bytes, size_t size) {
    return write_whole(path, bytes, size) == 0;
}

takt_result tk_file_open(tk_open_file *file, const char *path) {
    file->handle = open(path, O_WRONLY | O_CLOEXEC) + 1;
    return file->handle ? TAKT_OK : refused(path, "write it", errno);
}

takt_result tk_file_write_at(tk_open_file file, const char *path, size_t offset, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = pwrite((int)file.handle - 1, bytes + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR) return refused(path, "write it", errno);
        if (written > 0) done += (size_t)written;
    }
    return TAKT_OK;
}

void tk_file_close(tk_open_file *file) {
    if (file->handle) close((int)file->handle - 1);
    file->handle = 0;
}

takt_result tk_file_move(const char *from, const char *to) {
    return rename(from, to) == 0 ? TAKT_OK : refused(to, "write it", errno);
}

void tk_file_remove(const char *path) {
    unlink(path);
}

takt_result tk_folder_create(const char *path) {
    tk_os_path part;
    TK_TRY(tk_os_path_join(&part, path, ""));
    for (size_t end = 1, length = strlen(path); end <= length; end++) {
        if (path[end] != '/' && path[end] != 0) continue;
        part.text[end] = 0;
        int error = mkdir(part.text, 0777) == 0 ? 0 : errno;
        if (error && tk_file_kind_of(part.text) != TK_FILE_FOLDER) return refused(part.text, "make the folder", error);
        part.text[end] = path[end];
    }
    return TAKT_OK;
}

static int is_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static tk_file_kind entry_kind(int folder, const struct dirent *entry) {
    if (entry->d_type == DT_REG) return TK_FILE_PLAIN;
    return entry->d_type == DT_DIR ? TK_FILE_FOLDER : kind_at(folder, entry->d_name);
}

takt_result tk_folder_list(const char *path, tk_folder_visitor visit, void *context) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return refused(path, "list the folder", errno);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_entry, compare_entries);
    takt_result result = count < 0 ? refused(path, "list the folder", errno) : TAKT_OK;
    for (int i = 0; i < count; i++) {
        if (result == TAKT_OK) result = visit(context, entries[i]->d_name, entry_kind(folder, entries[i]));
        free(entries[i]);
    }
    free(entries);
    close(folder);
    return result;
}
