// Linked with --wrap=main, a program starts here. Its main gets UTF-8 arguments, and prints the bytes that it would
// print elsewhere, to the console that it was started from even if it opens none of its own.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "platform/windows/system.h"

#include <shellapi.h> // after windows.h

int __real_main(int argc, char **argv);
int __wrap_main(void);

static bool is_connected(FILE *stream) {
    return _fileno(stream) >= 0 && GetFileType((HANDLE)_get_osfhandle(_fileno(stream))) != FILE_TYPE_UNKNOWN;
}

static void connect_output(void) {
    bool has_output = is_connected(stdout), has_errors = is_connected(stderr);
    const char *device = !(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS) ? "CONOUT$" : "NUL";
    if (!has_output) freopen(device, "wb", stdout);
    if (!has_errors) freopen(device, "wb", stderr);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
}

int __wrap_main(void) {
    SetErrorMode(SEM_FAILCRITICALERRORS); // a failure is reported by the call, and not in a dialog
    connect_output();
    int argc = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &argc);
    char **argv = calloc((size_t)argc + 1, sizeof *argv);
    if (!words || !argv) return EXIT_FAILURE;
    for (int i = 0; i < argc; i++)
        if (!(argv[i] = tk_narrow_copy(words[i]))) return EXIT_FAILURE;
    LocalFree(words);

    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int status = __real_main(argc, argv);
    fflush(NULL);
    SetConsoleOutputCP(code_page);
    return status;
}
