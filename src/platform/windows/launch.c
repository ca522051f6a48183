#include "platform/launch.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>

#include "base/error.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "platform/windows/system.h"

enum {
    MAX_LOG_BYTES = 8 << 20,
    PIPE_SIZE = 1 << 20,
    COPIES_PER_SECOND = 20,
};

// A process has one pair of standard streams, and a crash must find them.
static struct {
    SRWLOCK lock;
    HANDLE file, pipes[2], streams[2]; // output, then errors
    size_t size;
    bool is_inside_error; // the last bytes were only the start of a line on standard error
} open_log;

takt_result tk_launch_program(tk_os_path *path) {
    tk_wide_path wide;
    tk_os_path given;
    if (!GetModuleFileNameW(NULL, wide.text, TK_COUNT(wide.text)) || !tk_narrow_path(&given, wide.text))
        return tk_system_refused("this program", "find it", GetLastError());
    return tk_os_path_resolve(path, given.text);
}

bool tk_launch_has_terminal(void) {
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stderr)), &(DWORD){0});
}

static bool copy_some(int stream) {
    char bytes[1 << 16];
    DWORD size = 0;
    if (!PeekNamedPipe(open_log.pipes[stream], NULL, 0, NULL, &size, NULL) || !size ||
        !ReadFile(open_log.pipes[stream], bytes, sizeof bytes, &size, NULL))
        return false;
    if ((open_log.size += size) > MAX_LOG_BYTES) {
        SetFilePointer(open_log.file, 0, NULL, FILE_BEGIN);
        SetEndOfFile(open_log.file);
        open_log.size = size;
    }
    open_log.is_inside_error = stream == 1 && bytes[size - 1] != '\n';
    tk_system_write(open_log.file, bytes, size);
    tk_system_write(open_log.streams[stream], bytes, size);
    return true;
}

// Output first, so that an error follows what was printed before it.
void tk_system_flush_log(void) {
    AcquireSRWLockExclusive(&open_log.lock);
    while (open_log.file && ((open_log.is_inside_error && copy_some(1)) || copy_some(0) || copy_some(1))) continue;
    ReleaseSRWLockExclusive(&open_log.lock);
}

static void copy_what_came(void *unused) {
    (void)unused;
    tk_system_flush_log();
}

// Gives a copy of what the stream was.
static int redirect(FILE *stream, int index) {
    fflush(stream);
    int before = _dup(_fileno(stream));
    open_log.streams[index] = (HANDLE)_get_osfhandle(before);
    HANDLE writing_end;
    if (!CreatePipe(&open_log.pipes[index], &writing_end, NULL, PIPE_SIZE)) return before;
    int pipe = _open_osfhandle((intptr_t)writing_end, _O_WRONLY | _O_BINARY);
    _dup2(pipe, _fileno(stream));
    _close(pipe);
    setvbuf(stream, NULL, _IONBF, 0); // this C library cannot buffer by lines
    return before;
}

static void restore(FILE *stream, int index, int before) {
    _dup2(before, _fileno(stream));
    _close(before);
    CloseHandle(open_log.pipes[index]);
}

void tk_log_open(tk_log *log, const char *path) {
    *log = (tk_log){0};
    HANDLE file = tk_system_open(path, GENERIC_WRITE, CREATE_ALWAYS, 0);
    if (file == INVALID_HANDLE_VALUE) return;
    tk_thread *copier = tk_thread_repeat(TK_SECOND / COPIES_PER_SECOND, copy_what_came, NULL);
    if (!copier) {
        CloseHandle(file);
        return;
    }
    AcquireSRWLockExclusive(&open_log.lock);
    *log = (tk_log){(intptr_t)copier, redirect(stdout, 0), redirect(stderr, 1)};
    open_log.file = file;
    open_log.size = 0;
    ReleaseSRWLockExclusive(&open_log.lock);
}

void tk_log_close(tk_log *log) {
    if (!log->copier) return;
    tk_thread_stop((tk_thread *)log->copier);
    tk_system_flush_log();
    restore(stdout, 0, (int)log->output);
    restore(stderr, 1, (int)log->errors);
    CloseHandle(open_log.file);
    open_log.file = NULL;
    *log = (tk_log){0};
}
