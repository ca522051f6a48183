#include "platform/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "platform/windows/spawn.h"

enum {
    MAX_OUTPUT = 1 << 16
};

takt_result tk_process_run(const char *folder, const char *const *arguments, tk_text *output, bool *succeeded) {
    tk_spawned child;
    DWORD error = tk_spawn(&child, NULL, folder, arguments);
    if (error) {
        tk_system_refused(arguments[0], "run it", error);
        return takt_error_set(TAKT_ERROR_SYSTEM, "%s", takt_error_message());
    }
    char bytes[4096];
    for (DWORD size; ReadFile(child.output, bytes, sizeof bytes, &size, NULL);) {
        if (!output) fwrite(bytes, 1, size, stderr);
        if (output && output->count < MAX_OUTPUT) tk_text_append(output, bytes, size);
    }
    *succeeded = tk_spawn_finish(child) == 0;
    return TAKT_OK;
}

void tk_process_discard_output(void) {
    int nowhere = _open("NUL", _O_WRONLY | _O_BINARY);
    if (nowhere < 0) return;
    _dup2(nowhere, _fileno(stdout));
    _close(nowhere);
}

void tk_process_shift_libraries(void) {
    // Each load of a library is of a new copy, which Windows gives an address of its own.
}

typedef struct variable {
    struct variable *next;
    const wchar_t *wide; // the C library's
    char *value;
} variable;

static _Thread_local variable *variables_read; // a caller keeps the UTF-8 value as it would the C library's own

const char *tk_process_variable(const char *name) {
    wchar_t wide_name[128];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, TK_COUNT(wide_name))) return NULL;
    const wchar_t *wide = _wgetenv(wide_name);
    if (!wide || !wide[0]) return NULL;
    for (const variable *known = variables_read; known; known = known->next)
        if (known->wide == wide) return known->value;
    variable *added = malloc(sizeof *added);
    if (!added) return NULL;
    *added = (variable){variables_read, wide, tk_narrow_copy(wide)};
    variables_read = added;
    return added->value;
}

int32_t tk_process_id(void) {
    return (int32_t)GetCurrentProcessId();
}

void tk_process_abandon(int status) {
    tk_system_flush_log();
    for (;;) TerminateProcess(GetCurrentProcess(), (UINT)status);
}
