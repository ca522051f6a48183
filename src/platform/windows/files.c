#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "base/error.h"
#include "platform/windows/system.h"

enum {
    READ_SIZE = 1 << 16
};

static HANDLE open_to_look(const char *path) {
    return tk_system_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static DWORD resolve(tk_os_path *path, const char *relative) {
    HANDLE file = open_to_look(relative);
    if (file == INVALID_HANDLE_VALUE) return GetLastError();
    tk_wide_path full;
    DWORD length = GetFinalPathNameByHandleW(file, full.text, TK_COUNT(full.text), 0);
    CloseHandle(file);
    // Some drives, such as RAM disks, cannot tell the final path.
    bool known = (length && length < TK_COUNT(full.text)) || tk_widen_path(&full, relative);
    return known && tk_narrow_path(path, full.text) ? 0 : ERROR_FILENAME_EXCED_RANGE;
}

takt_result tk_os_path_resolve(tk_os_path *path, const char *relative) {
    DWORD error = resolve(path, relative);
    return error ? tk_system_refused(relative, "find it", error) : TAKT_OK;
}

static tk_file_kind examine(const char *path, uint64_t *size) {
    HANDLE file = open_to_look(path);
    if (file == INVALID_HANDLE_VALUE) return TK_FILE_MISSING;
    BY_HANDLE_FILE_INFORMATION about = {0};
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about);
    CloseHandle(file);
    *size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
    if (!on_disk) return TK_FILE_SPECIAL;
    return about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TK_FILE_FOLDER : TK_FILE_PLAIN;
}

tk_file_kind tk_file_kind_of(const char *path) {
    return examine(path, &(uint64_t){0});
}

bool tk_file_is_blank(const char *path) {
    uint64_t size = 0;
    tk_file_kind kind = examine(path, &size);
    return kind == TK_FILE_MISSING || (kind == TK_FILE_PLAIN && size == 0);
}

static takt_result read_all(HANDLE file, const char *path, size_t limit, tk_text *bytes) {
    LARGE_INTEGER known = {0}; // a pipe has no size
    size_t expected = GetFileSizeEx(file, &known) ? (size_t)known.QuadPart : 0;
    for (size_t size = 0; size <= limit && expected <= limit;) {
        DWORD wanted = size <= expected ? (DWORD)(expected - size) + 1 : READ_SIZE, got = 0;
        if (!tk_array_reserve(NULL, bytes, (int64_t)bytes->count + wanted + 1)) return tk_out_of_memory();
        if (!ReadFile(file, bytes->items + bytes->count, wanted, &got, NULL) && GetLastError() != ERROR_BROKEN_PIPE)
            return tk_system_refused(path, "read it", GetLastError());
        bytes->count += (int32_t)got;
        bytes->items[bytes->count] = 0;
        size += got;
        if (!got) return TAKT_OK;
    }
    return takt_error_set(TAKT_ERROR_LIMIT, "%s: the file is larger than the limit of %zu MB", path, limit >> 20);
}

takt_result tk_file_read(const char *path, size_t limit, tk_text *bytes) {
    HANDLE file = tk_system_open(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN);
    if (file == INVALID_HANDLE_VALUE) return tk_system_refused(path, "read it", GetLastError());
    takt_result result = read_all(file, path, limit, bytes);
    CloseHandle(file);
    return result;
}

static DWORD replace_whole(const char *path, const void *bytes, size_t size) {
    tk_os_path draft;
    if (snprintf(draft.text, TK_OS_PATH_SIZE, "%s.%lu.tmp", path, GetCurrentProcessId()) >= TK_OS_PATH_SIZE)
        return ERROR_FILENAME_EXCED_RANGE;
    DWORD error = tk_system_write_file(draft.text, bytes, size, false);
    if (!error) error = tk_system_move(draft.text, path);
    if (error) tk_file_remove(draft.text);
    return error;
}

takt_result tk_file_write(const char *path, const void *bytes, size_t size) {
    tk_os_path target; // of a link, which a move would replace
    DWORD error = tk_file_kind_of(path) == TK_FILE_SPECIAL
                      ? tk_system_write_file(path, bytes, size, false)
                      : replace_whole(resolve(&target, path) ? path : target.text, bytes, size);
    return error ? tk_system_refused(path, "write it", error) : TAKT_OK;
}

bool tk_file_write_plainly(const char *path, const void *bytes, size_t size) {
    return !tk_system_write_file(path, bytes, size, false);
}

takt_result tk_file_open(tk_open_file *file, const char *path) {
    HANDLE handle = tk_system_open(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    file->handle = handle == INVALID_HANDLE_VALUE ? 0 : (intptr_t)handle;
    return file->handle ? TAKT_OK : tk_system_refused(path, "write it", GetLastError());
}

takt_result tk_file_write_at(tk_open_file file, const char *path, size_t offset, const char *bytes, size_t size) {
    HANDLE handle = (HANDLE)file.handle;
    bool is_there = SetFilePointerEx(handle, (LARGE_INTEGER){.QuadPart = (LONGLONG)offset}, NULL, FILE_BEGIN);
    DWORD error = is_there ? tk_system_write(handle, bytes, size) : GetLastError();
    return error ? tk_system_refused(path, "write it", error) : TAKT_OK;
}

void tk_file_close(tk_open_file *file) {
    if (file->handle) CloseHandle((HANDLE)file->handle);
    file->handle = 0;
}

takt_result tk_file_move(const char *from, const char *to) {
    DWORD error = tk_system_move(from, to);
    return error ? tk_system_refused(to, "write it", error) : TAKT_OK;
}

void tk_file_remove(const char *path) {
    tk_wide_path wide;
    if (tk_widen_path(&wide, path)) DeleteFileW(wide.text);
}

takt_result tk_folder_create(const char *path) {
    if (!path[0] || tk_file_kind_of(path) == TK_FILE_FOLDER) return TAKT_OK;
    tk_os_path parent;
    tk_os_path_folder(&parent, path);
    if (strlen(parent.text) < strlen(path)) TK_TRY(tk_folder_create(parent.text));
    tk_wide_path wide;
    if (tk_widen_path(&wide, path) && CreateDirectoryW(wide.text, NULL)) return TAKT_OK;
    DWORD error = GetLastError();
    return tk_file_kind_of(path) == TK_FILE_FOLDER ? TAKT_OK : tk_system_refused(path, "make the folder", error);
}

typedef struct entry {
    char *name;
    DWORD attributes;
} entry;

typedef TK_ARRAY(entry) entries;

static DWORD gather(const char *path, entries *list) {
    tk_wide_path pattern;
    if (!tk_widen_path(&pattern, path)) return GetLastError();
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == '\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(pattern.text, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) return GetLastError();
    DWORD error = 0;
    while (!error) {
        if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0) {
            char *name = tk_narrow_copy(found.cFileName);
            if (!name || !tk_array_push(NULL, list, (entry){name, found.dwFileAttributes})) error = ERROR_OUTOFMEMORY;
            if (error) free(name);
        }
        if (!error && !FindNextFileW(search, &found)) error = GetLastError();
    }
    FindClose(search);
    return error == ERROR_NO_MORE_FILES ? 0 : error;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static tk_file_kind entry_kind(const char *folder, entry found) {
    tk_os_path link;
    if (found.attributes & FILE_ATTRIBUTE_REPARSE_POINT && tk_os_path_join(&link, folder, found.name) == TAKT_OK)
        return tk_file_kind_of(link.text);
    return found.attributes & FILE_ATTRIBUTE_DIRECTORY ? TK_FILE_FOLDER : TK_FILE_PLAIN;
}

takt_result tk_folder_list(const char *path, tk_folder_visitor visit, void *context) {
    entries list = {0};
    DWORD error = gather(path, &list);
    takt_result result = error ? tk_system_refused(path, "list the folder", error) : TAKT_OK;
    if (list.count) qsort(list.items, (size_t)list.count, sizeof(entry), compare_entries);
    for (int32_t i = 0; i < list.count; i++) {
        if (result == TAKT_OK) result = visit(context, list.items[i].name, entry_kind(path, list.items[i]));
        free(list.items[i].name);
    }
    tk_array_free(NULL, &list);
    return result;
}
