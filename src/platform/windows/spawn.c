#include "platform/windows/spawn.h"

#include <stdlib.h>

enum {
    MAX_COMMAND_LINE = 32768,
    PIPE_SIZE = 1 << 16,
};

// A program gets one line and cuts it up again. Backslashes are special only before a quote.
static bool append_quoted(tk_text *line, const char *word) {
    bool fits = tk_text_format(line, "%s\"", line->count ? " " : "");
    for (const char *at = word; fits && *at; at++) {
        char after_backslashes = at[strspn(at, "\\")];
        if (after_backslashes == '"' || !after_backslashes) fits = tk_text_append(line, "\\", 1);
        fits = fits && tk_text_append(line, at, 1);
    }
    return fits && tk_text_append(line, "\"", 1);
}

static bool make_command_line(wchar_t *wide, const char *const *arguments) {
    tk_text line = {0};
    bool fits = true;
    while (fits && *arguments) fits = append_quoted(&line, *arguments++);
    fits = fits && MultiByteToWideChar(CP_UTF8, 0, line.items, -1, wide, MAX_COMMAND_LINE);
    tk_array_free(NULL, &line);
    return fits;
}

// The child inherits its own pipe and no other, which it would keep from ever closing.
static DWORD create(HANDLE *process, const wchar_t *program, const wchar_t *folder, wchar_t *line, HANDLE output) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {
        {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = output},
        malloc(size),
    };
    if (!startup.lpAttributeList) return ERROR_OUTOFMEMORY;
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &output, sizeof output,
                              NULL, NULL);
    PROCESS_INFORMATION started = {0};
    DWORD error = CreateProcessW(program, line, NULL, NULL, TRUE, EXTENDED_STARTUPINFO_PRESENT, NULL, folder,
                                 &startup.StartupInfo, &started)
                      ? 0
                      : GetLastError();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    free(startup.lpAttributeList);
    if (!error) CloseHandle(started.hThread);
    *process = started.hProcess;
    return error;
}

DWORD tk_spawn(tk_spawned *child, const wchar_t *program, const char *folder, const char *const *arguments) {
    wchar_t line[MAX_COMMAND_LINE];
    if (!make_command_line(line, arguments)) return ERROR_FILENAME_EXCED_RANGE;
    tk_wide_path place;
    HANDLE writing_end;
    if (!tk_widen_path(&place, folder) || !CreatePipe(&child->output, &writing_end, NULL, PIPE_SIZE))
        return GetLastError();
    DWORD error = create(&child->process, program, place.text, line, writing_end);
    CloseHandle(writing_end);
    if (error) CloseHandle(child->output);
    return error;
}

DWORD tk_spawn_finish(tk_spawned child) {
    DWORD status = 1;
    CloseHandle(child.output);
    WaitForSingleObject(child.process, INFINITE);
    GetExitCodeProcess(child.process, &status);
    CloseHandle(child.process);
    return status;
}
