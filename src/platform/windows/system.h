// What the Windows files share. Windows takes UTF-16, and all text in the engine is UTF-8.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/error.h"
#include "platform/files.h"

typedef struct tk_wide_path {
    wchar_t text[TK_OS_PATH_SIZE + 8];
} tk_wide_path;

/// A full path of any length. False, with the system's last error set, if the path is no UTF-8 or is too long.
bool tk_widen_path(tk_wide_path *wide, const char *path);

/// With `/` between the folders. False if it does not fit.
bool tk_narrow_path(tk_os_path *path, const wchar_t *wide);

/// A copy that is to be freed, or NULL.
char *tk_narrow_copy(const wchar_t *wide);

/// Sets the error "SUBJECT: cannot ACTION: the system's words".
takt_result tk_system_refused(const char *subject, const char *action, DWORD error);

/// Opens a file or a folder, which others may go on reading, writing and replacing.
HANDLE tk_system_open(const char *path, DWORD access, DWORD creation, DWORD flags);

/// Completes the log, if one is open, for a process that is about to end abruptly.
void tk_system_flush_log(void);

// These give the system's error, or 0.

DWORD tk_system_write(HANDLE file, const char *bytes, size_t size);
/// With `durably`, the bytes are on the disk when it returns.
DWORD tk_system_write_file(const char *path, const void *bytes, size_t size, bool durably);
/// Moves a file over another in one step that outlasts a power cut.
DWORD tk_system_move(const char *from, const char *to);
