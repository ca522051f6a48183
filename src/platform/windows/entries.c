#include "platform/entries.h"

#include "platform/windows/system.h"

// Files that a cloud drive keeps are reparse points too, but they stand for no other name.
bool tk_file_is_link(const char *path) {
    HANDLE file = tk_system_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                 FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE) return false;
    FILE_ATTRIBUTE_TAG_INFO about;
    bool is_known = GetFileInformationByHandleEx(file, FileAttributeTagInfo, &about, sizeof about);
    CloseHandle(file);
    return is_known && about.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(about.ReparseTag);
}

takt_result tk_file_make_executable(const char *path) {
    (void)path;
    return TAKT_OK;
}

void tk_folder_remove(const char *path) {
    tk_wide_path wide;
    if (tk_widen_path(&wide, path)) RemoveDirectoryW(wide.text);
}
